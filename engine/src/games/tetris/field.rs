//! The well: which cells are filled, and for the picture by what.

use super::piece::{Kind, Piece, Turn};

pub const WIDTH: usize = 10;
/// The rows of the well proper. Pieces enter in the hidden rows above them.
pub const SKYLINE: i8 = 20;
/// With the hidden rows.
pub const HEIGHT: i8 = 24;

/// The filled cells of each column, a bit for each row from the floor up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field(pub [u32; WIDTH]);

/// The rows up to a column's highest filled cell.
#[inline]
pub(super) fn height(column: u32) -> i32 {
    (column << 1 | 1).ilog2() as i32
}

impl Field {
    /// The walls and the floor count as filled.
    pub fn is_filled(&self, (x, y): (i8, i8)) -> bool {
        y < 0 || self.0.get(x as usize).is_none_or(|column| column >> y & 1 == 1)
    }

    /// The height of the whole stack.
    pub fn height(&self) -> i32 {
        height(self.0.iter().fold(0, |all, column| all | column))
    }

    /// The height of the four columns over which pieces enter.
    pub(super) fn middle_height(&self) -> i32 {
        height(self.0[3] | self.0[4] | self.0[5] | self.0[6])
    }

    /// The columns under a piece that is within the walls, each with the piece's cells in it.
    #[inline]
    fn under(&self, piece: Piece) -> impl Iterator<Item = (u32, u32)> {
        let shape = piece.shape();
        let columns = &self.0[piece.x as usize..][..shape.width as usize];
        columns.iter().zip(&shape.columns).map(move |(&column, cells)| (column, cells << piece.y))
    }

    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        let shape = piece.shape();
        (0..=WIDTH as i8 - shape.width).contains(&piece.x)
            && (0..=HEIGHT - shape.height).contains(&piece.y)
            && self.under(piece).all(|(column, cells)| column & cells == 0)
    }

    /// The rows that a piece which fits can fall.
    #[inline]
    pub(super) fn gap(&self, piece: Piece) -> i8 {
        let gaps = self.under(piece).map(|(column, cells)| {
            let lowest = cells.trailing_zeros();
            lowest as i32 - height(column & ((1 << lowest) - 1))
        });
        gaps.fold(HEIGHT.into(), i32::min) as i8
    }

    pub(super) fn dropped(&self, piece: Piece) -> Piece {
        piece.moved((0, -self.gap(piece)))
    }

    /// Where a turn leaves a piece, after the number of the kick that took it there, from 0.
    pub(super) fn turned(&self, piece: Piece, turn: Turn) -> Option<(usize, Piece)> {
        piece.kicks(turn).enumerate().find(|&(_, kicked)| self.fits(kicked))
    }

    #[inline]
    pub(super) fn fill(&mut self, piece: Piece) {
        let shape = piece.shape();
        for (column, cells) in self.0[piece.x as usize..].iter_mut().zip(&shape.columns) {
            *column |= cells << piece.y;
        }
    }

    /// A bit for each row that has no gap.
    #[inline]
    pub(super) fn full_rows(&self) -> u32 {
        self.0.iter().fold(!0, |all, column| all & column)
    }

    #[inline]
    fn remove(&mut self, mut rows: u32) {
        while rows != 0 {
            let below = (1 << rows.ilog2()) - 1;
            self.0 = self.0.map(|column| column & below | column >> 1 & !below);
            rows &= below;
        }
    }

    /// Fills a piece's cells and clears the rows that this completes, which it gives as bits.
    #[inline]
    pub fn lock(&mut self, piece: Piece) -> u32 {
        self.fill(piece);
        let rows = self.full_rows();
        self.remove(rows);
        rows
    }
}

/// The kind that filled each cell, as a number from 1 whose three bits each have a field.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Colours([Field; 3]);

impl Colours {
    pub fn paint(&mut self, (x, y): (i8, i8), kind: Kind) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            plane.0[x as usize] |= ((kind as u32 + 1) >> bit & 1) << y;
        }
    }

    pub fn remove(&mut self, rows: u32) {
        self.0.iter_mut().for_each(|plane| plane.remove(rows));
    }

    /// `None` for an empty cell, and for one that a position gave without a kind.
    pub fn at(&self, cell: (i8, i8)) -> Option<Kind> {
        let number =
            self.0.iter().rfold(0, |high, plane| 2 * high + usize::from(plane.is_filled(cell)));
        number.checked_sub(1).map(|index| Kind::ALL[index])
    }
}
