//! The board and the panel.

use super::notation::{NAMES, NUMBERS};
use super::rules::{LINES, has_line, members};
use super::{Cell, Position, TicTacToe};
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{Board, CellKind, Label, Number, Overlay, Point, Scalars};

fn point(cell: Cell) -> Point {
    Point::new(cell.index() / 3, cell.index() % 3)
}

/// The empty cells that would complete a line for `seat`.
fn threats(position: &Position, seat: usize) -> usize {
    let completes = |cell: &&Cell| has_line(position.marks(seat) | cell.bit());
    members(position.empty()).iter().filter(completes).count()
}

impl Picture for TicTacToe {
    fn board(&self, view: &Position) -> Board {
        let mut board = Board::from_fn(3, 3, |Point { row, column }| {
            let owner = view.owner(Cell((3 * row + column) as u8));
            owner.map_or(CellKind::Empty, |seat| CellKind::PIECES[seat])
        });
        let label = |&cell: &Cell| {
            let Point { row, column } = point(cell);
            Label { row, column, text: NUMBERS[cell.index()].into() }
        };
        board.labels = members(view.empty()).iter().map(label).collect();
        for (line, _) in view.completed_lines() {
            members(line).iter().for_each(|&cell| board.mark(point(cell), Overlay::Winning));
        }
        board
    }

    fn cells(&self, _: &Position, named: &Cell) -> Vec<Point> {
        vec![point(*named)]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (effect, big) = if change.after.is_lost() {
            (" and wins", true)
        } else if threats(change.after, change.seat) >= 2 {
            (" and forks", true)
        } else if has_line(change.before.opponent | change.played.bit()) {
            (" and blocks", false)
        } else {
            ("", false)
        };
        let text = [change.before.player(), " takes ", NAMES[change.played.index()], effect];
        Some(Event { text: text.concat().into(), size: 0, big })
    }

    fn stats(&self, view: &Position) -> Scalars {
        Scalars::default().with("empty", view.empty().count_ones())
    }

    fn progress_style(&self) -> Progress {
        Progress::Standings {
            unit: "open lines",
            maximum: (LINES.len() as u32).into(),
            shared: false,
        }
    }

    fn progress(&self, view: &Position, seat: usize) -> Number {
        view.open_lines(seat).into()
    }
}
