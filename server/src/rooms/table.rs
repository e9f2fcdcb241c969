//! A loaded room at work: records each event, has it stored, and tells the readers.
//!
//! Any step may be interrupted, and is then done again on a thread with more time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use uuid::Uuid;

use super::delivery::{Delivery, Outbox};
use super::draw_secrets;
use super::live::LiveRoom;
use super::mailbox::{Caller, Reply, Topic};
use super::pacing::Pace;
use super::presence::Presence;
use super::replica::Replica;
use super::task::{Deed, Task};
use crate::Host;
use crate::engine::endpoint::Account;
use crate::engine::room::{Audience, Event, Millis, Room};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::pool::Payer;
use crate::protocol::{Error, RoomStatus};
use crate::store::{Append, Lineage, Stored, now};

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
    unpublished: Option<Option<Reply>>,
    /// As last published.
    status: RoomStatus,
    has_rematch: bool,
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

    /// Encodes the latest event's update for each audience. Only then is anything stored or sent.
    fn publish(&mut self, live: &Arc<LiveRoom>, worker: &mut Worker) -> Result<(), Failure> {
        let Some(reply) = &self.unpublished else { return Ok(()) };
        let (host, seq) = (&live.host, self.room.seq());
        let spectators = if self.room.change().state { self.spectators(live) } else { 0 };
        let asker = reply.as_ref().map(|reply| reply.caller.clone());
        let is_pushed_to = |reader: &&Reader| {
            reader.is_greeted
                && asker.as_ref().is_none_or(|asker| !asker.shares_connection(&reader.caller))
        };
        let audience = |reader: &Reader| Audience { view: reader.caller.view, seat: reader.seat };
        let askers = asker.as_ref().map(|asker| Audience {
            view: asker.view,
            seat: self.room.seat_of(&asker.user.player),
        });
        let mut updates: Vec<(Audience, Arc<[u8]>)> = Vec::new();
        for audience in self.readers.iter().filter(is_pushed_to).map(audience).chain(askers) {
            if updates.iter().all(|&(known, _)| known != audience) {
                updates.push((audience, self.room.update(audience, spectators, worker)?.into()));
            }
        }
        let next =
            self.room.next_room().filter(|_| !self.has_rematch).map(super::parse_id).transpose()?;
        if seq >= self.outbox.stored {
            let successor = next.map(|id| self.rematch(host, id, worker)).transpose()?;
            self.store(live, successor, spectators);
        }
        (self.status, self.has_rematch) = (self.room.status(), self.room.next_room().is_some());

        let update = |audience| {
            &updates.iter().find(|&&(known, _)| known == audience).expect("all are encoded").1
        };
        if let Some((reply, audience)) = self.unpublished.take().flatten().zip(askers) {
            self.outbox.send(host, seq, Delivery::Reply(reply.with_push(update(audience))));
        }
        for reader in self.readers.iter().filter(is_pushed_to) {
            self.outbox.send(
                host,
                seq,
                Delivery::Push(reader.caller.clone(), update(audience(reader)).clone()),
            );
        }
        for (next, reader) in
            next.iter().flat_map(|&next| self.readers.iter().map(move |reader| (next, reader)))
        {
            self.outbox.send(host, seq, Delivery::Transfer(reader.caller.clone(), next));
        }
        Ok(())
    }

    /// The founding of the rematch that the latest event agreed on.
    fn rematch(&self, host: &Host, id: Uuid, worker: &mut Worker) -> Result<Box<Append>, Failure> {
        let founding = self.room.rematch(draw_secrets()).into();
        let next = Room::found(host.registry, id.to_string(), founding, now(), worker)?;
        Ok(latest_append(host, id, &next, (RoomStatus::Waiting, 0)).into())
    }

    fn store(&mut self, live: &Arc<LiveRoom>, successor: Option<Box<Append>>, spectators: usize) {
        let (host, seq, lineage) = (&live.host, self.room.seq(), self.lineage.clone());
        let append = latest_append(host, live.id, &self.room, (self.status, spectators));
        if append.state.is_some() {
            // Other nodes must not hear of an arrival before they can see that it is true.
            self.presence.elsewhere(live, self.seats_here());
        }
        let (append, room) =
            (Append { successor, lineage: lineage.clone(), ..append }, live.clone());
        let then = move |stored| {
            if room.host.store.is_durable || stored != Stored::Yes {
                _ = room.submit(Task { at: now(), deed: Deed::Stored { seq, stored, lineage } });
            }
        };
        host.store.append(append, Box::new(then));
        if !host.store.is_durable {
            self.outbox.confirm(host, seq);
        }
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

/// `previous` is the room's status before its latest event.
pub(super) fn latest_append(
    host: &Host,
    id: Uuid,
    room: &Room,
    (previous, spectators): (RoomStatus, usize),
) -> Append {
    let (change, entry) = (room.change(), |seq| room.entry(seq).to_vec());
    Append {
        room: id,
        seq: room.seq(),
        entry: entry(room.seq()),
        due: room.due(&host.limits),
        is_attended: room.is_attended(),
        state: change.state.then(|| (room.state(now(), spectators).into(), previous)),
        places: (previous != room.status()).then(|| room.rated_places()).flatten(),
        mention: change.mention.clone(),
        rewritten: change.rewritten.iter().map(|&seq| (seq, entry(seq))).collect(),
        ..Append::default()
    }
}
