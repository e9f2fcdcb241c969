//! The lobby's lists: which rooms and seeks they hold, and how long they are.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Seek, StoreError};
use crate::protocol::{RoomState, RoomStatus};

/// In the order of their stored numbers.
pub(super) const STATUSES: [RoomStatus; 4] =
    [RoomStatus::Waiting, RoomStatus::Playing, RoomStatus::Finished, RoomStatus::Aborted];
/// A page ends early once its states take this much.
pub(super) const MOST_PAGE_BYTES: usize = 4 << 20;
/// The seeks in one list take no more than this.
pub(super) const MOST_SEEK_BYTES: usize = 1 << 20;

/// Whose rooms to list.
#[derive(Clone, Debug)]
pub(crate) enum Scope {
    Public,
    /// Those that the player with this id made or sits in.
    Member(String),
    All,
}

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub game: Option<&'static str>,
    pub status: Option<RoomStatus>,
    pub scope: Scope,
    /// Only rooms with a lower number.
    pub before: i64,
    pub limit: usize,
    pub follows: bool,
}

impl Query {
    /// Whether a room is one of those asked for, or was one while it had the status `previous`.
    pub fn covers(&self, room: &RoomState, previous: RoomStatus) -> bool {
        self.status.is_none_or(|status| [room.status, previous].contains(&status))
            && self.reaches(&room.spec.game, room.options.private, |id| members(room).contains(id))
    }

    pub(super) fn covers_seek(&self, Seek { founding, .. }: &Seek) -> bool {
        self.reaches(&founding.spec.game, founding.options.private, |id| id == founding.creator.id)
    }

    fn reaches(&self, game: &str, is_private: bool, is_member: impl Fn(&str) -> bool) -> bool {
        self.game.is_none_or(|wanted| wanted == game)
            && match &self.scope {
                Scope::Public => !is_private,
                Scope::Member(id) => is_member(id),
                Scope::All => true,
            }
    }

    pub(super) fn member(&self) -> Option<&str> {
        if let Scope::Member(id) = &self.scope { Some(id) } else { None }
    }

    /// The ranges of an index that hold the rooms, each as a status and whether it is private. So the
    /// cost of a list does not grow with the rooms stored.
    pub(super) fn ranges(&self) -> impl Iterator<Item = (i64, bool)> {
        let privacies = &[false, true][..1 + usize::from(matches!(self.scope, Scope::All))];
        let statuses =
            STATUSES.into_iter().filter(|&own| self.status.is_none_or(|asked| asked == own));
        statuses
            .flat_map(|status| privacies.iter().map(move |&private| (number_of(status), private)))
    }
}

/// One page of rooms, newest first, and the seeks, oldest first.
#[derive(Default)]
pub(crate) struct Listing {
    pub rooms: Vec<RoomState>,
    /// The `before` of the next page.
    pub next: Option<i64>,
    pub seeks: Vec<Arc<Seek>>,
    /// A follower keeps this for as long as it wants to hear of changes.
    pub lease: Arc<()>,
}

impl Listing {
    /// Fills a page from the rooms' numbers and states, reading only the states that it needs.
    pub(super) fn of<S: AsRef<[u8]>>(
        query: &Query,
        rooms: impl IntoIterator<Item = (i64, impl FnOnce() -> Result<S, StoreError>)>,
    ) -> Result<Self, StoreError> {
        let (mut listing, mut bytes) = (Self::default(), 0);
        for (number, read) in rooms {
            if listing.rooms.len() == query.limit || bytes > MOST_PAGE_BYTES {
                listing.next = Some(number + 1);
                break;
            }
            let state = read()?;
            bytes += state.as_ref().len();
            listing.rooms.push(serde_json::from_slice(state.as_ref())?);
        }
        Ok(listing)
    }
}

pub(super) fn members(room: &RoomState) -> BTreeSet<&str> {
    let players = room.seats.iter().filter_map(|seat| seat.player.as_ref());
    players.chain([&room.creator]).map(|player| &*player.id).collect()
}

pub(super) fn number_of(status: RoomStatus) -> i64 {
    STATUSES.iter().position(|&own| own == status).expect("all are listed") as i64
}
