//! The board and the panel.

use super::cells::{Cell, Cells};
use super::grid::Grid;
use super::rules::{Hexxagon, Move, Position};
use crate::game::{Change, Event, Notation, Picture, Progress};
use crate::protocol::{
    Board, CellKind, Label, Layout, Number, Overlay, Point, Scalars, TransitionStill,
};

/// The pieces that a move must turn for its event to stand out.
const BIG_CAPTURE: usize = 4;

/// The pieces that changed sides.
fn turned<const W: usize>(change: &Change<Hexxagon<W>>) -> Cells<W> {
    change.before.rival & change.after.rival
}

impl<const W: usize> Hexxagon<W> {
    fn point(&self, cell: Cell) -> Point {
        let (line, place) = self.grid.locate(cell);
        if self.layout == Layout::Flat { Point::new(place, line) } else { Point::new(line, place) }
    }

    /// A label holds two characters, so from 10 on it leaves the letter to the board's edge.
    fn label(&self, cell: Cell) -> Label {
        let (Point { row, column }, mut name) = (self.point(cell), self.grid.name(cell));
        Label { row, column, text: name.split_off(name.len() - 2).into() }
    }
}

impl<const W: usize> Picture for Hexxagon<W> {
    fn board(&self, view: &Position<W>) -> Board {
        let lines = self.grid.lines();
        let mut board = Board::from_fn(lines, lines, |_| CellKind::Void);
        for (cells, kind) in [
            (self.grid.hexagon - view.mover - view.rival - view.empty, CellKind::Wall),
            (view.empty, CellKind::Empty),
            (view.pieces_of(0), CellKind::Piece0),
            (view.pieces_of(1), CellKind::Piece1),
        ] {
            for Point { row, column } in cells.iter().map(|cell| self.point(cell)) {
                board.cells[row][column] = kind;
            }
        }
        board.layout = self.layout;
        board.offsets = (0..lines).map(|line| self.grid.shortfall(line)).collect();
        board.labels = view.empty.iter().map(|cell| self.label(cell)).collect();
        let letters = (0..lines).map(|line| Grid::<W>::letter(line).to_string().into()).collect();
        match self.layout {
            Layout::Flat => board.column_labels = letters,
            _ => board.row_labels = letters,
        }
        board
    }

    fn cells(&self, view: &Position<W>, named: &Move) -> Vec<Point> {
        let ends = self.origin(view, *named).into_iter().chain(named.target());
        ends.map(|cell| self.point(cell)).collect()
    }

    fn made_by(&self, view: &Position<W>, listed: Move, piece: Point) -> Move {
        let Move::Clone(to) = listed else { return listed };
        let from = (self.grid.near(to) & view.mover).iter().find(|&from| self.point(from) == piece);
        from.map_or(listed, |from| self.between(view, from, to))
    }

    fn target_overlay(&self, named: &Move) -> Overlay {
        if matches!(named, Move::Jump(..)) { Overlay::TargetFar } else { Overlay::TargetNear }
    }

    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        turned(change).iter().for_each(|cell| board.mark(self.point(cell), Overlay::Changed));
    }

    /// The piece has landed, and its neighbours are about to turn.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let (after, turned) = (change.after, turned(change));
        if !turned.any() {
            return Vec::new();
        }
        let landed =
            Position { mover: after.mover | turned, rival: after.rival - turned, ..*after };
        let mut board = self.board(&landed);
        for point in self.cells(change.before, change.played) {
            board.mark(point, Overlay::LastMove);
        }
        self.mark_changes(change, &mut board);
        vec![TransitionStill { board, weight: 1.into() }]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (player, size) = (change.before.player(), turned(change).count() as usize);
        let action = match *change.played {
            Move::Pass => "has no move, and passes".to_owned(),
            Move::Clone(to) | Move::CloneFrom(_, to) => format!("clones to {}", self.grid.name(to)),
            Move::Jump(..) => format!("jumps {}", self.notation(change.played)),
        };
        let is_wipe_out = !change.after.mover.any();
        let text = match size {
            _ if is_wipe_out => {
                format!("{player} {action} and wipes {} out", change.after.player())
            }
            0 => format!("{player} {action}"),
            _ => format!("{player} {action} and turns {size}"),
        };
        Some(Event { text: text.into(), size, big: is_wipe_out || size >= BIG_CAPTURE })
    }

    fn stats(&self, view: &Position<W>) -> Scalars {
        Scalars::default()
            .with("empty", view.empty.count())
            .with("plies_without_clone", i32::from(self.stall_plies - view.plies_left))
    }

    /// Holes count towards the maximum, since a position text may fill them in.
    fn progress_style(&self) -> Progress {
        let maximum = self.grid.hexagon.count().into();
        Progress::Standings { unit: "pieces", maximum, shared: true }
    }

    fn progress(&self, view: &Position<W>, seat: usize) -> Number {
        view.pieces_of(seat).count().into()
    }
}
