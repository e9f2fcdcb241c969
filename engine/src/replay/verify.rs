//! Checks a replay's frames against its header, the arrow rule and its seal.

use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Replay, ReplayError};
use crate::protocol::{CellKind, Json, MoveArrow, Point};

/// The hash of frames' canonical text.
#[derive(Default)]
pub(super) struct ContentHash(Sha256);

impl ContentHash {
    pub fn add(&mut self, frame: &Json) {
        self.0.update(frame.text());
        self.0.update("\n");
    }

    pub fn finish(self) -> String {
        format!("sha256:{}", crate::prose::hex(&self.0.finalize()))
    }
}

impl Replay {
    /// Builds every frame, and names the first thing that is wrong.
    pub fn verify(&self) -> Result<(), ReplayError> {
        let (mut frames, mut hash) = (self.frames(0), ContentHash::default());
        let (mut previous, mut stray_arrow, mut index) = (None, None, 0);
        while let Some(frame) = frames.advance()? {
            let arrows = frame["arrows"].as_array().map_or(&[][..], Vec::as_slice);
            if arrows.iter().any(|arrow| !fits(arrow, previous.as_ref())) {
                stray_arrow.get_or_insert(index);
            }
            hash.add(previous.insert(Json::canonical(frame)));
            index += 1;
        }
        let outcome = previous.as_ref().and_then(|last| last.root().get("outcome"));
        let problem = if hash.finish() != self.header.content_hash {
            "the frames do not give the header's content_hash, so the file was changed".into()
        } else if outcome
            .is_none_or(|own| own.text() != Json::canonical(&self.header.outcome).text())
        {
            "the header's outcome is not the last frame's".into()
        } else if let Some(index) = stray_arrow {
            format!(
                "frame {index} has an arrow that does not lead its seat's piece over free cells"
            )
        } else {
            return self.verify_seal();
        };
        Err(ReplayError(problem))
    }
}

/// An arrow with a role, or over a cell kind, that is unknown here cannot be judged, and passes.
fn fits(arrow: &Value, previous: Option<&Json>) -> bool {
    let Ok(arrow) = MoveArrow::deserialize(arrow) else { return true };
    let cells = previous.and_then(|frame| frame.root().get("board")?.get("cells"));
    let kind = |Point { row, column }| {
        let text = cells?.items().nth(row)?.items().nth(column)?.text();
        Some(serde_json::from_str::<CellKind>(text))
    };
    arrow.cells.iter().any(|&cell| kind(cell).is_some_and(|kind| kind.is_err()))
        || arrow.fits(|cell| kind(cell)?.ok())
}
