//! The delta view: each frame as a change to the one before.

use serde_json::value::RawValue;

use super::Session;
use crate::protocol::Json;
use crate::protocol::patch::FrameDiff;
use crate::worker::{Interrupted, Worker};

/// The last frame that one viewer got. It is void once moves are taken back.
pub struct DeltaBase {
    index: usize,
    frame: Json,
}

impl DeltaBase {
    /// The delta into frame `index`, which becomes the base. A base that is missing or of another
    /// frame is made anew.
    pub fn advance(
        base: &mut Option<Box<Self>>,
        session: &mut dyn Session,
        index: usize,
        worker: &mut Worker,
    ) -> Result<Box<RawValue>, Interrupted> {
        let base = match base.take().filter(|base| base.index + 1 == index) {
            Some(known) => base.insert(known),
            None => base.insert(Box::new(Self::of(session, index - 1, worker)?)),
        };
        worker.spend(base.frame.text().len() as u64 / 256)?;
        let before = std::mem::replace(&mut **base, Self::of(session, index, worker)?);
        Ok(FrameDiff::between(&before.frame, &base.frame).encode())
    }

    fn of(
        session: &mut dyn Session,
        index: usize,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        Ok(Self { index, frame: Json::of(&session.frame(index, worker)?) })
    }

    pub fn bytes(&self) -> usize {
        self.frame.bytes()
    }
}
