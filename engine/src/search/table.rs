//! The alpha-beta search's transposition table: one word an entry, always replaced.

use crate::worker::{Interrupted, Meter};

/// 16 MiB.
const MOST_ENTRIES: u64 = 1 << 21;
/// The entries that can be cleared between two checkpoints.
const CLEARED_AT_ONCE: usize = 1 << 14;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
    /// The best move's place in the node's list.
    pub best: u16,
}

impl Entry {
    /// The bits of a word that hold the entry. The others hold the low end of the key's hash.
    const BITS: u32 = 36;

    fn pack(self) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.depth) << 16
            | (self.bound as u64) << 24
            | u64::from(self.best.min(0x3ff)) << 26
    }

    fn unpack(word: u64) -> Option<Self> {
        let bound = match (word >> 24) & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let best = (word >> 26) as u16 & 0x3ff;
        Some(Self { score: word as i16, depth: (word >> 16) as u8, bound, best })
    }
}

pub(super) struct Table<'w> {
    words: &'w mut [u64],
}

impl<'w> Table<'w> {
    /// An empty table, sized by the budget alone so that results never depend on what ran before.
    pub fn new(words: &'w mut Vec<u64>, budget: u64, meter: &Meter) -> Result<Self, Interrupted> {
        let size = (budget / 4).clamp(16, MOST_ENTRIES).next_power_of_two() as usize;
        words.reserve_exact(size);
        while words.len() < size {
            words.resize(size.min(words.len() + CLEARED_AT_ONCE), 0);
            meter.checkpoint()?;
        }
        Ok(Self { words })
    }

    /// The key's slot and its check bits.
    fn locate(&self, key: u64) -> (usize, u64) {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let hash = (product >> 64) as u64 ^ product as u64;
        ((hash >> 32) as usize & (self.words.len() - 1), hash << Entry::BITS)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let (slot, check) = self.locate(key);
        let word = self.words[slot];
        ((word ^ check) >> Entry::BITS == 0).then(|| Entry::unpack(word))?
    }

    pub fn put(&mut self, key: u64, entry: Entry) {
        let (slot, check) = self.locate(key);
        self.words[slot] = check | entry.pack();
    }
}
