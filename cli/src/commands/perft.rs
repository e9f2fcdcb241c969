//! `perft`: counts move sequences.

use std::io::{self, Write};
use std::time::Instant;

use crate::engine::worker::Worker;
use crate::progress;
use crate::spec_args::{GameName, PositionArgs};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = GameName)]
    game: String,
    /// The number of moves in each sequence
    depth: u8,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (session, started) = (super::open(&args.position.spec(args.game))?, Instant::now());
    let leaves =
        progress::spin("counting", || session.perft(args.depth.into(), &mut Worker::patient()))?;
    writeln!(io::stderr(), "depth {} in {:.3} s", args.depth, started.elapsed().as_secs_f64())?;
    Ok(writeln!(io::stdout(), "{leaves}")?)
}
