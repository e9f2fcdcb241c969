//! Rates a guess by the chance of surviving it and the move after it, and close rivals by the move
//! after that too.

use std::cmp::Reverse;

use super::{CoinFlips, count};
use crate::games::minesweeper::field::Field;
use crate::games::minesweeper::grid::Cell;
use crate::games::minesweeper::solver::{Allowance, Count, Odds};
use crate::worker::{Halt, Interrupted, within_budget};

/// The interior's cells all have one risk, so only this many of the most telling are tried.
const INTERIOR_TRIES: usize = 12;
/// The share of the best outlook that earns a guess a deeper look, and how many guesses get one.
const CLOSE: f64 = 0.98;
const FINALISTS: usize = 4;
/// How many next moves the deeper look tries after each number.
const REPLIES: usize = 3;
/// How much the second safest cell counts in the last move's safety.
const RUNNER_UP: f64 = 0.2;
/// The bonus for ending with a safe cell in hand.
const PROGRESS: f64 = 0.02;
/// How much of a cell's [`CoinFlips::relief`] is credited to it.
const RELIEF: f64 = 0.9;

/// A field whose layouts have all been counted.
#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    pub field: &'a Field,
    pub odds: &'a Odds,
    pub layouts: Count,
}

/// Rates the prospect that a move leads to, from 0 to `1 + PROGRESS`.
type Judge = fn(Prospect, &mut Allowance) -> Result<f64, Halt>;

/// Moves, each with its worth, the best first.
type Ranking = Vec<(Cell, f64)>;

impl Prospect<'_> {
    /// The guess with the best outlook among those that the allowance covers. It is an unavoidable
    /// one if there is any.
    pub fn best_guess(
        self,
        flips: &CoinFlips,
        allowance: &mut Allowance,
    ) -> Result<Option<Cell>, Interrupted> {
        let candidates = match flips.unavoidable.is_empty() {
            true => within_budget(self.candidates(allowance))?.unwrap_or_default(),
            false => flips.unavoidable.clone(),
        };
        let credited = |cell: Cell| (cell, self.odds.safety(cell) + RELIEF * flips.relief[cell]);
        let mut guesses: Vec<_> = candidates.into_iter().map(credited).collect();
        guesses.sort_by(|one, other| other.1.total_cmp(&one.1));

        let (mut close, mut deeper) = (Ranking::new(), Ranking::new());
        within_budget(self.rank(&guesses, standing, CLOSE, &mut close, allowance))?;
        if close.len() > 1 {
            let finalists = Vec::from_iter(close.iter().take(FINALISTS).map(|it| credited(it.0)));
            within_budget(self.rank(&finalists, best_reply, 1.0, &mut deeper, allowance))?;
        }
        Ok(deeper.first().or(close.first()).map(|&(cell, _)| cell))
    }

    /// The covered cells that may be safe and may tell something. Of the interior, only those whose
    /// numbers would involve the fewest untouched cells.
    fn candidates(self, allowance: &mut Allowance) -> Result<Vec<Cell>, Halt> {
        let field = self.field;
        allowance.spend(20 + field.grid.slots() / 40 + field.unknown / 4)?;
        let is_interior = Vec::from_iter((0..field.grid.slots()).map(|at| field.is_interior(at)));
        let openable = field.covered_cells().filter(|&cell| self.odds.risk[cell] < 1.0);
        let (mut interior, mut cells): (Vec<_>, Vec<_>) =
            openable.partition(|&cell| is_interior[cell]);
        interior.sort_by_cached_key(|&cell| {
            let untouched = field.unknown_around(cell).filter(|&other| is_interior[other]).count();
            (untouched, Reverse(field[cell].unknown.count_ones()))
        });
        cells.extend(interior.into_iter().take(INTERIOR_TRIES));
        cells.retain(|&cell| !field.is_mute(cell));
        Ok(cells)
    }

    /// Rates moves, each given with its chance of survival, and keeps in `ranking` those that come
    /// within `margin` of the best. What is there stands if the allowance runs out.
    fn rank(
        self,
        moves: &[(Cell, f64)],
        judge: Judge,
        margin: f64,
        ranking: &mut Ranking,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let bar = |ranking: &Ranking| ranking.first().map_or(0.0, |best| margin * best.1);
        for &(cell, survival) in moves {
            if let Some(sequel) = self.sequel(cell, judge, bar(ranking) / survival, allowance)? {
                let worth = survival * sequel;
                ranking.insert(ranking.partition_point(|rated| rated.1 >= worth), (cell, worth));
                let bar = bar(ranking);
                ranking.retain(|rated| rated.1 >= bar);
            }
        }
        Ok(())
    }

    /// What `judge` makes of the field if `cell` is safe, averaged over the numbers that it may show.
    /// `None` if that is no more than `needed`, or if the number would tell nothing.
    fn sequel(
        self,
        cell: Cell,
        judge: Judge,
        needed: f64,
        allowance: &mut Allowance,
    ) -> Result<Option<f64>, Halt> {
        let square = self.field[cell];
        let (mut sequel, mut unseen) = (0.0, 1.0);
        for mines in 0..=square.unknown.count_ones() as u8 {
            if unseen < 1e-6 || sequel + unseen * (1.0 + PROGRESS) <= needed {
                break;
            }
            let field = &mut self.field.clone();
            field.reveal(cell, square.known_mines + mines);
            if field.deduce().is_err() {
                continue;
            }
            let (census, layouts) = count(field, allowance)?;
            let chance = layouts.over(self.layouts) / self.odds.safety(cell);
            if chance > 1.0 - 1e-9 {
                return Ok(None);
            }
            if chance > 0.0 {
                let odds = &census.odds(allowance.worker)?;
                sequel += chance * judge(Prospect { field, odds, layouts }, allowance)?;
                unseen -= chance;
            }
        }
        Ok((sequel > needed).then_some(sequel))
    }
}

/// The best outlook among the few safest moves.
fn best_reply(prospect: Prospect, allowance: &mut Allowance) -> Result<f64, Halt> {
    let candidates = prospect.candidates(allowance)?.into_iter();
    let mut replies: Vec<_> = candidates.map(|cell| (cell, prospect.odds.safety(cell))).collect();
    replies.sort_by(|one, other| other.1.total_cmp(&one.1));
    let tried = match replies.partition_point(|&(_, safety)| safety == 1.0) {
        0 => REPLIES,
        1 | 2 => 1,
        // These last beyond the horizon.
        3.. => return Ok(1.0 + PROGRESS),
    };
    replies.truncate(tried);
    let mut ranking = Ranking::new();
    prospect.rank(&replies, standing, 1.0, &mut ranking, allowance)?;
    ranking.first().map_or_else(|| standing(prospect, allowance), |&(_, worth)| Ok(worth))
}

/// How safe the next move that tells something would be.
fn standing(Prospect { field, odds, layouts }: Prospect, _: &mut Allowance) -> Result<f64, Halt> {
    let (mut least, mut second) = (1.0, 1.0);
    for cell in field.covered_cells() {
        let risk = odds.risk[cell];
        if risk < second && !field.is_mute(cell) {
            (least, second) = (risk.min(least), risk.max(least));
        }
    }
    if least == 1.0 {
        // Nothing more can be learned, so just one layout is won.
        return Ok(Count::ONE.over(layouts) * (1.0 + PROGRESS));
    }
    let second = if second == 1.0 { least } else { second };
    let progress = if least == 0.0 { PROGRESS } else { 0.0 };
    Ok(1.0 - (1.0 - RUNNER_UP) * least - RUNNER_UP * second + progress)
}
