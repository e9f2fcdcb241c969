//! What the rooms and the lobby have for one connection, until it is ready to send.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Waker};

use parking_lot::Mutex;
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::engine::endpoint::Response;
use crate::identity::User;
use crate::pool::Payer;
use crate::protocol::{Error, Limit, Limits, View};

/// A reader is behind once this much waits for it.
const MOST_PUSHED_BYTES: usize = 1 << 20;

/// One message for a client.
pub(crate) enum Outgoing {
    Own(Vec<u8>),
    /// Encoded once for many.
    Shared(Arc<[u8]>),
}

impl Outgoing {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Own(json) => json,
            Self::Shared(json) => json,
        }
    }
}

/// A stream of pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Lobby,
    Room(Uuid),
}

/// What waits for a request's reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Nothing,
    /// The connection's requests that name no room.
    Connection,
    /// Its requests about this room.
    Room(Uuid),
}

pub(super) enum Mail {
    /// `weight` is what the request counted towards the connection's backlog.
    Reply {
        response: Response,
        holds: Holds,
        weight: usize,
    },
    Push(Topic, Arc<[u8]>),
    /// A push that is never dropped, whose sender waits until it is taken.
    Parcel(Vec<u8>, oneshot::Sender<()>),
    /// Its pushes were dropped, and the connection should now ask for a snapshot.
    Behind(Topic),
}

/// A signed-in connection, as rooms know it.
pub(super) struct Caller {
    pub mailbox: Arc<Mailbox>,
    pub user: User,
    pub view: View,
}

impl Caller {
    pub fn shares_connection(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mailbox, &other.mailbox)
    }
}

pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    /// Those that a room still holds back count too.
    reply_bytes: AtomicUsize,
    is_expelled: AtomicBool,
    pub payer: Arc<Payer>,
}

#[derive(Default)]
struct Contents {
    queue: VecDeque<Mail>,
    pushed_bytes: usize,
    /// The topics whose pushes are dropped, each with whether its snapshot has been asked for.
    behind: HashMap<Topic, bool>,
    entered: HashSet<Uuid>,
    waker: Option<Waker>,
    is_closed: bool,
}

impl Mailbox {
    pub fn new(payer: Payer) -> Self {
        Self {
            contents: Mutex::default(),
            reply_bytes: 0.into(),
            is_expelled: false.into(),
            payer: payer.into(),
        }
    }

    /// Changes the contents, and wakes the connection.
    fn post(&self, change: impl FnOnce(&mut Contents)) {
        let mut contents = self.contents.lock();
        if !contents.is_closed {
            change(&mut contents);
            let waker = contents.waker.take();
            drop(contents);
            if let Some(waker) = waker {
                waker.wake();
            }
        }
    }

    /// Queues a push, unless the connection is behind on its topic or falls behind with it.
    pub fn push(&self, topic: Topic, json: Arc<[u8]>) {
        self.post(|contents| {
            if contents.pushed_bytes > MOST_PUSHED_BYTES {
                contents.drop_pushes();
            }
            if !contents.behind.contains_key(&topic) {
                contents.pushed_bytes += json.len();
                contents.queue.push_back(Mail::Push(topic, json));
            }
        });
    }

    /// Notes the size of a reply that has been written, or written anew.
    pub fn recount_reply(&self, old_bytes: usize, new_bytes: usize) {
        self.reply_bytes.fetch_add(new_bytes.wrapping_sub(old_bytes), Relaxed);
    }

    /// Queues a reply that [`Self::recount_reply`] has counted.
    pub fn answer(&self, response: Response, holds: Holds, weight: usize) {
        self.post(|contents| contents.queue.push_back(Mail::Reply { response, holds, weight }));
    }

    /// Sends a push, and waits until the connection has taken it.
    pub async fn hand_over(&self, json: Vec<u8>) {
        let (receipt, taken) = oneshot::channel();
        self.post(|contents| contents.queue.push_back(Mail::Parcel(json, receipt)));
        _ = taken.await;
    }

    /// Has the connection closed, as that of a banned player.
    pub fn expel(&self) {
        self.is_expelled.store(true, Relaxed);
        self.post(|_| {});
    }

    pub fn is_expelled(&self) -> bool {
        self.is_expelled.load(Relaxed)
    }

    /// Tells the connections apart.
    pub fn key(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Lets the topic's pushes through again, since a snapshot of it comes next.
    pub fn catch_up(&self, topic: Topic) {
        self.contents.lock().behind.remove(&topic);
    }

    pub fn fall_behind(&self, topic: Topic) {
        self.post(|contents| _ = contents.behind.insert(topic, false));
    }

    pub fn take(&self, context: &Context) -> Option<Mail> {
        let mut contents = self.contents.lock();
        let Some(mail) = contents.queue.pop_front() else {
            // An idle connection keeps nothing of a past burst.
            contents.queue.shrink_to(1);
            if let Some((&topic, is_asked)) =
                contents.behind.iter_mut().find(|(_, is_asked)| !**is_asked)
            {
                *is_asked = true;
                return Some(Mail::Behind(topic));
            }
            contents.waker.get_or_insert_with(|| context.waker().clone());
            return None;
        };
        match &mail {
            Mail::Reply { response, .. } => {
                _ = self.reply_bytes.fetch_sub(response.json.len(), Relaxed)
            }
            Mail::Push(_, json) => contents.pushed_bytes -= json.len(),
            Mail::Parcel(..) | Mail::Behind(_) => {}
        }
        Some(mail)
    }

    /// For a connection that will look for mail before it sleeps. Waking itself would cost a trip
    /// through the scheduler.
    pub fn stay_awake(&self) {
        self.contents.lock().waker = None;
    }

    pub fn bytes(&self) -> usize {
        self.reply_bytes.load(Relaxed) + self.contents.lock().pushed_bytes
    }

    pub fn check_unread(&self, limits: &Limits) -> Result<(), Error> {
        if self.reply_bytes.load(Relaxed) as u64 > limits.connection_memory / 2 {
            return Err(
                limits.exceeded(Limit::ConnectionMemory, "too many replies wait to be read")
            );
        }
        Ok(())
    }

    /// Whether the connection may enter `room`, or with `None` a new one.
    pub fn check_entered(&self, room: Option<Uuid>, limits: &Limits) -> Result<(), Error> {
        let entered = &self.contents.lock().entered;
        if entered.len() as u64 >= limits.rooms && room.is_none_or(|room| !entered.contains(&room))
        {
            return Err(
                limits.exceeded(Limit::Rooms, "this connection is in too many rooms; leave one")
            );
        }
        Ok(())
    }

    /// False if the connection has closed, and so would never leave.
    pub fn enter(&self, room: Uuid) -> bool {
        let mut contents = self.contents.lock();
        contents.entered.insert(room);
        !contents.is_closed
    }

    pub fn exit(&self, room: Uuid) {
        let mut contents = self.contents.lock();
        contents.entered.remove(&room);
        contents.behind.remove(&Topic::Room(room));
    }

    pub fn entered(&self) -> Vec<Uuid> {
        self.contents.lock().entered.iter().copied().collect()
    }

    pub fn close(&self) {
        let mut contents = self.contents.lock();
        (contents.is_closed, contents.queue, contents.waker) = (true, VecDeque::new(), None);
    }

    pub fn is_closed(&self) -> bool {
        self.contents.lock().is_closed
    }
}

impl Contents {
    fn drop_pushes(&mut self) {
        self.pushed_bytes = 0;
        self.queue.retain(|mail| match mail {
            Mail::Push(topic, _) => {
                self.behind.insert(*topic, false);
                false
            }
            _ => true,
        });
    }
}
