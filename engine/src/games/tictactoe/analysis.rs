//! Analysis, which is exact at any effort.

use super::rules::members;
use super::{Cell, Position, TicTacToe, solution};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating};
use crate::prose::forecast;
use crate::protocol::Scalars;
use crate::worker::{Interrupted, Worker};

impl Analyst for TicTacToe {
    fn analyse(
        &self,
        view: &Position,
        inquiry: Inquiry,
        _: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Cell>),
    ) -> Result<(), Interrupted> {
        let note = |score: i8| forecast(score.into(), solution::plies_to_end(*view, score));
        let rated = |&candidate: &Cell| {
            let score = solution::score_of(*view, candidate);
            RatedMove { candidate, rating: Rating::proved(score.into()), note: note(score).into() }
        };
        let score = solution::score(*view);
        report(Appraisal {
            method: "minimax",
            rating: Rating::proved(score.into()),
            summary: format!("With best play {} {}.", view.player(), note(score)).into(),
            moves: members(view.empty()).iter().filter(|_| inquiry.moves).map(rated).collect(),
            heat: Vec::new(),
            metrics: Scalars::default(),
        });
        Ok(())
    }
}
