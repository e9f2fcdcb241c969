//! Analysis: an estimate first, then as much proof as the effort allows.

use super::evaluation::HALF_WON;
use super::grid::{Grid, Stones};
use super::solver::Solver;
use super::{Column, Connect4};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating};
use crate::prose::{forecast, plies};
use crate::protocol::{Effort, Scalars};
use crate::search::alpha_beta::{self, Focus};
use crate::worker::{Halt, Interrupted, Worker, within_budget};

/// The nodes for the estimate and for the proofs. At `exact` the estimate only stands in for an
/// answer that is cancelled.
fn budgets(effort: Effort) -> (u64, u64) {
    match effort {
        Effort::Quick => (100_000, 200_000),
        Effort::Deep => (5_000_000, 10_000_000),
        Effort::Exact => (200, u64::MAX),
    }
}

impl<G: Grid> Connect4<G> {
    fn estimate(
        &self,
        view: &super::Position<G::Bits>,
        inquiry: Inquiry,
        worker: &mut Worker,
    ) -> Result<(Appraisal<Column>, u64), Interrupted> {
        let moves: Vec<_> = self.central_moves(view.stones).collect();
        let focus = if inquiry.moves { Focus::EveryMove } else { Focus::BestMove };
        let (ranked, report) =
            alpha_beta::search(&self.node(view), &moves, focus, budgets(inquiry.effort).0, worker)?;
        let rating = |score: i32| Rating::estimated(alpha_beta::value(score, HALF_WON));
        let depth = plies(report.depth);
        let rated = |&(candidate, score): &(Column, i32)| RatedMove {
            candidate,
            rating: rating(score),
            note: format!("estimated from {depth}").into(),
        };
        let (player, best) = (view.player(), ranked[0].0.number());
        let summary =
            format!("Not solved. Looking {depth} ahead, {player} does best in column {best}.");
        let appraisal = Appraisal {
            method: "alpha-beta",
            rating: rating(ranked[0].1),
            summary: summary.into(),
            moves: ranked.iter().filter(|_| inquiry.moves).map(rated).collect(),
            heat: Vec::new(),
            metrics: Scalars::default().with("nodes", report.nodes),
        };
        Ok((appraisal, report.nodes.into()))
    }

    /// The exact score of playing `column`.
    fn solve_move(
        &self,
        solver: &mut Solver<G>,
        stones: Stones<G::Bits>,
        column: Column,
    ) -> Result<i32, Halt> {
        if self.wins_at_once(stones, column) {
            return solver.solve(stones);
        }
        Ok(-solver.solve(stones.after(self.landing(stones, column)))?)
    }
}

impl<G: Grid> Analyst for Connect4<G> {
    fn analyse(
        &self,
        view: &Self::View,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Column>),
    ) -> Result<(), Interrupted> {
        let (mut appraisal, estimated) = self.estimate(view, inquiry, worker)?;
        report(appraisal.clone());

        let (stones, budget) = (view.stones, budgets(inquiry.effort).1);
        let told = |score| forecast(score, self.plies_to_end(stones, score));
        let mut publish = |appraisal: &mut Appraisal<Column>, solver: &mut Solver<G>| {
            appraisal.metrics =
                Scalars::default().with("nodes", estimated + solver.meter().nodes());
            report(appraisal.clone());
        };
        let moves = appraisal.moves.len() as u64;
        let (meter, table) = worker.search(if moves == 0 { budget } else { budget / 2 })?;
        let solver = &mut Solver::new(self.0, meter, table);
        if let Some(score) = within_budget(solver.solve(stones))? {
            appraisal.method = "solver";
            appraisal.rating = Rating::proved(score);
            appraisal.summary = format!("With best play {} {}.", view.player(), told(score)).into();
        }
        publish(&mut appraisal, solver);

        // What one proof leaves of the budget is shared among the moves still to come.
        for place in 0..appraisal.moves.len() {
            let left = budget - solver.meter().nodes();
            solver.meter().allow(left / (moves - place as u64));
            let rated = &mut appraisal.moves[place];
            if let Some(score) = within_budget(self.solve_move(solver, stones, rated.candidate))? {
                (rated.rating, rated.note) = (Rating::proved(score), told(score).into());
            }
            publish(&mut appraisal, solver);
        }
        Ok(())
    }
}
