//! The position and the moves as numbers.

use std::sync::LazyLock;

use super::star::{Hole, Holes, ROWS};
use super::{ChineseCheckers, Move, Position};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::Space;

/// Rivals are counted in the order of play.
const CODES: [&str; 8] =
    ["blocked", "empty", "own", "rival_1", "rival_2", "rival_3", "rival_4", "rival_5"];

/// A hole's place in a skewed square, where every hole's neighbours lie the same way.
fn place(hole: Hole) -> usize {
    let (right, down) = hole.axial();
    let middle = ROWS as i32 / 2;
    (down + middle) as usize * ROWS + (right + middle) as usize
}

/// By a hole's index, how many holes come before it in reading order.
static RANKS: LazyLock<[usize; 256]> = LazyLock::new(|| {
    let mut ranks = [0; 256];
    for hole in Holes::all().iter() {
        ranks[hole.index()] =
            Holes::all().iter().filter(|&other| place(other) < place(hole)).count();
    }
    ranks
});

impl Tensor for ChineseCheckers {
    fn space(&self) -> Option<Space> {
        let codes = &CODES[..2 + self.options.players];
        space((ROWS, ROWS), codes, &["seat", "stalled_plies"], Holes::all().len().pow(2))
    }

    fn observe(&self, view: &Position, seat: usize, into: &mut Observation) {
        let grid = into.blank(ROWS * ROWS);
        let sides = self.seats_from(seat).map(|side| view.pieces.of[side]);
        for (holes, code) in [Holes::all()].into_iter().chain(sides).zip(1..) {
            holes.iter().for_each(|hole| grid[place(hole)] = code);
        }
        into.share(seat as f64, (self.options.players - 1) as f64);
        into.share(view.stalled, self.options.stall_plies);
    }

    fn action(&self, listed: &Move) -> Option<usize> {
        Some(RANKS[listed.from.index()] * Holes::all().len() + RANKS[listed.to.index()])
    }
}
