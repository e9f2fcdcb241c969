//! A package has no goal, so an agent only keeps out of the players' way.

use super::Tabletop;
use super::operation::Operation;
use super::sight::View;
use crate::game::{Agents, Thought};
use crate::level::Level;
use crate::protocol::Text;
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};

/// The reason for every move that an agent makes.
#[derive(Clone, Copy, Debug)]
pub struct Deference;

impl Thought for Deference {
    fn note(&self) -> Text {
        "leaves the game to the players who know its rules".into()
    }
}

impl Agents for Tabletop {
    type Thought = Deference;

    fn greedy(&self, _: &View, _: &mut Rng) -> Operation {
        Operation::End
    }

    fn search(
        &self,
        view: &View,
        _: Level,
        rng: &mut Rng,
        _: &mut Worker,
    ) -> Result<(Operation, Deference), Interrupted> {
        Ok((self.greedy(view, rng), Deference))
    }
}
