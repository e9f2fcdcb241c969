//! Positions as numbers, for learning agents.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Natural, Outcome, Text};

/// The shape of a game's positions and moves in the tensor view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Space {
    pub rows: usize,
    pub columns: usize,
    /// What each value in `grid` stands for.
    pub codes: Vec<Text>,
    /// What each number in `extra` measures.
    pub extra: Vec<Text>,
    /// Actions are numbered from 0 to one less than this.
    pub actions: usize,
}

/// Plays one action in each of a run of slots, lets their agents answer, and asks for the positions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "BatchRequest")]
pub struct Batch {
    /// One for each game. Null plays nothing for the person.
    pub actions: Vec<Option<Natural>>,
    /// The first game's slot; the others follow it. All must have the same `space` and seat count.
    #[serde(default)]
    pub slot: Natural,
    /// The person from whose side the grids are seen; null for the one to move.
    pub seat: Option<Natural>,
}

/// Answers `batch`. Each array is base64, and holds one game after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BatchReply")]
pub struct Batched {
    pub slot: Natural,
    /// A byte for each cell.
    pub grids: String,
    /// A little-endian 32-bit float for each extra.
    pub extras: String,
    /// A bit for each action, set if it is legal, from the low bit up. Each game starts a new byte.
    pub masks: String,
    /// A little-endian 32-bit float for each seat: what all of this request's moves earned it.
    pub rewards: String,
    /// A byte for each game: the seat from whose side it is seen.
    pub seats: String,
    /// The games, counted from 0, in which the gate played something else than the action.
    pub overridden: Vec<usize>,
    pub ended: Vec<EndedGame>,
}

/// A game of a batch in which no more moves can be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EndedGame {
    /// Counted from 0.
    pub game: usize,
    pub outcome: Outcome,
}
