//! `--results FILE`: finished games, one JSON object a line, from which a run resumes.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;

use super::ledger::Ledger;
use crate::files::bad_input;
use crate::protocol::ComparedGame;

/// How every line starts.
const OPENING: &[u8] = br#"{"index":"#;

pub struct ResultsFile {
    path: PathBuf,
    file: Mutex<File>,
}

impl ResultsFile {
    /// Enters the file's games in the ledger. Nothing is written unless they all fit.
    pub fn resume(path: PathBuf, ledger: &Ledger) -> anyhow::Result<Self> {
        let opened = File::options().read(true).append(true).create(true).open(&path);
        let mut file = opened.with_context(|| format!("cannot open {path:?}"))?;
        file.try_lock().with_context(|| format!("another run is using {path:?}"))?;

        let (mut reader, mut line, mut whole_bytes) = (BufReader::new(&file), Vec::new(), 0);
        for number in 1.. {
            whole_bytes += line.len() as u64;
            let was_ended = line.is_empty() || line.ends_with(b"\n");
            line.clear();
            if reader.read_until(b'\n', &mut line)? == 0 {
                file.write_all(if was_ended { b"" } else { b"\n" })?;
                break;
            }
            let text = encoding_rs::UTF_8.decode_with_bom_removal(&line).0;
            let refuse = |problem: &dyn std::fmt::Display| {
                bad_input(format_args!("{path:?}, line {number}: {problem}"))
            };
            let game: ComparedGame = match serde_json::from_str(&text) {
                Ok(game) => game,
                Err(_) if text.trim().is_empty() => continue,
                // A run that was killed may have left half a line.
                Err(error)
                    if error.is_eof()
                        && !line.ends_with(b"\n")
                        && OPENING.iter().zip(&line).all(|(a, b)| a == b) =>
                {
                    file.set_len(whole_bytes)?;
                    break;
                }
                Err(error) => {
                    return Err(
                        refuse(&format_args!("this is not a game's result ({error})")).into()
                    );
                }
            };
            let games = vec![game];
            ledger.check(&games).map_err(|error| refuse(&error))?;
            if let Some(archive) = &ledger.archive {
                archive.save(&ledger.plan, &games[0], None)?;
            }
            ledger.enter(games)?;
        }
        Ok(Self { path, file: Mutex::new(file) })
    }

    pub fn append(&self, games: &[ComparedGame]) -> anyhow::Result<()> {
        let mut lines = Vec::new();
        for game in games {
            serde_json::to_writer(&mut lines, game)?;
            lines.push(b'\n');
        }
        let written = self.file.lock().expect("a worker has panicked").write_all(&lines);
        written.with_context(|| format!("cannot write to {:?}", self.path))
    }
}
