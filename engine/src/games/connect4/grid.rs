//! Connect Four on bitboards.
//!
//! Each column takes `height + 1` bits, lowest cell first. The spare bit on top is always clear,
//! so a shifted line never wraps into the next column.

use std::fmt::Debug;

use num_traits::{PrimInt, Zero};

/// The longest side of any board.
pub const MAX_SIDE: usize = 9;

/// The stones on a board, as the player to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stones<B> {
    pub mover: B,
    pub occupied: B,
}

impl<B: PrimInt> Stones<B> {
    #[inline(always)]
    pub fn opponent(self) -> B {
        self.mover ^ self.occupied
    }

    /// The position after the mover takes `cell`.
    #[inline(always)]
    pub fn after(self, cell: B) -> Self {
        Self { mover: self.opponent(), occupied: self.occupied | cell }
    }

    /// A number that no other position on the same grid has.
    #[inline(always)]
    pub fn key(self) -> B {
        self.mover + self.occupied
    }
}

/// A board's shape, and the bit arithmetic that follows from it.
pub trait Grid: Copy + Debug + Send + Sync + 'static {
    type Bits: PrimInt + Default + Debug + From<u8> + Into<u128> + Send + Sync;

    fn width(self) -> usize;
    fn height(self) -> usize;
    /// The lowest cell of every column.
    fn floor(self) -> Self::Bits;
    /// Every cell.
    fn cells(self) -> Self::Bits;

    #[inline(always)]
    fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The cell in `column` with `level` cells under it.
    #[inline(always)]
    fn cell(self, column: usize, level: usize) -> Self::Bits {
        Self::Bits::from(1) << (column * (self.height() + 1) + level)
    }

    #[inline(always)]
    fn column(self, column: usize) -> Self::Bits {
        self.cell(column, self.height()) - self.cell(column, 0)
    }

    /// The column of the lowest bit in `cells`.
    #[inline(always)]
    fn column_of(self, cells: Self::Bits) -> usize {
        cells.trailing_zeros() as usize / (self.height() + 1)
    }

    /// The `rank`th column from the middle outwards.
    #[inline(always)]
    fn central_column(self, rank: usize) -> usize {
        let middle = self.width() / 2;
        if rank.is_multiple_of(2) { middle + rank / 2 } else { middle - rank.div_ceil(2) }
    }

    /// The shifts that step along a line: up, across, and the two diagonals.
    #[inline(always)]
    fn directions(self) -> [usize; 4] {
        [1, self.height() + 1, self.height(), self.height() + 2]
    }

    /// The cell where a stone would land in each column that has room.
    #[inline(always)]
    fn playable(self, occupied: Self::Bits) -> Self::Bits {
        (occupied + self.floor()) & self.cells()
    }

    /// The first cell of every line of four along `step` that lies wholly within `cells`.
    #[inline(always)]
    fn line_starts(self, cells: Self::Bits, step: usize) -> Self::Bits {
        let pairs = cells & (cells >> step);
        pairs & (pairs >> (2 * step))
    }

    #[inline(always)]
    fn has_four(self, stones: Self::Bits) -> bool {
        let starts = self.directions().map(|step| self.line_starts(stones, step));
        !(starts[0] | starts[1] | starts[2] | starts[3]).is_zero()
    }

    /// The empty cells that would give `stones` four in a row, playable yet or not.
    #[inline(always)]
    fn threats(self, stones: Self::Bits, occupied: Self::Bits) -> Self::Bits {
        let mut threats = (stones << 1) & (stones << 2) & (stones << 3);
        for &step in &self.directions()[1..] {
            let (before, after) = (stones << step, stones >> step);
            threats = threats
                | (before & (stones << (2 * step)) & (after | (stones << (3 * step))))
                | (after & (stones >> (2 * step)) & (before | (stones >> (3 * step))));
        }
        threats & (self.cells() ^ occupied)
    }

    /// The playable cells that win at once for the mover.
    #[inline(always)]
    fn winning_drops(self, stones: Stones<Self::Bits>) -> Self::Bits {
        self.threats(stones.mover, stones.occupied) & self.playable(stones.occupied)
    }

    /// The playable cells after which an opponent with these threats cannot win at once.
    #[inline(always)]
    fn safe_drops(self, occupied: Self::Bits, opponent_threats: Self::Bits) -> Self::Bits {
        let playable = self.playable(occupied);
        let forced = playable & opponent_threats;
        let candidates = if forced.is_zero() {
            playable
        } else if (forced & (forced - Self::Bits::from(1))).is_zero() {
            forced
        } else {
            Self::Bits::zero()
        };
        candidates & !(opponent_threats >> 1)
    }

    /// The score of a win whose last stone joins `played` others: on 7x6, 22 less the winner's
    /// stones.
    #[inline(always)]
    fn win_score(self, played: usize) -> i32 {
        (self.area() as i32 + 1 - played as i32) / 2
    }
}

/// The usual 7x6 board, whose shifts and masks are constants.
#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Grid for Standard {
    type Bits = u64;

    #[inline(always)]
    fn width(self) -> usize {
        7
    }

    #[inline(always)]
    fn height(self) -> usize {
        6
    }

    #[inline(always)]
    fn floor(self) -> u64 {
        const { floor(7, 6) as u64 }
    }

    #[inline(always)]
    fn cells(self) -> u64 {
        self.floor() * 0b11_1111
    }
}

/// A board of any size up to 9x9.
#[derive(Clone, Copy, Debug)]
pub struct Custom {
    width: u8,
    height: u8,
    floor: u128,
    cells: u128,
}

impl Custom {
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Self {
        assert!(width <= MAX_SIDE && height <= MAX_SIDE);
        let floor = floor(width, height);
        Self { width: width as u8, height: height as u8, floor, cells: floor * ((1 << height) - 1) }
    }
}

impl Grid for Custom {
    type Bits = u128;

    #[inline(always)]
    fn width(self) -> usize {
        self.width.into()
    }

    #[inline(always)]
    fn height(self) -> usize {
        self.height.into()
    }

    #[inline(always)]
    fn floor(self) -> u128 {
        self.floor
    }

    #[inline(always)]
    fn cells(self) -> u128 {
        self.cells
    }
}

const fn floor(width: usize, height: usize) -> u128 {
    ((1 << (width * (height + 1))) - 1) / ((1 << (height + 1)) - 1)
}
