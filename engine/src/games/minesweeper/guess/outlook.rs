//! Rates a guess by the chance of surviving both it and the move after it.

use std::cmp::Reverse;

use super::{CoinFlips, count};
use crate::games::minesweeper::field::{Field, Status};
use crate::games::minesweeper::grid::Cell;
use crate::games::minesweeper::solver::{Allowance, Count, Odds};
use crate::worker::{Halt, Interrupted, within_budget};

/// The interior's cells all have one risk, so only this many of the most telling are tried.
const INTERIOR_TRIES: usize = 12;
/// How much the second safest cell counts in the next move's safety.
const RUNNER_UP: f64 = 0.2;
/// The bonus for leading to a safe cell.
const PROGRESS: f64 = 0.02;
/// How much of a cell's [`CoinFlips::relief`] is credited to it.
const RELIEF: f64 = 0.9;

/// The guess with the best outlook among those that the allowance covers. It is an unavoidable one
/// if there is any.
pub fn best(
    field: &Field,
    odds: &Odds,
    layouts: Count,
    flips: &CoinFlips,
    allowance: &mut Allowance,
) -> Result<Option<Cell>, Interrupted> {
    if within_budget(allowance.spend(100 + field.unknown / 4))?.is_none() {
        return Ok(None);
    }
    let credited = |cell: Cell| odds.safety(cell) + RELIEF * flips.relief[cell];
    let mut candidates =
        if flips.unavoidable.is_empty() { candidates(field) } else { flips.unavoidable.clone() };
    candidates.sort_by(|&one, &other| credited(other).total_cmp(&credited(one)));
    let (mut best, mut to_beat) = (None, 0.0);
    for cell in candidates {
        let needed = to_beat / credited(cell);
        if needed >= 1.0 + PROGRESS {
            break;
        }
        let guess = Guess { field, cell, layouts, safety: odds.safety(cell) };
        match within_budget(guess.sequel(needed, allowance))? {
            Some(Some(sequel)) => (best, to_beat) = (Some(cell), sequel * credited(cell)),
            Some(None) => {}
            None => break,
        }
    }
    Ok(best)
}

/// The frontier, and the interior cells whose numbers would involve the fewest untouched cells.
fn candidates(field: &Field) -> Vec<Cell> {
    let is_interior: Vec<_> = (0..field.grid.slots()).map(|cell| field.is_interior(cell)).collect();
    let (mut interior, mut cells): (Vec<_>, Vec<_>) =
        field.cells_with(Status::Unknown).partition(|&cell| is_interior[cell]);
    interior.sort_by_cached_key(|&cell| {
        let untouched = field.unknown_around(cell).filter(|&other| is_interior[other]).count();
        (untouched, Reverse(field[cell].unknown.count_ones()))
    });
    cells.extend(interior.into_iter().take(INTERIOR_TRIES));
    cells.retain(|&cell| !field.is_mute(cell));
    cells
}

struct Guess<'f> {
    field: &'f Field,
    cell: Cell,
    layouts: Count,
    safety: f64,
}

impl Guess<'_> {
    /// How well the next move stands if this one is safe, averaged over the numbers that it may
    /// show. `None` if that is no more than `needed`, or if the number would tell nothing.
    fn sequel(&self, needed: f64, allowance: &mut Allowance) -> Result<Option<f64>, Halt> {
        let square = self.field[self.cell];
        let (mut sequel, mut unseen) = (0.0, 1.0);
        for mines in 0..=square.unknown.count_ones() as u8 {
            if unseen < 1e-6 || sequel + unseen * (1.0 + PROGRESS) <= needed {
                break;
            }
            let mut after = self.field.clone();
            after.reveal(self.cell, square.known_mines + mines);
            if after.deduce().is_err() {
                continue;
            }
            let (census, layouts) = count(&after, allowance)?;
            let chance = layouts.over(self.layouts) / self.safety;
            if chance > 1.0 - 1e-9 {
                return Ok(None);
            }
            if chance > 0.0 {
                sequel += chance * standing(&after, &census.odds(allowance.worker)?, layouts);
                unseen -= chance;
            }
        }
        Ok((sequel > needed).then_some(sequel))
    }
}

/// How safe the next move that tells something would be.
fn standing(field: &Field, odds: &Odds, layouts: Count) -> f64 {
    let (mut least, mut second) = (1.0, 1.0);
    for cell in field.covered_cells() {
        let risk = odds.risk[cell];
        if risk < second && !field.is_mute(cell) {
            (least, second) = (risk.min(least), risk.max(least));
        }
    }
    if least == 1.0 {
        // Nothing more can be learned, so just one layout is won.
        return Count::ONE.over(layouts) * (1.0 + PROGRESS);
    }
    let second = if second == 1.0 { least } else { second };
    let progress = if least == 0.0 { PROGRESS } else { 0.0 };
    1.0 - (1.0 - RUNNER_UP) * least - RUNNER_UP * second + progress
}
