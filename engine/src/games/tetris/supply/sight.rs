//! What the viewer knows of the supply.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::CAP;
use super::contract::{Contract, Memory};
use super::odds::LARGEST_BAG;
use super::source::{Deck, Order};
use super::state::Refusal;
use crate::games::tetris::piece::{Kind, Kinds};

/// What is known of the hold slot. A game without one has an empty slot that is never usable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    #[default]
    Empty,
    Known(Kind),
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// Shown or remembered, as is `held`.
    pub active: Option<Kind>,
    pub held: Slot,
    pub used: bool,
    pub hold_refusal: Option<Refusal>,
    pub previews: ArrayVec<Kind, CAP>,
    pub can_reveal: bool,
    /// The pieces that follow the active one, if the supply ends.
    pub remaining: Option<usize>,
    /// The number of the first draw after the previews.
    pub(super) frontier: usize,
    pub(super) seen: Sightings,
}

/// The kind that one of the source's draws was seen to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub draw: usize,
    pub kind: Kind,
}

/// Half of this is more than any bag whose odds are worked out.
const PAGE: usize = 48;

/// The latest sightings, or all of them. Full pages are shared, so a copy is always cheap.
#[derive(Clone, Debug, Default)]
pub(super) struct Sightings {
    pub keeps_all: bool,
    latest: ArrayVec<Sighting, PAGE>,
    earlier: Option<Arc<Sightings>>,
}

impl Sightings {
    pub fn push(&mut self, sighting: Sighting) {
        if self.latest.is_full() && self.keeps_all {
            self.earlier = Some(Arc::new(std::mem::take(self)));
            self.keeps_all = true;
        } else if self.latest.is_full() {
            self.latest.drain(..PAGE / 2);
        }
        self.latest.push(sighting);
    }

    /// Forgets all but these.
    pub fn replace(&mut self, sightings: impl Iterator<Item = Sighting>) {
        self.latest.clear();
        self.earlier = None;
        sightings.for_each(|sighting| self.push(sighting));
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = Sighting> {
        std::iter::successors(Some(self), |page| page.earlier.as_deref())
            .flat_map(|page| page.latest.iter().copied())
    }
}

/// A long chain of pages would overflow the stack if each dropped the next.
impl Drop for Sightings {
    fn drop(&mut self) {
        while let Some(mut page) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = page.earlier.take();
        }
    }
}

impl Contract {
    /// Where the bags start is inferred from every piece seen. Otherwise only the last bag matters.
    pub(super) fn needs_whole_history(&self) -> bool {
        !self.see.knows_bag
            && self.source.order == Order::Bag
            && self.source.entries.len() <= LARGEST_BAG
    }

    /// The tokens with which the bag that holds draw number `draw` began, and its first draw.
    pub(super) fn bag_at(&self, draw: usize) -> (Deck, usize) {
        match self.bag_of(draw) {
            (0, first) => (self.start.deck.clone(), first),
            (_, first) => (Deck::full(&self.source), first),
        }
    }

    /// Every kind that the source can give.
    pub fn kinds(&self) -> Kinds {
        self.source.entries.iter().map(|entry| entry.kind).collect()
    }

    /// The kinds that the piece after the previews may be, if the source is kept to. Only a viewer
    /// who remembers rules any out, since one who forgets could not rule them out again later.
    pub fn kinds_after(&self, sight: &Sight) -> Kinds {
        let can_count = self.see.knows_bag && self.see.memory == Memory::History;
        match self.source.order {
            Order::Queue => self
                .source
                .entries
                .get(sight.frontier)
                .map(|entry| entry.kind)
                .into_iter()
                .collect(),
            Order::Bag if can_count => {
                let ((bag, first), mut left) = (self.bag_at(sight.frontier), [0; 7]);
                bag.offer(&self.source).for_each(|entry| left[entry.kind as usize] += 1);
                for seen in sight.seen.iter().filter(|seen| seen.draw >= first) {
                    left[seen.kind as usize] -= 1;
                }
                Kind::ALL.into_iter().filter(|&kind| left[kind as usize] > 0).collect()
            }
            _ => self.kinds(),
        }
    }

    /// The number of the bag from which the last piece was taken, if the viewer can tell.
    pub fn epoch(&self, sight: &Sight) -> Option<u64> {
        self.epoch_of(sight.frontier.saturating_sub(sight.previews.len() + 1))
    }
}
