//! `compare`: plays many games between agents, and ranks them.

mod archive;
mod ledger;
mod local;
mod remote;
mod results_file;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use self::archive::Archive;
use self::ledger::Ledger;
use self::results_file::ResultsFile;
use crate::bots::BotArgs;
use crate::engine::compare::Plan;
use crate::engine::games::REGISTRY;
use crate::files::bad_input;
use crate::protocol::reply::Compared;
use crate::protocol::{
    CompareSpec, Id, Limits, MAX_INT, Natural, SessionSpec, SprtSpec, five_percent,
};
use crate::spec_args::{GameArgs, GameName, threads};
use crate::{signals, terminal};

const DEFAULT_GAMES: Natural = Natural::of::<100>();
/// The most games that a sequential test is given by default.
const DEFAULT_SPRT_GAMES: Natural = Natural::of::<100_000>();

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = GameName)]
    game: String,
    #[command(flatten)]
    bots: BotArgs,
    /// Games for each pair of agents [default: 100, or with --sprt at most 100000]
    #[arg(long, value_name = "N")]
    games: Option<Natural>,
    /// Stop once the first agent's lead, in normalized Elo, is shown to be ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<SprtSpec>,
    /// The source of the games' seeds
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    seed: Id,
    /// The random moves that start each game [default: the game's own]
    #[arg(long, value_name = "N")]
    opening_plies: Option<Natural>,
    /// Cut each game off after this many moves
    #[arg(long, value_name = "N")]
    max_steps: Option<Natural>,
    #[command(flatten)]
    settings: GameArgs,
    /// Add each game to this file, and do not play again those that it holds
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Keep each game in this folder, for `audit`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Play the games on these running servers
    #[arg(long, value_name = "URL,URL", value_delimiter = ',', value_parser = crate::link::url)]
    servers: Vec<tungstenite::http::Uri>,
    /// Sign in to those servers with this token
    #[arg(long, env = "GROUNDED_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads, conflicts_with = "servers")]
    threads: Option<NonZeroUsize>,
    /// Print the socket's `comparison` reply, without its games
    #[arg(long)]
    json: bool,
}

fn sprt(text: &str) -> Result<SprtSpec, &'static str> {
    let numbers: Result<Vec<f64>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[elo0, elo1]) => {
            Ok(SprtSpec { elo0, elo1, alpha: five_percent(), beta: five_percent() })
        }
        Ok(&[elo0, elo1, alpha, beta]) => Ok(SprtSpec { elo0, elo1, alpha, beta }),
        _ => Err("expected two or four numbers, such as 0,10 or 0,10,0.05,0.05"),
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let roster = args.bots.roster()?;
    anyhow::ensure!(
        args.servers.is_empty() || !roster.has_bots(),
        bad_input("outside bots run only here, not on --servers")
    );
    let SessionSpec { game, world, size, players, until_length, rules, .. } =
        args.settings.spec(args.game);
    let spec = CompareSpec {
        game,
        agents: roster.names.clone(),
        games: args.games.unwrap_or(if args.sprt.is_some() {
            DEFAULT_SPRT_GAMES
        } else {
            DEFAULT_GAMES
        }),
        seed: args.seed,
        world,
        size,
        players,
        until_length,
        rules,
        max_steps: args.max_steps,
        opening_plies: args.opening_plies,
        sprt: args.sprt,
    };
    let limits = Limits { comparison_games: MAX_INT as u64, ..Limits::default() };
    let plan = Plan::new(REGISTRY, spec, &limits, |name| roster.seat(name))?;
    let mut ledger = Ledger::new(plan, args.save.map(Archive::new));
    if let Some(path) = args.results {
        let file = ResultsFile::resume(path, &ledger)?;
        ledger.keep_results_in(file);
    }

    let stop = signals::stop_token()?;
    let played = if args.servers.is_empty() {
        local::play(
            &ledger,
            &roster,
            args.threads.map_or_else(std::thread::available_parallelism, Ok)?,
            &stop,
        )
    } else {
        remote::play(&ledger, (args.servers, args.token.as_deref()), &stop)
    };
    let comparison = ledger.close();
    let (plan, table) = (comparison.plan().info(), comparison.table());
    // What was finished is shown even when the rest failed.
    if args.json && table.finished > 0 {
        super::print_reply(&Compared {
            plan,
            games: Vec::new(),
            table,
            partial: false,
            stopped: None,
        })?;
    } else if table.finished > 0 {
        terminal::write_comparison(&mut anstream::stdout(), &plan, &table)?;
    }
    anyhow::ensure!(!stop.is_cancelled(), "stopped before all the games were played");
    played
}
