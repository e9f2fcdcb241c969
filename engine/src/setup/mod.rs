//! Turns a spec into a game and its seats, or says what is wrong with it. Every way of starting a
//! match comes through here, so they all refuse the same things in the same words.

mod options;
mod seats;
mod size;

use std::sync::Arc;

pub use options::{RuleDef, RuleValues, Settings};
pub use seats::{PERSON, Seat, default_line_up};
pub use size::{Size, SizeCase, Sizes};

use crate::game::{AnyGame, GameDef};
use crate::protocol::{Error, Limits, SessionSpec, choices, quoted};
use crate::world::{Mix, World};

/// The games that can be played.
pub type Registry = &'static [&'static GameDef];

/// The move budget of a session that sets none.
pub(crate) const DEFAULT_MAX_STEPS: usize = 10_000_000;

/// The checked parts of a spec that do not depend on the game's types.
#[derive(Clone, Debug)]
pub struct Setup {
    pub def: &'static GameDef,
    pub seats: Vec<Seat>,
    pub world: Option<World>,
    pub seed: i64,
    pub max_steps: usize,
}

/// The game called `name`, in any letter case.
pub fn find(registry: Registry, name: &str) -> Result<&'static GameDef, Error> {
    let found = registry.iter().find(|def| def.name.eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| {
        let games = choices(registry.iter().map(|def| def.name));
        let message = format!("there is no game {}; choose {games}", quoted(name));
        Error::spec("game", "unknown_game", message)
    })
}

/// Checks all of a spec but its `position` and `moves`, which [`AnyGame::open`] reads.
pub fn resolve(
    registry: Registry,
    spec: &SessionSpec,
    limits: &Limits,
) -> Result<(Arc<dyn AnyGame>, Setup), Error> {
    let def = find(registry, &spec.game)?;
    let mix = Mix::resolve(def, spec)?;
    let world = mix.unwrap_or(Mix::RANDOM);
    let game = (def.configure)(&Settings { world, ..Settings::resolve(def, spec, limits)? })?;
    let setup = Setup {
        def,
        seats: seats::resolve(def, game.player_names(), world, spec, limits)?,
        world: mix.map(|mix| World::new(mix, spec)),
        seed: spec.seed.get(),
        max_steps: match spec.max_steps.map(|steps| steps.count()) {
            None | Some(0) => DEFAULT_MAX_STEPS,
            Some(steps) => steps,
        },
    };
    Ok((game, setup))
}

/// A spec for the same game with its defaults written out, so that equal games have equal specs.
pub fn filled(
    registry: Registry,
    spec: &SessionSpec,
    limits: &Limits,
) -> Result<SessionSpec, Error> {
    let Setup { def, seats, world, .. } = resolve(registry, spec, limits)?.1;
    let settings = Settings::resolve(def, spec, limits)?;
    let full = SessionSpec {
        game: def.name.into(),
        agents: seats.iter().map(|seat| seat.name().into()).collect(),
        world: world.map(|world| world.mix.name().into()),
        size: (!def.sizes.is_fixed()).then(|| settings.size.to_string()),
        players: None,
        until_length: None,
        rules: settings.rules(def, true),
        you: false,
        you_play: None,
        max_steps: spec.max_steps.filter(|steps| steps.get() > 0),
        ..spec.clone()
    };
    // A default may give way to other settings, and would contradict them if it were spelled out.
    let is_consistent = resolve(registry, &full, limits).is_ok();
    Ok(if is_consistent { full } else { SessionSpec { rules: settings.rules(def, false), ..full } })
}
