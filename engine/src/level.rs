//! How hard an agent thinks.

/// A strength from 1 to 9, which scales a node budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// The level of an agent that names none, and of a guarded person's gate. A game sizes its
    /// budgets so that a move at this level takes at most about 20 ms.
    pub const DEFAULT: Self = Self(5);

    pub fn new(level: u8) -> Option<Self> {
        (1..=9).contains(&level).then_some(Self(level))
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// The nodes allowed, given those at the default level. Budgets triple with each level above
    /// it and fall more steeply below, so that a beginner can beat level 1.
    pub fn budget(self, at_default: u64) -> u64 {
        match self.0 {
            1 => at_default / 10_000,
            2 => at_default / 400,
            3 => at_default / 30,
            4 => at_default / 4,
            level => at_default * 3_u64.pow(u32::from(level) - 5),
        }
    }
}
