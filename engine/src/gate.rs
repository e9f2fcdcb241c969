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

/// The move to play for `proposal`, and the grounds.
pub fn rule<G: Checks>(
    game: &G,
    view: &G::View,
    proposal: G::Move,
    level: Level,
    worker: &mut Worker,
) -> Result<(G::Move, Ruling<G>), Interrupted> {
    let survey = &mut game.survey(view, level, worker)?;
    let legal = Some(&proposal).filter(|proposal| game.is_legal(view, proposal));
    let evidence = legal.map(|legal| game.examine(view, survey, legal, worker)).transpose()?;
    if evidence.as_ref().is_some_and(|evidence| game.passes(evidence)) {
        let played = proposal.clone();
        return Ok((played, Ruling { proposal, evidence, lapse: None, verdict: Verdict::Act }));
    }
    // The fallback meets the same checks, so `degrade` never rests on the game's word alone.
    let played = game.fallback(view, survey, legal, worker)?;
    let lapse = Some(game.examine(view, survey, &played, worker)?).filter(|own| !game.passes(own));
    let verdict = if lapse.is_some() { Verdict::Abstain } else { Verdict::Degrade };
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
