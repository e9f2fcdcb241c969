//! `import` and `export`: games in other programs' formats, or as replays.

use std::path::PathBuf;

use anyhow::Context;

use crate::engine::games::REGISTRY;
use crate::engine::records;
use crate::engine::replay::{self, Recording};
use crate::engine::worker::Worker;
use crate::files::{Output, bad_input, read_bytes};
use crate::protocol::reply::Imported;
use crate::protocol::{FileFormat, ImportedGame, Limits};
use crate::saved::{SavedGame, Source};
use crate::spec_args::word;
use crate::terminal::style::{BAD, paint, plain};
use crate::{saved, terminal};

#[derive(clap::Args)]
pub struct ImportArgs {
    /// The file to read; - is standard input
    file: PathBuf,
    /// pdn or sgf [default: by the file's ending, or its text]
    #[arg(long, value_parser = word::<FileFormat>)]
    format: Option<FileFormat>,
    /// Print the socket's `imported` reply, with each game's spec
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A saved game, a spec with its moves, a PDN, SGF or .gdr file, or a folder; - is standard input
    #[arg(value_name = "FILE|DIR")]
    target: PathBuf,
    /// pdn, sgf or gdr [default: by the output's ending, or the game's own]
    #[arg(long, value_parser = word::<FileFormat>)]
    format: Option<FileFormat>,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Write this file, which must not exist yet; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn import(args: ImportArgs) -> anyhow::Result<()> {
    let (format, games) = saved::import(&args.file, &read_bytes(&args.file)?, args.format)?;
    let any_read = games.iter().any(|game| game.spec.is_some());
    let row = |(number, game): (usize, &ImportedGame)| {
        let players =
            format.player_tags.iter().map(|&tag| game.tags.get(tag).map_or("?", String::as_str));
        let moves = game.spec.as_ref().map(|spec| spec.moves.len().to_string()).unwrap_or_default();
        let problem =
            game.problem.as_ref().map(|problem| paint(BAD, plain(problem))).unwrap_or_default();
        [number.to_string(), plain(&Vec::from_iter(players).join(" vs ")), moves, problem]
    };
    if args.json {
        super::print_reply(&Imported { games })?;
    } else {
        terminal::write_table(
            &mut anstream::stdout(),
            [">game", "players", ">moves", ""],
            (1..).zip(&games).map(row),
        )?;
    }
    anyhow::ensure!(any_read, bad_input(format_args!("no game of {:?} could be read", args.file)));
    Ok(())
}

pub fn export(args: ExportArgs) -> anyhow::Result<()> {
    let (output, mut games) =
        (Output::prepare(&args.output, |_| false)?, saved::read(&args.target)?);
    saved::select(&mut games, args.game)?;
    let by_ending = || word(args.output.extension()?.to_str()?).ok();
    output.write(&match args.format.or_else(by_ending) {
        Some(FileFormat::Gdr) => as_replay(&games)?,
        named => as_text(games, named)?.into(),
    })
}

fn as_replay(games: &[(Source, SavedGame)]) -> anyhow::Result<Vec<u8>> {
    let [(_, game)] = games else {
        return Err(bad_input("a replay holds one game; choose it with --game").into());
    };
    let (limits, worker) = (Limits::default(), &mut Worker::patient());
    let recording = Recording { export: Some(&limits), ..Recording::of(&game.spec) };
    Ok(replay::record(&mut *super::open(&game.spec)?, &recording, worker)?.encode(worker)?)
}

fn as_text(
    games: Vec<(Source, SavedGame)>,
    mut named: Option<FileFormat>,
) -> anyhow::Result<String> {
    let mut text = String::new();
    for (source, game) in games {
        let format =
            records::format_of(REGISTRY, &game.spec, named).with_context(|| source.to_string())?;
        named = Some(word(format.name)?);
        let session = super::open(&game.spec)?;
        let outcome = game.outcome.unwrap_or_else(|| session.outcome());
        let ending = (&outcome, game.ended_by);
        text += records::export(format, &game.spec, &*session, ending, &game.agents, game.tags)
            .trim_end();
        text += "\n\n";
    }
    text.pop();
    Ok(text)
}
