//! `--save DIR`: a file for each game, with all its moves.

use std::path::PathBuf;

use anyhow::Context;

use crate::engine::compare::{Bout, Plan};
use crate::engine::worker::Worker;
use crate::protocol::{ComparedGame, SessionSpec, Text};
use crate::saved::SavedGame;

pub struct Archive(PathBuf);

impl Archive {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Without `moves`, built-in agents play the game again to give them.
    pub fn save(
        &self,
        plan: &Plan,
        game: &ComparedGame,
        moves: Option<Vec<String>>,
    ) -> anyhow::Result<()> {
        // The name tells games of different runs apart, so none is ever overwritten by another.
        let tidy = |name: &Text| {
            name.chars()
                .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
                .take(24)
                .collect::<String>()
        };
        let agents: Vec<_> = game.agents.iter().map(tidy).collect();
        let path =
            self.0.join(format!("{:06}-{}-{}.json", game.index, agents.join("-"), game.digest));
        if path.exists() {
            return Ok(());
        }
        let worker = &mut Worker::patient();
        let mut bout = Bout::begin(plan, game.index, worker)?;
        let moves = match moves {
            Some(moves) => moves,
            None if game.spec.moves.len() == game.moves => game.spec.moves.clone(),
            None => bout.session.step(usize::MAX, worker).map(|()| bout.session.moves())?,
        };
        let saved = SavedGame {
            agents: game.agents.clone(),
            outcome: Some(game.outcome.clone()),
            opening_plies: bout.spec.moves.len(),
            spec: SessionSpec { moves, ..bout.spec },
            ..SavedGame::default()
        };
        let (json, draft) = (serde_json::to_string(&saved)? + "\n", path.with_extension("part"));
        let written = std::fs::create_dir_all(&self.0)
            .and_then(|()| std::fs::write(&draft, json))
            .and_then(|()| std::fs::rename(&draft, &path));
        written.with_context(|| format!("cannot write {path:?}"))
    }
}
