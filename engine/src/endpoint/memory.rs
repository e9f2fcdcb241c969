//! Accounts for the memory that clients hold, one by one and together.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::protocol::{Limit, Limits};

/// The shared count moves in steps of this size, so that most requests never write to it.
const GRAIN: u64 = 1024;

/// The bytes that all of a server's endpoints hold.
#[derive(Clone, Debug, Default)]
pub struct SharedMemory(Arc<AtomicU64>);

impl SharedMemory {
    pub fn bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// The most that one request may hold, and the limit that says so.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub bytes: usize,
    pub limit: Limit,
}

/// One endpoint's or room's share of a [`SharedMemory`], given back when it is dropped.
pub struct Account {
    shared: SharedMemory,
    kept: u64,
    queued: u64,
    posted: u64,
}

impl Account {
    pub fn new(shared: SharedMemory) -> Self {
        Self { shared, kept: 0, queued: 0, posted: 0 }
    }

    /// For something that holds `charged` bytes now. It is never less, so a client at a limit can
    /// still reuse what it has.
    pub(super) fn allowance(&self, limits: &Limits, charged: usize) -> Allowance {
        let own = limits.connection_memory.saturating_sub(self.kept + self.queued);
        let all = limits.total_memory.saturating_sub(self.shared.bytes());
        let limit = if own <= all { Limit::ConnectionMemory } else { Limit::TotalMemory };
        let spare = usize::try_from(own.min(all)).unwrap_or(usize::MAX);
        Allowance { bytes: charged.saturating_add(spare), limit }
    }

    pub fn replace(&mut self, old_bytes: usize, new_bytes: usize) {
        self.kept = self.kept - old_bytes as u64 + new_bytes as u64;
        self.post();
    }

    pub fn set(&mut self, bytes: usize) {
        self.replace(self.kept as usize, bytes);
    }

    pub fn set_queued(&mut self, bytes: usize) {
        self.queued = bytes as u64;
        self.post();
    }

    fn post(&mut self) {
        let held = (self.kept + self.queued).next_multiple_of(GRAIN);
        if held != self.posted {
            self.shared.0.fetch_add(held.wrapping_sub(self.posted), Relaxed);
            self.posted = held;
        }
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.shared.0.fetch_sub(self.posted, Relaxed);
    }
}
