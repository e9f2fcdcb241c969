//! The board and the panel.

use super::position::{PIECES, Position};
use super::squares::{ALL, Square, each};
use super::{Checkers, Move, State};
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{Board, CellKind, Label, Number, Overlay, Point, Scalars, TransitionStill};

/// Pieces hide their squares' numbers, so each row gives its own.
const ROWS: [&str; 8] = ["1-4", "5-8", "9-12", "13-16", "17-20", "21-24", "25-28", "29-32"];

fn draw(position: &Position) -> Board {
    let mut board = Board::from_fn(8, 8, |_| CellKind::Empty);
    board.row_labels = ROWS.map(Into::into).into();
    for square in each(ALL) {
        let Point { row, column } = square.point();
        let owner = (0..2).find(|&seat| position.pieces_of(seat) & square.alone() != 0);
        board.cells[row][column] = match owner {
            Some(seat) if position.kings & square.alone() == 0 => CellKind::PIECES[seat],
            Some(seat) => [CellKind::King0, CellKind::King1][seat],
            None => {
                board.labels.push(Label { row, column, text: square.to_string().into() });
                CellKind::Dark
            }
        };
    }
    board
}

impl Picture for Checkers {
    fn board(&self, view: &State) -> Board {
        draw(&view.position)
    }

    fn cells(&self, _: &State, named: &Move) -> Vec<Point> {
        named.route().map(Square::point).collect()
    }

    fn target_overlay(&self, named: &Move) -> Overlay {
        if named.taken() == 0 { Overlay::TargetNear } else { Overlay::TargetFar }
    }

    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        each(change.played.taken()).for_each(|taken| board.mark(taken.point(), Overlay::Changed));
    }

    /// One for each jump: the piece has landed, and the one that it jumped is about to go.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let mut position = change.before.position;
        let still = |(from, to): (Square, Square)| {
            let jumped = from.jumped(to)?;
            let landed = position.after(Move::through(&[from, to])).passed();
            let kings = landed.kings | (position.kings & jumped.alone());
            let mut board = draw(&Position { enemy: position.enemy, kings, ..landed });
            board.mark(to.point(), Overlay::LastMove);
            board.mark(jumped.point(), Overlay::Changed);
            position = landed;
            Some(TransitionStill { board, weight: 1_u32.into() })
        };
        change.played.hops().filter_map(still).collect()
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (before, played) = (change.before, *change.played);
        let (taken, crowns) = (played.taken().count_ones(), before.position.crowns(played));
        let mut text = match taken {
            0 => format!("{} plays {played}", before.player()),
            _ => format!("{} takes {taken} with {played}", before.player()),
        };
        let wins = change.after.is_lost();
        text += match (crowns, wins) {
            (true, true) => ", crowns and wins",
            (true, false) => " and crowns",
            (false, true) => " and wins",
            (false, false) => "",
        };
        Some(Event { text: text.into(), size: taken as usize, big: taken > 1 || crowns || wins })
    }

    fn stats(&self, view: &State) -> Scalars {
        let (position, kings) = (&view.position, view.position.kings);
        let [black, white] = [0, 1].map(|seat| position.pieces_of(seat));
        Scalars::default()
            .with("black_men", (black & !kings).count_ones())
            .with("black_kings", (black & kings).count_ones())
            .with("white_men", (white & !kings).count_ones())
            .with("white_kings", (white & kings).count_ones())
            .with("quiet_plies", view.lull)
    }

    fn progress_style(&self) -> Progress {
        Progress::Standings { unit: "pieces", maximum: PIECES.into(), shared: false }
    }

    fn progress(&self, view: &State, seat: usize) -> Number {
        view.position.pieces_of(seat).count_ones().into()
    }
}
