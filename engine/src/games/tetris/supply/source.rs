//! Where pieces come from: a fixed queue, a bag or a pool.

use arrayvec::ArrayVec;

use super::CAP;
use super::syntax::Value;
use crate::games::tetris::piece::Kind;
use crate::protocol::Error;
use crate::rng::WorldRng;

/// One token of a source. Tokens that are equal can stand for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: Kind,
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Queue,
    Bag,
    Pool,
}

impl Order {
    pub fn name(self) -> &'static str {
        ["queue", "bag", "pool"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub order: Order,
    /// From 1 to [`CAP`] of them.
    pub entries: Vec<Entry>,
    /// The draws to which `take` cuts it.
    pub take: Option<usize>,
}

/// The largest weight, so that a whole source's sum fits any machine's word.
const HEAVIEST: u64 = 1_000_000;

impl Source {
    pub fn seven_bag() -> Self {
        let entries = Kind::ALL.map(|kind| Entry { kind, weight: 1 }).into();
        Self { order: Order::Bag, entries, take: None }
    }

    pub fn read(value: &Value) -> Result<Self, Error> {
        let (order, [pieces, weights]) = match value.callee() {
            Some("take") => return Self::read_take(value),
            Some("queue") => (Order::Queue, [value.arguments(["pieces"])?[0], None]),
            Some("bag") => (Order::Bag, value.arguments(["pieces", "weights"])?),
            Some("pool") => (Order::Pool, value.arguments(["pieces", "weights"])?),
            _ => {
                let error = value.misfit("supply", "queue(…), bag(…), pool(…) or take(…)");
                return Err(Error { reason: "unsupported_feature".into(), ..error });
            }
        };
        let kinds = value.needs(pieces, "its pieces")?.kinds(order.name())?;
        if kinds.is_empty() {
            return Err(value.fault("invalid_setting", "a source needs at least one piece"));
        }
        let mut entries: Vec<_> = kinds.into_iter().map(|kind| Entry { kind, weight: 1 }).collect();
        if let Some(list) = weights {
            let weights = list.list("weights")?;
            if weights.len() != entries.len() {
                let (wanted, given) = (entries.len(), weights.len());
                let problem = format!("each piece takes one weight, so {wanted} and not {given}");
                return Err(list.fault("weight_count", problem));
            }
            for (entry, weight) in entries.iter_mut().zip(weights) {
                let Ok(number @ 1..=HEAVIEST) = weight.number("a weight") else {
                    let problem = format!("a weight is a whole number from 1 to {HEAVIEST}");
                    return Err(weight.fault("invalid_weight", problem));
                };
                entry.weight = number as u32;
            }
        }
        Ok(Self { order, entries, take: None })
    }

    fn read_take(value: &Value) -> Result<Self, Error> {
        let [count, source] = value.arguments(["n", "source"])?;
        let count = value.needs(count, "a number of pieces")?.count("take", "draw_limit")?;
        if count == 0 {
            return Err(value.fault("invalid_setting", "take needs at least one piece"));
        }
        let source = Self::read(value.needs(source, "a source")?)?;
        Ok(Self { take: Some(source.take.map_or(count, |inner| inner.min(count))), ..source })
    }

    /// The draws after which it ends, if it does.
    pub fn length(&self) -> Option<usize> {
        let own = (self.order == Order::Queue).then_some(self.entries.len());
        own.into_iter().chain(self.take).min()
    }
}

/// How far a source has been drawn.
#[derive(Clone, Debug)]
pub struct Deck {
    /// The places in the source of the tokens that are left. A bag refills as it empties.
    left: ArrayVec<u8, CAP>,
    pub drawn: usize,
}

impl Deck {
    pub fn full(source: &Source) -> Self {
        Self { left: (0..source.entries.len()).map(|place| place as u8).collect(), drawn: 0 }
    }

    /// A bag that has only these kinds left, unless it does not hold that many of one.
    pub fn with_only(source: &Source, kinds: &[Kind]) -> Option<Self> {
        let (mut rest, mut left) = (Self::full(source).left, ArrayVec::new());
        for &kind in kinds {
            let is_it = |&place: &u8| source.entries[usize::from(place)].kind == kind;
            left.push(rest.remove(rest.iter().position(is_it)?));
        }
        left.sort_unstable();
        Some(if left.is_empty() { Self::full(source) } else { Self { left, drawn: 0 } })
    }

    pub fn places(&self) -> &[u8] {
        &self.left
    }

    /// The tokens that can be drawn next.
    pub fn offer(&self, source: &Source) -> impl Iterator<Item = Entry> {
        let count = if source.order == Order::Queue { 1 } else { CAP };
        self.left.iter().take(count).map(|&place| source.entries[usize::from(place)])
    }

    pub fn choose(&self, source: &Source, rng: &mut WorldRng) -> Entry {
        let total: u32 = self.offer(source).map(|entry| entry.weight).sum();
        let (ticket, mut passed) = (rng.below(total as usize) as u32, 0);
        let holds_ticket = |entry: &Entry| {
            passed += entry.weight;
            passed > ticket
        };
        self.offer(source).find(holds_ticket).expect("the ticket is below the total")
    }

    /// Draws a token that is on offer.
    pub fn remove(&mut self, source: &Source, entry: Entry) {
        let place = self.offer(source).position(|offered| offered == entry);
        self.drawn += 1;
        if source.order != Order::Pool {
            self.left.remove(place.expect("the token is on offer"));
        }
        if self.left.is_empty() {
            self.left = Self::full(source).left;
        }
    }
}
