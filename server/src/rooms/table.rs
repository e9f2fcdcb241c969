//! A loaded room at work: records each event, has it stored, and tells the readers.
//!
//! Any step may be interrupted, and is then done again on a thread with more time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tokio_util::sync::{CancellationToken, DropGuard};
use uuid::Uuid;

use super::delivery::{Delivery, Outbox};
use super::live::LiveRoom;
use super::mailbox::{Caller, Reply, Topic};
use super::task::{Deed, Task};
use super::{check_memory, draw_secrets, lobby};
use crate::Host;
use crate::engine::endpoint::{Account, Urgency};
use crate::engine::room::{Audience, Awaited, Event, Millis, Room};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::pool::{self, Payer};
use crate::protocol::{Error, RoomStatus};
use crate::store::{Append, now};

/// How soon a room looks again when the store or the memory keeps it from going on.
const PATIENCE: Millis = 250;
/// Ticks pause while this many events wait for the store.
const MOST_UNSTORED: usize = 64;

/// Why a table has stopped short of its last task.
pub(super) enum Halt {
    Interrupted,
    /// The store did not take an event, so the room is ahead of its log.
    Unstored,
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

/// A move that is being decided away from the room. Dropping it stops that.
struct Thinking {
    version: usize,
    is_agents: bool,
    _stop: DropGuard,
}

pub(super) struct Table {
    pub room: Room,
    pub readers: Vec<Reader>,
    pub outbox: Outbox,
    /// Whether the log may be wrong about who is here.
    pub needs_roll_call: bool,
    /// Set from when an event is recorded until it is published, with the reply that it is.
    unpublished: Option<Option<Reply>>,
    /// As last published.
    status: RoomStatus,
    has_rematch: bool,
    thinking: Option<Thinking>,
    next_tick: Option<Millis>,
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
            thinking: None,
            next_tick: None,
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
            if let Some((at, event)) = self.housekeeping(&live.host, *at.get_or_insert_with(now)) {
                self.record(live, at, &event, None)?;
                continue;
            }
            let (version, awaited) = (self.room.version(), self.awaited());
            self.thinking.take_if(|thinking| {
                let is_agents = matches!(awaited, Awaited::Agent { .. });
                awaited == Awaited::Nothing
                    || (thinking.version, thinking.is_agents) != (version, is_agents)
            });
            let Some(task) = tasks.pop_front() else { break };
            self.perform(live, task, tasks, worker)?;
        }
        self.memory.set(self.room.bytes());
        Ok(())
    }

    /// The next event that no request asks for, with its time.
    fn housekeeping(&mut self, host: &Host, now: Millis) -> Option<(Millis, Event)> {
        let (uptime, room) = (host.store.uptime(), &self.room);
        if !uptime.is_serving(now) {
            return None;
        }
        if let Some((from, to)) = room.timed_since().and_then(|since| uptime.outage_after(since)) {
            let is_attended = self.readers.iter().any(|reader| reader.seat.is_some());
            return Some((to, room.outage(from, to, is_attended)));
        }
        let is_here = |seat| self.readers.iter().any(|reader| reader.seat == Some(seat));
        let event = room.overdue(now, &host.limits).or_else(|| {
            let event = self.needs_roll_call.then(|| room.roll_call(is_here)).flatten();
            self.needs_roll_call = event.is_some();
            event
        });
        let is_too_long =
            !room.status().is_over() && room.bytes() as u64 > host.limits.connection_memory;
        let too_long = || Event::Aborted { reason: "the game grew too long for the server".into() };
        event.or_else(|| is_too_long.then(too_long)).map(|event| (now, event))
    }

    pub fn record(
        &mut self,
        live: &LiveRoom,
        at: Millis,
        event: &Event,
        reply: Option<Reply>,
    ) -> Result<(), Error> {
        self.unpublished = Some(reply);
        self.room.record(at, event)?;
        if self.room.change().state {
            self.reseat(live.id);
        }
        Ok(())
    }

    /// A reader whose seat changes sees other things, and so starts afresh.
    fn reseat(&mut self, id: Uuid) {
        for reader in &mut self.readers {
            let seat = self.room.seat_of(&reader.caller.player);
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
        let askers = asker
            .as_ref()
            .map(|asker| Audience { view: asker.view, seat: self.room.seat_of(&asker.player) });
        let mut updates: Vec<(Audience, Arc<[u8]>)> = Vec::new();
        for audience in self.readers.iter().filter(is_pushed_to).map(audience).chain(askers) {
            if updates.iter().all(|&(known, _)| known != audience) {
                updates.push((audience, self.room.update(audience, spectators, worker)?.into()));
            }
        }
        let rematch = self.rematch(host, worker)?;
        let next = rematch.as_ref().map(|rematch| rematch.room);
        self.store(live, rematch, spectators);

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

    /// The founding of the rematch, if the latest event agreed on one.
    fn rematch(&self, host: &Host, worker: &mut Worker) -> Result<Option<Box<Append>>, Failure> {
        let Some(id) = self.room.next_room().filter(|_| !self.has_rematch) else { return Ok(None) };
        let next = Room::found(
            host.registry,
            id.into(),
            self.room.rematch(draw_secrets()).into(),
            now(),
            worker,
        )?;
        Ok(Some(latest_append(host, super::parse_id(id)?, &next, 0).into()))
    }

    fn store(&mut self, live: &Arc<LiveRoom>, successor: Option<Box<Append>>, spectators: usize) {
        let (host, seq) = (&live.host, self.room.seq());
        let mut append =
            Append { successor, ..latest_append(host, live.id, &self.room, spectators) };
        let previous = std::mem::replace(&mut self.status, self.room.status());
        append.places = (previous != self.status).then(|| self.room.rated_places()).flatten();
        self.has_rematch = self.room.next_room().is_some();
        let listed =
            [append.state.clone(), append.successor.as_ref().and_then(|next| next.state.clone())];
        let room = live.clone();
        host.store.append(append, move |is_stored| {
            let changes = listed.iter().zip([previous, RoomStatus::Waiting]).filter(|_| is_stored);
            changes.for_each(|(state, previous)| {
                state.iter().for_each(|state| lobby::announce(&room.host, state, previous))
            });
            if room.host.store.is_durable || !is_stored {
                _ = room.submit(Task { at: now(), deed: Deed::Stored { seq, is_stored } });
            }
        });
        if !host.store.is_durable {
            self.outbox.confirm(host, seq);
        }
    }

    /// A game goes on only while someone is there to see it.
    fn awaited(&self) -> Awaited {
        if self.readers.is_empty() { Awaited::Nothing } else { self.room.awaited() }
    }

    fn unstored(&self) -> usize {
        self.room.seq() + 1 - self.outbox.stored
    }

    /// When to start on the move of an agent or a tick.
    fn next_move_at(&mut self, now: Millis) -> Option<Millis> {
        let (awaited, next_tick) = (self.awaited(), self.next_tick.take());
        let (at, most_unstored) = match awaited {
            Awaited::Nothing => return None,
            Awaited::Agent { at } => (at, 0),
            Awaited::Tick { every } => {
                (*self.next_tick.insert(next_tick.unwrap_or(now + every)), MOST_UNSTORED)
            }
        };
        (self.thinking.is_none() && self.unstored() <= most_unstored).then_some(at)
    }

    /// When the room must next be woken.
    pub fn next_wake(&mut self, host: &Host, now: Millis) -> Option<Millis> {
        if !host.store.uptime().is_serving(now) {
            return Some(now + PATIENCE);
        }
        let earliest_move = if check_memory(host).is_ok() { 0 } else { now + PATIENCE };
        let next_move = self.next_move_at(now).map(|at| at.max(earliest_move));
        next_move.into_iter().chain(self.room.due(&host.limits)).min()
    }

    /// Starts on the move of an agent or a tick, if one is due.
    pub fn prompt(&mut self, live: &Arc<LiveRoom>, now: Millis) -> Result<(), Error> {
        let is_free = live.host.store.uptime().is_serving(now) && check_memory(&live.host).is_ok();
        if !is_free || self.next_move_at(now).is_none_or(|at| at > now) {
            return Ok(());
        }
        let awaited = self.awaited();
        if let Awaited::Tick { every } = awaited {
            // Ticks keep to their beat, but those that were missed are not made up for.
            self.next_tick = self.next_tick.map(|at| (at + every).max(now + every / 2));
        }
        let ((seat, pending), stop) = (self.room.next_move()?, CancellationToken::new());
        let is_agents = matches!(awaited, Awaited::Agent { .. });
        self.thinking = Some(Thinking {
            version: self.room.version(),
            is_agents,
            _stop: stop.clone().drop_guard(),
        });
        let (live, payer) = (live.clone(), self.payer());
        tokio::spawn(async move {
            let decide = move |worker: &mut Worker| {
                Ok(Event::Moved { seat, played: pending.decide(worker)?, lag: 0 })
            };
            let decided =
                pool::attempt(&live.host, payer, Urgency::Live, stop.clone(), decide).await;
            _ = live.submit(Task {
                at: crate::store::now(),
                deed: Deed::Decided(stop, decided.into()),
            });
        });
        Ok(())
    }

    /// Records what [`Self::prompt`] started, unless the room has moved on.
    pub fn take_decision(
        &mut self,
        live: &LiveRoom,
        at: Millis,
        decided: Result<Event, Error>,
    ) -> Result<(), Error> {
        self.thinking = None;
        let event = decided.unwrap_or_else(|error| {
            tracing::error!(room = %live.id, %error, "no move could be decided");
            Event::Aborted { reason: "the server could not make a move".into() }
        });
        if live.host.store.uptime().is_serving(at) {
            self.record(live, at, &event, None)
        } else {
            Ok(())
        }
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

    /// Gives up all that is not stored. The readers that remain have heard of `stored` events.
    pub fn abandon(self, id: Uuid) -> (Vec<Reader>, usize) {
        let Self { mut readers, outbox, .. } = self;
        let stored = outbox.stored;
        for caller in outbox.abandon() {
            readers.retain(|reader| !reader.caller.shares_connection(&caller));
            caller.mailbox.exit(id);
        }
        (readers, stored)
    }
}

fn latest_append(host: &Host, id: Uuid, room: &Room, spectators: usize) -> Append {
    Append {
        room: id,
        seq: room.seq(),
        entry: room.entry(room.seq()).to_vec(),
        due: room.due(&host.limits),
        is_attended: room.is_attended(),
        state: room.change().state.then(|| room.state(now(), spectators).into()),
        places: None,
        successor: None,
    }
}
