//! Counts the layouts that fit a field, and from that each cell's exact risk.
//!
//! The unknown cells next to numbers fall into regions that share no number. A sweep along each
//! region counts its layouts by how many mines they use, and the census joins the regions and the
//! untouched interior under the one count of mines.

mod census;
mod count;
mod fitting;
mod frontier;
mod layouts;
mod odds;
mod sweep;

pub use census::Census;
pub use count::Count;
pub use fitting::fit;
pub use layouts::MOST_LISTED_CELLS;
pub use odds::{Odds, percent};

use crate::level::Level;
use crate::worker::{Halt, Worker};

/// A count keeps all its tables, so this also bounds its memory, to some tens of megabytes.
pub const MOST_COUNTING: u64 = 700_000;

/// The work for one count. Even level 1 has enough for nearly any position of the usual sizes.
pub fn counting_budget(level: Level) -> u64 {
    level.budget(80_000).clamp(3_000, MOST_COUNTING)
}

/// A budget for work whose steps differ in cost.
pub struct Allowance<'a, 'w> {
    pub worker: &'a mut Worker<'w>,
    until: u64,
}

impl<'a, 'w> Allowance<'a, 'w> {
    pub fn new(worker: &'a mut Worker<'w>, units: u64) -> Self {
        Self { until: worker.spent() + units, worker }
    }

    pub fn left(&self) -> u64 {
        self.until.saturating_sub(self.worker.spent())
    }

    /// Pays for work that is about to be done.
    pub fn spend(&mut self, units: usize) -> Result<(), Halt> {
        if units as u64 > self.left() {
            return Err(Halt::BudgetSpent);
        }
        Ok(self.worker.spend(units as u64)?)
    }
}
