//! The agents' proposals.

use super::field::{Field, Status};
use super::grid::Cell;
use super::guess::{self, Motive};
use super::rules::{Click, Minesweeper};
use super::solver::{Odds, counting_budget};
use crate::game::{Agents, Thought};
use crate::level::Level;
use crate::protocol::{Point, Scalars, Text};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    Safe,
    Foreseen,
    Guess { motive: Motive, risk: f32 },
}

impl Thought for Reason {
    fn note(&self) -> Text {
        match self {
            Self::Safe => "a cell that must be safe",
            Self::Foreseen => "a cell that it sees is safe",
            Self::Guess { motive, .. } => match motive {
                Motive::Unavoidable => "a guess that nothing can spare it, taken early",
                Motive::Endgame => "the guess that wins the most layouts",
                Motive::Outlook => "the guess with the best outlook for the moves after it",
                Motive::Safest => "the guess with the least risk",
                Motive::Estimate => "the guess that seems safest; its risk is an estimate",
            },
        }
        .into()
    }

    fn metrics(&self) -> Scalars {
        let risk = if let Self::Guess { risk, .. } = *self { f64::from(risk) } else { 0.0 };
        Scalars::default().with("risk", (risk * 1e4).ceil() / 1e4)
    }
}

impl Minesweeper {
    /// A cell that is safe without any counting.
    pub(super) fn evident_move(&self, field: &Field) -> Option<Cell> {
        if field.opened > 0 {
            return field.deduced_safe();
        }
        // A corner is likeliest to be a zero. If any cell is, a wider opening further in is better.
        let inset = |side: usize| if self.starts_with_opening { (side / 4).min(3) } else { 0 };
        Some(self.grid.cell(Point::new(inset(self.grid.height), inset(self.grid.width))))
    }
}

impl Agents for Minesweeper {
    type Thought = Reason;

    fn greedy(&self, field: &Field, rng: &mut Rng) -> Click {
        let any = || field.cells_with(Status::Unknown).nth(rng.below(field.unknown));
        Click::open(field.deduced_safe().or_else(any).expect("a safe cell is still covered"))
    }

    fn search(
        &self,
        field: &Field,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Click, Reason), Interrupted> {
        if let Some(cell) = self.evident_move(field) {
            worker.spend(4)?;
            return Ok((Click::open(cell), Reason::Safe));
        }
        let odds = Odds::of(field, counting_budget(level), worker)?;
        let safest = odds.safest(field);
        if odds.risk[safest] == 0.0 {
            return Ok((Click::open(safest), Reason::Safe));
        }
        let (cell, motive) = guess::choose(field, &odds, level, worker)?;
        Ok((Click::open(cell), Reason::Guess { motive, risk: odds.risk[cell] as f32 }))
    }

    fn foresee(
        &self,
        future: Future<Self>,
        _: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Click, Reason), Interrupted> {
        worker.spend(self.grid.area() as u64 / 256)?;
        let (field, is_mine) = (&future.state.field, &future.state.is_mine);
        let seen = || field.covered_cells().find(|&cell| !is_mine[cell]);
        let cell = self.evident_move(field).or_else(seen).expect("a safe cell is still covered");
        Ok((Click::open(cell), Reason::Foreseen))
    }
}
