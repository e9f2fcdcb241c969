//! Keeps the rooms' logs, and what is looked up across rooms, in SQLite.
//!
//! One thread owns the database. It puts all the appends that have gathered into one transaction, so
//! they share a sync. Results come back in the order of the commits.

mod database;
mod index;
mod journal;
mod ratings;
mod uptime;
mod writer;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use parking_lot::Mutex;
use uuid::Uuid;

pub use self::database::{StoreError, backup};
pub(crate) use self::index::{Listing, Query};
pub(crate) use self::journal::Journal;
pub(crate) use self::uptime::{Uptime, now};
use self::writer::Writer;
use crate::engine::room::Millis;
use crate::protocol::{Limits, Player, RoomState};

/// Where and for how long rooms are kept.
#[derive(Clone, Debug, Default)]
pub struct StoreOptions {
    /// `None` keeps them in memory, so that they end with the process.
    pub folder: Option<PathBuf>,
    /// Rooms are deleted this many days after they end.
    pub keep_days: Option<f64>,
}

/// One event for a room's log, and all that changes with it.
pub(crate) struct Append {
    pub room: Uuid,
    /// The log must have just this many events so far.
    pub seq: usize,
    pub entry: Vec<u8>,
    /// When the room must next be loaded, unless a player is in it.
    pub due: Option<Millis>,
    pub is_attended: bool,
    /// If it changed.
    pub state: Option<Arc<RoomState>>,
    /// Set by the event that ends a rated game.
    pub places: Option<Vec<(Player, usize)>>,
    /// The founding of a rematch, which stands or falls with this event.
    pub successor: Option<Box<Append>>,
}

/// What to do with a result, once its turn comes.
type Completion = Box<dyn FnOnce() + Send>;

enum Op {
    /// Its function learns whether the event was stored.
    Append(Append, Box<dyn FnOnce(bool) + Send>),
    Read(Box<dyn FnOnce(&mut Journal) -> Completion + Send>),
    Close,
}

/// What the writer keeps up to date for other threads.
struct Facts {
    uptime: Uptime,
    is_full: AtomicBool,
    /// By player id, the unfinished rooms that they made or sit in.
    open_rooms: Mutex<HashMap<String, u64>>,
}

pub(crate) struct Store {
    ops: mpsc::Sender<Op>,
    facts: Arc<Facts>,
    writer: Mutex<Option<JoinHandle<()>>>,
    /// Whether an event counts only once the store has confirmed it.
    pub is_durable: bool,
    /// For signing guests' tokens.
    pub key: Vec<u8>,
}

impl Store {
    /// It needs a tokio runtime, on which the results are handed out.
    pub fn open(options: &StoreOptions, limits: &Limits) -> Result<Self, StoreError> {
        let (completions, mut batches) = tokio::sync::mpsc::unbounded_channel::<Vec<Completion>>();
        tokio::spawn(async move {
            while let Some(batch) = batches.recv().await {
                batch.into_iter().for_each(|complete| complete());
            }
        });
        let writer = Writer::open(options, limits, completions)?;
        let (key, facts, (ops, queue)) = (writer.key()?, writer.facts.clone(), mpsc::channel());
        let thread =
            std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&queue))?;
        let is_durable = options.folder.is_some();
        Ok(Self { ops, facts, writer: Some(thread).into(), is_durable, key })
    }

    /// The queue is bounded by the rooms, each of which has only so much in flight.
    pub fn append(&self, append: Append, done: impl FnOnce(bool) + Send + 'static) {
        _ = self.ops.send(Op::Append(append, Box::new(done)));
    }

    /// `then` runs after the functions of just those appends that `query` could see.
    pub fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Journal) -> Result<T, StoreError> + Send + 'static,
        then: impl FnOnce(Option<T>) + Send + 'static,
    ) {
        _ = self.ops.send(Op::Read(Box::new(move |journal| {
            let found = query(journal)
                .inspect_err(|error| tracing::error!(%error, "cannot read the store"));
            Box::new(move || then(found.ok()))
        })));
    }

    /// The same for a caller that does not mind the order. `None` if the store failed.
    pub async fn fetch<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Journal) -> Result<T, StoreError> + Send + 'static,
    ) -> Option<T> {
        let (sender, receiver) = tokio::sync::oneshot::channel();
        self.read(query, |found| _ = sender.send(found));
        receiver.await.ok().flatten()
    }

    pub fn uptime(&self) -> &Uptime {
        &self.facts.uptime
    }

    /// Whether the store is past its limit or its disk is nearly full.
    pub fn is_full(&self) -> bool {
        self.facts.is_full.load(Relaxed)
    }

    pub fn open_rooms(&self, player: &Player) -> u64 {
        self.facts.open_rooms.lock().get(&player.id).copied().unwrap_or(0)
    }

    /// Blocks until all that was queued is stored.
    pub fn close(&self) {
        _ = self.ops.send(Op::Close);
        _ = self.writer.lock().take().map(JoinHandle::join);
    }
}
