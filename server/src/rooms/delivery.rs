//! What a room sends, held back until the events that it tells of are stored.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::oneshot;
use uuid::Uuid;

use super::mailbox::{Caller, Holds, Topic};
use super::reply::Reply;
use super::task::{CopyOrder, Deed, Task};
use crate::Host;
use crate::engine::endpoint::Slot;
use crate::protocol::Error;
use crate::store::now;

pub(super) enum Delivery {
    Reply(Reply),
    Push(Arc<Caller>, Arc<[u8]>),
    /// A snapshot that answers a request.
    Greeting(Reply),
    /// A snapshot that does not.
    Snapshot(Arc<Caller>, Arc<[u8]>),
    Copy(Box<CopyOrder>, Box<Result<Slot, Error>>),
    /// Tells a moderator that a decree stands.
    Word(oneshot::Sender<Result<(), Error>>),
    /// Takes a reader on to the rematch.
    Transfer(Arc<Caller>, Uuid),
}

pub(super) struct Outbox {
    room: Uuid,
    /// The events that the store has confirmed.
    pub stored: usize,
    /// Each with the number of events that must be stored first.
    held: VecDeque<(usize, Delivery)>,
}

impl Outbox {
    pub fn new(room: Uuid, stored: usize) -> Self {
        Self { room, stored, held: VecDeque::new() }
    }

    /// Delivers once the event numbered `seq` is stored.
    pub fn send(&mut self, host: &Arc<Host>, seq: usize, delivery: Delivery) {
        if seq < self.stored {
            self.deliver(host, delivery);
        } else {
            self.held.push_back((seq + 1, delivery));
        }
    }

    pub fn confirm(&mut self, host: &Arc<Host>, seq: usize) {
        self.stored = self.stored.max(seq + 1);
        while let Some((_, delivery)) = self.held.pop_front_if(|(needed, _)| *needed <= self.stored)
        {
            self.deliver(host, delivery);
        }
        self.held.shrink_to(2);
    }

    fn deliver(&self, host: &Arc<Host>, delivery: Delivery) {
        let topic = Topic::Room(self.room);
        match delivery {
            Delivery::Reply(reply) => reply.release(),
            Delivery::Push(caller, json) => caller.mailbox.push(topic, json),
            Delivery::Greeting(reply) => {
                reply.caller.mailbox.catch_up(topic);
                reply.release();
            }
            Delivery::Snapshot(caller, json) => {
                caller.mailbox.catch_up(topic);
                caller.mailbox.push(topic, json);
            }
            Delivery::Copy(order, copy) => _ = order.copy.send(*copy),
            Delivery::Word(word) => _ = word.send(Ok(())),
            Delivery::Transfer(caller, next) => {
                super::send(host, next, Deed::Usher(caller.clone()));
                // Not at once, since this room is at work.
                let (host, room) = (host.clone(), self.room);
                tokio::spawn(async move { super::send(&host, room, Deed::Exit(caller)) });
            }
        }
    }

    /// Drops all that is held. Gives the requests that can be judged anew, and the connections whose
    /// way into the room was among them.
    pub fn abandon(self) -> (Vec<Task>, Vec<Arc<Caller>>) {
        let (mut requests, mut turned_away) = (Vec::new(), Vec::new());
        for (_, delivery) in self.held {
            match delivery {
                Delivery::Reply(reply) => requests.extend(reply.into_task()),
                Delivery::Greeting(reply) => {
                    turned_away.push(reply.caller.clone());
                    requests.extend(reply.into_task());
                }
                Delivery::Copy(order, _) => {
                    requests.push(Task { at: now(), deed: Deed::Copy(order) })
                }
                Delivery::Snapshot(caller, _) => caller.mailbox.fall_behind(Topic::Room(self.room)),
                _ => {}
            }
        }
        (requests, turned_away)
    }
}

/// Sends an error that answers no request.
pub(super) fn notify(caller: &Arc<Caller>, error: &Error) {
    Reply::new(caller.clone(), None, Holds::Nothing, 0).with_error(error).release();
}
