//! A comparison's running totals, and the rows and pairs that follow from them.

use super::Plan;
use super::plan::Group;
use super::records::{Known, Record};
use crate::protocol::{ComparePair, CompareRow, Number};
use crate::statistics::interval::{Estimate, Sample};

#[derive(Clone, Default)]
struct Totals {
    /// Wins, draws and losses.
    results: [i64; 3],
    overrides: i64,
    lapses: i64,
}

pub(super) struct Tally {
    games: i64,
    /// By entrant.
    totals: Vec<Totals>,
    /// Each entrant's values, in a game of one seat.
    own: Vec<Sample>,
    /// By pair: the first agent's score, or with one seat its lead.
    paired: Vec<Sample>,
}

/// The score, from 0 to 1, of the pair's first agent in game `leg` of a group. With more than two
/// seats it follows from each agent's mean over its own.
pub(super) fn first_agents_score(record: &Record, leg: usize) -> f64 {
    let mean = |side: usize| {
        let values = record.figures.values.iter().skip((side + leg) % 2).step_by(2);
        values.clone().map(|value| value.get()).sum::<f64>() / values.count() as f64
    };
    0.5 + (mean(0) - mean(1)) / 2.0
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        let sample = |least| {
            if plan.metric().is_share { Sample::within(least, 1.0) } else { Sample::unbounded() }
        };
        Self {
            games: 0,
            totals: vec![Totals::default(); plan.entrants().len()],
            own: vec![sample(0.0); plan.entrants().len()],
            paired: vec![sample(if plan.is_solo() { -1.0 } else { 0.0 }); plan.pairs().len()],
        }
    }

    /// The games that count.
    pub fn games(&self) -> usize {
        self.games as usize
    }

    /// Counts the known games of a group `copies` times, or takes them out if that is negative.
    pub fn add(&mut self, plan: &Plan, group: &Group, games: &Known, copies: i64) {
        self.games += copies * games.len() as i64;
        for &(index, record) in games {
            for (seat, entrant) in plan.seating(index).enumerate() {
                self.totals[entrant].overrides += copies * record.figures.overrides[seat] as i64;
                self.totals[entrant].lapses += copies * record.figures.lapses[seat] as i64;
            }
        }
        if plan.is_solo() {
            self.add_solo(plan, group, games, copies);
        } else if !games.is_empty() {
            self.add_duel(plan, group, games, copies);
        }
    }

    fn add_solo(&mut self, plan: &Plan, group: &Group, games: &Known, copies: i64) {
        let mut values = [None; 8];
        for &(index, record) in games {
            let (entrant, outcome) = (index - group.games.start, &record.figures.outcome);
            let result =
                if outcome.winner.is_some() { 0 } else { 2 - usize::from(outcome.cut_off) };
            self.totals[entrant].results[result] += copies;
            self.own[entrant].add(
                *values[entrant].insert(record.figures.values[0].get()),
                copies * Sample::WHOLE,
            );
        }
        for (sample, pair) in self.paired.iter_mut().zip(plan.pairs()) {
            if let [Some(first), Some(second)] = pair.map(|entrant| values[entrant]) {
                sample.add(first - second, copies * Sample::WHOLE);
            }
        }
    }

    /// A group with one game known is half an observation.
    fn add_duel(&mut self, plan: &Plan, group: &Group, games: &Known, copies: i64) {
        let ([first, second], mut points) = (plan.pairs()[group.pair], 0.0);
        for &(index, record) in games {
            let score = first_agents_score(record, index - group.games.start);
            let result = if (score - 0.5).abs() < 1e-4 { 1 } else { 2 * usize::from(score < 0.5) };
            self.totals[first].results[result] += copies;
            if second != first {
                self.totals[second].results[2 - result] += copies;
            }
            points += score;
        }
        self.paired[group.pair].add(points / games.len() as f64, copies * games.len() as i64);
    }

    pub fn standing(&self, plan: &Plan) -> (Vec<CompareRow>, Vec<ComparePair>) {
        let paired: Vec<_> =
            self.paired.iter().map(|sample| (sample.estimate(), sample.weight())).collect();
        let mut rows: Vec<_> =
            (0..self.totals.len()).map(|entrant| self.row(plan, entrant, &paired)).collect();
        let direction = if plan.metric().higher_is_better { -1.0 } else { 1.0 };
        let demerit = |row: &CompareRow| (row.games == 0, direction * row.mean.get());
        rows.sort_by(|a, b| demerit(a).partial_cmp(&demerit(b)).expect("means are finite"));
        for place in 0..rows.len() {
            rows[place].rank = 1 + rows.partition_point(|row| demerit(row) < demerit(&rows[place]));
        }
        let pairs = plan.pairs().iter().zip(paired).filter(|([first, second], _)| first != second);
        (
            rows,
            pairs
                .map(|(&agents, (estimate, weight))| pair(plan, agents, estimate, weight))
                .collect(),
        )
    }

    fn row(&self, plan: &Plan, entrant: usize, paired: &[(Estimate, i64)]) -> CompareRow {
        let against = plan.pairs().iter().zip(paired).filter(|(pair, _)| pair.contains(&entrant));
        let own_side = |(pair, &(score, games)): (&[usize; 2], &(Estimate, i64))| {
            (if pair[0] == entrant { score } else { score.complement() }, games as f64)
        };
        let duels = Estimate::pooled(&against.map(own_side).collect::<Vec<_>>())
            .filter(|_| !plan.is_solo());
        let Estimate { mean, low, high } = duels.unwrap_or_else(|| self.own[entrant].estimate());
        let totals = &self.totals[entrant];
        let [wins, draws, losses] = totals.results.map(|count| count as usize);
        CompareRow {
            rank: 0,
            agent: plan.entrants()[entrant].name.clone(),
            games: wins + draws + losses,
            wins,
            draws,
            losses,
            mean: Number::new(mean),
            low: Number::new(low),
            high: Number::new(high),
            overrides: totals.overrides as usize,
            lapses: totals.lapses as usize,
        }
    }
}

fn pair(plan: &Plan, agents: [usize; 2], estimate: Estimate, weight: i64) -> ComparePair {
    let [first, second] = agents.map(|entrant| plan.entrants()[entrant].name.clone());
    let (games, lead, elo) = if plan.is_solo() {
        (weight / Sample::WHOLE, estimate, None)
    } else {
        // A clean sweep is an endless lead, so it counts as if half a game had been drawn.
        let least = 0.25 / weight.max(1) as f64;
        let elo = |score: f64| -400.0 * libm::log10(1.0 / score.clamp(least, 1.0 - least) - 1.0);
        (weight, estimate.map(|score| 2.0 * score - 1.0), (weight > 0).then(|| estimate.map(elo)))
    };
    let [difference, low, high] = [lead.mean, lead.low, lead.high].map(Number::new);
    ComparePair {
        first,
        second,
        games: games as usize,
        difference,
        low,
        high,
        elo: elo.map(|elo| Number::new(elo.mean)),
        elo_low: elo.map(|elo| Number::new(elo.low)),
        elo_high: elo.map(|elo| Number::new(elo.high)),
        significant: games > 1 && (low.get() > 0.0 || high.get() < 0.0),
    }
}
