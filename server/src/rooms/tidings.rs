//! Passes on what the store has to tell.

use std::sync::Arc;

use tokio::sync::mpsc::UnboundedReceiver;

use super::task::{Deed, Task};
use super::{lobby, moderation, seeks};
use crate::Host;
use crate::store::{Tidings, now};

/// Runs for as long as the store does.
pub(crate) async fn relay(host: Arc<Host>, mut batches: UnboundedReceiver<Vec<Tidings>>) {
    while let Some(batch) = batches.recv().await {
        take(&host, batch);
    }
}

pub(crate) fn take(host: &Arc<Host>, batch: Vec<Tidings>) {
    for tidings in batch {
        match tidings {
            Tidings::Done(then) => then(),
            Tidings::Listed(room, previous) => lobby::announce(host, &room, previous),
            Tidings::LobbyGap => lobby::start_afresh(host),
            Tidings::Matched { seek, room } => seeks::meet(host, seek, room),
            Tidings::Sanctions(sanctions) => moderation::enforce(host, sanctions),
            Tidings::Heard(room, news) => {
                _ = host
                    .rooms
                    .get(room)
                    .map(|room| room.submit(Task { at: now(), deed: Deed::Heard(news) }));
            }
            Tidings::Lapsed { is_own } => {
                let rooms = Vec::from_iter(host.rooms.live.read().values().cloned());
                rooms
                    .iter()
                    .for_each(|room| _ = room.submit(Task { at: now(), deed: Deed::Recount }));
                if is_own {
                    seeks::put_back(host);
                }
            }
        }
    }
}
