//! A position that has come round again.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A cycle of moves that leads back to the same position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Loop {
    pub kind: LoopKind,
    pub phase: LoopPhase,
    /// The seat that chooses how often a mandatory loop runs.
    pub resolver: usize,
    /// The count that it chose; 0 until then.
    pub iterations: usize,
}

/// Whether anyone could have left a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LoopKind {
    /// Each of its moves was the only legal one.
    Mandatory,
    Optional,
}

/// Whether a loop has been resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LoopPhase {
    Detected,
    Ended,
}
