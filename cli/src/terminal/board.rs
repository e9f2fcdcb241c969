//! A board as lines of text, three columns to a cell.

use std::collections::HashMap;

use super::palette;
use super::style::{FAINT, paint};
use crate::protocol::{Board, CellKind, Layout, Overlay, Point, SessionInfo};

const CELL_WIDTH: usize = 3;
/// From one hexagon to the next, which must be even to be halved.
const HEX_PITCH: usize = 4;

/// What a board says about its cells besides their kinds.
struct Painter<'a> {
    board: &'a Board,
    session: &'a SessionInfo,
    overlays: HashMap<Point, Overlay>,
    labels: HashMap<Point, &'a str>,
    tints: HashMap<Point, usize>,
}

impl<'a> Painter<'a> {
    fn new(board: &'a Board, session: &'a SessionInfo) -> Self {
        let notes = board.details.iter().map(|note| (Point::new(note.row, note.column), note));
        let labels =
            board.labels.iter().map(|label| (Point::new(label.row, label.column), &*label.text));
        Self {
            board,
            session,
            overlays: board.overlays.iter().map(|mark| (mark.point(), mark.overlay)).collect(),
            labels: labels
                .chain(
                    notes.clone().filter_map(|(point, note)| Some((point, note.label.as_deref()?))),
                )
                .collect(),
            tints: notes.filter_map(|(point, note)| Some((point, note.tint?))).collect(),
        }
    }

    fn cell(&self, point: Point, kind: CellKind) -> String {
        let (glyph, style) = palette::cell(kind, self.session);
        let ground = ([' ', ' '], palette::ground(kind, self.tints.get(&point).copied()));
        let ([left, right], behind) =
            self.overlays.get(&point).map_or(ground, |&overlay| palette::overlay(overlay));
        let face = self.labels.get(&point).map_or(glyph.to_string(), |&label| label.to_owned());
        let text: String = format!("{left}{face}{right}").chars().take(CELL_WIDTH).collect();
        paint(style.bg_color(Some(behind.into())), text)
    }

    /// The line of text that a cell is on, and the column where it starts.
    fn place(&self, Point { row, column }: Point) -> (usize, usize) {
        let offset = |index: usize| self.board.offsets.get(index).copied().unwrap_or(0);
        match self.board.layout {
            Layout::Square => (row, column * CELL_WIDTH),
            Layout::Pointy => (row, column * HEX_PITCH + offset(row) * HEX_PITCH / 2),
            Layout::Flat => (2 * row + offset(column), column * (HEX_PITCH + 1)),
        }
    }
}

pub fn board(board: &Board, session: &SessionInfo) -> Vec<String> {
    let painter = Painter::new(board, session);
    let margin = board.row_labels.iter().map(|label| label.len() + 1).max().unwrap_or(0);
    let mut pieces = Vec::new();
    for (row, kinds) in board.cells.iter().enumerate() {
        for (column, &kind) in kinds.iter().enumerate().filter(|(_, kind)| **kind != CellKind::Void)
        {
            let point = Point::new(row, column);
            pieces.push((painter.place(point), painter.cell(point, kind)));
        }
    }
    let below = pieces.iter().map(|((line, _), _)| line + 1).max().unwrap_or(0);
    for (column, label) in board.column_labels.iter().enumerate() {
        let (_, start) = painter.place(Point::new(board.rows - 1, column));
        pieces.push(((below, start), paint(FAINT, format_args!("{label:^CELL_WIDTH$}"))));
    }
    pieces.sort();

    let left = pieces.iter().map(|((_, start), _)| *start).min().unwrap_or(0);
    let line = |pieces: &[((usize, usize), String)]| {
        let ((number, _), _) = pieces[0];
        let label =
            board.row_labels.get(number).filter(|_| board.layout != Layout::Flat && number < below);
        let (mut text, mut end) = (
            paint(
                FAINT,
                format_args!(
                    "{:>margin$}",
                    label.map_or(String::new(), |label| format!("{label} "))
                ),
            ),
            left,
        );
        for ((_, start), piece) in pieces {
            text += &format!("{:gap$}{piece}", "", gap = start - end);
            end = start + CELL_WIDTH;
        }
        text
    };
    pieces.chunk_by(|((a, _), _), ((b, _), _)| a == b).map(line).collect()
}
