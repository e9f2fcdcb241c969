//! Which cell to open when none is safe.

mod coin_flips;
mod endgame;
mod outlook;

pub use coin_flips::CoinFlips;
pub use endgame::Endgame;

use self::outlook::Prospect;
use super::field::Field;
use super::grid::Cell;
use super::solver::{Allowance, Census, Count, MOST_COUNTING, Odds};
use crate::level::Level;
use crate::worker::{Halt, Interrupted, Worker, within_budget};

const COIN_FLIP_WORK: u64 = 15_000;
const ENDGAME_WORK: u64 = 80_000;
const OUTLOOK_WORK: u64 = 70_000;

#[derive(Clone, Copy, Debug)]
pub enum Motive {
    Unavoidable,
    Endgame,
    Outlook,
    Safest,
    /// The layouts could not all be counted.
    Estimate,
}

/// The best guess that `level` can find.
pub fn choose(
    field: &Field,
    odds: &Odds,
    level: Level,
    worker: &mut Worker,
) -> Result<(Cell, Motive), Interrupted> {
    let Some(layouts) = odds.layouts else { return Ok((odds.safest(field), Motive::Estimate)) };
    let field = &odds.settled(field);

    let allowance = &mut Allowance::new(worker, level.budget(ENDGAME_WORK));
    let solved = Endgame::new(field, layouts, allowance).and_then(|mut all| all.best(allowance));
    if let Some(Some(cell)) = within_budget(solved)? {
        return Ok((cell, Motive::Endgame));
    }

    let allowance = &mut Allowance::new(worker, level.budget(COIN_FLIP_WORK));
    let flips = CoinFlips::find(field, odds, layouts, allowance)?;
    let allowance = &mut Allowance::new(worker, level.budget(OUTLOOK_WORK));
    let best = Prospect { field, odds, layouts }.best_guess(&flips, allowance)?;
    Ok(match (best, flips.unavoidable.first()) {
        (best, Some(&first)) => (best.unwrap_or(first), Motive::Unavoidable),
        (Some(best), None) => (best, Motive::Outlook),
        (None, None) => (odds.safest(field), Motive::Safest),
    })
}

/// A complete census of a supposed field, and its layouts.
fn count<'f>(field: &'f Field, allowance: &mut Allowance) -> Result<(Census<'f>, Count), Halt> {
    // This is for the copy of the field in which the supposition was made.
    allowance.spend(10 + field.grid.slots() / 200)?;
    let census = Census::take(field, allowance.left().min(MOST_COUNTING), allowance.worker)?;
    let layouts = census.layouts().ok_or(Halt::BudgetSpent)?;
    Ok((census, layouts))
}
