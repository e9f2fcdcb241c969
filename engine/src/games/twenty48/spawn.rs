//! The worlds: where each new tile comes.

use std::cmp::Reverse;

use rand_xoshiro::rand_core::Rng as Stream;

use super::evaluation::best_reflection;
use super::tiles::{MAX_SIDE, SHARE_OF_FOURS, Spawn, number};
use super::{Position, Twenty48};
use crate::bits::members;
use crate::game::{Chance, Next, Rules};
use crate::rng::{Rng, WorldRng};
use crate::worker::{Interrupted, Worker};
use crate::world::RANDOM;

/// How many moves ahead the evil world sees that it can end the game.
const EVIL_HORIZON: u8 = 4;

impl Twenty48 {
    /// A new tile at the stated odds. It takes any generator, so playouts need no world.
    #[inline]
    pub fn random_spawn<S: Stream>(&self, state: &Position, rng: &mut Rng<S>) -> Spawn {
        let vacant = self.grid.vacant(&state.tiles);
        let cell = members(vacant).nth(rng.below(vacant.count_ones() as usize));
        let rank = 1 + u8::from(rng.chance(SHARE_OF_FOURS));
        Spawn { cell: cell.expect("a move leaves an empty cell") as u8, rank }
    }

    /// The tile that ends the game soonest against best play, or else leaves the worst best reply.
    fn worst_spawn(
        &self,
        state: &Position,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Spawn, Interrupted> {
        let reflection = best_reflection(&self.grid, &state.tiles);
        let harm = |spawn| {
            worker.spend(self.glance_work().into())?;
            let tiles = self.grid.reflect(&state.tiles.with(spawn), reflection);
            let moves_left = self.moves_assured(&tiles, EVIL_HORIZON, worker)?;
            Ok((spawn, Reverse((moves_left, self.glance(&tiles) as i64))))
        };
        let spawns = Spawn::all(self.grid.vacant(&state.tiles));
        let rated: Vec<_> = spawns.map(harm).collect::<Result<_, _>>()?;
        Ok(rng.best_by_key(rated, |&(_, harm)| harm).expect("a move leaves an empty cell").0)
    }
}

impl Chance<Twenty48> for Spawn {
    #[inline]
    fn draw(
        game: &Twenty48,
        state: &Position,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        match mode {
            RANDOM => Ok(game.random_spawn(state, rng)),
            _ => game.worst_spawn(state, rng, worker),
        }
    }

    #[inline]
    fn apply(&self, game: &Twenty48, state: &mut Position) {
        game.add_tile(state, *self);
    }

    /// The tile, then its row and column from 1: `2@1,3`.
    fn write(&self, _: &Twenty48, _: &Position) -> String {
        let cell = usize::from(self.cell);
        format!("{}@{},{}", number(self.rank), cell / MAX_SIDE + 1, cell % MAX_SIDE + 1)
    }

    fn read(game: &Twenty48, state: &Position, text: &str) -> Option<Self> {
        let &[tile @ (b'2' | b'4'), b'@', row @ b'1'..=b'8', b',', column @ b'1'..=b'8'] =
            text.as_bytes()
        else {
            return None;
        };
        let cell = (row - b'1') * MAX_SIDE as u8 + (column - b'1');
        let fits =
            game.next(state) == Next::World && game.grid.vacant(&state.tiles) >> cell & 1 == 1;
        fits.then_some(Self { cell, rank: (tile - b'0') / 2 })
    }
}
