//! The field's measurements. Lengths are in 256ths of a cell, from the top left corner.

use super::options::PADDLE_WIDTHS;
use super::paddle::Paddle;
use super::wall::{MAX_ROWS, Wall};
use crate::protocol::Error;
use crate::setup::Settings;

pub(super) const CELL: i32 = 256;
pub(super) const BRICK_WIDTH: i32 = 2 * CELL;
/// The side of the ball, which is a square.
pub(super) const BALL: i32 = CELL / 2;
/// How far the ball goes up or down in a step.
pub(super) const RISE: i32 = CELL / 8;
/// The furthest that it goes sideways in a step.
pub(super) const MAX_DRIFT: i32 = 2 * RISE;

// A step is shorter than the ball, so at no speed can it jump over anything.
const _: () = assert!(RISE < BALL && MAX_DRIFT < BALL);

/// The rows under the wall, the paddle's among them, that leave room for a serve.
const OPEN_ROWS: i32 = 4;

/// The game, for one field and one set of rules.
#[derive(Clone, Debug)]
pub struct Breakout {
    pub(super) columns: i32,
    pub(super) rows: i32,
    /// The empty rows above the wall.
    pub(super) headroom: i32,
    pub(super) brick_rows: i32,
    pub(super) paddle: Paddle,
    pub(super) ball_speed: i32,
    pub(super) epsilon: i32,
    pub(super) lives: i32,
    /// 0 if no brick ever crumbles.
    pub(super) stall_returns: i32,
}

impl Breakout {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let (columns, rows) = (settings.size.width as i32, settings.size.height as i32);
        let headroom = rows / 8;
        let int = |name| settings.int(name) as i32;
        let fitted = |name: &str, usual: i64, most: i32| {
            let given = settings.given_int(name).unwrap_or(usual) as i32;
            if given > most {
                let size = settings.size;
                let message = format!("{name} is at most {most} on a {size} field, not {given}");
                return Err(Error::spec(format_args!("rules.{name}"), "bad_rule", message));
            }
            Ok(given)
        };
        let usual_width =
            i64::from(columns / 5).clamp(PADDLE_WIDTHS.minimum, PADDLE_WIDTHS.maximum);
        let paddle_width = fitted("paddle_width", usual_width, columns - 1)?;
        let usual_rows = i64::from(rows / 4).min(MAX_ROWS as i64);
        Ok(Self {
            columns,
            rows,
            headroom,
            brick_rows: fitted("brick_rows", usual_rows, rows - headroom - OPEN_ROWS)?,
            paddle: Paddle::new(
                columns * CELL,
                paddle_width * CELL,
                int("paddle_speed") * CELL / 64,
            ),
            ball_speed: int("ball_speed"),
            epsilon: int("epsilon"),
            lives: int("lives"),
            stall_returns: int("stall_returns"),
        })
    }

    /// The last one is a single cell wide if the field's width is odd.
    pub(super) fn bricks_in_row(&self) -> i32 {
        (self.columns + 1) / 2
    }

    pub(super) fn full_wall(&self) -> Wall {
        Wall::from_fn(self.brick_rows, self.bricks_in_row(), |_, _| true)
    }

    /// The `x` of a ball that touches the right side.
    pub(super) fn right_side(&self) -> i32 {
        self.columns * CELL - BALL
    }

    /// The `y` of a ball that has come down to the paddle.
    pub(super) fn floor(&self) -> i32 {
        (self.rows - 1) * CELL - BALL
    }

    /// The `y` under which there are no bricks.
    pub(super) fn underside(&self, wall: &Wall) -> i32 {
        (self.headroom + wall.depth()) * CELL
    }

    /// The ticks in which the ball takes this many steps.
    pub(super) fn ticks(&self, steps: i32) -> i32 {
        (steps + self.ball_speed - 1) / self.ball_speed
    }

    /// The ticks from the paddle up to `y`, where turning takes a step, and back.
    pub(super) fn round_trip(&self, y: i32) -> i32 {
        self.ticks(2 * (self.floor() - y) / RISE + 1)
    }
}
