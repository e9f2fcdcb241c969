//! What a client is told after each move: a frame in the full view, a turn in the lean one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::table::Table;
use crate::{Board, CellKind, EventLine, Loop, Mark, Number, Panel, Point, Regime, Scalars, Text};

/// All that a front end needs to draw one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Frame {
    /// How many moves have been played.
    pub index: usize,
    /// The seat to move; null when no more moves can be played.
    pub to_move: Option<usize>,
    /// Whether that seat waits for a `submit`.
    pub awaiting_input: bool,
    /// How the last move came about; null at index 0.
    pub decision: Option<MoveDecision>,
    pub board: Board,
    /// Pictures to show, in order, between the previous board and this one.
    pub transition: Vec<TransitionStill>,
    /// The last move's cells, from origin to destination.
    pub move_cells: Vec<Point>,
    /// The same for a proposal that the gate replaced.
    pub proposal_cells: Vec<Point>,
    /// The last move's effect, if it is worth telling.
    pub event: Option<EventLine>,
    pub panel: Panel,
    pub outcome: Outcome,
    /// What `submit` accepts. Filled only while `awaiting_input`.
    pub legal_moves: Vec<LegalMove>,
    /// A warning that an agent counts on odds which this world does not keep to; usually empty.
    pub assumption: Text,
    /// To be drawn over the previous frame's board.
    pub arrows: Vec<MoveArrow>,
    /// To be drawn in place of `board`. Only the tabletop has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Box<Table>>,
    /// Left out while the rule `loops` is off, and otherwise null unless the position is a repeat.
    #[serde(rename = "loop", default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "present")]
    pub repeat: Option<Option<Loop>>,
}

/// Tells null from absence, since a patch needs the same fields in every frame of a session.
fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Option<Loop>>, D::Error> {
    Option::deserialize(from).map(Some)
}

/// A position in the lean or tensor view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    /// How many moves have been played.
    pub index: usize,
    /// The seat to move; null when no more moves can be played.
    pub to_move: Option<usize>,
    /// The last move's notation; null at index 0.
    #[serde(rename = "move")]
    pub played: Option<Text>,
    /// The gate's verdict on the last move; null if it met no gate.
    pub verdict: Option<Verdict>,
    /// The game's position text.
    pub position: String,
    /// What `submit` accepts. Filled only when a person is to move.
    pub legal: Vec<Text>,
    /// By seat, if the game keeps score.
    pub scores: Vec<Number>,
    /// Present once no more moves can be played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// In the tensor view: one of `space.codes` for each cell, by rows, from the mover's side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Vec<u8>>,
    /// In the tensor view: a number from -1 to 1 for each of `space.extra`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra: Option<Vec<Number>>,
    /// In the tensor view: the number of each move in `legal`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<usize>>,
    /// In the tensor view: what the last move earned each seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewards: Option<Vec<Number>>,
}

/// What the gate made of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It passed every check, and was played.
    Act,
    /// It failed a check, and a move that passes them all was played.
    Degrade,
    /// No move passes, so the best one was played; `lapse` says why.
    Abstain,
}

/// One test that the gate put a proposal to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    pub name: Text,
    pub passed: bool,
    /// What was established, with its bound.
    pub explanation: Text,
}

/// Who played a move, and on what grounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MoveDecision {
    pub seat: usize,
    pub player: Text,
    pub agent: Text,
    /// The move played, in words.
    #[serde(rename = "move")]
    pub played: Text,
    /// The move played, as `submit` and `spec.moves` take it.
    pub notation: Text,
    /// The move proposed to the gate, in words; null if there was no gate.
    pub proposal: Option<Text>,
    pub verdict: Option<Verdict>,
    /// The gate's checks on the proposal.
    pub checks: Vec<Check>,
    /// Remarks by the agent.
    pub notes: Vec<Text>,
    /// Figures from the agent, such as the nodes that it searched.
    pub metrics: Scalars,
    pub regime: Option<Regime>,
    /// Why the gate's guarantee does not cover this move; empty when it does.
    pub lapse: Text,
}

/// One picture of a move's animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TransitionStill {
    pub board: Board,
    /// How long to show it, relative to the move's other stills.
    pub weight: Number,
}

/// Which move an arrow shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ArrowRole {
    Played,
    /// A proposal that the gate replaced.
    Proposed,
}

/// A piece's route. On the previous frame's board, its first cell holds a piece of `seat` and the
/// others are free.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MoveArrow {
    pub role: ArrowRole,
    pub seat: usize,
    /// Two or more, from origin to destination.
    pub cells: Vec<Point>,
}

impl MoveArrow {
    /// Whether the arrow obeys its rule, given what each cell held before the move.
    pub fn fits(&self, before: impl Fn(Point) -> Option<CellKind>) -> bool {
        let [origin, landings @ ..] = self.cells.as_slice() else { return false };
        !landings.is_empty()
            && before(*origin).and_then(CellKind::owner) == Some(self.seat)
            && landings.iter().all(|&cell| before(cell).is_some_and(CellKind::is_free))
    }
}

/// Whether the game has ended, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Whether the rules have ended the game.
    pub finished: bool,
    /// The seat that won, if one has. In a game of one seat, 0 means the goal was reached.
    pub winner: Option<usize>,
    /// Why it ended; empty until then.
    pub reason: Text,
    /// By seat, if the game keeps score.
    pub scores: Vec<Number>,
    /// Whether `max_steps` stopped the game before its end.
    pub cut_off: bool,
    /// Each seat's place, from 1, at the end of a game that ranks its players.
    pub placings: Vec<usize>,
}

/// A move open to the person whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LegalMove {
    /// What to `submit`.
    pub notation: Text,
    pub description: Text,
    /// From origin to destination.
    pub cells: Vec<Point>,
    /// Whether the move passes the gate's checks; null unless the seat is guarded.
    pub certified: Option<bool>,
}

/// Where a picked piece can go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PieceSelection {
    pub piece: Point,
    /// `selected` on the piece, and `target_near` or `target_far` on each destination.
    pub overlays: Vec<Mark>,
    /// A line that explains the overlays.
    pub hint: Text,
    pub moves: Vec<LegalMove>,
}
