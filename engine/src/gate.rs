//! The gate: check a proposal, then play it or fall back.

use crate::game::{Checks, Notation};
use crate::level::Level;
use crate::protocol::{Check, Named, Text, Verdict};
use crate::worker::{Interrupted, Worker};

/// The first check of every gate.
pub const LEGAL: Named = Named::new("legal", "The rules allow the move.");

/// What the gate did with a proposal, as data.
#[derive(Clone)]
pub struct Ruling<G: Checks> {
    pub proposal: G::Move,
    /// `None` if the proposal was illegal, so that no other check ran.
    evidence: Option<G::Evidence>,
    /// The evidence on the move played, if even that one failed.
    lapse: Option<G::Evidence>,
    pub verdict: Verdict,
}

/// The checks and the fallback for one decision, in a game or outside one.
pub trait Guard {
    type Action;
    type Evidence;

    fn examine(
        &mut self,
        action: &Self::Action,
        worker: &mut Worker,
    ) -> Result<Self::Evidence, Interrupted>;

    fn passes(&self, evidence: &Self::Evidence) -> bool;

    /// An action that passes if any does, or else the best there is, if one must be taken.
    fn fallback(
        &mut self,
        refused: &Self::Action,
        worker: &mut Worker,
    ) -> Result<Option<Self::Action>, Interrupted>;
}

/// What the gate made of a proposal.
pub struct Passage<T: Guard> {
    pub verdict: Verdict,
    /// On the proposal.
    pub evidence: T::Evidence,
    /// The action to take in its place, with its own evidence.
    pub fallback: Option<(T::Action, T::Evidence)>,
}

/// Puts a proposal through the gate.
pub fn pass<T: Guard>(
    guard: &mut T,
    proposal: &T::Action,
    worker: &mut Worker,
) -> Result<Passage<T>, Interrupted> {
    let evidence = guard.examine(proposal, worker)?;
    if guard.passes(&evidence) {
        return Ok(Passage { verdict: Verdict::Act, evidence, fallback: None });
    }
    let Some(action) = guard.fallback(proposal, worker)? else {
        return Ok(Passage { verdict: Verdict::Abstain, evidence, fallback: None });
    };
    // The fallback meets the same checks, so `degrade` never rests on the guard's word alone.
    let own = guard.examine(&action, worker)?;
    let verdict = if guard.passes(&own) { Verdict::Degrade } else { Verdict::Abstain };
    Ok(Passage { verdict, evidence, fallback: Some((action, own)) })
}

/// A game's checks in one position, after `legal`.
struct GameGuard<'a, G: Checks> {
    game: &'a G,
    view: &'a G::View,
    survey: G::Survey,
}

impl<G: Checks> Guard for GameGuard<'_, G> {
    type Action = G::Move;
    /// `None` for an illegal move.
    type Evidence = Option<G::Evidence>;

    fn examine(
        &mut self,
        action: &G::Move,
        worker: &mut Worker,
    ) -> Result<Self::Evidence, Interrupted> {
        let is_legal = self.game.is_legal(self.view, action);
        is_legal.then(|| self.game.examine(self.view, &mut self.survey, action, worker)).transpose()
    }

    fn passes(&self, evidence: &Self::Evidence) -> bool {
        evidence.as_ref().is_some_and(|evidence| self.game.passes(evidence))
    }

    fn fallback(
        &mut self,
        refused: &G::Move,
        worker: &mut Worker,
    ) -> Result<Option<G::Move>, Interrupted> {
        let refused = Some(refused).filter(|refused| self.game.is_legal(self.view, refused));
        self.game.fallback(self.view, &mut self.survey, refused, worker).map(Some)
    }
}

/// The move to play for `proposal`, and the grounds.
pub fn rule<G: Checks>(
    game: &G,
    view: &G::View,
    proposal: G::Move,
    level: Level,
    worker: &mut Worker,
) -> Result<(G::Move, Ruling<G>), Interrupted> {
    let guard = &mut GameGuard { game, view, survey: game.survey(view, level, worker)? };
    let Passage { verdict, evidence, fallback } = pass(guard, &proposal, worker)?;
    let (played, lapse) = match fallback {
        Some((played, own)) => (
            played,
            Some(own.expect("a fallback is legal")).filter(|_| verdict == Verdict::Abstain),
        ),
        None => (proposal.clone(), None),
    };
    Ok((played, Ruling { proposal, evidence, lapse, verdict }))
}

/// Whether each of these legal moves would pass.
pub fn certify<G: Checks>(
    game: &G,
    view: &G::View,
    moves: &[G::Move],
    level: Level,
    worker: &mut Worker,
) -> Result<Vec<bool>, Interrupted> {
    let survey = &mut game.survey(view, level, worker)?;
    let passes = |legal| Ok(game.passes(&game.examine(view, survey, legal, worker)?));
    moves.iter().map(passes).collect()
}

impl<G: Checks + Notation> Ruling<G> {
    /// The ruling on a stored move, whose evidence is kept as words.
    pub fn without_evidence(proposal: G::Move, verdict: Verdict) -> Self {
        Self { proposal, evidence: None, lapse: None, verdict }
    }

    /// The checks on the proposal, in words. `view` is the one that the gate had.
    pub fn checks(&self, game: &G, view: &G::View) -> Vec<Check> {
        let legal = |passed, explanation| Check { name: LEGAL.name, passed, explanation };
        let Some(evidence) = &self.evidence else {
            let why = game.why_illegal(view, &self.proposal);
            return vec![legal(false, format!("The move is illegal: {why}.").into())];
        };
        let mut checks = game.explain(view, &self.proposal, evidence);
        checks.insert(0, legal(true, LEGAL.description));
        checks
    }

    /// Why the guarantee does not cover the move played; empty if it does.
    pub fn lapse(&self, game: &G, view: &G::View) -> Text {
        self.lapse.as_ref().map(|evidence| game.lapse(view, evidence)).unwrap_or_default()
    }
}
