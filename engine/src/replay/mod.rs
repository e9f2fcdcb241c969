//! Replays: a game's frames as a `.gdr` file; see docs/replays.md.
//!
//! A replay in memory holds its operations compressed, and yields one frame at a time. It works on
//! JSON values, so it also takes frames with parts that this version does not know.

mod frames;
mod read;
mod record;
mod seal;
mod track;
mod verify;
mod write;

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::frames::Frames;
pub use self::record::{Recording, record, reproduce};
use self::track::Track;
pub use self::write::PartSize;

const FORMAT: &str = "gdr";
const FORMAT_VERSION: u64 = 2;

pub const DEFAULT_KEYFRAME_INTERVAL: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// The most text that a file may expand to.
const MOST_TEXT_BYTES: usize = 1 << 30;
/// The most text in its header, or in one frame.
const MOST_VALUE_BYTES: usize = 32 << 20;

/// Why a file is no sound replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReplayError(String);

impl ReplayError {
    fn on_line(line: usize, problem: impl std::fmt::Display) -> Self {
        Self(format!("line {line}: {problem}"))
    }
}

/// A file's first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub format_version: u64,
    pub protocol_version: String,
    pub package_version: String,
    pub game: String,
    pub spec: Value,
    pub seed: i64,
    pub session: Value,
    pub frame_count: NonZeroUsize,
    pub keyframe_interval: NonZeroUsize,
    pub content_hash: String,
    pub outcome: Value,
    /// In an export, a [`Mover`](crate::session::Mover) for each move after the spec's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Vec<Value>>,
    /// The state of the room that it was exported from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<Value>,
}

/// The changes to one part of the frames.
struct Channel {
    /// The keys that its operations' paths leave out.
    keys: Vec<Value>,
    track: Track,
}

/// A recorded game.
pub struct Replay {
    pub header: Header,
    keyframes: Track,
    channels: Vec<Channel>,
    stills: Track,
}
