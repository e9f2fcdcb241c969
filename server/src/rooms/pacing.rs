//! The moves that nobody sends: those of agents, and of ticks.

use std::sync::Arc;

use tokio_util::sync::{CancellationToken, DropGuard};

use super::live::LiveRoom;
use super::table::Table;
use super::task::{Deed, Task};
use crate::Host;
use crate::engine::endpoint::Urgency;
use crate::engine::room::{Awaited, Event, Millis};
use crate::engine::worker::Worker;
use crate::pool;
use crate::protocol::Error;

/// How soon a room looks again when the store or the memory keeps it from going on.
pub(super) const PATIENCE: Millis = 250;
/// Ticks pause while this many events wait for the store.
const MOST_UNSTORED: usize = 64;
/// How long a node leaves agents and timers to the one that stored the last move.
const DEFERENCE: Millis = 1500;

/// A move that is being decided away from the room. Dropping it stops that.
struct Thinking {
    version: usize,
    is_agents: bool,
    _stop: DropGuard,
}

#[derive(Default)]
pub(super) struct Pace {
    thinking: Option<Thinking>,
    next_tick: Option<Millis>,
}

impl Table {
    /// A game goes on only while someone is there to see it, and ticks only where its keys arrive.
    fn awaited(&self) -> Awaited {
        match self.room.awaited() {
            Awaited::Tick { seat, .. }
                if self.readers.iter().all(|reader| reader.seat != Some(seat)) =>
            {
                Awaited::Nothing
            }
            _ if self.readers.is_empty() => Awaited::Nothing,
            awaited => awaited,
        }
    }

    /// Stops deciding a move that is no longer wanted.
    pub(super) fn drop_stale_thought(&mut self) {
        if let Some(thinking) = &self.pace.thinking {
            let awaited = self.awaited();
            let wanted = (self.room.version(), matches!(awaited, Awaited::Agent { .. }));
            if awaited == Awaited::Nothing || (thinking.version, thinking.is_agents) != wanted {
                self.pace.thinking = None;
            }
        }
    }

    fn deference(&self) -> Millis {
        DEFERENCE * Millis::from(self.replica.follows)
    }

    /// When to start on the move of an agent or a tick.
    fn next_move_at(&mut self, now: Millis) -> Option<Millis> {
        let (awaited, next_tick) = (self.awaited(), self.pace.next_tick.take());
        let (at, most_unstored) = match awaited {
            Awaited::Nothing => return None,
            Awaited::Agent { at } => (at, 0),
            Awaited::Tick { since, .. } if self.replica.follows => (since, 0),
            Awaited::Tick { every, .. } => {
                (*self.pace.next_tick.insert(next_tick.unwrap_or(now + every)), MOST_UNSTORED)
            }
        };
        let is_free = self.pace.thinking.is_none() && self.unstored() <= most_unstored;
        is_free.then_some(at + self.deference())
    }

    /// When the room must next be woken.
    pub fn next_wake(&mut self, host: &Host, now: Millis) -> Option<Millis> {
        if !host.store.uptime().is_serving(now) {
            return Some(now + PATIENCE);
        }
        let earliest_move = if host.has_memory() { 0 } else { now + PATIENCE };
        let next_move = self.next_move_at(now).map(|at| at.max(earliest_move));
        let due = self.room.due(&host.limits).map(|due| due.saturating_add(self.deference()));
        next_move.into_iter().chain(due).min()
    }

    /// Starts on the move of an agent or a tick, if one is due.
    pub fn prompt(&mut self, live: &Arc<LiveRoom>, now: Millis) -> Result<(), Error> {
        let is_free = live.host.store.uptime().is_serving(now) && live.host.has_memory();
        if !is_free || self.next_move_at(now).is_none_or(|at| at > now) {
            return Ok(());
        }
        let awaited = self.awaited();
        if let Awaited::Tick { every, .. } = awaited {
            // Ticks keep to their beat, but those that were missed are not made up for.
            self.pace.next_tick = self.pace.next_tick.map(|at| (at + every).max(now + every / 2));
        }
        let ((seat, pending), stop) = (self.room.next_move()?, CancellationToken::new());
        self.pace.thinking = Some(Thinking {
            version: self.room.version(),
            is_agents: matches!(awaited, Awaited::Agent { .. }),
            _stop: stop.clone().drop_guard(),
        });
        let (live, payer) = (live.clone(), self.payer());
        tokio::spawn(async move {
            let decide = move |worker: &mut Worker| {
                Ok(Event::Moved { seat, played: pending.decide(worker)?, lag: 0 })
            };
            let decided =
                pool::attempt(&live.host, payer, Urgency::Live, stop.clone(), decide).await;
            _ = live.submit(Task {
                at: crate::store::now(),
                deed: Deed::Decided(stop, decided.into()),
            });
        });
        Ok(())
    }

    /// Records what [`Self::prompt`] started, unless the room has moved on.
    pub fn take_decision(
        &mut self,
        live: &LiveRoom,
        at: Millis,
        decided: Result<Event, Error>,
    ) -> Result<(), Error> {
        self.pace.thinking = None;
        let event = decided.unwrap_or_else(|error| {
            tracing::error!(room = %live.id, %error, "no move could be decided");
            Event::Aborted { reason: "the server could not make a move".into() }
        });
        if live.host.store.uptime().is_serving(at) {
            self.record(live, at, &event, None)
        } else {
            Ok(())
        }
    }
}
