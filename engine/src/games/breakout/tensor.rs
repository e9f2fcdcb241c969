//! The position and the moves as numbers.

use super::field::{BALL, Breakout, CELL, MAX_DRIFT};
use super::paddle::Shift;
use super::picture::cell_at;
use super::rules::{Position, SERVE_PAUSE};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::{Point, Space};

const CODES: [&str; 4] = ["empty", "brick", "paddle", "ball"];
const EXTRA: [&str; 7] = ["ball_x", "ball_y", "drift", "rising", "paddle_x", "lives", "pause"];

impl Tensor for Breakout {
    fn space(&self) -> Option<Space> {
        space((self.rows as usize, self.columns as usize), &CODES, &EXTRA, Shift::ALL.len())
    }

    fn observe(&self, view: &Position, _: usize, into: &mut Observation) {
        let (grid, ball) = (into.blank((self.rows * self.columns) as usize), view.ball);
        let mut paint =
            |Point { row, column }, code| grid[row * self.columns as usize + column] = code;
        let bricks = self.wall_cells().filter(|&(_, row, column)| view.wall.has(row, column));
        bricks.for_each(|(cell, ..)| paint(cell, 1));
        let span = self.paddle_span(view.slot);
        for x in span.clone().step_by(CELL as usize).chain([span.end - 1]) {
            paint(cell_at(x, self.paddle_top()), 2);
        }
        let (x, y) = (ball.x + BALL / 2, ball.y + BALL / 2);
        paint(cell_at(x, y), 3);
        into.share(x, self.columns * CELL);
        into.share(y, self.rows * CELL);
        into.share(ball.drift, MAX_DRIFT);
        into.flag(ball.is_rising);
        into.share(self.paddle.centre(view.slot), self.columns * CELL);
        into.share(view.lives, self.lives);
        into.share(view.pause, SERVE_PAUSE);
    }

    fn action(&self, listed: &Shift) -> Option<usize> {
        Shift::ALL.iter().position(|shift| shift == listed)
    }
}
