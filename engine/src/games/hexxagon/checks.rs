//! The gate: no lost game, and no loss of pieces beyond a margin, that another move avoids.
//!
//! The survey fixes the depth and the best that any move can force within it. Each move is then
//! scored exactly to that depth, so its verdict never depends on another's.

use std::cmp::Reverse;

use super::evaluation::Node;
use super::proof::Prover;
use super::rules::{Hexxagon, Move, Position};
use crate::game::{Checks, Rules, check};
use crate::level::Level;
use crate::prose::{every_move_loses, plies};
use crate::protocol::{Check, Named, Text};
use crate::search::alpha_beta::{WIN, glance, plies_to_end};
use crate::worker::{Halt, Interrupted, Worker, within_budget};

pub(super) const NO_WIPE_OUT: Named = Named::new(
    "no_wipe_out",
    "The opponent cannot force a wipe-out, or any other win, within the depth that the evidence \
     states, which is at least 2 plies.",
);

pub(super) const WITHIN_MARGIN: Named = Named::new(
    "within_margin",
    "At that depth, the lead in pieces that the move can force is at most 3 below the best move's, \
     and the move forces a win if any does.",
);

const MARGIN: i32 = 3;
const GATE_NODES: u64 = 40_000;
const MOST_PLIES: i32 = 12;

/// The best move to some depth.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    depth: i32,
    best: Move,
    score: i32,
}

/// Exact scores, as the prover gives them. Plies count the move itself.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    depth: u8,
    score: i16,
    best: i16,
}

fn loses_in(score: i16) -> Option<i32> {
    wins_in(-score)
}

fn wins_in(score: i16) -> Option<i32> {
    plies_to_end(score.into()).filter(|_| score > 0)
}

impl<const W: usize> Prover<'_, W> {
    /// Surveys to `depth`, and leaves the best of `moves` first.
    fn survey(
        &mut self,
        root: &Position<W>,
        moves: &mut [Move],
        depth: i32,
    ) -> Result<Survey, Halt> {
        self.horizon = depth;
        let mut score = -WIN;
        for place in 0..moves.len() {
            let own = self.score_move(root, moves[place], (score, WIN))?;
            if own > score {
                score = own;
                moves[..=place].rotate_right(1);
            }
        }
        Ok(Survey { depth, best: moves[0], score })
    }
}

impl<const W: usize> Checks for Hexxagon<W> {
    type Survey = Survey;
    type Evidence = Evidence;

    fn survey(
        &self,
        view: &Position<W>,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Survey, Interrupted> {
        let (root, mut moves) = (Node { game: self, position: *view }, self.move_list(view));
        // Among moves that force the same lead, the fallback is the one that looks best.
        moves.sort_by_cached_key(|&candidate| Reverse(glance(&root, candidate)));
        let mut prover = Prover { game: self, meter: worker.search(u64::MAX)?.0, horizon: 0 };
        let mut survey = within_budget(prover.survey(view, &mut moves, 2))?.expect("no budget");
        prover.meter.allow(level.budget(Self::nodes(GATE_NODES)));
        // Depths are even, so that the opponent always has the last word.
        while survey.depth < MOST_PLIES && plies_to_end(survey.score).is_none() {
            match within_budget(prover.survey(view, &mut moves, survey.depth + 2))? {
                Some(deeper) => survey = deeper,
                None => break,
            }
        }
        Ok(survey)
    }

    fn examine(
        &self,
        view: &Position<W>,
        survey: &mut Survey,
        candidate: &Move,
        worker: &mut Worker,
    ) -> Result<Evidence, Interrupted> {
        let Survey { depth, best, mut score } = *survey;
        if *candidate != best {
            let meter = worker.search(u64::MAX)?.0;
            let mut prover = Prover { game: self, meter, horizon: depth };
            // No move beats the best, so a bound that reaches it is exact too.
            let own = prover.score_move(view, *candidate, (-WIN, score));
            score = within_budget(own)?.expect("no budget");
        }
        Ok(Evidence { depth: depth as u8, score: score as i16, best: survey.score as i16 })
    }

    fn passes(&self, evidence: &Evidence) -> bool {
        let shortfall = i32::from(evidence.best) - i32::from(evidence.score);
        loses_in(evidence.score).is_none()
            && (shortfall <= MARGIN || wins_in(evidence.score).is_some())
    }

    fn fallback(
        &self,
        view: &Position<W>,
        survey: &mut Survey,
        refused: Option<&Move>,
        worker: &mut Worker,
    ) -> Result<Move, Interrupted> {
        if let Some(refused) = refused.filter(|_| loses_in(survey.score as i16).is_some()) {
            let own = self.examine(view, survey, refused, worker)?;
            if own.score == own.best {
                return Ok(*refused);
            }
        }
        Ok(survey.best)
    }

    fn explain(&self, view: &Position<W>, _: &Move, evidence: &Evidence) -> Vec<Check> {
        let (player, opponent, depth) = (view.player(), view.opponent(), plies(evidence.depth));
        if let Some(left) = loses_in(evidence.score) {
            let explanation = format!("{opponent} can force a win within {}.", plies(left));
            return vec![check(NO_WIPE_OUT, false, explanation)];
        }
        let Evidence { score, best, .. } = *evidence;
        let margin = match (wins_in(score), wins_in(best)) {
            (Some(left), _) => format!("The move forces a win within {}.", plies(left)),
            (_, Some(left)) => format!("Another move forces a win within {}.", plies(left)),
            _ if score == best => {
                format!(
                    "{player} can force a lead of {score:+} after {depth}, and no move does better."
                )
            }
            _ => format!(
                "{player} can force a lead of {score:+} after {depth}, against {best:+} with the \
                 best move; the margin is {MARGIN}."
            ),
        };
        vec![
            check(NO_WIPE_OUT, true, format!("No forced wipe-out or other loss within {depth}.")),
            check(WITHIN_MARGIN, self.passes(evidence), margin),
        ]
    }

    fn lapse(&self, view: &Position<W>, evidence: &Evidence) -> Text {
        let lasts = plies(loses_in(evidence.score).expect("the best move fails only if it loses"));
        every_move_loses(view.opponent(), &lasts).into()
    }
}
