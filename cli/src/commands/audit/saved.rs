//! Reads saved games: files from `compare --save`, or bare specs with their moves.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::Value;

use crate::commands::compare::SavedGame;
use crate::engine::worker::Worker;
use crate::files::{bad_input, read_text};
use crate::protocol::SessionSpec;

/// The game in a file, or those in a folder's `.json` files, by name.
pub fn read(target: &Path) -> anyhow::Result<Vec<(PathBuf, SavedGame)>> {
    let mut paths = vec![target.to_owned()];
    if target.is_dir() {
        let entries = target.read_dir().with_context(|| format!("cannot read {target:?}"))?;
        paths = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        paths.retain(|path| {
            !is_hidden(path)
                && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
        });
        paths.sort();
        anyhow::ensure!(
            !paths.is_empty(),
            bad_input(format_args!("{target:?} holds no .json files"))
        );
    }
    let game_in = |path: PathBuf| {
        let game = parse(&read_text(&path)?).with_context(|| format!("{path:?}"))?;
        Ok((path, game))
    };
    paths.into_iter().map(game_in).collect()
}

fn parse(text: &str) -> anyhow::Result<SavedGame> {
    let read = || match serde_json::from_str::<Value>(text)?.get("spec") {
        Some(_) => serde_json::from_str(text),
        None => serde_json::from_str(text).map(|spec| SavedGame { spec, ..SavedGame::default() }),
    };
    let mut game: SavedGame =
        read().map_err(|error| bad_input(format_args!("this is not a saved game: {error}")))?;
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

/// The spec to audit. Moves in a spec carry no verdicts, so if the game's own agents still play those
/// very moves after its opening, they are left to play them again.
pub fn with_verdicts(game: &SavedGame) -> anyhow::Result<SessionSpec> {
    let opening =
        SessionSpec { moves: game.spec.moves[..game.opening_plies].to_vec(), ..game.spec.clone() };
    let mut session = crate::commands::open(&opening)?;
    if session.info().panel.gated {
        session.step(game.spec.moves.len() - game.opening_plies, &mut Worker::patient())?;
    }
    Ok(if session.moves() == game.spec.moves { opening } else { game.spec.clone() })
}
