//! A board as lines of text, three columns to a cell.

use std::collections::HashMap;

use super::palette;
use super::style::{FAINT, paint};
use crate::protocol::{Board, Point, SessionInfo};

pub fn board(board: &Board, session: &SessionInfo) -> Vec<String> {
    let overlays: HashMap<_, _> =
        board.overlays.iter().map(|mark| (mark.point(), mark.overlay)).collect();
    let labels: HashMap<_, _> = board
        .labels
        .iter()
        .map(|label| (Point::new(label.row, label.column), &label.text))
        .collect();
    let cell = |point: Point| {
        let (glyph, style) = palette::cell(board.cells[point.row][point.column], session);
        let plain = ([' ', ' '], palette::BOARD);
        let ([left, right], behind) =
            overlays.get(&point).map_or(plain, |&overlay| palette::overlay(overlay));
        let face = labels.get(&point).map_or(glyph.to_string(), |label| label.to_string());
        let text: String = format!("{left}{face}{right}").chars().take(3).collect();
        paint(style.bg_color(Some(behind.into())), text)
    };

    let margin = board.row_labels.iter().map(|label| label.len() + 1).max().unwrap_or(0);
    let row = |row: usize| {
        let label = board.row_labels.get(row).map(|label| format!("{label} ")).unwrap_or_default();
        let cells: String =
            (0..board.columns).map(|column| cell(Point::new(row, column))).collect();
        paint(FAINT, format_args!("{label:>margin$}")) + &cells
    };
    let mut lines: Vec<String> = (0..board.rows).map(row).collect();
    if !board.column_labels.is_empty() {
        let labels: String =
            board.column_labels.iter().map(|label| format!("{label:^3}")).collect();
        lines.push(paint(FAINT, format_args!("{:margin$}{labels}", "")));
    }
    lines
}
