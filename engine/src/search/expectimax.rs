//! Expectimax for one player against chance: iterative deepening within a node budget.
//!
//! It passes over unlikely lines and unpromising moves, and its table keeps hashes, not positions.
//! So what it finds is an estimate, never a proof.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::game::Thought;
use crate::prose::plies;
use crate::protocol::{Scalars, Text};
use crate::worker::{Halt, Interrupted, Meter, Worker, within_budget};

const MOST_MOVES: usize = 8;
const MAX_DEPTH: u8 = 30;
/// About how many times the work so far another iteration brings it to.
const GROWTH: u64 = 3;
/// A line is cut off when it is this many times less likely than one in the budget.
const RARITY: f32 = 4.0;
/// How many plies less a move is searched to see whether it deserves the full depth.
const SCREENING: u8 = 2;
/// The depth from which a lead can be trusted to last.
const SETTLED_DEPTH: u8 = 3;

/// What chance may do.
pub struct Outcome<P> {
    pub position: P,
    pub probability: f32,
    /// The depth that it uses up: 1, or more if it takes the game further than others do.
    pub plies: u8,
}

/// A game in which chance answers each move. Positions are rated just after a move.
pub trait Model {
    type Position: Copy;

    /// Equal for equal positions. It need not be well mixed.
    fn key(&self, moved: &Self::Position) -> u64;

    fn is_won(&self, moved: &Self::Position) -> bool;

    fn evaluate(&self, moved: &Self::Position) -> f32;

    /// Gives each outcome to `visit`, until that fails. Their probabilities add up to 1.
    fn outcomes(
        &self,
        moved: &Self::Position,
        visit: impl FnMut(Outcome<Self::Position>) -> Result<(), Halt>,
    ) -> Result<(), Halt>;

    /// The nodes to count for a [`Self::glance`] at every outcome; at least 1.
    fn work(&self, moved: &Self::Position) -> u32;

    /// Gives `visit` the position after each move, and its evaluation. There are at most eight, and
    /// none if the game is lost.
    fn moves(&self, position: &Self::Position, visit: impl FnMut(Self::Position, f32));

    /// The best evaluation after any move, or less than any loss if there is no move. Most of the
    /// time goes here.
    fn glance(&self, position: &Self::Position) -> f32 {
        let mut best = f32::MIN;
        self.moves(position, |_, evaluation| best = best.max(evaluation));
        best
    }
}

/// What is at stake, on the scale of the evaluation, and how hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub lost: f32,
    pub won: f32,
    /// A move that a shallow search puts this far behind another gets no deeper one.
    pub margin: f32,
    /// The search ends once the best move is this far ahead. With infinity, every move at the root
    /// gets the full depth.
    pub decisive_lead: f32,
    pub budget: u64,
}

/// Moves with their scores, best first.
pub type Ranking<M> = Vec<(M, f32)>;

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub nodes: u32,
    /// No line had more moves than this, the first included.
    pub depth: u8,
}

impl Thought for Report {
    fn note(&self) -> Text {
        format!("weighed the odds up to {} ahead", plies(self.depth)).into()
    }

    fn metrics(&self) -> Scalars {
        Scalars::default().with("depth", self.depth).with("nodes", self.nodes)
    }
}

/// Scores `moves`, each given with the position that it leads to. Equal moves keep their order.
///
/// # Panics
/// If there are no moves.
pub fn search<G: Model, M: Copy>(
    model: &G,
    moves: &[(M, G::Position)],
    terms: Terms,
    worker: &mut Worker,
) -> Result<(Ranking<M>, Report), Interrupted> {
    let (meter, words) = worker.search(terms.budget)?;
    let cut_off = 1.0 / (RARITY * terms.budget.max(1) as f32);
    let mut search =
        Search { model, terms, cut_off, meter, table: Table::new(words), met_horizon: true };

    // The first ply is free, so that any budget gives an answer.
    let glance = |choice: &(M, G::Position)| {
        let moved = &choice.1;
        (*choice, if model.is_won(moved) { search.win(MAX_DEPTH) } else { model.evaluate(moved) })
    };
    let mut ranked: Vec<_> = moves.iter().map(glance).collect();
    sort_best_first(&mut ranked);

    let mut depth = 0;
    while search.met_horizon && depth < MAX_DEPTH && search.meter.nodes() * GROWTH < terms.budget {
        let lead = ranked.get(1).map_or(f32::MAX, |second| ranked[0].1 - second.1);
        let is_forced = ranked.len() == 1 || model.is_won(&ranked[0].0.1);
        if lead >= terms.decisive_lead && (is_forced || depth >= SETTLED_DEPTH) {
            break;
        }
        search.table.grow(search.meter.nodes() * GROWTH, &search.meter)?;
        search.met_horizon = false;
        let Some(deeper) = within_budget(search.deepen(&ranked, depth + 1))? else { break };
        (ranked, depth) = (deeper, depth + 1);
    }
    let report = Report { nodes: search.meter.nodes() as u32, depth: depth + 1 };
    Ok((ranked.into_iter().map(|((named, _), score)| (named, score)).collect(), report))
}

fn sort_best_first<T>(scored: &mut [(T, f32)]) {
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
}

struct Search<'a, G> {
    model: &'a G,
    terms: Terms,
    /// The probability below which a line is followed no further.
    cut_off: f32,
    meter: Meter<'a>,
    table: Table<'a>,
    /// Whether a line ran to the iteration's full depth. If none did, a deeper one is no use.
    met_horizon: bool,
}

impl<G: Model> Search<'_, G> {
    /// A win is worth a little more with more `depth` to spare, or it might be put off for ever.
    fn win(&self, depth: u8) -> f32 {
        self.terms.won + (self.terms.won - self.terms.lost) * f32::from(depth) / 4096.0
    }

    /// One iteration at the root.
    fn deepen<M: Copy>(
        &mut self,
        ranked: &Ranking<(M, G::Position)>,
        depth: u8,
    ) -> Result<Ranking<(M, G::Position)>, Halt> {
        let (mut deeper, mut best) = (ranked.clone(), f32::NEG_INFINITY);
        for ((_, moved), score) in &mut deeper {
            if depth <= SETTLED_DEPTH || *score + self.terms.decisive_lead > best {
                *score = self.expected(moved, depth, 1.0)?;
                best = best.max(*score);
            }
        }
        sort_best_first(&mut deeper);
        Ok(deeper)
    }

    /// The mean score over what chance may do, on a line that has probability `reach`. `depth` is at
    /// least 1.
    fn expected(&mut self, moved: &G::Position, depth: u8, reach: f32) -> Result<f32, Halt> {
        let model = self.model;
        if model.is_won(moved) {
            return Ok(self.win(depth));
        }
        let key = model.key(moved);
        if let Some(score) = self.table.get(key, depth) {
            return Ok(score);
        }
        for _ in 0..model.work(moved) {
            self.meter.tick()?;
        }
        let (mut mean, lost, cut_off) = (0.0, self.terms.lost, self.cut_off);
        model.outcomes(moved, |Outcome { position, probability, plies }| {
            let reach = reach * probability;
            self.met_horizon |= depth <= plies;
            let score = if depth <= plies || reach < cut_off {
                model.glance(&position)
            } else {
                self.best(&position, depth - plies, reach)?
            };
            mean += probability * if score > lost { score } else { lost };
            Ok(())
        })?;
        self.table.put(key, depth, mean);
        Ok(mean)
    }

    /// The score of the best move, or less than a loss if there is none.
    fn best(&mut self, position: &G::Position, depth: u8, reach: f32) -> Result<f32, Halt> {
        let mut moves = ArrayVec::<_, MOST_MOVES>::new();
        self.model.moves(position, |moved, evaluation| moves.push((moved, evaluation)));
        if depth > SCREENING && moves.len() > 1 {
            let met_horizon = self.met_horizon;
            for (moved, shallow) in &mut moves {
                *shallow = self.expected(moved, depth - SCREENING, reach)?;
            }
            self.met_horizon = met_horizon;
        }
        let mut best = f32::MIN;
        loop {
            // Most positions search one or two moves, so picking each is quicker than a sort.
            let (mut next, mut bar) = (None, best - self.terms.margin);
            for (place, &(_, shallow)) in moves.iter().enumerate() {
                (next, bar) =
                    select_unpredictable(shallow > bar, (Some(place), shallow), (next, bar));
            }
            let Some(next) = next else { return Ok(best) };
            moves[next].1 = f32::MIN;
            best = best.max(self.expected(&moves[next].0, depth, reach)?);
        }
    }
}

/// Scores by position, always replaced. A word holds check bits, a depth and a score, from the top.
///
/// It starts small and grows with the work done, so an easy move clears next to no memory.
struct Table<'w> {
    words: &'w mut Vec<u64>,
}

impl<'w> Table<'w> {
    const LEAST_ENTRIES: usize = 1 << 8;
    /// 16 MiB.
    const MOST_ENTRIES: u64 = 1 << 21;
    /// The entries that can be copied between two checkpoints.
    const COPIED_AT_ONCE: usize = 1 << 14;
    const DEPTH_SHIFT: u32 = 32;
    const CHECK_SHIFT: u32 = 37;

    fn new(words: &'w mut Vec<u64>) -> Self {
        words.resize(Self::LEAST_ENTRIES, 0);
        Self { words }
    }

    /// Repeats the contents, which keeps each entry at a slot where its key will look for it.
    fn grow(&mut self, entries: u64, meter: &Meter) -> Result<(), Interrupted> {
        let size = entries.min(Self::MOST_ENTRIES).next_power_of_two() as usize;
        let period = self.words.len();
        while self.words.len() < size {
            let start = self.words.len() % period;
            self.words.extend_from_within(start..period.min(start + Self::COPIED_AT_ONCE));
            if self.words.len().is_multiple_of(Self::COPIED_AT_ONCE) {
                meter.checkpoint()?;
            }
        }
        Ok(())
    }

    /// The key's slot and its check bits.
    #[inline]
    fn locate(&self, key: u64) -> (usize, u64) {
        let hash = (key ^ key >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((hash ^ hash >> 32) as usize & (self.words.len() - 1), hash >> Self::CHECK_SHIFT)
    }

    /// The score from a search to `depth` or more. An empty slot has depth 0.
    #[inline]
    fn get(&self, key: u64, depth: u8) -> Option<f32> {
        let (slot, check) = self.locate(key);
        let word = self.words[slot];
        let stored_depth = (word ^ check << Self::CHECK_SHIFT) >> Self::DEPTH_SHIFT;
        let fits = (u64::from(depth)..=u64::from(MAX_DEPTH)).contains(&stored_depth);
        fits.then(|| f32::from_bits(word as u32))
    }

    #[inline]
    fn put(&mut self, key: u64, depth: u8, score: f32) {
        let (slot, check) = self.locate(key);
        self.words[slot] = check << Self::CHECK_SHIFT
            | u64::from(depth) << Self::DEPTH_SHIFT
            | u64::from(score.to_bits());
    }
}
