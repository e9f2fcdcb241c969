//! The board, the stills of a slide, and the panel.

use super::tiles::{Direction, MAX_SIDE, Slide, Tiles, number};
use super::{Position, Twenty48};
use crate::bits::members;
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{
    Board, CellKind, CellNote, Number, Overlay, Point, Scalars, TransitionStill,
};

/// The doublings from one end of the colour gradient to the other: from 2 to 131072.
const GRADIENT: u8 = 16;
/// Making a tile of this rank or more is an event, as is any new largest tile.
const NOTABLE_RANK: u8 = 7;

fn point(cell: usize) -> Point {
    Point::new(cell / MAX_SIDE, cell % MAX_SIDE)
}

fn mark(board: &mut Board, cells: u64, overlay: Overlay) {
    members(cells).for_each(|cell| board.mark(point(cell), overlay));
}

impl Twenty48 {
    fn draw(&self, tiles: &Tiles) -> Board {
        let kind = |Point { row, column }| match tiles.rank(row * MAX_SIDE + column) {
            0 => CellKind::Empty,
            _ => CellKind::Tile,
        };
        let note = |cell| {
            let (Point { row, column }, rank) = (point(cell), tiles.rank(cell));
            let order = Number::new(f64::from(GRADIENT.min(rank - 1)) / f64::from(GRADIENT));
            let label = number(rank).to_string().into();
            CellNote { row, column, order: Some(order), label: Some(label), ..CellNote::default() }
        };
        let details = members(tiles.occupied()).map(note).collect();
        Board { details, ..Board::from_fn(self.grid.height, self.grid.width, kind) }
    }

    fn slide_of(&self, change: &Change<Self>) -> Slide {
        self.grid.slide(&change.before.tiles, *change.played)
    }
}

impl Picture for Twenty48 {
    fn board(&self, view: &Position) -> Board {
        let mut board = self.draw(&view.tiles);
        let winning =
            members(view.tiles.occupied()).filter(|&cell| view.tiles.rank(cell) >= self.target);
        winning.for_each(|cell| board.mark(point(cell), Overlay::Winning));
        board
    }

    /// The middle of the side that the tiles slide to. The four differ even on 2x2.
    fn cells(&self, _: &Position, named: &Direction) -> Vec<Point> {
        let (bottom, right) = (self.grid.height - 1, self.grid.width - 1);
        vec![match named {
            Direction::Up => Point::new(0, right.div_ceil(2)),
            Direction::Down => Point::new(bottom, right / 2),
            Direction::Left => Point::new(bottom / 2, 0),
            Direction::Right => Point::new(bottom.div_ceil(2), right),
        }]
    }

    /// The merged tiles and the new one.
    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        let slide = self.slide_of(change);
        let new = change.after.tiles.occupied() & !slide.tiles.occupied();
        mark(board, slide.merged | new, Overlay::Changed);
    }

    /// The tiles close up, and then merge. The new tile comes with the frame's own board.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let (before, slide) = (&change.before.tiles, self.slide_of(change));
        let closed = self.grid.close_up(before, *change.played);
        let slid = (closed != *before).then(|| self.draw(&closed));
        let merged = (slide.merged != 0).then(|| {
            let mut board = self.draw(&slide.tiles);
            mark(&mut board, slide.merged, Overlay::Changed);
            board
        });
        slid.into_iter()
            .chain(merged)
            .map(|board| TransitionStill { board, weight: 1.into() })
            .collect()
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let slide = self.slide_of(change);
        let made = slide.made().max()?;
        let is_record = made > change.before.tiles.largest();
        (is_record || made >= NOTABLE_RANK).then(|| Event {
            text: format!("{} makes {}", change.played.name(), number(made)).into(),
            size: slide.merged.count_ones() as usize,
            big: made >= self.target || (is_record && made >= NOTABLE_RANK),
        })
    }

    fn stats(&self, view: &Position) -> Scalars {
        Scalars::default()
            .with("score", self.progress(view, 0))
            .with("largest", number(view.tiles.largest()) as f64)
            .with("empty", self.grid.vacancies(&view.tiles))
    }

    fn progress_style(&self) -> Progress {
        Progress::Sparkline { label: "score" }
    }

    fn progress(&self, view: &Position, _: usize) -> Number {
        Number::new(view.score as f64)
    }
}
