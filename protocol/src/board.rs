//! A position's picture. It says what each cell means and leaves the look to the front end.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Number, Text};

/// A place in `Board.cells`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct Point {
    /// Counted from 0, downwards.
    pub row: usize,
    /// Counted from 0, rightwards.
    pub column: usize,
}

impl Point {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// The shape and arrangement of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Square,
    /// Hexagons with a corner on top, in rows.
    Pointy,
    /// Hexagons with an edge on top, in columns.
    Flat,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CellKind {
    /// Not part of the board.
    Void,
    Empty,
    /// An empty dark square.
    Dark,
    Wall,
    #[serde(rename = "piece_0")]
    Piece0,
    #[serde(rename = "piece_1")]
    Piece1,
    #[serde(rename = "piece_2")]
    Piece2,
    #[serde(rename = "piece_3")]
    Piece3,
    #[serde(rename = "piece_4")]
    Piece4,
    #[serde(rename = "piece_5")]
    Piece5,
    #[serde(rename = "king_0")]
    King0,
    #[serde(rename = "king_1")]
    King1,
    SnakeHead,
    SnakeBody,
    Apple,
    Covered,
    Flag,
    Revealed,
    Mine,
    Tile,
    BlockI,
    BlockJ,
    BlockL,
    BlockO,
    BlockS,
    BlockT,
    BlockZ,
    /// Where a falling piece would land.
    Ghost,
    Brick,
    Ball,
    Paddle,
}

impl CellKind {
    /// An ordinary piece of each seat.
    pub const PIECES: [Self; 6] =
        [Self::Piece0, Self::Piece1, Self::Piece2, Self::Piece3, Self::Piece4, Self::Piece5];

    /// The seat whose piece this is.
    pub fn owner(self) -> Option<usize> {
        match self {
            Self::King0 => Some(0),
            Self::King1 => Some(1),
            _ => Self::PIECES.iter().position(|&piece| piece == self),
        }
    }

    /// Whether a piece could land here.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Empty | Self::Dark)
    }
}

/// Why a cell is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    LastMove,
    /// The target of a proposal that the gate refused.
    Rejected,
    /// The target of the move played in its place.
    Chosen,
    /// A piece that the move took or turned.
    Changed,
    Selected,
    /// A selected piece can get here in one step.
    TargetNear,
    /// A selected piece can jump here.
    TargetFar,
    Winning,
}

/// A highlighted cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mark {
    pub row: usize,
    pub column: usize,
    pub overlay: Overlay,
}

impl Mark {
    pub const fn new(Point { row, column }: Point, overlay: Overlay) -> Self {
        Self { row, column, overlay }
    }

    pub const fn point(&self) -> Point {
        Point::new(self.row, self.column)
    }
}

/// A coordinate to print on an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Label {
    pub row: usize,
    pub column: usize,
    /// One or two characters.
    pub text: Text,
}

/// What a cell's kind does not say about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CellNote {
    pub row: usize,
    pub column: usize,
    /// A place on a colour gradient, from 0 (a head, or the newest) to 1.
    pub order: Option<Number>,
    /// The directions in which the cell joins its neighbours (`up`, `down_left`), sorted.
    pub connections: Vec<Text>,
    /// The direction that the cell faces.
    pub heading: Option<Text>,
    /// A few characters to print on the cell.
    pub label: Option<Text>,
    /// The seat whose ground this is.
    pub tint: Option<usize>,
    /// The part of the cell that is filled: left, top, right and bottom, each from 0 to 1.
    pub extent: Option<Vec<Number>>,
}

/// What a path stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PathKind {
    Body,
}

/// A chain of cells whose notes the reader derives. Of n cells, cell i has order i / (n - 1) and
/// joins the adjacent cells before and after it. A note in `details` overrides a derived one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BoardPath {
    pub kind: PathKind,
    /// From head to tail.
    pub cells: Vec<Point>,
    /// The direction that the head faces; when null, away from the second cell.
    pub heading: Option<Text>,
}

/// A position's picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Board {
    pub layout: Layout,
    pub rows: usize,
    pub columns: usize,
    /// Row by row, from the top.
    pub cells: Vec<Vec<CellKind>>,
    /// How many half cells each row (pointy) or column (flat) is shifted. Empty when square.
    pub offsets: Vec<usize>,
    pub details: Vec<CellNote>,
    /// At most one for a cell, in reading order.
    pub overlays: Vec<Mark>,
    pub labels: Vec<Label>,
    /// One for each row, or none.
    pub row_labels: Vec<Text>,
    /// One for each column, or none.
    pub column_labels: Vec<Text>,
    /// Where to scroll when the board does not fit the screen.
    pub focus: Option<Point>,
    pub paths: Vec<BoardPath>,
}

impl Board {
    /// A square-celled board with nothing but its cells.
    pub fn from_fn(rows: usize, columns: usize, kind: impl Fn(Point) -> CellKind) -> Self {
        let row = |row| (0..columns).map(|column| kind(Point { row, column })).collect();
        Self { rows, columns, cells: (0..rows).map(row).collect(), ..Self::default() }
    }

    pub fn cell(&self, point: Point) -> Option<CellKind> {
        self.cells.get(point.row)?.get(point.column).copied()
    }

    /// Highlights a cell, unless it is highlighted already.
    pub fn mark(&mut self, point: Point, overlay: Overlay) {
        if let Err(place) = self.overlays.binary_search_by_key(&point, Mark::point) {
            self.overlays.insert(place, Mark::new(point, overlay));
        }
    }
}
