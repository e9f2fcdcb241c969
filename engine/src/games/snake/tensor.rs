//! The position and the moves as numbers.

use super::grid::Direction;
use super::{Position, Snake};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::Space;

const CODES: [&str; 5] = ["empty", "body", "tail", "head", "apple"];
const HEADINGS: [&str; 4] = ["heading_up", "heading_right", "heading_down", "heading_left"];

impl Tensor for Snake {
    fn space(&self) -> Option<Space> {
        space((self.grid.height, self.grid.width), &CODES, &HEADINGS, Direction::ALL.len())
    }

    fn observe(&self, view: &Position, _: usize, into: &mut Observation) {
        let grid = into.blank(self.grid.area());
        view.body().for_each(|cell| grid[self.grid.index(cell)] = 1);
        for (cell, code) in [(view.body().next(), 2), (Some(view.head()), 3), (view.apple(), 4)] {
            if let Some(cell) = cell {
                grid[self.grid.index(cell)] = code;
            }
        }
        Direction::ALL.into_iter().for_each(|direction| into.flag(direction == view.heading()));
    }

    fn action(&self, &listed: &Direction) -> Option<usize> {
        Some(listed as usize)
    }
}
