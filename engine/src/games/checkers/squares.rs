//! The 32 dark squares, as bits.
//!
//! Square 1 is bit 1, and a bit is left out after every eighth square. So each diagonal step is a
//! shift by 4 or 5, and one that leaves the board lands on no square.

use crate::bits::members;
use crate::protocol::Point;

/// A set of squares.
pub(super) type Squares = u64;

pub(super) const ALL: Squares = span(1, 32);

/// Where no piece can be taken.
pub(super) const EDGE: Squares = span(1, 4) | span(29, 32) | listed(&[5, 12, 13, 20, 21, 28]);

/// Where each seat's men are crowned.
pub(super) const CROWNING_ROW: [Squares; 2] = [span(29, 32), span(1, 4)];

/// The diagonals, as rotations to the left. Black's men use the first two, and White's the others.
pub(super) const DIRECTIONS: [u32; 4] = [4, 5, 64 - 4, 64 - 5];

/// A square's bit. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square(pub u8);

impl Square {
    /// The square that players call `number`, from 1 to 32.
    pub const fn numbered(number: u8) -> Self {
        Self(number + (number - 1) / 8)
    }

    pub const fn number(self) -> u8 {
        self.0 - self.0 / 9
    }

    pub const fn alone(self) -> Squares {
        1 << self.0
    }

    /// The bit one step on, which need not be a square.
    pub const fn toward(self, direction: u32) -> Self {
        Self((self.0 + direction as u8) % 64)
    }

    /// The square that a jump from here to `landing` passes over, if that is a jump.
    pub fn jumped(self, landing: Self) -> Option<Self> {
        let over = Self((self.0 + landing.0) / 2);
        (matches!(self.0.abs_diff(landing.0), 8 | 10) && over.alone() & ALL != 0).then_some(over)
    }

    /// As diagrams have it, with Black at the top.
    pub const fn point(self) -> Point {
        let place = self.number() as usize - 1;
        let row = place / 4;
        Point::new(row, 2 * (place % 4) + (row + 1) % 2)
    }
}

/// The squares numbered from `first` to `last`.
pub(super) const fn span(first: u8, last: u8) -> Squares {
    if first > last { 0 } else { Square::numbered(first).alone() | span(first + 1, last) }
}

pub(super) const fn listed(numbers: &[u8]) -> Squares {
    match numbers {
        [] => 0,
        [first, rest @ ..] => Square::numbered(*first).alone() | listed(rest),
    }
}

/// The same squares as the other player sees them.
pub(super) const fn turned(squares: Squares) -> Squares {
    squares.reverse_bits() >> 27
}

/// The squares without their gaps.
pub(super) fn packed(squares: Squares) -> u32 {
    (0..4).fold(0, |packed, band| packed | ((squares >> (1 + band)) as u32 & (0xff << (8 * band))))
}

/// In the order of their numbers.
pub(super) fn each(squares: Squares) -> impl Iterator<Item = Square> {
    members(squares).map(|place| Square(place as u8))
}
