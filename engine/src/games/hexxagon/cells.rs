//! Sets of cells, as bits.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// A cell's bit in [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub(super) fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of cells in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells<const W: usize>(pub [u64; W]);

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);

    #[inline]
    pub fn only(cell: Cell) -> Self {
        let (word, bit) = (cell.index() / 64, cell.index() % 64);
        Self(array::from_fn(|place| u64::from(place == word) << bit))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub fn has(self, cell: Cell) -> bool {
        (self & Self::only(cell)).any()
    }

    #[inline]
    pub fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    #[inline]
    pub fn first(self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Cell::new(64 * word + self.0[word].trailing_zeros() as usize))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || self.first().inspect(|&cell| self = self ^ Self::only(cell)))
    }

    /// The set moved up and down by 1 to 63 bits.
    #[inline]
    pub fn shifted(self, bits: usize) -> [Self; 2] {
        let word = |place: usize| self.0.get(place).copied().unwrap_or(0);
        let up = |place: usize| word(place) << bits | word(place.wrapping_sub(1)) >> (64 - bits);
        let down = |place: usize| word(place) >> bits | word(place + 1) << (64 - bits);
        [Self(array::from_fn(up)), Self(array::from_fn(down))]
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::only(cell))
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<const W: usize> $operator for Cells<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|place| $combine(self.0[place], other.0[place])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |kept: u64, removed: u64| kept & !removed);

/// A count from 0 to 6 for every cell at once: one set for each binary digit, the lowest first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts<const W: usize>([Cells<W>; 3]);

impl<const W: usize> Counts<W> {
    /// How many of the sets hold each cell.
    #[inline]
    pub fn of([a, b, c, d, e, f]: [Cells<W>; 6]) -> Self {
        let add = |x: Cells<W>, y, z| (x ^ y ^ z, (x & y) | ((x ^ y) & z));
        let ((low, low_carry), (high, high_carry)) = (add(a, b, c), add(d, e, f));
        let (twos, fours) = add(low_carry, high_carry, low & high);
        Self([low ^ high, twos, fours])
    }

    #[inline]
    pub fn positive(self) -> Cells<W> {
        self.0[0] | self.0[1] | self.0[2]
    }

    #[inline]
    pub fn three_or_more(self) -> Cells<W> {
        (self.0[0] & self.0[1]) | self.0[2]
    }

    /// The highest count `among` some cells, and those that have it.
    #[inline]
    pub fn highest(self, among: Cells<W>) -> (i32, Cells<W>) {
        self.0.iter().rev().fold((0, among), |(count, cells), &digit| {
            if (cells & digit).any() { (2 * count + 1, cells & digit) } else { (2 * count, cells) }
        })
    }

    /// Those `among` some cells that have the lowest count.
    #[inline]
    pub fn lowest(self, among: Cells<W>) -> Cells<W> {
        let without = |cells: Cells<W>, &digit| Some(cells - digit).filter(|rest| rest.any());
        self.0.iter().rev().fold(among, |cells, digit| without(cells, digit).unwrap_or(cells))
    }
}
