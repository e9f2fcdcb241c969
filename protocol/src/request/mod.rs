//! What a client may ask. Each struct leaves out `type` and `id`, which all requests share.

mod rooms;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

pub use self::rooms::{
    Act, Create, Input, Join, Leaderboard, Leave, ListRooms, Move, Say, Seek, Unseek, Watch,
};
use crate::fields::Reading;
pub use crate::operator::{ListResults, Moderate};
pub use crate::tensor::Batch;
use crate::{
    AuditSpec, Case, CompareSpec, ComparedGame, Effort, Example, FileFormat, Id, Int, MAX_INT,
    Message, MonitorState, Natural, Rule, SessionSpec, View, strict,
};

macro_rules! requests {
    ($($name:literal => $request:ident,)*) => {
        /// Any request.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Request {
            $($request($request),)*
        }

        $(impl Message for $request {
            const TYPE: &'static str = $name;
        })*

        impl Request {
            /// Every value of `type`.
            pub const TYPES: &[&str] = &[$($name,)*];

            /// The place of this request's type in [`Self::TYPES`].
            pub fn type_index(&self) -> usize {
                enum Index { $($request,)* }
                match self { $(Self::$request(_) => Index::$request as usize,)* }
            }

            /// A reference to each request's fields, in the order of [`Self::TYPES`].
            pub fn schemas(generator: &mut SchemaGenerator) -> Vec<Schema> {
                vec![$(generator.subschema_for::<$request>(),)*]
            }

            /// Reads a request and its id, if there is a request of the reading's type.
            pub(crate) fn read(reading: Reading) -> Option<serde_json::Result<(Option<Id>, Self)>> {
                match reading.name {
                    $($name => Some(reading.read().map(|(id, read)| (id, Self::$request(read)))),)*
                    _ => None,
                }
            }
        }
    };
}

requests! {
    "hello" => Hello,
    "describe" => Describe,
    "open" => Open,
    "step" => Step,
    "submit" => Submit,
    "batch" => Batch,
    "select" => Select,
    "analyse" => Analyse,
    "supply" => Supply,
    "view" => GetView,
    "compare" => Compare,
    "audit" => Audit,
    "learn" => Learn,
    "runtime" => Runtime,
    "monitor" => Monitor,
    "import" => Import,
    "export" => Export,
    "undo" => Undo,
    "frame" => GetFrame,
    "cancel" => Cancel,
    "ping" => Ping,
    "create" => Create,
    "join" => Join,
    "watch" => Watch,
    "leave" => Leave,
    "move" => Move,
    "input" => Input,
    "act" => Act,
    "say" => Say,
    "rooms" => ListRooms,
    "seek" => Seek,
    "unseek" => Unseek,
    "leaderboard" => Leaderboard,
    "moderate" => Moderate,
    "results" => ListResults,
}

impl Request {
    /// The room that the request names.
    pub fn room(&self) -> Option<&str> {
        match self {
            Self::Join(Join { room, .. })
            | Self::Watch(Watch { room, .. })
            | Self::Leave(Leave { room })
            | Self::Move(Move { room, .. })
            | Self::Input(Input { room, .. })
            | Self::Act(Act { room, .. })
            | Self::Say(Say { room, .. }) => Some(room),
            Self::Select(Select { room, .. })
            | Self::Analyse(Analyse { room, .. })
            | Self::Supply(Supply { room, .. })
            | Self::GetView(GetView { room, .. })
            | Self::GetFrame(GetFrame { room, .. })
            | Self::Export(Export { room, .. }) => room.as_deref(),
            _ => None,
        }
    }
}

fn yes() -> bool {
    true
}

/// Signs in and chooses the connection's view. Rooms need it; sessions do not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "HelloRequest")]
pub struct Hello {
    #[serde(default, deserialize_with = "strict::word")]
    pub view: View,
    /// The protocol version that the client was written for. Another major version is refused.
    pub version: Option<String>,
    /// From an earlier `welcome`, or from the operator's site. Without one, a connection's first
    /// `hello` makes a new guest.
    pub token: Option<String>,
    /// What others see the player as: one line of at most 40 characters.
    pub name: Option<String>,
    /// Marks the player as a bot, for good.
    #[serde(default)]
    pub bot: bool,
}

/// Asks for the catalogue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "DescribeRequest")]
pub struct Describe {}

/// Starts a session, in place of any that the slot holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "OpenRequest")]
pub struct Open {
    #[serde(deserialize_with = "strict::object")]
    pub spec: Box<SessionSpec>,
    /// Any number, to tell the connection's sessions apart.
    #[serde(default)]
    pub slot: Natural,
}

/// Lets agents play until `count` moves are made, a person is to move or the game is over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "StepRequest")]
pub struct Step {
    #[serde(default)]
    pub count: Int<1, 10_000>,
    /// Sends the moves as they are made, in replies marked `partial` and then a final one.
    #[serde(default)]
    pub stream: bool,
    #[serde(default)]
    pub slot: Natural,
}

/// Plays the move of the person whose turn it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SubmitRequest")]
pub struct Submit {
    /// In the game's notation. Give this or `action`.
    #[serde(rename = "move")]
    pub notation: Option<String>,
    /// One of a tensor turn's `actions`.
    pub action: Option<Natural>,
    /// Also plays the agents' answers.
    #[serde(default)]
    pub respond: bool,
    #[serde(default)]
    pub slot: Natural,
}

/// Asks where one of the mover's pieces can go.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SelectRequest")]
pub struct Select {
    #[serde(deserialize_with = "strict::object")]
    pub cell: PickedCell,
    /// Where a cell holds a stack: which of its pieces, from 0 at the bottom. Null for any.
    pub index: Option<Natural>,
    #[serde(default)]
    pub slot: Natural,
    /// Asks about this room in place of a slot.
    pub room: Option<String>,
}

/// A `Point` in a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PickedCell {
    pub row: Natural,
    pub column: Natural,
}

/// Asks how the current position stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "AnalyseRequest")]
pub struct Analyse {
    #[serde(default, deserialize_with = "strict::word")]
    pub effort: Effort,
    /// Whether to rate each move too.
    #[serde(default = "yes")]
    pub moves: bool,
    #[serde(default)]
    pub slot: Natural,
    /// Asks about this room in place of a slot.
    pub room: Option<String>,
}

/// Asks for the exact odds of the Tetris pieces to come, given what the client has seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SupplyRequest")]
pub struct Supply {
    /// How many pieces after the active one.
    pub depth: Int<1, 14>,
    #[serde(default)]
    pub slot: Natural,
    /// Asks about this room in place of a slot.
    pub room: Option<String>,
}

/// Asks what the client knows of a tabletop: what it sees, what it has observed and what was claimed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ViewRequest")]
pub struct GetView {
    #[serde(default)]
    pub slot: Natural,
    /// Asks about this room in place of a slot.
    pub room: Option<String>,
}

/// Takes moves back, whoever played them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "UndoRequest")]
pub struct Undo {
    #[serde(default)]
    pub count: Int<1, MAX_INT>,
    #[serde(default)]
    pub slot: Natural,
}

/// Asks for one frame, in any view, and changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "FrameRequest")]
pub struct GetFrame {
    /// Null for the current frame.
    pub index: Option<Natural>,
    #[serde(default)]
    pub slot: Natural,
    /// Asks about this room in place of a slot.
    pub room: Option<String>,
}

/// Cuts an unanswered request short. That request still gets its reply, with what was finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CancelRequest")]
pub struct Cancel {
    /// That request's `id`.
    pub target: Id,
}

/// Asks for a `pong`, ahead of any work in progress.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "PingRequest")]
pub struct Ping {}

/// Plays games of a comparison, and asks for its table. A spec equal to the last one continues that
/// comparison, and any other starts anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CompareRequest")]
pub struct Compare {
    #[serde(deserialize_with = "strict::object")]
    pub spec: Box<CompareSpec>,
    /// The indexes of the games wanted. Those that are known are not played again.
    #[serde(default, deserialize_with = "Compare::read_games")]
    #[schemars(length(max = Compare::MOST_GAMES))]
    pub games: Vec<Natural>,
    /// Games of this comparison that were played elsewhere.
    #[serde(default, deserialize_with = "strict::objects")]
    pub results: Vec<ComparedGame>,
    /// Sends the games as they finish, in replies marked `partial` and then a final one.
    #[serde(default)]
    pub stream: bool,
}

impl Compare {
    pub const MOST_GAMES: usize = 100;

    fn read_games<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Natural>, D::Error> {
        let games = Vec::deserialize(from)?;
        if games.len() > Self::MOST_GAMES {
            let expected = format!("at most {} games", Self::MOST_GAMES);
            return Err(serde::de::Error::invalid_length(games.len(), &&*expected));
        }
        Ok(games)
    }
}

/// Judges a seat's next moves. A spec equal to the last one continues that audit, and any other
/// starts anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "AuditRequest")]
pub struct Audit {
    #[serde(deserialize_with = "strict::object")]
    pub spec: Box<AuditSpec>,
    /// How far to go on, counting every seat's moves.
    #[serde(default = "Int::<1, 10_000>::of::<100>")]
    pub moves: Int<1, 10_000>,
    /// Sends the judgements as they are made, in replies marked `partial` and then a final one.
    #[serde(default)]
    pub stream: bool,
}

/// Finds the lowest score from which a model's predictions can be trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "LearnRequest")]
pub struct Learn {
    /// Independent, and from the distribution that the model will meet.
    #[serde(deserialize_with = "strict::objects")]
    pub examples: Vec<Example>,
    /// The highest error rate allowed among accepted cases; between 0 and 1.
    pub risk: f64,
    /// How sure that promise must be; between 0 and 1.
    #[serde(default = "Learn::default_confidence")]
    pub confidence: f64,
}

impl Learn {
    pub fn default_confidence() -> f64 {
        0.95
    }
}

/// Puts proposals through a gate made of rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RuntimeRequest")]
pub struct Runtime {
    #[serde(deserialize_with = "strict::objects")]
    pub checks: Vec<Rule>,
    #[serde(deserialize_with = "strict::objects")]
    pub cases: Vec<Case>,
}

/// Tests, after every outcome, the claim that their mean is at most `rate`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "MonitorRequest")]
pub struct Monitor {
    /// Each from 0 to 1, such as 1 for an error.
    pub outcomes: Vec<f64>,
    /// Between 0 and 1.
    pub rate: f64,
    /// The chance of ever raising a false alarm; between 0 and 1.
    #[serde(default = "crate::five_percent")]
    pub alpha: f64,
    /// From the last reply, to continue its stream.
    #[serde(default, deserialize_with = "strict::optional_object")]
    pub state: Option<MonitorState>,
}

/// Reads the games of a file. One that is broken does not lose the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ImportRequest")]
pub struct Import {
    pub text: String,
    /// Null to tell it from the text.
    #[serde(default, deserialize_with = "strict::optional_word")]
    pub format: Option<FileFormat>,
}

/// Writes a session's game so far as a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ExportRequest")]
pub struct Export {
    #[serde(deserialize_with = "strict::word")]
    pub format: FileFormat,
    #[serde(default)]
    pub slot: Natural,
    /// Asks about this room in place of a slot.
    pub room: Option<String>,
}
