//! The board, with a row for each heap, and the panel.

use super::notation::LETTERS;
use super::rules::{LARGEST_HEAP, PLAYERS};
use super::{Heaps, Nim, Take};
use crate::game::{Change, Event, Picture, Progress};
use crate::prose::counted;
use crate::protocol::{Board, CellKind, Number, Point, Scalars};

/// The colour of a seat that the game lacks is nobody's.
const COUNTER: CellKind = CellKind::Piece2;

impl Picture for Nim {
    fn board(&self, view: &Heaps) -> Board {
        let kind = |Point { row, column }| {
            if column < view.sizes[row] { COUNTER } else { CellKind::Empty }
        };
        Board {
            row_labels: LETTERS[..self.heaps].iter().map(|&letter| letter.into()).collect(),
            column_labels: (1..=LARGEST_HEAP).map(|number| number.to_string().into()).collect(),
            ..Board::from_fn(self.heaps, LARGEST_HEAP, kind)
        }
    }

    fn cells(&self, _: &Heaps, named: &Take) -> Vec<Point> {
        vec![Point::new(named.heap, named.left)]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let size = change.before.counters() - change.after.counters();
        let text = format!("{} takes {}", PLAYERS[change.seat], counted(size, "counter"));
        Some(Event { text: text.into(), size, big: change.after.counters() == 0 })
    }

    fn stats(&self, view: &Heaps) -> Scalars {
        Scalars::default().with("counters", view.counters())
    }

    fn progress_style(&self) -> Progress {
        Progress::Sparkline { label: "counters" }
    }

    fn progress(&self, view: &Heaps, _: usize) -> Number {
        (view.counters() as u32).into()
    }
}
