//! The position and the moves as numbers, for learners.

use super::rules::LARGEST_HEAP;
use super::{Heaps, Nim, Take};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::Space;

impl Tensor for Nim {
    fn space(&self) -> Option<Space> {
        space((self.heaps, LARGEST_HEAP), &["empty", "counter"], &[], self.heaps * LARGEST_HEAP)
    }

    fn observe(&self, view: &Heaps, _: usize, into: &mut Observation) {
        let rows = into.blank(self.heaps * LARGEST_HEAP).chunks_mut(LARGEST_HEAP);
        rows.zip(view.sizes).for_each(|(row, size)| row[..size].fill(1));
    }

    fn action(&self, listed: &Take) -> Option<usize> {
        Some(listed.heap * LARGEST_HEAP + listed.left)
    }
}
