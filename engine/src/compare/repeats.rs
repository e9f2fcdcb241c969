//! Finds the groups that are no new evidence.
//!
//! While every group of a pair from one opening has the same digests, nothing random has happened
//! in them, and only the first counts. A digest takes in the seed whenever the engine drew
//! randomness, so such groups always differ and all count, even when their moves are equal. An
//! outside bot's randomness shows only in its moves: once two groups differ, the ones that were left
//! out count after all.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use arrayvec::ArrayVec;

use super::plan::Group;
use super::records::Known;

enum Opening {
    /// `first` is the lowest group's number.
    Alike {
        digests: u64,
        first: usize,
        repeats: i64,
    },
    Varied,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// By pair, size of group, and opening.
    openings: BTreeMap<(u8, u8, u64), Opening>,
}

impl Repeats {
    /// Takes a finished group. Gives the groups whose weight changes, each with its change.
    pub fn admit(&mut self, group: &Group, games: &Known) -> ArrayVec<(usize, i64), 2> {
        let own = games.iter().fold(0, |all: u64, (_, record)| all.rotate_left(23) ^ record.digest);
        let key = (group.pair as u8, games.len() as u8, games[0].1.opening_hash());
        let mut changes = ArrayVec::from_iter([(group.number, 1)]);
        match self.openings.entry(key) {
            Entry::Vacant(vacant) => {
                _ = vacant.insert(Opening::Alike { digests: own, first: group.number, repeats: 0 })
            }
            Entry::Occupied(mut seen) => match seen.get_mut() {
                Opening::Varied => {}
                Opening::Alike { digests, first, repeats } if *digests == own => {
                    *repeats += 1;
                    changes.push((group.number.max(*first), -1));
                    *first = group.number.min(*first);
                }
                Opening::Alike { first, repeats, .. } => {
                    changes.push((*first, *repeats));
                    seen.insert(Opening::Varied);
                }
            },
        }
        changes
    }

    pub fn bytes(&self) -> usize {
        self.openings.len() * 2 * (size_of::<Opening>() + 16)
    }
}
