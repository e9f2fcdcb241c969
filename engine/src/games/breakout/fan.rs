//! All the flights that can follow one return.

use std::ops::RangeInclusive;

use super::field::{Breakout, MAX_DRIFT};
use super::flight::{Ball, Landing, spun};
use super::wall::Wall;
use crate::worker::{Interrupted, Worker};

/// Many pairs of aim and spin give the same drift, so each flight is traced once, when it is needed.
pub struct Fan {
    x: i32,
    wall: Wall,
    /// Empty until the first is traced, which most ticks never come to.
    by_drift: Vec<Option<Landing>>,
}

impl Fan {
    /// For a ball that has left the paddle at `x`.
    pub(super) fn new(x: i32, wall: Wall) -> Self {
        Self { x, wall, by_drift: Vec::new() }
    }

    /// For the ball that is on its way to `landing`.
    pub(super) fn after(game: &Breakout, landing: &Landing) -> Self {
        let mut wall = landing.wall;
        wall.age(game.stall_returns);
        Self::new(landing.x, wall)
    }

    pub(super) fn wall(&self) -> &Wall {
        &self.wall
    }

    /// Where the ball comes down after a return from `slot` with `spin`.
    #[inline]
    pub(super) fn landing(
        &mut self,
        game: &Breakout,
        slot: i32,
        spin: i32,
        worker: &mut Worker,
    ) -> Result<&Landing, Interrupted> {
        let drift = spun(game.paddle.steer(slot, self.x), spin);
        self.by_drift.resize(2 * MAX_DRIFT as usize + 1, None);
        match &mut self.by_drift[(drift + MAX_DRIFT) as usize] {
            Some(known) => Ok(known),
            unknown => {
                let ball = Ball { x: self.x, y: game.floor(), drift, is_rising: true };
                let (landing, work) = game.trace(ball, self.wall);
                worker.spend(work)?;
                Ok(unknown.insert(landing))
            }
        }
    }
}

impl Breakout {
    /// All that the world can choose from.
    pub(super) fn spins(&self) -> RangeInclusive<i32> {
        -self.epsilon..=self.epsilon
    }

    pub(super) fn spin_count(&self) -> usize {
        2 * self.epsilon as usize + 1
    }
}
