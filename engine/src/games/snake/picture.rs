//! The board and the panel.

use super::grid::{Cell, Direction};
use super::{Position, Snake};
use crate::game::{Change, Event, Notation, Picture, Progress, Rules};
use crate::protocol::{Board, BoardPath, CellKind, Number, PathKind, Point, Scalars};

/// The longest side that is taken to fit any screen.
const FITS_SCREEN: usize = 20;
/// Every length that is a multiple of this is a big event.
const MILESTONE: usize = 50;
/// In percent. A finer bar would repeat the stats, and lengthen most patches between frames.
const PROGRESS_STEP: usize = 5;

impl Picture for Snake {
    fn board(&self, view: &Position) -> Board {
        let mut board = Board::from_fn(self.grid.height, self.grid.width, |_| CellKind::Empty);
        let cells: Vec<_> = view.body().rev().map(Cell::point).collect();
        let mut paint = |Point { row, column }, kind| board.cells[row][column] = kind;
        cells.iter().for_each(|&point| paint(point, CellKind::SnakeBody));
        paint(cells[0], CellKind::SnakeHead);
        if let Some(apple) = view.apple() {
            paint(apple.point(), CellKind::Apple);
        }
        board.focus = (board.rows.max(board.columns) > FITS_SCREEN).then_some(cells[0]);
        // A crash turns the head without moving it.
        let heading = view.crash().map(|_| self.notation(&view.heading()));
        board.paths = vec![BoardPath { kind: PathKind::Body, cells, heading }];
        board
    }

    /// A move into the wall gives the head's own cell.
    fn cells(&self, view: &Position, named: &Direction) -> Vec<Point> {
        vec![self.grid.step(view.head(), *named).unwrap_or(view.head()).point()]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (after, length) = (change.after, change.after.length());
        if after.crash().is_some() || length >= self.goal {
            return Some(Event { text: self.ending(after).reason, size: 0, big: true });
        }
        (length > change.before.length()).then(|| {
            let big = length.is_multiple_of(MILESTONE);
            let text = if big { format!("grew to {length}").into() } else { "ate an apple".into() };
            Event { text, size: 1, big }
        })
    }

    fn stats(&self, view: &Position) -> Scalars {
        Scalars::default().with("length", view.length()).with("goal", self.goal)
    }

    fn progress_style(&self) -> Progress {
        Progress::Standings { unit: "% of the goal", maximum: 100.into(), shared: false }
    }

    fn progress(&self, view: &Position, _: usize) -> Number {
        let percent = (100 * view.length() / self.goal).min(100);
        ((percent - percent % PROGRESS_STEP) as u32).into()
    }
}
