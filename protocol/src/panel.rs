//! What a front end shows beside the board.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CellKind, Number, Scalars, Text};

/// The most rows that any panel of a session fills, so that a layout never has to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PanelSlots {
    /// The names of the gate's checks, in the order that it runs them.
    pub checks: Vec<Text>,
    pub note_rows: usize,
    /// Which of the stats to show, in order.
    pub stats_keys: Vec<Text>,
    pub standing_rows: usize,
    pub event_rows: usize,
    pub sparkline: bool,
    /// Whether any seat is behind the gate, so that the checks need room.
    pub gated: bool,
}

/// One frame's panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Panel {
    pub counters: Counters,
    /// Figures about the position, if the game has any.
    pub stats: Option<Scalars>,
    /// One for each seat, or none.
    pub standings: Vec<StandingRow>,
    /// The latest events, newest first.
    pub events: Vec<EventLine>,
    pub sparkline: Option<Sparkline>,
}

/// Totals so far: `moves = acts + overrides + ungated`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Counters {
    pub moves: usize,
    /// Proposals that the gate played.
    pub acts: usize,
    /// Proposals that the gate replaced.
    pub overrides: usize,
    /// Moves that met no gate.
    pub ungated: usize,
}

/// A move's effect, as a line in a ticker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct EventLine {
    /// The move's number, from 1.
    pub number: usize,
    pub text: Text,
    /// How many pieces the move captured, turned or cleared.
    pub size: usize,
    /// Whether it deserves emphasis.
    pub big: bool,
}

/// A bar that shows how one seat is doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StandingRow {
    pub seat: usize,
    pub name: Text,
    /// The cell kind to take the bar's colour from.
    pub kind: CellKind,
    /// From 0 to `maximum`.
    pub value: Number,
    pub maximum: Number,
    /// A caption for the bar.
    pub text: Text,
    /// The latest values, ending with `value`.
    pub history: Vec<Number>,
    /// Whether all seats divide one `maximum`, so that their bars can be stacked.
    pub shared: bool,
}

/// One figure over the latest moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sparkline {
    pub label: Text,
    /// Ends with the current value.
    pub values: Vec<Number>,
}
