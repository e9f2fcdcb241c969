//! The store of a cluster. PostgreSQL holds the truth, and NATS tells of new events sooner.
//!
//! No node holds a lease on a room. An append succeeds only if the log is as long as it expects, so
//! any node may try, and the one that is beaten reads what it missed.

mod batch;
mod bus;
mod database;
mod heartbeat;
mod lobby;
mod lookups;
mod migrate;
mod watch;
mod writer;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::bus::Bus;
pub use self::bus::BusUrl;
use self::database::Database;
pub use self::database::DatabaseUrl;
use self::heartbeat::Heart;
use self::lobby::Feed;
pub use self::migrate::migrate;
pub(crate) use self::watch::Listening;
use super::{
    Append, Backend, Ended, Facts, Herald, Later, Listing, Query, Sanction, Seek, StoreError,
    StoreOptions, Stored, Then, Tidings, now,
};
use crate::engine::room::Millis;
use crate::protocol::{LeaderboardRow, Limits};

/// Writes have one connection to themselves, and reads share these.
const READERS: usize = 4;
const WRITING_TIME: Duration = Duration::from_secs(5);
/// Enough to load a very long game.
const READING_TIME: Duration = Duration::from_secs(20);

/// What the other nodes know of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    /// A bit for each seat whose player is connected to one of them.
    pub seats: u64,
    /// The events in the log.
    pub length: usize,
}

enum Op {
    Append(Box<Append>, Then<Stored>),
    Attend(Uuid, u64, Then<Option<Roll>>),
    Close(oneshot::Sender<()>),
}

/// What this node's tasks share.
struct Node {
    id: Uuid,
    reading: Database,
    writing: Database,
    bus: Option<Bus>,
    facts: Arc<Facts>,
    herald: Herald,
    options: StoreOptions,
    limits: Limits,
    feed: tokio::sync::Mutex<Feed>,
    /// The rooms that are in memory here.
    rooms: Mutex<HashSet<Uuid>>,
    seeks: Mutex<HashSet<Uuid>>,
    /// Held from reading the sanctions to telling of them, so that older ones never come last.
    sanctions: tokio::sync::Mutex<()>,
    closed: CancellationToken,
}

pub(crate) struct Cluster {
    node: Arc<Node>,
    ops: mpsc::UnboundedSender<Op>,
}

/// The backend, and its signing key.
pub(super) async fn open(
    (url, bus): (&DatabaseUrl, Option<&BusUrl>),
    options: &StoreOptions,
    limits: &Limits,
    facts: Arc<Facts>,
    herald: Herald,
) -> Result<(Box<dyn Backend>, Vec<u8>), StoreError> {
    let writing = Database::new(url, 1, WRITING_TIME);
    let server = {
        let mut connection = writing.connection().await?;
        let transaction = connection.transaction().await?;
        database::prepare(&transaction).await?;
        let server = transaction.query_one("SELECT id, signing_key FROM server", &[]).await?;
        transaction.commit().await.map(|()| server)?
    };
    let bus = match bus {
        Some(bus) => Some(Bus::connect(bus, server.get(0)).await?),
        None => None,
    };
    let node = Arc::new(Node {
        id: Uuid::new_v4(),
        reading: Database::new(url, READERS, READING_TIME),
        writing,
        bus,
        facts,
        herald,
        options: options.clone(),
        limits: limits.clone(),
        feed: Default::default(),
        rooms: Mutex::default(),
        seeks: Mutex::default(),
        sanctions: Default::default(),
        closed: CancellationToken::new(),
    });
    let (heart, (ops, queue)) = (Heart::start(&node).await?, mpsc::unbounded_channel());
    node.tidy().await?;
    node.find_crowded().await?;
    tokio::spawn(writer::run(node.clone(), heart, queue));
    tokio::spawn(node.closed.clone().run_until_cancelled_owned(node.clone().watch()));
    Ok((Box::new(Cluster { node, ops }), server.get(1)))
}

impl Node {
    fn tell(&self, tidings: Tidings) {
        _ = self.herald.send(vec![tidings]);
    }

    /// Gives up at once while the database is known to be away.
    async fn attempt<T>(&self, work: impl Future<Output = Result<T, StoreError>>) -> Option<T> {
        if !self.facts.uptime.is_unbroken(now()) {
            return None;
        }
        work.await.inspect_err(|error| tracing::warn!(%error, "cannot use the store")).ok()
    }
}

impl Cluster {
    /// Has [`Tidings::Heard`] come for a room, until the result is dropped.
    pub fn listen(&self, room: Uuid) -> Listening {
        Listening::new(&self.node, room)
    }

    /// Records which seats' players are connected here, ahead of any later append, and then asks
    /// about the other nodes.
    pub fn attend(&self, room: Uuid, seats: u64, then: Then<Option<Roll>>) {
        _ = self.ops.send(Op::Attend(room, seats, then));
    }

    fn ask<T, F>(&self, work: impl FnOnce(Arc<Node>) -> F) -> Later<T>
    where
        F: Future<Output = Result<T, StoreError>> + Send + 'static,
    {
        let (node, work) = (self.node.clone(), work(self.node.clone()));
        async move { node.attempt(work).await }.boxed()
    }
}

impl Backend for Cluster {
    fn append(&self, append: Append, then: Then<Stored>) {
        _ = self.ops.send(Op::Append(append.into(), then));
    }

    fn entries(&self, room: Uuid, first: usize) -> Later<Vec<Vec<u8>>> {
        self.ask(async move |node| node.entries(room, first).await)
    }

    fn list(&self, query: Query, then: Then<Option<Listing>>) {
        tokio::spawn(self.node.clone().list(query, then));
    }

    fn due(&self) -> Later<Vec<Uuid>> {
        self.ask(async move |node| node.claim_due().await)
    }

    fn reschedule(&self, room: Uuid, seq: usize, due: Option<Millis>) {
        tokio::spawn(self.ask(async move |node| node.reschedule(room, seq, due).await));
    }

    fn rating(&self, game: String, player: String) -> Later<f64> {
        self.ask(async move |node| Ok(node.standings(&[(&game, &player)]).await?[0].0))
    }

    fn leaderboard(&self, game: &'static str, limit: i64) -> Later<Vec<LeaderboardRow>> {
        self.ask(async move |node| node.leaderboard(game, limit).await)
    }

    fn results(&self, after: i64, limit: i64) -> Later<Vec<Ended>> {
        self.ask(async move |node| node.results(after, limit).await)
    }

    fn unname(&self, player: String) -> Later<Vec<Uuid>> {
        self.ask(async move |node| node.unname(&player).await)
    }

    fn sanction(&self, player: String, change: Sanction) -> Later<()> {
        self.ask(async move |node| {
            node.sanction(&player, change).await?;
            let (sender, told) = oneshot::channel();
            node.tell(Tidings::Done(Box::new(|| _ = sender.send(()))));
            told.await.map_err(|_| StoreError::Silent)
        })
    }

    fn put_seek(&self, seek: Arc<Seek>) -> Later<()> {
        self.ask(async move |node| node.put_seek(&seek).await)
    }

    fn drop_seek(&self, seek: Uuid) -> Later<Option<Uuid>> {
        self.ask(async move |node| node.drop_seek(seek).await)
    }

    fn seeks(&self, terms: Vec<u8>) -> Later<Vec<Arc<Seek>>> {
        self.ask(async move |node| node.seeks_on(&terms).await)
    }

    fn close(&self) -> Later<()> {
        let (sender, closed) = oneshot::channel();
        _ = self.ops.send(Op::Close(sender));
        closed.map(Result::ok).boxed()
    }

    fn cluster(&self) -> Option<&Cluster> {
        Some(self)
    }
}
