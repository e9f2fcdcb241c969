//! Alpha-beta for two players who take turns: iterative deepening and principal variation search,
//! within a node budget.
//!
//! Its table keeps hashes, not positions, so what it finds is strong evidence but no proof.

use std::cmp::Reverse;
use std::ops::Deref;

use super::table::{Bound, Entry, Table};
use crate::game::Thought;
use crate::prose::{forecast, plies};
use crate::protocol::{Scalars, Text};
use crate::worker::{Halt, Interrupted, Meter, Worker, within_budget};

/// The score of a game that the mover has won. A win `n` plies away scores `WIN - n`.
pub const WIN: i32 = 30_000;
/// Scores further from zero than this are wins and losses; evaluations stay within it.
const DECIDED: i32 = 29_000;
const MAX_DEPTH: u8 = 120;
/// The depth of a result that no horizon affected.
const BOTTOMLESS: u8 = u8::MAX;

/// A position in the search. Scores are for its player to move.
pub trait Node: Sized {
    type Move: Copy;
    /// A list that lives on the stack.
    type Moves: Deref<Target = [Self::Move]>;

    /// Equal for equal positions. It need not be well mixed.
    fn key(&self) -> u64;

    /// The score, if it is certain without a search.
    fn settled(&self) -> Option<i32>;

    /// The moves worth trying when not settled, the likeliest first. There is at least one.
    fn moves(&self) -> Self::Moves;

    fn after(&self, played: Self::Move) -> Self;

    fn evaluate(&self) -> i32;

    /// Whether the evaluation can be trusted here. If not, the search goes on past its horizon.
    fn is_quiet(&self) -> bool {
        true
    }
}

/// Which moves at the root need their true score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// Only the best; the others get upper bounds.
    BestMove,
    EveryMove,
}

/// Moves with their scores, best first.
pub type Ranking<M> = Vec<(M, i32)>;

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub nodes: u32,
    /// The best move's.
    pub score: i16,
    /// The plies searched for every move.
    pub depth: u8,
}

/// The plies until the game ends, if `score` is a win or a loss.
pub fn plies_to_end(score: i32) -> Option<i32> {
    (score.abs() > DECIDED).then(|| WIN - score.abs())
}

/// A score as a value from -1 to 1, where an evaluation of `half` is worth 0.5.
pub fn value(score: i32, half: i32) -> f64 {
    match plies_to_end(score) {
        Some(_) => score.signum().into(),
        None => f64::from(score) / f64::from(score.abs() + half),
    }
}

/// A score in the game's own units, each an evaluation of `unit`. A win counts as 1000 less its
/// plies, which is beyond any lead.
pub fn in_units(score: i32, unit: i32) -> f64 {
    match plies_to_end(score) {
        Some(left) => f64::from(score.signum() * (1000 - left)),
        None => f64::from(score) / f64::from(unit),
    }
}

impl Thought for Report {
    fn note(&self) -> Text {
        let (score, depth) = (i32::from(self.score), plies(self.depth));
        match plies_to_end(score) {
            Some(left) => format!("sees that it {}", forecast(score, left)),
            None => format!("looked {depth} ahead, and rates the move {score:+}"),
        }
        .into()
    }

    fn metrics(&self) -> Scalars {
        let metrics = Scalars::default().with("depth", self.depth).with("nodes", self.nodes);
        metrics.with("evaluation", i32::from(self.score))
    }
}

/// A move's score without a search.
pub fn glance<N: Node>(root: &N, candidate: N::Move) -> i32 {
    let child = root.after(candidate);
    -child.settled().map_or_else(|| child.evaluate(), |score| further(score, 1))
}

/// Scores `moves` from `root`, best first. Equal moves keep their order.
///
/// # Panics
/// If there are no moves.
pub fn search<N: Node>(
    root: &N,
    moves: &[N::Move],
    focus: Focus,
    budget: u64,
    worker: &mut Worker,
) -> Result<(Ranking<N::Move>, Report), Interrupted> {
    let (meter, words) = worker.search(budget)?;
    let table = Table::new(words, budget, &meter)?;
    let mut search = Search { meter, table, horizons: 0 };

    // The first ply is free, so that any budget gives an answer.
    let mut ranked: Vec<_> = moves.iter().map(|&first| (first, glance(root, first))).collect();
    ranked.sort_by_key(|&(_, score)| Reverse(score));

    let mut depth = 1;
    while depth < MAX_DEPTH {
        let relevant = if focus == Focus::BestMove { &ranked[..1] } else { &ranked };
        if relevant.iter().all(|&(_, score)| plies_to_end(score).is_some()) {
            break;
        }
        search.horizons = 0;
        if within_budget(search.deepen(root, &mut ranked, focus, depth + 1))?.is_none() {
            break;
        }
        depth += 1;
        if search.horizons == 0 {
            break;
        }
    }
    let report = Report { nodes: search.meter.nodes() as u32, score: ranked[0].1 as i16, depth };
    Ok((ranked, report))
}

/// The first of the best of `moves`, as [`search`] finds it.
pub fn best_move<N: Node>(
    root: &N,
    moves: &[N::Move],
    budget: u64,
    worker: &mut Worker,
) -> Result<(N::Move, Report), Interrupted> {
    let (ranked, report) = search(root, moves, Focus::BestMove, budget, worker)?;
    Ok((ranked[0].0, report))
}

/// A score as seen from `plies` earlier: a win or loss is that much further away.
fn further(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score - score.signum() * plies } else { score }
}

struct Search<'w> {
    meter: Meter<'w>,
    table: Table<'w>,
    /// How often a result has rested on an evaluation. If never, deepening can change nothing.
    horizons: u64,
}

impl Search<'_> {
    /// One iteration. When it is cut short, `ranked` still profits from a better move found.
    fn deepen<N: Node>(
        &mut self,
        root: &N,
        ranked: &mut Ranking<N::Move>,
        focus: Focus,
        depth: u8,
    ) -> Result<(), Halt> {
        let mut deeper = ranked.clone();
        let mut alpha = -WIN;
        for (place, (candidate, score)) in deeper.iter_mut().enumerate() {
            let full = focus == Focus::EveryMove || place == 0;
            *score = self.try_move(&root.after(*candidate), depth - 1, 1, (alpha, WIN), full)?;
            if focus == Focus::BestMove && *score > alpha {
                alpha = *score;
                ranked[..=place].rotate_right(1);
                ranked[0].1 = alpha;
            }
        }
        deeper.sort_by_key(|&(_, score)| Reverse(score));
        *ranked = deeper;
        Ok(())
    }

    /// The score of moving to `child`. Unless `full`, a null window first asks if it beats `alpha`.
    fn try_move<N: Node>(
        &mut self,
        child: &N,
        depth: u8,
        ply: i32,
        (alpha, beta): (i32, i32),
        full: bool,
    ) -> Result<i32, Halt> {
        if !full && beta > alpha + 1 {
            let score = -self.score(child, depth, ply, -alpha - 1, -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.score(child, depth, ply, -beta, -alpha)?)
    }

    fn score<N: Node>(
        &mut self,
        node: &N,
        depth: u8,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        self.meter.tick()?;
        if let Some(score) = node.settled() {
            return Ok(further(score, ply));
        }
        if (depth == 0 && node.is_quiet()) || ply > i32::from(MAX_DEPTH) {
            self.horizons += 1;
            return Ok(node.evaluate());
        }
        let key = node.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let score = further(entry.score.into(), ply);
            let decides = match entry.bound {
                Bound::Exact => true,
                Bound::Lower => score >= beta,
                Bound::Upper => score <= alpha,
            };
            if decides {
                self.horizons += u64::from(entry.depth != BOTTOMLESS);
                return Ok(score);
            }
        }

        let moves = node.moves();
        let first = known.map(|entry| entry.best.into()).filter(|&best| best < moves.len());
        let first = first.unwrap_or(0);
        let order = [first].into_iter().chain((0..moves.len()).filter(|&place| place != first));
        let horizons = self.horizons;
        let (mut best, mut best_score) = (first, -WIN);
        for place in order {
            let (child, window) = (node.after(moves[place]), (alpha.max(best_score), beta));
            let score =
                self.try_move(&child, depth.saturating_sub(1), ply + 1, window, place == first)?;
            if score > best_score {
                (best, best_score) = (place, score);
            }
            if score >= beta {
                break;
            }
        }

        let entry = Entry {
            score: further(best_score, -ply) as i16,
            depth: if self.horizons == horizons { BOTTOMLESS } else { depth },
            bound: match best_score {
                score if score >= beta => Bound::Lower,
                score if score <= alpha => Bound::Upper,
                _ => Bound::Exact,
            },
            best: best as u16,
        };
        self.table.put(key, entry);
        Ok(best_score)
    }
}
