//! A game's own opinion of a position.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Number, Point, Scalars, Text};

/// How hard to analyse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// Tens of milliseconds.
    #[default]
    Quick,
    /// A second or two.
    Deep,
    /// Until there is a proof, in a game that has a solver.
    Exact,
}

/// How a position stands for the seat to move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Analysis {
    /// The algorithm behind the figures.
    pub method: Text,
    /// Whether `value` and `score` are proved.
    pub exact: bool,
    /// From -1 (lost) to 1 (won).
    pub value: Option<Number>,
    /// On the game's own scale.
    pub score: Option<Number>,
    pub summary: Text,
    /// Best first.
    pub moves: Vec<AnalysedMove>,
    /// Figures to paint on the board.
    pub heat: Vec<Heat>,
    pub metrics: Scalars,
}

/// How one move stands for the seat that would play it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AnalysedMove {
    pub notation: Text,
    pub description: Text,
    pub cells: Vec<Point>,
    /// From -1 (loses) to 1 (wins).
    pub value: Option<Number>,
    /// On the game's own scale.
    pub score: Option<Number>,
    /// Whether `value` and `score` are proved.
    pub exact: bool,
    /// Whether no move was rated higher.
    pub best: bool,
    pub note: Text,
}

/// A figure for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Heat {
    pub row: usize,
    pub column: usize,
    pub value: Number,
}

/// Each kind that one Tetris piece may be, with its chance as a reduced fraction such as `1/7`. The
/// kind `ended` means that the supply has run out by then.
pub type PieceOdds = std::collections::BTreeMap<String, String>;
