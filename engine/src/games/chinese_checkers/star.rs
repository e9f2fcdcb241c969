//! The star's 121 holes, and how a piece gets about on them.
//!
//! A hop changes each axial coordinate by 0 or 2, so it never leaves one of four interleaved
//! lattices. Each lattice has a word of its own, in which a hop is a shift, and so all the chains
//! from a hole are found at once.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::bits::members;
use crate::protocol::Point;

pub const ROWS: usize = 17;
pub const COLUMNS: usize = 13;

/// Axial coordinates from the centre: rightwards, and down to the right.
pub(super) type Axial = (i32, i32);

/// The first three lead to higher bits, and the rest are their opposites.
pub(super) const DIRECTIONS: [Axial; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
/// The bits from one row of a lattice to the next.
const STRIDE: i32 = 8;

/// A lattice's number, and then six bits for a place in its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hole(u8);

/// The lattice of a point, and its place there relative to the centre.
const fn locate((q, r): Axial) -> (usize, i32) {
    (((q & 1) + 2 * (r & 1)) as usize, (q >> 1) + STRIDE * (r >> 1))
}

struct Tables {
    all: Holes,
    axial: [Axial; 256],
    /// Setting one word of a set would stall the next read of all four, so whole sets are combined.
    alone: [Holes; 256],
    neighbours: [Holes; 256],
    /// By direction; meaningless off the board.
    beside: [[Hole; 6]; 256],
}

static TABLES: Tables = {
    let mut tables = Tables {
        all: Holes::NONE,
        axial: [(0, 0); 256],
        alone: [Holes::NONE; 256],
        neighbours: [Holes::NONE; 256],
        beside: [[Hole(0); 6]; 256],
    };
    let mut cell = 0;
    while cell < ROWS * ROWS {
        let (q, r) = ((cell % ROWS) as i32 - 8, (cell / ROWS) as i32 - 8);
        if let Some(hole) = Hole::at((q, r)) {
            tables.all.insert(hole);
            tables.alone[hole.index()].insert(hole);
            tables.axial[hole.index()] = (q, r);
            let mut way = 0;
            while way < DIRECTIONS.len() {
                if let Some(next) = Hole::at((q + DIRECTIONS[way].0, r + DIRECTIONS[way].1)) {
                    tables.neighbours[hole.index()].insert(next);
                    tables.beside[hole.index()][way] = next;
                }
                way += 1;
            }
        }
        cell += 1;
    }
    tables
};

impl Hole {
    pub(super) const fn new(lattice: usize, place: usize) -> Self {
        Self((64 * lattice + place) as u8)
    }

    /// The star is two large triangles, one on top of the other.
    const fn at((q, r): Axial) -> Option<Self> {
        let s = -q - r;
        if (q <= 4 && r <= 4 && s <= 4) || (q >= -4 && r >= -4 && s >= -4) {
            let (lattice, place) = locate((q, r));
            Some(Self::new(lattice, (32 + place) as usize))
        } else {
            None
        }
    }

    /// The hole in a cell of the picture, whose odd rows are shifted right by half a cell.
    pub fn in_cell(Point { row, column }: Point) -> Option<Self> {
        let r = row as i32 - 8;
        Self::at((column as i32 - 6 - (r >> 1), r))
    }

    pub fn cell(self) -> Point {
        let (q, r) = self.axial();
        Point::new((r + 8) as usize, (q + 6 + (r >> 1)) as usize)
    }

    pub(super) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Below 256.
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn axial(self) -> Axial {
        TABLES.axial[self.index()]
    }

    pub(super) const fn lattice(self) -> usize {
        self.index() / 64
    }

    pub(super) const fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    pub(super) fn alone(self) -> Holes {
        TABLES.alone[self.index()]
    }

    pub(super) fn beside(self, direction: usize) -> Self {
        TABLES.beside[self.index()][direction]
    }

    pub(super) fn neighbours(self) -> Holes {
        TABLES.neighbours[self.index()]
    }

    /// The hole passed over and the landing, for each hop that stays on the board.
    pub(super) fn leaps(self) -> impl Iterator<Item = (Self, Self)> {
        let (q, r) = self.axial();
        let leap = move |(dq, dr): Axial| {
            Some((Self::at((q + dq, r + dr))?, Self::at((q + 2 * dq, r + 2 * dr))?))
        };
        DIRECTIONS.into_iter().filter_map(leap)
    }

    /// The holes that a shortest chain of hops to `end` stands on, with both of its ends.
    pub(super) fn chain_to(self, end: Self, occupied: Holes) -> Option<Vec<Self>> {
        // Searching from the end leaves each hole pointing at the next one on the way there.
        let (mut found, mut place) = (vec![(end, None)], 0);
        while found.get(place)?.0 != self {
            for (over, landing) in found[place].0.leaps() {
                let is_open = landing == self || !occupied.contains(landing);
                if occupied.contains(over) && is_open && found.iter().all(|seen| seen.0 != landing)
                {
                    found.push((landing, Some(place)));
                }
            }
            place += 1;
        }
        let places = std::iter::successors(Some(place), |&place| found[place].1);
        Some(places.map(|place| found[place].0).collect())
    }
}

/// The ways that are open from the holes of one lattice.
pub(super) struct Lattice {
    free: u64,
    /// By direction, the holes whose neighbour is empty.
    room: [u64; 6],
    /// For the first three directions, the holes whose neighbour is full.
    bridges: [u64; 3],
}

impl Lattice {
    #[inline(always)]
    pub fn new(number: usize, occupied: Holes) -> Self {
        let next_to = |holes: Holes, direction: usize| {
            let (dq, dr) = DIRECTIONS[direction];
            let (lattice, offset) = locate((number as i32 % 2 + dq, number as i32 / 2 + dr));
            holes.0[lattice].rotate_right(offset as u32)
        };
        let free = TABLES.all - occupied;
        Self {
            free: free.0[number],
            room: array::from_fn(|direction| next_to(free, direction)),
            bridges: array::from_fn(|direction| next_to(occupied, direction)),
        }
    }

    /// A bit for each direction in which the piece at `place` can step.
    #[inline]
    pub fn steps(&self, place: usize) -> u64 {
        self.room.iter().rev().fold(0, |open, room| 2 * open + (room >> place & 1))
    }

    /// The holes from which there is a hop.
    #[inline]
    pub fn take_offs(&self) -> u64 {
        self.across(self.free)
    }

    /// Where the chains of hops from `start` can stop.
    #[inline]
    pub fn landings(&self, start: Hole) -> u64 {
        let (mut unseen, mut front) = (self.free, start.bit());
        while front != 0 {
            front = self.across(front) & unseen;
            unseen ^= front;
        }
        self.free ^ unseen
    }

    /// The holes on the far side of a piece from any of `holes`.
    #[inline]
    fn across(&self, holes: u64) -> u64 {
        self.bridges.iter().zip(DIRECTIONS).fold(0, |found, (bridge, (dq, dr))| {
            let hop = dq + STRIDE * dr;
            found | (holes & bridge) << hop | (holes >> hop) & bridge
        })
    }
}

/// A set of holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Holes([u64; 4]);

impl Holes {
    pub const NONE: Self = Self([0; 4]);

    pub fn all() -> Self {
        TABLES.all
    }

    pub fn contains(self, hole: Hole) -> bool {
        self.0[hole.lattice()] & hole.bit() != 0
    }

    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub const fn insert(&mut self, hole: Hole) {
        self.0[hole.lattice()] |= hole.bit();
    }

    /// By lattice.
    pub fn words(self) -> [u64; 4] {
        self.0
    }

    pub fn iter(self) -> impl Iterator<Item = Hole> {
        let holes =
            move |lattice| members(self.0[lattice]).map(move |place| Hole::new(lattice, place));
        (0..4).flat_map(holes)
    }

    /// Mixes the set into a running hash.
    pub fn hash_into(self, hash: u64) -> u64 {
        let mix = |hash: u64, word: u64| {
            (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        self.0.into_iter().fold(hash, mix)
    }

    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|lattice| words(self.0[lattice], other.0[lattice])))
    }
}

impl FromIterator<Hole> for Holes {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        holes.into_iter().fold(Self::NONE, |set, hole| set | hole.alone())
    }
}

impl BitXor for Holes {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }
}

impl BitOr for Holes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for Holes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for Holes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
