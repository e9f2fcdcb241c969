//! A game's share of the gate: the checks that follow `legal`, and the fallback.

use super::Rules;
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub trait Checks: Rules {
    /// What the gate works out about a position before it judges any move.
    type Survey;
    /// What the checks found for one move. It is logged, so keep it small and free of prose.
    type Evidence: Clone + Send;

    /// Whether the check of this name applies under the game's settings.
    fn runs(&self, _check: &str) -> bool {
        true
    }

    fn survey(
        &self,
        view: &Self::View,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Self::Survey, Interrupted>;

    /// Runs the checks on a legal move. The result may not depend on which moves were examined
    /// before, or `certified` would disagree with the verdict.
    fn examine(
        &self,
        view: &Self::View,
        survey: &mut Self::Survey,
        candidate: &Self::Move,
        worker: &mut Worker,
    ) -> Result<Self::Evidence, Interrupted>;

    fn passes(&self, evidence: &Self::Evidence) -> bool;

    /// A move that passes, if any does. Otherwise the best there is, which is the legal proposal
    /// `refused` when nothing is better.
    fn fallback(
        &self,
        view: &Self::View,
        survey: &mut Self::Survey,
        refused: Option<&Self::Move>,
        worker: &mut Worker,
    ) -> Result<Self::Move, Interrupted>;

    /// The evidence in words: what was established, with its bound, and no more.
    fn explain(
        &self,
        view: &Self::View,
        candidate: &Self::Move,
        evidence: &Self::Evidence,
    ) -> Vec<Check>;

    /// Why no move passes, given the evidence on the best one.
    fn lapse(&self, view: &Self::View, evidence: &Self::Evidence) -> Text;
}

/// The result of one of a game's checks, for [`Checks::explain`].
pub fn check(named: Named, passed: bool, explanation: impl Into<Text>) -> Check {
    Check { name: named.name, passed, explanation: explanation.into() }
}
