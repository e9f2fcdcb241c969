//! Keeps the rooms' logs, and what is looked up across rooms: in SQLite for one server, or in
//! PostgreSQL for several.

mod cluster;
mod embedded;
mod error;
mod listing;
mod ratings;
mod rows;
#[cfg(test)]
mod tests;
mod uptime;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use uuid::Uuid;

pub use self::cluster::{BusUrl, DatabaseUrl, migrate};
pub(crate) use self::cluster::{Cluster, Listening, Roll};
pub use self::embedded::backup;
pub use self::error::StoreError;
pub(crate) use self::listing::{Listing, Query, Scope};
pub(crate) use self::rows::{Append, Ended, Lineage, News, Sanction, Sanctions, Seek, Stored};
pub(crate) use self::uptime::{Uptime, now};
use crate::engine::room::Millis;
use crate::protocol::{LeaderboardRow, Limits, Player, RoomState, RoomStatus};

/// The most rooms that one sweep loads, or one purge deletes.
const MOST_AT_ONCE: i64 = 500;

/// Where rooms are kept.
#[derive(Clone, Debug, Default)]
pub enum Place {
    /// They end with the process.
    #[default]
    Memory,
    Folder(PathBuf),
    /// Without a bus, a node hears of the others' moves only by asking the database.
    Cluster(DatabaseUrl, Option<BusUrl>),
}

/// Where and for how long rooms are kept.
#[derive(Clone, Debug, Default)]
pub struct StoreOptions {
    pub place: Place,
    /// Rooms are deleted this many days after they end.
    pub keep_days: Option<f64>,
}

impl StoreOptions {
    /// The time before which a room must have ended to be deleted now.
    fn kept_since(&self, now: Millis) -> Option<Millis> {
        self.keep_days.map(|days| now - (days * 24.0 * 60.0 * 60.0 * 1000.0) as Millis)
    }
}

/// A result that is `None` if the store failed.
pub(crate) type Later<T> = BoxFuture<'static, Option<T>>;
/// What to do with a result, in its place among the [`Tidings`].
pub(crate) type Then<T> = Box<dyn FnOnce(T) + Send>;

/// What a store has to tell, in the order of its commits.
pub(crate) enum Tidings {
    Done(Box<dyn FnOnce() + Send>),
    /// A room's new state, and the status that it had before.
    Listed(Arc<RoomState>, RoomStatus),
    /// Some of those were missed.
    LobbyGap,
    Matched {
        seek: Uuid,
        room: Uuid,
    },
    /// All that there are, whenever one changes.
    Sanctions(Sanctions),
    /// Another node has written to a room that this one listens to, or may have.
    Heard(Uuid, News),
    /// A node was taken for dead, and its players and seeks for gone.
    Lapsed {
        is_own: bool,
    },
}

type Herald = mpsc::UnboundedSender<Vec<Tidings>>;

/// What both kinds of store do.
pub(crate) trait Backend: Send + Sync {
    /// The queue is bounded by the rooms, each of which has only so much in flight.
    fn append(&self, append: Append, then: Then<Stored>);

    /// A room's entries from the one numbered `first` on. There are none if there is no such room.
    fn entries(&self, room: Uuid, first: usize) -> Later<Vec<Vec<u8>>>;

    /// `then` comes after the [`Tidings::Listed`] that the query could see, and for one that follows,
    /// before all others.
    fn list(&self, query: Query, then: Then<Option<Listing>>);

    /// Some of the rooms in which a timer has run out, and which no player is in.
    fn due(&self) -> Later<Vec<Uuid>>;

    /// Sets when a room is due, unless its log has grown past the event `seq` meanwhile.
    fn reschedule(&self, room: Uuid, seq: usize, due: Option<Millis>);

    fn rating(&self, game: String, player: String) -> Later<f64>;

    fn leaderboard(&self, game: &'static str, limit: i64) -> Later<Vec<LeaderboardRow>>;

    /// The games that finished after the one with this cursor.
    fn results(&self, after: i64, limit: i64) -> Later<Vec<Ended>>;

    /// Takes a player's name off the leaderboards, and gives the rooms whose logs may hold it.
    fn unname(&self, player: String) -> Later<Vec<Uuid>>;

    /// Sets the ends that `change` has. [`Tidings::Sanctions`] come before the result.
    fn sanction(&self, player: String, change: Sanction) -> Later<()>;

    /// Does nothing if the seek is there already.
    fn put_seek(&self, seek: Arc<Seek>) -> Later<()>;

    /// Gives the seek's room, if it was matched first.
    fn drop_seek(&self, seek: Uuid) -> Later<Option<Uuid>>;

    /// Oldest first.
    fn seeks(&self, terms: Vec<u8>) -> Later<Vec<Arc<Seek>>>;

    /// Stores all that was queued.
    fn close(&self) -> Later<()>;

    /// `None` if no other server can share the store.
    fn cluster(&self) -> Option<&Cluster> {
        None
    }
}

/// What a backend keeps up to date, so that asking needs no wait.
#[derive(Default)]
struct Facts {
    uptime: Uptime,
    is_full: AtomicBool,
    /// By player id, the unfinished rooms that they made or sit in; at least for those at the limit.
    open_rooms: Mutex<HashMap<String, u64>>,
}

pub(crate) struct Store {
    backend: Box<dyn Backend>,
    facts: Arc<Facts>,
    /// Whether an event counts only once the store has confirmed it.
    pub is_durable: bool,
    /// For signing guests' tokens.
    pub key: Vec<u8>,
}

impl std::ops::Deref for Store {
    type Target = dyn Backend;

    fn deref(&self) -> &Self::Target {
        &*self.backend
    }
}

impl Store {
    /// The first tidings are there already, and have the sanctions.
    pub async fn open(
        options: &StoreOptions,
        limits: &Limits,
    ) -> Result<(Self, mpsc::UnboundedReceiver<Vec<Tidings>>), StoreError> {
        let ((herald, tidings), facts) = (mpsc::unbounded_channel(), Arc::<Facts>::default());
        let (backend, key) = match &options.place {
            Place::Cluster(database, bus) => {
                cluster::open((database, bus.as_ref()), options, limits, facts.clone(), herald)
                    .await?
            }
            _ => embedded::open(options, limits, facts.clone(), herald)?,
        };
        let is_durable = !matches!(options.place, Place::Memory);
        Ok((Self { backend, facts, is_durable, key }, tidings))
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
}

fn draw_key() -> Result<[u8; 32], StoreError> {
    let mut key = [0; 32];
    getrandom::fill(&mut key).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(key)
}
