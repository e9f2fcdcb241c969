//! A node's children, held as an array per property so that they can be examined side by side.

use std::iter;

use num_traits::PrimInt;

use super::follow_up::FollowUp;
use super::table::Table;
use super::{Grid, MAX_SIDE, Node, ordering};

/// The 64-bit bitboards in a 256-bit vector.
const LANES: usize = 4;
const CAPACITY: usize = MAX_SIDE.next_multiple_of(LANES);

/// The positions after each safe drop. It is filled in place, being too large to move cheaply.
pub struct Children<B> {
    parent: Node<B>,
    len: usize,
    cells: [B; CAPACITY],
    keys: [B; CAPACITY],
    threats: [B; CAPACITY],
    replies: [B; CAPACITY],
    promises: [u32; CAPACITY],
    /// A bit for each child that has no safe drop.
    without_reply: u64,
    /// A bit for each child whose mover is held by a follow-up.
    held: u64,
}

impl<B: PrimInt> Children<B> {
    #[inline(always)]
    pub fn new(parent: &Node<B>) -> Self {
        let blank = [B::zero(); CAPACITY];
        Self {
            parent: *parent,
            len: 0,
            cells: blank,
            keys: blank,
            threats: blank,
            replies: blank,
            promises: [0; CAPACITY],
            without_reply: 0,
            held: 0,
        }
    }

    /// Lists the children and asks for their table entries, which arrive during [`Self::examine`].
    #[inline(always)]
    pub fn list<G: Grid<Bits = B>>(&mut self, table: &Table<G>) {
        for cell in each_bit(self.parent.safe_drops) {
            let key = table.key(self.parent.stones.after(cell), self.parent.played + 1);
            table.prefetch(key);
            self.cells[self.len] = cell;
            self.keys[self.len] = key;
            self.len += 1;
        }
    }

    /// Works out all that needs no search. The loop is written for the compiler to vectorise: it
    /// has no branches, and runs on over blank children to the end of the last vector.
    #[inline(always)]
    pub fn examine<G: Grid<Bits = B>>(&mut self, grid: G) {
        let parent = self.parent;
        let lanes = if size_of::<B>() == size_of::<u64>() { LANES } else { 1 };
        let (mut without_reply, mut held) = (0, 0);
        for index in 0..self.len.next_multiple_of(lanes).min(CAPACITY) {
            let child = Node::new(grid, parent.stones.after(self.cells[index]), parent.played + 1);
            self.threats[index] = child.opponent_threats;
            self.replies[index] = child.safe_drops;
            self.promises[index] = ordering::promise(grid, &parent, &child);
            without_reply |= u64::from(child.safe_drops.is_zero()) << index;
            held |= u64::from(FollowUp::new(grid, child).holds()) << index;
        }
        let listed = (1 << self.len) - 1;
        self.without_reply = without_reply & listed;
        self.held = held & listed;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn any_without_reply(&self) -> bool {
        self.without_reply != 0
    }

    #[inline(always)]
    pub fn held_by_follow_up(&self) -> impl Iterator<Item = usize> {
        each_bit(self.held).map(|bit| bit.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn cell(&self, index: usize) -> B {
        self.cells[index]
    }

    #[inline(always)]
    pub fn key(&self, index: usize) -> B {
        self.keys[index]
    }

    #[inline(always)]
    pub fn promise(&self, index: usize) -> u32 {
        self.promises[index]
    }

    #[inline(always)]
    pub fn node(&self, index: usize) -> Node<B> {
        Node {
            stones: self.parent.stones.after(self.cells[index]),
            played: self.parent.played + 1,
            opponent_threats: self.threats[index],
            safe_drops: self.replies[index],
        }
    }
}

/// Each set bit on its own, lowest first.
#[inline(always)]
pub fn each_bit<B: PrimInt>(mut bits: B) -> impl Iterator<Item = B> {
    iter::from_fn(move || {
        (!bits.is_zero()).then(|| {
            let lowest = bits & !(bits - B::one());
            bits = bits ^ lowest;
            lowest
        })
    })
}
