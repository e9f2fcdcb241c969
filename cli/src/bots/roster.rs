//! Which of a command's agents are outside bots.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::engine::setup::{PERSON, Seat};
use crate::files::bad_input;
use crate::protocol::{Error, quoted};

const GATED: &str = "gated:";

#[derive(clap::Args)]
pub struct BotArgs {
    /// Agents, in order: built-in ones, cmd:PROGRAM ARGS, gtp:PROGRAM ARGS, or gated: before a bot
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    agents: Vec<String>,
    /// Names a bot, such as mine="cmd:python3 bot.py". One that --agents leaves out goes first.
    #[arg(long, value_name = "NAME=BOT")]
    agent: Vec<String>,
    /// The seconds that a bot has for a move, its start-up included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    move_time: Duration,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) =
        text.strip_suffix("ms").map_or((text.trim_end_matches('s'), 1.0), |number| (number, 1e-3));
    let seconds = number
        .trim()
        .parse()
        .ok()
        .map(|number: f64| number * unit)
        .filter(|seconds| (1e-3..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds, such as 2 or 0.5, from 0.001 to 1000000")
}

/// What a bot speaks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Our own JSON lines.
    Turns,
    Gtp,
}

#[derive(Clone)]
pub(super) struct Program {
    pub dialect: Dialect,
    /// The program and its arguments. No shell reads them.
    pub command: Vec<String>,
    guarded: bool,
}

impl Program {
    /// The bot that `text` describes, or names among those `defined`.
    fn read(text: &str, defined: &BTreeMap<String, Self>) -> Result<Option<Self>, Error> {
        let bare = text.strip_prefix(GATED).unwrap_or(text);
        let guarded = bare != text;
        let (dialect, line) = match bare.split_once(':') {
            Some(("cmd", line)) => (Dialect::Turns, line),
            Some(("gtp", line)) => (Dialect::Gtp, line),
            _ => {
                return Ok(defined
                    .get(bare)
                    .map(|named| Self { guarded: guarded || named.guarded, ..named.clone() }));
            }
        };
        let command = shlex::split(line).filter(|words| !words.is_empty());
        let command = command.ok_or_else(|| {
            bad_input(format_args!("{} needs a program, and its quotes closed", quoted(text)))
        })?;
        Ok(Some(Self { dialect, command, guarded }))
    }
}

/// A command's agents.
pub struct Roster {
    pub names: Vec<String>,
    pub(super) move_time: Duration,
    programs: BTreeMap<String, Program>,
}

impl BotArgs {
    pub fn roster(self) -> Result<Roster, Error> {
        let listed: Vec<_> = self.agents.iter().map(|name| name.trim().to_owned()).collect();
        let (mut programs, mut names) = (BTreeMap::new(), Vec::new());
        for definition in &self.agent {
            let (name, bot) = definition
                .split_once('=')
                .map_or(("", ""), |(name, bot)| (name.trim(), bot.trim()));
            let is_free = !["", PERSON].contains(&name)
                && !name.contains([':', ','])
                && !programs.contains_key(name);
            let Some(program) = Program::read(bot, &programs)?.filter(|_| is_free) else {
                let problem = "takes a new name and a bot, such as mine=\"cmd:python3 bot.py\"";
                return Err(bad_input(format_args!(
                    "--agent {problem}, not {}",
                    quoted(definition)
                )));
            };
            programs.insert(name.to_owned(), program);
            if listed.iter().all(|listed| listed.strip_prefix(GATED).unwrap_or(listed) != name) {
                names.push(name.to_owned());
            }
        }
        for name in &listed {
            let program = Program::read(name, &programs)?;
            programs.extend(program.map(|program| (name.clone(), program)));
        }
        names.extend(listed);
        Ok(Roster { names, move_time: self.move_time, programs })
    }
}

impl Roster {
    pub fn of_one(agent: &str, move_time: Duration) -> Result<Self, Error> {
        BotArgs { agents: vec![agent.into()], agent: Vec::new(), move_time }.roster()
    }

    pub fn has_bots(&self) -> bool {
        !self.programs.is_empty()
    }

    pub(super) fn program(&self, name: &str) -> Option<&Program> {
        self.programs.get(name)
    }

    /// The seat that an outside bot takes.
    pub fn seat(&self, name: &str) -> Option<Seat> {
        self.program(name).map(|program| Seat::Person { guarded: program.guarded })
    }
}
