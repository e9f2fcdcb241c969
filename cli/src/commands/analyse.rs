//! `analyse`: rates a position.

use std::io::Write;

use crate::engine::game::Inquiry;
use crate::engine::session::Session;
use crate::engine::worker::Worker;
use crate::protocol::reply::Analysed;
use crate::protocol::{Analysis, Effort, Natural};
use crate::spec_args::{GameName, PositionArgs, word};
use crate::{progress, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = GameName)]
    game: String,
    /// quick, deep or exact
    #[arg(long, default_value = "quick", value_parser = word::<Effort>)]
    effort: Effort,
    /// Rate the position alone, which is faster
    #[arg(long)]
    no_moves: bool,
    /// Print the socket's `analysis` reply
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut session = super::open(&args.position.spec(args.game))?;
    let analysis = analyse(&*session, Inquiry { effort: args.effort, moves: !args.no_moves })?;
    let index = session.index();
    if args.json {
        let reply = Analysed { slot: Natural::default(), index, analysis, stopped: None };
        return Ok(super::print_reply(&reply)?);
    }
    let (frame, out) = (session.frame(index, &mut Worker::patient())?, &mut anstream::stdout());
    writeln!(
        out,
        "{}\n",
        terminal::board(&frame.board, &session.info(), terminal::Space::ENDLESS).join("\n")
    )?;
    match analysis {
        Some(analysis) => terminal::write_analysis(out, &analysis)?,
        None => writeln!(out, "The game is over: {}.", frame.outcome.reason)?,
    }
    Ok(())
}

pub(super) fn analyse(session: &dyn Session, inquiry: Inquiry) -> anyhow::Result<Option<Analysis>> {
    let mut best = None;
    let work = || {
        session.analyse(session.index(), inquiry, &mut Worker::patient(), &mut |better| {
            best = Some(better)
        })
    };
    progress::spin("analysing", work)?;
    Ok(best)
}
