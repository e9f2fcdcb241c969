//! What a room can be asked to do.

use std::sync::Arc;

use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::mailbox::Caller;
use super::reply::Reply;
use crate::engine::endpoint::Slot;
use crate::engine::room::{Event, Millis, Purpose};
use crate::protocol::Error;
use crate::protocol::request::{Act, Join, Move, Watch};
use crate::store::{Lineage, News, Roll, Stored};

pub(super) struct Task {
    /// When it arrived, which is the time that counts even if it has to wait.
    pub at: Millis,
    pub deed: Deed,
}

pub(super) enum Deed {
    Request(Ask, Reply),
    /// Makes the connection a reader, and pushes a snapshot. Its right to enter is settled.
    Usher(Arc<Caller>),
    /// Sends a reader a snapshot, as a reply or else as a push.
    Greet {
        caller: Arc<Caller>,
        since: Option<usize>,
        reply: Option<Reply>,
    },
    /// The connection has closed, or has signed in as someone else.
    Exit(Arc<Caller>),
    Copy(Box<CopyOrder>),
    /// The move of an agent or a tick. It is void if its token is cancelled.
    Decided(CancellationToken, Box<Result<Event, Error>>),
    /// The store's word on the event with this `seq`.
    Stored {
        seq: usize,
        stored: Stored,
        lineage: Lineage,
    },
    /// Events that are in the store, and may be new here.
    Heard(News),
    /// The table's look for such events is over.
    Read,
    /// The other nodes' answer to the report with this number, unless the store failed.
    Roll {
        question: u64,
        roll: Option<Roll>,
    },
    /// A node has gone, perhaps with players of this room.
    Recount,
    /// A moderator's event. The word on it comes once it is stored.
    Decree(Box<Event>, oneshot::Sender<Result<(), Error>>),
    /// The room's own timer has run out.
    Wake,
    /// The store has the room down as due.
    Sweep,
}

pub(super) enum Ask {
    /// The creator's way in.
    Enter,
    Join(Box<Join>),
    Watch(Box<Watch>),
    Leave,
    Move {
        request: Move,
        lag: Millis,
    },
    Input(String),
    Act(Box<Act>),
    Say(String),
}

/// Asks for a copy of the session, for long work that should not hold up the room.
pub(super) struct CopyOrder {
    /// `None` over HTTP.
    pub caller: Option<Arc<Caller>>,
    pub invite: Option<String>,
    pub purpose: Purpose,
    /// Whether the log has been read since the order came.
    pub is_fresh: bool,
    pub copy: oneshot::Sender<Result<Slot, Error>>,
}

impl Task {
    pub fn caller(&self) -> Option<&Arc<Caller>> {
        match &self.deed {
            Deed::Request(_, reply) => Some(&reply.caller),
            Deed::Usher(caller) | Deed::Greet { caller, .. } => Some(caller),
            Deed::Copy(order) => order.caller.as_ref(),
            _ => None,
        }
    }

    /// Tells whoever waits for the task that the room cannot do it.
    pub fn refuse(self, error: &Error) {
        match self.deed {
            Deed::Request(_, reply) | Deed::Greet { reply: Some(reply), .. } => {
                reply.with_error(error).release()
            }
            Deed::Copy(order) => _ = order.copy.send(Err(error.clone())),
            Deed::Decree(_, word) => _ = word.send(Err(error.clone())),
            Deed::Usher(caller) => super::delivery::notify(&caller, error),
            _ => {}
        }
    }
}
