//! The gate beyond games: learning when to trust a model, checking its proposals, and watching it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Check, Natural, Number, Scalar, Text, Verdict, strict};

/// Named values: an action, or the facts around it.
pub type Fields = BTreeMap<String, Scalar>;

/// One past prediction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Example {
    /// The model's confidence, on any scale on which higher is surer.
    pub score: f64,
    pub correct: bool,
}

/// One threshold that `learn` tested.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CurvePoint {
    pub threshold: f64,
    /// The share of the examples that it accepts.
    pub coverage: Number,
    /// The upper bound on their error rate, at the confidence that this test was given.
    pub bound: Number,
}

/// How a rule compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Operator {
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = ">=")]
    AtLeast,
    #[serde(rename = ">")]
    Greater,
    #[serde(rename = "in")]
    In,
}

/// A rule's constant: a list for `in`, and otherwise a scalar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a scalar or a list of scalars")]
pub enum Operand {
    One(Scalar),
    Many(Vec<Scalar>),
}

/// A check that compares a field of an action with either `value` or `fact`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    pub field: String,
    #[serde(deserialize_with = "strict::word")]
    pub op: Operator,
    pub value: Option<Operand>,
    /// The name of one of the case's facts.
    pub fact: Option<String>,
}

/// One proposal for the gate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub proposal: Fields,
    #[serde(default)]
    pub facts: Fields,
    /// Actions to try in order if the proposal fails.
    #[serde(default)]
    pub fallbacks: Vec<Fields>,
}

/// What the gate made of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseDecision {
    pub verdict: Verdict,
    /// Null when the gate abstains.
    pub action: Option<Fields>,
    /// On the proposal.
    pub checks: Vec<Check>,
    /// Why there is no action; empty when there is one.
    pub lapse: Text,
}

/// All that `monitor` remembers of a stream. Send it back as it came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MonitorState {
    pub rate: f64,
    pub alpha: f64,
    pub count: Natural,
    pub sum: f64,
    pub alarm_at: Option<Natural>,
}
