//! The board and the panel.

use super::board::Colour;
use super::grid::NOWHERE;
use super::notation::letter;
use super::{Go, Move, Position};
use crate::game::{Change, Event, Next, Picture, Progress, Rules};
use crate::prose::counted;
use crate::protocol::{
    Board, CellKind, CellNote, Number, Overlay, Point, Scalars, TransitionStill,
};

/// The stones in a capture that is big news.
const BIG_CAPTURE: usize = 4;

impl Picture for Go {
    /// Territory is tinted once the game is over.
    fn board(&self, view: &Position) -> Board {
        let (grid, side) = (self.grid, self.grid.side);
        let mut board =
            Board::from_fn(side, side, |point| match view.board.colour(grid.spot(point)) {
                Colour::Empty => CellKind::Empty,
                colour => CellKind::PIECES[colour.seat()],
            });
        board.column_labels = (0..side).map(|column| letter(column).into()).collect();
        board.row_labels = (1..=side).rev().map(|row| row.to_string().into()).collect();
        if self.next(view) == Next::Over {
            let owners = view.board.owners();
            let territory = grid.spots().filter(|&spot| owners[spot] != view.board.colour(spot));
            board.details.extend(territory.map(|spot| {
                let Point { row, column } = grid.point(spot);
                CellNote { row, column, tint: Some(owners[spot].seat()), ..CellNote::default() }
            }));
        }
        board
    }

    fn cells(&self, _: &Position, named: &Move) -> Vec<Point> {
        Vec::from_iter((*named != Move::PASS).then(|| self.grid.point(named.spot())))
    }

    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        for &spot in change.after.board.just_taken() {
            board.mark(self.grid.point(spot.into()), Overlay::Changed);
        }
    }

    /// A capture shows the stone down before its prisoners come off.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        if change.after.board.just_taken().is_empty() {
            return Vec::new();
        }
        let (mut board, point) = (self.board(change.before), self.grid.point(change.played.spot()));
        board.cells[point.row][point.column] = CellKind::PIECES[change.seat];
        board.mark(point, Overlay::LastMove);
        self.mark_changes(change, &mut board);
        vec![TransitionStill { board, weight: 1.into() }]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (player, spot) = (change.before.player(), change.played.spot());
        if spot == NOWHERE {
            let big = self.next(change.after) == Next::Over;
            return Some(Event { text: format!("{player} passes").into(), size: 0, big });
        }
        let after = &change.after.board;
        let size = after.just_taken().len();
        let effect = match size {
            _ if after.colour(spot) == Colour::Empty => {
                format!(" and gives up {}", counted(size, "stone"))
            }
            _ if after.ko != NOWHERE => " and takes the ko".to_owned(),
            1.. => format!(" and captures {}", counted(size, "stone")),
            0 if after.pressed_around(spot, after.mover, 1).next().is_some() => {
                ", atari".to_owned()
            }
            0 => String::new(),
        };
        let text = format!("{player} plays {}{effect}", self.name(spot)).into();
        Some(Event { text, size, big: size >= BIG_CAPTURE })
    }

    fn stats(&self, view: &Position) -> Scalars {
        Scalars::default()
            .with("black_captures", view.captures[0])
            .with("white_captures", view.captures[1])
            .with("komi", self.komi)
    }

    fn progress_style(&self) -> Progress {
        let maximum = Number::new(self.grid.area() as f64);
        Progress::Standings { unit: "points of area", maximum, shared: true }
    }

    fn progress(&self, view: &Position, seat: usize) -> Number {
        // By the count, the first stone of a game would own the whole board.
        let placed = self.grid.area() - view.board.empties().len();
        let area = view.board.areas()[seat];
        let is_alone = area == self.grid.area();
        Number::new(if is_alone && self.next(view) != Next::Over { placed } else { area } as f64)
    }
}
