//! The position and the moves as numbers.

use super::cells::Cell;
use super::rules::{Hexxagon, Move, Position};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::Space;

/// The rows down and columns right of each jump, in reading order.
const JUMPS: [(isize, isize); 12] = [
    (-2, 0),
    (-2, 1),
    (-2, 2),
    (-1, -1),
    (-1, 2),
    (0, -2),
    (0, 2),
    (1, -2),
    (1, 1),
    (2, -2),
    (2, -1),
    (2, 0),
];

impl<const W: usize> Hexxagon<W> {
    /// A cell's row and column in a skewed square, where every cell's neighbours lie the same way.
    fn skewed(&self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.grid.stride(), cell.index() % self.grid.stride())
    }

    fn place(&self, cell: Cell) -> usize {
        let (row, column) = self.skewed(cell);
        row * self.grid.lines() + column
    }

    fn places(&self) -> usize {
        self.grid.lines().pow(2)
    }
}

impl<const W: usize> Tensor for Hexxagon<W> {
    fn space(&self) -> Option<Space> {
        let (lines, actions) = (self.grid.lines(), (1 + JUMPS.len()) * self.places() + 1);
        space((lines, lines), &["blocked", "empty", "own", "rival"], &["plies_left"], actions)
    }

    fn observe(&self, view: &Position<W>, seat: usize, into: &mut Observation) {
        let grid = into.blank(self.places());
        for (cells, code) in
            [(view.empty, 1), (view.pieces_of(seat), 2), (view.pieces_of(seat ^ 1), 3)]
        {
            cells.iter().for_each(|cell| grid[self.place(cell)] = code);
        }
        into.share(view.plies_left, self.stall_plies);
    }

    fn action(&self, listed: &Move) -> Option<usize> {
        match *listed {
            Move::Clone(to) | Move::CloneFrom(_, to) => Some(self.place(to)),
            Move::Jump(from, to) => {
                let [start, end] = [from, to].map(|cell| self.skewed(cell));
                let leap = (end.0 as isize - start.0 as isize, end.1 as isize - start.1 as isize);
                let jump = JUMPS.iter().position(|&known| known == leap)?;
                Some((1 + jump) * self.places() + self.place(from))
            }
            Move::Pass => Some((1 + JUMPS.len()) * self.places()),
        }
    }
}
