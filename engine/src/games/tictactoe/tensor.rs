//! The position and the moves as numbers.

use super::{Cell, Position, TicTacToe};
use crate::game::tensor::{Observation, TWO_SIDES, Tensor, side_code, space};
use crate::protocol::Space;

impl Tensor for TicTacToe {
    fn space(&self) -> Option<Space> {
        space((3, 3), &TWO_SIDES, &[], 9)
    }

    fn observe(&self, view: &Position, seat: usize, into: &mut Observation) {
        into.grid.extend((0..9).map(|cell| side_code(view.owner(Cell(cell)), seat)));
    }

    fn action(&self, listed: &Cell) -> Option<usize> {
        Some(listed.index())
    }
}
