//! The greedy agent and the search.

use std::cmp::Reverse;

use super::evaluation::Node;
use super::rules::{Hexxagon, Move, Position};
use crate::game::{Agents, Rules};
use crate::level::Level;
use crate::rng::Rng;
use crate::search::alpha_beta::{self, Report};
use crate::worker::{Interrupted, Worker};

const SEARCH_NODES: u64 = 100_000;

impl<const W: usize> Agents for Hexxagon<W> {
    type Thought = Report;

    fn greedy(&self, view: &Position<W>, rng: &mut Rng) -> Move {
        let lead = |&candidate: &Move| Reverse(self.after(view, candidate).lead());
        rng.best_by_key(self.move_list(view), lead).expect("a pass is a move")
    }

    fn search(
        &self,
        view: &Position<W>,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Move, Report), Interrupted> {
        let mut moves = self.move_list(view);
        rng.shuffle(&mut moves);
        // Even one ply of this evaluation is too strong for a beginner, so a budget with fewer nodes
        // than there are moves overlooks the rest.
        moves.truncate(level.budget(SEARCH_NODES) as usize);
        let root = Node { game: self, position: *view };
        let budget = level.budget(Self::nodes(SEARCH_NODES));
        alpha_beta::best_move(&root, &moves, budget, worker)
    }
}
