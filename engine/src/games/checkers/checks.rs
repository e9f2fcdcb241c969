//! The gate: no forced loss of pieces, or of the game, that another move avoids.
//!
//! The survey takes every move to one depth. A move that loses pieces there may be a sacrifice, so
//! it gets an appeal: a deeper look, on a budget of its own, for a depth at which they are won back.
//! Neither step depends on the proposal.

use super::branch::{DrawnVisit, Past};
use super::position::{Move, Moves};
use super::prover::Prover;
use super::{Checkers, State};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::prose::plies;
use crate::protocol::{Check, Named, Text};
use crate::search::alpha_beta::{self, WIN, plies_to_end};
use crate::worker::{Halt, Interrupted, Worker, within_budget};

pub(super) const NO_FORCED_LOSS: Named = Named::new(
    "no_forced_loss",
    "After the move the opponent can force neither a win nor a net gain of pieces, within the \
     depth that the evidence states (at least 2 plies) and the captures then due. A king counts as \
     one piece.",
);

const SURVEY_NODES: u64 = 30_000;
const APPEAL_NODES: u64 = 120_000;
const FALLBACK_NODES: u64 = 40_000;
const LEAST_DEPTH: u8 = 2;
const MOST_DEPTH: u8 = 20;

/// What is proved about one move.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// As [`Prover::gain`] gives it, but never above 0.
    gain: i16,
    /// The plies searched, counting the move itself.
    depth: u8,
}

pub struct Survey {
    prospects: Vec<(Move, Prospect)>,
    level: Level,
    /// For each appeal.
    appeal_nodes: u64,
}

fn prospects(
    prover: &mut Prover,
    moves: &[Move],
    depth: u8,
) -> Result<Vec<(Move, Prospect)>, Halt> {
    let prospect = |&candidate: &Move| {
        let gain = prover.gain(candidate, depth.into(), (-WIN, 0))? as i16;
        Ok((candidate, Prospect { gain, depth }))
    };
    moves.iter().map(prospect).collect()
}

fn depths_after(depth: u8) -> impl Iterator<Item = u8> {
    (depth + 2..=MOST_DEPTH).step_by(2)
}

impl Prospect {
    /// What the opponent can force, or for a move that passes, what it cannot.
    fn harm(self) -> String {
        let within = format!("within {} and the captures then due", plies(self.depth));
        match (plies_to_end(self.gain.into()), -self.gain) {
            (Some(left), _) => format!("a win within {}", plies(left)),
            (_, 0) => format!("a win or a net gain of pieces {within}"),
            (_, 1) => format!("a net gain of 1 piece {within}"),
            (_, pieces) => format!("a net gain of {pieces} pieces {within}"),
        }
    }
}

impl Checks for Checkers {
    type Survey = Survey;
    type Evidence = Prospect;

    fn survey(
        &self,
        view: &State,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Survey, Interrupted> {
        let moves = view.position.moves();
        let prover = &mut Prover::new(*self, view, worker.search(u64::MAX)?.0);
        let first = within_budget(prospects(prover, &moves, LEAST_DEPTH))?;
        let mut deepest = first.expect("the least depth has no budget");
        prover.meter.allow(level.budget(SURVEY_NODES));
        for depth in depths_after(LEAST_DEPTH) {
            let Some(deeper) = within_budget(prospects(prover, &moves, depth))? else { break };
            deepest = deeper;
        }
        // If no move passes, the fallback has to hear every appeal.
        let any_passes = deepest.iter().any(|(_, prospect)| self.passes(prospect));
        let appeal_nodes =
            level.budget(APPEAL_NODES) / if any_passes { 1 } else { moves.len() as u64 };
        Ok(Survey { prospects: deepest, level, appeal_nodes })
    }

    fn examine(
        &self,
        view: &State,
        survey: &mut Survey,
        candidate: &Move,
        worker: &mut Worker,
    ) -> Result<Prospect, Interrupted> {
        let found = survey.prospects.iter().find(|(legal, _)| legal == candidate);
        let surveyed = found.expect("the move is legal").1;
        if self.passes(&surveyed) || plies_to_end(surveyed.gain.into()).is_some() {
            return Ok(surveyed);
        }
        let prover = &mut Prover::new(*self, view, worker.search(survey.appeal_nodes)?.0);
        for depth in depths_after(surveyed.depth) {
            match within_budget(prover.gain(*candidate, depth.into(), (-1, 0)))? {
                Some(0) => return Ok(Prospect { gain: 0, depth }),
                Some(_) => {}
                None => break,
            }
        }
        Ok(surveyed)
    }

    fn passes(&self, evidence: &Prospect) -> bool {
        evidence.gain == 0
    }

    fn fallback(
        &self,
        view: &State,
        survey: &mut Survey,
        refused: Option<&Move>,
        worker: &mut Worker,
    ) -> Result<Move, Interrupted> {
        let mut prospects = survey.prospects.clone();
        if !prospects.iter().any(|(_, prospect)| self.passes(prospect)) {
            for (candidate, prospect) in &mut prospects {
                *prospect = self.examine(view, survey, candidate, worker)?;
            }
        }
        let best = prospects.iter().map(|(_, prospect)| prospect.gain).max();
        let safest = prospects.iter().filter(|(_, prospect)| Some(prospect.gain) == best);
        let safest: Moves = safest.map(|&(candidate, _)| candidate).collect();
        match (&*safest, refused) {
            (_, Some(refused)) if safest.contains(refused) => Ok(*refused),
            ([only], _) => Ok(*only),
            _ => {
                let past = Past::new(*self, view, DrawnVisit::Second);
                let budget = survey.level.budget(FALLBACK_NODES);
                Ok(alpha_beta::best_move(&past.root(), &safest, budget, worker)?.0)
            }
        }
    }

    fn explain(&self, view: &State, _: &Move, evidence: &Prospect) -> Vec<Check> {
        let passed = self.passes(evidence);
        let can = if passed { "cannot" } else { "can" };
        let explanation = format!("{} {can} force {}.", view.rival(), evidence.harm());
        vec![check(NO_FORCED_LOSS, passed, explanation)]
    }

    fn lapse(&self, view: &State, evidence: &Prospect) -> Text {
        let (rival, harm) = (view.rival(), evidence.harm());
        format!("Every move loses something. At best, {rival} can force {harm}.").into()
    }
}
