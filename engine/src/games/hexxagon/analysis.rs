//! Analysis: the search's estimates, and a proof of each win or loss that it sees, if one is cheap.

use super::evaluation::{HALF_WON, Node, PIECE};
use super::proof::{BEYOND_LEADS, Prover};
use super::rules::{Hexxagon, Move, Position};
use crate::game::{Analyst, Appraisal, Inquiry, Notation, RatedMove, Rating, Rules};
use crate::prose::{forecast, plies};
use crate::protocol::{Effort, Scalars};
use crate::search::alpha_beta::{self, Focus, WIN, plies_to_end};
use crate::worker::{Interrupted, Worker, within_budget};

const QUICK_NODES: u64 = 500_000;
const DEEP_NODES: u64 = 10_000_000;

/// A score as a rating, whose own score is in pieces, and in words.
fn rate(score: i32, exact: bool) -> (Rating, String) {
    let pieces = alpha_beta::in_units(score, PIECE);
    let words = match plies_to_end(score) {
        Some(left) if exact => forecast(score, left),
        Some(left) => format!("probably {}", forecast(score, left)),
        None if exact => forecast(0, 0),
        None => format!("stands at about {pieces:+.1} pieces"),
    };
    (Rating { value: alpha_beta::value(score, HALF_WON), score: Some(pieces), exact }, words)
}

impl<const W: usize> Prover<'_, W> {
    /// The proved score of a position `ply` plies from the root, for its mover, if the win or loss
    /// that the search claims can be shown within `budget`.
    fn confirm(
        &mut self,
        position: &Position<W>,
        ply: i32,
        claimed: i32,
        budget: u64,
    ) -> Result<Option<i32>, Interrupted> {
        if claimed == 0 && self.game.is_over(position) {
            return Ok(Some(0));
        }
        let Some(left) = plies_to_end(claimed) else { return Ok(None) };
        self.horizon = left;
        self.meter.allow(budget);
        let window = if claimed > 0 { (BEYOND_LEADS, WIN) } else { (-WIN, -BEYOND_LEADS) };
        let score = within_budget(self.score(position, ply, window))?;
        Ok(score.filter(|score| score * claimed.signum() > BEYOND_LEADS))
    }
}

impl<const W: usize> Hexxagon<W> {
    fn appraise(
        &self,
        view: &Position<W>,
        with_moves: bool,
        budget: u64,
        worker: &mut Worker,
    ) -> Result<Appraisal<Move>, Interrupted> {
        let (root, legal) = (Node { game: self, position: *view }, self.move_list(view));
        let focus = if with_moves { Focus::EveryMove } else { Focus::BestMove };
        let (ranked, report) = alpha_beta::search(&root, &legal, focus, budget, worker)?;

        let mut prover = Prover { game: self, meter: worker.search(0)?.0, horizon: 0 };
        let (mut moves, share) = (Vec::new(), budget / 4 / legal.len() as u64);
        for &(candidate, score) in ranked.iter().filter(|_| with_moves) {
            let proved = prover.confirm(&self.after(view, candidate), 1, -score, share)?;
            let (rating, note) = rate(proved.map_or(score, |reply| -reply), proved.is_some());
            moves.push(RatedMove { candidate, rating, note: note.into() });
        }
        let (best, score) = ranked[0];
        let proved = prover.confirm(view, 0, score, budget / 4)?;
        let (rating, outlook) = rate(proved.unwrap_or(score), proved.is_some());

        let (player, depth, best) = (view.player(), plies(report.depth), self.notation(&best));
        let summary = match proved {
            Some(_) => format!("With best play {player} {outlook}."),
            None => format!("Looking {depth} ahead, {best} seems best, and {player} {outlook}."),
        };
        let nodes = u64::from(report.nodes) + prover.meter.nodes();
        Ok(Appraisal {
            method: "alpha-beta",
            rating,
            summary: summary.into(),
            moves,
            heat: Vec::new(),
            metrics: Scalars::default().with("depth", report.depth).with("nodes", nodes),
        })
    }
}

impl<const W: usize> Analyst for Hexxagon<W> {
    fn analyse(
        &self,
        view: &Position<W>,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Move>),
    ) -> Result<(), Interrupted> {
        let quick = self.appraise(view, inquiry.moves, Self::nodes(QUICK_NODES), worker)?;
        let is_proved = quick.is_proved();
        report(quick);
        if inquiry.effort != Effort::Quick && !is_proved {
            report(self.appraise(view, inquiry.moves, Self::nodes(DEEP_NODES), worker)?);
        }
        Ok(())
    }
}
