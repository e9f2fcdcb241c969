//! What the server answers. Each struct leaves out `type` and `id`, which all replies share.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{
    Analysis, Catalogue, Error, Frame, Id, Limits, Message, Natural, PieceSelection, SessionInfo,
    Text, Turn,
};

/// Room for a small frame, so that most replies are written without moving.
const FIRST_CAPACITY: usize = 4 << 10;

/// A message as one line of compact JSON, in UTF-8.
pub fn encode<M: Message + Serialize>(id: Option<Id>, fields: &M) -> Vec<u8> {
    #[derive(Serialize)]
    struct Envelope<'a, M> {
        #[serde(rename = "type")]
        name: &'static str,
        id: Option<Id>,
        #[serde(flatten)]
        fields: &'a M,
    }

    let mut json = Vec::with_capacity(FIRST_CAPACITY);
    serde_json::to_writer(&mut json, &Envelope { name: M::TYPE, id, fields })
        .expect("messages have text keys and finite numbers");
    json
}

macro_rules! replies {
    ($($name:literal => $reply:ident $(<$($part:ident),*>)?,)*) => {
        /// Any reply, as a client reads it.
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(tag = "type")]
        pub enum Reply {
            $(#[serde(rename = $name)] $reply(Box<$reply>),)*
        }

        $(impl$(<$($part),*>)? Message for $reply$(<$($part),*>)? {
            const TYPE: &'static str = $name;
        })*

        impl Reply {
            /// Every value of `type`.
            pub const TYPES: &[&str] = &[$($name,)*];

            /// A reference to each reply's fields, in the order of [`Self::TYPES`].
            pub fn schemas(generator: &mut SchemaGenerator) -> Vec<Schema> {
                vec![$(generator.subschema_for::<$reply>(),)*]
            }
        }
    };
}

replies! {
    "welcome" => Welcome,
    "describe" => Described,
    "frames" => Frames<Info, List>,
    "turns" => Turns<Info, List>,
    "selection" => Selection,
    "analysis" => Analysed,
    "cancelled" => Cancelled,
    "pong" => Pong,
    "error" => Error,
}

/// Answers `hello`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "WelcomeReply")]
pub struct Welcome {
    /// The server's protocol version.
    pub version: Text,
    pub limits: Limits,
}

/// Answers `describe`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DescribeReply")]
pub struct Described {
    /// The server's protocol version.
    pub version: Text,
    pub catalogue: Catalogue,
}

/// Why agents stopped playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    /// As many moves as were asked for have been played.
    Count,
    /// A person is to move.
    Person,
    /// No more moves can be played.
    Over,
    Cancelled,
    /// The reply is nearly as large as one may be; send `step` for the rest.
    Size,
}

// `Info` and `List` let the server send parts that it has encoded already.
/// Positions in the full view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FramesReply")]
pub struct Frames<Info = SessionInfo, List = Vec<Frame>> {
    pub slot: Natural,
    pub session: Info,
    /// Oldest first. Empty if no move could be played.
    pub frames: List,
    /// The game's position text at the last frame, or now if there is none.
    pub position: String,
    /// Whether more replies to this request follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// In the final reply to `step`, and to `submit` with `respond`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// Positions in the lean view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TurnsReply")]
pub struct Turns<Info = SessionInfo, List = Vec<Turn>> {
    pub slot: Natural,
    /// Only in the reply to `open`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Info>,
    /// Oldest first. Empty if no move could be played.
    pub turns: List,
    /// Whether more replies to this request follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// In the final reply to `step`, and to `submit` with `respond`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// Answers `select`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SelectionReply")]
pub struct Selection {
    pub slot: Natural,
    pub selection: PieceSelection,
}

/// Answers `analyse`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AnalysisReply")]
pub struct Analysed {
    pub slot: Natural,
    /// The index of the position.
    pub index: usize,
    /// Null when the game is over, or when the request was cancelled before anything was known.
    pub analysis: Option<Analysis>,
    /// `cancelled` if the analysis was cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// Answers `cancel`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CancelledReply")]
pub struct Cancelled {
    /// Whether a request with that id was running or waiting.
    pub found: bool,
}

/// Answers `ping`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PongReply")]
pub struct Pong {}
