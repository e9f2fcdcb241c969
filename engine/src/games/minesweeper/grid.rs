//! The board's geometry. Cells are numbered within a margin, so that a step or two from any cell
//! needs no check for the edge.

use crate::protocol::Point;
use crate::setup::Size;

pub const MAX_SIDE: usize = 256;
const MARGIN: usize = 2;

/// An index into an array of [`Grid::slots`] items.
pub type Cell = usize;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    pub fn new(Size { width, height }: Size) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// One row's right margin is the next one's left.
    fn stride(self) -> usize {
        self.width + MARGIN
    }

    pub fn slots(self) -> usize {
        (self.height + 2 * MARGIN) * self.stride() + MARGIN
    }

    pub fn cell(self, Point { row, column }: Point) -> Cell {
        (row + MARGIN) * self.stride() + column + MARGIN
    }

    pub fn point(self, cell: Cell) -> Point {
        Point::new(cell / self.stride() - MARGIN, cell % self.stride() - MARGIN)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let starts = (0..self.height).map(move |row| self.cell(Point::new(row, 0)));
        starts.flat_map(move |start| start..start + self.width)
    }

    pub fn offset(self, cell: Cell, down: isize, right: isize) -> Cell {
        cell.wrapping_add_signed(down * self.stride() as isize + right)
    }

    /// In reading order, so directions `d` and `7 - d` are opposite. Some may be in the margin.
    pub fn around(self, cell: Cell) -> [Cell; 8] {
        let (above, below) = (cell - self.stride(), cell + self.stride());
        [above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1]
    }

    /// How many king's moves apart two cells are.
    pub fn distance(self, one: Cell, other: Cell) -> usize {
        let (one, other) = (self.point(one), self.point(other));
        one.row.abs_diff(other.row).max(one.column.abs_diff(other.column))
    }

    /// `row,column`, each from 1.
    pub fn name(self, cell: Cell) -> String {
        let Point { row, column } = self.point(cell);
        format!("{},{}", row + 1, column + 1)
    }
}
