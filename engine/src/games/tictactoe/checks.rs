//! The gate: a move must keep the exact value of the position.

use super::rules::members;
use super::{Cell, Position, TicTacToe, solution};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub(super) const KEEPS_VALUE: Named = Named::new(
    "keeps_value",
    "With best play by both sides, the move gets the best result that any move gets. Exact.",
);

/// The exact scores of a move and of the best move.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    own: i8,
    best: i8,
}

fn result(score: i8) -> &'static str {
    match score {
        ..0 => "loses",
        0 => "draws",
        1.. => "wins",
    }
}

impl Checks for TicTacToe {
    type Survey = ();
    type Evidence = Evidence;

    fn survey(&self, _: &Position, _: Level, _: &mut Worker) -> Result<(), Interrupted> {
        Ok(())
    }

    fn examine(
        &self,
        view: &Position,
        (): &mut (),
        candidate: &Cell,
        _: &mut Worker,
    ) -> Result<Evidence, Interrupted> {
        Ok(Evidence { own: solution::score_of(*view, *candidate), best: solution::score(*view) })
    }

    fn passes(&self, evidence: &Evidence) -> bool {
        evidence.own.signum() == evidence.best.signum()
    }

    fn fallback(
        &self,
        view: &Position,
        (): &mut (),
        _: Option<&Cell>,
        _: &mut Worker,
    ) -> Result<Cell, Interrupted> {
        let cells = members(view.empty()).iter().copied();
        Ok(cells.min_by_key(|&cell| -solution::score_of(*view, cell)).expect("a cell is empty"))
    }

    fn explain(&self, view: &Position, _: &Cell, evidence: &Evidence) -> Vec<Check> {
        let passed = self.passes(evidence);
        let (player, own, best) = (view.player(), result(evidence.own), result(evidence.best));
        let explanation = if passed {
            format!("With best play {player} {own} after this move, and no move does better.")
        } else {
            format!("With best play {player} {own} after this move, but {best} after another.")
        };
        vec![check(KEEPS_VALUE, passed, explanation)]
    }

    fn lapse(&self, _: &Position, _: &Evidence) -> Text {
        unreachable!("the best move always keeps the value")
    }
}
