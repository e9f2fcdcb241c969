//! The greedy agent, and the search.

use super::branch::{DrawnVisit, Past};
use super::{Checkers, Move, State};
use crate::game::Agents;
use crate::level::Level;
use crate::rng::Rng;
use crate::search::alpha_beta::{self, Report};
use crate::worker::{Interrupted, Worker};

const SEARCH_NODES: u64 = 150_000;
/// A forced move is searched only so that its note has a rating.
const FORCED_MOVE_NODES: u64 = 2_000;

impl Agents for Checkers {
    type Thought = Report;

    fn greedy(&self, view: &State, rng: &mut Rng) -> Move {
        let appeal = |&legal: &Move| (legal.taken().count_ones(), view.position.crowns(legal));
        rng.best_by_key(view.position.moves(), appeal).expect("the game is not over")
    }

    fn search(
        &self,
        view: &State,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Move, Report), Interrupted> {
        let mut moves = view.position.moves();
        rng.shuffle(&mut moves);
        let budget = level.budget(if moves.len() == 1 { FORCED_MOVE_NODES } else { SEARCH_NODES });
        let past = Past::new(*self, view, DrawnVisit::Second);
        alpha_beta::best_move(&past.root(), &moves, budget, worker)
    }
}
