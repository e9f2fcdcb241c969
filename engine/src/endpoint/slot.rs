//! An open session, with what its endpoint keeps beside it.

use std::cell::OnceCell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::value::{RawValue, to_raw_value};

use crate::protocol::reply::Exported;
use crate::protocol::{FileFormat, Limits, Natural, RoomState, SessionSpec, Space};
use crate::records;
use crate::replay::{self, Recording};
use crate::session::{DeltaBase, Failure, Session};
use crate::setup::Registry;
use crate::worker::Worker;

/// What a slot costs besides its session: its place in the map, and its encoded info.
const SLOT_BYTES: usize = 1024;

pub struct Slot {
    pub(super) session: Box<dyn Session>,
    /// For `export`, which takes the moves from the session.
    spec: Box<SessionSpec>,
    spec_bytes: usize,
    /// Set in a copy of a room's session.
    room: Option<Box<RoomState>>,
    /// Every `frames` reply repeats the session's info, so it is encoded once.
    info: OnceCell<Box<RawValue>>,
    /// Every `batch` compares it.
    space: OnceCell<Option<Box<Space>>>,
    pub(super) delta_base: Option<Box<DeltaBase>>,
}

impl Slot {
    pub(crate) fn new(
        session: Box<dyn Session>,
        opened: &SessionSpec,
        room: Option<Box<RoomState>>,
    ) -> Self {
        let spec = Box::new(SessionSpec { moves: Vec::new(), ..opened.clone() });
        let optional = [&spec.world, &spec.size, &spec.you_play, &spec.position, &spec.salt];
        let texts = optional.into_iter().flatten().chain(&spec.agents).chain([&spec.game]);
        let values = spec.rules.values().flatten().map(|value| value.to_string().len());
        let spec_bytes = texts.map(String::len).chain(values).sum();
        let (info, space) = (OnceCell::new(), OnceCell::new());
        Self { session, spec, spec_bytes, room, info, space, delta_base: None }
    }

    pub(super) fn bytes(&self) -> usize {
        let base = self.delta_base.as_ref().map_or(0, |base| base.bytes());
        SLOT_BYTES + self.spec_bytes + self.session.bytes() + base
    }

    pub(super) fn info(&self) -> &RawValue {
        self.info
            .get_or_init(|| to_raw_value(&self.session.info()).expect("the info is plain data"))
    }

    pub(super) fn space(&self) -> Option<&Space> {
        self.space.get_or_init(|| self.session.space().map(Box::new)).as_deref()
    }

    /// The game so far as a `.gdr` file.
    pub fn replay(&mut self, limits: &Limits, worker: &mut Worker) -> Result<Vec<u8>, Failure> {
        let (export, room) = (Some(limits), self.room.as_deref());
        let recording = Recording { export, room, ..Recording::of(&self.spec) };
        Ok(replay::record(&mut *self.session, &recording, worker)?.encode(worker)?)
    }

    pub(super) fn export(
        &mut self,
        registry: Registry,
        limits: &Limits,
        (slot, format): (Natural, FileFormat),
        worker: &mut Worker,
    ) -> Result<Exported, Failure> {
        if format == FileFormat::Gdr {
            let base64 = Some(STANDARD.encode(self.replay(limits, worker)?));
            return Ok(Exported { slot, format, text: None, base64 });
        }
        let (session, room) = (&*self.session, self.room.as_deref());
        worker.spend(8 * session.index() as u64)?;
        let players = session.info().seats.into_iter().map(|seat| {
            let player = room.and_then(|room| room.seats[seat.seat].player.as_ref());
            player.map_or(seat.agent, |player| player.name.clone().into())
        });
        let outcome = room.and_then(|room| room.outcome.clone()).unwrap_or(session.outcome());
        let ending = (&outcome, room.and_then(|room| room.ended_by));
        let writer = records::format_of(registry, &self.spec, Some(format))?;
        let text =
            records::export(writer, &self.spec, session, ending, players, Default::default());
        Ok(Exported { slot, format, text: Some(text), base64: None })
    }
}
