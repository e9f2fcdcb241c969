//! What each event does to a room.

use super::history::damaged;
use super::{Change, Event, Millis, Position, Room};
use crate::agent::Agent;
use crate::protocol::{ChatLine, EndedBy, Error, Offer, OfferKind, Player, RoomStatus};
use crate::session::LoggedMove;
use crate::setup::{self, PERSON};

/// The lines of chat that a room remembers.
pub(super) const CHAT_LINES: usize = 50;

impl Room {
    /// Applies an event that this room has just given, or the next of its stored log. It fails only
    /// for a damaged log, and the room is then of no more use.
    pub fn record(&mut self, at: Millis, event: &Event) -> Result<(), Error> {
        // The machine's clock may be set back.
        let at = at.max(self.time.settled_at);
        let charged_until = if let Event::Outage { from, .. } = *event { from } else { at };
        let counting = self.counting();
        self.time.elapse(charged_until, counting);
        self.time.settled_at = at;
        self.history.push(at, event);
        self.change = Change { state: true, ..Change::default() };
        match *event {
            Event::Founded(_) => return Err(damaged("it has a second founding")),
            Event::Seated { seat, ref player } => {
                self.chairs[seat].player = Some(player.clone());
                self.arrive(seat);
            }
            Event::Vacated { seat } => {
                self.change.mention =
                    std::mem::take(&mut self.chairs[seat]).player.map(|player| player.id);
            }
            Event::Filled { ref agents } => self.fill(agents)?,
            Event::Arrived { seat } => self.arrive(seat),
            Event::Departed { seat } => self.chairs[seat].is_present = false,
            Event::Moved { seat, ref played, lag } => self.apply_move(seat, played, lag)?,
            Event::Offered { seat, kind, ref next_room } => {
                let awaiting = self.recipients(kind).filter(|&other| other != seat).collect();
                self.offer = Some(Offer { id: self.seq(), kind, seat, awaiting });
                self.settle_offer(seat, next_room);
            }
            Event::Accepted { seat, ref next_room } => self.settle_offer(seat, next_room),
            Event::Declined { .. } => self.offer = None,
            Event::Forfeited { seat, by } => self.forfeit(seat, by),
            Event::Replaced { seat } => self.chairs[seat].is_replaced = true,
            Event::Aborted { ref reason } => self.end_undecided(EndedBy::Abort, reason),
            Event::Said { ref player, ref text } => self.hear(player, text),
            Event::Erased { ref player } => self.erase(player)?,
            Event::Outage { resumes_at, .. } => self.time.resumes_at = resumes_at,
        }
        Ok(())
    }

    fn arrive(&mut self, seat: usize) {
        (self.chairs[seat].is_present, self.chairs[seat].is_replaced) = (true, false);
        self.time.note_arrival(seat, &self.founding.options);
        self.start_if_ready();
    }

    fn fill(&mut self, agents: &[String]) -> Result<(), Error> {
        let def = setup::find(self.registry, &self.founding.spec.game)?;
        for (seat, name) in agents.iter().enumerate().filter(|(_, name)| *name != PERSON) {
            self.session.seat_agent(seat, Agent::parse(def, name).map_err(damaged)?);
        }
        self.founding.spec.agents = agents.to_vec();
        // The frame says whether a person is awaited, which may have changed.
        self.change.position = Position::Anew;
        self.start_if_ready();
        Ok(())
    }

    pub(super) fn start_if_ready(&mut self) {
        let is_ready = self.persons_in_play().all(|seat| self.chairs[seat].is_present);
        if self.status == RoomStatus::Waiting && is_ready {
            self.status = RoomStatus::Playing;
            self.time.begin_turn();
        }
    }

    fn apply_move(&mut self, seat: usize, played: &LoggedMove, lag: Millis) -> Result<(), Error> {
        let (was_timed, is_own) =
            (self.counting().clock.is_some(), self.awaited_person().is_some());
        self.session.recall(played).map_err(damaged)?;
        self.time.end_turn(seat, lag, was_timed.then_some(&self.founding.options));
        self.time.last_mover_was_agent = !is_own;
        self.chairs[seat].has_moved = true;
        self.change_position(Position::Next);
        // A takeback names no move, so after any move it would mean another one.
        let is_void = |offer: &mut Offer| {
            offer.kind == OfferKind::Takeback || (is_own && offer.awaiting.contains(&seat))
        };
        self.change.state = self.offer.take_if(is_void).is_some();
        if self.session.mover().is_none() {
            self.end_by_rules();
        }
        Ok(())
    }

    fn change_position(&mut self, position: Position) {
        self.replaced_by.push(self.seq());
        self.change.position = position;
        self.time.begin_turn();
        if position == Position::Anew {
            self.delta_bases.clear();
        }
    }

    /// Notes that `seat` agrees to the offer, which takes effect once all do.
    fn settle_offer(&mut self, seat: usize, next_room: &Option<String>) {
        let is_agreed = |offer: &mut Offer| {
            offer.awaiting.retain(|&other| other != seat);
            offer.awaiting.is_empty()
        };
        let Some(offer) = self.offer.take_if(is_agreed) else { return };
        match offer.kind {
            OfferKind::Draw => self.end_undecided(EndedBy::Agreement, "drawn by agreement"),
            OfferKind::Rematch => self.next_room.clone_from(next_room),
            OfferKind::Takeback => {
                self.session.rewind(self.last_move_of(offer.seat).unwrap_or(self.session.index()));
                self.change_position(Position::Anew);
            }
        }
    }

    fn hear(&mut self, player: &Player, text: &str) {
        let (seq, seat, at) = (self.seq(), self.seat_of(player), self.time.settled_at as u64);
        let mention = seat.is_none().then(|| player.id.clone());
        self.change = Change { chat: true, mention, ..Change::default() };
        if text.is_empty() {
            return;
        }
        let lines = &mut self.chat[usize::from(seat.is_none())];
        if lines.len() == CHAT_LINES {
            lines.pop_front();
        }
        lines.push_back(ChatLine { seq, player: player.clone(), seat, text: text.into(), at });
    }
}
