//! `play`: one game, shown move by move.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::explain::Detail;
use super::keyboard::Keyboard;
use super::line_up::LineUp;
use super::{explain, prompt};
use crate::bots::{BotArgs, Stable};
use crate::engine::session::Waiting;
use crate::engine::setup::PERSON;
use crate::engine::worker::Worker;
use crate::protocol::{Frame, Natural, Outcome, SessionInfo, SessionSpec};
use crate::spec_args::{GameName, PositionArgs};
use crate::terminal::Screen;
use crate::{progress, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = GameName, required_unless_present = "list")]
    game: Option<String>,
    #[command(flatten)]
    bots: BotArgs,
    /// Take a seat yourself
    #[arg(long)]
    you: bool,
    /// Take this seat: a player's name, or a number from 1
    #[arg(long, value_name = "SEAT")]
    you_play: Option<String>,
    /// Take a seat, behind the gate
    #[arg(long)]
    guarded: bool,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    max_steps: Option<Natural>,
    #[command(flatten)]
    position: PositionArgs,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    view: View,
    /// Milliseconds to pause before an agent's move [default: a pace to watch a board at, on a terminal]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// List the games, or this game's agents and settings
    #[arg(long)]
    list: bool,
    /// Explain this game's agents and checks
    #[arg(long, conflicts_with = "list")]
    explain: bool,
    /// Explain in Markdown
    #[arg(long, requires = "explain")]
    markdown: bool,
}

/// What to print.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// The board and panel after each move
    #[default]
    Board,
    /// A line of JSON for the start, each move and the end
    Json,
    /// Only the result
    Quiet,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Some(game) = args.game else { return explain::list_games(&mut anstream::stdout()) };
    if args.list || args.explain {
        let in_full = if args.markdown { Detail::Markdown } else { Detail::Explain };
        return explain::describe_game(
            &mut anstream::stdout(),
            &game,
            if args.list { Detail::List } else { in_full },
        );
    }
    let spec = SessionSpec {
        you: args.you || args.you_play.is_some() || args.guarded,
        you_play: args.you_play,
        guarded: args.guarded,
        max_steps: args.max_steps,
        ..args.position.spec(game)
    };
    let roster = args.bots.roster()?;
    let line_up = LineUp::open(spec, &roster)?;
    let mut info = line_up.session.info();
    info.seats.iter_mut().zip(&line_up.names).for_each(|(seat, name)| seat.agent.clone_from(name));
    let pace = if args.view == View::Board { Screen::pace(&info) } else { Duration::ZERO };
    let has_user = line_up.names.contains(&PERSON.into());
    if args.view == View::Board {
        writeln!(anstream::stdout(), "{}", terminal::heading(&info))?;
    }
    let controls = info.controls.as_ref().filter(|_| has_user && args.view == View::Board);
    let keyboard = controls.map(Keyboard::open).transpose()?.flatten();
    let screen = Screen::new(&info, has_user && keyboard.is_none());
    let mut table =
        Table { line_up, info, view: args.view, screen, keyboard, out: anstream::stdout() };
    let mut stable = Stable::new(&roster, CancellationToken::new())?;
    let outcome = table.play(&mut stable, args.delay.map_or(pace, Duration::from_millis))?;
    table.keyboard = None;
    stable.end_game(&outcome);
    table.show_end(&outcome)
}

/// A session, and where it is shown.
struct Table {
    line_up: LineUp,
    /// With outside bots under their own names.
    info: SessionInfo,
    view: View,
    screen: Screen,
    /// For a person in a real-time game on a terminal.
    keyboard: Option<Keyboard>,
    out: anstream::Stdout,
}

impl Table {
    fn play(&mut self, stable: &mut Stable, delay: Duration) -> anyhow::Result<Outcome> {
        let worker = &mut Worker::patient();
        self.show_start(worker)?;
        loop {
            let awaits_user = self.line_up.awaits_user();
            let LineUp { session, spec, names } = &mut self.line_up;
            let before = session.index();
            match session.waiting() {
                Waiting::Agent if self.view == View::Quiet => {
                    progress::spin("playing", || session.step(usize::MAX, worker))?;
                }
                Waiting::Agent => {
                    std::thread::sleep(delay);
                    session.step(1, worker)?;
                }
                Waiting::Person if !awaits_user => {
                    if let Some(forfeit) = stable.take_turn(&mut **session, spec, names, worker)? {
                        return Ok(forfeit.outcome(session.outcome(), names.len()));
                    }
                }
                Waiting::Person if let Some(keyboard) = &mut self.keyboard => {
                    let Some(notation) = keyboard.next_move(&**session)? else {
                        return Ok(session.outcome());
                    };
                    session.submit(&notation, worker)?;
                }
                Waiting::Person if prompt::take_turn(&mut **session, &self.info, worker)? => {}
                Waiting::Person | Waiting::Nobody => return Ok(session.outcome()),
            }
            let index = session.index();
            if index < before {
                self.show_undo(index, worker)
            } else {
                self.show_frame(index, worker)
            }?;
        }
    }

    fn frame(&mut self, index: usize, worker: &mut Worker) -> anyhow::Result<Frame> {
        let mut frame = self.line_up.session.frame(index, worker)?;
        if let Some(made) = &mut frame.decision {
            made.agent.clone_from(&self.info.seats[made.seat].agent);
        }
        Ok(frame)
    }

    fn show_undo(&mut self, index: usize, worker: &mut Worker) -> anyhow::Result<()> {
        match self.view {
            View::Board => {
                let frame = Frame { decision: None, ..self.frame(index, worker)? };
                writeln!(self.out, "Taken back to move {}.", index + 1)?;
                self.screen.show(&frame, &self.info, "")?;
            }
            View::Json => self.write_line("undo", json!({ "moves": index }))?,
            View::Quiet => {}
        }
        Ok(())
    }

    fn show_start(&mut self, worker: &mut Worker) -> anyhow::Result<()> {
        let SessionInfo { game, seats, world, .. } = &self.info;
        if self.view == View::Json {
            let (players, agents): (Vec<_>, Vec<_>) =
                seats.iter().map(|seat| (&seat.player, &seat.agent)).unzip();
            let start =
                json!({ "game": game, "players": players, "agents": agents, "world": world });
            self.write_line("start", start)?;
        }
        // JSON has a line for every move, the spec's own too.
        let last = self.line_up.session.index();
        let first = if self.view == View::Json { 0 } else { last };
        (first..=last).try_for_each(|index| self.show_frame(index, worker))
    }

    fn show_frame(&mut self, index: usize, worker: &mut Worker) -> anyhow::Result<()> {
        match self.view {
            View::Board => {
                let frame = self.frame(index, worker)?;
                let keys = self.keyboard.as_ref().map(Keyboard::help).unwrap_or_default();
                self.screen.show(&frame, &self.info, &keys)?;
            }
            View::Json if index > 0 => {
                let frame = self.frame(index, worker)?;
                let step = json!({ "index": index - 1, "decision": frame.decision, "stats": frame.panel.stats });
                self.write_line("step", step)?;
            }
            View::Json | View::Quiet => {}
        }
        Ok(())
    }

    fn show_end(&mut self, outcome: &Outcome) -> anyhow::Result<()> {
        let counters = self.line_up.session.counters();
        if self.view != View::Json {
            return Ok(writeln!(self.out, "{}", terminal::result(outcome, counters))?);
        }
        let summary = json!({
            "moves": counters.moves,
            "overrides": counters.overrides,
            "cut_off": outcome.cut_off,
            "outcome": outcome,
        });
        Ok(self.write_line("end", json!({ "summary": summary }))?)
    }

    fn write_line(&mut self, kind: &'static str, fields: Value) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Line {
            #[serde(rename = "type")]
            kind: &'static str,
            #[serde(flatten)]
            fields: Value,
        }

        writeln!(self.out, "{}", serde_json::to_string(&Line { kind, fields })?)
    }
}
