//! Analysis: alpha-beta's estimate of each move. Only a move that wins at once is proved.

use super::agents::outlook;
use super::course::STEP;
use super::rules::NAMES;
use super::{ChineseCheckers, Move, Position};
use crate::game::{Analyst, Appraisal, Inquiry, Notation, RatedMove, Rating, Rules, Thought};
use crate::prose::plies;
use crate::search::alpha_beta::{self, Focus, WIN};
use crate::worker::{Interrupted, Worker};

const QUICK_NODES: u64 = 150_000;
const DEEP_NODES: u64 = 5_000_000;
/// The lead that is worth a value of 0.5: in self-play it wins about three games in four.
const HALF_WON: i32 = 4 * STEP;

impl ChineseCheckers {
    fn rate(&self, position: &Position, candidate: Move, score: i32) -> RatedMove<Move> {
        let steps = alpha_beta::in_units(score, STEP);
        let exact = score == WIN - 1 && self.finishes(position, candidate);
        let rating =
            Rating { value: alpha_beta::value(score, HALF_WON), score: Some(steps), exact };
        let note = if exact { "is home with this move".into() } else { outlook(score).into() };
        RatedMove { candidate, rating, note }
    }
}

impl Analyst for ChineseCheckers {
    fn analyse(
        &self,
        view: &Position,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Move>),
    ) -> Result<(), Interrupted> {
        let focus = if inquiry.moves { Focus::EveryMove } else { Focus::BestMove };
        for &budget in inquiry.stages(&[QUICK_NODES, DEEP_NODES]) {
            let (ranked, reached) =
                self.contest(view, &self.move_list(view), focus, budget, worker)?;
            let rate = |&(candidate, score): &(Move, i32)| self.rate(view, candidate, score);
            let best = rate(&ranked[0]);
            let summary = format!(
                "Looking {} ahead, {} plays {} and {}.",
                plies(reached.depth),
                NAMES[view.mover],
                self.notation(&best.candidate),
                best.note
            );
            report(Appraisal {
                method: if self.rivals(view).count() == 1 { "alpha-beta" } else { "best-reply" },
                rating: best.rating,
                summary: summary.into(),
                moves: ranked.iter().filter(|_| inquiry.moves).map(rate).collect(),
                heat: Vec::new(),
                metrics: reached.metrics(),
            });
        }
        Ok(())
    }
}
