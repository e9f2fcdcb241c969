//! Games on disk: our own JSON files, bare specs, replays, and each game's own format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::game::RecordFormat;
use crate::engine::games::REGISTRY;
use crate::engine::records;
use crate::engine::replay::Replay;
use crate::engine::worker::Worker;
use crate::files::{bad_input, read_bytes};
use crate::protocol::{
    EndedBy, FileFormat, ImportedGame, Limits, Outcome, RoomState, SessionSpec, Text, choices,
};
use crate::terminal;

/// A game with all its moves. A file needs only `spec`.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedGame {
    /// By seat. The spec calls an outside bot `you`.
    #[serde(default)]
    pub agents: Vec<Text>,
    pub outcome: Option<Outcome>,
    /// Known only from a room's replay.
    #[serde(skip)]
    pub ended_by: Option<EndedBy>,
    /// How many of the spec's moves nobody chose.
    #[serde(default)]
    pub opening_plies: usize,
    /// Those of the file that it was imported from.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tags: BTreeMap<String, String>,
    pub spec: SessionSpec,
}

/// Where a game came from.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// From 1, in a file of several games.
    pub number: Option<usize>,
}

impl std::fmt::Display for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path.display().fmt(formatter)?;
        self.number.map_or(Ok(()), |number| write!(formatter, ", game {number}"))
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The games in a file, or in a folder's files by name. A broken game among others is passed over
/// with a warning.
pub fn read(target: &Path) -> anyhow::Result<Vec<(Source, SavedGame)>> {
    let mut games = Vec::new();
    for path in files_in(target)? {
        let bytes = read_bytes(&path)?;
        if has_ending(&path, "gdr") || Replay::is_gzip(&bytes) {
            let game = from_replay(&bytes).with_context(|| format!("{path:?}"))?;
            games.push((Source { path, number: None }, game));
            continue;
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let is_record = records::formats(REGISTRY).any(|format| has_ending(&path, format.name));
        if has_ending(&path, "json") || (!is_record && text.trim_start().starts_with('{')) {
            let game = parse(&text).with_context(|| format!("{path:?}"))?;
            games.push((Source { path, number: None }, game));
            continue;
        }
        let (format, imported) = import(&path, &bytes, None)?;
        let is_collection = imported.len() > 1;
        for (number, ImportedGame { spec, tags, problem }) in (1..).zip(imported) {
            let source = Source { path: path.clone(), number: is_collection.then_some(number) };
            let Some(spec) = spec else {
                terminal::warn(format_args!("{source}: {}", problem.unwrap_or_default()));
                continue;
            };
            let name =
                |tag: &&str| tags.get(*tag).map_or("?", |name| name.trim()).to_owned().into();
            let agents = format.player_tags.iter().map(name).collect();
            games.push((
                source,
                completed(SavedGame { agents, tags, spec, ..SavedGame::default() })?,
            ));
        }
    }
    anyhow::ensure!(
        !games.is_empty(),
        bad_input(format_args!("{target:?} holds no game that can be read"))
    );
    Ok(games)
}

fn files_in(target: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !target.is_dir() {
        return Ok(vec![target.to_owned()]);
    }
    let entries = target.read_dir().with_context(|| format!("cannot read {target:?}"))?;
    let mut paths: Vec<_> =
        entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    let endings = || records::formats(REGISTRY).map(|format| format.name).chain(["gdr", "json"]);
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| !is_hidden(path) && endings().any(|ending| has_ending(path, ending)));
    paths.sort();
    anyhow::ensure!(
        !paths.is_empty(),
        bad_input(format_args!("{target:?} holds no {} files", choices(endings())))
    );
    Ok(paths)
}

/// The games of a file in the format that is `named`, or that its ending or its text suggests.
pub fn import(
    path: &Path,
    bytes: &[u8],
    named: Option<FileFormat>,
) -> anyhow::Result<(&'static RecordFormat, Vec<ImportedGame>)> {
    let read = || {
        let by_ending = records::formats(REGISTRY)
            .find(|format| named.is_none() && has_ending(path, format.name));
        let by_text =
            || records::choose_format(REGISTRY, named, &encoding_rs::UTF_8.decode(bytes).0);
        let format = by_ending.map_or_else(by_text, Ok)?;
        let (text, worker) = ((format.decode)(bytes), &mut Worker::patient());
        anyhow::Ok((
            format,
            records::import(REGISTRY, format, &text, &Limits::default(), usize::MAX, worker)?,
        ))
    };
    read().with_context(|| format!("{path:?}"))
}

fn parse(text: &str) -> anyhow::Result<SavedGame> {
    let read = || match serde_json::from_str::<Value>(text)?.get("spec") {
        Some(_) => serde_json::from_str(text),
        None => serde_json::from_str(text).map(|spec| SavedGame { spec, ..SavedGame::default() }),
    };
    completed(read().map_err(|error| bad_input(format_args!("this is not a saved game: {error}")))?)
}

/// The moves are taken from the frames, so the agents that played them need not be today's.
fn from_replay(file: &[u8]) -> anyhow::Result<SavedGame> {
    let replay = Replay::decode(file)?;
    replay.verify()?;
    let mut spec = SessionSpec::deserialize(&replay.header.spec).context("its spec")?;
    let (given, mut frames) = (std::mem::take(&mut spec.moves).len(), replay.frames(1));
    while let Some(frame) = frames.advance()? {
        spec.moves.push(
            frame["decision"]["notation"].as_str().context("its frames name no moves")?.into(),
        );
    }
    let room =
        replay.header.room.as_ref().map(RoomState::deserialize).transpose().context("its room")?;
    let seats = room.iter().flat_map(|room| &room.seats);
    let agents =
        seats.map(|seat| seat.player.as_ref().map(|player| &player.name).or(seat.agent.as_ref()));
    completed(SavedGame {
        agents: agents.map(|name| name.cloned().unwrap_or_default().into()).collect(),
        ended_by: room.as_ref().and_then(|room| room.ended_by),
        outcome: room.and_then(|room| room.outcome),
        // If every move was given, they are the game and not its opening.
        opening_plies: if given < spec.moves.len() { given } else { 0 },
        spec,
        ..SavedGame::default()
    })
}

/// Checks a game, and fills in what its moves tell.
fn completed(mut game: SavedGame) -> anyhow::Result<SavedGame> {
    let session = crate::commands::open(&game.spec)?;
    let seats = session.info().seats;
    if game.agents.is_empty() {
        game.agents = seats.iter().map(|seat| seat.agent.clone()).collect();
    }
    anyhow::ensure!(
        game.agents.len() == seats.len(),
        bad_input("agents needs one name for each seat")
    );
    anyhow::ensure!(
        game.opening_plies <= session.index(),
        bad_input("opening_plies is more than the moves")
    );
    game.outcome = game.outcome.or(Some(session.outcome()).filter(|outcome| outcome.finished));
    Ok(game)
}

/// Keeps only the game that `--game` names, counting a file's broken games too.
pub fn select(games: &mut Vec<(Source, SavedGame)>, wanted: Option<usize>) -> anyhow::Result<()> {
    games.retain(|(source, _)| wanted.is_none_or(|wanted| source.number.unwrap_or(1) == wanted));
    anyhow::ensure!(
        !games.is_empty(),
        bad_input("there is no readable game with that number; import lists them")
    );
    Ok(())
}
