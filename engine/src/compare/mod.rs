//! Comparisons: a [`Plan`] fixes the games, a [`Bout`] plays one, and a [`Comparison`] keeps those
//! that are finished and ranks the agents.
//!
//! Games come in groups that share a seed and an opening. With several seats a group is two games
//! between two agents, who swap seats; with one, it is a game for each agent. Groups, not games, are
//! the independent observations.

mod bout;
mod plan;
mod records;
mod repeats;
mod sequential;
mod tally;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bout::{Bout, Forfeit};
pub use plan::{Entrant, Plan};

use self::records::{Record, Records};
use self::repeats::Repeats;
use self::sequential::Sequential;
use self::tally::Tally;
use crate::protocol::{CompareTable, ComparedGame, Error, ErrorCode};
use crate::session::Failure;
use crate::worker::Worker;

/// The finished games of a plan. Adding one, and reading the table, take no longer as they grow.
pub struct Comparison {
    plan: Arc<Plan>,
    records: Records,
    repeats: Repeats,
    tally: Tally,
    sequential: Option<Sequential>,
    cut_off: usize,
}

impl Comparison {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self {
            records: Records::default(),
            repeats: Repeats::default(),
            tally: Tally::new(&plan),
            sequential: plan.spec().sprt.map(Sequential::new),
            cut_off: 0,
            plan,
        }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The number of games known.
    pub fn finished(&self) -> usize {
        self.records.len()
    }

    pub fn knows(&self, index: usize) -> bool {
        self.records.get(index).is_some()
    }

    pub fn game(&self, index: usize) -> Option<ComparedGame> {
        self.records.get(index).map(|record| record.game(&self.plan, index))
    }

    /// Checks games that were played elsewhere against the plan, the known games and each other.
    pub fn check(&self, results: &[ComparedGame], worker: &mut Worker) -> Result<(), Failure> {
        let mut listed = BTreeMap::new();
        for (place, game) in results.iter().enumerate() {
            worker.spend(20)?;
            let first = *listed.entry(game.index).or_insert(game);
            let agrees = first == game && self.game(game.index).is_none_or(|known| known == *game);
            let problem = match bout::misfit(&self.plan, game, worker)? {
                Some(problem) => problem,
                None if agrees => continue,
                None => "it contradicts another result for that game",
            };
            let message = format!("game {} does not fit this comparison: {problem}", game.index);
            return Err(Error::new(ErrorCode::Spec, "bad_result", message)
                .at(format_args!("results[{place}]"))
                .into());
        }
        Ok(())
    }

    /// Counts a game that this plan played or [`Self::check`] passed, unless it is known already.
    pub fn record(&mut self, game: &ComparedGame) {
        let (index, plan) = (game.index, &*self.plan);
        if self.knows(index) {
            return;
        }
        let group = plan.group_of(index);
        let known = self.records.of(&group);
        self.tally.add(plan, &group, &known, -1);
        drop(known);
        self.cut_off += usize::from(game.outcome.cut_off);
        self.records.insert(plan, game);

        let known = self.records.of(&group);
        if known.len() < group.games.len() {
            return self.tally.add(plan, &group, &known, 1);
        }
        for (number, copies) in self.repeats.admit(&group, &known) {
            let counted = plan.group(number);
            self.tally.add(plan, &counted, &self.records.of(&counted), copies);
        }
        if let Some(sequential) = &mut self.sequential {
            sequential.advance(plan, &self.records);
        }
    }

    /// Whether the plan's sequential test has come to a decision.
    pub fn is_decided(&self) -> bool {
        self.sequential.as_ref().is_some_and(|test| test.state().decision.is_some())
    }

    pub fn table(&self) -> CompareTable {
        let (rows, pairs) = self.tally.standing(&self.plan);
        CompareTable {
            finished: self.records.len(),
            total: self.plan.total(),
            repeats: self.records.len() - self.tally.games(),
            cut_off: self.cut_off,
            rows,
            pairs,
            sprt: self.sequential.as_ref().map(Sequential::state),
        }
    }

    /// The memory held, roughly.
    pub fn bytes(&self) -> usize {
        self.records.bytes()
            + self.repeats.bytes()
            + self.sequential.as_ref().map_or(0, Sequential::bytes)
    }

    /// The most that recording `game` adds to [`Self::bytes`], roughly.
    pub fn bytes_for(game: &ComparedGame) -> usize {
        Record::most_bytes(game)
    }
}
