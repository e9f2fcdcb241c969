//! Finding moves.

use arrayvec::ArrayVec;

use super::course::PIECES;
use super::star::{DIRECTIONS, Hole, Holes, Lattice};
use crate::bits::members;

/// A step, or any chain of hops with these ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Hole,
    pub to: Hole,
}

impl Move {
    pub(super) fn is_step(self) -> bool {
        self.from.neighbours().contains(self.to)
    }

    /// Whether a piece could make it, when the holes in `occupied` are full.
    pub(super) fn is_open(self, occupied: Holes) -> bool {
        let Self { from, to } = self;
        let landings = || Lattice::new(from.lattice(), occupied).landings(from);
        (self.is_step() && !occupied.contains(to))
            || (from.lattice() == to.lattice() && landings() & to.bit() != 0)
    }

    /// `holes` with this move made in it.
    #[inline]
    pub(super) fn applied_to(self, holes: Holes) -> Holes {
        holes ^ self.from.alone() ^ self.to.alone()
    }
}

/// All the moves of one player's pieces, in a form that can be counted without listing them.
pub(super) struct Mobility {
    pieces: ArrayVec<Hole, PIECES>,
    /// For each piece in turn, a bit for each direction that it can step in.
    steps: u64,
    /// The pieces that can hop, each with the places in its lattice where it can stop.
    hops: ArrayVec<(Hole, u64), PIECES>,
}

impl Mobility {
    #[inline]
    pub fn new(own: Holes, occupied: Holes) -> Self {
        let mut mobility = Self { pieces: ArrayVec::new(), steps: 0, hops: ArrayVec::new() };
        mobility.add::<0>(own, occupied);
        mobility.add::<1>(own, occupied);
        mobility.add::<2>(own, occupied);
        mobility.add::<3>(own, occupied);
        mobility
    }

    /// Adds the pieces in one lattice. Its number is a constant so that every shift is one too.
    #[inline(always)]
    fn add<const LATTICE: usize>(&mut self, own: Holes, occupied: Holes) {
        let (word, lattice) = (own.words()[LATTICE], Lattice::new(LATTICE, occupied));
        for place in members(word & lattice.take_offs()) {
            let from = Hole::new(LATTICE, place);
            self.hops.push((from, lattice.landings(from)));
        }
        for place in members(word) {
            self.steps |= lattice.steps(place) << (DIRECTIONS.len() * self.pieces.len());
            self.pieces.push(Hole::new(LATTICE, place));
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        let hops: u32 = self.hops.iter().map(|(_, landings)| landings.count_ones()).sum();
        (self.steps.count_ones() + hops) as usize
    }

    /// Visits the hops, and then the steps.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Move)) {
        for &(from, landings) in &self.hops {
            members(landings).for_each(|place| visit(Self::hop(from, place)));
        }
        members(self.steps).for_each(|place| visit(self.step(place)));
    }

    /// A different move for each `index` below [`Self::count`].
    #[inline]
    pub fn get(&self, index: usize) -> Move {
        let Some(index) = index.checked_sub(self.steps.count_ones() as usize) else {
            return self.step(members(self.steps).nth(index).expect("the steps were counted"));
        };
        let chains =
            |&(from, ends): &(Hole, u64)| members(ends).map(move |end| Self::hop(from, end));
        self.hops.iter().flat_map(chains).nth(index).expect("the hops were counted")
    }

    #[inline]
    fn step(&self, place: usize) -> Move {
        let from = self.pieces[place / DIRECTIONS.len()];
        Move { from, to: from.beside(place % DIRECTIONS.len()) }
    }

    #[inline]
    fn hop(from: Hole, place: usize) -> Move {
        Move { from, to: Hole::new(from.lattice(), place) }
    }
}
