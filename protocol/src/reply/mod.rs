//! What the server answers. Each struct leaves out `type` and `id`, which all replies share.

mod rooms;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

pub use self::rooms::{Done, LobbyChange, Ranking, RoomList, Snapshot, Update};
pub use crate::operator::ResultList;
use crate::patch::Delta;
use crate::table::{Claim, Observation};
pub use crate::tensor::Batched;
use crate::{
    Analysis, AuditInfo, AuditSummary, AuditedMove, CaseDecision, Catalogue, ComparePlan,
    CompareTable, ComparedGame, Counters, CurvePoint, Error, FileFormat, Frame, Id, ImportedGame,
    Limits, Message, MonitorState, Natural, Number, PieceOdds, PieceSelection, Player, SessionInfo,
    Text, Turn,
};

/// Room for a lean reply. Larger blocks miss the allocator's quick path, which costs more than growing.
const FIRST_CAPACITY: usize = 1 << 10;

/// A reply as one line of compact JSON, in UTF-8.
pub fn encode<M: Message + Serialize>(id: Option<Id>, fields: &M) -> Vec<u8> {
    write_envelope(Some(id), fields)
}

/// The same for a message that answers no request, and so has no `id`.
pub fn encode_push<M: Message + Serialize>(fields: &M) -> Vec<u8> {
    write_envelope(None, fields)
}

/// An encoded push as the reply to the request `id`.
pub fn answering(id: Option<Id>, push: &[u8]) -> Vec<u8> {
    let mut json = Vec::with_capacity(push.len() + 24);
    json.extend_from_slice(&push[..push.len() - 1]);
    json.extend_from_slice(br#","id":"#);
    serde_json::to_writer(&mut json, &id).expect("writing to memory cannot fail");
    json.push(b'}');
    json
}

fn write_envelope<M: Message + Serialize>(id: Option<Option<Id>>, fields: &M) -> Vec<u8> {
    #[derive(Serialize)]
    struct Envelope<'a, M> {
        #[serde(rename = "type")]
        name: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Option<Id>>,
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
    "deltas" => Deltas<List>,
    "turns" => Turns<Info, List>,
    "batch" => Batched,
    "selection" => Selection,
    "analysis" => Analysed,
    "supply" => Supplied,
    "view" => Viewed,
    "comparison" => Compared,
    "audit" => Audited,
    "learned" => Learned,
    "decisions" => Decided,
    "monitored" => Monitored,
    "imported" => Imported,
    "exported" => Exported,
    "cancelled" => Cancelled,
    "pong" => Pong,
    "room" => Snapshot<Missed>,
    "update" => Update<Patch>,
    "done" => Done,
    "rooms" => RoomList,
    "lobby" => LobbyChange,
    "leaderboard" => Ranking,
    "results" => ResultList,
    "error" => Error,
}

impl Reply {
    /// The types that may also come unasked, with no `id`.
    pub const PUSHED: [&str; 5] = ["room", "update", "rooms", "lobby", "results"];
}

/// Answers `hello`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "WelcomeReply")]
pub struct Welcome {
    /// The server's protocol version.
    pub version: Text,
    pub player: Player,
    /// Signs this player in again, through `hello`. It is a secret.
    pub token: String,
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

/// Positions in the delta view, each as a change to the one before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DeltasReply")]
pub struct Deltas<List = Vec<Delta>> {
    pub slot: Natural,
    /// Oldest first. Empty if no move could be played.
    pub deltas: List,
    /// Whether more replies to this request follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// In the final reply to `step`, and to `submit` with `respond`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// Positions in the lean or tensor view.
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

/// Answers `supply`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SupplyReply")]
pub struct Supplied {
    pub slot: Natural,
    /// The supply's declaration with its defaults filled in, less what the client may not see.
    pub declaration: String,
    /// One for each piece after the active one, in order.
    pub pieces: Vec<PieceOdds>,
}

/// Answers `view`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ViewReply")]
pub struct Viewed {
    pub slot: Natural,
    /// The current frame's index.
    pub snapshot: usize,
    /// The part's id for each piece that the client sees now, by the piece's `object`.
    pub facts: crate::Scalars,
    /// The client's own, oldest first.
    pub observations: Vec<Observation>,
    /// Everyone's, oldest first.
    pub claims: Vec<Claim>,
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

/// Answers `compare`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ComparisonReply")]
pub struct Compared {
    pub plan: ComparePlan,
    /// In the order asked.
    pub games: Vec<ComparedGame>,
    pub table: CompareTable,
    /// Whether more replies to this request follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// `cancelled` if some of the games were not played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// Answers `audit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AuditReply")]
pub struct Audited {
    pub info: AuditInfo,
    /// The moves newly judged, oldest first.
    pub decisions: Vec<AuditedMove>,
    pub summary: AuditSummary,
    /// Whether more replies to this request follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// `cancelled` if the audit was cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// Answers `learn`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LearnedReply")]
pub struct Learned {
    /// Act when the score is at least this. Null if the examples support no threshold.
    pub threshold: Option<f64>,
    /// The share of the examples that it accepts.
    pub coverage: Number,
    /// How many of those were wrong.
    pub errors: usize,
    pub accepted: usize,
    /// The upper bound on the error rate of accepted cases.
    pub bound: Option<Number>,
    /// Highest threshold first.
    pub curve: Vec<CurvePoint>,
    pub explanation: Text,
}

/// Answers `runtime`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DecisionsReply")]
pub struct Decided {
    /// One for each case.
    pub decisions: Vec<CaseDecision>,
    /// An abstention counts as an override.
    pub counters: Counters,
}

/// Answers `monitor`. All but `trace` is about the whole stream so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MonitoredReply")]
pub struct Monitored {
    /// The number of outcomes after which the evidence first reached `1 / alpha`.
    pub alarm_at: Option<usize>,
    /// The e-value against the claim, capped at 10^12.
    pub evidence: Number,
    pub count: usize,
    pub mean: Number,
    /// With `high`, an interval that holds the true mean at all times with chance `1 - alpha`.
    pub low: Number,
    pub high: Number,
    /// The evidence after each of this request's outcomes.
    pub trace: Vec<Number>,
    pub state: MonitorState,
    pub explanation: Text,
}

/// Answers `import`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ImportedReply")]
pub struct Imported {
    pub games: Vec<ImportedGame>,
}

/// Answers `export`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ExportedReply")]
pub struct Exported {
    pub slot: Natural,
    pub format: FileFormat,
    /// The file, in a format that is text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The file, in a format that is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base64: Option<String>,
}
