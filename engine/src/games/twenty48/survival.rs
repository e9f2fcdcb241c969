//! Proofs of how long the player can last when every new tile is the worst one.
//!
//! They are complete, with no budget, since the gate must find again at the next move what it
//! promised at this one. They stay small because only a nearly full board needs any search.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::Twenty48;
use super::tiles::{Spawn, Tiles};
use crate::worker::{Interrupted, Worker};

impl Twenty48 {
    /// How many new tiles the player is sure to outlive after a move, up to `horizon`.
    pub(super) fn tiles_outlived(
        &self,
        moved: &Tiles,
        horizon: u8,
        worker: &mut Worker,
    ) -> Result<u8, Interrupted> {
        for count in 1..=horizon {
            if !self.outlives(moved, count, worker)? {
                return Ok(count - 1);
            }
        }
        Ok(horizon)
    }

    /// How many more moves the player is sure to make, up to `horizon`.
    pub(super) fn moves_assured(
        &self,
        tiles: &Tiles,
        horizon: u8,
        worker: &mut Worker,
    ) -> Result<u8, Interrupted> {
        for count in 0..horizon {
            if !self.has_move_that_outlives(tiles, count, worker)? {
                return Ok(count);
            }
        }
        Ok(horizon)
    }

    /// Whether the player can win, or still have a move, after any `count` new tiles.
    fn outlives(&self, moved: &Tiles, count: u8, worker: &mut Worker) -> Result<bool, Interrupted> {
        // No move takes an empty cell away, and a board with one always has a move.
        if self.grid.vacancies(moved) > count.into() || self.is_won(moved) {
            return Ok(true);
        }
        for spawn in Spawn::all(self.grid.vacant(moved)) {
            if !self.has_move_that_outlives(&moved.with(spawn), count - 1, worker)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_move_that_outlives(
        &self,
        tiles: &Tiles,
        count: u8,
        worker: &mut Worker,
    ) -> Result<bool, Interrupted> {
        if self.grid.vacancies(tiles) > count.into() {
            return Ok(true);
        }
        worker.spend(1 + self.grid.area() as u64 / 8)?;
        let mut slides: ArrayVec<_, 4> = self.grid.slides(tiles).collect();
        slides.sort_by_key(|slide| Reverse(slide.merged.count_ones()));
        for slide in &slides {
            if self.outlives(&slide.tiles, count, worker)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
