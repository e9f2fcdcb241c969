//! A comparison's sequential test. It takes the groups in order, so its decision does not depend on
//! which games happened to finish first.

use super::Plan;
use super::records::{Known, Records};
use super::repeats::Repeats;
use super::tally::first_agents_score;
use crate::protocol::{Hypothesis, Number, SprtSpec, SprtState};
use crate::statistics::sprt::{self, Pentanomial};

pub(super) struct Sequential {
    spec: SprtSpec,
    bounds: [f64; 2],
    next_group: usize,
    repeats: Repeats,
    counts: Pentanomial,
    llr: f64,
}

impl Sequential {
    pub fn new(spec: SprtSpec) -> Self {
        let bounds = sprt::bounds(spec.alpha, spec.beta);
        Self { spec, bounds, next_group: 0, repeats: Repeats::default(), counts: [0; 5], llr: 0.0 }
    }

    fn decision(&self) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds;
        (self.llr <= lower)
            .then_some(Hypothesis::H0)
            .or((self.llr >= upper).then_some(Hypothesis::H1))
    }

    /// Takes in the finished groups that come next, until it can decide.
    pub fn advance(&mut self, plan: &Plan, records: &Records) {
        while self.decision().is_none() {
            let group = plan.group(self.next_group);
            let games = records.of(&group);
            if games.len() < 2 {
                return;
            }
            for (number, copies) in self.repeats.admit(&group, &games) {
                let count = &mut self.counts[bin(plan, &records.of(&plan.group(number)))];
                *count = count.strict_add_signed(copies);
            }
            self.llr = sprt::llr(self.counts, self.spec.elo0, self.spec.elo1);
            self.next_group += 1;
        }
    }

    pub fn state(&self) -> SprtState {
        let [lower, upper] = self.bounds.map(Number::new);
        SprtState { llr: Number::new(self.llr), lower, upper, decision: self.decision() }
    }

    pub fn bytes(&self) -> usize {
        self.repeats.bytes()
    }
}

/// The first agent's half points in a group. With one seat, doing better on a seed counts as winning
/// both games.
fn bin(plan: &Plan, games: &Known) -> usize {
    if plan.is_solo() {
        let [first, second] = [0, 1].map(|game| games[game].1.figures.values[0]);
        let is_better = (first > second) == plan.metric().higher_is_better;
        return if first == second { 2 } else { 4 * usize::from(is_better) };
    }
    let points: f64 = (0..2).map(|leg| first_agents_score(games[leg].1, leg)).sum();
    (2.0 * points).round_ties_even() as usize
}
