//! A table among others for the same room, on other nodes: it takes in the events that they store.

use std::sync::Arc;

use super::live::LiveRoom;
use super::table::Table;
use super::task::{Deed, Task};
use crate::protocol::Error;
use crate::store::{News, now};

/// What a table knows of the log beyond its own copy.
#[derive(Default)]
pub(super) struct Replica {
    known_length: usize,
    is_reading: bool,
    /// Whether another node stored the last move, and so has the first go at what follows.
    pub follows: bool,
}

impl Table {
    /// Records the next event, if the news has it. Gives the rest of the news.
    pub(super) fn hear(
        &mut self,
        live: &LiveRoom,
        News { first, mut entries }: News,
    ) -> Result<Option<News>, Error> {
        let (next, replica) = (self.room.seq() + 1, &mut self.replica);
        replica.known_length = replica.known_length.max(first.saturating_add(entries.len()));
        // Until its own events are confirmed, a table cannot tell whose the news follows from.
        if self.unstored() > 0 || first > next {
            return Ok(None);
        }
        entries.drain(..entries.len().min(next - first));
        let Some(entry) = entries.pop_front() else { return Ok(None) };
        let (present, version) = (self.room.present_seats(), self.room.version());
        self.recall(live, &entry)?;
        self.replica.follows |= self.room.version() != version;
        self.needs_roll_call |= self.room.change().state;
        if self.room.present_seats() != present {
            self.recount();
        }
        Ok((!entries.is_empty()).then_some(News { first: next + 1, entries }))
    }

    pub(super) fn is_behind(&self) -> bool {
        self.replica.known_length > self.room.seq() + 1
    }

    /// Reads the events that the table has only heard of. If that fails, the store soon tells the
    /// log's length again.
    pub(super) fn read_on(&mut self, live: &Arc<LiveRoom>) {
        let can_read = self.is_behind() && self.unstored() == 0;
        if can_read && !std::mem::replace(&mut self.replica.is_reading, true) {
            self.replica.known_length = 0;
            self.after_reading(live, Task { at: now(), deed: Deed::Read });
        }
    }

    pub(super) fn note_read(&mut self) {
        self.replica.is_reading = false;
    }

    /// Puts a task off until the table has all that is stored now.
    pub(super) fn after_reading(&self, live: &Arc<LiveRoom>, task: Task) {
        let (live, first) = (live.clone(), self.outbox.stored);
        let entries = live.host.store.entries(live.id, first);
        tokio::spawn(async move {
            match entries.await {
                Some(entries) => {
                    let deed = Deed::Heard(News { first, entries: entries.into() });
                    _ = live.submit(Task { at: now(), deed });
                }
                None if !matches!(task.deed, Deed::Read) => return task.refuse(&super::retry()),
                None => {}
            }
            // A room that has left memory is loaded again only for someone who waits.
            if let Some(task) =
                live.submit(task).err().filter(|task| !matches!(task.deed, Deed::Read))
            {
                super::send_task(&live.host, live.id, *task);
            }
        });
    }
}
