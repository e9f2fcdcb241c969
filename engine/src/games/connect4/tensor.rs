//! The position and the moves as numbers.

use super::grid::Grid;
use super::{Column, Connect4};
use crate::game::tensor::{Observation, TWO_SIDES, Tensor, space};
use crate::protocol::{Point, Space};

impl<G: Grid> Tensor for Connect4<G> {
    fn space(&self) -> Option<Space> {
        space((self.0.height(), self.0.width()), &TWO_SIDES, &[], self.0.width())
    }

    fn observe(&self, view: &Self::View, seat: usize, into: &mut Observation) {
        let sides = [view.stones_of(seat), view.stones_of(seat ^ 1)];
        for row in 0..self.0.height() {
            into.grid.extend((0..self.0.width()).map(|column| {
                let point = Point::new(row, column);
                let [own, rival] = sides.map(|stones| u8::from(self.holds(stones, point)));
                own + 2 * rival
            }));
        }
    }

    fn action(&self, listed: &Column) -> Option<usize> {
        Some(listed.index())
    }
}
