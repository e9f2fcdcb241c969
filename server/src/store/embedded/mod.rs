//! The store of one server, in SQLite.
//!
//! One thread owns the database. It puts all the appends that have gathered into one transaction, so
//! they share a sync.

mod database;
mod index;
mod journal;
mod players;
mod writer;

use std::sync::{Arc, mpsc};

use futures_util::FutureExt;
use tokio::sync::oneshot;
use uuid::Uuid;

pub use self::database::backup;
pub(super) use self::database::open_settled;
use self::journal::Journal;
use self::writer::Writer;
use super::{
    Append, Backend, Ended, Facts, Herald, Later, Listing, Query, Sanction, Seek, StoreError,
    StoreOptions, Stored, Then, Tidings, now,
};
use crate::engine::room::Millis;
use crate::protocol::{LeaderboardRow, Limits};

/// Work on the writer's thread, after the appends that came before it.
type Errand = Box<dyn FnOnce(&mut Journal, &mut Vec<Tidings>) + Send>;

enum Op {
    Append(Box<Append>, Then<Stored>),
    Errand(Errand),
    Close(oneshot::Sender<()>),
}

struct Embedded(mpsc::Sender<Op>);

/// The backend, and its signing key.
pub(super) fn open(
    options: &StoreOptions,
    limits: &Limits,
    facts: Arc<Facts>,
    herald: Herald,
) -> Result<(Box<dyn Backend>, Vec<u8>), StoreError> {
    let (writer, (ops, queue)) = (Writer::open(options, limits, facts, herald)?, mpsc::channel());
    let key = writer.key()?;
    std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&queue))?;
    Ok((Box::new(Embedded(ops)), key))
}

impl Embedded {
    fn send<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Journal, &mut Vec<Tidings>) -> Result<T, StoreError> + Send + 'static,
        then: impl FnOnce(Option<T>) + Send + 'static,
    ) {
        _ = self.0.send(Op::Errand(Box::new(move |journal, tidings| {
            let done = work(journal, tidings);
            let done = done.inspect_err(|error| tracing::error!(%error, "cannot use the store"));
            tidings.push(Tidings::Done(Box::new(move || then(done.ok()))));
        })));
    }

    fn tell<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Journal, &mut Vec<Tidings>) -> Result<T, StoreError> + Send + 'static,
    ) -> Later<T> {
        let (sender, receiver) = oneshot::channel();
        self.send(work, |found| _ = sender.send(found));
        receiver.map(|found| found.ok().flatten()).boxed()
    }

    fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Journal) -> Result<T, StoreError> + Send + 'static,
    ) -> Later<T> {
        self.tell(|journal, _| work(journal))
    }
}

impl Backend for Embedded {
    fn append(&self, append: Append, then: Then<Stored>) {
        _ = self.0.send(Op::Append(append.into(), then));
    }

    fn entries(&self, room: Uuid, first: usize) -> Later<Vec<Vec<u8>>> {
        self.ask(move |journal| journal.entries(room, first))
    }

    fn list(&self, query: Query, then: Then<Option<Listing>>) {
        self.send(move |journal, _| journal.list(&query), then);
    }

    fn due(&self) -> Later<Vec<Uuid>> {
        self.ask(|journal| journal.due(now()))
    }

    fn reschedule(&self, room: Uuid, seq: usize, due: Option<Millis>) {
        self.send(move |journal, _| journal.reschedule(room, seq, due), drop);
    }

    fn rating(&self, game: String, player: String) -> Later<f64> {
        self.ask(move |journal| Ok(players::standing(&journal.connection, &game, &player)?.0))
    }

    fn leaderboard(&self, game: &'static str, limit: i64) -> Later<Vec<LeaderboardRow>> {
        self.ask(move |journal| journal.leaderboard(game, limit))
    }

    fn results(&self, after: i64, limit: i64) -> Later<Vec<Ended>> {
        self.ask(move |journal| journal.results(after, limit))
    }

    fn unname(&self, player: String) -> Later<Vec<Uuid>> {
        self.ask(move |journal| journal.unname(&player))
    }

    fn sanction(&self, player: String, change: Sanction) -> Later<()> {
        self.tell(move |journal, tidings| {
            journal.sanction(&player, change)?;
            tidings.push(Tidings::Sanctions(journal.sanctions()?));
            Ok(())
        })
    }

    fn put_seek(&self, seek: Arc<Seek>) -> Later<()> {
        self.ask(move |journal| {
            if journal.seeks.iter().all(|open| open.id != seek.id) {
                journal.seeks.push(seek);
            }
            Ok(())
        })
    }

    /// A match is told at once, and so before this is answered.
    fn drop_seek(&self, seek: Uuid) -> Later<Option<Uuid>> {
        self.ask(move |journal| {
            journal.seeks.retain(|open| open.id != seek);
            Ok(None)
        })
    }

    fn seeks(&self, terms: Vec<u8>) -> Later<Vec<Arc<Seek>>> {
        self.ask(move |journal| {
            Ok(journal.seeks.iter().filter(|seek| seek.terms == terms).cloned().collect())
        })
    }

    fn close(&self) -> Later<()> {
        let (sender, closed) = oneshot::channel();
        _ = self.0.send(Op::Close(sender));
        closed.map(Result::ok).boxed()
    }
}
