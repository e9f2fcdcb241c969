//! Shares the cores between connections.
//!
//! Each connection has a virtual clock, which advances while its jobs run, and faster for background
//! jobs. The waiting job whose clock is furthest behind gets the next core, and takes one from a job
//! that is well ahead of it. So a player who rarely needs a core gets one at the next checkpoint, a
//! connection gains nothing by having many jobs, and nobody starves.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::engine::endpoint::Urgency;
use crate::engine::worker::Interrupted;

/// How a job's clock runs. Times here are virtual microseconds.
#[derive(Clone, Copy)]
struct Tariff {
    /// For one real microsecond.
    cost: u64,
    /// How far behind the most advanced clock it may fall: what an idle connection can save up.
    credit: u64,
}

/// Its credit puts a rested player more than a slice behind any background job.
const LIVE: Tariff = Tariff { cost: 1, credit: 200_000 };
const BACKGROUND: Tariff = Tariff { cost: 8, credit: 100_000 };

/// How far ahead of a waiting job a running one may get. It outlasts a move at the default level.
const SLICE: u64 = 32_000;
/// How often a waiting job looks whether it has been cancelled.
const CANCEL_POLL: Duration = Duration::from_millis(10);

/// A connection's virtual clock.
#[derive(Clone, Default)]
pub(crate) struct Share(Arc<AtomicU64>);

pub(super) struct Turns {
    queue: Mutex<Queue>,
    /// The most advanced clock.
    latest: AtomicU64,
    /// The clock of the first waiting job, so that a checkpoint need not take the lock.
    earliest_waiting: AtomicU64,
}

struct Queue {
    free_cores: usize,
    /// By clock, then by arrival. A job that is taken out has been handed a core.
    waiting: BTreeMap<(u64, u64), Thread>,
    arrivals: u64,
}

impl Turns {
    pub fn new(cores: usize) -> Self {
        Self {
            queue: Mutex::new(Queue { free_cores: cores, waiting: BTreeMap::new(), arrivals: 0 }),
            latest: AtomicU64::new(LIVE.credit),
            earliest_waiting: AtomicU64::new(u64::MAX),
        }
    }

    /// Blocks until the job has a core.
    pub fn take<'t>(
        &'t self,
        share: &'t Share,
        urgency: Urgency,
        cancel: &'t CancellationToken,
    ) -> Result<Turn<'t>, Interrupted> {
        let tariff = if urgency == Urgency::Live { LIVE } else { BACKGROUND };
        let turn = Turn { turns: self, share, tariff, cancel, has_core: Cell::new(false) };
        turn.charge(Duration::ZERO);
        turn.wait(self.queue()).map(|()| turn)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("nothing panics while it holds the queue")
    }

    fn note_first(&self, queue: &Queue) {
        let first = queue.waiting.first_key_value().map_or(u64::MAX, |(&(clock, _), _)| clock);
        self.earliest_waiting.store(first, Relaxed);
    }

    fn pass_on_core(&self, queue: &mut Queue) {
        match queue.waiting.pop_first() {
            Some((_, thread)) => thread.unpark(),
            None => queue.free_cores += 1,
        }
        self.note_first(queue);
    }
}

/// A job's hold on a core, given up when it is dropped.
pub(super) struct Turn<'t> {
    turns: &'t Turns,
    share: &'t Share,
    tariff: Tariff,
    cancel: &'t CancellationToken,
    has_core: Cell<bool>,
}

impl<'t> Turn<'t> {
    /// Advances the connection's clock for time spent on the core.
    pub fn charge(&self, time: Duration) {
        let clock = &self.share.0;
        clock.fetch_max(self.turns.latest.load(Relaxed) - self.tariff.credit, Relaxed);
        let cost = time.as_micros() as u64 * self.tariff.cost;
        self.turns.latest.fetch_max(clock.fetch_add(cost, Relaxed) + cost, Relaxed);
    }

    /// Lends the core to a job with a better claim, if there is one, and waits to get one back.
    pub fn give_way(&self) -> Result<(), Interrupted> {
        let rival = self.turns.earliest_waiting.load(Relaxed);
        if self.share.0.load(Relaxed) <= rival.saturating_add(SLICE) {
            return Ok(());
        }
        let mut queue = self.turns.queue();
        self.has_core.set(false);
        self.turns.pass_on_core(&mut queue);
        self.wait(queue)
    }

    fn wait(&self, mut queue: MutexGuard<'t, Queue>) -> Result<(), Interrupted> {
        if queue.free_cores > 0 {
            queue.free_cores -= 1;
        } else {
            queue.arrivals += 1;
            let place = (self.share.0.load(Relaxed), queue.arrivals);
            queue.waiting.insert(place, thread::current());
            self.turns.note_first(&queue);
            while queue.waiting.contains_key(&place) {
                if self.cancel.is_cancelled() {
                    queue.waiting.remove(&place);
                    self.turns.note_first(&queue);
                    return Err(Interrupted);
                }
                drop(queue);
                thread::park_timeout(CANCEL_POLL);
                queue = self.turns.queue();
            }
        }
        self.has_core.set(true);
        Ok(())
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        if self.has_core.get() {
            self.turns.pass_on_core(&mut self.turns.queue());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_micros(100);

    /// Runs jobs on one core for 40,000 imaginary ticks, and gives each job's percentage of them.
    fn percentages(jobs: &[(&Share, Urgency)]) -> Vec<u64> {
        let (turns, cancel, ticks) = (Turns::new(1), CancellationToken::new(), AtomicU64::new(0));
        let starter = Share::default();
        let gate = turns.take(&starter, Urgency::Live, &cancel).unwrap();
        thread::scope(|scope| {
            let run = |&(share, urgency): &(&Share, Urgency)| {
                let (turn, mut own) = (turns.take(share, urgency, &cancel).unwrap(), 0);
                while ticks.fetch_add(1, Relaxed) < 40_000 {
                    own += 1;
                    turn.charge(TICK);
                    turn.give_way().unwrap();
                }
                (own + 200) / 400
            };
            let threads: Vec<_> = jobs.iter().map(|job| scope.spawn(move || run(job))).collect();
            while turns.queue().waiting.len() < jobs.len() {
                thread::yield_now();
            }
            drop(gate);
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        })
    }

    #[test]
    fn a_connection_gains_nothing_from_many_jobs() {
        let (greedy, modest) = (Share::default(), Share::default());
        let jobs = [&modest, &greedy, &greedy, &greedy].map(|share| (share, Urgency::Background));
        let shares = percentages(&jobs);
        assert!((40..=60).contains(&shares[0]), "{shares:?}");
    }

    #[test]
    fn live_jobs_go_first_but_starve_nobody() {
        let (player, analyst) = (Share::default(), Share::default());
        let shares = percentages(&[(&player, Urgency::Live), (&analyst, Urgency::Background)]);
        assert!((9..=13).contains(&shares[1]), "{shares:?}");
    }

    #[test]
    fn a_cancelled_job_leaves_the_queue_and_takes_no_core() {
        let (turns, share, cancelled) = (Turns::new(1), Share::default(), CancellationToken::new());
        cancelled.cancel();
        let running = turns.take(&share, Urgency::Live, &cancelled).unwrap();
        assert!(turns.take(&share, Urgency::Live, &cancelled).is_err());
        drop(running);
        let queue = turns.queue();
        assert_eq!((queue.free_cores, queue.waiting.len()), (1, 0));
    }
}
