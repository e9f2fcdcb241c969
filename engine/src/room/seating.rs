//! Who may enter a room, sit in it, and look into it.

use sha2::{Digest, Sha256};

use super::{Event, Room};
use crate::endpoint::Slot;
use crate::protocol::{Error, Player, RoomStatus};
use crate::session::Viewer;

/// What a copy of a room's session is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Look,
    Analyse,
    Export,
}

impl Room {
    pub fn is_member(&self, player: &Player) -> bool {
        self.founding.creator.id == player.id || self.seat_of(player).is_some()
    }

    /// Whether someone may read the room.
    pub fn admit(&self, player: Option<&Player>, invite: Option<&str>) -> Result<(), Error> {
        self.check_invite(player, invite, 2)
    }

    /// Only the first `usable` of the room's invites will do.
    fn check_invite(
        &self,
        player: Option<&Player>,
        invite: Option<&str>,
        usable: usize,
    ) -> Result<(), Error> {
        let Some(invites) = &self.founding.invites else { return Ok(()) };
        // Hashes are compared, so the time taken says nothing about a guess.
        let given = invite.map(|invite| Sha256::digest(invite.trim()));
        let is_invited = invites[..usable].iter().any(|own| Some(Sha256::digest(own)) == given);
        if is_invited || player.is_some_and(|player| self.is_member(player)) {
            return Ok(());
        }
        Err(Error::denied("no_invite", "this room is private, and that needs its invite")
            .at("invite"))
    }

    /// The event that seats the player, or none if they sit here already.
    pub fn join(
        &self,
        player: &Player,
        wanted: Option<usize>,
        invite: Option<&str>,
    ) -> Result<Option<Event>, Error> {
        self.check_invite(Some(player), invite, 1)?;
        if let Some(own) = self.seat_of(player) {
            let elsewhere =
                Error::session("already_seated", format!("you have seat {own} already"));
            return if wanted.is_none_or(|seat| seat == own) {
                Ok(None)
            } else {
                Err(elsewhere.at("seat"))
            };
        }
        let reserved = |seat: usize| self.options().reserved.get(seat).and_then(Option::as_ref);
        let is_open =
            |&seat: &usize| self.is_open(seat) && reserved(seat).is_none_or(|id| *id == player.id);
        let (seats, full) = (self.chairs.len(), "no seat is free; send watch to look on");
        let seat = match wanted {
            Some(seat) if seat >= seats => {
                let message = format!("there is no seat {seat}; choose from 0 to {}", seats - 1);
                return Err(Error::session("unknown_seat", message).at("seat"));
            }
            Some(seat) if is_open(&seat) => seat,
            Some(seat) => {
                return Err(
                    Error::session("seat_taken", format!("seat {seat} is not free")).at("seat")
                );
            }
            None => (0..seats)
                .filter(is_open)
                .min_by_key(|&seat| reserved(seat).is_none())
                .ok_or_else(|| Error::session("full", full))?,
        };
        Ok(Some(Event::Seated { seat, player: player.clone() }))
    }

    pub(super) fn is_open(&self, seat: usize) -> bool {
        self.status == RoomStatus::Waiting
            && self.is_for_person(seat)
            && self.chairs[seat].player.is_none()
    }

    /// The event that frees the player's seat, if the game has not started.
    pub fn leave(&self, player: &Player) -> Option<Event> {
        let seat = self.seat_of(player).filter(|_| self.status == RoomStatus::Waiting)?;
        Some(Event::Vacated { seat })
    }

    /// An event that brings the log nearer to the truth about who is here. Departures come first, so
    /// that no game starts with a player who has gone.
    pub fn roll_call(&self, is_here: impl Fn(usize) -> bool) -> Option<Event> {
        let taken = || (0..self.chairs.len()).filter(|&seat| self.chairs[seat].player.is_some());
        let differs = |was_here| {
            taken()
                .find(|&seat| self.chairs[seat].is_present == was_here && is_here(seat) != was_here)
        };
        let departed = differs(true).map(|seat| Event::Departed { seat });
        departed.or_else(|| differs(false).map(|seat| Event::Arrived { seat }))
    }

    /// A copy of the session that tells no more than `seat`, or a spectator, may know.
    pub fn copy_for(&self, seat: Option<usize>, purpose: Purpose) -> Result<Slot, Error> {
        let (is_on, has_secrets) = (!self.status.is_over(), self.founding.spec.world.is_some());
        let is_others_turn = self.chairs.len() > 1 && seat != self.session.mover();
        match purpose {
            Purpose::Analyse if is_on && self.options().rated => {
                return Err(Error::denied(
                    "rated",
                    "a rated game is analysed only once it is over",
                ));
            }
            Purpose::Analyse if is_on && has_secrets && is_others_turn => {
                return Err(Error::denied(
                    "hidden",
                    "that would tell what the player to move knows",
                ));
            }
            Purpose::Export if is_on && has_secrets => {
                return Err(Error::denied(
                    "hidden",
                    "a game with chance is exported only once it is over",
                ));
            }
            _ => {}
        }
        let mut session = self.session.duplicate();
        session.view_as(if purpose == Purpose::Export {
            Viewer::Client
        } else {
            Viewer::Reader(seat)
        });
        let state = Box::new(self.state(self.time.settled_at, 0));
        let spec = if is_on { state.spec.clone() } else { self.founding.spec.clone() };
        Ok(Slot::new(session, &spec, Some(state)))
    }
}
