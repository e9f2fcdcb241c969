//! Runs jobs on blocking threads, no more of them at once than there are cores.

mod errands;
mod turns;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub(crate) use self::errands::{Payer, attempt, errand};
pub(crate) use self::turns::Share;
use self::turns::Turns;
use crate::Host;
use crate::engine::endpoint::{Job, Urgency};
use crate::engine::worker::{Interrupted, Worker};
use crate::protocol::{Limit, Limits};

/// The searches of one urgency that may be under way, for each core.
const STARTED_PER_CORE: usize = 4;
/// The most memory that a search's table takes.
const TABLE_BYTES: u64 = 64 << 20;

/// The checkpoints for which a job goes on stepping aside after a sign of other work: about 5 ms.
const COURTESY: u32 = 50;

pub(crate) struct Pool {
    turns: Turns,
    /// A started search holds a thread and a table even while it waits for a core, so few may start.
    /// Live jobs have their own places, which long analyses cannot fill.
    live: Semaphore,
    background: Semaphore,
    places: usize,
    /// Counts the messages from all clients.
    messages: AtomicUsize,
}

impl Pool {
    pub fn new(cores: NonZeroUsize, limits: &Limits) -> Self {
        let affordable =
            usize::try_from(limits.total_memory / (2 * TABLE_BYTES)).unwrap_or(usize::MAX);
        let places = (cores.get() * STARTED_PER_CORE).min(affordable).max(1);
        Self {
            turns: Turns::new(cores.get()),
            live: Semaphore::new(places),
            background: Semaphore::new(places),
            places,
            messages: AtomicUsize::new(0),
        }
    }

    pub fn note_message(&self) {
        self.messages.fetch_add(1, Relaxed);
    }

    fn has_live_jobs(&self) -> bool {
        self.live.available_permits() < self.places
    }
}

/// Work for the pool, as a [`Job`] is. It must catch its own panics.
pub(crate) trait Chore: Send + 'static {
    fn urgency(&self) -> Urgency;

    fn run(&mut self, worker: &mut Worker) -> Result<(), Interrupted>;

    fn time_limit(&self) -> Option<Limit> {
        None
    }

    fn exceed(&mut self, _limit: Limit) {}
}

impl Chore for Job {
    fn urgency(&self) -> Urgency {
        self.urgency()
    }

    fn run(&mut self, worker: &mut Worker) -> Result<(), Interrupted> {
        self.run(worker)
    }

    fn time_limit(&self) -> Option<Limit> {
        self.time_limit()
    }

    fn exceed(&mut self, limit: Limit) {
        self.exceed(limit);
    }
}

/// Runs a job until it pauses, has a reply, is cancelled or is out of time.
pub(crate) async fn run<J: Chore>(
    host: Arc<Host>,
    share: Share,
    mut job: J,
    cancel: CancellationToken,
) -> J {
    let places = match job.urgency() {
        Urgency::Live => &host.pool.live,
        Urgency::Background => &host.pool.background,
    };
    let _counted = host.metrics.job();
    let Some(_place) = cancel.run_until_cancelled(places.acquire()).await else { return job };
    let host = host.clone();
    let thread = tokio::task::spawn_blocking(move || {
        work(&host, &share, &mut job, &cancel);
        job
    });
    match thread.await {
        Ok(job) => job,
        // A job catches its own panics, so the runtime is shutting down, and will drop this task.
        Err(_) => std::future::pending().await,
    }
}

fn work(host: &Host, share: &Share, job: &mut dyn Chore, cancel: &CancellationToken) {
    let urgency = job.urgency();
    let Ok(turn) = host.pool.turns.take(share, urgency, cancel) else { return };
    let limit = job.time_limit();
    let allowed = limit.map_or(Duration::MAX, |limit| Duration::from_secs(host.limits.get(limit)));
    let (used, since) = (Cell::new(Duration::ZERO), Cell::new(Instant::now()));
    let charge = || {
        let elapsed = since.get().elapsed();
        used.set(used.get() + elapsed);
        turn.charge(elapsed);
    };
    let (courtesy, heard) = (Cell::new(0_u32), Cell::new(host.pool.messages.load(Relaxed)));
    let checkpoint = || {
        charge();
        // A request wakes several threads on its way in and out, and the system may queue any of them
        // behind this one for a whole time slice. Always to yield would give the core to other programs.
        let messages = host.pool.messages.load(Relaxed);
        let is_wanted = heard.replace(messages) != messages
            || (urgency == Urgency::Background && host.pool.has_live_jobs());
        if let Some(left) = if is_wanted { Some(COURTESY) } else { courtesy.get().checked_sub(1) } {
            courtesy.set(left);
            std::thread::yield_now();
        }
        let stop = cancel.is_cancelled() || used.get() > allowed;
        let resumed = if stop { Err(Interrupted) } else { turn.give_way() };
        since.set(Instant::now());
        resumed
    };
    let interrupted = job.run(&mut Worker::new(&checkpoint)).is_err();
    charge();
    host.metrics.job_seconds.inc_by(used.get().as_secs_f64());
    if let Some(limit) = limit.filter(|_| interrupted && used.get() > allowed) {
        job.exceed(limit);
    }
}
