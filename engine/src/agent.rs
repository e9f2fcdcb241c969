//! The built-in players. Each is a way to propose a move, with or without the gate behind it.

use crate::game::{Agents, Checks, GameDef};
use crate::gate;
use crate::level::Level;
use crate::log::{Decision, Source};
use crate::protocol::{Error, Limit, Limits, Regime, Text, choices, quoted};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

/// How an agent comes by its proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Random,
    Greedy,
    Search,
    /// A search that is shown the future.
    Clairvoyant,
}

/// An agent in a game's catalogue.
#[derive(Debug)]
pub struct AgentDef {
    pub name: &'static str,
    pub description: &'static str,
    pub details: &'static str,
    pub policy: Policy,
    pub gated: bool,
    pub regime: Option<Regime>,
}

impl AgentDef {
    pub const RANDOM: Self = Self {
        name: "random",
        description: "Plays at random.",
        details: "Every legal move is equally likely.",
        policy: Policy::Random,
        gated: false,
        regime: None,
    };

    pub const fn greedy(details: &'static str) -> Self {
        let description = "A cheap heuristic that does blunder.";
        Self { name: "greedy", description, details, policy: Policy::Greedy, ..Self::RANDOM }
    }

    pub const fn search(regime: Regime, details: &'static str) -> Self {
        Self {
            name: "search",
            description: "The strongest search, with no gate. Levels 1 to 9.",
            details,
            policy: Policy::Search,
            gated: false,
            regime: Some(regime),
        }
    }

    pub const fn gated(regime: Regime, details: &'static str) -> Self {
        let description = "The greedy agent behind the gate. Levels 1 to 9.";
        Self {
            name: "gated",
            description,
            gated: true,
            regime: Some(regime),
            ..Self::greedy(details)
        }
    }

    pub const fn grounded(regime: Regime, details: &'static str) -> Self {
        let description = "The search behind the gate. Levels 1 to 9.";
        Self { name: "grounded", description, gated: true, ..Self::search(regime, details) }
    }

    pub const fn clairvoyant(details: &'static str) -> Self {
        Self {
            name: "clairvoyant",
            description: "Sees the future, as a benchmark. Levels 1 to 9.",
            policy: Policy::Clairvoyant,
            ..Self::search(Regime::Clairvoyant, details)
        }
    }

    pub fn takes_level(&self) -> bool {
        self.gated || matches!(self.policy, Policy::Search | Policy::Clairvoyant)
    }
}

/// An agent at a level.
#[derive(Clone, Copy, Debug)]
pub struct Agent {
    pub def: &'static AgentDef,
    level: Option<Level>,
}

impl Agent {
    /// Reads `NAME` or `NAME:LEVEL`, in any letter case.
    pub fn parse(game: &GameDef, text: &str) -> Result<Self, String> {
        let (name, level) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let Some(def) = game.agents.iter().find(|def| def.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names = choices(game.agents.iter().map(|def| def.name));
            return Err(format!("{} has no agent {}; choose {names}", game.name, quoted(name)));
        };
        let Some(level) = level else { return Ok(Self { def, level: None }) };
        if !def.takes_level() {
            return Err(format!("the agent {} takes no level", def.name));
        }
        match level.trim().parse().ok().and_then(Level::new) {
            None => Err(format!("the level in {} must be from 1 to 9", quoted(text))),
            level => Ok(Self { def, level }),
        }
    }

    /// Refuses a level above the limit. An agent that names none is lowered to the limit instead.
    pub fn within(self, limits: &Limits) -> Result<Self, Error> {
        let is_over =
            |level: Level| self.def.takes_level() && u64::from(level.get()) > limits.level;
        match self.level {
            Some(level) if is_over(level) => {
                Err(limits.exceeded(Limit::Level, format_args!("{} is too strong", self.name())))
            }
            None if is_over(Level::DEFAULT) => {
                Ok(Self { level: Level::new(limits.level as u8), ..self })
            }
            _ => Ok(self),
        }
    }

    /// As a spec gives it.
    pub fn name(self) -> Text {
        let name = self.def.name;
        self.level.map_or(name.into(), |level| format!("{name}:{}", level.get()).into())
    }

    /// Chooses a move for the seat whose view this is. Only a clairvoyant agent calls `future`.
    #[inline]
    pub fn decide<'a, G: Agents + Checks>(
        self,
        game: &G,
        view: &G::View,
        future: impl FnOnce() -> Future<'a, G>,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<Decision<G>, Interrupted> {
        let level = self.level.unwrap_or(Level::DEFAULT);
        let (proposal, source) = match self.def.policy {
            Policy::Random => (game.random_move(view, rng), Source::Seat),
            Policy::Greedy => (game.greedy(view, rng), Source::Seat),
            Policy::Search => {
                let (proposal, thought) = game.search(view, level, rng, worker)?;
                (proposal, Source::Search(thought))
            }
            Policy::Clairvoyant => {
                let (proposal, thought) = game.foresee(future(), level, rng, worker)?;
                (proposal, Source::Search(thought))
            }
        };
        if !self.def.gated {
            return Ok(Decision::ungated(proposal, source));
        }
        let (played, ruling) = gate::rule(game, view, proposal, level, worker)?;
        Ok(Decision { played, source, ruling: Some(ruling) })
    }
}
