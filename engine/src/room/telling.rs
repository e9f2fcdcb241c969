//! A room as its readers get it: its state, its updates and its snapshots.

use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::apply::CHAT_LINES;
use super::moves::STAND_IN;
use super::time::Timekeeper;
use super::{Millis, Position, Room};
use crate::prose::hex;
use crate::protocol::reply::{Snapshot, Update};
use crate::protocol::{ChatLine, Player, RoomSeat, RoomState, RoomStatus, View, encode_push};
use crate::session::{DeltaBase, Failure, Viewer};
use crate::worker::{Interrupted, Worker};

/// The moves that a snapshot lists.
const MOVES_LISTED: usize = 1000;
/// Past either of these, a snapshot leaves `missed` out.
const MOST_MISSED: usize = 256;
const MOST_MISSED_BYTES: usize = 1 << 20;

/// Readers who get the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience {
    pub view: View,
    pub seat: Option<usize>,
}

impl Room {
    fn time_at(&self, now: Millis) -> Timekeeper {
        let mut time = self.time.clone();
        time.elapse(now, self.counting());
        time
    }

    pub fn state(&self, now: Millis, spectators: usize) -> RoomState {
        let (founding, time, absent) = (&self.founding, self.time_at(now), self.counting().absent);
        let seat = |seat: usize| {
            let (chair, is_agents) = (&self.chairs[seat], !self.is_for_person(seat));
            let is_out = chair.out_since.is_some() && !self.status.is_over();
            let stand_in = (chair.is_replaced || is_out).then_some(STAND_IN);
            let left = time.counts_from() - time.settled_at + time.seats[seat].absence_left;
            RoomSeat {
                seat,
                player: chair.player.clone(),
                agent: is_agents
                    .then_some(&*founding.spec.agents[seat])
                    .or(stand_in)
                    .map(Into::into),
                present: is_agents || chair.is_present,
                absent_ms_left: (absent >> seat & 1 == 1).then_some(left.max(0) as u64),
            }
        };
        let (salt, is_over) =
            (founding.spec.salt.as_deref().unwrap_or_default(), self.status.is_over());
        RoomState {
            id: self.id.clone(),
            spec: founding.public_spec(self.registry, !is_over),
            options: founding.options.clone(),
            creator: founding.creator.clone(),
            created_at: self.created_at as u64,
            status: self.status,
            seats: (0..self.chairs.len()).map(seat).collect(),
            spectators,
            offer: self.offer.clone(),
            outcome: self.ending.as_deref().map(|(_, outcome)| outcome.clone()),
            ended_by: self.ending.as_deref().map(|&(by, _)| by),
            commitment: hex(&Sha256::digest(salt)),
            salt: is_over.then(|| salt.into()),
            next_room: self.next_room.clone(),
        }
    }

    /// The clocks, and the seat whose clock is running.
    fn clocks(&self, now: Millis) -> (Option<Vec<u64>>, Option<usize>) {
        if self.options().clock.is_none() {
            return (None, None);
        }
        let time = self.time_at(now);
        let clocks = time.seats.iter().map(|seat| seat.clock.max(0) as u64).collect();
        (Some(clocks), self.counting().clock.filter(|_| time.resumes_at <= time.settled_at))
    }

    fn chat_for(&self, seat: Option<usize>) -> impl Iterator<Item = &ChatLine> {
        let is_shielded = seat.is_some() && self.status == RoomStatus::Playing;
        self.chat[..if is_shielded { 1 } else { 2 }].iter().flatten()
    }

    /// The latest event's update, encoded as a push.
    pub fn update(
        &mut self,
        Audience { view, seat }: Audience,
        spectators: usize,
        worker: &mut Worker,
    ) -> Result<Vec<u8>, Interrupted> {
        let (at, seq, index) = (self.time.settled_at, self.seq(), self.session.index());
        let (clocks, running) = if self.change.chat { (None, None) } else { self.clocks(at) };
        let said =
            self.change.chat.then(|| self.chat_for(seat).find(|line| line.seq == seq).cloned());
        let mut update = Update::<Box<RawValue>> {
            room: self.id.clone(),
            seq,
            version: self.version(),
            frame: None,
            delta: None,
            turn: None,
            clocks,
            running,
            state: self.change.state.then(|| self.state(at, spectators).into()),
            said: said.flatten(),
        };
        self.session.view_as(Viewer::Reader(seat));
        match (self.change.position, view) {
            (Position::Same, _) => {}
            (_, View::Lean | View::Tensor) => {
                update.turn = Some(self.session.turn(index, view, worker)?)
            }
            (Position::Next, View::Delta) => {
                self.delta_bases.resize_with(self.chairs.len() + 1, || None);
                let base = &mut self.delta_bases[seat.map_or(0, |seat| seat + 1)];
                update.delta = Some(DeltaBase::advance(base, &mut *self.session, index, worker)?);
            }
            (_, View::Full | View::Delta) => {
                update.frame = Some(self.session.frame(index, worker)?.into())
            }
        }
        Ok(encode_push(&update))
    }

    /// The update of any event, just as it was first sent but for the count of spectators.
    pub fn update_of(
        &mut self,
        seq: usize,
        audience: Audience,
        spectators: usize,
        worker: &mut Worker,
    ) -> Result<Vec<u8>, Failure> {
        if seq == self.seq() {
            return Ok(self.update(audience, spectators, worker)?);
        }
        Ok(self.earlier(seq, worker)?.update(audience, spectators, worker)?)
    }

    /// The whole room for one reader, encoded as a push.
    pub fn snapshot(
        &mut self,
        (player, view): (&Player, View),
        since: Option<usize>,
        (now, spectators): (Millis, usize),
        worker: &mut Worker,
    ) -> Result<Vec<u8>, Failure> {
        let (seat, index) = (self.seat_of(player), self.session.index());
        let missed =
            since.map(|since| self.missed(since, Audience { view, seat }, spectators, worker));
        let missed = missed.transpose()?.flatten();
        let invites = self.founding.invites.clone().filter(|_| self.is_member(player));
        let [invite, watch_invite] = invites.map_or([None, None], |invites| invites.map(Some));
        let mut chat: Vec<_> = self.chat_for(seat).cloned().collect();
        chat.sort_by_key(|line| line.seq);
        chat.drain(..chat.len().saturating_sub(CHAT_LINES));
        let (clocks, running) = self.clocks(now);
        self.session.view_as(Viewer::Reader(seat));
        Ok(encode_push(&Snapshot {
            room: self.id.clone(),
            seq: self.seq(),
            version: self.version(),
            seat,
            invite,
            watch_invite,
            state: self.state(now, spectators),
            session: self.session.info_in(view),
            frame: (!view.has_turns()).then(|| self.session.frame(index, worker)).transpose()?,
            turn: view.has_turns().then(|| self.session.turn(index, view, worker)).transpose()?,
            moves: self.session.moves_from(index.saturating_sub(MOVES_LISTED)),
            clocks,
            running,
            chat,
            missed,
        }))
    }

    /// The updates after `since`, from the room as it then was.
    fn missed(
        &self,
        since: usize,
        audience: Audience,
        spectators: usize,
        worker: &mut Worker,
    ) -> Result<Option<Vec<Box<RawValue>>>, Failure> {
        match self.seq().checked_sub(since) {
            Some(0) => return Ok(Some(Vec::new())),
            Some(..=MOST_MISSED) => {}
            _ => return Ok(None),
        }
        let (mut room, mut updates, mut bytes) = (self.earlier(since, worker)?, Vec::new(), 0);
        for seq in since + 1..=self.seq() {
            room.recall(self.entry(seq))?;
            let update = room.update(audience, spectators, worker)?;
            bytes += update.len();
            if bytes > MOST_MISSED_BYTES {
                return Ok(None);
            }
            updates.push(serde_json::from_slice(&update).expect("an update is JSON"));
        }
        Ok(Some(updates))
    }
}
