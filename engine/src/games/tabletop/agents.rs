//! Agents, the gate and analysis. A package has no goal, so none of them can prefer a move: an agent
//! keeps out of the players' way, and the gate checks only that a move is legal.

use super::Tabletop;
use super::operation::Operation;
use super::sight::View;
use crate::game::{
    Agents, Analyst, Appraisal, Checks, Finding, Inquiry, Question, RatedMove, Rating, Rules,
    Tensor, Thought, unanswered,
};
use crate::level::Level;
use crate::protocol::{Check, Scalars, Text};
use crate::rng::Rng;
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

/// The reason for every move that an agent makes.
#[derive(Clone, Copy, Debug)]
pub struct Deference;

impl Thought for Deference {
    fn note(&self) -> Text {
        "leaves the game to the players who know its rules".into()
    }

    fn metrics(&self) -> Scalars {
        Scalars::default()
    }
}

impl Agents for Tabletop {
    type Thought = Deference;

    fn greedy(&self, _: &View, _: &mut Rng) -> Operation {
        Operation::End
    }

    fn search(
        &self,
        view: &View,
        _: Level,
        rng: &mut Rng,
        _: &mut Worker,
    ) -> Result<(Operation, Deference), Interrupted> {
        Ok((self.greedy(view, rng), Deference))
    }
}

impl Checks for Tabletop {
    type Survey = ();
    type Evidence = ();

    fn survey(&self, _: &View, _: Level, _: &mut Worker) -> Result<(), Interrupted> {
        Ok(())
    }

    fn examine(
        &self,
        _: &View,
        (): &mut (),
        _: &Operation,
        _: &mut Worker,
    ) -> Result<(), Interrupted> {
        Ok(())
    }

    fn passes(&self, (): &()) -> bool {
        true
    }

    fn fallback(
        &self,
        _: &View,
        (): &mut (),
        _: Option<&Operation>,
        _: &mut Worker,
    ) -> Result<Operation, Interrupted> {
        Ok(Operation::Pass)
    }

    fn explain(&self, _: &View, _: &Operation, (): &()) -> Vec<Check> {
        Vec::new()
    }

    fn lapse(&self, _: &View, (): &()) -> Text {
        unreachable!("pass is always legal")
    }
}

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

impl Tensor for Tabletop {}
