//! A replay's frames, one at a time.

use serde_json::Value;

use super::track::Cursor;
use super::{MOST_VALUE_BYTES, Replay, ReplayError};
use crate::protocol::patch::{Delta, Operation};

/// Goes through the frames, holding only the latest.
pub struct Frames<'r> {
    replay: &'r Replay,
    /// The frames before this one are passed over.
    wanted: usize,
    next: usize,
    frame: Value,
    /// No less than the text of `frame` without its stills.
    bytes: usize,
    keyframes: Cursor<'r>,
    channels: Vec<Cursor<'r>>,
    stills: Cursor<'r>,
}

impl Replay {
    /// The frames from `first` on. Getting there takes less than one keyframe interval.
    pub fn frames(&self, first: usize) -> Frames<'_> {
        let keyframe = first - first % self.header.keyframe_interval;
        Frames {
            replay: self,
            wanted: first,
            next: keyframe,
            frame: Value::Null,
            bytes: 0,
            keyframes: self.keyframes.from(keyframe),
            channels: self.channels.iter().map(|channel| channel.track.from(keyframe)).collect(),
            stills: self.stills.from(keyframe),
        }
    }
}

impl Frames<'_> {
    /// The next frame, if there is one.
    pub fn advance(&mut self) -> Result<Option<&Value>, ReplayError> {
        while self.next < self.replay.header.frame_count.get() {
            match self.keyframes.next_until(self.next) {
                Some((index, text)) => {
                    let refuse = |error| ReplayError(format!("keyframe {index}: {error}"));
                    (self.frame, self.bytes) =
                        (serde_json::from_str(text).map_err(refuse)?, text.len());
                }
                None => self.patch()?,
            }
            self.next += 1;
            if self.next > self.wanted {
                return Ok(Some(&self.frame));
            }
        }
        Ok(None)
    }

    fn patch(&mut self) -> Result<(), ReplayError> {
        let index = self.next;
        let fault = |line, problem: &dyn std::fmt::Display| {
            ReplayError::on_line(line, format_args!("frame {index}: {problem}"))
        };
        let (line, mut transition) = (self.stills.track.line, Vec::new());
        let mut still_bytes = 0;
        while let Some((_, text)) = self.stills.next_until(index) {
            transition = serde_json::from_str(text).map_err(|error| fault(line, &error))?;
            still_bytes = text.len();
        }
        // Each still is a copy of the board, with all that the stills before it added.
        let copies = transition.len().saturating_add(1);
        if (self.bytes + still_bytes).saturating_mul(copies) > MOST_VALUE_BYTES {
            let board = self.frame["board"].to_string().len();
            check_size((board + still_bytes).saturating_mul(copies) / 4, index)?;
        }
        let delta = Delta { index, patch: Vec::new(), transition };
        delta.apply(&mut self.frame).map_err(|error| fault(line, &error))?;

        for (channel, cursor) in self.replay.channels.iter().zip(&mut self.channels) {
            let line = channel.track.line;
            while let Some((_, text)) = cursor.next_until(index) {
                let operation: Operation =
                    serde_json::from_str(text).map_err(|error| fault(line, &error))?;
                let applied = operation.under(&channel.keys).apply(&mut self.frame);
                applied.map_err(|error| fault(line, &error))?;
                self.bytes += text.len();
                if self.bytes > 2 * MOST_VALUE_BYTES {
                    self.bytes = check_size(self.frame.to_string().len(), index)?;
                }
            }
        }
        Ok(())
    }
}

fn check_size(bytes: usize, index: usize) -> Result<usize, ReplayError> {
    let most = MOST_VALUE_BYTES >> 20;
    let too_large = || ReplayError(format!("frame {index} grows past the limit of {most} MiB"));
    (bytes <= MOST_VALUE_BYTES).then_some(bytes).ok_or_else(too_large)
}
