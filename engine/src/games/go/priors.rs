//! What the tree search believes of a move before it has tried it, as imagined wins and losses.

use super::board::{Board, Colour};
use super::grid::{NOWHERE, Spot};
use super::playout::vital_point;
use super::shape::SHAPES;
use super::tactics::{Ladder, Spots};
use crate::protocol::Point;
use crate::search::monte_carlo::Tally;

const WIN: f32 = 1.0;
const LOSS: f32 = 0.0;

/// The weight of an even start, which the others are measured against.
const EVEN: f32 = 10.0;
const ONE_STONE: f32 = 15.0;
const SEVERAL_STONES: f32 = 30.0;
const SHAPE: f32 = 10.0;
const SELF_ATARI: f32 = 20.0;
const OPENING_LINE: f32 = 15.0;
/// By the steps from the last move, from one.
const NEARNESS: [f32; 3] = [16.0, 14.0, 6.0];
const PASS: f32 = 30.0;
/// Enough that a pass which ends the game is taken or left on its result alone.
const CERTAIN: f32 = 1000.0;

const LADDER_MOVES: usize = 120;

/// What the priors of one position share.
pub(super) struct Priors<'b> {
    board: &'b Board,
    last: Option<Point>,
    /// Captures that save a chain in atari, and the vital point of a space just cleared.
    urgent: Spots,
}

fn stake(stones: usize) -> f32 {
    if stones > 1 { SEVERAL_STONES } else { ONE_STONE }
}

/// The prior of a pass, given the mover's reward if it ends the game.
pub(super) fn of_pass(result: Option<f32>) -> Tally {
    let mut prior = Tally::default();
    prior.add(result.map_or(PASS, |_| CERTAIN), result.unwrap_or(0.2));
    prior
}

impl<'b> Priors<'b> {
    pub fn new(board: &'b Board, last: Spot) -> Self {
        let mut urgent = Spots::default();
        if last != NOWHERE {
            urgent.0.extend(vital_point(board));
            for stone in board.pressed_around(last, board.mover, 1) {
                board.counter_captures(stone, &mut urgent);
            }
        }
        Self { board, last: (last != NOWHERE).then(|| board.grid.point(last)), urgent }
    }

    /// The prior of a stone on this empty point.
    pub fn of_stone(&self, spot: Spot) -> Tally {
        let (board, mut prior) = (self.board, Tally::default());
        let (point, surroundings) = (board.grid.point(spot), board.surroundings(spot));
        prior.add(EVEN, 0.5);
        if let Some(last) = self.last {
            let steps = last.row.abs_diff(point.row) + last.column.abs_diff(point.column);
            prior.add(NEARNESS.get(steps.wrapping_sub(1)).copied().unwrap_or(0.0), WIN);
        }
        if surroundings.is_bare() {
            match board.grid.line(point) {
                1 => prior.add(2.0 * OPENING_LINE, LOSS),
                2 if self.is_lonely(spot) => prior.add(OPENING_LINE, LOSS),
                3 | 4 if self.is_lonely(spot) => prior.add(OPENING_LINE, WIN),
                _ => {}
            }
            return prior;
        }
        if SHAPES.is_urgent(surroundings) {
            prior.add(SHAPE, WIN);
        }
        if self.urgent.0.contains(&spot) {
            prior.add(ONE_STONE, WIN);
        }
        self.weigh_tactics(spot, &mut prior);
        prior
    }

    /// Whether no stone is within two steps each way of a point that is not on the edge.
    fn is_lonely(&self, spot: Spot) -> bool {
        let diagonals = &self.board.grid.ring(spot)[4..];
        diagonals.iter().all(|&near| self.board.surroundings(near).is_bare())
    }

    fn weigh_tactics(&self, spot: Spot, prior: &mut Tally) {
        let (board, own, rival) = (self.board, self.board.mover, self.board.mover.rival());
        let ladder = &mut Ladder { moves_left: LADDER_MOVES };
        let captured = board.stones_hanging_on(spot, rival);
        if captured > 0 {
            return prior.add(stake(captured), WIN);
        }
        if !board.has_liberties_after(spot, own, 2) {
            return prior.add(SELF_ATARI * board.size_after(spot).min(2) as f32, LOSS);
        }
        let rescued = board.stones_hanging_on(spot, own);
        if rescued > 0 {
            let is_caught = !board.has_liberties_after(spot, own, 3)
                && ladder.captures(&board.after(spot), spot);
            prior.add(stake(rescued), if is_caught { LOSS } else { WIN });
        }
        for prey in board.pressed_around(spot, rival, 2) {
            let way_out = board.liberties(prey).without(spot).only();
            let is_open = board.surroundings(way_out).sides(Colour::Empty).len() >= 3;
            if !is_open && ladder.works(board, prey, spot) {
                prior.add(stake(board.chain_size(prey)) / 2.0, WIN);
            }
        }
    }
}
