//! A game's ways to propose a move.

use super::Rules;
use crate::level::Level;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

pub trait Agents: Rules {
    type Thought: Thought;

    /// A cheap heuristic, which does blunder.
    fn greedy(&self, view: &Self::View, rng: &mut Rng) -> Self::Move;

    /// The strongest move that `level` can find.
    fn search(
        &self,
        view: &Self::View,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Self::Move, Self::Thought), Interrupted>;

    /// The same with the future in sight. A game that lists `clairvoyant` must provide it.
    fn foresee(
        &self,
        _future: Future<Self>,
        _level: Level,
        _rng: &mut Rng,
        _worker: &mut Worker,
    ) -> Result<(Self::Move, Self::Thought), Interrupted> {
        unreachable!("the game lists a clairvoyant agent that it does not have")
    }
}

/// What a search learned. It is logged as small data, and put into words only for a frame.
pub trait Thought: Clone + Send {
    /// One line for the panel.
    fn note(&self) -> Text;

    fn metrics(&self) -> Scalars {
        Scalars::default()
    }
}
