//! A greedy agent, and the position as a node of the shared search.

use arrayvec::ArrayVec;

use super::rules::LARGEST_HEAP;
use super::{Heaps, MOST_HEAPS, Nim, Take};
use crate::game::{Agents, Rules};
use crate::level::Level;
use crate::rng::Rng;
use crate::search::alpha_beta::{self, Node, Report, WIN};
use crate::worker::{Interrupted, Worker};

const SEARCH_NODES: u64 = 100_000;

impl Agents for Nim {
    type Thought = Report;

    fn greedy(&self, view: &Heaps, rng: &mut Rng) -> Take {
        let taken = |take: &Take| view.sizes[take.heap] - take.left;
        rng.best_by_key(view.takes(), taken).expect("a counter is left")
    }

    fn search(
        &self,
        view: &Heaps,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Take, Report), Interrupted> {
        let mut moves = self.move_list(view);
        rng.shuffle(&mut moves);
        let budget = level.budget(SEARCH_NODES);
        alpha_beta::best_move(view, &moves, budget, worker)
    }
}

impl Node for Heaps {
    type Move = Take;
    type Moves = ArrayVec<Take, { MOST_HEAPS * LARGEST_HEAP }>;

    fn key(&self) -> u64 {
        self.sizes.iter().fold(0, |key, &size| key << 8 | size as u64)
    }

    fn settled(&self) -> Option<i32> {
        (self.counters() == 0).then_some(-WIN)
    }

    fn moves(&self) -> Self::Moves {
        self.takes().collect()
    }

    fn after(&self, played: Take) -> Self {
        Heaps::after(*self, played)
    }

    /// The nim-sum is left to the gate, so this search knows only the ends that it sees.
    fn evaluate(&self) -> i32 {
        0
    }
}
