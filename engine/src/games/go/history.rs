//! The positions that a game has been through, as 64-bit keys.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::board::Colour;
use super::grid::Spot;
use crate::rng::Rng;

/// The keys in a volume.
const VOLUME: usize = 1536;

/// A position's key is the exclusive or of those of its stones.
#[inline]
pub(super) fn stone_key(spot: Spot, colour: Colour) -> u64 {
    Rng::keyed(0, spot << 2 | colour as usize).bits()
}

/// Keys are random already.
#[derive(Default)]
struct Unmixed(u64);

impl Hasher for Unmixed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are whole words")
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Keys = HashSet<u64, BuildHasherDefault<Unmixed>>;

#[derive(Clone, Debug)]
pub(super) struct History {
    recent: Keys,
    /// Copies share these, or the checkpoints of a very long game would grow with its square.
    full_volumes: Vec<Arc<Keys>>,
}

impl History {
    pub fn with_capacity(keys: usize) -> Self {
        Self {
            recent: Keys::with_capacity_and_hasher(keys, <_>::default()),
            full_volumes: Vec::new(),
        }
    }

    #[inline]
    pub fn contains(&self, key: u64) -> bool {
        self.recent.contains(&key) || self.full_volumes.iter().any(|keys| keys.contains(&key))
    }

    #[inline]
    pub fn insert(&mut self, key: u64) {
        self.recent.insert(key);
        if self.recent.len() == VOLUME {
            self.full_volumes.push(Arc::new(std::mem::take(&mut self.recent)));
        }
    }
}
