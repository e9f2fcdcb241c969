//! Numbers of layouts, which reach 2^65536 on the largest board.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};
use std::sync::LazyLock;

use crate::games::minesweeper::grid::MAX_SIDE;

const STEP_BITS: i32 = 400;
const STEP: f64 = f64::from_bits((1023 + STEP_BITS as u64) << 52);

static FACTORIALS: LazyLock<Vec<Count>> = LazyLock::new(|| {
    let mut factorials = vec![Count::ONE];
    (1..=MAX_SIDE * MAX_SIDE).for_each(|n| factorials.push(factorials[n - 1] * Count::from(n)));
    factorials
});

/// A whole number with a float's precision and no upper limit. It is never rounded to zero, so zero
/// proves that there is no layout.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    /// Zero, or from 1 up to `STEP`.
    mantissa: f64,
    /// The power of `STEP` that it is multiplied by.
    steps: i32,
}

impl Count {
    pub const ZERO: Self = Self { mantissa: 0.0, steps: 0 };
    pub const ONE: Self = Self { mantissa: 1.0, steps: 0 };

    /// The ways to put `mines` in `cells`.
    pub fn choose(cells: usize, mines: isize) -> Self {
        let Some(mines) = usize::try_from(mines).ok().filter(|&mines| mines <= cells) else {
            return Self::ZERO;
        };
        let (above, below) = (FACTORIALS[cells], FACTORIALS[mines] * FACTORIALS[cells - mines]);
        match (above.mantissa / below.mantissa, above.steps - below.steps) {
            (mantissa @ ..1.0, steps @ 1..) => Self::new((mantissa * STEP).round(), steps - 1),
            (mantissa, 0) => Self::new(mantissa.round(), 0),
            (mantissa, steps) => Self::new(mantissa, steps),
        }
    }

    #[inline]
    fn new(mantissa: f64, steps: i32) -> Self {
        if mantissa >= STEP {
            return Self { mantissa: mantissa / STEP, steps: steps + 1 };
        }
        Self { mantissa, steps: if mantissa == 0.0 { 0 } else { steps } }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// Its share of a count that is not zero.
    pub fn over(self, whole: Self) -> f64 {
        libm::scalbn(self.mantissa / whole.mantissa, STEP_BITS * (self.steps - whole.steps))
    }

    /// Infinite if it is too large for a float.
    pub fn get(self) -> f64 {
        self.over(Self::ONE)
    }

    pub fn log10(self) -> f64 {
        libm::log10(self.mantissa) + f64::from(self.steps) * libm::log10(STEP)
    }
}

impl From<usize> for Count {
    fn from(count: usize) -> Self {
        Self { mantissa: count as f64, steps: 0 }
    }
}

impl Add for Count {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        match self.steps - other.steps {
            0 => Self::new(self.mantissa + other.mantissa, self.steps),
            1 => Self::new(self.mantissa + other.mantissa / STEP, self.steps),
            -1 => Self::new(self.mantissa / STEP + other.mantissa, other.steps),
            2.. => self,
            _ => other,
        }
    }
}

impl AddAssign for Count {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Count {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.steps + other.steps)
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::ZERO, Add::add)
    }
}

/// The sum of the products of the items that both have.
#[inline]
pub fn dot(one: &[Count], other: &[Count]) -> Count {
    one.iter().zip(other).map(|(&one, &other)| one * other).sum()
}

/// Adds `factor` times each of `source` to the item of `target` in the same place.
#[inline]
pub fn add_scaled(target: &mut [Count], source: &[Count], factor: Count) {
    target.iter_mut().zip(source).for_each(|(target, &source)| *target += source * factor);
}
