//! Randomness that is the same on every machine and in every release: specified streams, and our
//! own mapping from their bits to ranges.

use chacha20::ChaCha8Rng;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as Stream, SeedableRng};

/// A random generator.
pub struct Rng<S = SplitMix64> {
    stream: S,
    has_chosen: bool,
}

/// The world's generator. Its stream is cryptographic, so the chance events that a player has seen
/// do not give away those to come.
pub type WorldRng = Rng<ChaCha8Rng>;

impl Rng {
    /// The generator for use number `index` of `seed`. Keying one takes a nanosecond or two.
    #[inline]
    pub fn keyed(seed: i64, index: usize) -> Self {
        let key = SplitMix64::seed_from_u64(seed as u64).next_u64();
        Self { stream: SplitMix64::seed_from_u64(key ^ index as u64), has_chosen: false }
    }
}

impl WorldRng {
    pub(crate) fn for_event(key: [u8; 32], event: usize) -> Self {
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(event as u64);
        Self { stream, has_chosen: false }
    }
}

impl<S: Stream> Rng<S> {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.has_chosen = true;
        self.stream.next_u64()
    }

    /// Whether anything has depended on the stream yet.
    pub fn has_chosen(&self) -> bool {
        self.has_chosen
    }

    /// A number from 0 to `bound - 1`. Its bias is below `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.has_chosen |= bound > 1;
        ((u128::from(self.stream.next_u64()) * bound as u128) >> 64) as usize
    }

    /// True with probability `share`.
    pub fn chance(&mut self, share: f64) -> bool {
        ((self.bits() >> 11) as f64) < share * (1_u64 << 53) as f64
    }

    /// # Panics
    /// If `items` is empty.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// One of the items with the highest key, each as likely as the others.
    pub fn best_by_key<T, K: Ord>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        key: impl Fn(&T) -> K,
    ) -> Option<T> {
        let mut items = items.into_iter().map(|item| (key(&item), item));
        let (mut best, mut ties) = (items.next()?, 1);
        for candidate in items {
            if candidate.0 > best.0 {
                (best, ties) = (candidate, 1);
            } else if candidate.0 == best.0 {
                ties += 1;
                if self.below(ties) == 0 {
                    best = candidate;
                }
            }
        }
        Some(best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored games depend on these streams, so a library update must not move them.
    #[test]
    fn streams_match_their_published_vectors() {
        assert_eq!(SplitMix64::seed_from_u64(0).next_u64(), 0xe220_a839_7b1d_cdaf);
        let block = WorldRng::for_event([0; 32], 0).bits();
        assert_eq!(block.to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn ties_are_broken_evenly() {
        let mut counts = [0; 5];
        for index in 0..30_000 {
            let best = Rng::keyed(7, index).best_by_key(0..5, |item| item % 2 == 0);
            counts[best.unwrap()] += 1;
        }
        assert_eq!([counts[1], counts[3]], [0, 0]);
        assert!(
            [0, 2, 4].iter().all(|&item| (9_700..10_300).contains(&counts[item])),
            "{counts:?}"
        );
    }
}
