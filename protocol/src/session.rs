//! What a session plays, and what stays true of it from start to end.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Natural, PanelSlots, Regime, Scalar, Space, Text};

/// The settings of a match. Equal specs, given equal moves by people, play equal games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SessionSpec {
    /// A name from the catalogue.
    pub game: String,
    /// Who plays each seat: an agent (`gated`, `search:7`) or `you`. No names is the default
    /// line-up. One agent's name fills every seat, and `you` alone takes one of the default seats.
    #[serde(default)]
    pub agents: Vec<String>,
    /// What decides chance events: a world's name, or `NAME:p` to use it for a share p of them.
    pub world: Option<String>,
    /// The source of all randomness.
    #[serde(default)]
    pub seed: Id,
    /// `WxH`, or a named size.
    pub size: Option<String>,
    /// The same as the rule `players`.
    pub players: Option<Natural>,
    /// The same as the rule `target_length`.
    pub until_length: Option<Natural>,
    /// Values for the game's `rules` in the catalogue. Null turns a `zero_is_off` rule off.
    #[serde(default, deserialize_with = "crate::strict::rules")]
    pub rules: BTreeMap<String, Option<Scalar>>,
    /// Seats a person, unless `agents` already does.
    #[serde(default)]
    pub you: bool,
    /// The seat for that person: a player's name in any case, or a number from 1.
    pub you_play: Option<String>,
    /// Puts people's moves behind the gate.
    #[serde(default)]
    pub guarded: bool,
    /// Stops the game after this many moves. Null and 0 mean 10,000,000.
    pub max_steps: Option<Natural>,
    /// Where to start, in the game's position text.
    pub position: Option<String>,
    /// Moves to play, with no gate, before the first reply.
    #[serde(default)]
    pub moves: Vec<String>,
    /// Text mixed into the world's randomness.
    pub salt: Option<String>,
}

/// The unchanging facts of a session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SessionInfo {
    pub game: Text,
    pub title: Text,
    pub seed: i64,
    pub seats: Vec<SeatInfo>,
    /// Null in a game without chance.
    pub world: Option<Text>,
    pub panel: PanelSlots,
    /// The number of moves at which the game is cut off.
    pub max_steps: Option<usize>,
    /// Null unless the game is played in real time.
    pub controls: Option<RealtimeControls>,
    /// Only in the tensor view, for a game that has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub space: Option<Space>,
}

/// A seat and its occupant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatInfo {
    pub seat: usize,
    /// The side that the seat plays, such as `X`.
    pub player: Text,
    /// An agent's name, or `you`.
    pub agent: Text,
    /// Whether the seat moves by `submit`.
    pub human: bool,
    /// Whether it is a person behind the gate.
    pub guarded: bool,
    pub regime: Option<Regime>,
}

/// How to play a real-time game: the client submits one move each tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RealtimeControls {
    pub tick_ms: u32,
    pub keys: Vec<KeyBinding>,
    /// The move for a tick with no key.
    pub idle_move: Option<Text>,
    /// Whether a tick with no key plays the last move again.
    pub repeat_last: bool,
}

/// A key and the move that it plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct KeyBinding {
    /// As in the browser's `KeyboardEvent.key`.
    pub key: Text,
    #[serde(rename = "move")]
    pub notation: Text,
    pub label: Text,
}

/// The form in which a connection is told about moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// `frames`, for front ends.
    #[default]
    Full,
    /// `frames` to open and then `deltas`, for big boards and slow links.
    Delta,
    /// `turns`, for bots.
    Lean,
    /// `turns` with numbers, for learning agents.
    Tensor,
}

impl View {
    /// Whether positions come as turns rather than frames.
    pub fn has_turns(self) -> bool {
        matches!(self, Self::Lean | Self::Tensor)
    }
}
