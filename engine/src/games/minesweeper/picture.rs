//! The board and the panel.

use super::field::{Field, Status};
use super::grid::Cell;
use super::rules::{Click, Minesweeper};
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{
    Board, CellKind, CellNote, Number, Overlay, Point, Scalars, Text, TransitionStill,
};

const NUMBERS: [&str; 9] = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
/// A board with a longer side may not fit a screen. It gets a focus, and no stills.
const LONGEST_WHOLE_SIDE: usize = 32;
/// The cells that a move must open to be told as an event.
const CASCADE: usize = 8;
const RIPPLES: usize = 3;

fn line_labels(count: usize) -> Vec<Text> {
    (1..=count).map(|line| line.to_string().into()).collect()
}

fn newly_open(change: &Change<Minesweeper>) -> impl Iterator<Item = Cell> {
    change.after.cells_with(Status::Open).filter(|&cell| change.before[cell].is_covered())
}

impl Minesweeper {
    fn is_large(&self) -> bool {
        self.grid.width.max(self.grid.height) > LONGEST_WHOLE_SIDE
    }

    /// A board that shows each cell as the field that `source` gives for it has it.
    fn draw<'f>(&self, source: impl Fn(Cell) -> &'f Field) -> Board {
        let mut board = Board::from_fn(self.grid.height, self.grid.width, |point| {
            let cell = self.grid.cell(point);
            let field = source(cell);
            match self.shows_mine(field, cell) {
                true if field.exploded.is_some() => CellKind::Mine,
                true => CellKind::Flag,
                false if field[cell].is_flagged => CellKind::Flag,
                false if field[cell].is_covered() => CellKind::Covered,
                false => CellKind::Revealed,
            }
        });
        let note = |cell| {
            let number = usize::from(source(cell)[cell].number);
            (number > 0).then(|| {
                let Point { row, column } = self.grid.point(cell);
                CellNote { row, column, label: Some(NUMBERS[number].into()), ..CellNote::default() }
            })
        };
        board.details = self.grid.cells().filter_map(note).collect();
        (board.row_labels, board.column_labels) =
            (line_labels(board.rows), line_labels(board.columns));
        board
    }
}

impl Picture for Minesweeper {
    fn board(&self, field: &Field) -> Board {
        let focus = field.latest.filter(|_| self.is_large()).map(|cell| self.grid.point(cell));
        Board { focus, ..self.draw(|_| field) }
    }

    fn cells(&self, _: &Field, click: &Click) -> Vec<Point> {
        vec![self.grid.point(click.cell)]
    }

    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        for cell in newly_open(change).chain(change.after.exploded) {
            board.mark(self.grid.point(cell), Overlay::Changed);
        }
    }

    /// A cascade spreads outwards from the click.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        if self.is_large() || change.after.opened - change.before.opened < CASCADE {
            return Vec::new();
        }
        let distance = |cell| self.grid.distance(change.played.cell, cell);
        let reach = newly_open(change).map(distance).max().unwrap_or(0);
        let ripples = reach.min(RIPPLES);
        let still = |ripple| {
            let has_opened = |cell| {
                !change.after[cell].is_covered() && distance(cell) <= reach * ripple / ripples
            };
            let board =
                self.draw(|cell| if has_opened(cell) { change.after } else { change.before });
            TransitionStill { board, weight: Number::new(1.0) }
        };
        (1..ripples).map(still).collect()
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (after, name) = (change.after, |cell| self.grid.name(cell));
        let (size, big) = (after.opened - change.before.opened, self.is_over(after));
        let text = match after.exploded {
            Some(mine) => format!("{} is a mine", name(mine)),
            None if big => format!("{} clears the board", name(change.played.cell)),
            None if size >= CASCADE => format!("{} opens {size} cells", name(change.played.cell)),
            None => return None,
        };
        Some(Event { text: text.into(), size, big })
    }

    fn stats(&self, field: &Field) -> Scalars {
        Scalars::default()
            .with("mines", self.mines)
            .with("flags", field.flags)
            .with("to_open", self.left_to_open(field))
    }

    fn progress_style(&self) -> Progress {
        let maximum = Number::new((self.grid.area() - self.mines) as f64);
        Progress::Standings { unit: "open", maximum, shared: false }
    }

    fn progress(&self, field: &Field, _: usize) -> Number {
        Number::new(field.opened as f64)
    }
}
