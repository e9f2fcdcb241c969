//! `import` and `export`: games in PDN and SGF.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::engine::games::REGISTRY;
use crate::engine::records;
use crate::files::{bad_input, read_bytes};
use crate::protocol::reply::Imported;
use crate::protocol::{FileFormat, ImportedGame};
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
    /// A saved game, a spec with its moves, a PDN or SGF file, or a folder; - is standard input
    #[arg(value_name = "FILE|DIR")]
    target: PathBuf,
    /// pdn or sgf [default: the game's own]
    #[arg(long, value_parser = word::<FileFormat>)]
    format: Option<FileFormat>,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Write this file, which must not exist yet [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
    let (mut games, mut named, mut text) = (saved::read(&args.target)?, args.format, String::new());
    saved::select(&mut games, args.game)?;
    for (source, game) in games {
        let format =
            records::format_of(REGISTRY, &game.spec, named).with_context(|| source.to_string())?;
        named = Some(word(format.name)?);
        let session = super::open(&game.spec)?;
        text += records::export(format, &game.spec, &*session, &game.agents, game.tags).trim_end();
        text += "\n\n";
    }
    text.pop();
    let Some(path) = args.output else { return Ok(io::stdout().write_all(text.as_bytes())?) };
    let written =
        std::fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot write {path:?}"))
}
