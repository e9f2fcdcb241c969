//! The truth about the supply: the active piece, the slot, the queue and the source behind it.

use std::collections::VecDeque;

use super::contract::{Contract, Memory, Reveal, Token};
use super::sight::{Sight, Sighting, Slot};
use super::source::{Deck, Entry};
use crate::games::tetris::piece::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Hold,
    /// The active piece is gone, and the next takes its place.
    Lock,
}

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    HoldUnavailable,
    HoldUsedThisTurn,
    HoldPolicyDenied,
    SupplyEnded,
    /// It can be done once the queue has another piece.
    NeedsSupply,
}

impl Refusal {
    /// An error's `reason`, and the clause that explains it.
    pub fn told(self) -> (&'static str, &'static str) {
        match self {
            Self::HoldUnavailable => ("hold_unavailable", "this game has no hold slot"),
            Self::HoldUsedThisTurn => ("hold_used_this_turn", "hold was already used this turn"),
            Self::HoldPolicyDenied => ("hold_policy_denied", "this piece may not be held"),
            Self::SupplyEnded => ("supply_ended", "no piece is left to take its place"),
            Self::NeedsSupply => ("needs_supply", "the next piece has yet to be dealt"),
        }
    }
}

/// A token in play.
#[derive(Clone, Copy, Debug)]
struct Dealt {
    token: Token,
    /// Its number among the source's draws, if it is one of them.
    draw: Option<usize>,
    is_seen: bool,
}

impl Dealt {
    fn sighting(&self) -> Option<Sighting> {
        self.draw.map(|draw| Sighting { draw, kind: self.token.kind })
    }

    fn expose(&mut self, sight: &mut Sight) {
        if !std::mem::replace(&mut self.is_seen, true)
            && let Some(sighting) = self.sighting()
        {
            sight.seen.push(sighting);
        }
    }
}

#[derive(Clone, Debug)]
pub struct Supply {
    active: Option<Dealt>,
    held: Option<Dealt>,
    used: bool,
    /// The entries that are yet to be consumed.
    queue: VecDeque<Dealt>,
    cursor: usize,
    deck: Deck,
    next_origin: u64,
    /// The entries of the queue that are previews.
    shown: usize,
    /// Whether the previews are due to be refilled.
    owes_previews: bool,
    /// Declared entries that were locked before the start, until the viewer is told of them.
    past: Vec<Sighting>,
}

impl Supply {
    /// With no declared state there is no active piece yet, and [`Action::Lock`] brings the first.
    pub fn new(contract: &Contract) -> Self {
        let held = contract.hold.and_then(|hold| hold.initial);
        let mut supply = Self {
            active: None,
            held: held.map(|token| Dealt { token, draw: None, is_seen: false }),
            used: contract.hold.is_some_and(|hold| hold.used),
            queue: VecDeque::new(),
            cursor: 0,
            deck: contract.deck.clone(),
            next_origin: held.map_or(0, |held| held.origin + 1),
            shown: 0,
            owes_previews: true,
            past: Vec::new(),
        };
        let Some(opening) = &contract.opening else { return supply };
        for (draw, token) in opening.draws().enumerate() {
            let dealt = Dealt { token, draw: Some(draw), is_seen: false };
            supply.next_origin = supply.next_origin.max(token.origin + 1);
            if token == opening.active {
                supply.active = Some(dealt);
            } else if Some(token) == held {
                supply.held = Some(dealt);
            } else if draw < opening.cursor {
                supply.past.extend(dealt.sighting());
            } else {
                supply.queue.push_back(dealt);
            }
        }
        Self { cursor: opening.cursor, ..supply }
    }

    /// The most that one supply keeps on the heap.
    pub fn heap_bytes(contract: &Contract) -> usize {
        let declared = contract.opening.as_ref().map_or(0, |opening| opening.queue.len());
        (1 + declared.max(contract.see.next)) * size_of::<Dealt>()
    }

    pub fn active(&self) -> Option<Token> {
        self.active.map(|dealt| dealt.token)
    }

    pub fn held(&self) -> Option<Token> {
        self.held.map(|dealt| dealt.token)
    }

    /// The entries that are yet to be consumed.
    pub fn queue(&self) -> impl Iterator<Item = Token> {
        self.queue.iter().map(|dealt| dealt.token)
    }

    /// The entries consumed so far.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The pieces that the source has yet to give, if it ends.
    fn undrawn(&self, contract: &Contract) -> Option<usize> {
        contract.length.map(|length| length - self.deck.drawn)
    }

    pub fn lacks_previews(&self, contract: &Contract) -> bool {
        self.owes_previews
            && self.queue.len() < contract.see.next
            && self.undrawn(contract) != Some(0)
    }

    fn mint(&mut self, kind: Kind, draw: Option<usize>) -> Dealt {
        self.next_origin += 1;
        Dealt { token: Token { kind, origin: self.next_origin - 1 }, draw, is_seen: false }
    }

    /// Moves a token that the source has on offer to the end of the queue.
    pub fn draw(&mut self, contract: &Contract, entry: Entry) {
        let dealt = self.mint(entry.kind, Some(self.deck.drawn));
        self.deck.remove(&contract.source, entry);
        self.queue.push_back(dealt);
    }

    /// Adds a piece from outside the source to the end of the queue.
    pub fn append(&mut self, kind: Kind) {
        let dealt = self.mint(kind, None);
        self.queue.push_back(dealt);
    }

    /// Sets the slot as a position has it.
    pub fn set_slot(&mut self, held: Option<Kind>, used: bool) {
        (self.held, self.used) = (held.map(|kind| self.mint(kind, None)), used);
    }

    pub fn reveal(&mut self) {
        self.owes_previews = true;
    }

    fn check(&self, contract: &Contract, action: Action) -> Result<(), Refusal> {
        if action == Action::Hold {
            contract.hold.ok_or(Refusal::HoldUnavailable)?;
            if self.used {
                return Err(Refusal::HoldUsedThisTurn);
            }
            if !self.active().is_some_and(|active| contract.may_hold(active.kind)) {
                return Err(Refusal::HoldPolicyDenied);
            }
            if self.held.is_some() {
                return Ok(());
            }
        }
        match self.undrawn(contract) {
            _ if !self.queue.is_empty() => Ok(()),
            Some(0) => Err(Refusal::SupplyEnded),
            _ => Err(Refusal::NeedsSupply),
        }
    }

    pub fn act(&mut self, contract: &Contract, action: Action) -> Result<(), Refusal> {
        self.check(contract, action)?;
        if action == Action::Hold {
            std::mem::swap(&mut self.active, &mut self.held);
            self.used = true;
        } else if self.active.take().is_some() {
            self.used = false;
        }
        if self.active.is_none() {
            self.active = self.queue.pop_front();
            self.cursor += 1;
            self.shown = self.shown.saturating_sub(1);
            self.owes_previews |= match contract.see.reveal {
                Reveal::Supply => true,
                Reveal::Lock => action == Action::Lock,
                Reveal::Host => false,
            };
        }
        Ok(())
    }

    /// A piece that locks is there for anyone to see.
    pub fn expose_active(&mut self, sight: &mut Sight) {
        if let Some(active) = &mut self.active {
            active.expose(sight);
        }
    }

    /// Refills the previews if that is due, and tells the viewer all that the contract allows.
    pub fn show(&mut self, contract: &Contract, sight: &mut Sight) {
        let (see, remembers) = (contract.see, contract.see.memory == Memory::History);
        if std::mem::take(&mut self.owes_previews) {
            self.shown = see.next.min(self.queue.len());
        }
        sight.seen.keeps_all = contract.needs_whole_history();
        self.past.drain(..).for_each(|sighting| sight.seen.push(sighting));
        let active = self.active.iter_mut().filter(|_| see.active);
        let held = self.held.iter_mut().filter(|_| see.hold);
        for dealt in active.chain(held).chain(self.queue.range_mut(..self.shown)) {
            dealt.expose(sight);
        }
        let previews = self.queue.range(..self.shown);
        if !remembers {
            // Once hold is used, nothing on show says when the active piece was drawn.
            let active = self.active.iter().filter(|_| see.active && !self.used);
            sight.seen.replace(active.chain(previews.clone()).filter_map(Dealt::sighting));
        }

        let known = |dealt: Dealt, is_shown: bool| {
            (is_shown || remembers && dealt.is_seen).then_some(dealt.token.kind)
        };
        sight.active = self.active.and_then(|active| known(active, see.active));
        sight.held = match self.held {
            Some(held) => known(held, see.hold).map_or(Slot::Unknown, Slot::Known),
            None => Slot::Empty,
        };
        sight.previews.clear();
        sight.previews.extend(previews.map(|dealt| dealt.token.kind));
        sight.used = self.used;
        sight.hold_refusal =
            self.check(contract, Action::Hold).err().filter(|&why| why != Refusal::NeedsSupply);
        sight.remaining = self.undrawn(contract).map(|undrawn| undrawn + self.queue.len());
        sight.can_reveal = see.reveal == Reveal::Host
            && self.shown < see.next.min(sight.remaining.unwrap_or(usize::MAX));
        sight.frontier = self.deck.drawn.saturating_sub(self.queue.len() - self.shown);
    }
}
