//! Requests about rooms and the lobby. Each needs an earlier `hello`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Int, Natural, RoomOptions, RoomSpec, RoomStatus, strict};

/// Makes a room and enters it, without taking a seat. Each `you` in the line-up is an open seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CreateRequest")]
pub struct Create {
    /// A seed and a salt are drawn unless it gives them.
    pub spec: RoomSpec,
    #[serde(default, deserialize_with = "strict::object")]
    pub options: Box<RoomOptions>,
}

/// Takes a free seat, or returns to the player's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "JoinRequest")]
pub struct Join {
    pub room: String,
    /// Null for any.
    pub seat: Option<Natural>,
    /// Needed for a seat in a private room.
    pub invite: Option<String>,
    /// Asks for the updates after this `seq`, in `missed`.
    pub since: Option<Natural>,
}

/// Enters a room as a spectator. A player who has a seat there returns to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "WatchRequest")]
pub struct Watch {
    pub room: String,
    /// Either of a private room's invites.
    pub invite: Option<String>,
    /// Asks for the updates after this `seq`, in `missed`.
    pub since: Option<Natural>,
}

/// Stops this connection's updates from a room. Before the start it also frees the player's seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "LeaveRequest")]
pub struct Leave {
    /// A room's id, or `lobby` to stop following that.
    pub room: String,
}

/// Plays a move in a room. Sending it again is safe: it is played once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "MoveRequest")]
pub struct Move {
    pub room: String,
    /// That of the position which the move answers.
    pub version: Natural,
    /// In the game's notation.
    #[serde(rename = "move")]
    pub notation: String,
}

/// Queues a move in a real-time room, where one is played each tick. Three may wait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "InputRequest")]
pub struct Input {
    pub room: String,
    #[serde(rename = "move")]
    pub notation: String,
}

/// Resigns, makes or answers an offer, and so on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ActRequest")]
pub struct Act {
    pub room: String,
    #[serde(deserialize_with = "strict::word")]
    pub action: Action,
    /// The id of the offer to `accept` or `decline`.
    pub offer: Option<Natural>,
}

/// Chats in a room. Players do not see what spectators say during play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SayRequest")]
pub struct Say {
    pub room: String,
    /// One line of at most 500 characters.
    pub text: String,
}

/// Lists rooms, newest first, and the open seeks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RoomsRequest")]
pub struct ListRooms {
    pub game: Option<String>,
    #[serde(default, deserialize_with = "strict::optional_word")]
    pub status: Option<RoomStatus>,
    /// Lists the rooms that the player made or sits in, private ones too, and no others.
    #[serde(default)]
    pub mine: bool,
    /// Goes on to push `lobby` for each change to a room that fits, or fitted until then.
    #[serde(default)]
    pub follow: bool,
    /// An earlier reply's `next`.
    pub after: Option<String>,
    #[serde(default = "Int::<1, 1000>::of::<50>")]
    pub limit: Int<1, 1000>,
}

/// Waits for players who want the same game, in place of the connection's last seek. `room` is
/// pushed when they are found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SeekRequest")]
pub struct Seek {
    /// If it names no agents, every seat is a person's.
    pub spec: RoomSpec,
    #[serde(default, deserialize_with = "strict::object")]
    pub options: Box<RoomOptions>,
}

/// Withdraws the connection's seek.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "UnseekRequest")]
pub struct Unseek {}

/// Asks for the highest ratings at a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "LeaderboardRequest")]
pub struct Leaderboard {
    pub game: String,
    #[serde(default = "Int::<1, 1000>::of::<50>")]
    pub limit: Int<1, 1000>,
}
