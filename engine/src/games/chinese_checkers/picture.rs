//! The star and the panel.

use super::course::FULL_DISTANCE;
use super::notation::letter;
use super::rules::{NAMES, Pieces};
use super::star::{COLUMNS, Hole, ROWS};
use super::{ChineseCheckers, Move, Position};
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{
    Board, CellKind, CellNote, Layout, Number, Overlay, Point, Scalars, TransitionStill,
};

/// The hops from which a move is emphasised.
const LONG_CHAIN: usize = 4;

impl ChineseCheckers {
    /// Each goal is tinted for the seat that is heading there.
    fn draw(&self, pieces: &Pieces) -> Board {
        let kind = |hole| pieces.owner(hole).map_or(CellKind::Empty, |seat| CellKind::PIECES[seat]);
        let tints = self.seats_from(0).flat_map(|seat| {
            self.courses[seat].goal.iter().map(Hole::cell).map(move |Point { row, column }| {
                CellNote { row, column, tint: Some(seat), ..CellNote::default() }
            })
        });
        let mut details: Vec<_> = tints.collect();
        details.sort_by_key(|note| (note.row, note.column));
        Board {
            layout: Layout::Pointy,
            offsets: (0..ROWS).map(|row| row % 2).collect(),
            details,
            row_labels: (1..=ROWS).map(|number| number.to_string().into()).collect(),
            column_labels: (0..COLUMNS).map(|column| letter(column).to_string().into()).collect(),
            ..Board::from_fn(ROWS, COLUMNS, |cell| Hole::in_cell(cell).map_or(CellKind::Void, kind))
        }
    }
}

impl Picture for ChineseCheckers {
    fn board(&self, view: &Position) -> Board {
        let mut board = self.draw(&view.pieces);
        if let Some(winner) = view.home.first().map(|&seat| usize::from(seat)) {
            let arrived = view.pieces.of[winner] & self.courses[winner].goal;
            arrived.iter().for_each(|hole| board.mark(hole.cell(), Overlay::Winning));
        }
        board
    }

    fn cells(&self, view: &Position, &named: &Move) -> Vec<Point> {
        view.route(named).into_iter().map(Hole::cell).collect()
    }

    fn target_overlay(&self, named: &Move) -> Overlay {
        if named.is_step() { Overlay::TargetNear } else { Overlay::TargetFar }
    }

    /// The pieces that `clear_finished` lifted.
    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        let lifted = change.before.pieces.occupied - change.after.pieces.occupied;
        lifted.iter().for_each(|hole| board.mark(hole.cell(), Overlay::Changed));
    }

    /// The piece at each landing on its way.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let route = change.before.route(*change.played);
        let still = |hops: usize| {
            let mut pieces = change.before.pieces;
            pieces.shift(change.seat, Move { from: route[0], to: route[hops] });
            let mut board = self.draw(&pieces);
            route[..=hops].iter().for_each(|hole| board.mark(hole.cell(), Overlay::LastMove));
            TransitionStill { board, weight: Number::new(1.0) }
        };
        (1..route.len() - 1).map(still).collect()
    }

    fn event(&self, &Change { seat, before, played, after }: &Change<Self>) -> Option<Event> {
        let (name, Move { from, to }) = (NAMES[seat], *played);
        let hops = before.route(*played).len() - 1;
        let mut text = match hops {
            _ if played.is_step() => format!("{name} steps {from}-{to}"),
            1 => format!("{name} hops {from}-{to}"),
            _ => format!("{name} hops {hops} times, {from}-{to}"),
        };
        let arrivals = &after.home[before.home.len()..];
        for &arrival in arrivals {
            text += &format!("; {} is home", NAMES[usize::from(arrival)]);
        }
        Some(Event { text: text.into(), size: 0, big: hops >= LONG_CHAIN || !arrivals.is_empty() })
    }

    fn stats(&self, view: &Position) -> Scalars {
        let in_goal = |seat: usize| (view.pieces.of[seat] & self.courses[seat].goal).len();
        Scalars::default()
            .with("pieces_in_goal", self.seats_from(0).map(in_goal).sum::<usize>())
            .with("players_home", view.home.len())
            .with("stalled_plies", u32::from(view.stalled))
    }

    fn progress_style(&self) -> Progress {
        Progress::Standings {
            unit: "steps",
            maximum: u32::from(FULL_DISTANCE).into(),
            shared: false,
        }
    }

    fn progress(&self, view: &Position, seat: usize) -> Number {
        u32::from(view.steps_made(seat)).into()
    }
}
