//! Whether a seat's player is in a room: connected here, or to another node.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::live::LiveRoom;
use super::task::{Deed, Task};
use crate::store::now;

/// Sets of seats have a bit for each.
#[derive(Default)]
pub(super) struct Presence {
    /// The seats here, as the store was last told.
    reported: Option<u64>,
    /// The number of that report, so that an answer to an earlier one is passed over.
    question: u64,
    elsewhere: Option<u64>,
}

impl Presence {
    /// The seats of players on other nodes, or `None` until a [`Deed::Roll`] has brought them.
    pub fn elsewhere(&mut self, live: &Arc<LiveRoom>, here: u64) -> Option<u64> {
        let Some(cluster) = live.host.store.cluster() else { return Some(0) };
        if self.reported.replace(here) != Some(here) {
            (self.question, self.elsewhere) = (live.questions.fetch_add(1, Relaxed) + 1, None);
            let (room, question) = (live.clone(), self.question);
            let answer = move |roll| {
                _ = room.submit(Task { at: now(), deed: Deed::Roll { question, roll } })
            };
            cluster.attend(live.id, here, Box::new(answer));
        }
        self.elsewhere
    }

    /// `seats` is `None` if the store failed, and is then asked again.
    pub fn take_answer(&mut self, question: u64, seats: Option<u64>) {
        if question == self.question {
            self.elsewhere = seats;
            self.reported.take_if(|_| seats.is_none());
        }
    }

    /// Has the store asked again.
    pub fn doubt(&mut self) {
        self.reported = None;
    }
}
