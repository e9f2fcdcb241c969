//! When the server was serving, so that other time can be charged to nobody.

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::time::{SystemTime, UNIX_EPOCH};

use parking_lot::RwLock;

use crate::engine::room::Millis;

/// A longer gap between two commits is an outage, as when the machine sleeps or its disk stalls.
const LONGEST_GAP: Millis = 5000;

pub(crate) fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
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

impl Uptime {
    /// The first commit will end an outage.
    pub(super) fn new(outages: Vec<(Millis, Millis)>) -> Self {
        Self {
            vouched_until: 0.into(),
            stopped_at: Millis::MAX.into(),
            latest_outage_end: 0.into(),
            outages: outages.into(),
        }
    }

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
        if self.latest_outage_end.load(SeqCst) <= since {
            return None;
        }
        self.outages.read().iter().copied().find(|&(_, end)| end > since)
    }

    pub(super) fn note_commit(&self, at: Millis, outage_since: Option<Millis>) {
        if let Some(start) = outage_since {
            self.outages.write().push((start, at));
            self.latest_outage_end.store(at, SeqCst);
        }
        self.vouched_until.store(at + LONGEST_GAP, SeqCst);
    }

    pub(super) fn note_failure(&self) {
        self.vouched_until.store(0, SeqCst);
    }
}
