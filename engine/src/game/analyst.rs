//! A game's answers to `analyse`, and to requests of its own.

use super::Rules;
use crate::protocol::table::{Claim, Observation};
use crate::protocol::{Effort, Error, Heat, PieceOdds, Scalars, Text};
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

/// What an analysis is to find.
#[derive(Clone, Copy, Debug)]
pub struct Inquiry {
    pub effort: Effort,
    /// Whether to rate each move too.
    pub moves: bool,
}

impl Inquiry {
    /// The stages of an analysis to go through: at a quick effort only the first.
    pub fn stages<T>(self, all: &[T]) -> &[T] {
        if self.effort == Effort::Quick { &all[..1] } else { all }
    }
}

/// How a position or a move stands for the seat to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// From -1 to 1.
    pub value: f64,
    /// On the game's own scale. It ranks moves of equal value.
    pub score: Option<f64>,
    /// True only for a proof.
    pub exact: bool,
}

impl Rating {
    /// A proved score, whose sign tells a win from a draw and a loss.
    pub fn proved(score: i32) -> Self {
        Self { value: score.signum().into(), score: Some(score.into()), exact: true }
    }

    pub fn estimated(value: f64) -> Self {
        Self { value, score: None, exact: false }
    }
}

#[derive(Clone, Debug)]
pub struct RatedMove<M> {
    pub candidate: M,
    pub rating: Rating,
    pub note: Text,
}

impl<M> RatedMove<M> {
    /// What moves are ranked by.
    pub fn merit(&self) -> (f64, Option<f64>) {
        (self.rating.value, self.rating.score)
    }

    /// The first of those with the most merit.
    pub fn best(moves: &[Self]) -> Option<&Self> {
        moves.iter().reduce(|best, other| if other.merit() > best.merit() { other } else { best })
    }
}

/// An analysis before its moves are named and ranked.
#[derive(Clone, Debug)]
pub struct Appraisal<M> {
    pub method: &'static str,
    pub rating: Rating,
    pub summary: Text,
    pub moves: Vec<RatedMove<M>>,
    pub heat: Vec<Heat>,
    pub metrics: Scalars,
}

impl<M> Appraisal<M> {
    /// Whether every rating is exact, so that more effort can add nothing.
    pub fn is_proved(&self) -> bool {
        self.rating.exact && self.moves.iter().all(|rated| rated.rating.exact)
    }
}

/// A request that only some games know.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// The odds of each of the next `depth` pieces.
    Supply { depth: usize },
    /// What the viewer sees, remembers and has been told.
    View,
}

/// The answer to the [`Question`] of the same name.
#[derive(Clone, Debug)]
pub enum Finding {
    Supply { declaration: String, pieces: Vec<PieceOdds> },
    View { snapshot: usize, facts: Scalars, observations: Vec<Observation>, claims: Vec<Claim> },
}

pub trait Analyst: Rules {
    /// Analyses a position in which a seat is to move. Each better result goes to `report`, so the
    /// last one stands when the work is interrupted.
    fn analyse(
        &self,
        view: &Self::View,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Self::Move>),
    ) -> Result<(), Interrupted>;

    fn answer(
        &self,
        _view: &Self::View,
        _question: Question,
        _worker: &mut Worker,
    ) -> Result<Finding, Failure> {
        Err(unanswered())
    }
}

/// The refusal of a [`Question`] that is for another game.
pub fn unanswered() -> Failure {
    Error::session("wrong_game", "the open game has no answer to this request").into()
}
