//! The transposition table: one proven bound for each position, under its whole key.

use std::hint::select_unpredictable;

use num_traits::Zero;

use super::{Grid, Stones, cpu};
use crate::worker::{Interrupted, Meter};

/// 1 KiB, which takes no time to set up.
const FIRST_WORDS: usize = 1 << 7;
/// 512 KiB, which stays in the nearer caches. A larger table must be earned by more work.
const CACHED_WORDS: usize = 1 << 16;
/// 64 MiB.
const MOST_WORDS: usize = 1 << 23;
/// Copying this much to fresh pages takes up to 100 µs.
const WORDS_PER_CHECKPOINT: usize = 1 << 13;

/// Beyond any score.
const UNBOUNDED: i32 = 64;

#[derive(Clone, Copy)]
pub enum Bound {
    AtLeast(i32),
    AtMost(i32),
}

/// The range in which a score is known to lie.
pub struct Known {
    pub least: i32,
    pub most: i32,
}

/// From the high bits down: the key, the bound's score (8 bits) and direction (1 bit), and the
/// logarithm of the work that it took (6 bits). It is stored in as many words as a bitboard.
#[derive(Clone, Copy)]
struct Entry(u128);

impl Entry {
    const PAYLOAD_BITS: usize = 15;

    #[inline(always)]
    fn new(key: u128, bound: Bound, work: u64) -> Self {
        let (score, is_lower) = match bound {
            Bound::AtLeast(score) => (score, true),
            Bound::AtMost(score) => (score, false),
        };
        let effort = (work | 1).ilog2();
        let payload = u32::from(score as u8) << 7 | u32::from(is_lower) << 6 | effort;
        Self(key << Self::PAYLOAD_BITS | u128::from(payload))
    }

    #[inline(always)]
    fn key(self) -> u128 {
        self.0 >> Self::PAYLOAD_BITS
    }

    #[inline(always)]
    fn score(self) -> i32 {
        ((self.0 >> 7) as i8).into()
    }

    #[inline(always)]
    fn is_lower_bound(self) -> bool {
        self.0 & (1 << 6) != 0
    }

    #[inline(always)]
    fn effort(self) -> u8 {
        self.0 as u8 % 64
    }
}

/// Buckets of two entries: the one that took the most work, and the latest of the others.
pub struct Table<'w, G> {
    grid: G,
    words: &'w mut Vec<u64>,
    /// A power of two.
    buckets: usize,
    /// The node count at which the table doubles.
    next_growth: u64,
}

impl<'w, G: Grid> Table<'w, G> {
    const ENTRY_WORDS: usize = size_of::<G::Bits>() / size_of::<u64>();
    const BUCKET_WORDS: usize = 2 * Self::ENTRY_WORDS;

    pub fn new(grid: G, words: &'w mut Vec<u64>) -> Self {
        let key_bits = grid.width() * (grid.height() + 1);
        assert!(key_bits + Entry::PAYLOAD_BITS <= 64 * Self::ENTRY_WORDS, "keys must fit whole");
        words.clear();
        words.resize(FIRST_WORDS, 0);
        let buckets = FIRST_WORDS / Self::BUCKET_WORDS;
        Self { grid, words, buckets, next_growth: nodes_to_outgrow(FIRST_WORDS) }
    }

    /// Early on, a position shares its key with its mirror image. Later the two seldom meet.
    #[inline(always)]
    pub fn key(&self, stones: Stones<G::Bits>, played: usize) -> G::Bits {
        // With the floor added, no key is that of an empty entry.
        let key = stones.key() + self.grid.floor();
        if played <= self.grid.area() / 3 { key.min(self.mirrored(key)) } else { key }
    }

    fn mirrored(&self, key: G::Bits) -> G::Bits {
        let (width, stride) = (self.grid.width(), self.grid.height() + 1);
        let first_column = self.grid.cell(1, 0) - self.grid.cell(0, 0);
        (0..width).fold(G::Bits::zero(), |image, column| {
            image << stride | (key >> (column * stride)) & first_column
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, key: G::Bits) {
        cpu::prefetch(&self.words[self.bucket_of(key.into()) * Self::BUCKET_WORDS]);
    }

    #[inline(always)]
    pub fn get(&self, key: G::Bits) -> Known {
        let key = key.into();
        let [dearest, latest] = self.read(self.bucket_of(key));
        let entry = select_unpredictable(dearest.key() == key, dearest, latest);
        let found = entry.key() == key;
        Known {
            least: select_unpredictable(found & entry.is_lower_bound(), entry.score(), -UNBOUNDED),
            most: select_unpredictable(found & !entry.is_lower_bound(), entry.score(), UNBOUNDED),
        }
    }

    /// Records a bound that took `work` nodes to prove.
    #[inline(always)]
    pub fn put(&mut self, key: G::Bits, bound: Bound, work: u64) {
        let entry = Entry::new(key.into(), bound, work);
        let bucket = self.bucket_of(entry.key());
        let [dearest, latest] = self.read(bucket);
        let same = dearest.key() == entry.key();
        let leads = same | (entry.effort() >= dearest.effort());
        let displaced = select_unpredictable(same, latest, dearest);
        self.write(bucket, select_unpredictable(leads, [entry, displaced], [dearest, entry]));
    }

    /// Grows the table if the search has outrun it.
    #[inline(always)]
    pub fn keep_pace(&mut self, meter: &Meter) -> Result<(), Interrupted> {
        if meter.nodes() >= self.next_growth { self.double(meter) } else { Ok(()) }
    }

    /// Appends a copy of the table, so that each entry is in both of the buckets that its key may
    /// now lead to. The spare copy is harmless, as is a half-made table after an interruption.
    #[cold]
    fn double(&mut self, meter: &Meter) -> Result<(), Interrupted> {
        let half = self.buckets * Self::BUCKET_WORDS;
        if half >= CACHED_WORDS {
            // Untouched pages cost nothing, and a large table then never has to move.
            self.words.reserve_exact(MOST_WORDS - self.words.len());
        }
        while self.words.len() < 2 * half {
            let copied = self.words.len() - half;
            self.words.extend_from_within(copied..half.min(copied + WORDS_PER_CHECKPOINT));
            if half >= WORDS_PER_CHECKPOINT {
                meter.checkpoint()?;
            }
        }
        self.buckets *= 2;
        self.next_growth = nodes_to_outgrow(2 * half);
        Ok(())
    }

    #[inline(always)]
    fn bucket_of(&self, key: u128) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN_RATIO);
        let product = u128::from(folded) * u128::from(GOLDEN_RATIO);
        (product ^ (product >> 64)) as usize & (self.buckets - 1)
    }

    #[inline(always)]
    fn read(&self, bucket: usize) -> [Entry; 2] {
        let words = &self.words[bucket * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
        let join = |words: &[u64]| {
            Entry(words.iter().rfold(0, |bits, &word| bits << 64 | u128::from(word)))
        };
        let (dearest, latest) = words.split_at(Self::ENTRY_WORDS);
        [join(dearest), join(latest)]
    }

    #[inline(always)]
    fn write(&mut self, bucket: usize, entries: [Entry; 2]) {
        let words = &mut self.words[bucket * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
        for (index, word) in words.iter_mut().enumerate() {
            *word =
                (entries[index / Self::ENTRY_WORDS].0 >> (index % Self::ENTRY_WORDS * 64)) as u64;
        }
    }
}

/// The node count at which a table of this size doubles.
fn nodes_to_outgrow(words: usize) -> u64 {
    match words {
        ..CACHED_WORDS => words as u64 / 2,
        CACHED_WORDS..MOST_WORDS => words as u64 * 6,
        MOST_WORDS.. => u64::MAX,
    }
}
