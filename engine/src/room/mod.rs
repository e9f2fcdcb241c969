//! A room as a pure reducer over its log of events.
//!
//! A request is first judged, which changes nothing and gives an [`Event`] or an error. Recording
//! the event changes the room. Time is passed in, and what to store and send is handed out.

mod acts;
mod apply;
mod ending;
mod erasure;
mod event;
mod founding;
mod history;
mod moves;
pub mod rating;
mod seating;
mod telling;
mod time;
mod timers;

use std::collections::VecDeque;

pub use self::erasure::ERASED_NAME;
pub use self::event::Event;
pub use self::founding::{Founding, Secrets};
use self::history::History;
pub use self::moves::{Awaited, Judged};
pub use self::seating::Purpose;
pub use self::telling::Audience;
use self::time::Timekeeper;
use crate::inputs::Inputs;
use crate::protocol::{
    ChatLine, EndedBy, Error, Offer, Outcome, Player, RealtimeControls, RoomOptions, RoomStatus,
};
use crate::session::{DeltaBase, Session};
use crate::setup::{PERSON, Registry};

/// Milliseconds: since 1970 for a moment, or else a length of time.
pub type Millis = i64;

/// A match with its players, clocks and chat.
pub struct Room {
    id: String,
    registry: Registry,
    /// Its spec follows the seats that are given to agents.
    founding: Box<Founding>,
    created_at: Millis,
    history: History,
    session: Box<dyn Session>,
    controls: Option<Box<RealtimeControls>>,
    chairs: Vec<Chair>,
    status: RoomStatus,
    time: Timekeeper,
    /// For each past version, the `seq` of the event that replaced it.
    replaced_by: Vec<usize>,
    offer: Option<Offer>,
    ending: Option<Box<(EndedBy, Outcome)>>,
    next_room: Option<String>,
    /// The players' lines and the spectators' apart, so that neither pushes out the other's.
    chat: [VecDeque<ChatLine>; 2],
    /// What the latest event changed.
    change: Change,
    /// For spectators, and then by seat.
    delta_bases: Vec<Option<Box<DeltaBase>>>,
}

#[derive(Default)]
struct Chair {
    player: Option<Player>,
    is_present: bool,
    has_moved: bool,
    /// An agent moves here until the player returns.
    is_replaced: bool,
    /// The `seq` at which the player resigned or forfeited.
    out_since: Option<usize>,
    inputs: Inputs,
}

/// What an event changed.
#[derive(Clone, Debug, Default)]
pub struct Change {
    position: Position,
    /// Whether the room's state changed, and so its line in the lobby.
    pub state: bool,
    chat: bool,
    /// The id of a player whom the log names, but who is no member now.
    pub mention: Option<String>,
    /// The `seq` of each earlier entry that was changed.
    pub rewritten: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Position {
    #[default]
    Same,
    /// One move on.
    Next,
    /// To be sent whole.
    Anew,
}

impl Room {
    /// The number of the latest event, the founding being 0.
    pub fn seq(&self) -> usize {
        self.history.len() - 1
    }

    pub fn version(&self) -> usize {
        self.replaced_by.len()
    }

    pub fn status(&self) -> RoomStatus {
        self.status
    }

    pub fn change(&self) -> &Change {
        &self.change
    }

    pub fn next_room(&self) -> Option<&str> {
        self.next_room.as_deref()
    }

    pub fn seat_of(&self, player: &Player) -> Option<usize> {
        self.chairs
            .iter()
            .position(|chair| chair.player.as_ref().is_some_and(|own| own.id == player.id))
    }

    /// Whether the log has a player in the room.
    pub fn is_attended(&self) -> bool {
        self.chairs.iter().any(|chair| chair.is_present)
    }

    /// A bit for each seat whose player the log has in the room.
    pub fn present_seats(&self) -> u64 {
        self.chairs
            .iter()
            .enumerate()
            .map(|(seat, chair)| u64::from(chair.is_present) << seat)
            .sum()
    }

    /// The memory held, roughly.
    pub fn bytes(&self) -> usize {
        const CHAT_LINE_BYTES: usize = 1024;
        let bases = self.delta_bases.iter().flatten().map(|base| base.bytes()).sum::<usize>();
        let chat = self.chat.iter().map(VecDeque::len).sum::<usize>() * CHAT_LINE_BYTES;
        let log = self.history.bytes() + size_of_val(self.replaced_by.as_slice());
        size_of::<Self>() + self.history.entry(0).len() + log + self.session.bytes() + bases + chat
    }

    fn options(&self) -> &RoomOptions {
        &self.founding.options
    }

    /// Whether the seat is a person's, taken or not.
    fn is_for_person(&self, seat: usize) -> bool {
        self.founding.spec.agents[seat] == PERSON
    }

    /// The persons' seats that have not resigned or forfeited.
    fn persons_in_play(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.chairs.len())
            .filter(|&seat| self.is_for_person(seat) && self.chairs[seat].out_since.is_none())
    }

    /// The seat to move, if the game is on and waits for that seat's own player.
    fn awaited_person(&self) -> Option<usize> {
        let seat = self.session.mover().filter(|_| self.status == RoomStatus::Playing)?;
        let Chair { is_replaced, out_since, .. } = self.chairs[seat];
        (self.is_for_person(seat) && !is_replaced && out_since.is_none()).then_some(seat)
    }

    /// The side that a seat plays, such as `Black`.
    fn side(&self, seat: usize) -> String {
        self.session.info().seats.swap_remove(seat).player.into()
    }

    fn own_seat(&self, player: &Player) -> Result<usize, Error> {
        self.seat_of(player)
            .ok_or_else(|| Error::denied("not_seated", "you have no seat in this room"))
    }

    /// The player's seat in a game that they are still playing.
    fn seat_in_play(&self, player: &Player) -> Result<usize, Error> {
        let seat = self.own_seat(player)?;
        match self.status {
            RoomStatus::Waiting => Err(Error::session("not_started", "the game has not started")),
            RoomStatus::Playing if self.chairs[seat].out_since.is_none() => Ok(seat),
            RoomStatus::Playing => Err(Error::session("game_over", "you are out of this game")),
            _ => Err(Error::session("game_over", "the game is over")),
        }
    }
}
