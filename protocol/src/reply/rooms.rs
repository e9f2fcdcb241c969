//! Replies and pushes about rooms and the lobby. Their type parameters let the server send parts
//! that it has encoded already.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::patch::Delta;
use crate::{ChatLine, Frame, LeaderboardRow, OpenSeek, RoomState, SessionInfo, Turn};

/// All that a reader needs of a room. It answers `create`, `join` and `watch`. It is pushed for a
/// matched seek, for a rematch, and in place of updates that the reader was too slow for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RoomReply")]
pub struct Snapshot<Missed = Update> {
    pub room: String,
    /// That of the latest update.
    pub seq: usize,
    /// What the next `move` must name.
    pub version: usize,
    /// The reader's; null for a spectator.
    pub seat: Option<usize>,
    /// Admits its holder to a seat. Only a private room's creator and players get the invites.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
    /// Admits its holder as a spectator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub watch_invite: Option<String>,
    pub state: RoomState,
    pub session: SessionInfo,
    /// In the full and delta views.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    /// In the lean view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Turn>,
    /// The last 1,000, in notation.
    pub moves: Vec<String>,
    /// Each seat's milliseconds, as this was sent, in a room with a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clocks: Option<Vec<u64>>,
    /// The seat whose clock is running, if any is.
    pub running: Option<usize>,
    /// The last 50 lines that the reader may see.
    pub chat: Vec<ChatLine>,
    /// The updates after `since`, unless they are too many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed: Option<Vec<Missed>>,
}

/// One change to a room. It answers `move`, `act` and `say`, and is pushed to every other reader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "UpdateReply")]
pub struct Update<Patch = Delta> {
    pub room: String,
    /// Rises by one with each update. One that is no higher than the last is a repeat.
    pub seq: usize,
    /// Rises with each change of position, takebacks included.
    pub version: usize,
    /// The new position in the full view, and after a takeback in the delta view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<Box<Frame>>,
    /// The new position in the delta view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delta: Option<Patch>,
    /// The new position in the lean view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Turn>,
    /// Each seat's milliseconds, in a room with a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clocks: Option<Vec<u64>>,
    /// The seat whose clock is running; absent if none is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub running: Option<usize>,
    /// Only when it changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Box<RoomState>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub said: Option<ChatLine>,
}

/// Answers a request that has nothing to tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DoneReply")]
pub struct Done {}

/// Answers `rooms`. It is also pushed in place of `lobby` messages that a follower was too slow for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RoomsReply")]
pub struct RoomList {
    /// Newest first.
    pub rooms: Vec<RoomState>,
    /// Oldest first.
    pub seeks: Vec<OpenSeek>,
    /// For `after`, if there are more rooms.
    pub next: Option<String>,
}

/// Pushed to the lobby's followers when a room is made or changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LobbyReply")]
pub struct LobbyChange {
    pub room: RoomState,
}

/// Answers `leaderboard`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LeaderboardReply")]
pub struct Ranking {
    /// Highest rating first.
    pub rows: Vec<LeaderboardRow>,
}
