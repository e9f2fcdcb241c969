//! Analysis, which finds all moves alike, and the answer to `view`.

use super::Tabletop;
use super::operation::Operation;
use super::sight::View;
use crate::game::{
    Analyst, Appraisal, Finding, Inquiry, Question, RatedMove, Rating, Rules, unanswered,
};
use crate::protocol::Scalars;
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

impl Analyst for Tabletop {
    fn analyse(
        &self,
        view: &View,
        inquiry: Inquiry,
        _: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Operation>),
    ) -> Result<(), Interrupted> {
        let rating = Rating::proved(0);
        let rated = |candidate| RatedMove { candidate, rating, note: "legal".into() };
        let moves = if inquiry.moves { self.move_list(view) } else { Vec::new() };
        report(Appraisal {
            method: "rules",
            rating,
            summary: "Nobody wins at the tabletop, so every legal move is as good as another."
                .into(),
            moves: moves.into_iter().map(rated).collect(),
            heat: Vec::new(),
            metrics: Scalars::default(),
        });
        Ok(())
    }

    fn answer(
        &self,
        view: &View,
        question: Question,
        worker: &mut Worker,
    ) -> Result<Finding, Failure> {
        let (Question::View, View { viewer, position }) = (question, view) else {
            return Err(unanswered());
        };
        worker.spend(position.pieces.len() as u64)?;
        let memory = viewer.map(|seat| position.observations[seat].latest(usize::MAX));
        Ok(Finding::View {
            snapshot: position.snapshot,
            facts: self.facts(view),
            observations: memory.unwrap_or_default(),
            claims: position.claims.latest(usize::MAX),
        })
    }
}
