//! The position and the moves as numbers.

use super::falling::Key;
use super::field::{HEIGHT, WIDTH};
use super::piece::Kind;
use super::rules::{Move, Tetris, View};
use super::supply::Slot;
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::Space;

const CODES: [&str; 9] = ["empty", "filled", "I", "O", "T", "S", "Z", "J", "L"];
/// Above the well is a row for the held piece and then the previews.
const ROWS: usize = 1 + HEIGHT as usize;
/// `hold` and `reveal` come before the other actions.
const SUPPLY_ACTIONS: usize = 2;

fn code(kind: Kind) -> u8 {
    2 + kind as u8
}

fn place((x, y): (i8, i8)) -> usize {
    (ROWS - 1 - y as usize) * WIDTH + x as usize
}

impl Tensor for Tetris {
    fn space(&self) -> Option<Space> {
        let moves = match (self.is_real_time(), self.is_blind()) {
            (true, _) => Key::ALL.len(),
            (_, true) => 4 * WIDTH,
            _ => 4 * WIDTH * HEIGHT as usize,
        };
        space((ROWS, WIDTH), &CODES, &["streak", "back_to_back"], SUPPLY_ACTIONS + moves)
    }

    fn observe(&self, view: &View, _: usize, into: &mut Observation) {
        let grid = into.blank(ROWS * WIDTH);
        if let (Slot::Known(kind), true) = (view.sight.held, self.contract.see.hold) {
            grid[0] = code(kind);
        }
        let previews = grid[1..WIDTH].iter_mut().zip(&view.sight.previews);
        previews.for_each(|(cell, &kind)| *cell = code(kind));
        for cell in (0..HEIGHT).flat_map(|y| (0..WIDTH as i8).map(move |x| (x, y))) {
            grid[place(cell)] = view.stack.field.is_filled(cell).into();
        }
        if let Some(piece) = view.falling.map(|falling| falling.piece) {
            piece.cells().into_iter().for_each(|cell| grid[place(cell)] = code(piece.kind));
        }
        into.flag(view.stack.streak > 0);
        into.flag(view.stack.back_to_back);
    }

    fn action(&self, listed: &Move) -> Option<usize> {
        let placing =
            |facing: u8, x: i8, y: i8| (4 * y as usize + usize::from(facing)) * WIDTH + x as usize;
        Some(match *listed {
            Move::Hold => 0,
            Move::Reveal => 1,
            Move::Place(piece) => SUPPLY_ACTIONS + placing(piece.facing, piece.x, piece.y),
            Move::Blind { facing, x } => SUPPLY_ACTIONS + placing(facing, x, 0),
            Move::Press(key) => SUPPLY_ACTIONS + Key::ALL.iter().position(|&known| known == key)?,
        })
    }
}
