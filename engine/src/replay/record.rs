//! Makes a replay of a session.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;
use serde_json::{Value, json};

use super::track::Track;
use super::verify::ContentHash;
use super::{
    Channel, DEFAULT_KEYFRAME_INTERVAL, FORMAT, FORMAT_VERSION, Header, MOST_TEXT_BYTES,
    MOST_VALUE_BYTES, Replay,
};
use crate::protocol::patch::FrameDiff;
use crate::protocol::{
    Error, ErrorCode, Frame, Json, Limit, Limits, RoomState, SessionSpec, VERSION,
};
use crate::session::{self, Failure, Mover, Session, Waiting};
use crate::setup::Registry;
use crate::worker::Worker;

/// Room for the brackets and the gap around one record.
const RECORD_BYTES: usize = 16;

/// What to record of a session.
pub struct Recording<'a> {
    /// What the session was opened with. Its `moves` are taken from the session.
    pub spec: &'a SessionSpec,
    pub keyframe_interval: NonZeroUsize,
    /// Set for an export, which is the game so far with its log. Otherwise agents play to the end.
    pub export: Option<&'a Limits>,
    pub room: Option<&'a RoomState>,
}

impl<'a> Recording<'a> {
    pub fn of(spec: &'a SessionSpec) -> Self {
        Self { spec, keyframe_interval: DEFAULT_KEYFRAME_INTERVAL, export: None, room: None }
    }
}

pub fn record(
    session: &mut dyn Session,
    recording: &Recording,
    worker: &mut Worker,
) -> Result<Replay, Failure> {
    let (info, interval) = (session.info(), recording.keyframe_interval);
    if let Some(seat) = info.seats.iter().find(|seat| seat.human && recording.export.is_none()) {
        let message = format!("only agents can be recorded, but {} is a person", seat.player);
        return Err(Error::spec("agents", "person_seated", message).into());
    }
    let mut recorder = Recorder::default();
    for index in 0.. {
        let frame_bytes = recorder.add(&session.frame(index, worker)?, interval)?;
        worker.spend(frame_bytes as u64 / 16)?;
        if let Some(limits) = recording.export
            && recorder.frame_bytes as u64 > limits.replay_bytes
        {
            return Err(limits.exceeded(Limit::ReplayBytes, "the replay is too long").into());
        }
        if index == session.index() {
            if recording.export.is_some() || session.waiting() != Waiting::Agent {
                break;
            }
            session.step(1, worker)?;
        }
    }
    let (moves, log) = session.given_moves_and_log();
    let header = Header {
        format: FORMAT.into(),
        format_version: FORMAT_VERSION,
        protocol_version: VERSION.into(),
        package_version: env!("CARGO_PKG_VERSION").into(),
        game: info.game.to_string(),
        spec: json!(SessionSpec { moves, ..recording.spec.clone() }),
        seed: info.seed,
        session: json!(info),
        frame_count: NonZeroUsize::MIN.saturating_add(session.index()),
        keyframe_interval: interval,
        content_hash: std::mem::take(&mut recorder.hash).finish(),
        outcome: json!(session.outcome()),
        log: recording.export.map(|_| log.map(|mover| json!(mover)).collect()),
        room: recording.room.map(|room| json!(room)),
    };
    recorder.count(Json::of(&header).text())?;
    let channel = |(keys, track): (String, Track)| {
        let keys = serde_json::from_str(&format!("[{keys}]")).expect("the keys are in quotes");
        Channel { keys, track }
    };
    let Recorder { keyframes, channels, stills, .. } = recorder;
    Ok(Replay { header, keyframes, channels: channels.into_iter().map(channel).collect(), stills })
}

/// Plays a header's spec again, with its log if it has one, and gives the hash of those frames.
pub fn reproduce(
    registry: Registry,
    header: &Header,
    worker: &mut Worker,
) -> Result<String, Failure> {
    let unreadable = |field, error| Error::unusable(field, format_args!("its {field}: {error}"));
    let spec = SessionSpec::deserialize(&header.spec).map_err(|error| unreadable("spec", error))?;
    let mut session = session::open(registry, &spec, &Limits::default(), worker)?;
    let (mut log, mut hash) = (header.log.as_ref().map(|log| log.iter()), ContentHash::default());
    // One frame too many already makes the hash differ, however long the game would go on.
    for index in 0..=header.frame_count.get() {
        if index > session.index() {
            let is_agents_turn = session.waiting() == Waiting::Agent;
            let entry = log.as_mut().map_or(is_agents_turn.then_some(&Value::Null), Iterator::next);
            let Some(entry) = entry else { break };
            let mover = Mover::deserialize(entry).map_err(|error| unreadable("log", error))?;
            let logged = session.pending(mover)?.decide(worker)?;
            session.recall(&logged)?;
        }
        hash.add(&Json::canonical(&session.frame(index, worker)?));
    }
    Ok(hash.finish())
}

#[derive(Default)]
struct Recorder {
    previous: Option<Json>,
    hash: ContentHash,
    keyframes: Track,
    /// By their keys, in quotes and with a comma between them.
    channels: BTreeMap<String, Track>,
    stills: Track,
    frame_bytes: usize,
    /// No less than the text of the file.
    file_bytes: usize,
}

impl Recorder {
    /// Gives the length of the frame's text.
    fn add(&mut self, frame: &Frame, interval: NonZeroUsize) -> Result<usize, Error> {
        let (index, json) = (frame.index, Json::canonical(frame));
        self.hash.add(&json);
        self.frame_bytes += check_value(json.text())? + 1;
        match self.previous.take().filter(|_| index % interval != 0) {
            Some(previous) => self.add_changes(index, &FrameDiff::between(&previous, &json))?,
            None => {
                self.count(json.text())?;
                self.keyframes.push(index, json.text());
            }
        }
        Ok(self.previous.insert(json).text().len())
    }

    fn add_changes(&mut self, index: usize, diff: &FrameDiff) -> Result<(), Error> {
        let mut text = String::new();
        for change in &diff.changes {
            let keys = Vec::from_iter(change.leading_keys().take(2));
            text.clear();
            change.write(keys.len(), &mut text);
            self.count(&text)?;
            self.channels.entry(keys.join(",")).or_default().push(index, &text);
        }
        if diff.has_stills() {
            text.clear();
            diff.write_stills(&mut text);
            self.count(&text)?;
            self.stills.push(index, &text);
        }
        Ok(())
    }

    /// Refuses to make a file that could not be read.
    fn count(&mut self, text: &str) -> Result<(), Error> {
        self.file_bytes += check_value(text)? + RECORD_BYTES;
        if self.file_bytes > MOST_TEXT_BYTES { Err(too_large()) } else { Ok(()) }
    }
}

/// The reader's buffer takes in a little more than the value in hand, so the last MiB is left free.
fn check_value(text: &str) -> Result<usize, Error> {
    (text.len() <= MOST_VALUE_BYTES - (1 << 20)).then_some(text.len()).ok_or_else(too_large)
}

fn too_large() -> Error {
    let message = "the game is too large for a replay file; shorten it with max_steps";
    Error::new(ErrorCode::Limit, Limit::ReplayBytes.name(), message)
}
