//! Analysis: the expectimax on every move, at the odds of the world `random`.

use super::tiles::{Direction, Spawn};
use super::{Position, Twenty48};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating, Thought};
use crate::protocol::Text;
use crate::search::expectimax::Terms;
use crate::worker::{Interrupted, Worker};

const QUICK_NODES: u64 = 80_000;
const DEEP_NODES: u64 = 12_000_000;
/// The value of a move after which the board is expected to stay as good as it is.
const STEADY: f64 = 0.8;

/// The score runs from -100 for a loss, through 0 for no change, to 100 for a win.
fn estimate(expected: f32, terms: &Terms) -> Rating {
    let share = f64::from(expected - terms.lost) / f64::from(terms.won - terms.lost);
    // Rounded, so that moves which mirror each other come out equal.
    let gain = ((2.0 * share - 1.0) * 1e5).round().clamp(-99_999.0, 99_999.0) / 1e5;
    let value = STEADY + gain * if gain < 0.0 { 1.0 + STEADY } else { 1.0 - STEADY };
    Rating { value, score: Some((gain * 1e5).round() / 1e3), exact: false }
}

impl Twenty48 {
    fn rate(
        &self,
        view: &Position,
        candidate: Direction,
        estimate: Rating,
    ) -> RatedMove<Direction> {
        let moved = self.grid.slide(&view.tiles, candidate).tiles;
        let spawns = || Spawn::all(self.grid.vacant(&moved));
        let is_fatal = |spawn| self.grid.open_directions(&moved.with(spawn)).len() == 0;
        let (rating, note): (_, Text) = if self.is_won(&moved) {
            (Rating::proved(100), "reaches the target".into())
        } else if spawns().all(is_fatal) {
            (Rating::proved(-100), "any new tile ends the game".into())
        } else {
            let risk =
                if spawns().any(is_fatal) { ", and the next tile may end the game" } else { "" };
            (estimate, format!("rated {:+.1}{risk}", estimate.score.unwrap_or_default()).into())
        };
        RatedMove { candidate, rating, note }
    }
}

impl Analyst for Twenty48 {
    fn analyse(
        &self,
        view: &Position,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Direction>),
    ) -> Result<(), Interrupted> {
        for &budget in inquiry.stages(&[QUICK_NODES, DEEP_NODES]) {
            let terms = self.thorough_terms(&view.tiles, budget);
            let (ranked, search) = self.weigh(&view.tiles, view.open.iter(), terms, worker)?;
            let rate = |(candidate, score)| self.rate(view, candidate, estimate(score, &terms));
            let mut moves: Vec<_> = ranked.into_iter().map(rate).collect();
            moves.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));
            let RatedMove { candidate, rating, note } = moves[0].clone();
            let verb = if rating.exact { "is" } else { "seems" };
            let summary = format!("The best move {verb} {}: {note}.", candidate.name()).into();
            moves.retain(|_| inquiry.moves);
            let (heat, metrics) = (Vec::new(), search.metrics());
            report(Appraisal { method: "expectimax", rating, summary, moves, heat, metrics });
            if rating.exact {
                break;
            }
        }
        Ok(())
    }
}
