//! What a table does with an event that it has recorded: has it stored, and tells the readers.

use std::sync::Arc;

use uuid::Uuid;

use super::delivery::Delivery;
use super::draw_secrets;
use super::live::LiveRoom;
use super::table::{Reader, Table};
use super::task::{Deed, Task};
use crate::Host;
use crate::engine::room::{Audience, Room};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::protocol::RoomStatus;
use crate::store::{Append, Stored, now};

impl Table {
    /// Encodes the latest event's update for each audience. Only then is anything stored or sent.
    pub(super) fn publish(
        &mut self,
        live: &Arc<LiveRoom>,
        worker: &mut Worker,
    ) -> Result<(), Failure> {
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
