//! A room: a match that several connections share, and that outlives them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, Number, Outcome, SessionSpec, strict};

/// The longest time that a room's options may give: a year.
const MOST_MS: i64 = 366 * 24 * 60 * 60 * 1000;

/// Someone who has said `hello`, or in a leaderboard a built-in agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    /// `g:` and a UUID for a guest, `u:` and the token's `sub` for a user of the operator's site, or
    /// `a:` and its name for a built-in agent.
    pub id: String,
    /// Chosen by the player, so it proves nothing and may hold any characters.
    pub name: String,
    pub bot: bool,
}

/// How a room is run. In a reply the defaults are filled in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RoomOptions {
    /// At most 100 characters.
    pub title: Option<String>,
    /// Leaves the room out of the lobby, and lets only the invited in.
    pub private: bool,
    pub rated: bool,
    /// By seat, the id of the only player who may take it, or null.
    pub reserved: Vec<Option<String>>,
    #[serde(deserialize_with = "strict::optional_object")]
    pub clock: Option<Clock>,
    /// The game is aborted if a person takes longer for their first move. 0 is off, which is the
    /// default except in a seek, where it is 30000.
    pub first_move_ms: Option<Int<0, MOST_MS>>,
    /// By default `forfeit` with a clock, and `wait` without.
    #[serde(deserialize_with = "strict::optional_word")]
    pub on_absence: Option<OnAbsence>,
    /// How long a player may be away before `on_absence` applies.
    pub absence_ms: Int<0, MOST_MS>,
    /// The pause between one agent's move and the next.
    pub pace_ms: Int<0, MOST_MS>,
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self {
            title: None,
            private: false,
            rated: false,
            reserved: Vec::new(),
            clock: None,
            first_move_ms: None,
            on_absence: None,
            absence_ms: Int::of::<60_000>(),
            pace_ms: Int::of::<300>(),
        }
    }
}

/// Each person's time: `initial_ms` with an optional `increment_ms`, or else `per_move_ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub initial_ms: Option<Int<1, MOST_MS>>,
    /// Added after each move that the clock ran for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub increment_ms: Option<Int<0, MOST_MS>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub per_move_ms: Option<Int<1, MOST_MS>>,
}

/// What becomes of a player who stays away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnAbsence {
    Forfeit,
    /// An agent moves for them until they return.
    Agent,
    Wait,
}

/// How far a room's game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomStatus {
    /// A seat is open, or its player is not there yet.
    Waiting,
    Playing,
    Finished,
    /// It ended with no result.
    Aborted,
}

impl RoomStatus {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Aborted)
    }
}

/// What ended a room's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EndedBy {
    Rules,
    Resign,
    Time,
    Absence,
    Agreement,
    Abort,
}

/// What a player can do in a room besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Resign,
    /// Ends the room with no result, until every person has moved once.
    Abort,
    OfferDraw,
    /// Asks to go back to before the player's last move.
    OfferTakeback,
    OfferRematch,
    Accept,
    Decline,
    /// The creator gives the open seats to agents.
    Fill,
}

/// What an offer proposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Takeback,
    Rematch,
}

/// A proposal that takes effect once every other person in the game accepts it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    /// For `act.offer`.
    pub id: usize,
    pub kind: OfferKind,
    /// Who made it.
    pub seat: usize,
    /// The seats that have yet to accept.
    pub awaiting: Vec<usize>,
}

/// A seat in a room. It is open if it has neither a player nor an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomSeat {
    pub seat: usize,
    pub player: Option<Player>,
    /// The built-in agent that moves here, which may be standing in for `player`.
    pub agent: Option<String>,
    /// Whether its occupant is in the room.
    pub present: bool,
    /// The time until `on_absence` applies, as this was sent.
    pub absent_ms_left: Option<u64>,
}

/// All that is public about a room, but for its position and clocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomState {
    pub id: String,
    /// With its defaults filled in, and without its salt.
    pub spec: SessionSpec,
    pub options: RoomOptions,
    pub creator: Player,
    /// Milliseconds since 1970.
    pub created_at: u64,
    pub status: RoomStatus,
    pub seats: Vec<RoomSeat>,
    /// An estimate. A change in it is no update.
    pub spectators: usize,
    pub offer: Option<Offer>,
    /// The result that counts. A frame's `outcome` knows only of the rules.
    pub outcome: Option<Outcome>,
    pub ended_by: Option<EndedBy>,
    /// The SHA-256 of the salt's text, in hex.
    pub commitment: String,
    /// Null until the room is over.
    pub salt: Option<String>,
    /// The rematch.
    pub next_room: Option<String>,
}

/// Something said in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChatLine {
    /// That of its update.
    pub seq: usize,
    pub player: Player,
    /// Null for a spectator.
    pub seat: Option<usize>,
    pub text: String,
    /// Milliseconds since 1970.
    pub at: u64,
}

/// A player who is looking for a game. A `seek` with the same `spec` and `options` meets them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OpenSeek {
    pub player: Player,
    pub rating: Number,
    /// A `SessionSpec` with its defaults filled in, and without `seed`, which a rated game refuses.
    pub spec: serde_json::Map<String, serde_json::Value>,
    pub options: RoomOptions,
}

/// A player's Glicko-2 rating at one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LeaderboardRow {
    pub player: Player,
    pub rating: Number,
    /// The true strength lies within twice this of `rating`, 95 times in 100.
    pub deviation: Number,
    pub games: usize,
}
