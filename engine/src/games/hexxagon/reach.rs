//! Where one side can land and what it gains there, for all cells at once.

use std::iter;

use super::cells::{Cells, Counts};
use super::grid::Grid;
use super::rules::Position;

pub(super) struct Reach<const W: usize> {
    /// The side's own pieces next to each cell.
    pub friends: Counts<W>,
    /// The cells that a clone can land on.
    pub near: Cells<W>,
    /// The cells that any move can land on.
    pub all: Cells<W>,
}

impl<const W: usize> Reach<W> {
    /// The mover's and the rival's.
    #[inline]
    pub fn both(grid: &Grid<W>, position: &Position<W>) -> (Self, Self) {
        let of = |pieces| {
            let friends = grid.neighbours(pieces);
            let beside = friends.positive() & grid.hexagon;
            let all = (beside | grid.beside(beside)) & position.empty;
            Self { friends, near: beside & position.empty, all }
        };
        (of(position.mover), of(position.rival))
    }

    /// The most that one move adds to the lead: 2 for each piece turned, and 1 for a clone.
    #[inline]
    pub fn best_gain(&self, enemy: &Self) -> i32 {
        let (turned, targets) = enemy.friends.highest(self.all);
        2 * turned + i32::from((targets & self.near).any())
    }

    /// The landing cells, grouped by the pieces that they turn, from the most to the fewest.
    #[inline]
    pub fn by_capture(&self, enemy: &Self) -> impl Iterator<Item = (i32, Cells<W>)> {
        let mut left = self.all;
        iter::from_fn(move || {
            let (turned, targets) = enemy.friends.highest(left);
            left = left - targets;
            targets.any().then_some((turned, targets))
        })
    }
}
