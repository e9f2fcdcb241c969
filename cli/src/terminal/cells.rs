//! One cell of a board as painted text.

use std::collections::HashMap;

use super::palette;
use super::style::paint;
use crate::protocol::{Board, BoardPath, CellKind, CellNote, Overlay, Point, SessionInfo};

/// A glyph, with a highlight's signs on either side.
const PIECE_WIDTH: usize = 3;
/// Two columns are about a square, so solid cells join up.
const SOLID_WIDTH: usize = 2;
const TILE_WIDTH: usize = 7;
const MOST_WIDTH: usize = 24;

/// What a board says about its cells besides their kinds.
pub struct Painter<'a> {
    session: &'a SessionInfo,
    /// The columns that each cell takes.
    pub width: usize,
    overlays: HashMap<Point, Overlay>,
    labels: HashMap<Point, &'a str>,
    notes: HashMap<Point, &'a CellNote>,
    /// For the cells of a path: the place on its gradient, and its shape.
    links: HashMap<Point, (f64, &'static str)>,
}

impl<'a> Painter<'a> {
    pub fn new(board: &'a Board, session: &'a SessionInfo) -> Self {
        let notes = board.details.iter().map(|note| (Point::new(note.row, note.column), note));
        let labels =
            board.labels.iter().map(|label| (Point::new(label.row, label.column), &*label.text));
        let labels: HashMap<_, _> = labels
            .chain(notes.clone().filter_map(|(point, note)| Some((point, note.label.as_deref()?))))
            .collect();
        let has =
            |wanted: fn(CellKind) -> bool| board.cells.iter().flatten().any(|&kind| wanted(kind));
        let width = if has(palette::is_solid) {
            SOLID_WIDTH
        } else if has(|kind| kind == CellKind::Tile) {
            labels
                .values()
                .map(|label| label.len() + 2)
                .max()
                .unwrap_or(0)
                .clamp(TILE_WIDTH, MOST_WIDTH)
        } else {
            PIECE_WIDTH
        };
        Self {
            session,
            width,
            overlays: board.overlays.iter().map(|mark| (mark.point(), mark.overlay)).collect(),
            labels,
            notes: notes.collect(),
            links: board.paths.iter().flat_map(links).collect(),
        }
    }

    pub fn cell(&self, point: Point, kind: CellKind) -> String {
        let (note, link, overlay) =
            (self.notes.get(&point), self.links.get(&point), self.overlays.get(&point));
        let order =
            note.and_then(|note| note.order).map(|order| order.get()).or(link.map(|link| link.0));
        let (glyph, mut style) = palette::cell(kind, self.session);
        let label = self.labels.get(&point).copied();
        if let Some(colour) = palette::shade(kind, order, label) {
            style = style.fg_color(Some(colour)).bold();
        }
        let ground = ([' ', ' '], palette::ground(kind, note.and_then(|note| note.tint)));
        let ([left, right], behind) = overlay.map_or(ground, |&overlay| palette::overlay(overlay));
        let text = match (self.width, label) {
            (SOLID_WIDTH, _) if overlay == Some(&Overlay::Rejected) => format!("{left}{right}"),
            (SOLID_WIDTH, Some(label)) => format!("{label:SOLID_WIDTH$}"),
            (SOLID_WIDTH, None) => solid(kind, glyph, note.copied(), link.map(|link| link.1)),
            (width, label) => {
                format!(
                    "{left}{:^inner$}{right}",
                    label.map_or(glyph.to_string(), Into::into),
                    inner = width - 2
                )
            }
        };
        paint(style.bg_color(Some(behind)), String::from_iter(text.chars().take(self.width)))
    }
}

fn solid(kind: CellKind, glyph: char, note: Option<&CellNote>, link: Option<&str>) -> String {
    let joins =
        |side: &str| note.is_some_and(|note| note.connections.iter().any(|own| own == side));
    match (kind, note.and_then(|note| note.extent.as_deref()), link) {
        (_, Some(&[left, top, right, bottom]), _) => {
            quadrants([left, right, top, bottom].map(|side| side.get()))
        }
        (CellKind::SnakeBody, _, Some(shape)) => shape.into(),
        (CellKind::SnakeHead, _, Some(shape)) => {
            String::from_iter([glyph].into_iter().chain(shape.chars().skip(1)))
        }
        // A gap parts one brick from the next.
        (CellKind::Brick, ..) if !joins("right") => format!("{glyph} "),
        (CellKind::Apple | CellKind::Empty, ..) => format!("{glyph} "),
        _ => format!("{glyph}{glyph}"),
    }
}

/// The quarters of a cell whose middles a box covers.
fn quadrants([left, right, top, bottom]: [f64; 4]) -> String {
    let halves = |from: f64, to: f64| [0.25, 0.75].map(|middle| from <= middle && middle < to);
    let block = match halves(top, bottom) {
        [true, true] => '█',
        [true, false] => '▀',
        [false, true] => '▄',
        [false, false] => ' ',
    };
    String::from_iter(halves(left, right).map(|is_covered| if is_covered { block } else { ' ' }))
}

fn links(path: &BoardPath) -> impl Iterator<Item = (Point, (f64, &'static str))> {
    let cells = &path.cells;
    cells.iter().enumerate().map(|(place, &cell)| {
        let neighbours = &cells[place.saturating_sub(1)..cells.len().min(place + 2)];
        let joins =
            |side: fn(&Point, &Point) -> bool| neighbours.iter().any(|other| side(other, &cell));
        let sides = [
            joins(|other, own| other.row < own.row),
            joins(|other, own| other.row > own.row),
            joins(|other, own| other.column < own.column),
            joins(|other, own| other.column > own.column),
        ];
        let shape = match sides {
            [true, true, ..] => "┃ ",
            [true, _, true, _] => "┛ ",
            [true, _, _, true] => "┗━",
            [_, true, true, _] => "┓ ",
            [_, true, _, true] => "┏━",
            [.., true, true] => "━━",
            [true, ..] => "╹ ",
            [_, true, ..] => "╻ ",
            [.., true] => "╺━",
            _ => "╸ ",
        };
        (cell, (place as f64 / (cells.len() - 1).max(1) as f64, shape))
    })
}
