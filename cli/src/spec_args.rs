//! The options that make up a session's spec. They only carry text: the engine checks it, in the
//! words that the socket uses.

use std::collections::BTreeMap;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command, FromArgMatches};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::engine::games::REGISTRY;
use crate::files;
use crate::protocol::{Id, Limits, Natural, RuleInfo, RuleKind, Scalar, SessionSpec, choices};

/// What is played: the game and its rules.
#[derive(clap::Args)]
pub struct GameArgs {
    /// WxH, or a named size
    #[arg(long)]
    size: Option<String>,
    /// The number of players, in a game that has a choice
    #[arg(long, value_name = "N")]
    players: Option<Natural>,
    /// The length to stop at, in a game that has one
    #[arg(long, value_name = "N")]
    until_length: Option<Natural>,
    /// What decides chance events: NAME, or NAME:p for a share p of them
    #[arg(long)]
    world: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl GameArgs {
    pub fn spec(self, game: String) -> SessionSpec {
        let Self { size, players, until_length, world, rules: RuleArgs(rules) } = self;
        SessionSpec { game, size, players, until_length, world, rules, ..SessionSpec::default() }
    }
}

/// A game and a place in it.
#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Where to start, in the game's position text
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Moves to play first
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    /// The source of all randomness
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    seed: Id,
    /// Text to mix into the world's randomness
    #[arg(long, value_name = "TEXT")]
    salt: Option<String>,
}

impl PositionArgs {
    pub fn spec(self, game: String) -> SessionSpec {
        let Self { game: rules, position, moves, seed, salt } = self;
        SessionSpec { position, moves, seed, salt, ..rules.spec(game) }
    }
}

/// A flag for each rule of each game.
struct RuleArgs(BTreeMap<String, Option<Scalar>>);

/// The rules by name, apart from the two that have fields of their own in a spec.
fn rule_flags() -> BTreeMap<&'static str, RuleInfo> {
    let mut flags = BTreeMap::<_, RuleInfo>::new();
    for (def, rule) in
        REGISTRY.iter().flat_map(|&def| def.rules.iter().map(move |rule| (def, rule)))
    {
        if !matches!(rule.name, "players" | "target_length") {
            // Games may share a flag.
            let help = &mut flags
                .entry(rule.name)
                .or_insert(RuleInfo { help: "".into(), ..rule.info() })
                .help;
            *help = format!("{help}\n{}: {}", def.name, rule.help).trim_start().to_owned().into();
        }
    }
    flags
}

/// A rule may have the name of a command's own argument.
fn rule_id(name: &str) -> String {
    format!("rule {name}")
}

/// The text of the file that a rule's flag names.
fn read_rule(rule: &RuleInfo, path: &str) -> Result<String, clap::Error> {
    // No spec may be longer than a request, and the game refuses what is cut off here.
    files::read_text_up_to(path.as_ref(), Limits::default().request_bytes).map_err(|error| {
        let offer = choices(rule.choices.iter().chain(&["a file".into()]));
        let message = format!("{error:#}; --{} takes {offer}", rule.flag);
        clap::Error::raw(clap::error::ErrorKind::Io, message)
    })
}

impl clap::Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(rule_flags().into_iter().map(|(name, rule)| {
            let flag = Arg::new(rule_id(name)).long(rule.flag.into_owned()).value_name("VALUE");
            let flag = flag
                .help(rule.help.into_owned())
                .help_heading("Rules")
                .allow_negative_numbers(true);
            match rule.kind {
                RuleKind::Switch => flag.num_args(0..=1).default_missing_value("true"),
                RuleKind::File => flag.value_name("FILE").value_hint(clap::ValueHint::FilePath),
                _ => flag,
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = BTreeMap::new();
        for (name, rule) in rule_flags() {
            let Some(given) = matches.get_one::<String>(&rule_id(name)) else { continue };
            let is_path = rule.kind == RuleKind::File
                && !rule.choices.iter().any(|bundled| bundled.eq_ignore_ascii_case(given));
            let text = if is_path { read_rule(&rule, given)? } else { given.clone() };
            rules.insert(name.into(), Some(text.into()));
        }
        Ok(Self(rules))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

/// Offers the games' names to help and completion, and leaves refusing others to the engine.
#[derive(Clone)]
pub struct GameName;

impl TypedValueParser for GameName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(REGISTRY.iter().map(|def| PossibleValue::new(def.name))))
    }
}

/// Reads one of the protocol's words, in any letter case.
pub fn word<T: DeserializeOwned>(text: &str) -> Result<T, value::Error> {
    T::deserialize(text.to_ascii_lowercase().into_deserializer())
}

pub fn threads(text: &str) -> Result<std::num::NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|&count| usize::from(count) <= 4096)
        .ok_or("expected a whole number from 1 to 4096")
}
