//! The messages of the grounded-decision protocol, and their way to and from JSON text.
//!
//! This crate knows no game. The doc comments of its types are the descriptions in the published
//! JSON Schema.

mod analysis;
mod audit;
mod board;
mod catalogue;
mod compare;
mod decisions;
mod decode;
mod error;
mod fields;
mod frame;
mod json;
mod lesson;
mod limits;
mod lines;
mod loops;
mod number;
mod operator;
mod panel;
pub mod patch;
mod records;
pub mod reply;
pub mod request;
mod room;
mod room_spec;
mod scalar;
mod session;
mod strict;
pub mod table;
mod tensor;

pub use analysis::{AnalysedMove, Analysis, Effort, Heat, PieceOdds};
pub use audit::{AuditInfo, AuditSpec, AuditSummary, AuditedMove, Grade};
pub use board::{
    Board, BoardPath, CellKind, CellNote, Label, Layout, Mark, Overlay, PathKind, Point,
};
pub use catalogue::{
    AgentInfo, Catalogue, GameInfo, Mode, Named, Regime, RegimeInfo, RuleCondition, RuleInfo,
    RuleKind, SizeOffer, SizePreset, SizeRule, Span,
};
pub use compare::{
    ComparePair, ComparePlan, CompareRow, CompareSpec, CompareTable, ComparedGame, Hypothesis,
    SprtSpec, SprtState,
};
pub use decisions::{
    Case, CaseDecision, CurvePoint, Example, Fields, MonitorState, Operand, Operator, Rule,
};
pub use decode::{Received, decode};
pub use error::{Error, ErrorCode, choices, one_line, quoted};
pub use frame::{
    ArrowRole, Check, Frame, LegalMove, MoveArrow, MoveDecision, Outcome, PieceSelection,
    TransitionStill, Turn, Verdict,
};
pub use json::{Json, Node};
pub use lesson::{Lesson, LessonStep};
pub use limits::{Limit, Limits};
pub use lines::Lines;
pub use loops::{Loop, LoopKind, LoopPhase};
pub use number::{Id, Int, MAX_INT, Natural, Number};
pub use operator::{GameResult, Measure, RatingChange};
pub use panel::{Counters, EventLine, Panel, PanelSlots, Sparkline, StandingRow};
pub use records::{FileFormat, ImportedGame};
pub use reply::{Reply, answering, encode, encode_push};
pub use request::Request;
pub use room::{
    Action, ChatLine, Clock, EndedBy, LeaderboardRow, Offer, OfferKind, OnAbsence, OpenSeek,
    Player, RoomOptions, RoomSeat, RoomState, RoomStatus,
};
pub use room_spec::RoomSpec;
pub use scalar::{Scalar, Scalars};
pub use session::{KeyBinding, RealtimeControls, SeatInfo, SessionInfo, SessionSpec, View};
pub use tensor::{EndedGame, Space};

/// The protocol's semantic version.
pub const VERSION: &str = "1.12.0";

/// Text that costs no allocation when it is a literal.
pub type Text = std::borrow::Cow<'static, str>;

/// A request's or reply's fields, apart from the `type` and `id` that every message has.
pub trait Message {
    /// The value of `type`.
    const TYPE: &'static str;
}

/// The default chance of a statistical test going wrong.
pub fn five_percent() -> f64 {
    0.05
}
