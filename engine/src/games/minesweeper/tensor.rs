//! The position and the moves as numbers.

use super::field::Field;
use super::rules::{Action, Click, Minesweeper};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::{Point, Space};

const CODES: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "covered"];
const COVERED: u8 = 9;

impl Tensor for Minesweeper {
    fn space(&self) -> Option<Space> {
        space((self.grid.height, self.grid.width), &CODES, &[], self.grid.area())
    }

    fn observe(&self, field: &Field, _: usize, into: &mut Observation) {
        let code = |cell| if field[cell].is_covered() { COVERED } else { field[cell].number };
        into.grid.extend(self.grid.cells().map(code));
    }

    fn action(&self, listed: &Click) -> Option<usize> {
        let Point { row, column } = self.grid.point(listed.cell);
        (listed.action == Action::Open).then_some(row * self.grid.width + column)
    }
}
