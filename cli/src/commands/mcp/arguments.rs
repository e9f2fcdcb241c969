//! What each tool takes. The comments are what the model reads.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::protocol::{Effort, Id, Scalar, SessionSpec};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// A name from `games`.
    pub game: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// A name from `games`.
    game: String,
    /// The agent in the other seats, such as `greedy`, or `search:2` with a level from 1 to 9.
    opponent: Option<String>,
    /// The side that you play, by name or by number from 1. The first by default.
    seat: Option<Scalar>,
    /// Has a gate check each of your moves, and play a safe one in place of one that fails.
    #[serde(default)]
    guarded: bool,
    /// `WxH`, or a named size.
    size: Option<String>,
    /// The other settings that `rules` lists, by name.
    #[serde(default)]
    settings: BTreeMap<String, Option<Scalar>>,
    /// What decides chance events, in a game that has them.
    world: Option<String>,
    /// The same seed and moves give the same game. Drawn at random by default.
    seed: Option<Id>,
    /// Where to start, written as in the `Position` line under a board.
    position: Option<String>,
    /// Also lists the legal moves.
    #[serde(default)]
    pub legal_moves: bool,
}

impl Start {
    pub fn spec(&self) -> SessionSpec {
        let drawn = || Id::new(RandomState::new().hash_one(()) as u32).unwrap_or_default();
        SessionSpec {
            game: self.game.clone(),
            agents: Vec::from_iter(self.opponent.clone()),
            you: true,
            you_play: self.seat.as_ref().map(Scalar::to_string),
            guarded: self.guarded,
            size: self.size.clone(),
            rules: self.settings.clone(),
            world: self.world.clone(),
            seed: self.seed.unwrap_or_else(drawn),
            position: self.position.clone(),
            ..SessionSpec::default()
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// From `start`.
    pub handle: String,
    /// Also lists the legal moves.
    #[serde(default)]
    pub legal_moves: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// From `start`.
    pub handle: String,
    /// One move in the game's notation, and no other words.
    #[serde(rename = "move")]
    pub notation: String,
    /// Also lists the legal moves.
    #[serde(default)]
    pub legal_moves: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Analyse {
    /// From `start`.
    pub handle: String,
    #[serde(default)]
    pub effort: Effort,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Audit {
    /// From `start`.
    pub handle: String,
}
