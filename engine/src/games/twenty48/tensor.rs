//! The position and the moves as numbers.

use super::tiles::{Direction, MAX_SIDE, number};
use super::{Position, Twenty48};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::Space;

impl Tensor for Twenty48 {
    fn space(&self) -> Option<Space> {
        let shape = (self.grid.height, self.grid.width);
        let mut space = space(shape, &["empty"], &[], Direction::ALL.len())?;
        space.codes.extend((1..=self.grid.top_rank()).map(|rank| number(rank).to_string().into()));
        Some(space)
    }

    fn observe(&self, view: &Position, _: usize, into: &mut Observation) {
        for start in (0..self.grid.height).map(|row| row * MAX_SIDE) {
            let ranks = (start..start + self.grid.width).map(|cell| view.tiles.rank(cell));
            into.grid.extend(ranks.map(|rank| rank.min(self.grid.top_rank())));
        }
    }

    fn action(&self, &listed: &Direction) -> Option<usize> {
        Some(listed as usize)
    }
}
