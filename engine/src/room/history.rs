//! A room's log, and making a room from one.

use super::time::Timekeeper;
use super::{Chair, Change, Event, Founding, Millis, Room};
use crate::protocol::{Error, ErrorCode, Limits, RoomStatus};
use crate::session::Failure;
use crate::setup::{self, Registry};
use crate::worker::Worker;

/// The events as they are stored: each `[time, event]` in JSON.
#[derive(Default)]
pub(super) struct History {
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl History {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn entry(&self, seq: usize) -> &[u8] {
        &self.text[seq.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[seq]]
    }

    pub fn event(&self, seq: usize) -> Result<(Millis, Event), Error> {
        read(self.entry(seq))
    }

    pub fn push(&mut self, at: Millis, event: &Event) {
        serde_json::to_writer(&mut self.text, &(at, event)).expect("events are plain data");
        self.ends.push(self.text.len());
    }

    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.ends.capacity() * size_of::<usize>()
    }
}

fn read(entry: &[u8]) -> Result<(Millis, Event), Error> {
    serde_json::from_slice(entry).map_err(damaged)
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Internal, "damaged", format_args!("the room's log is damaged: {cause}"))
}

impl Room {
    /// A new room, whose founding is its one event.
    pub fn found(
        registry: Registry,
        id: String,
        mut founding: Box<Founding>,
        now: Millis,
        worker: &mut Worker,
    ) -> Result<Self, Failure> {
        // A limit that was lowered since must not lock anyone out of a stored room.
        let (game, mut setup) = setup::resolve(registry, &founding.spec, &Limits::default())?;
        setup.world = setup.world.map(|world| world.knowing(&founding.chances));
        let session = game.open(setup, &founding.spec, worker)?;
        if session.mover().is_none() {
            let message =
                format!("the game is over before it begins: {}", session.outcome().reason);
            return Err(Error::new(ErrorCode::Spec, "game_over", message).at("spec").into());
        }
        founding.chances = session.chances(&founding.spec)?;
        let mut history = History::default();
        history.push(now, &Event::Founded(founding.clone()));
        let chair = |player: &Option<_>| Chair { player: player.clone(), ..Chair::default() };
        let mut room = Self {
            id,
            registry,
            created_at: now,
            history,
            controls: session.info().controls.map(Box::new),
            session,
            chairs: founding.players.iter().map(chair).collect(),
            status: RoomStatus::Waiting,
            time: Timekeeper::new(&founding.options, founding.players.len(), now),
            replaced_by: Vec::new(),
            offer: None,
            ending: None,
            next_room: None,
            chat: Default::default(),
            change: Change { state: true, ..Change::default() },
            delta_bases: Vec::new(),
            founding,
        };
        room.start_if_ready();
        Ok(room)
    }

    /// The room that these entries leave. No agent, gate or world has a say in it.
    pub fn restore<'e>(
        registry: Registry,
        id: String,
        entries: impl IntoIterator<Item = &'e [u8]>,
        worker: &mut Worker,
    ) -> Result<Self, Failure> {
        let mut entries = entries.into_iter();
        let Some((at, Event::Founded(founding))) = entries.next().map(read).transpose()? else {
            return Err(damaged("it has no founding").into());
        };
        let mut room = Self::found(registry, id, founding, at, worker)?;
        for entry in entries {
            worker.spend(20)?;
            room.recall(entry)?;
        }
        Ok(room)
    }

    /// Records the next entry of the stored log.
    pub fn recall(&mut self, entry: &[u8]) -> Result<(), Error> {
        let (at, event) = read(entry)?;
        self.record(at, &event)
    }

    /// The event numbered `seq`, as it is to be stored.
    pub fn entry(&self, seq: usize) -> &[u8] {
        self.history.entry(seq)
    }

    /// This room as it was just after the event numbered `seq`.
    pub(super) fn earlier(&self, seq: usize, worker: &mut Worker) -> Result<Self, Failure> {
        Self::restore(self.registry, self.id.clone(), (0..=seq).map(|seq| self.entry(seq)), worker)
    }
}
