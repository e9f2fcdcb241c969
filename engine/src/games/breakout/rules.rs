//! A tick: the paddle moves, and then the ball.

use std::borrow::Cow;

use super::field::{BALL, Breakout, CELL};
use super::flight::{Ball, Landing};
use super::paddle::{Shift, Slots};
use super::spin::Spin;
use super::wall::Wall;
use crate::game::{Ending, Next, Rules};
use crate::prose::counted;
use crate::protocol::{KeyBinding, Number, RealtimeControls};
use crate::rng::Rng;

const TICK_MS: u32 = 50;
/// The ticks for which a new ball hangs still.
pub(super) const SERVE_PAUSE: i32 = 20;

/// Nothing in it is hidden.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) wall: Wall,
    pub(super) ball: Ball,
    pub(super) slot: i32,
    /// The balls left, with the one in play.
    pub(super) lives: i32,
    /// The ticks until the ball moves.
    pub(super) pause: i32,
    /// What the world added to the last return; `None` while it has yet to choose.
    pub(super) spin: Option<i32>,
    /// Follows from the rest. It is kept so that a flight is traced once, not on every tick.
    pub(super) landing: Landing,
}

impl Breakout {
    /// A new ball drops straight onto the paddle in the middle, so it can always be returned.
    pub(super) fn serve(&self, wall: Wall, lives: i32) -> Position {
        let (x, y) =
            (self.paddle.centre(0) - BALL / 2, (self.headroom + self.brick_rows + 1) * CELL);
        let ball = Ball { x, y, drift: 0, is_rising: false };
        let landing = self.forecast(ball, wall, SERVE_PAUSE);
        Position { wall, ball, slot: 0, lives, pause: SERVE_PAUSE, spin: Some(0), landing }
    }

    /// The landing of a ball that starts to move after `pause` ticks.
    pub(super) fn forecast(&self, ball: Ball, wall: Wall, pause: i32) -> Landing {
        let (landing, _) = self.trace(ball, wall);
        Landing { ticks: pause + landing.ticks, ..landing }
    }

    /// Where the paddle can still meet the ball once it has made this move.
    pub(super) fn aims_after(&self, position: &Position, shift: Shift) -> Slots {
        let Landing { meeting, ticks, .. } = position.landing;
        meeting.within(self.paddle.shifted(position.slot, shift), ticks - 1)
    }

    /// Returns or loses a ball that has come down to the paddle's line.
    fn land(&self, position: &mut Position) {
        let Position { wall, ball, slot, lives, .. } = *position;
        if !self.paddle.meeting(ball.x).contains(slot) {
            // The last picture leaves the paddle where it missed.
            let slot = if lives == 1 { slot } else { 0 };
            *position = Position { slot, ..self.serve(wall, lives - 1) };
            return;
        }
        position.ball = Ball { drift: self.paddle.steer(slot, ball.x), is_rising: true, ..ball };
        position.wall.age(self.stall_returns);
        position.spin = None;
        if self.epsilon == 0 {
            self.launch(position, 0);
        }
    }
}

impl Rules for Breakout {
    type State = Position;
    type View = Position;
    type Move = Shift;
    type Chance = Spin;

    fn players(&self) -> &[&'static str] {
        &["Paddle"]
    }

    fn start(&self) -> Position {
        self.serve(self.full_wall(), self.lives)
    }

    fn next(&self, position: &Position) -> Next {
        match position.spin {
            _ if position.lives == 0 || position.wall.is_cleared() => Next::Over,
            None => Next::World,
            Some(_) => Next::Seat(0),
        }
    }

    fn view<'s>(&self, position: &'s Position, _: Option<usize>) -> Cow<'s, Position> {
        Cow::Borrowed(position)
    }

    /// A key that is held against the side does no harm, so all three are always legal.
    fn legal_moves(&self, _: &Position, moves: &mut Vec<Shift>) {
        moves.extend(Shift::ALL);
    }

    fn is_legal(&self, _: &Position, _: &Shift) -> bool {
        true
    }

    fn random_move(&self, _: &Position, rng: &mut Rng) -> Shift {
        *rng.pick(&Shift::ALL)
    }

    fn play(&self, position: &mut Position, &shift: &Shift) {
        position.slot = self.paddle.shifted(position.slot, shift);
        position.landing.ticks -= 1;
        if position.pause > 0 {
            position.pause -= 1;
            return;
        }
        for _ in 0..self.ball_speed {
            self.step(&mut position.ball, &mut position.wall);
            if position.wall.is_cleared() {
                return;
            }
            // The tick ends here, so that a picture shows the ball on the paddle.
            if position.ball.y == self.floor() {
                return self.land(position);
            }
        }
    }

    fn ending(&self, position: &Position) -> Ending {
        let lost = counted(self.lives - position.lives, "ball");
        let (winner, result) = match position.wall.count() {
            0 => (Some(0), "cleared the wall".to_owned()),
            left => (None, format!("left {}", counted(left, "brick"))),
        };
        Ending { winner, reason: format!("{result}, {lost} lost").into(), placings: Vec::new() }
    }

    /// The bricks that are gone.
    fn scores(&self, position: &Position) -> Vec<Number> {
        vec![(self.brick_rows * self.bricks_in_row() - position.wall.count()).into()]
    }

    fn controls(&self) -> Option<RealtimeControls> {
        let bind = |keys: [&'static str; 2], shift: Shift, label: &'static str| {
            keys.map(|key| KeyBinding {
                key: key.into(),
                notation: shift.name().into(),
                label: label.into(),
            })
        };
        let keys = [
            bind(["ArrowLeft", "a"], Shift::Left, "Left"),
            bind(["ArrowRight", "d"], Shift::Right, "Right"),
            bind(["ArrowDown", "s"], Shift::Stay, "Stay"),
        ];
        Some(RealtimeControls {
            tick_ms: TICK_MS,
            keys: keys.concat(),
            idle_move: Some(Shift::Stay.name().into()),
            repeat_last: false,
        })
    }
}
