//! The ball's way, a step at a time or all the way to its landing.

use super::field::{BALL, BRICK_WIDTH, Breakout, CELL, MAX_DRIFT, RISE};
use super::paddle::Slots;
use super::wall::Wall;

/// The steps among the bricks that make one unit of a worker's work.
const STEPS_IN_UNIT: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ball {
    /// Its left edge.
    pub x: i32,
    /// Its top edge, a multiple of [`RISE`].
    pub y: i32,
    /// How far it goes to the right in a step.
    pub drift: i32,
    pub is_rising: bool,
}

/// The end of a flight: the ball comes down to the paddle's line, or breaks the last brick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Landing {
    pub x: i32,
    /// The moves that the paddle has until then.
    pub ticks: i32,
    pub wall: Wall,
    /// Where the paddle would meet the ball.
    pub meeting: Slots,
}

impl Landing {
    /// Where a paddle that is now in `slot` can meet the ball.
    pub fn aims(&self, slot: i32) -> Slots {
        self.meeting.within(slot, self.ticks)
    }

    /// Whether the ball is lost whatever a paddle that is now in `slot` does.
    pub fn escapes(&self, slot: i32) -> bool {
        !self.wall.is_cleared() && self.aims(slot).is_empty()
    }
}

/// `drift` with `spin` added.
pub(super) fn spun(drift: i32, spin: i32) -> i32 {
    (drift + spin).clamp(-MAX_DRIFT, MAX_DRIFT)
}

impl Breakout {
    /// Breaks the bricks that a ball at `x` and `y` would overlap, and says whether there were any.
    #[inline]
    pub(super) fn strike(&self, wall: &mut Wall, x: i32, y: i32) -> bool {
        let spanned = |edge: i32, size: i32| {
            [edge, edge + BALL - 1].map(|at| (at as u32 / size as u32) as i32)
        };
        wall.strike(spanned(y, CELL).map(|row| row - self.headroom), spanned(x, BRICK_WIDTH))
    }

    /// Moves the ball sideways and then up or down. Where a brick is in the way of either half,
    /// the brick breaks and the ball turns instead of moving.
    #[inline]
    pub(super) fn step(&self, ball: &mut Ball, wall: &mut Wall) {
        let (x, drift) = match ball.x + ball.drift {
            x if x < 0 => (-x, -ball.drift),
            x if x > self.right_side() => (2 * self.right_side() - x, -ball.drift),
            x => (x, ball.drift),
        };
        (ball.x, ball.drift) =
            if self.strike(wall, x, ball.y) { (ball.x, -drift) } else { (x, drift) };

        let y = if ball.is_rising { ball.y - RISE } else { ball.y + RISE };
        if y < 0 || self.strike(wall, ball.x, y) {
            ball.is_rising = !ball.is_rising;
        } else {
            ball.y = y;
        }
    }

    /// Takes the ball to `y` over ground with no bricks, and gives the steps that this takes.
    fn glide(&self, ball: &mut Ball, y: i32) -> i32 {
        let (steps, side) = ((ball.y - y).abs() / RISE, self.right_side());
        let unfolded = (ball.x + steps * ball.drift).rem_euclid(2 * side);
        (ball.x, ball.drift) = if unfolded > side {
            (2 * side - unfolded, -ball.drift)
        } else {
            (unfolded, ball.drift)
        };
        ball.y = y;
        steps
    }

    /// Follows the ball to its landing, and gives the units of work that this took. Every flight
    /// ends, since only a brick that breaks can turn the ball upwards.
    pub(super) fn trace(&self, mut ball: Ball, mut wall: Wall) -> (Landing, u64) {
        let underside = self.underside(&wall);
        let (mut glided, mut stepped) = (0, 0);
        if ball.is_rising && ball.y > underside {
            glided += self.glide(&mut ball, underside);
        }
        while !wall.is_cleared() && (ball.is_rising || ball.y < underside) {
            self.step(&mut ball, &mut wall);
            stepped += 1;
        }
        if !wall.is_cleared() {
            glided += self.glide(&mut ball, self.floor());
        }
        let (ticks, meeting) = (self.ticks(glided + stepped), self.paddle.meeting(ball.x));
        (Landing { x: ball.x, ticks, wall, meeting }, (1 + stepped / STEPS_IN_UNIT) as u64)
    }

    /// How many ticks a paddle in `slot` might lack to meet a ball that leaves it for `wall`. With
    /// none lacking, it can be in either corner before the shortest flight is over.
    pub(super) fn shortfall(&self, slot: i32, wall: &Wall) -> i32 {
        let corner = self.paddle.meeting(self.right_side()).first;
        (slot.abs() + corner - self.round_trip(self.underside(wall))).max(0)
    }

    /// The least [`Self::shortfall`] with which a paddle now in `slot` can return this ball.
    pub(super) fn shortfall_after(&self, landing: &Landing, slot: i32) -> i32 {
        if landing.wall.is_cleared() || landing.escapes(slot) {
            return 0;
        }
        self.shortfall(landing.aims(slot).nearest(0), &landing.wall)
    }
}
