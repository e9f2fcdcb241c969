//! The gate: the body stays on a tour of the board.

use std::cmp::Reverse;

use super::grid::Direction;
use super::position::Crash;
use super::rules::CELLS_PER_UNIT;
use super::{Position, Snake, escape};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub(super) const CAN_FILL: Named = Named::new(
    "can_fill",
    "The move wins, or leaves the body in order on a cycle through the whole board, along which \
     the snake fills it wherever the apples fall. With two odd sides the cycle takes either of two \
     cells at one corner. Once a move has passed, there is always a next one that does.",
);

/// For each move, when none passes.
const ESCAPE_NODES: u64 = 4_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Crashes(Crash),
    /// No tour was found, though there may be one.
    Unproved,
    OnTour,
    Wins,
}

impl Prospect {
    pub(super) fn sentence(self) -> &'static str {
        match self {
            Self::Crashes(Crash::Wall) => "The snake hits the wall.",
            Self::Crashes(Crash::Body) => "The snake hits itself.",
            Self::Unproved => "No cycle through the board was found that holds the body.",
            Self::OnTour => "The body lies on a cycle that fills the board, wherever apples fall.",
            Self::Wins => "The move reaches the goal.",
        }
    }
}

impl Snake {
    pub(super) fn prospect(
        &self,
        view: &Position,
        direction: Direction,
        worker: &mut Worker,
    ) -> Result<Prospect, Interrupted> {
        Ok(match view.landing(direction) {
            Err(crash) => Prospect::Crashes(crash),
            Ok(next) if view.length_after(next) >= self.goal => Prospect::Wins,
            Ok(_) => {
                let (is_proved, steps) = view.stays_proved(direction);
                worker.spend((steps / CELLS_PER_UNIT) as u64)?;
                if is_proved { Prospect::OnTour } else { Prospect::Unproved }
            }
        })
    }

    /// Of the moves that pass, the one with the least `demerit`.
    pub(super) fn passing_move<K: Ord>(
        &self,
        view: &Position,
        demerit: impl Fn(Direction) -> K,
        worker: &mut Worker,
    ) -> Result<Option<Direction>, Interrupted> {
        let mut moves = view.heading().onward();
        moves.sort_by_key(|&direction| demerit(direction));
        for direction in moves {
            if self.passes(&self.prospect(view, direction, worker)?) {
                return Ok(Some(direction));
            }
        }
        Ok(None)
    }

    /// The move with the best hope of a proof, or else of a long life; `preferred` among equals.
    pub(super) fn escaping_move(
        &self,
        view: &Position,
        preferred: Option<Direction>,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Direction, Interrupted> {
        let rated = view.open_moves().map(|direction| {
            let escape = escape::search(view, direction, level.budget(ESCAPE_NODES), worker)?;
            let nearness = Reverse(view.gap_after(direction));
            Ok(((escape.merit(), preferred == Some(direction), nearness), direction))
        });
        let best = rated.collect::<Result<Vec<_>, _>>()?.into_iter().max_by_key(|rated| rated.0);
        Ok(best.map(|rated| rated.1).or(preferred).unwrap_or(view.heading()))
    }
}

impl Checks for Snake {
    /// The proof is part of the position, so the level matters only when there is none.
    type Survey = Level;
    type Evidence = Prospect;

    fn survey(
        &self,
        _: &Position,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Level, Interrupted> {
        worker.brace().map(|()| level)
    }

    fn examine(
        &self,
        view: &Position,
        _: &mut Level,
        candidate: &Direction,
        worker: &mut Worker,
    ) -> Result<Prospect, Interrupted> {
        self.prospect(view, *candidate, worker)
    }

    fn passes(&self, evidence: &Prospect) -> bool {
        matches!(evidence, Prospect::OnTour | Prospect::Wins)
    }

    fn fallback(
        &self,
        view: &Position,
        level: &mut Level,
        refused: Option<&Direction>,
        worker: &mut Worker,
    ) -> Result<Direction, Interrupted> {
        let refused = refused.copied();
        let demerit = |direction| (refused == Some(direction), view.gap_after(direction));
        match self.passing_move(view, demerit, worker)? {
            Some(direction) => Ok(direction),
            None => self.escaping_move(view, refused, *level, worker),
        }
    }

    fn explain(&self, _: &Position, _: &Direction, evidence: &Prospect) -> Vec<Check> {
        vec![check(CAN_FILL, self.passes(evidence), evidence.sentence())]
    }

    fn lapse(&self, _: &Position, evidence: &Prospect) -> Text {
        match evidence {
            Prospect::Crashes(_) => "Every move crashes.".into(),
            _ => "No move is known to put the body on a cycle through the board, so the snake may \
                  die. The one played has the best hope of getting back on one."
                .into(),
        }
    }
}
