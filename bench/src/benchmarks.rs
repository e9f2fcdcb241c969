//! The benchmarks that need a fast client or the engine itself. `bench/run` runs them all.

mod agents;
mod cluster;
mod compare;
mod crowds;
mod fairness;
mod floor;
mod idle;
mod playouts;
mod refusals;
mod replays;
mod requests;
mod soak;
mod solo;
mod submit;
mod tabletop;

use std::path::Path;
use std::time::Duration;

use clap::Parser;
use grounded_decision_tests::{Server, binary};

// As in the server, for the figures that are taken in this process.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
enum Benchmark {
    /// Server CPU for a pipelined submit, beside the floor
    Submit,
    /// Memory for an idle connection, beside the floor
    Idle,
    /// A player's latency while other connections keep every core busy
    Fairness,
    /// The cost of a comparison, and its use of a second core
    Compare,
    /// The time of an agent's move at each level
    Agents,
    /// The cost of a move in the games for one player, and of a real-time tick
    Solo,
    /// An operation on a tabletop package at the size limits
    Tabletop,
    /// The delta view beside the full one, and a replay of a million moves
    Replays,
    /// Very many rooms, spectators and stored games
    Crowds,
    /// CPU for a move on the nodes, PostgreSQL and NATS
    Cluster,
    /// Every game through every request, view and command
    Requests,
    /// The slowest refusals of requests as large as a message may be
    Refusals,
    /// Memory, open files and a player's latency among badly behaved clients
    Soak {
        #[arg(default_value_t = 1200)]
        seconds: u64,
    },
    /// Random moves a second, through the rules alone and through sessions
    Playouts { seed: i64, game: String, size: Option<String> },
    /// Serve as the floor
    Floor { reply_bytes: usize },
}

fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    match Benchmark::parse() {
        Benchmark::Submit => submit::run(),
        Benchmark::Idle => idle::run(),
        Benchmark::Fairness => fairness::run(),
        Benchmark::Cluster => cluster::run(),
        Benchmark::Compare => compare::run(),
        Benchmark::Agents => agents::run(),
        Benchmark::Solo => solo::run(),
        Benchmark::Tabletop => tabletop::run(),
        Benchmark::Replays => replays::run(),
        Benchmark::Crowds => crowds::run(),
        Benchmark::Requests => requests::run(),
        Benchmark::Refusals => refusals::run(),
        Benchmark::Soak { seconds } => soak::run(seconds),
        Benchmark::Playouts { seed, game, size } => playouts::run(game, size, seed),
        Benchmark::Floor { reply_bytes } => floor::serve(reply_bytes),
    }
}

/// Beside the binary, since the system's scratch folder may be in memory.
fn scratch_folder() -> tempfile::TempDir {
    tempfile::tempdir_in(binary().parent().unwrap()).unwrap()
}

/// A server with its store in `folder`, which drops a client after `silence`.
fn durable_server(folder: &Path, silence: Duration) -> Server {
    let silence = silence.as_secs().to_string();
    Server::start(&["--store", folder.to_str().unwrap(), "--max-silence-seconds", &silence])
}

/// The value that `share` of the samples do not pass.
fn quantile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
