//! A declaration once it is checked, and its absent keys are filled.

use super::source::{Deck, Order, Source};
use crate::games::tetris::piece::{Kind, Kinds};

/// A piece with its identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub origin: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    History,
    Current,
}

/// When the previews are refilled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reveal {
    Supply,
    Lock,
    Host,
}

/// The words for each setting, the default first.
pub(super) const ON: [(&str, bool); 2] = [("true", true), ("false", false)];
pub(super) const OFF: [(&str, bool); 2] = [ON[1], ON[0]];
pub(super) const MEMORIES: [(&str, Memory); 2] =
    [("history", Memory::History), ("current", Memory::Current)];
pub(super) const REVEALS: [(&str, Reveal); 3] =
    [("supply", Reveal::Supply), ("lock", Reveal::Lock), ("host", Reveal::Host)];
pub(super) const BAGS: [(&str, bool); 2] = [("known", true), ("hidden", false)];
pub(super) const TAILS: [(&str, bool); 2] = [("end", true), ("pending", false)];

/// What the viewer is shown.
#[derive(Clone, Copy, Debug)]
pub struct See {
    /// Whether it was declared as `all()`.
    pub is_all: bool,
    pub active: bool,
    pub next: usize,
    pub hold: bool,
    pub memory: Memory,
    pub reveal: Reveal,
    pub knows_bag: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub initial: Option<Token>,
    pub used: bool,
    pub allowed: bool,
    pub deny: Kinds,
}

/// The bag before the first piece, the active one, is drawn.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub deck: Deck,
    /// The leftovers and their bag's number, unless it starts at a boundary.
    pub remainder: Option<(Vec<Kind>, u64)>,
}

/// A state that the declaration spells out.
#[derive(Clone, Debug)]
pub(super) struct Opening {
    pub active: Token,
    pub queue: Vec<Token>,
    /// The entries of `queue` that are already consumed.
    pub cursor: usize,
    pub ends: bool,
}

impl Opening {
    /// The tokens in the order of their drawing. The active one may be a consumed entry.
    pub fn draws(&self) -> impl Iterator<Item = Token> {
        let (consumed, waiting) = self.queue.split_at(self.cursor);
        let active = (!consumed.contains(&self.active)).then_some(&self.active);
        consumed.iter().chain(active).chain(waiting).copied()
    }
}

#[derive(Clone, Debug)]
pub struct Contract {
    pub(super) profile: Option<String>,
    pub source: Source,
    pub(super) is_seven_bag: bool,
    pub(super) start: Start,
    pub see: See,
    pub hold: Option<Hold>,
    pub(super) opening: Option<Opening>,
    /// The source after the opening's draws.
    pub(super) deck: Deck,
    /// The draws after which the supply ends, if it does.
    pub(super) length: Option<usize>,
}

impl Contract {
    /// Whether the policy lets an active piece of this kind be held.
    pub fn may_hold(&self, kind: Kind) -> bool {
        self.hold.is_some_and(|hold| hold.allowed && !hold.deny.contains(kind))
    }

    /// Whether the viewer loses track of a piece that goes into the slot.
    pub fn forgets_held(&self) -> bool {
        !self.see.hold && self.see.memory == Memory::Current
    }

    /// Whether the declaration itself names the first pieces.
    pub fn has_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// The bags before the one that holds draw number `draw`, and the number of its first draw.
    pub(super) fn bag_of(&self, draw: usize) -> (usize, usize) {
        let size = self.source.entries.len();
        match draw.checked_sub(self.start.deck.places().len()) {
            Some(later) => (1 + later / size, draw - later % size),
            None => (0, 0),
        }
    }

    /// The number of the bag that holds draw number `draw`, if the viewer can tell.
    pub(super) fn epoch_of(&self, draw: usize) -> Option<u64> {
        let first = match &self.start.remainder {
            Some((kinds, epoch)) => epoch + u64::from(kinds.is_empty()),
            None => 0,
        };
        let is_known = self.see.knows_bag && self.source.order == Order::Bag;
        is_known.then(|| first + self.bag_of(draw).0 as u64)
    }
}
