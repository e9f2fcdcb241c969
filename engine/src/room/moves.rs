//! Moves in a room: by a person, by an agent, and at a tick.

use super::{Event, Millis, Room};
use crate::protocol::{Error, Player, RoomStatus};
use crate::session::{Failure, Mover, PendingMove};
use crate::setup::PERSON;
use crate::worker::Worker;

/// The agent that moves for a person who is away or out.
pub(super) const STAND_IN: &str = "grounded";
/// What is sent is stored, so it may not be padded without bound.
const MOST_MOVE_BYTES: usize = 4 << 10;

/// What a `move` comes to.
pub enum Judged {
    New(Event),
    /// It was played already, by the event with this `seq`.
    Repeat(usize),
}

/// What the server has to do for the game to go on, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Agent {
        at: Millis,
    },
    /// `since` is the time of the last move.
    Tick {
        seat: usize,
        every: Millis,
        since: Millis,
    },
    Nothing,
}

impl Room {
    /// `lag` is the round trip to the player.
    pub fn play(
        &self,
        player: &Player,
        (version, text): (usize, &str),
        lag: Millis,
        worker: &mut Worker,
    ) -> Result<Judged, Failure> {
        let own = self.own_seat(player)?;
        if version != self.version() {
            return Ok(Judged::Repeat(self.first_playing(own, version, text.trim())?));
        }
        let seat = self.seat_in_play(player)?;
        if self.controls.is_some() {
            return Err(
                Error::session("real_time", "the server ticks in this room; send input").into()
            );
        }
        if self.awaited_person() != Some(seat) {
            let message = match self.session.mover().filter(|&mover| mover != seat) {
                Some(mover) => format!("{} is to move", self.side(mover)),
                None => "an agent is standing in for you; send join".into(),
            };
            return Err(Error::session("not_your_turn", message).into());
        }
        if text.trim().len() > MOST_MOVE_BYTES {
            return Err(Error::session("unreadable_move", "that is too long to be a move").into());
        }
        let played = self.session.pending(Mover::Person(text.into()))?.decide(worker)?;
        Ok(Judged::New(Event::Moved { seat, played, lag }))
    }

    /// The `seq` at which this very move answered `version`.
    fn first_playing(&self, own: usize, version: usize, text: &str) -> Result<usize, Error> {
        if let Some(&seq) = self.replaced_by.get(version)
            && let (_, Event::Moved { seat, played, .. }) = self.history.event(seq)?
            && (seat, played.sent()) == (own, text)
            && played.told.as_ref().is_none_or(|told| told.agent == PERSON)
        {
            return Ok(seq);
        }
        let message = format!("the position is at version {}, not {version}", self.version());
        Err(Error::session("stale", message).at("version"))
    }

    /// Queues a move for a tick. The queue is no part of the log.
    pub fn input(&mut self, player: &Player, text: &str) -> Result<(), Error> {
        let seat = self.seat_in_play(player)?;
        let not_real_time = || Error::session("not_real_time", "this game has no ticks; send move");
        let controls = self.controls.as_ref().ok_or_else(not_real_time)?;
        self.chairs[seat].inputs.push(text, &*self.session, controls)
    }

    pub fn awaited(&self) -> Awaited {
        let tick = self.controls.as_ref().map(|controls| Millis::from(controls.tick_ms));
        match (self.awaited_person(), tick) {
            _ if self.status != RoomStatus::Playing => Awaited::Nothing,
            (Some(seat), Some(every)) if self.chairs[seat].is_present => {
                Awaited::Tick { seat, every, since: self.time.turn_began_at }
            }
            (Some(_), _) => Awaited::Nothing,
            (None, tick) => {
                let pace =
                    self.options().pace_ms.get() * Millis::from(self.time.last_mover_was_agent);
                Awaited::Agent { at: self.time.turn_began_at + tick.unwrap_or(pace) }
            }
        }
    }

    /// The seat and the move that [`Self::awaited`] calls for, still to be decided.
    pub fn next_move(&mut self) -> Result<(usize, Box<dyn PendingMove>), Error> {
        let seat =
            self.session.mover().ok_or_else(|| Error::session("game_over", "the game is over"))?;
        let mover = match self.controls.as_ref().filter(|_| self.awaited_person().is_some()) {
            Some(controls) => {
                Mover::Person(self.chairs[seat].inputs.take(&*self.session, controls))
            }
            None if self.is_for_person(seat) => Mover::StandIn { agent: STAND_IN.into() },
            None => Mover::Agent,
        };
        Ok((seat, self.session.pending(mover)?))
    }
}
