//! The thread that owns the database: commits in groups, and writes the heartbeat.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedSender;

use super::index::{self, Tally};
use super::{
    Append, Completion, Facts, Journal, Op, StoreError, StoreOptions, Uptime, database, now,
};
use crate::engine::room::Millis;
use crate::protocol::Limits;

const HEARTBEAT: Duration = Duration::from_secs(1);
const BEATS_PER_SETTLING: u64 = 5;
const MOST_OPS_AT_ONCE: usize = 8192;
/// Nobody waits for an append to memory, so those are left to gather.
const GATHERING: Duration = Duration::from_millis(5);
/// A disk is nearly full with less than this free, or than a twentieth of a small one.
const SPARE_DISK_BYTES: u64 = 256 << 20;
const OUTAGES_REMEMBERED: u32 = 10_000;
const DAY: f64 = 24.0 * 60.0 * 60.0 * 1000.0;

pub(super) struct Writer {
    journal: Journal,
    options: StoreOptions,
    most_bytes: u64,
    pub facts: Arc<Facts>,
    completions: UnboundedSender<Vec<Completion>>,
    last_commit: Millis,
    next_beat: Instant,
    beats: u64,
    _lock: Option<File>,
}

impl Writer {
    pub fn open(
        options: &StoreOptions,
        limits: &Limits,
        completions: UnboundedSender<Vec<Completion>>,
    ) -> Result<Self, StoreError> {
        let (connection, lock) = database::open(options.folder.as_deref())?;
        let latest = "SELECT began, ended FROM outages ORDER BY rowid DESC LIMIT ?";
        let mut outages: Vec<_> = connection
            .prepare(latest)?
            .query_map([OUTAGES_REMEMBERED], |row| row.try_into())?
            .collect::<Result<_, _>>()?;
        outages.reverse();
        let open_rooms = index::open_rooms(&connection)?.into();
        let mut writer = Self {
            last_commit: connection
                .query_row("SELECT heartbeat FROM server", [], |row| row.get(0))?,
            journal: Journal::new(connection)?,
            options: options.clone(),
            most_bytes: if lock.is_some() {
                limits.store
            } else {
                limits.store.min(limits.total_memory)
            },
            facts: Arc::new(Facts {
                uptime: Uptime::new(outages),
                is_full: false.into(),
                open_rooms,
            }),
            completions,
            next_beat: Instant::now(),
            beats: 0,
            _lock: lock,
        };
        writer.commit(&[]).map(|_| writer)
    }

    pub fn key(&self) -> Result<Vec<u8>, StoreError> {
        Ok(self
            .journal
            .connection
            .query_row("SELECT signing_key FROM server", [], |row| row.get(0))?)
    }

    pub fn run(mut self, queue: &Receiver<Op>) {
        loop {
            let first = match queue
                .recv_timeout(self.next_beat.saturating_duration_since(Instant::now()))
            {
                Ok(op) => Some(op),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => Some(Op::Close),
            };
            if matches!(first, Some(Op::Append(..))) && self.options.folder.is_none() {
                std::thread::sleep(GATHERING);
            }
            if !self.serve(first.into_iter().chain(queue.try_iter().take(MOST_OPS_AT_ONCE))) {
                return;
            }
        }
    }

    /// Whether to go on.
    fn serve(&mut self, ops: impl Iterator<Item = Op>) -> bool {
        let (mut appends, mut dones, mut reads, mut goes_on) =
            (Vec::new(), Vec::new(), Vec::new(), true);
        for op in ops {
            match op {
                Op::Append(append, done) => {
                    appends.push(append);
                    dones.push(done);
                }
                Op::Read(read) => reads.push(read),
                Op::Close => (goes_on, self.next_beat) = (false, Instant::now()),
            }
        }
        let mut completions: Vec<Completion> = Vec::new();
        if !appends.is_empty() || Instant::now() >= self.next_beat {
            let stored = self.commit(&appends).unwrap_or_else(|error| self.fail(&error));
            // After a failure there are no results, and so every append has failed.
            let results = stored.into_iter().chain(std::iter::repeat(false));
            completions.push(Box::new(|| {
                dones.into_iter().zip(results).for_each(|(done, is_stored)| done(is_stored))
            }));
        }
        completions.extend(reads.into_iter().map(|read| read(&mut self.journal)));
        _ = self.completions.send(completions);
        goes_on
    }

    /// Whether each append was stored.
    fn commit(&mut self, appends: &[Append]) -> Result<Vec<bool>, StoreError> {
        let (now, uptime, mut tally) = (now(), &self.facts.uptime, Tally::new());
        let outage_since = (!uptime.is_unbroken(now)).then_some(self.last_commit);
        let is_beat = outage_since.is_some() || Instant::now() >= self.next_beat;
        if is_beat {
            (self.next_beat, self.beats) = (Instant::now() + HEARTBEAT, self.beats + 1);
        }
        let is_settling = is_beat && self.beats % BEATS_PER_SETTLING == 1;
        let stored = self.journal.transaction(|journal| {
            let stored = appends.iter().map(|append| journal.append(append, now, &mut tally));
            let stored = stored.collect::<Result<_, _>>()?;
            if let Some(since) = outage_since {
                journal.connection.execute("INSERT INTO outages VALUES (?, ?)", (since, now))?;
            }
            if is_beat {
                journal
                    .connection
                    .execute("UPDATE server SET heartbeat = ?", [uptime.last_served(now)])?;
            }
            if is_settling {
                journal.settle()?;
                self.options
                    .keep_days
                    .iter()
                    .try_for_each(|days| journal.purge(now - (days * DAY) as Millis))?;
            }
            Ok(stored)
        })?;
        self.last_commit = now;
        uptime.note_commit(now, outage_since);
        self.count(tally);
        if is_beat {
            self.facts.is_full.store(self.is_full().unwrap_or(true), Relaxed);
        }
        Ok(stored)
    }

    fn fail(&mut self, error: &StoreError) -> Vec<bool> {
        if self.facts.uptime.is_unbroken(now()) {
            tracing::error!(%error, "cannot write to the store; moves are refused until it works again");
        }
        self.facts.uptime.note_failure();
        _ = self.journal.recover();
        Vec::new()
    }

    fn count(&self, tally: Tally) {
        let mut open_rooms = self.facts.open_rooms.lock();
        for (player, change) in tally {
            let count = open_rooms.remove(&player).unwrap_or(0).saturating_add_signed(change);
            if count > 0 {
                open_rooms.insert(player, count);
            }
        }
    }

    fn is_full(&self) -> Result<bool, StoreError> {
        let used = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let used: i64 =
            self.journal.connection.prepare_cached(used)?.query_row([], |row| row.get(0))?;
        let disk = self.options.folder.as_ref().map(fs4::statvfs).transpose()?;
        let is_disk_full = disk.is_some_and(|disk| {
            disk.available_space() < SPARE_DISK_BYTES.min(disk.total_space() / 20)
        });
        Ok(is_disk_full || used as u64 > self.most_bytes)
    }
}
