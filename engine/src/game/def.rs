//! A game's entry in the registry, and the one place where its types are erased.

use std::sync::Arc;

use super::{Game, RecordFormat};
use crate::agent::AgentDef;
use crate::protocol::{Effort, Error, Mode, Named, Number, Outcome, SessionSpec};
use crate::session::{self, Failure, Session};
use crate::setup::{DEFAULT_MAX_STEPS, RuleDef, Settings, Setup, Sizes};
use crate::worker::Worker;

/// Builds a game from settings that are valid one by one, or refuses their combination.
pub type Configure = fn(&Settings) -> Result<Arc<dyn AnyGame>, Error>;

/// A game as data. Validation, the catalogue and the command line's flags all derive from it.
#[derive(Debug)]
pub struct GameDef {
    pub name: &'static str,
    pub title: &'static str,
    /// The rules in brief, and how a move is written.
    pub guide: &'static str,
    pub mode: Mode,
    pub sizes: Sizes,
    pub rules: &'static [RuleDef],
    /// `random` first, then the hostile ones. Empty in a game without chance.
    pub worlds: &'static [Named],
    pub agents: &'static [AgentDef],
    /// The gate's checks after `legal`, each with what it guarantees.
    pub checks: &'static [Named],
    /// The judges for an audit, the default first.
    pub oracles: &'static [OracleDef],
    pub trials: Trials,
    /// The format that `import` and `export` use for it.
    pub records: Option<&'static RecordFormat>,
    pub configure: Configure,
}

/// A judge for audits: the game's analysis at some effort.
#[derive(Debug)]
pub struct OracleDef {
    pub name: &'static str,
    pub description: &'static str,
    pub effort: Effort,
}

/// How a game is played in comparisons, unless their spec says otherwise.
#[derive(Debug)]
pub struct Trials {
    /// Far below a session's in a game that may never end.
    pub max_steps: usize,
    pub opening_plies: usize,
    /// What is compared when the game has one seat.
    pub solo_metric: Metric,
}

impl Trials {
    /// For a game that always ends.
    pub const fn from_opening(opening_plies: usize) -> Self {
        Self { max_steps: DEFAULT_MAX_STEPS, opening_plies, solo_metric: Metric::WIN_RATE }
    }
}

/// What a comparison measures.
#[derive(Clone, Copy, Debug)]
pub struct Metric {
    pub name: &'static str,
    pub higher_is_better: bool,
    /// Whether it takes only a few values, from 0 to 1.
    pub is_share: bool,
    /// Its value in a game of one seat.
    pub of: fn(Finish) -> Number,
}

/// How a compared game ended.
#[derive(Clone, Copy, Debug)]
pub struct Finish<'a> {
    pub outcome: &'a Outcome,
    pub moves: usize,
    pub max_steps: usize,
}

impl Metric {
    pub const WIN_RATE: Self = Self {
        name: "win rate",
        higher_is_better: true,
        is_share: true,
        of: |finish| u32::from(finish.outcome.winner.is_some()).into(),
    };
    pub const SCORE: Self = Self {
        name: "score",
        is_share: false,
        of: |finish| finish.outcome.scores.first().copied().unwrap_or_default(),
        ..Self::WIN_RATE
    };
    pub(crate) const POINTS: Self = Self { name: "points", ..Self::WIN_RATE };

    /// A game that is not won counts as the longest that the comparison allows.
    pub const fn moves_to_win(name: &'static str) -> Self {
        Self {
            name,
            higher_is_better: false,
            is_share: false,
            of: |finish| {
                let is_won = finish.outcome.winner.is_some();
                Number::new(if is_won { finish.moves } else { finish.max_steps } as f64)
            },
        }
    }
}

/// A configured game of any type.
pub trait AnyGame: Send + Sync {
    fn player_names(&self) -> &[&'static str];

    fn is_real_time(&self) -> bool;

    /// Starts a session at the spec's position, and plays its `moves`.
    fn open(
        &self,
        setup: Setup,
        spec: &SessionSpec,
        worker: &mut Worker,
    ) -> Result<Box<dyn Session>, Failure>;
}

impl<G: Game> AnyGame for G {
    fn player_names(&self) -> &[&'static str] {
        self.players()
    }

    fn is_real_time(&self) -> bool {
        self.controls().is_some()
    }

    fn open(
        &self,
        setup: Setup,
        spec: &SessionSpec,
        worker: &mut Worker,
    ) -> Result<Box<dyn Session>, Failure> {
        session::start(self.clone(), setup, spec, worker)
    }
}
