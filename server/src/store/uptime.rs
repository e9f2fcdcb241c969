//! The store's time, and when it was being served, so that other time can be charged to nobody.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use parking_lot::RwLock;

use crate::engine::room::Millis;

/// A longer gap between two commits is an outage, as when the machine sleeps or its disk stalls.
pub(super) const LONGEST_GAP: Millis = 5000;
/// The outages that a server reads when it starts.
pub(super) const OUTAGES_REMEMBERED: i64 = 10_000;

/// The store's time runs on the monotonic clock, so setting the system's back stops no game.
static STARTED: LazyLock<(Instant, Duration)> = LazyLock::new(|| (Instant::now(), system_time()));
/// How far the store's time has been set ahead of that.
static SKEW: AtomicI64 = AtomicI64::new(0);

fn system_time() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

pub(crate) fn now() -> Millis {
    let (instant, time) = *STARTED;
    (time + instant.elapsed()).as_millis() as Millis + SKEW.load(SeqCst)
}

/// Follows the system's clock if that is ahead, as it is after the machine has slept.
pub(super) fn catch_up() {
    SKEW.fetch_add((system_time().as_millis() as Millis - now()).max(0), SeqCst);
}

/// Follows a clock that said `told` at some time between `asked_at` and now.
pub(super) fn synchronise(asked_at: Millis, told: Millis) {
    let answered_at = now();
    SKEW.fetch_add(told - told.clamp(asked_at.min(answered_at), answered_at), SeqCst);
}

pub(crate) struct Uptime {
    /// The server counts as serving until then. It is 0 while the store is failing.
    vouched_until: AtomicI64,
    /// When it began to shut down, if it has.
    stopped_at: AtomicI64,
    latest_outage_end: AtomicI64,
    /// Each from its start to its end, oldest first.
    outages: RwLock<Vec<(Millis, Millis)>>,
}

impl Default for Uptime {
    fn default() -> Self {
        Self {
            vouched_until: 0.into(),
            stopped_at: Millis::MAX.into(),
            latest_outage_end: 0.into(),
            outages: RwLock::default(),
        }
    }
}

impl Uptime {
    /// While this is false, no room may record an event.
    pub fn is_serving(&self, now: Millis) -> bool {
        self.is_unbroken(now) && now < self.stopped_at.load(SeqCst)
    }

    /// Begins the outage before the sockets close, so that nobody is taken to have left.
    pub fn stop(&self) {
        self.stopped_at.store(now(), SeqCst);
    }

    /// What the heartbeat should say.
    pub(super) fn last_served(&self, now: Millis) -> Millis {
        now.min(self.stopped_at.load(SeqCst))
    }

    /// Whether there has been no outage since the last commit.
    pub(super) fn is_unbroken(&self, now: Millis) -> bool {
        now <= self.vouched_until.load(SeqCst)
    }

    /// The first outage that ended after `since`.
    pub fn outage_after(&self, since: Millis) -> Option<(Millis, Millis)> {
        if self.latest_outage_end() <= since {
            return None;
        }
        self.outages.read().iter().copied().find(|&(_, end)| end > since)
    }

    pub(super) fn latest_outage_end(&self) -> Millis {
        self.latest_outage_end.load(SeqCst)
    }

    pub(super) fn note_outage(&self, outage: (Millis, Millis)) {
        self.outages.write().push(outage);
        self.latest_outage_end.store(outage.1, SeqCst);
    }

    /// The outages before `at` must have been noted.
    pub(super) fn note_commit(&self, at: Millis) {
        self.vouched_until.store(at + LONGEST_GAP, SeqCst);
    }

    /// Logs only the first failure of a run.
    pub(super) fn note_failure(&self, error: &super::StoreError) {
        if self.vouched_until.swap(0, SeqCst) != 0 {
            tracing::error!(%error, "cannot write to the store; moves are refused until it works again");
        }
    }
}
