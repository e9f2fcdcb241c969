//! The thread that owns the database: commits in groups, and writes the heartbeat.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::index::{self, Tally};
use super::{Journal, Op, database};
use crate::engine::room::Millis;
use crate::protocol::Limits;
use crate::store::uptime::{OUTAGES_REMEMBERED, catch_up};
use crate::store::{Append, Facts, Herald, Place, StoreError, StoreOptions, Stored, Tidings, now};

const HEARTBEAT: Duration = Duration::from_secs(1);
const BEATS_PER_SETTLING: u64 = 5;
const MOST_OPS_AT_ONCE: usize = 8192;
/// Nobody waits for an append to memory, so those are left to gather.
const GATHERING: Duration = Duration::from_millis(5);
/// A disk is nearly full with less than this free, or than a twentieth of a small one.
const SPARE_DISK_BYTES: u64 = 256 << 20;
/// While commits hold at least `CROWD` appends, they begin at least this far apart. A sync costs as
/// much CPU as a dozen moves, and a lone player's still has one at once.
const SPACING: Duration = Duration::from_micros(1500);
const CROWD: usize = 6;

pub(super) struct Writer {
    journal: Journal,
    options: StoreOptions,
    /// `None` in memory.
    folder: Option<PathBuf>,
    most_bytes: u64,
    facts: Arc<Facts>,
    herald: Herald,
    last_commit: Millis,
    next_commit: Instant,
    next_beat: Instant,
    beats: u64,
    _lock: Option<File>,
}

impl Writer {
    pub fn open(
        options: &StoreOptions,
        limits: &Limits,
        facts: Arc<Facts>,
        herald: Herald,
    ) -> Result<Self, StoreError> {
        let folder =
            if let Place::Folder(folder) = &options.place { Some(folder.clone()) } else { None };
        let (connection, lock) = database::open(folder.as_deref())?;
        let latest =
            "SELECT began, ended FROM outages WHERE rowid > (SELECT max(rowid) FROM outages) - ?";
        for outage in
            connection.prepare(latest)?.query_map([OUTAGES_REMEMBERED], |row| row.try_into())?
        {
            facts.uptime.note_outage(outage?);
        }
        *facts.open_rooms.lock() = index::open_rooms(&connection)?;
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
            folder,
            facts,
            herald,
            next_commit: Instant::now(),
            next_beat: Instant::now(),
            beats: 0,
            _lock: lock,
        };
        _ = writer.herald.send(vec![Tidings::Sanctions(writer.journal.sanctions()?)]);
        writer.commit(&[], &mut Vec::new()).map(|_| writer)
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
                Err(RecvTimeoutError::Disconnected) => return,
                op => op.ok(),
            };
            if matches!(first, Some(Op::Append(..))) {
                let spacing = self.next_commit.saturating_duration_since(Instant::now());
                std::thread::sleep(if self.folder.is_some() { spacing } else { GATHERING });
            }
            let ops = first.into_iter().chain(queue.try_iter().take(MOST_OPS_AT_ONCE));
            if let Some(closed) = self.serve(ops) {
                drop(self);
                return closed.send(()).unwrap_or_default();
            }
        }
    }

    /// Gives the order to close, if there was one.
    fn serve(&mut self, ops: impl Iterator<Item = Op>) -> Option<oneshot::Sender<()>> {
        let (mut appends, mut waiting, mut errands) = (Vec::new(), Vec::new(), Vec::new());
        let (mut tidings, mut closed) = (Vec::new(), None);
        for op in ops {
            match op {
                Op::Append(append, then) => {
                    appends.push(*append);
                    waiting.push(then);
                }
                Op::Errand(errand) => errands.push(errand),
                Op::Close(sender) => (closed, self.next_beat) = (Some(sender), Instant::now()),
            }
        }
        if appends.len() >= CROWD {
            self.next_commit = Instant::now() + SPACING;
        }
        if !appends.is_empty() || Instant::now() >= self.next_beat {
            let results = self.commit(&appends, &mut tidings).unwrap_or_else(|error| {
                self.facts.uptime.note_failure(&error);
                _ = self.journal.recover();
                tidings.clear();
                appends.iter().for_each(|append| append.lineage.note(Stored::Unknown));
                vec![Stored::Unknown; appends.len()]
            });
            for told in &tidings {
                if let Tidings::Matched { seek, .. } = told {
                    self.journal.seeks.retain(|open| open.id != *seek);
                }
            }
            let tell = || waiting.into_iter().zip(results).for_each(|(then, stored)| then(stored));
            tidings.push(Tidings::Done(Box::new(tell)));
        }
        errands.into_iter().for_each(|errand| errand(&mut self.journal, &mut tidings));
        _ = self.herald.send(tidings);
        closed
    }

    fn commit(
        &mut self,
        appends: &[Append],
        tidings: &mut Vec<Tidings>,
    ) -> Result<Vec<Stored>, StoreError> {
        catch_up();
        let (now, uptime, mut tally) = (now(), &self.facts.uptime, Tally::new());
        let outage_since = (!uptime.is_unbroken(now)).then_some(self.last_commit);
        let is_beat = outage_since.is_some() || Instant::now() >= self.next_beat;
        if is_beat {
            (self.next_beat, self.beats) = (Instant::now() + HEARTBEAT, self.beats + 1);
        }
        let is_settling = is_beat && self.beats % BEATS_PER_SETTLING == 1;
        let stored = self.journal.transaction(|journal| {
            let store = |append: &Append| {
                let is_stored = journal.append(append, now, (&mut tally, tidings))?;
                let stored = if is_stored { Stored::Yes } else { Stored::Beaten };
                append.lineage.note(stored);
                Ok(stored)
            };
            let stored = appends.iter().map(store).collect::<Result<_, StoreError>>()?;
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
                if let Some(time) = self.options.kept_since(now) {
                    journal.purge(time)?;
                }
            }
            Ok(stored)
        })?;
        self.last_commit = now;
        if let Some(since) = outage_since {
            uptime.note_outage((since, now));
        }
        uptime.note_commit(now);
        self.count(tally);
        if is_beat {
            self.facts.is_full.store(self.is_full().unwrap_or(true), Relaxed);
        }
        Ok(stored)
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
        let disk = self.folder.as_ref().map(fs4::statvfs).transpose()?;
        let is_disk_full = disk.is_some_and(|disk| {
            disk.available_space() < SPARE_DISK_BYTES.min(disk.total_space() / 20)
        });
        Ok(is_disk_full || used as u64 > self.most_bytes)
    }
}
