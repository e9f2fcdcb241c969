//! Analysis: the search's estimates, and proofs of the wins and losses that are near enough.

use super::branch::{DrawnVisit, Past};
use super::evaluation::MAN;
use super::prover::Prover;
use super::{Checkers, Move, State};
use crate::game::{Analyst, Appraisal, Inquiry, Next, RatedMove, Rating, Rules};
use crate::prose::{forecast, plies};
use crate::protocol::{Effort, Scalars};
use crate::search::alpha_beta::{self, Focus, plies_to_end};
use crate::worker::{Interrupted, Worker, within_budget};

const QUICK_NODES: u64 = 600_000;
const DEEP_NODES: u64 = 10_000_000;
/// Its result stands in for a longer analysis that is cancelled.
const FIRST_TRY_NODES: u64 = 50_000;

/// The score at which the value is about 0.75. The curve is nearly straight up to there, so that
/// losing a man is a blunder from any position that is about level, and a weaker square is not.
const SCALE: f64 = 100.0;

fn estimate(score: i32) -> Rating {
    let value = match plies_to_end(score) {
        Some(_) => score.signum().into(),
        None => 0.99 * libm::tanh(f64::from(score) / SCALE),
    };
    Rating { score: Some(score.into()), ..Rating::estimated(value) }
}

impl Checkers {
    /// Rates a move that a search of `depth` plies gave `score`.
    fn rate(
        &self,
        view: &State,
        (candidate, score): (Move, i32),
        depth: u8,
        prover: &mut Prover,
    ) -> Result<RatedMove<Move>, Interrupted> {
        let mut after = view.clone();
        self.play(&mut after, &candidate);
        let (rating, note) = match plies_to_end(score) {
            Some(left) => {
                // Only the winner's side needs proof: that the end comes no later.
                let window = if score > 0 { (score - 1, score) } else { (score, score + 1) };
                match within_budget(prover.gain(candidate, left, window))? {
                    Some(gain) if gain == score => (Rating::proved(score), forecast(score, left)),
                    _ => (estimate(score), format!("probably {}", forecast(score, left))),
                }
            }
            None if self.next(&after) == Next::Over => (Rating::proved(0), forecast(0, 1)),
            None => {
                let men = alpha_beta::in_units(score, MAN);
                (estimate(score), format!("{men:+.2} men, estimated from {}", plies(depth)))
            }
        };
        Ok(RatedMove { candidate, rating, note: note.into() })
    }

    fn appraise(
        &self,
        view: &State,
        focus: Focus,
        budget: u64,
        worker: &mut Worker,
    ) -> Result<Appraisal<Move>, Interrupted> {
        let (past, legal) = (Past::new(*self, view, DrawnVisit::Third), view.position.moves());
        let (ranked, report) = alpha_beta::search(&past.root(), &legal, focus, budget, worker)?;

        // A loss is proved only when it is for every move, so all are tried whatever the focus.
        let prover = &mut Prover::new(*self, view, worker.search(0)?.0);
        let mut moves = Vec::with_capacity(ranked.len());
        for &scored in &ranked {
            prover.meter.allow(budget / 4 / ranked.len() as u64);
            moves.push(self.rate(view, scored, report.depth, prover)?);
        }
        let best = &moves[0];
        let exact = best.rating.exact
            && (best.rating.value > 0.0 || moves.iter().all(|rated| rated.rating.exact));
        let (rating, is) = (Rating { exact, ..best.rating }, if exact { "is" } else { "seems" });
        let summary = format!("{} {is} best for {}: {}.", best.candidate, view.player(), best.note);
        if focus == Focus::BestMove {
            moves.clear();
        }
        let nodes = u64::from(report.nodes) + prover.meter.nodes();
        Ok(Appraisal {
            method: "alpha-beta",
            rating,
            summary: summary.into(),
            moves,
            heat: Vec::new(),
            metrics: Scalars::default().with("depth", report.depth).with("nodes", nodes),
        })
    }
}

impl Analyst for Checkers {
    fn analyse(
        &self,
        view: &State,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Move>),
    ) -> Result<(), Interrupted> {
        let focus = if inquiry.moves { Focus::EveryMove } else { Focus::BestMove };
        let budgets: &[u64] = match inquiry.effort {
            Effort::Quick => &[QUICK_NODES],
            Effort::Deep | Effort::Exact => &[FIRST_TRY_NODES, QUICK_NODES, DEEP_NODES],
        };
        for &budget in budgets {
            report(self.appraise(view, focus, budget, worker)?);
        }
        Ok(())
    }
}
