//! `audit`: finds where a player went wrong, in a new game, a saved one or a folder of them.

mod reopen;
mod totals;
mod verdicts;

use std::collections::BTreeMap;

use std::path::PathBuf;
use std::sync::Mutex;

use tokio_util::sync::CancellationToken;

use super::line_up::LineUp;
use super::on_threads;
use crate::bots::{BotArgs, Stable};
use crate::engine::audit::{Audit, Judgement};
use crate::engine::games::REGISTRY;
use crate::engine::setup;
use crate::engine::worker::Worker;
use crate::files::bad_input;
use crate::protocol::reply::Audited;
use crate::protocol::{AuditSpec, Grade, Limits, Natural, quoted};
use crate::saved::{self, SavedGame, Source};
use crate::spec_args::PositionArgs;
use crate::{progress, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A game to play now, a saved game, a PDN, SGF or .gdr file, or a folder of them
    #[arg(value_name = "GAME|FILE|DIR")]
    target: PathBuf,
    /// The seat to judge, from 0 [default: 0, or among many games every seat]
    #[arg(long, value_name = "N")]
    seat: Option<Natural>,
    /// Judge the seats that this agent or bot played
    #[arg(long, value_name = "NAME", conflicts_with = "seat")]
    player: Option<String>,
    /// Only this game of a PDN or SGF file, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Judge a seat only in games that it lost
    #[arg(long)]
    lost: bool,
    /// The judge; `play GAME --list` names them
    #[arg(long, value_name = "NAME")]
    oracle: Option<String>,
    /// Print the socket's `audit` reply, or for a folder each of them and the totals
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For a game to play now")]
    bots: BotArgs,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    max_steps: Option<Natural>,
    #[command(flatten)]
    position: PositionArgs,
}

/// One seat of one game, judged.
pub(super) struct Report {
    source: String,
    pub reply: Audited,
    judgements: Vec<Judgement>,
    /// For each blunder's index, the command that opens its position.
    pub commands: BTreeMap<usize, String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (target, roster) = (args.target, args.bots.roster()?);
    let mut spec = args.position.spec(String::new());
    spec.max_steps = args.max_steps;
    let name = target.to_string_lossy();
    let is_game = setup::find(REGISTRY, &name).is_ok()
        || !(target.exists() || name == "-" || name.contains(['.', '/']));
    let mut games = if is_game {
        spec.game = name.into();
        vec![(
            Source { path: target.clone(), number: None },
            play_now(LineUp::open(spec, &roster)?, &roster)?,
        )]
    } else {
        let is_plain = spec == Default::default() && roster.names.is_empty();
        anyhow::ensure!(
            is_plain,
            bad_input("a saved game has its own agents and settings, so give none")
        );
        saved::read(&target)?
    };

    saved::select(&mut games, args.game)?;
    let is_folder = games.len() > 1 || (!is_game && target.is_dir());
    let only_seat =
        args.seat.or((!is_folder && args.player.is_none() && !args.lost).then(Natural::default));
    let mut wanted = Vec::new();
    for (source, game) in &games {
        let seats = only_seat.map_or(0..game.agents.len(), |seat| seat.count()..seat.count() + 1);
        let is_named = |seat: &usize| {
            args.player
                .as_ref()
                .is_none_or(|name| game.agents[*seat].eq_ignore_ascii_case(name.trim()))
        };
        wanted.extend(
            seats
                .filter(is_named)
                .filter(|&seat| !args.lost || has_lost(game, seat))
                .map(|seat| (source, game, seat)),
        );
    }
    if let Some(name) = args.player.as_ref().filter(|_| wanted.is_empty() && !args.lost) {
        let names =
            std::collections::BTreeSet::from_iter(games.iter().flat_map(|(_, game)| &game.agents));
        return Err(bad_input(format_args!(
            "nobody is called {}; choose {}",
            quoted(name),
            crate::protocol::choices(names)
        ))
        .into());
    }

    let bar = progress::bar(wanted.len(), "audits");
    let queue = Mutex::new(wanted.into_iter().enumerate());
    let work = |_| {
        let next = || queue.lock().expect("a worker has panicked").next();
        let judged = |(place, (source, game, seat)): (usize, (&Source, _, _))| {
            let report = judge(game, seat, args.oracle.clone(), &mut Worker::patient());
            bar.inc(1);
            (place, report.map(|report| Report { source: source.to_string(), ..report }))
        };
        std::iter::from_fn(next).map(judged).collect::<Vec<_>>()
    };
    let reports = BTreeMap::from_iter(
        on_threads(0..std::thread::available_parallelism()?.get(), work).into_iter().flatten(),
    );
    bar.finish_and_clear();
    let reports: Vec<_> = reports.into_values().collect::<Result<_, _>>()?;
    Ok(match reports.as_slice() {
        [report] if !is_folder && args.json => super::print_reply(&report.reply),
        [report] if !is_folder => {
            terminal::write_audit(&mut anstream::stdout(), &report.reply, &report.commands)
        }
        reports => totals::write(reports, args.json),
    }?)
}

fn has_lost(game: &SavedGame, seat: usize) -> bool {
    let Some(outcome) = game.outcome.as_ref().filter(|outcome| outcome.finished) else {
        return false;
    };
    match outcome.placings.get(seat) {
        Some(&place) => place > 1,
        None => outcome.winner.map_or(game.agents.len() == 1, |winner| winner != seat),
    }
}

/// A game of built-in agents is left for the audit to play, which then sees their gates at work.
fn play_now(mut line_up: LineUp, roster: &crate::bots::Roster) -> anyhow::Result<SavedGame> {
    let LineUp { session, spec, names } = &mut line_up;
    let mut outcome = None;
    if roster.has_bots() {
        let mut stable = Stable::new(roster, CancellationToken::new())?;
        let forfeit = progress::spin("playing", || {
            stable.play_out(&mut **session, spec, names, &mut Worker::patient())
        })?;
        if let Some(forfeit) = &forfeit {
            terminal::warn(&forfeit.reason);
        }
        let ended = forfeit
            .map_or(session.outcome(), |forfeit| forfeit.outcome(session.outcome(), names.len()));
        stable.end_game(outcome.insert(ended));
        spec.moves = session.moves();
    }
    Ok(SavedGame { agents: line_up.names, outcome, spec: line_up.spec, ..SavedGame::default() })
}

pub(super) fn judge(
    game: &SavedGame,
    seat: usize,
    oracle: Option<String>,
    worker: &mut Worker,
) -> anyhow::Result<Report> {
    let spec = AuditSpec {
        session: verdicts::with_verdicts(game)?,
        seat: Natural::new(seat).unwrap_or_default(),
        oracle,
    };
    let mut audit = Audit::open(REGISTRY, spec, &Limits::default(), worker)?;
    audit.progress.index = game.opening_plies;
    let mut judgements = Vec::new();
    while !audit.is_finished() {
        judgements.extend(audit.advance(worker)?);
    }
    let decisions: Vec<_> = judgements.iter().map(|judgement| judgement.decision.clone()).collect();
    let blunders = decisions.iter().filter(|decision| decision.grade == Grade::Blunder);
    let commands = blunders
        .map(|blunder| (blunder.index, reopen::command(&game.spec, audit.session(), blunder.index)))
        .collect();
    let mut reply = Audited {
        info: audit.info(),
        decisions,
        summary: audit.summary(),
        partial: false,
        stopped: None,
    };
    reply.info.agent = game.agents[seat].clone();
    // The moves alone do not tell of a forfeit.
    reply.summary.outcome = game.outcome.clone().unwrap_or(reply.summary.outcome);
    Ok(Report { source: String::new(), reply, judgements, commands })
}
