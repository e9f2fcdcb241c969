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
    /// The delta into frame `index`, and the base for the next. A base that is missing or of another
    /// frame is made anew.
    pub fn advance(
        base: Option<Box<Self>>,
        session: &mut dyn Session,
        index: usize,
        worker: &mut Worker,
    ) -> Result<(Box<RawValue>, Box<Self>), Interrupted> {
        let before = match base.filter(|base| base.index + 1 == index) {
            Some(base) => base.frame,
            None => Json::of(&session.frame(index - 1, worker)?),
        };
        let frame = Json::of(&session.frame(index, worker)?);
        worker.spend(frame.text().len() as u64 / 256)?;
        Ok((FrameDiff::between(&before, &frame).encode(), Box::new(Self { index, frame })))
    }

    pub fn bytes(&self) -> usize {
        self.frame.bytes()
    }
}
