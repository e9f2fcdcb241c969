//! Checks a game's seal by playing its moves again, with no agent.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Replay, ReplayError};
use crate::games::REGISTRY;
use crate::protocol::{Limits, SessionSpec};
use crate::session::{self, Failure};
use crate::worker::Worker;

fn seal(frame: &Value) -> &Value {
    &frame["panel"]["stats"]["seal"]
}

impl Replay {
    /// Passes a game that has no `seal` among its stats.
    pub(super) fn verify_seal(&self) -> Result<(), ReplayError> {
        let (mut frames, mut moves, mut claimed) = (self.frames(0), Vec::new(), Value::Null);
        while let Some(frame) = frames.advance()? {
            claimed = seal(frame).clone();
            if claimed.is_null() {
                return Ok(());
            }
            moves.extend(frame["decision"]["notation"].as_str().map(str::to_owned));
        }
        let refuse =
            |problem: String| ReplayError(format!("the seal cannot be checked: {problem}"));
        let spec = SessionSpec::deserialize(&self.header.spec);
        let spec = SessionSpec { moves, ..spec.map_err(|error| refuse(error.to_string()))? };
        let last_frame = |worker: &mut Worker| -> Result<_, Failure> {
            let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker)?;
            Ok(json!(session.frame(session.index(), worker)?))
        };
        let last = last_frame(&mut Worker::patient()).map_err(|error| refuse(error.to_string()))?;
        if *seal(&last) != claimed || last["outcome"]["reason"] != self.header.outcome["reason"] {
            return Err(ReplayError("the moves do not give the seal that the frames show".into()));
        }
        Ok(())
    }
}
