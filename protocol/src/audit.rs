//! Audits: one seat's moves, each judged by an oracle.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Named, Natural, Number, Outcome, SessionInfo, SessionSpec, Text, Verdict, strict};

/// What to audit: the seat's moves among `session.moves`, and then those that its agent plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AuditSpec {
    #[serde(deserialize_with = "strict::object")]
    pub session: SessionSpec,
    /// From 0.
    #[serde(default)]
    pub seat: Natural,
    /// One of the game's `oracles`; null for the first.
    pub oracle: Option<String>,
}

/// The unchanging facts of an audit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AuditInfo {
    pub session: SessionInfo,
    pub seat: usize,
    pub agent: Text,
    pub oracle: Named,
    /// What regret is measured in.
    pub unit: Text,
}

/// An oracle's opinion of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// No move is better.
    Best,
    /// It keeps the result, or is estimated to give up little.
    Good,
    Inaccuracy,
    /// It gives up a win or a draw, or is estimated to give up much.
    Blunder,
    /// The oracle could not tell.
    Unknown,
}

/// One judged move. Moves are in notation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AuditedMove {
    /// The index of the position that it was played in.
    pub index: usize,
    #[serde(rename = "move")]
    pub played: Text,
    /// Null, as is `verdict`, if the move met no gate.
    pub proposal: Option<Text>,
    pub verdict: Option<Verdict>,
    pub grade: Grade,
    /// Whether the regret is proved.
    pub exact: bool,
    pub best: Vec<Text>,
    /// The best move's value less this one's.
    pub regret: Option<Number>,
    pub proposal_regret: Option<Number>,
    pub explanation: Text,
}

/// An audit's totals so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AuditSummary {
    pub decisions: usize,
    /// Those whose grade is known.
    pub judged: usize,
    pub best: usize,
    pub blunders: usize,
    pub mean_regret: Option<Number>,
    pub overrides: usize,
    /// Overrides that avoided a blunder.
    pub saves: usize,
    /// Overrides whose move was no better than the proposal.
    pub needless_overrides: usize,
    /// Blunders that passed the gate's checks.
    pub missed_by_gate: usize,
    pub lapses: usize,
    /// Whether the audit has reached the game's end or a person's turn.
    pub finished: bool,
    /// At the position that the audit has reached.
    pub outcome: Outcome,
}
