//! What goes into a store, and what comes out.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use uuid::Uuid;

use crate::engine::room::{Founding, Millis};
use crate::protocol::{Player, RatingChange, RoomState, RoomStatus};

/// One event for a room's log, and all that changes with it.
#[derive(Default)]
pub(crate) struct Append {
    pub room: Uuid,
    /// The log must have just this many events so far.
    pub seq: usize,
    pub lineage: Lineage,
    pub entry: Vec<u8>,
    /// When the room must next be loaded, unless a player is in it.
    pub due: Option<Millis>,
    pub is_attended: bool,
    /// If it changed, with the status that it had before.
    pub state: Option<(Arc<RoomState>, RoomStatus)>,
    /// Set by the event that ends a rated game.
    pub places: Option<Vec<(Player, usize)>>,
    /// The id of a player whose name is in the log, but who is no member.
    pub mention: Option<String>,
    /// Earlier entries that an erasure has changed.
    pub rewritten: Vec<(usize, Vec<u8>)>,
    /// The seeks that a founding meets, all of which must still be open.
    pub seeks: Vec<Uuid>,
    /// The founding of a rematch, which stands or falls with this event.
    pub successor: Option<Box<Append>>,
}

impl Append {
    /// This append and its successor.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |append| append.successor.as_deref())
    }

    /// Whether this event gives the game its result.
    pub(super) fn is_finish(&self) -> bool {
        let finishes = |(state, before): &(Arc<RoomState>, RoomStatus)| {
            state.status == RoomStatus::Finished && !before.is_over()
        };
        self.state.as_ref().is_some_and(finishes)
    }
}

/// The appends of one copy of a room. Once one is refused, the rest follow from an event that is not
/// in the log, and must not be stored even if another node's has made the length fit.
#[derive(Clone, Default)]
pub(crate) struct Lineage(Arc<AtomicBool>);

impl Lineage {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn is_broken(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(super) fn note(&self, stored: Stored) {
        self.0.fetch_or(stored != Stored::Yes, Relaxed);
    }
}

/// What became of an append.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stored {
    Yes,
    /// Something else was stored first, and nothing was written.
    Beaten,
    /// The store failed, and may or may not have the event.
    Unknown,
}

/// A stretch of a room's log. With no entries, it says only that the log has `first` of them.
pub(crate) struct News {
    pub first: usize,
    pub entries: VecDeque<Vec<u8>>,
}

/// A player who is looking for a game, as the creator of the room that they ask for.
pub(crate) struct Seek {
    pub id: Uuid,
    /// Equal for seeks that can meet.
    pub terms: Vec<u8>,
    pub rating: f64,
    pub founding: Founding,
    /// The size of the founding as JSON.
    pub bytes: usize,
}

/// A finished game's place among the results.
pub(crate) struct Ended {
    pub cursor: i64,
    pub room: Uuid,
    pub at: Millis,
    pub ratings: Vec<RatingChange>,
}

/// When a player's ban and silence end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sanction {
    pub banned_until: Option<Millis>,
    pub muted_until: Option<Millis>,
}

/// By player id.
pub(crate) type Sanctions = HashMap<String, Sanction>;
