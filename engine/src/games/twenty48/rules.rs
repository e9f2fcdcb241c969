//! Turns, the score and the end of the game.

use std::borrow::Cow;

use super::tiles::{Direction, Directions, Grid, Spawn, Tiles, number};
use crate::game::{Ending, Next, Rules};
use crate::protocol::Number;
use crate::rng::Rng;

/// The target of a game that has none: a rank that no tile reaches.
pub(super) const NO_TARGET: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Twenty48 {
    pub(super) grid: Grid,
    /// The rank that wins.
    pub(super) target: u8,
    /// The moves that the gate makes sure of.
    pub(super) horizon: u8,
}

/// Nothing in it is hidden: a new tile is not decided until it comes.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(super) tiles: Tiles,
    pub(super) score: u128,
    /// The tiles that the world has yet to add.
    owed: u8,
    /// The legal moves. There are none while a tile is owed, or after a win.
    pub(super) open: Directions,
}

impl Twenty48 {
    pub(super) fn is_won(&self, tiles: &Tiles) -> bool {
        tiles.largest() >= self.target
    }

    /// The position with these tiles and no score. An empty board is the start.
    pub(super) fn set_up(&self, tiles: Tiles) -> Position {
        let open = if self.is_won(&tiles) {
            Directions::default()
        } else {
            self.grid.open_directions(&tiles)
        };
        Position { tiles, score: 0, owed: if tiles == Tiles::NONE { 2 } else { 0 }, open }
    }

    #[inline]
    pub(super) fn add_tile(&self, position: &mut Position, Spawn { cell, rank }: Spawn) {
        position.tiles.put(cell.into(), rank);
        position.owed -= 1;
        if position.owed == 0 {
            position.open = self.grid.open_directions(&position.tiles);
        }
    }
}

impl Rules for Twenty48 {
    type State = Position;
    type View = Position;
    type Move = Direction;
    type Chance = Spawn;

    fn players(&self) -> &[&'static str] {
        &["Player"]
    }

    fn start(&self) -> Position {
        self.set_up(Tiles::NONE)
    }

    #[inline]
    fn next(&self, state: &Position) -> Next {
        match state.owed {
            1.. => Next::World,
            0 if state.open == Directions::default() => Next::Over,
            0 => Next::Seat(0),
        }
    }

    #[inline]
    fn view<'s>(&self, state: &'s Position, _: Option<usize>) -> Cow<'s, Position> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Position, moves: &mut Vec<Direction>) {
        moves.extend(view.open.iter());
    }

    fn is_legal(&self, view: &Position, &candidate: &Direction) -> bool {
        view.open.contains(candidate)
    }

    #[inline]
    fn random_move(&self, view: &Position, rng: &mut Rng) -> Direction {
        view.open.nth(rng.below(view.open.len()))
    }

    #[inline]
    fn play(&self, state: &mut Position, &played: &Direction) {
        let slide = self.grid.slide(&state.tiles, played);
        let mut wins = false;
        for rank in slide.made() {
            state.score += number(rank);
            wins |= rank >= self.target;
        }
        (state.tiles, state.owed, state.open) =
            (slide.tiles, u8::from(!wins), Directions::default());
    }

    fn ending(&self, state: &Position) -> Ending {
        let is_won = self.is_won(&state.tiles);
        let how = if is_won { "reached the target" } else { "no move is left" };
        let reason = format!("{how}; the largest tile is {}", number(state.tiles.largest()));
        Ending { winner: is_won.then_some(0), reason: reason.into(), placings: Vec::new() }
    }

    fn scores(&self, view: &Position) -> Vec<Number> {
        vec![Number::new(view.score as f64)]
    }
}
