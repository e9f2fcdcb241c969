//! A game's entry in the registry, and the one place where its types are erased.

use std::sync::Arc;

use super::Game;
use crate::agent::AgentDef;
use crate::protocol::{Error, Mode, Named, SessionSpec};
use crate::session::{self, Failure, Session};
use crate::setup::{RuleDef, Settings, Setup, Sizes};
use crate::worker::Worker;

/// Builds a game from settings that are valid one by one, or refuses their combination.
pub type Configure = fn(&Settings) -> Result<Arc<dyn AnyGame>, Error>;

/// A game as data. Validation, the catalogue and the command line's flags all derive from it.
#[derive(Debug)]
pub struct GameDef {
    pub name: &'static str,
    pub title: &'static str,
    pub mode: Mode,
    pub sizes: Sizes,
    pub rules: &'static [RuleDef],
    /// `random` first, then the hostile ones. Empty in a game without chance.
    pub worlds: &'static [Named],
    pub agents: &'static [AgentDef],
    /// The gate's checks after `legal`, each with what it guarantees.
    pub checks: &'static [Named],
    pub configure: Configure,
}

/// A configured game of any type.
pub trait AnyGame: Send + Sync {
    fn player_names(&self) -> &[&'static str];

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

    fn open(
        &self,
        setup: Setup,
        spec: &SessionSpec,
        worker: &mut Worker,
    ) -> Result<Box<dyn Session>, Failure> {
        session::start(self.clone(), setup, spec, worker)
    }
}
