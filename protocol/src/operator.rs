//! What only an operator may ask: a client whose token has the role `admin`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{EndedBy, Int, Natural, Number, Outcome, Player, SessionSpec, strict};

/// What an operator can do about a player or a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Closes the player's sockets, and refuses their `hello`.
    Ban,
    /// Lifts a ban and a mute.
    Unban,
    /// Refuses the player's `say`.
    Mute,
    /// Aborts the room's game.
    CloseRoom,
    /// Removes the player's name, chat and titles from all that is stored.
    Erase,
}

/// Takes a measure against a player or a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ModerateRequest")]
pub struct Moderate {
    #[serde(deserialize_with = "strict::word")]
    pub action: Measure,
    /// A player's id, for all but `close_room`.
    pub player: Option<String>,
    /// For `close_room`.
    pub room: Option<String>,
    /// When a ban or a mute ends, in milliseconds since 1970; null for never.
    pub until: Option<Natural>,
}

/// Asks for the finished games, in the order in which they were stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ResultsRequest")]
pub struct ListResults {
    /// The `cursor` of the last game that the client has; null to start from the first.
    pub after: Option<Natural>,
    /// Goes on to push `results` with all later games, as fast as the client reads them.
    #[serde(default)]
    pub follow: bool,
    /// The most games in one message.
    #[serde(default = "Int::<1, 1000>::of::<100>")]
    pub limit: Int<1, 1000>,
}

/// Answers `results`, and is pushed to its follower. An empty reply means that there are no more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ResultsReply")]
pub struct ResultList {
    pub results: Vec<GameResult>,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameResult {
    /// Higher for each later game, though not by one.
    pub cursor: i64,
    pub room: String,
    /// With its salt.
    pub spec: SessionSpec,
    /// By seat. A built-in agent's id is `a:` and its name.
    pub players: Vec<Player>,
    /// The whole game in notation, the spec's own moves included.
    pub moves: Vec<String>,
    pub outcome: Outcome,
    pub ended_by: EndedBy,
    /// Milliseconds since 1970, as is `ended_at`.
    pub created_at: u64,
    pub ended_at: u64,
    /// Empty unless the game was rated.
    pub ratings: Vec<RatingChange>,
}

/// What a game did to a player's rating.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RatingChange {
    /// The player's id.
    pub player: String,
    pub before: Number,
    pub after: Number,
}
