//! The greedy agent, and a search that contests the board until it has a clear run home.

use super::course::STEP;
use super::race::Run;
use super::{ChineseCheckers, Move, Position};
use crate::game::{Agents, Rules, Thought};
use crate::level::Level;
use crate::prose::plies;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::search::alpha_beta::{Focus, Report, plies_to_end};
use crate::worker::{Interrupted, Worker};

const SEARCH_NODES: u64 = 50_000;
/// The rounds without progress after which the search looks only at moves that advance.
const PATIENCE: usize = 2;

#[derive(Clone, Copy, Debug)]
pub enum Plan {
    Race { moves: u8, nodes: u32 },
    Contest(Report),
}

/// An alpha-beta score in words. The search leaves moves out, so even an ending is only expected.
pub(super) fn outlook(score: i32) -> String {
    match plies_to_end(score) {
        Some(left) if score > 0 => format!("expects to be home in {}", plies(left)),
        Some(left) => format!("expects to be beaten in {}", plies(left)),
        None => format!("expects a lead of {:+.1} steps", f64::from(score) / f64::from(STEP)),
    }
}

impl Thought for Plan {
    fn note(&self) -> Text {
        match *self {
            Self::Race { moves: 1, .. } => "is home with this move".into(),
            Self::Race { moves, .. } => format!("sees a way home in {moves} moves").into(),
            Self::Contest(Report { score, depth, .. }) => {
                format!("looked {} ahead, and {}", plies(depth), outlook(score.into())).into()
            }
        }
    }

    fn metrics(&self) -> Scalars {
        match *self {
            Self::Race { moves, nodes } => {
                Scalars::default().with("depth", moves).with("nodes", nodes)
            }
            Self::Contest(report) => report.metrics(),
        }
    }
}

impl ChineseCheckers {
    /// The best of some legal `moves`. It retreats only if it must, and of equals takes the first.
    pub(super) fn choose(
        &self,
        position: &Position,
        moves: &[Move],
        budget: u64,
        worker: &mut Worker,
    ) -> Result<(Move, Plan), Interrupted> {
        // Two searches can block each other's ladders for ever, so after a while they must get on.
        let least = i8::from(usize::from(position.stalled) >= PATIENCE * self.options.players);
        let is_useful = |&legal: &Move| {
            self.courses[position.mover].advance(legal) >= least || self.finishes(position, legal)
        };
        let useful: Vec<_> = moves.iter().copied().filter(is_useful).collect();
        let moves = if useful.is_empty() { moves } else { &useful };

        let spent = worker.spent();
        if self.has_clear_run(position)
            && let Some(Run { first, moves }) = self.race(position, moves, budget, worker)?
        {
            return Ok((first, Plan::Race { moves, nodes: (worker.spent() - spent) as u32 }));
        }
        let (ranked, report) = self.contest(position, moves, Focus::BestMove, budget, worker)?;
        Ok((ranked[0].0, Plan::Contest(report)))
    }
}

impl Agents for ChineseCheckers {
    type Thought = Plan;

    fn greedy(&self, view: &Position, rng: &mut Rng) -> Move {
        let advance = |&legal: &Move| self.courses[view.mover].advance(legal);
        rng.best_by_key(self.move_list(view), advance).expect("the mover has a move")
    }

    fn search(
        &self,
        view: &Position,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Move, Plan), Interrupted> {
        let mut moves = self.move_list(view);
        rng.shuffle(&mut moves);
        // Even one ply of this evaluation beats a beginner, so the lowest level overlooks moves.
        if level.get() == 1 {
            moves.truncate(moves.len().div_ceil(2));
        }
        self.choose(view, &moves, level.budget(SEARCH_NODES), worker)
    }
}
