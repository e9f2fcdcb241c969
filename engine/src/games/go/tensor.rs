//! The position and the moves as numbers.

use super::board::Colour;
use super::{Go, Move, Position};
use crate::game::tensor::{Observation, TWO_SIDES, Tensor, side_code, space};
use crate::protocol::{Point, Space};

impl Tensor for Go {
    fn space(&self) -> Option<Space> {
        let side = self.grid.side;
        space((side, side), &TWO_SIDES, &["seat", "passed"], self.grid.area() + 1)
    }

    fn observe(&self, view: &Position, seat: usize, into: &mut Observation) {
        let code = |spot| {
            let colour = view.board.colour(spot);
            side_code((colour != Colour::Empty).then(|| colour.seat()), seat)
        };
        into.grid.extend(self.grid.spots().map(code));
        into.flag(seat == 1);
        into.flag(view.passes > 0);
    }

    fn action(&self, listed: &Move) -> Option<usize> {
        if *listed == Move::PASS {
            return Some(self.grid.area());
        }
        let Point { row, column } = self.grid.point(listed.spot());
        Some(row * self.grid.side + column)
    }
}
