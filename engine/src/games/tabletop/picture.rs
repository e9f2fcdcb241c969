//! The table, and a board with one cell for each stack.

use super::Tabletop;
use super::operation::Operation;
use super::package::Place;
use super::position::{Piece, Position};
use super::sight::View;
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::table::{self, Conversion, Stack, Table};
use crate::protocol::{Board, CellKind, Number, Point, Scalars};

/// The claims in a frame. `view` gives more.
const CLAIMS_SHOWN: usize = 16;

impl Tabletop {
    fn columns(&self) -> usize {
        (self.layout.places.len() - 1).isqrt() + 1
    }

    fn cell(&self, place: usize) -> Point {
        Point::new(place / self.columns(), place % self.columns())
    }

    fn place_in(&self, Point { row, column }: Point) -> Option<usize> {
        let place = row.checked_mul(self.columns())?.checked_add(column)?;
        (column < self.columns() && place < self.layout.places.len()).then_some(place)
    }

    fn drawn_stack(&self, position: &Position, number: usize) -> Stack {
        let place = &self.layout.places[number];
        let [x, y] = place.corner.unwrap_or_default().map(Number::new);
        let [width, height] = place.size.map(Number::new);
        let pieces =
            position.stack(number).iter().map(|&piece| self.drawn_piece(position, place, piece));
        Stack {
            path: place.path.to_string().into(),
            zone: place.zone.to_string().into(),
            cell: self.cell(number),
            x,
            y,
            width,
            height,
            owner: place.owner,
            free: place.is_free,
            score: place.is_score,
            pieces: pieces.collect(),
        }
    }

    fn drawn_piece(&self, position: &Position, place: &Place, piece: Piece) -> table::Piece {
        let conversion = position.conversions.get(&piece.object).map(|it| Conversion::clone(it));
        let [width, height] = self.part(piece).size.map(Number::new);
        table::Piece {
            object: piece.object,
            kind: self.part(piece).kind.clone().into(),
            facing: piece.facing,
            facings: place.facings(self.part(piece)).collect(),
            width,
            height,
            part: self.known_part(piece).map(|part| table::Part {
                id: part.id.clone().into(),
                label: part.label.clone().into(),
                color: part.color.clone().map(Into::into),
                properties: conversion
                    .as_ref()
                    .map_or(&*part.properties, |it| &it.properties)
                    .clone(),
            }),
            granted: (0..self.seats).filter(|seat| piece.granted >> seat & 1 == 1).collect(),
            conversion,
        }
    }
}

impl Picture for Tabletop {
    fn board(&self, view: &View) -> Board {
        let rows = self.layout.places.len().div_ceil(self.columns());
        Board::from_fn(rows, self.columns(), |cell| {
            match self.place_in(cell).map(|place| view.position.stack(place).last()) {
                None => CellKind::Void,
                Some(None) => CellKind::Empty,
                Some(Some(top)) if top.is_hidden => CellKind::Covered,
                Some(Some(_)) => CellKind::Revealed,
            }
        })
    }

    fn table(&self, View { viewer, position }: &View) -> Option<Box<Table>> {
        let [width, height] = self.layout.size.map(Number::new);
        let first_to_agree = position.mover + self.seats - position.agreed;
        Some(Box::new(Table {
            viewer: *viewer,
            width,
            height,
            stacks: (0..self.layout.places.len())
                .map(|place| self.drawn_stack(position, place))
                .collect(),
            claims: position.claims.latest(CLAIMS_SHOWN),
            retired: position.retired.clone(),
            agreed: (0..position.agreed).map(|turn| (first_to_agree + turn) % self.seats).collect(),
        }))
    }

    fn moves_near(&self, view: &View, cell: Point, index: Option<usize>) -> Vec<Operation> {
        self.place_in(cell)
            .map(|place| self.listed_at(&view.position, place, index))
            .unwrap_or_default()
    }

    fn cells(&self, view: &View, named: &Operation) -> Vec<Point> {
        let from =
            named.piece().map(|piece| self.locate(&view.position, piece, 1).map(|run| run.place));
        let to = match named {
            Operation::Move { to: path, .. } | Operation::Shuffle(path) => {
                Some(self.place_at(path))
            }
            _ => None,
        };
        from.into_iter().chain(to).flatten().map(|place| self.cell(place)).collect()
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        Some(self.announcement(change))
    }

    fn stats(&self, view: &View) -> Scalars {
        let pieces = &view.position.pieces;
        let hidden = pieces.iter().filter(|piece| piece.is_hidden).count();
        Scalars::default().with("pieces", pieces.len()).with("hidden", hidden)
    }

    fn progress_style(&self) -> Progress {
        let maximum = (self.layout.start.pieces.len().max(1) as u32).into();
        Progress::Standings { unit: "in hand", maximum, shared: false }
    }

    fn progress(&self, view: &View, seat: usize) -> Number {
        let own =
            self.layout.places.iter().enumerate().filter(|(_, place)| place.owner == Some(seat));
        own.map(|(place, _)| view.position.span(place).len() as u32).sum::<u32>().into()
    }
}
