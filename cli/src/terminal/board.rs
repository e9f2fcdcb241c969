//! A board as lines of text.

use std::ops::Range;

use super::cells::Painter;
use super::style::{FAINT, paint};
use crate::protocol::{Board, CellKind, Layout, Point, SessionInfo};

/// From one hexagon to the next, which must be even to be halved.
const HEX_PITCH: usize = 4;

/// The text that a board may take.
#[derive(Clone, Copy)]
pub struct Space {
    pub lines: usize,
    pub columns: usize,
}

impl Space {
    pub const ENDLESS: Self = Self { lines: usize::MAX, columns: usize::MAX };
}

/// The line of text that a cell is on, and the column where it starts.
fn place(board: &Board, Point { row, column }: Point, width: usize) -> (usize, usize) {
    let offset = |index: usize| board.offsets.get(index).map_or(0, |&offset| offset.min(1024));
    let pitch = HEX_PITCH.max(width);
    match board.layout {
        Layout::Square => (row, column * width),
        Layout::Pointy => (row, column * pitch + offset(row) * pitch / 2),
        Layout::Flat => (2 * row + offset(column), column * (pitch + 1)),
    }
}

/// As many of `count` cells as fit, around the focus. The window moves in jumps, to spare the eye.
fn window(count: usize, fitting: usize, focus: Option<usize>) -> Range<usize> {
    let Some(focus) = focus.filter(|_| count > fitting) else { return 0..count };
    let jump = fitting.div_ceil(3).max(1);
    let start = (focus - focus % jump).saturating_sub(jump).min(count - fitting);
    start..start + fitting
}

/// A board is cropped to `space` around its `focus`. With none it keeps its bottom, as a well must.
pub fn board(board: &Board, session: &SessionInfo, space: Space) -> Vec<String> {
    let painter = Painter::new(board, session);
    let (width, focus) = (painter.width, board.focus);
    let margin = board.row_labels.iter().map(|label| label.len() + 1).max().unwrap_or(0).min(8);
    let height = board.cells.len();
    let rows = window(height, space.lines, Some(focus.map_or(height, |focus| focus.row)));
    let fitting = space.columns.saturating_sub(margin) / width;
    let columns =
        window(board.cells.first().map_or(0, Vec::len), fitting, focus.map(|focus| focus.column));
    let mut pieces = Vec::new();
    for row in rows.clone() {
        let kinds = board.cells[row].iter().enumerate().take(columns.end).skip(columns.start);
        for (column, &kind) in kinds.filter(|(_, kind)| **kind != CellKind::Void) {
            let point = Point::new(row, column);
            pieces.push((place(board, point, width), painter.cell(point, kind)));
        }
    }
    let below = pieces.iter().map(|((line, _), _)| line + 1).max().unwrap_or(0);
    for (column, label) in
        board.column_labels.iter().enumerate().take(columns.end).skip(columns.start)
    {
        let (_, start) = place(board, Point::new(rows.end.saturating_sub(1), column), width);
        pieces.push(((below, start), paint(FAINT, format_args!("{label:^width$}"))));
    }
    pieces.sort();

    let left = pieces.iter().map(|((_, start), _)| *start).min().unwrap_or(0);
    let line = |pieces: &[((usize, usize), String)]| {
        let ((number, _), _) = pieces[0];
        let label =
            board.row_labels.get(number).filter(|_| board.layout != Layout::Flat && number < below);
        let label = label.map_or(String::new(), |label| format!("{label} "));
        let (mut text, mut end) = (paint(FAINT, format_args!("{label:>margin$}")), left);
        for ((_, start), piece) in pieces {
            text += &" ".repeat(start - end);
            text += piece;
            end = start + width;
        }
        text
    };
    pieces.chunk_by(|((a, _), _), ((b, _), _)| a == b).map(line).collect()
}
