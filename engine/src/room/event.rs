//! What a room's log holds. Stores keep these as JSON, so a change to them needs a migration.

use serde::{Deserialize, Serialize};

use super::{Founding, Millis};
use crate::protocol::{EndedBy, OfferKind, Player};
use crate::session::LoggedMove;

/// Something that happened in a room. Each gives its readers one update.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Founded(Box<Founding>),
    Seated {
        seat: usize,
        player: Player,
    },
    Vacated {
        seat: usize,
    },
    /// The line-up, once the open seats have gone to agents.
    Filled {
        agents: Vec<String>,
    },
    Arrived {
        seat: usize,
    },
    Departed {
        seat: usize,
    },
    Moved {
        seat: usize,
        played: LoggedMove,
        /// The round trip to the mover, as the server measured it.
        #[serde(default, skip_serializing_if = "is_zero")]
        lag: Millis,
    },
    Offered {
        seat: usize,
        kind: OfferKind,
        /// The id for a rematch.
        next_room: Option<String>,
    },
    Accepted {
        seat: usize,
        /// The id for a rematch.
        next_room: Option<String>,
    },
    Declined {
        seat: usize,
    },
    Forfeited {
        seat: usize,
        by: EndedBy,
    },
    /// An agent stands in for an absent player.
    Replaced {
        seat: usize,
    },
    Aborted {
        reason: String,
    },
    /// Its text is empty once it is erased.
    Said {
        player: Player,
        text: String,
    },
    /// The name and words of the player with this id are taken out of the earlier events.
    Erased {
        player: String,
    },
    /// No server was serving for a time, which is charged to nobody.
    Outage {
        from: Millis,
        /// The clocks wait until then, unless a player returns first.
        resumes_at: Millis,
    },
}

fn is_zero(millis: &Millis) -> bool {
    *millis == 0
}
