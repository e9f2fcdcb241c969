//! The greedy agent, and a search that solves the position when it can.

use num_traits::{PrimInt, Zero};

use super::grid::{Grid, Stones};
use super::solver::Solver;
use super::{Column, Connect4};
use crate::game::{Agents, Rules, Thought};
use crate::level::Level;
use crate::prose::forecast;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::search::alpha_beta::{self, Report};
use crate::worker::{Halt, Interrupted, Worker, within_budget};

const SOLVER_NODES: u64 = 40_000;
const SEARCH_NODES: u64 = 100_000;

/// What the search made of its move.
#[derive(Clone, Copy, Debug)]
pub enum Outlook {
    Solved { nodes: u32, score: i8, plies: u8 },
    Estimated(Report),
}

impl Thought for Outlook {
    fn note(&self) -> Text {
        match *self {
            Self::Solved { score, plies, .. } => {
                format!("solved: it {}", forecast(score.into(), plies.into())).into()
            }
            Self::Estimated(report) => report.note(),
        }
    }

    fn metrics(&self) -> Scalars {
        match *self {
            Self::Solved { nodes, score, .. } => {
                Scalars::default().with("nodes", nodes).with("score", i32::from(score))
            }
            Self::Estimated(report) => report.metrics(),
        }
    }
}

impl<G: Grid> Connect4<G> {
    /// The plies from `stones` to the win or loss that `score` stands for.
    pub(super) fn plies_to_end(&self, stones: Stones<G::Bits>, score: i32) -> i32 {
        let played = stones.occupied.count_ones() as usize;
        let winners_turns = (1 + usize::from(score < 0)..).step_by(2);
        let mut in_play = winners_turns.take_while(|plies| played + plies <= self.0.area());
        let last = in_play.find(|plies| self.0.win_score(played + plies - 1) == score.abs());
        last.unwrap_or(self.0.area() - played) as i32
    }

    pub(super) fn wins_at_once(&self, stones: Stones<G::Bits>, column: Column) -> bool {
        !(self.0.winning_drops(stones) & self.0.column(column.index())).is_zero()
    }

    /// The first of `moves` that gets the exact score, and that score.
    fn solve_for_move(
        &self,
        solver: &mut Solver<G>,
        stones: Stones<G::Bits>,
        moves: &[Column],
    ) -> Result<(Column, i32), Halt> {
        let score = solver.solve(stones)?;
        if let Some(&column) = moves.iter().find(|&&column| self.wins_at_once(stones, column)) {
            return Ok((column, score));
        }
        for &column in moves {
            if !solver.reaches(stones.after(self.landing(stones, column)), 1 - score)? {
                return Ok((column, score));
            }
        }
        unreachable!("some move gets the position's score")
    }
}

impl<G: Grid> Agents for Connect4<G> {
    type Thought = Outlook;

    fn greedy(&self, view: &Self::View, rng: &mut Rng) -> Column {
        let stones = view.stones;
        let their_threats = self.0.threats(stones.opponent(), stones.occupied);
        let appeal = |&column: &Column| {
            let cell = self.landing(stones, column);
            let threats = self.0.threats(stones.mover | cell, stones.occupied | cell).count_ones();
            let off_centre = (2 * column.index()).abs_diff(self.0.width() - 1);
            // The three middle columns rank alike, so that games differ.
            let central = -(off_centre.max(2) as i32);
            (self.wins_at_once(stones, column), !(their_threats & cell).is_zero(), threats, central)
        };
        rng.best_by_key(self.central_moves(stones), appeal).expect("a column has room")
    }

    fn search(
        &self,
        view: &Self::View,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Column, Outlook), Interrupted> {
        let mut moves = self.move_list(view);
        rng.shuffle(&mut moves);
        moves.sort_by_key(|column| (2 * column.index()).abs_diff(self.0.width() - 1));

        let (meter, table) = worker.search(level.budget(SOLVER_NODES))?;
        let mut solver = Solver::new(self.0, meter, table);
        let solved = within_budget(self.solve_for_move(&mut solver, view.stones, &moves))?;
        let spent = solver.meter().nodes() as u32;
        drop(solver);
        if let Some((column, score)) = solved {
            let plies = self.plies_to_end(view.stones, score) as u8;
            return Ok((column, Outlook::Solved { nodes: spent, score: score as i8, plies }));
        }

        let budget = level.budget(SEARCH_NODES);
        let (best, report) = alpha_beta::best_move(&self.node(view), &moves, budget, worker)?;
        Ok((best, Outlook::Estimated(Report { nodes: report.nodes + spent, ..report })))
    }
}
