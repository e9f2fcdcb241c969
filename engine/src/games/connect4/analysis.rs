//! Analysis: as much proof as the effort allows, and an estimate for the rest.

use super::evaluation::HALF_WON;
use super::grid::{Grid, Stones};
use super::solver::Solver;
use super::{Column, Connect4, Position};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating};
use crate::prose::{forecast, plies};
use crate::protocol::{Effort, Scalars};
use crate::search::alpha_beta::{self, Focus};
use crate::worker::{Halt, Interrupted, Worker, within_budget};

/// A round of proof, and the estimate that follows if it leaves anything open.
struct Stage {
    proof_nodes: u64,
    estimate_nodes: u64,
}

const QUICK: Stage = Stage { proof_nodes: 200_000, estimate_nodes: 100_000 };
const DEEP: Stage = Stage { proof_nodes: 12_000_000, estimate_nodes: 5_000_000 };
/// Its estimate stands in for a longer analysis that is cancelled.
const FIRST_TRY: Stage = Stage { proof_nodes: 30_000, estimate_nodes: 30_000 };
const EXACT: Stage = Stage { proof_nodes: u64::MAX, estimate_nodes: 0 };

/// An analysis under way.
struct Study<'a, G: Grid> {
    game: Connect4<G>,
    position: &'a Position<G::Bits>,
    appraisal: Appraisal<Column>,
    nodes: u64,
    /// False until every figure is at least an estimate.
    is_whole: bool,
    report: &'a mut dyn FnMut(Appraisal<Column>),
}

impl<G: Grid> Study<'_, G> {
    fn publish(&mut self, further_nodes: u64) {
        if self.is_whole || self.appraisal.is_proved() {
            let metrics = Scalars::default().with("nodes", self.nodes + further_nodes);
            (self.report)(Appraisal { metrics, ..self.appraisal.clone() });
        }
    }

    fn prove(&mut self, budget: u64, worker: &mut Worker) -> Result<(), Interrupted> {
        let (game, stones) = (self.game, self.position.stones);
        let told = |score| forecast(score, game.plies_to_end(stones, score));
        let moves = self.appraisal.moves.len();
        let (meter, table) = worker.search(if moves == 0 { budget } else { budget / 2 })?;
        let solver = &mut Solver::new(game.0, meter, table);
        if let Some(score) = within_budget(solver.solve(stones))? {
            (self.appraisal.method, self.appraisal.rating) = ("solver", Rating::proved(score));
            self.appraisal.summary =
                format!("With best play {} {}.", self.position.player(), told(score)).into();
            self.publish(solver.meter().nodes());
        }
        // What one proof leaves of the budget is shared among the moves still to come.
        for place in 0..moves {
            let left = budget - solver.meter().nodes();
            solver.meter().allow(left / (moves - place) as u64);
            let rated = &mut self.appraisal.moves[place];
            if let Some(score) = within_budget(game.solve_move(solver, stones, rated.candidate))? {
                (rated.rating, rated.note) = (Rating::proved(score), told(score).into());
                self.publish(solver.meter().nodes());
            }
        }
        self.nodes += solver.meter().nodes();
        Ok(())
    }

    /// Rates whatever is not proved.
    fn estimate(&mut self, budget: u64, worker: &mut Worker) -> Result<(), Interrupted> {
        let moves: Vec<_> = self.game.central_moves(self.position.stones).collect();
        let focus =
            if self.appraisal.moves.is_empty() { Focus::BestMove } else { Focus::EveryMove };
        let (ranked, report) =
            alpha_beta::search(&self.game.node(self.position), &moves, focus, budget, worker)?;
        let rating = |score: i32| Rating::estimated(alpha_beta::value(score, HALF_WON));
        let depth = plies(report.depth);
        for rated in self.appraisal.moves.iter_mut().filter(|rated| !rated.rating.exact) {
            let (_, score) = ranked
                .iter()
                .find(|(column, _)| *column == rated.candidate)
                .expect("each is ranked");
            (rated.rating, rated.note) = (rating(*score), format!("estimated from {depth}").into());
        }
        if !self.appraisal.rating.exact {
            let (player, (best, score)) = (self.position.player(), ranked[0]);
            self.appraisal.rating = rating(score);
            self.appraisal.summary = format!(
                "Not solved. Looking {depth} ahead, column {} seems best for {player}.",
                best.number()
            )
            .into();
        }
        (self.nodes, self.is_whole) = (self.nodes + u64::from(report.nodes), true);
        self.publish(0);
        Ok(())
    }
}

impl<G: Grid> Connect4<G> {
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
        let rating = Rating::estimated(0.0);
        let unrated = |candidate| RatedMove { candidate, rating, note: "".into() };
        let moves =
            self.central_moves(view.stones).filter(|_| inquiry.moves).map(unrated).collect();
        let (summary, metrics) = Default::default();
        let appraisal =
            Appraisal { method: "alpha-beta", rating, summary, moves, heat: Vec::new(), metrics };
        let mut study =
            Study { game: *self, position: view, appraisal, nodes: 0, is_whole: false, report };
        let stages: &[Stage] = match inquiry.effort {
            Effort::Quick => &[QUICK],
            Effort::Deep => &[FIRST_TRY, DEEP],
            Effort::Exact => &[FIRST_TRY, EXACT],
        };
        for stage in stages {
            study.prove(stage.proof_nodes, worker)?;
            if study.appraisal.is_proved() {
                break;
            }
            study.estimate(stage.estimate_nodes, worker)?;
        }
        Ok(())
    }
}
