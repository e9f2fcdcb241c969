//! Deals a comparison's games out to workers, and takes in their results.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use indicatif::ProgressBar;

use super::archive::Archive;
use super::results_file::ResultsFile;
use crate::engine::compare::{Comparison, Plan};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::progress;
use crate::protocol::ComparedGame;

struct Book {
    comparison: Comparison,
    /// Games that wait for earlier ones. A sequential test takes them in order and none after its
    /// decision, so that its table does not depend on the workers' timing.
    early: BTreeMap<usize, ComparedGame>,
    /// The first game that has never been dealt.
    undealt: usize,
    /// Games that were dealt to a worker that failed.
    returned: Vec<usize>,
}

pub struct Ledger {
    pub plan: Arc<Plan>,
    pub archive: Option<Archive>,
    book: Mutex<Book>,
    results: Option<ResultsFile>,
    bar: ProgressBar,
}

impl Ledger {
    pub fn new(plan: Plan, archive: Option<Archive>) -> Self {
        let (bar, plan) = (progress::bar(plan.total(), "games"), Arc::new(plan));
        let comparison = Comparison::new(plan.clone());
        let book = Book { comparison, early: BTreeMap::new(), undealt: 0, returned: Vec::new() };
        Self { plan, archive, book: Mutex::new(book), results: None, bar }
    }

    pub fn keep_results_in(&mut self, file: ResultsFile) {
        self.results = Some(file);
        self.bar.reset_eta();
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().expect("a worker has panicked")
    }

    /// Up to `most` games to play; none when there is no more to do.
    pub fn deal(&self, most: usize) -> Vec<usize> {
        let Book { comparison, early, undealt, returned } = &mut *self.book();
        let fresh =
            || (*undealt < self.plan.total()).then(|| std::mem::replace(undealt, *undealt + 1));
        let candidates = std::iter::from_fn(|| returned.pop()).chain(std::iter::from_fn(fresh));
        let most = if comparison.is_decided() { 0 } else { most };
        candidates
            .filter(|index| !comparison.knows(*index) && !early.contains_key(index))
            .take(most)
            .collect()
    }

    pub fn give_back(&self, games: &[usize]) {
        self.book().returned.extend(games.iter().rev());
    }

    /// Checks games that were played elsewhere.
    pub fn check(&self, games: &[ComparedGame]) -> Result<(), Failure> {
        self.book().comparison.check(games, &mut Worker::patient())
    }

    pub fn enter(&self, games: Vec<ComparedGame>) -> anyhow::Result<()> {
        if let Some(file) = &self.results {
            file.append(&games)?;
        }
        self.bar.inc(games.len() as u64);
        let Book { comparison, early, .. } = &mut *self.book();
        if self.plan.spec().sprt.is_none() {
            games.iter().for_each(|game| comparison.record(game));
            return Ok(());
        }
        early.extend(games.into_iter().map(|game| (game.index, game)));
        while !comparison.is_decided()
            && let Some(next) = early.remove(&comparison.finished())
        {
            comparison.record(&next);
        }
        Ok(())
    }

    /// Prints a line without spoiling the progress bar.
    pub fn warn(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| crate::terminal::warn(message));
    }

    pub fn close(self) -> Comparison {
        self.bar.finish_and_clear();
        self.book.into_inner().expect("a worker has panicked").comparison
    }
}

/// The size of a worker's next batch, so that one takes about `aim`: long enough to be worth dealing,
/// and short enough that all workers finish together.
pub fn next_batch(size: usize, took: Duration, aim: Duration, most: usize) -> usize {
    if took < aim / 2 {
        (size * 2).min(most)
    } else if took > aim {
        size.div_ceil(2)
    } else {
        size
    }
}
