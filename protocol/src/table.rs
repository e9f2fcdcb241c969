//! A tabletop as one viewer sees it. Lengths are millimetres, rightwards and downwards.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Number, Point, Scalar, Scalars, Text};

/// The stacks on a table, and what has been said about them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    /// The seat whose knowledge this is; null for a spectator.
    pub viewer: Option<usize>,
    /// Every stack lies between 0 and this.
    pub width: Number,
    pub height: Number,
    /// One for each path, empty or not, in the same order in every frame.
    pub stacks: Vec<Stack>,
    /// The latest claims, oldest first. They are what players said, and may be bluffs.
    pub claims: Vec<Claim>,
    /// The conversions that the last move ended.
    pub retired: Vec<Retirement>,
    /// The seats that have agreed to end the game.
    pub agreed: Vec<usize>,
}

/// A place on the table, with what lies there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stack {
    /// Its name in moves, such as `/grid/5/5`.
    pub path: Text,
    /// The route that declared it, such as `/grid/:col/:row`. It is `path` unless that is in a grid.
    pub zone: Text,
    /// What stands for it in `board`, `select` and a move's cells.
    pub cell: Point,
    /// The left edge.
    pub x: Number,
    /// The top edge.
    pub y: Number,
    pub width: Number,
    pub height: Number,
    /// The seat whose private zone this is. Others may only add pieces to it.
    pub owner: Option<usize>,
    /// Whether any piece may be taken, and not only those on top. True of every private zone.
    pub free: bool,
    /// Whether it is a score zone.
    pub score: bool,
    /// Bottom first. Piece i is `path@i` in moves.
    pub pieces: Vec<Piece>,
}

/// How a piece lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    Face,
    Back,
    /// Upright, on an edge.
    Standing,
    /// Face up, and a quarter turn clockwise.
    Tap,
}

/// One piece on the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Piece {
    /// Its id until it changes zone or is shuffled; `#id` in moves.
    pub object: u64,
    /// Such as `card`.
    #[serde(rename = "type")]
    pub kind: Text,
    pub facing: Facing,
    /// The facings that it may have where it lies.
    pub facings: Vec<Facing>,
    /// Before any quarter turn. A hidden piece has the size of its type's first part.
    pub width: Number,
    pub height: Number,
    /// Null if the viewer may not see it. A peek or a showing gives it even for `back`.
    pub part: Option<Part>,
    /// The seats that have peeked at it or been shown it since it last moved.
    pub granted: Vec<usize>,
    pub conversion: Option<Conversion>,
}

/// What is printed on a piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// What a true claim about the piece says.
    pub id: Text,
    /// A few characters to draw on it.
    pub label: Text,
    /// The label's ink, as `#rrggbb`.
    pub color: Option<Text>,
    /// The printed ones, or a conversion's in their place.
    pub properties: Scalars,
}

/// What a piece can be converted into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConversionMode {
    /// Survives a move from one score zone to another.
    Objective,
    /// Survives a move within its zone.
    Counter,
}

/// A piece that stands for something else. Everyone knows of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Conversion {
    pub mode: ConversionMode,
    /// The seat that made it.
    pub creator: usize,
    /// These replace the printed ones.
    pub properties: Scalars,
}

/// The end of a converted object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Retirement {
    pub object: u64,
    pub mode: ConversionMode,
    /// The same piece as it was printed; null after a shuffle, which nothing is followed through.
    pub successor: Option<u64>,
}

/// What a player said that a piece is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    /// The index of the frame in which it was said.
    pub snapshot: usize,
    pub speaker: usize,
    /// The piece's `object` at the time.
    pub fact: u64,
    /// Where the piece lay, as `path@index`.
    pub piece: Text,
    pub value: Scalar,
}

/// What a player saw that a piece is. The server vouches for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Observation {
    /// The index of the frame in which it was seen.
    pub snapshot: usize,
    /// The piece's `object` at the time.
    pub fact: u64,
    /// Where the piece lay, as `path@index`.
    pub piece: Text,
    pub value: Scalar,
}
