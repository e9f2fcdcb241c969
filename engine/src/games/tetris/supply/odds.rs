//! The exact odds of the pieces to come, from what the viewer knows.

use std::collections::BTreeMap;

use super::contract::Contract;
use super::sight::Sight;
use super::source::{Deck, Entry, Order};
use crate::games::tetris::piece::Kind;
use crate::protocol::{Error, PieceOdds};
use crate::session::Failure;
use crate::worker::Worker;

/// The most tokens in a bag whose odds are worked out.
pub const LARGEST_BAG: usize = 16;

/// How likely each kind is, up to a common factor.
type Shares = [u128; 7];

fn unsupported(why: impl std::fmt::Display) -> Failure {
    Error::session("unsupported_state", why).into()
}

fn exact(number: Option<u128>) -> Result<u128, Failure> {
    number.ok_or_else(|| unsupported("the exact odds need fractions of more than 128 bits"))
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

fn sum(mut numbers: impl Iterator<Item = u128>) -> Result<u128, Failure> {
    exact(numbers.try_fold(0, u128::checked_add))
}

fn certainly(name: impl ToString) -> PieceOdds {
    [(name.to_string(), "1".to_owned())].into()
}

fn fractions(shares: Shares) -> Result<PieceOdds, Failure> {
    let total = sum(shares.into_iter())?;
    let reduced = |(kind, share): (Kind, u128)| {
        let factor = gcd(share, total);
        let below = if share == total { String::new() } else { format!("/{}", total / factor) };
        (kind.to_string(), format!("{}{below}", share / factor))
    };
    Ok(Kind::ALL.into_iter().zip(shares).filter(|&(_, share)| share > 0).map(reduced).collect())
}

/// How likely each content of the bag is, up to a common factor. A content is a set of tokens.
struct Belief<'s> {
    entries: &'s [Entry],
    contents: BTreeMap<u32, u128>,
}

impl<'s> Belief<'s> {
    fn certain(entries: &'s [Entry], deck: &Deck) -> Self {
        let content = deck.places().iter().fold(0, |content, place| content | 1 << place);
        Self { entries, contents: [(content, 1)].into() }
    }

    /// Each number of tokens gone is as likely as any other.
    fn anywhere(entries: &'s [Entry], worker: &mut Worker) -> Result<Self, Failure> {
        let mut belief = Self { entries, contents: BTreeMap::new() };
        belief.contents.insert(belief.full(), 1);
        for offsets in 1..entries.len() as u128 {
            belief.draw(None, worker)?;
            let total = sum(belief.contents.values().copied())?;
            for share in belief.contents.values_mut() {
                *share = exact(share.checked_mul(offsets))?;
            }
            belief.contents.insert(belief.full(), total);
        }
        Ok(belief)
    }

    fn full(&self) -> u32 {
        (1 << self.entries.len()) - 1
    }

    fn tokens(&self, content: u32) -> impl Iterator<Item = (usize, Entry)> {
        self.entries.iter().copied().enumerate().filter(move |(place, _)| content >> place & 1 == 1)
    }

    fn weight(&self, content: u32) -> u128 {
        self.tokens(content).map(|(_, entry)| u128::from(entry.weight)).sum()
    }

    /// Moves on by one draw, which may have been seen, and gives the odds of its kind.
    fn draw(&mut self, seen: Option<Kind>, worker: &mut Worker) -> Result<Shares, Failure> {
        let mut scale = 1;
        for weight in self.contents.keys().map(|&content| self.weight(content)) {
            scale = exact((scale / gcd(scale, weight)).checked_mul(weight))?;
        }
        let (mut shares, mut after) = (Shares::default(), BTreeMap::new());
        for (&content, share) in &self.contents {
            worker.spend(self.entries.len() as u64)?;
            let unit = exact(share.checked_mul(scale / self.weight(content)))?;
            let tokens = self.tokens(content).map(|(_, entry)| entry);
            for entry in tokens.filter(|entry| seen.is_none_or(|kind| kind == entry.kind)) {
                // Taking the first of equal tokens keeps alike contents together.
                let first = self.tokens(content).find(|token| token.1 == entry);
                let left = content & !first.map_or(0, |(place, _)| 1 << place);
                let left = if left == 0 { self.full() } else { left };
                let share = exact(unit.checked_mul(entry.weight.into()))?;
                for total in [after.entry(left).or_default(), &mut shares[entry.kind as usize]] {
                    *total = exact(share.checked_add(*total))?;
                }
            }
        }
        let factor = after.values().copied().fold(0, gcd);
        after.values_mut().for_each(|share| *share /= factor);
        self.contents = after;
        Ok(shares)
    }
}

impl Contract {
    /// The bag as the viewer must suppose it to be after the previews.
    fn belief(&self, sight: &Sight, worker: &mut Worker) -> Result<Belief<'_>, Failure> {
        let entries = &self.source.entries;
        if entries.len() > LARGEST_BAG {
            let why = format!("odds are worked out for bags of at most {LARGEST_BAG} tokens");
            return Err(unsupported(why));
        }
        let (mut belief, first) = if self.see.knows_bag {
            let (bag, first) = self.bag_at(sight.frontier);
            (Belief::certain(entries, &bag), first)
        } else {
            // Draws that nobody saw leave every offset as likely as before.
            let first = sight.seen.iter().map(|seen| seen.draw).min();
            (Belief::anywhere(entries, worker)?, first.unwrap_or(sight.frontier))
        };
        let mut draws = vec![None; sight.frontier - first];
        for seen in sight.seen.iter().filter(|seen| seen.draw >= first) {
            draws[seen.draw - first] = Some(seen.kind);
        }
        for seen in draws {
            belief.draw(seen, worker)?;
        }
        Ok(belief)
    }

    /// The odds of each of the `depth` pieces after the active one.
    pub fn odds(
        &self,
        sight: &Sight,
        depth: usize,
        worker: &mut Worker,
    ) -> Result<Vec<PieceOdds>, Failure> {
        let mut pieces: Vec<_> = sight.previews.iter().take(depth).map(certainly).collect();
        let unseen = depth.min(sight.remaining.unwrap_or(depth)) - pieces.len();
        let entries = &self.source.entries;
        match self.source.order {
            Order::Queue => {
                let fixed = entries.iter().skip(sight.frontier).take(unseen);
                pieces.extend(fixed.map(|entry| certainly(entry.kind)));
            }
            Order::Pool => {
                let mut shares = Shares::default();
                for entry in entries {
                    shares[entry.kind as usize] += u128::from(entry.weight);
                }
                pieces.extend(vec![fractions(shares)?; unseen]);
            }
            Order::Bag => {
                let mut belief = self.belief(sight, worker)?;
                for _ in 0..unseen {
                    pieces.push(fractions(belief.draw(None, worker)?)?);
                }
            }
        }
        pieces.resize(depth, certainly("ended"));
        Ok(pieces)
    }
}
