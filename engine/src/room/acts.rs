//! `act` and `say`: all that a player does in a room besides moving.

use super::{Event, Room};
use crate::protocol::{Action, EndedBy, Error, Offer, OfferKind, Player, RoomStatus, one_line};
use crate::setup::default_line_up;

const MOST_CHAT_CHARACTERS: usize = 500;

impl Room {
    /// `new_id` gives the id for a rematch.
    pub fn act(
        &self,
        player: &Player,
        (action, offer): (Action, Option<usize>),
        new_id: impl FnOnce() -> String,
    ) -> Result<Event, Error> {
        let for_rematch = |kind| (kind == OfferKind::Rematch).then(new_id);
        let kind = match action {
            Action::Resign => {
                return Ok(Event::Forfeited {
                    seat: self.seat_in_play(player)?,
                    by: EndedBy::Resign,
                });
            }
            Action::Abort => return self.abort(player),
            Action::Fill => return self.fill_with_agents(player),
            Action::Accept => {
                let (seat, offer) = self.answerable(player, offer)?;
                if offer.seat == seat {
                    return Err(Error::session("own_offer", "the offer is your own"));
                }
                return Ok(Event::Accepted { seat, next_room: for_rematch(offer.kind) });
            }
            Action::Decline => {
                return Ok(Event::Declined { seat: self.answerable(player, offer)?.0 });
            }
            Action::OfferDraw => OfferKind::Draw,
            Action::OfferTakeback => OfferKind::Takeback,
            Action::OfferRematch => OfferKind::Rematch,
        };
        let seat = self.offerer(player, kind)?;
        match &self.offer {
            // Two who ask for the same thing at once agree.
            Some(open)
                if open.kind == kind
                    && kind != OfferKind::Takeback
                    && open.awaiting.contains(&seat) =>
            {
                Ok(Event::Accepted { seat, next_room: for_rematch(kind) })
            }
            Some(_) => {
                Err(Error::session("offer_open", "another offer is open; accept or decline it"))
            }
            None => Ok(Event::Offered { seat, kind, next_room: for_rematch(kind) }),
        }
    }

    /// The seat of a player who may make such an offer now.
    fn offerer(&self, player: &Player, kind: OfferKind) -> Result<usize, Error> {
        let seat = if kind == OfferKind::Rematch {
            self.own_seat(player)
        } else {
            self.seat_in_play(player)
        }?;
        let (reason, message) = match kind {
            OfferKind::Draw if self.persons_in_play().count() < self.chairs.len().max(2) => {
                ("no_draw", "only persons agree to a draw")
            }
            OfferKind::Takeback if self.options().rated => {
                ("rated", "a rated game has no takebacks")
            }
            OfferKind::Takeback if self.last_move_of(seat).is_none() => {
                ("nothing_to_undo", "you have no move to take back")
            }
            OfferKind::Rematch if !self.status.is_over() => ("not_over", "the game is not over"),
            OfferKind::Rematch if self.next_room.is_some() => {
                ("rematched", "there is a rematch already")
            }
            _ => return Ok(seat),
        };
        Err(Error::session(reason, message))
    }

    /// The seats that must agree to an offer.
    pub(super) fn recipients(&self, kind: OfferKind) -> impl Iterator<Item = usize> {
        (0..self.chairs.len()).filter(move |&seat| {
            let chair = &self.chairs[seat];
            chair.player.is_some() && (chair.out_since.is_none() || kind == OfferKind::Rematch)
        })
    }

    /// The index before the seat's last move in this room.
    pub(super) fn last_move_of(&self, seat: usize) -> Option<usize> {
        let played_here = self.founding.spec.moves.len()..self.session.index();
        played_here.rev().find(|&index| self.session.played(index).seat == seat)
    }

    /// The open offer, which `named` must name, and the seat of a player who made it or is asked.
    fn answerable(&self, player: &Player, named: Option<usize>) -> Result<(usize, &Offer), Error> {
        let seat = self.own_seat(player)?;
        let unnamed = || Error::malformed("bad_field", "offer: this field is required").at("offer");
        let named = named.ok_or_else(unnamed)?;
        let is_meant = |open: &&Offer| {
            open.id == named && (open.seat == seat || open.awaiting.contains(&seat))
        };
        let offer = self.offer.as_ref().filter(is_meant).ok_or_else(|| {
            Error::session("stale", format!("there is no offer {named} for you to answer"))
                .at("offer")
        })?;
        Ok((seat, offer))
    }

    fn abort(&self, player: &Player) -> Result<Event, Error> {
        let is_creator = self.founding.creator.id == player.id;
        let has_no_players = self.chairs.iter().all(|chair| chair.player.is_none());
        let is_creators =
            self.status == RoomStatus::Waiting || (has_no_players && !self.status.is_over());
        if is_creator && is_creators {
            return Ok(Event::Aborted { reason: "the room's creator aborted the game".into() });
        }
        if self.status == RoomStatus::Waiting {
            self.own_seat(player)?;
            return Err(Error::denied(
                "not_creator",
                "only the creator closes a waiting room; send leave",
            ));
        }
        let seat = self.seat_in_play(player)?;
        if self.persons_in_play().all(|seat| self.chairs[seat].has_moved) {
            return Err(Error::session("too_late", "every player has moved; resign instead"));
        }
        Ok(Event::Aborted { reason: format!("{} aborted the game", self.side(seat)) })
    }

    fn fill_with_agents(&self, player: &Player) -> Result<Event, Error> {
        if self.founding.creator.id != player.id {
            return Err(Error::denied(
                "not_creator",
                "only the room's creator gives seats to agents",
            ));
        }
        let mut agents = self.founding.spec.agents.clone();
        for (seat, agent) in
            default_line_up(agents.len()).enumerate().filter(|&(seat, _)| self.is_open(seat))
        {
            agents[seat] = agent.into();
        }
        if agents == self.founding.spec.agents {
            return Err(Error::session("full", "no seat is open"));
        }
        Ok(Event::Filled { agents })
    }

    /// `is_reader` says whether the player has entered the room.
    pub fn say(&self, player: &Player, text: &str, is_reader: bool) -> Result<Event, Error> {
        if !is_reader && self.seat_of(player).is_none() {
            return Err(Error::denied("not_entered", "join or watch the room first"));
        }
        let text = one_line(text, MOST_CHAT_CHARACTERS, "text")?.into();
        Ok(Event::Said { player: player.clone(), text })
    }
}
