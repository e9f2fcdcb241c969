//! Agents, checks and analysis: the wrapped game's own, except that all answer a loop with `loop 0`.

use super::Repeats;
use super::rules::{Looping, Move};
use crate::game::{
    Agents, Analyst, Appraisal, Checks, Finding, Inquiry, Question, RatedMove, Rating, Thought,
};
use crate::level::Level;
use crate::protocol::{Check, Named, Scalars, Text};
use crate::rng::Rng;
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

const ONLY_A_DRAW: &str = "Nobody can leave the loop, so the game is drawn at any count.";

/// A search's thought, or none when a loop left nothing to search.
#[derive(Clone)]
pub struct Searched<T>(Option<T>);

impl<T: Thought> Thought for Searched<T> {
    fn note(&self) -> Text {
        self.0.as_ref().map_or("ends the loop at once".into(), T::note)
    }

    fn metrics(&self) -> Scalars {
        self.0.as_ref().map(T::metrics).unwrap_or_default()
    }
}

impl<G: Repeats> Agents for Looping<G> {
    type Thought = Searched<G::Thought>;

    fn greedy(&self, view: &Self::View, rng: &mut Rng) -> Self::Move {
        self.choose(view, || self.game.greedy(&view.own, rng))
    }

    fn search(
        &self,
        view: &Self::View,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Self::Move, Self::Thought), Interrupted> {
        if self.awaits_count(view) {
            return Ok((Move::Loop(0), Searched(None)));
        }
        let (own, thought) = self.game.search(&view.own, level, rng, worker)?;
        Ok((Move::Own(own), Searched(Some(thought))))
    }
}

impl<G: Repeats> Checks for Looping<G> {
    type Survey = G::Survey;
    /// None for `loop`, which always passes.
    type Evidence = Option<G::Evidence>;

    fn runs(&self, check: &str) -> bool {
        self.game.runs(check)
    }

    fn survey(
        &self,
        view: &Self::View,
        level: Level,
        worker: &mut Worker,
    ) -> Result<G::Survey, Interrupted> {
        self.game.survey(&view.own, level, worker)
    }

    fn examine(
        &self,
        view: &Self::View,
        survey: &mut G::Survey,
        candidate: &Self::Move,
        worker: &mut Worker,
    ) -> Result<Self::Evidence, Interrupted> {
        candidate.own().map(|own| self.game.examine(&view.own, survey, own, worker)).transpose()
    }

    fn passes(&self, evidence: &Self::Evidence) -> bool {
        evidence.as_ref().is_none_or(|own| self.game.passes(own))
    }

    fn fallback(
        &self,
        view: &Self::View,
        survey: &mut G::Survey,
        refused: Option<&Self::Move>,
        worker: &mut Worker,
    ) -> Result<Self::Move, Interrupted> {
        if self.awaits_count(view) {
            return Ok(Move::Loop(0));
        }
        self.game.fallback(&view.own, survey, refused.and_then(Move::own), worker).map(Move::Own)
    }

    fn explain(&self, view: &Self::View, named: &Self::Move, found: &Self::Evidence) -> Vec<Check> {
        if let Some((own, found)) = named.own().zip(found.as_ref()) {
            return self.game.explain(&view.own, own, found);
        }
        let passed = |check: &Named| Check {
            name: check.name.clone(),
            passed: true,
            explanation: ONLY_A_DRAW.into(),
        };
        self.checks.iter().filter(|check| self.runs(&check.name)).map(passed).collect()
    }

    fn lapse(&self, view: &Self::View, evidence: &Self::Evidence) -> Text {
        evidence.as_ref().map(|own| self.game.lapse(&view.own, own)).unwrap_or_default()
    }
}

impl<G: Repeats> Looping<G> {
    /// The game's own analysis does not see a loop's draw coming, so where loops end it proves nothing.
    fn hedged(&self, own: Appraisal<G::Move>) -> Appraisal<Move<G::Move>> {
        let Appraisal { method, rating, summary, moves, heat, metrics } = own;
        let hedge = |rating: Rating| Rating { exact: rating.exact && !self.ends, ..rating };
        let rated = |RatedMove { candidate, rating, note }| RatedMove {
            candidate: Move::Own(candidate),
            rating: hedge(rating),
            note,
        };
        let moves = moves.into_iter().map(rated).collect();
        Appraisal { method, rating: hedge(rating), summary, moves, heat, metrics }
    }
}

impl<G: Repeats> Analyst for Looping<G> {
    fn analyse(
        &self,
        view: &Self::View,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Self::Move>),
    ) -> Result<(), Interrupted> {
        if !self.awaits_count(view) {
            let report = &mut |own| report(self.hedged(own));
            return self.game.analyse(&view.own, inquiry, worker, report);
        }
        let rating = Rating::proved(0);
        let only = RatedMove { candidate: Move::Loop(0), rating, note: "draws".into() };
        report(Appraisal {
            method: "loop",
            rating,
            summary: ONLY_A_DRAW.into(),
            moves: Vec::from_iter(inquiry.moves.then_some(only)),
            heat: Vec::new(),
            metrics: Scalars::default(),
        });
        Ok(())
    }

    fn answer(
        &self,
        view: &Self::View,
        question: Question,
        worker: &mut Worker,
    ) -> Result<Finding, Failure> {
        self.game.answer(&view.own, question, worker)
    }
}
