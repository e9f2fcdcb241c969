//! The `grounded-decision` command.

mod bots;
mod columns;
mod commands;
mod files;
mod link;
mod progress;
mod saved;
mod signals;
mod spec_args;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use grounded_decision_engine as engine;
use grounded_decision_protocol as protocol;
use grounded_decision_schema as schema;
use grounded_decision_server as server;

use crate::commands::{
    access, analyse, audit, bot, compare, decisions, mcp, perft, play, records, replays, serve,
    store,
};
use crate::engine::session::Failure;
use crate::protocol::{Error, ErrorCode};

// A frame is many small allocations, which this allocator makes cheap.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A game server whose agents propose, whose gate checks, and whose frames show why.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
enum Command {
    /// Serve the protocol over WebSocket, or on standard input and output
    Serve(Box<serve::Args>),
    /// Copy the store of rooms, even while it is being served
    Backup(store::BackupArgs),
    /// Copy the store of rooms into PostgreSQL, to serve it from several machines
    Migrate(store::MigrateArgs),
    /// Sign a token as your site would, for trying things out or for an admin
    Token(access::TokenArgs),
    /// Keep public rooms open on a server, for a built-in agent or your own bot
    Bot(bot::Args),
    /// Play or watch a game in the terminal
    Play(play::Args),
    /// Rate a position and each of its moves
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Play many games between agents or your own bots, and rank them
    Compare(compare::Args),
    /// Find a player's blunders, and count its gate's saves
    Audit(audit::Args),
    /// Play a game between agents, and write it as a .gdr replay
    Record(replays::RecordArgs),
    /// Show a .gdr replay in the terminal
    Replay(replays::ReplayArgs),
    /// Describe a .gdr replay, and check it
    ReplayInfo(replays::InfoArgs),
    /// List the games of a PDN or SGF file, or print their specs
    Import(records::ImportArgs),
    /// Write saved games as PDN, SGF or a .gdr replay
    Export(records::ExportArgs),
    /// Find the score from which a model can be trusted, from a CSV file or a JSON request
    Learn(decisions::LearnArgs),
    /// Put proposals through a gate of rules, from a JSON request
    Runtime(decisions::Input),
    /// Test that outcomes keep to a promised rate, from a CSV file or a JSON request
    Monitor(decisions::MonitorArgs),
    /// Offer the games to a language model, as an MCP server on standard input and output
    Mcp,
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Print the protocol's JSON Schema
    Schema {
        /// Print the design tokens instead
        #[arg(long)]
        tokens: bool,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    terminal::complain(format_args!("{error:#}"));
    let refusal = match error.downcast_ref() {
        Some(Failure::Refused(refusal)) => Some(refusal),
        _ => error.downcast_ref::<Error>(),
    };
    let is_usage = refusal.is_some_and(|refusal| refusal.code != ErrorCode::Internal);
    ExitCode::from(if is_usage { 2 } else { 1 })
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => serve::run(*args),
        Command::Backup(args) => store::backup(args),
        Command::Migrate(args) => store::migrate(args),
        Command::Token(args) => access::token(args),
        Command::Play(args) => play::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Record(args) => replays::record(args),
        Command::Replay(args) => replays::replay(args),
        Command::ReplayInfo(args) => replays::info(args),
        Command::Import(args) => records::import(args),
        Command::Export(args) => records::export(args),
        Command::Learn(args) => decisions::learn(args),
        Command::Runtime(input) => decisions::runtime(input),
        Command::Monitor(args) => decisions::monitor(args),
        Command::Mcp => mcp::run(),
        Command::Perft(args) => perft::run(args),
        Command::Schema { tokens } => {
            let document = if tokens { schema::tokens() } else { schema::generate() };
            Ok(writeln!(io::stdout(), "{document:#}")?)
        }
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Command::command(),
                "grounded-decision",
                &mut script,
            );
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
