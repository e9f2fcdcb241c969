//! A loaded room at work: does its tasks, and records the events that they and the time bring.
//!
//! Any step may be interrupted, and is then done again on a thread with more time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use uuid::Uuid;

use super::delivery::Outbox;
use super::live::LiveRoom;
use super::mailbox::{Caller, Topic};
use super::pacing::Pace;
use super::presence::Presence;
use super::replica::Replica;
use super::reply::Reply;
use super::task::{Deed, Task};
use crate::engine::endpoint::Account;
use crate::engine::room::{Event, Millis, Room};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::pool::Payer;
use crate::protocol::{Error, RoomStatus};
use crate::store::{Lineage, Stored, now};

/// Why a table has stopped short of its last task.
pub(super) enum Halt {
    Interrupted,
    /// The store did not take an event, so the room is ahead of its log.
    Unstored(Stored),
    /// A bug, or a damaged log.
    Broken(Error),
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(failure: E) -> Self {
        match failure.into() {
            Failure::Interrupted(_) => Self::Interrupted,
            Failure::Refused(error) => Self::Broken(error),
        }
    }
}

pub(super) struct Reader {
    pub caller: Arc<Caller>,
    pub seat: Option<usize>,
    /// Whether it has had its snapshot, and so gets updates.
    pub is_greeted: bool,
}

pub(super) struct Table {
    pub room: Room,
    pub readers: Vec<Reader>,
    pub outbox: Outbox,
    /// Whether the log may be wrong about who is here.
    pub needs_roll_call: bool,
    pub presence: Presence,
    pub replica: Replica,
    pub lineage: Lineage,
    pub pace: Pace,
    /// Set from when an event is recorded until it is published, with the reply that it is.
    pub unpublished: Option<Option<Reply>>,
    /// As last published.
    pub status: RoomStatus,
    pub has_rematch: bool,
    memory: Account,
}

impl Table {
    /// `is_new` if the room's founding has yet to be stored.
    pub fn new(live: &LiveRoom, room: Room, readers: Vec<Reader>, is_new: bool) -> Box<Self> {
        let mut table = Box::new(Self {
            outbox: Outbox::new(live.id, if is_new { 0 } else { room.seq() + 1 }),
            readers,
            needs_roll_call: true,
            unpublished: is_new.then_some(None),
            status: room.status(),
            has_rematch: room.next_room().is_some(),
            presence: Presence::default(),
            replica: Replica::default(),
            lineage: Lineage::default(),
            pace: Pace::default(),
            memory: Account::new(live.host.memory.clone()),
            room,
        });
        table.reseat(live.id);
        table
    }

    /// Does the tasks, and all that is due before, between and after them.
    pub fn work(
        &mut self,
        live: &Arc<LiveRoom>,
        tasks: &mut VecDeque<Task>,
        worker: &mut Worker,
    ) -> Result<(), Halt> {
        let mut at = None;
        loop {
            self.publish(live, worker)?;
            at = tasks.front().map(|task| task.at).or(at);
            // What is stored already comes before any event of this table's.
            let is_news = tasks.front().is_some_and(|task| matches!(task.deed, Deed::Heard(_)));
            if !is_news
                && let Some((at, event)) = self.housekeeping(live, *at.get_or_insert_with(now))
            {
                self.record(live, at, &event, None)?;
                continue;
            }
            self.drop_stale_thought();
            let Some(task) = tasks.pop_front() else { break };
            self.perform(live, task, tasks, worker)?;
        }
        self.read_on(live);
        self.memory.set(self.room.bytes());
        Ok(())
    }

    /// The next event that no request asks for, with its time.
    fn housekeeping(&mut self, live: &Arc<LiveRoom>, now: Millis) -> Option<(Millis, Event)> {
        let (host, uptime, room) = (&live.host, live.host.store.uptime(), &self.room);
        if !uptime.is_serving(now) {
            return None;
        }
        if let Some((from, to)) = room.timed_since().and_then(|since| uptime.outage_after(since)) {
            return Some((to, room.outage(from, to, self.seats_here() != 0)));
        }
        let event = room.overdue(now, &host.limits).or_else(|| self.roll_call(live));
        let is_too_long =
            !self.status.is_over() && self.room.bytes() as u64 > host.limits.connection_memory;
        let too_long = || Event::Aborted { reason: "the game grew too long for the server".into() };
        event.or_else(|| is_too_long.then(too_long)).map(|event| (now, event))
    }

    /// A bit for each seat that has a reader.
    pub fn seats_here(&self) -> u64 {
        self.readers
            .iter()
            .filter_map(|reader| reader.seat)
            .fold(0, |seats, seat| seats | 1 << seat)
    }

    /// A node vouches only for its own arrivals, and takes nobody for gone until it has asked.
    fn roll_call(&mut self, live: &Arc<LiveRoom>) -> Option<Event> {
        if !self.needs_roll_call {
            return None;
        }
        let here = self.seats_here();
        let elsewhere = self.presence.elsewhere(live, here);
        let present = here | (self.room.present_seats() & elsewhere.unwrap_or(u64::MAX));
        let event = self.room.roll_call(|seat| present >> seat & 1 == 1);
        let first_here = (here != 0).then(|| here.trailing_zeros() as usize);
        let event = event.or_else(|| self.room.resumption(first_here?));
        self.needs_roll_call = event.is_some() || elsewhere.is_none();
        event
    }

    pub fn recount(&mut self) {
        self.presence.doubt();
        self.needs_roll_call = true;
    }

    pub fn record(
        &mut self,
        live: &LiveRoom,
        at: Millis,
        event: &Event,
        reply: Option<Reply>,
    ) -> Result<(), Error> {
        self.unpublished = Some(reply);
        self.replica.follows &= !matches!(event, Event::Moved { .. });
        self.room.record(at, event).map(|()| self.take_change(live.id))
    }

    /// Records the next entry of the stored log, once all the table's own are stored.
    pub fn recall(&mut self, live: &LiveRoom, entry: &[u8]) -> Result<(), Error> {
        self.unpublished = Some(None);
        self.outbox.stored += 1;
        self.room.recall(entry).map(|()| self.take_change(live.id))
    }

    fn take_change(&mut self, id: Uuid) {
        if self.room.change().state {
            self.reseat(id);
        }
        // Only a snapshot takes back chat that was sent.
        if !self.room.change().rewritten.is_empty() {
            self.readers
                .iter()
                .for_each(|reader| reader.caller.mailbox.fall_behind(Topic::Room(id)));
        }
    }

    /// A reader whose seat changes sees other things, and so starts afresh.
    fn reseat(&mut self, id: Uuid) {
        for reader in &mut self.readers {
            let seat = self.room.seat_of(&reader.caller.user.player);
            if std::mem::replace(&mut reader.seat, seat) != seat && reader.is_greeted {
                reader.caller.mailbox.fall_behind(Topic::Room(id));
            }
        }
    }

    pub fn spectators(&self, live: &LiveRoom) -> usize {
        let count = self.readers.iter().filter(|reader| reader.seat.is_none()).count();
        live.spectators.store(count, Relaxed);
        count
    }

    pub fn unstored(&self) -> usize {
        self.room.seq() + 1 - self.outbox.stored
    }

    /// Whose share of the cores the room's own work comes out of.
    pub fn payer(&self) -> Option<Arc<Payer>> {
        let reader =
            self.readers.iter().find(|reader| reader.seat.is_some()).or(self.readers.first());
        reader.map(|reader| reader.caller.mailbox.payer.clone())
    }

    /// Whether the room can leave memory.
    pub fn is_deserted(&self) -> bool {
        self.readers.is_empty() && self.unstored() == 0 && !self.needs_roll_call
    }

    /// Gives up all that is not stored.
    pub fn abandon(self, id: Uuid) -> Remains {
        let Self { mut readers, outbox, .. } = self;
        let (told, (requests, turned_away)) = (outbox.stored, outbox.abandon());
        for caller in turned_away {
            readers.retain(|reader| !reader.caller.shares_connection(&caller));
            caller.mailbox.exit(id);
        }
        Remains { readers, told, requests }
    }
}

/// What is left of a table that was given up.
#[derive(Default)]
pub(super) struct Remains {
    pub readers: Vec<Reader>,
    /// The events that they have heard of.
    pub told: usize,
    /// Those that have had no reply.
    pub requests: Vec<Task>,
}
