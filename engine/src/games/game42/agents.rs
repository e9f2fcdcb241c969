//! The agents. They need not look ahead: a heptad's first unsealed slot can always advance, so
//! every move that advances a slot lies on a shortest way to the seal.

use super::rules::{Action, Game42, Move, Stage, State};
use super::slots::Slot;
use crate::game::{Agents, Thought};
use crate::level::Level;
use crate::prose::counted;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};

/// The fewest moves that seal the board.
#[derive(Clone, Copy, Debug)]
pub struct Distance(pub usize);

impl Distance {
    pub fn of(state: &State) -> Self {
        let steps = Slot::all().map(|slot| Stage::NAMES.len() - 1 - state[slot].step());
        Self(steps.sum::<usize>() + state.ignited.iter().filter(|&&ignited| !ignited).count())
    }
}

impl Thought for Distance {
    fn note(&self) -> Text {
        format!("seals the board in {}", counted(self.0, "move")).into()
    }

    fn metrics(&self) -> Scalars {
        Scalars::default().with("moves_left", self.0)
    }
}

impl State {
    /// The listed moves that take a slot one stage on.
    pub fn advances(&self) -> impl Iterator<Item = Move> {
        self.pushes().filter(|push| {
            !matches!(push.action, Action::Verify(_)) || self.undone_before(push.slot).is_none()
        })
    }
}

impl Agents for Game42 {
    type Thought = Distance;

    fn greedy(&self, view: &State, rng: &mut Rng) -> Move {
        rng.pick(&Vec::from_iter(view.pushes())).clone()
    }

    fn search(
        &self,
        view: &State,
        _: Level,
        _: &mut Rng,
        _: &mut Worker,
    ) -> Result<(Move, Distance), Interrupted> {
        Ok((view.advances().next().expect("an unsealed board can advance"), Distance::of(view)))
    }
}
