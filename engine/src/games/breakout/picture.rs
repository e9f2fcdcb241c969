//! The board and the panel.

use std::ops::Range;

use super::field::{BALL, Breakout, CELL};
use super::paddle::Shift;
use super::rules::Position;
use super::wall::Wall;
use crate::game::{Change, Event, Picture, Progress};
use crate::prose::counted;
use crate::protocol::{
    Board, CellKind, CellNote, Number, Overlay, Point, Scalars, TransitionStill,
};

const PADDLE_HEIGHT: i32 = CELL / 2;
/// A field with a longer side may not fit a screen.
const SCREEN_SIDE: i32 = 24;

pub(super) fn cell_at(x: i32, y: i32) -> Point {
    Point::new((y / CELL) as usize, (x / CELL) as usize)
}

/// The cells that a stretch along one axis covers, each with the part of it that is covered.
fn covered(stretch: Range<i32>) -> impl Iterator<Item = (usize, [Number; 2])> {
    (stretch.start / CELL..=(stretch.end - 1) / CELL).map(move |cell| {
        let share = |at: i32| f64::from((at - cell * CELL).clamp(0, CELL)) / f64::from(CELL);
        (cell as usize, [stretch.start, stretch.end].map(|at| Number::new(share(at))))
    })
}

fn draw_box(board: &mut Board, kind: CellKind, across: Range<i32>, down: Range<i32>) {
    for (row, [top, bottom]) in covered(down) {
        for (column, [left, right]) in covered(across.clone()) {
            board.cells[row][column] = kind;
            let extent = Some(vec![left, top, right, bottom]);
            board.details.push(CellNote { row, column, extent, ..CellNote::default() });
        }
    }
}

fn draw_ball(board: &mut Board, x: i32, y: i32) {
    draw_box(board, CellKind::Ball, x..x + BALL, y..y + BALL);
}

impl Breakout {
    /// Each cell of the full wall, with its brick's row and column.
    pub(super) fn wall_cells(&self) -> impl Iterator<Item = (Point, i32, i32)> {
        (0..self.brick_rows).flat_map(move |row| {
            let y = (self.headroom + row) * CELL;
            (0..self.columns).map(move |cell| (cell_at(cell * CELL, y), row, cell / 2))
        })
    }

    pub(super) fn paddle_span(&self, slot: i32) -> Range<i32> {
        let left = self.paddle.centre(slot) - self.paddle.width / 2;
        left..left + self.paddle.width
    }

    pub(super) fn paddle_top(&self) -> i32 {
        self.floor() + BALL
    }

    /// All but the ball. The bricks' notes come first, so that a patch seldom has to move them.
    fn scenery(&self, wall: &Wall, slot: i32) -> Board {
        let mut board =
            Board::from_fn(self.rows as usize, self.columns as usize, |_| CellKind::Empty);
        for (cell, row, _) in self.wall_cells().filter(|&(_, row, column)| wall.has(row, column)) {
            let other_half = match cell.column % 2 {
                0 => (cell.column + 1 < board.columns).then_some("right"),
                _ => Some("left"),
            };
            board.cells[cell.row][cell.column] = CellKind::Brick;
            board.details.push(CellNote {
                row: cell.row,
                column: cell.column,
                order: Some(Number::new(f64::from(row) / f64::from((self.brick_rows - 1).max(1)))),
                connections: other_half.into_iter().map(Into::into).collect(),
                ..CellNote::default()
            });
        }
        let top = self.paddle_top();
        draw_box(&mut board, CellKind::Paddle, self.paddle_span(slot), top..top + PADDLE_HEIGHT);
        board
    }
}

fn loses_ball(change: &Change<Breakout>) -> bool {
    change.after.lives < change.before.lives
}

impl Picture for Breakout {
    fn board(&self, view: &Position) -> Board {
        let (mut board, ball) = (self.scenery(&view.wall, view.slot), view.ball);
        if view.lives > 0 {
            draw_ball(&mut board, ball.x, ball.y);
        }
        let is_large = self.rows.max(self.columns) > SCREEN_SIDE;
        board.focus = is_large.then(|| cell_at(ball.x, ball.y));
        board
    }

    /// The paddle's leading end after the move, or its middle if it stays.
    fn cells(&self, view: &Position, &shift: &Shift) -> Vec<Point> {
        let Range { start, end } = self.paddle_span(self.paddle.shifted(view.slot, shift));
        let x = match shift {
            Shift::Left => start,
            Shift::Stay => start.midpoint(end),
            Shift::Right => end - 1,
        };
        vec![cell_at(x, self.paddle_top())]
    }

    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        let (before, after) = (&change.before.wall, &change.after.wall);
        if after.count() < before.count() {
            self.wall_cells()
                .filter(|&(_, row, column)| before.has(row, column) && !after.has(row, column))
                .for_each(|(cell, ..)| board.mark(cell, Overlay::Changed));
        }
        if loses_ball(change) {
            let x = change.before.landing.x + BALL / 2;
            board.mark(cell_at(x, self.paddle_top()), Overlay::Changed);
        }
    }

    /// A lost ball, beside the paddle that missed it.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let miss = || {
            let slot = self.paddle.shifted(change.before.slot, *change.played);
            let mut board = self.scenery(&change.after.wall, slot);
            draw_ball(&mut board, change.before.landing.x, self.floor());
            TransitionStill { board, weight: 1.into() }
        };
        Vec::from_iter(loses_ball(change).then(miss))
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let after = change.after;
        let fallen = change.before.wall.count() - after.wall.count();
        let has_stalled =
            after.ball.y == self.floor() && change.before.landing.wall.count() > after.wall.count();
        let (text, big) = match fallen {
            _ if loses_ball(change) => (format!("ball lost, {} left", after.lives), true),
            0 => return None,
            _ if after.wall.is_cleared() => ("the wall is cleared".to_owned(), true),
            _ if has_stalled => ("a brick crumbles".to_owned(), false),
            _ => (format!("{} broken", counted(fallen, "brick")), false),
        };
        Some(Event { text: text.into(), size: fallen as usize, big })
    }

    fn stats(&self, view: &Position) -> Scalars {
        Scalars::default()
            .with("bricks", view.wall.count())
            .with("lives", view.lives)
            .with("spin", view.spin.unwrap_or_default())
    }

    fn progress_style(&self) -> Progress {
        let maximum = (self.brick_rows * self.bricks_in_row()).into();
        Progress::Standings { unit: "bricks left", maximum, shared: false }
    }

    fn progress(&self, view: &Position, _: usize) -> Number {
        view.wall.count().into()
    }
}
