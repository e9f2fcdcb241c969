//! The board and the panel.

use num_traits::{PrimInt, Zero};

use super::grid::Grid;
use super::notation::{NAMES, number};
use super::{Column, Connect4, Position};
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{Board, CellKind, Number, Overlay, Point, Scalars};

impl<G: Grid> Connect4<G> {
    pub(super) fn holds(&self, cells: G::Bits, point: Point) -> bool {
        !(cells & self.0.cell(point.column, self.0.height() - 1 - point.row)).is_zero()
    }

    fn threats_of(&self, position: &Position<G::Bits>, seat: usize) -> G::Bits {
        self.0.threats(position.stones_of(seat), position.stones.occupied)
    }

    /// The stones in any line of four.
    fn winning_stones(&self, stones: G::Bits) -> G::Bits {
        self.0.directions().into_iter().fold(G::Bits::zero(), |winning, step| {
            let starts = self.0.line_starts(stones, step);
            (0..4).fold(winning, |winning, place| winning | starts << (place * step))
        })
    }
}

impl<G: Grid> Picture for Connect4<G> {
    fn board(&self, view: &Self::View) -> Board {
        let (rows, columns) = (self.0.height(), self.0.width());
        let stones = [view.stones_of(0), view.stones_of(1)];
        let mut board = Board::from_fn(rows, columns, |point| {
            let [first, second] = stones.map(|stones| usize::from(self.holds(stones, point)));
            [CellKind::Empty, CellKind::Piece0, CellKind::Piece1][first + 2 * second]
        });
        board.column_labels = (0..columns).map(number).collect();
        if view.is_lost() {
            let winning = self.winning_stones(view.stones.opponent());
            for point in (0..rows * columns).map(|cell| Point::new(cell / columns, cell % columns))
            {
                if self.holds(winning, point) {
                    board.mark(point, Overlay::Winning);
                }
            }
        }
        board
    }

    /// A full column gives its top cell.
    fn cells(&self, view: &Self::View, named: &Column) -> Vec<Point> {
        let filled = (view.stones.occupied & self.0.column(named.index())).count_ones() as usize;
        vec![Point::new(self.0.height().saturating_sub(filled + 1), named.index())]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let (before, after) = (change.before, change.after);
        let cell = before.stones.occupied ^ after.stones.occupied;
        let urgent = self.threats_of(after, change.seat) & self.0.playable(after.stones.occupied);
        let blocks = !(self.threats_of(before, change.seat ^ 1) & cell).is_zero();
        let (effect, big) = match urgent.count_ones() {
            _ if after.is_lost() => (" and wins", true),
            2.. => (" and threatens twice", true),
            _ if blocks => (" and blocks", false),
            1 => (" and threatens", false),
            0 => ("", false),
        };
        let text = [before.player(), " plays ", NAMES[change.played.index()], effect].concat();
        Some(Event { text: text.into(), size: 0, big })
    }

    fn stats(&self, view: &Self::View) -> Scalars {
        Scalars::default()
            .with("empty", self.0.area() - view.played())
            .with("x_threats", self.threats_of(view, 0).count_ones())
            .with("o_threats", self.threats_of(view, 1).count_ones())
    }

    fn progress_style(&self) -> Progress {
        let maximum = self.open_lines(G::Bits::zero()).into();
        Progress::Standings { unit: "open lines", maximum, shared: false }
    }

    fn progress(&self, view: &Self::View, seat: usize) -> Number {
        self.open_lines(view.stones_of(seat ^ 1)).into()
    }
}
