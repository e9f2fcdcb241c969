//! `record`, `replay-info` and `replay`: `.gdr` files.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::engine::games::REGISTRY;
use crate::engine::replay::{self, DEFAULT_KEYFRAME_INTERVAL, Recording, Replay};
use crate::engine::worker::Worker;
use crate::files::{Output, bad_input, read_bytes};
use crate::progress;
use crate::protocol::{Frame, Natural, SessionInfo, SessionSpec};
use crate::spec_args::{GameName, PositionArgs};
use crate::terminal::style::{GOOD, paint, plain};
use crate::terminal::{self, Screen};

#[derive(clap::Args)]
pub struct RecordArgs {
    #[arg(value_parser = GameName)]
    game: String,
    /// The file to write; - is standard output. Only an earlier recording is overwritten.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Built-in agents, in order
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    agents: Vec<String>,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    max_steps: Option<Natural>,
    /// Store a whole frame this often
    #[arg(long, value_name = "N", default_value_t = DEFAULT_KEYFRAME_INTERVAL)]
    keyframe_interval: NonZeroUsize,
    // Taken only to be refused with a reason.
    #[arg(long, hide = true)]
    you: bool,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::Args)]
pub struct InfoArgs {
    /// A .gdr file; - is standard input
    file: PathBuf,
    /// List each part's size, largest first
    #[arg(long)]
    bytes: bool,
    /// Check the frames against the header's hash and outcome, and the arrow rule
    #[arg(long)]
    verify: bool,
    /// Play the game again, and compare the hashes
    #[arg(long)]
    reproduce: bool,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A .gdr file; - is standard input
    file: PathBuf,
    /// The first frame to show
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: usize,
    /// The last frame to show [default: the end]
    #[arg(long, value_name = "N")]
    to: Option<usize>,
    /// Milliseconds between frames [default: a pace to watch at, on a terminal]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
}

pub fn record(args: RecordArgs) -> anyhow::Result<()> {
    let RecordArgs { agents, max_steps, you, keyframe_interval, .. } = args;
    let spec = SessionSpec { agents, max_steps, you, ..args.position.spec(args.game) };
    ensure!(
        Natural::new(keyframe_interval.get()).is_some(),
        bad_input("--keyframe-interval is too large")
    );
    let mut session = super::open(&spec)?;
    // A recording can be made again from its header, which is not true of any other file.
    let is_expendable =
        |file: &[u8]| Replay::decode(file).is_ok_and(|old| old.header.log.is_none());
    let output = Output::prepare(&args.output, is_expendable)?;
    let (file, frames) = progress::spin("recording", || {
        let (recording, worker) =
            (Recording { keyframe_interval, ..Recording::of(&spec) }, &mut Worker::patient());
        let replay = replay::record(&mut *session, &recording, worker)?;
        anyhow::Ok((replay.encode(worker)?, replay.header.frame_count))
    })?;
    output.write(&file)?;
    if args.output != Path::new("-") {
        let (path, bytes, reason) = (&args.output, file.len(), session.outcome().reason);
        writeln!(
            anstream::stdout(),
            "Wrote {path:?}: {frames} frames in {bytes} bytes; {reason}."
        )?;
    }
    Ok(())
}

fn read(path: &Path) -> anyhow::Result<(Replay, usize)> {
    let file = read_bytes(path)?;
    let replay = progress::spin("reading", || Replay::decode(&file));
    Ok((replay.with_context(|| format!("{path:?}"))?, file.len()))
}

pub fn info(args: InfoArgs) -> anyhow::Result<()> {
    let ((replay, bytes), out) = (read(&args.file)?, &mut anstream::stdout());
    let (header, worker) = (&replay.header, &mut Worker::patient());
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let seats =
        header.session["seats"].as_array().into_iter().flatten().enumerate().map(|(seat, info)| {
            let player = header.room.as_ref().map(|room| &room["seats"][seat]["player"]["name"]);
            format!(
                "{} {}",
                text(&info["player"]),
                text(player.filter(|name| name.is_string()).unwrap_or(&info["agent"]))
            )
        });
    let outcome = header.room.as_ref().map_or(&header.outcome, |room| &room["outcome"]);
    let rows = [
        ("game", header.game.clone()),
        ("seats", Vec::from_iter(seats).join(" · ")),
        ("world", text(&header.session["world"])),
        ("seed", header.seed.to_string()),
        ("outcome", text(&outcome["reason"])),
        (
            "frames",
            format!("{}, with a keyframe every {}", header.frame_count, header.keyframe_interval),
        ),
        ("size", format!("{bytes} bytes")),
        (
            "format",
            format!(
                "gdr {}, protocol {}, from version {}",
                header.format_version, header.protocol_version, header.package_version
            ),
        ),
        ("hash", header.content_hash.clone()),
    ];
    let filled = rows.iter().filter(|(_, value)| !value.is_empty());
    filled.into_iter().try_for_each(|(name, value)| writeln!(out, "{name:9}{}", plain(value)))?;
    if args.bytes {
        let parts = progress::spin("measuring", || replay.part_sizes(worker))?.into_iter();
        let rows = parts
            .map(|part| [plain(&part.name), part.compressed.to_string(), part.text.to_string()]);
        writeln!(out)?;
        terminal::write_table(out, ["part", ">compressed", ">text"], rows)?;
    }
    if args.verify {
        progress::spin("verifying", || replay.verify())
            .with_context(|| format!("{:?}", args.file))?;
        writeln!(out, "{} the hash, the outcome and the arrows hold", paint(GOOD, "verified:"))?;
    }
    if args.reproduce {
        let hash = progress::spin("playing", || replay::reproduce(REGISTRY, header, worker));
        // A failed check is no mistake in the command, whatever the engine calls it.
        let hash = hash.map_err(|failure| anyhow!("the game cannot be played again: {failure}"))?;
        ensure!(
            hash == header.content_hash,
            "playing the game again gives other frames, with the hash {hash}"
        );
        writeln!(out, "{} playing the game again gives the same hash", paint(GOOD, "reproduced:"))?;
    }
    Ok(())
}

pub fn replay(args: ReplayArgs) -> anyhow::Result<()> {
    let (replay, _) = read(&args.file)?;
    let end = replay.header.frame_count.get() - 1;
    let last = args.to.unwrap_or(end);
    ensure!(
        args.from <= last && last <= end,
        bad_input(format_args!("choose frames from 0 to {end}, in order"))
    );
    let session: SessionInfo = drawable(&replay.header.session).context("the header's session")?;
    writeln!(anstream::stdout(), "{}", terminal::heading(&session))?;
    let (mut screen, mut frames) = (Screen::new(&session, false), replay.frames(args.from));
    for index in args.from..=last {
        let Some(frame) = frames.advance().with_context(|| format!("{:?}", args.file))? else {
            break;
        };
        let frame: Frame = drawable(frame).with_context(|| format!("frame {index}"))?;
        screen.show(&frame, &session, "")?;
        if index == end {
            writeln!(
                anstream::stdout(),
                "{}",
                terminal::result(&frame.outcome, frame.panel.counters)
            )?;
        } else if index < last {
            std::thread::sleep(args.delay.map_or(Screen::pace(&session), Duration::from_millis));
        }
    }
    Ok(())
}

/// A file's value as one of our types, with nothing left in its text that a terminal would obey.
fn drawable<T: DeserializeOwned>(value: &Value) -> anyhow::Result<T> {
    fn defused(value: &Value) -> Value {
        match value {
            Value::String(text) => plain(text).into(),
            Value::Array(items) => items.iter().map(defused).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, value)| (plain(key), defused(value))).collect()
            }
            other => other.clone(),
        }
    }
    serde_json::from_value(defused(value)).context("this version cannot draw it")
}
