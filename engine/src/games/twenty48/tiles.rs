//! Tiles on a board of any size, and how they slide.
//!
//! A cell's index is eight times its row plus its column, so a set of cells is one word. A tile is
//! kept as its rank: 1 for a 2, 2 for a 4 and so on, with 0 for none.

use std::hint::select_unpredictable;

use crate::bits::members;

pub const MAX_SIDE: usize = 8;
const CELLS: usize = MAX_SIDE * MAX_SIDE;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;

/// The share of new tiles that are a 4, in the world `random`.
pub(super) const SHARE_OF_FOURS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Directions(u8);

impl Directions {
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The direction that [`Self::iter`] gives after `skipped` others, found without a branch.
    #[inline]
    pub fn nth(self, skipped: usize) -> Direction {
        let rest =
            (0..3).fold(self.0, |set, place| set & set.wrapping_sub(u8::from(place < skipped)));
        Direction::ALL[rest.trailing_zeros() as usize]
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        members(self.0.into()).map(|place| Direction::ALL[place])
    }
}

/// The number on a tile. The largest board can hold 2^65.
pub(super) fn number(rank: u8) -> u128 {
    1 << rank
}

/// A new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub(super) cell: u8,
    pub(super) rank: u8,
}

impl Spawn {
    /// A 2 and a 4 in each of these cells.
    pub(super) fn all(cells: u64) -> impl Iterator<Item = Self> {
        members(cells).flat_map(|cell| [1, 2].map(|rank| Self { cell: cell as u8, rank }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tiles {
    ranks: [u8; CELLS],
    occupied: u64,
}

impl Tiles {
    pub const NONE: Self = Self { ranks: [0; CELLS], occupied: 0 };

    pub fn rank(&self, cell: usize) -> u8 {
        self.ranks[cell]
    }

    pub fn occupied(&self) -> u64 {
        self.occupied
    }

    /// Sets an empty cell. Rank 0 leaves it empty.
    #[inline]
    pub fn put(&mut self, cell: usize, rank: u8) {
        self.ranks[cell] = rank;
        self.occupied |= u64::from(rank > 0) << cell;
    }

    #[inline]
    pub fn with(mut self, Spawn { cell, rank }: Spawn) -> Self {
        self.put(cell.into(), rank);
        self
    }

    #[inline]
    pub fn ranks_in(&self, cells: u64) -> impl Iterator<Item = u8> {
        members(cells).map(|cell| self.ranks[cell])
    }

    pub fn largest(&self) -> u8 {
        self.ranks.into_iter().fold(0, u8::max)
    }

    pub fn sum(&self) -> u128 {
        self.ranks_in(self.occupied).map(number).sum()
    }

    /// Each row's ranks, a byte for each.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = u64> {
        self.ranks.as_chunks().0.iter().map(|&row| u64::from_le_bytes(row))
    }

    /// A hash of the tiles.
    pub fn key(&self) -> u64 {
        self.rows()
            .fold(0, |key, row| (key.rotate_left(23) ^ row).wrapping_mul(0x2545_f491_4f6c_dd1d))
    }
}

/// What a move leaves, before the new tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub tiles: Tiles,
    /// The cells in which two tiles became one.
    pub merged: u64,
}

impl Slide {
    #[inline]
    pub fn made(&self) -> impl Iterator<Item = u8> {
        self.tiles.ranks_in(self.merged)
    }

    pub fn points(&self) -> u128 {
        self.made().map(number).sum()
    }
}

/// Whether to reverse the order of the rows, and of the columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reflection(bool, bool);

impl Reflection {
    pub const ALL: [Self; 4] =
        [Self(true, true), Self(true, false), Self(false, true), Self(false, false)];
}

/// A board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    cells: u64,
}

impl Grid {
    pub const fn new(width: usize, height: usize) -> Self {
        let first_column = LOW_BITS >> (MAX_SIDE * (MAX_SIDE - height));
        Self { width, height, cells: first_column * ((1 << width) - 1) }
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// The largest tile that play can make. It takes one of each smaller tile, and a second 4.
    pub fn top_rank(&self) -> u8 {
        self.area() as u8 + 1
    }

    #[inline]
    pub fn vacant(&self, tiles: &Tiles) -> u64 {
        self.cells & !tiles.occupied
    }

    #[inline]
    pub fn vacancies(&self, tiles: &Tiles) -> u32 {
        self.vacant(tiles).count_ones()
    }

    pub fn reflect(&self, tiles: &Tiles, Reflection(rows, columns): Reflection) -> Tiles {
        let flip = |is_flipped, place, length| if is_flipped { length - 1 - place } else { place };
        let mut reflected = Tiles::NONE;
        for cell in members(tiles.occupied) {
            let row = flip(rows, cell / MAX_SIDE, self.height);
            let column = flip(columns, cell % MAX_SIDE, self.width);
            reflected.put(row * MAX_SIDE + column, tiles.rank(cell));
        }
        reflected
    }

    /// The directions in which some tile would move or merge.
    #[inline]
    pub fn open_directions(&self, tiles: &Tiles) -> Directions {
        // Ranks are below 128, so this sum sets a byte's high bit just when the byte is not 0.
        let nonzero = |bytes: u64| bytes + (HIGH_BITS - LOW_BITS);
        let (mut across, mut along, mut above) = (0, 0, 0);
        for row in tiles.rows().take(self.height) {
            across |= nonzero(row) & !nonzero(row ^ row >> 8);
            along |= nonzero(row) & !nonzero(row ^ above);
            above = row;
        }
        let (occupied, vacant) = (tiles.occupied, self.vacant(tiles));
        let open = [
            along & HIGH_BITS | occupied >> MAX_SIDE & vacant,
            along & HIGH_BITS | occupied << MAX_SIDE & vacant,
            across & HIGH_BITS | (occupied & !LOW_BITS) >> 1 & vacant,
            across & HIGH_BITS | (occupied & !HIGH_BITS) << 1 & vacant,
        ];
        Directions(open.into_iter().rfold(0, |set, reasons| set << 1 | u8::from(reasons != 0)))
    }

    #[inline]
    pub fn slide(&self, tiles: &Tiles, direction: Direction) -> Slide {
        self.push::<true>(tiles, direction)
    }

    /// Each legal move's slide.
    pub fn slides(&self, tiles: &Tiles) -> impl Iterator<Item = Slide> {
        self.open_directions(tiles).iter().map(|direction| self.slide(tiles, direction))
    }

    /// The tiles once they have closed their gaps, just before any merge.
    pub fn close_up(&self, tiles: &Tiles, direction: Direction) -> Tiles {
        self.push::<false>(tiles, direction).tiles
    }

    /// Takes the tiles nearest the wall first. It has no branch that depends on them, since those
    /// cannot be predicted.
    #[inline]
    fn push<const MERGES: bool>(&self, tiles: &Tiles, direction: Direction) -> Slide {
        const SIDE: isize = MAX_SIDE as isize;
        let (last_row, last_column) = (self.height as isize - 1, self.width as isize - 1);
        // The first line's cell at the wall, and the step away from it.
        let (wall, step) =
            [(0, SIDE), (last_row * SIDE, -SIDE), (0, 1), (last_column, -1)][direction as usize];
        let (line_shift, mirror) =
            (3 * usize::from(step.abs() == 1), if step < 0 { CELLS - 1 } else { 0 });
        let order = select_unpredictable(step < 0, tiles.occupied.reverse_bits(), tiles.occupied);

        let mut slide = Slide { tiles: Tiles::NONE, merged: 0 };
        // For each line, how many cells are filled, and the last tile if it may still merge.
        let (mut filled, mut unmerged) = ([0; MAX_SIDE], [0; MAX_SIDE]);
        for from in members(order).map(|place| place ^ mirror) {
            let (rank, line) = (tiles.ranks[from % CELLS], (from >> line_shift) % MAX_SIDE);
            let merges = MERGES && unmerged[line] == rank;
            unmerged[line] = select_unpredictable(merges, 0, rank);
            filled[line] += isize::from(!merges);
            let to = ((line << line_shift) + (wall + (filled[line] - 1) * step) as usize) % CELLS;
            slide.tiles.ranks[to] = rank + u8::from(merges);
            slide.tiles.occupied |= 1 << to;
            slide.merged |= u64::from(merges) << to;
        }
        slide
    }
}
