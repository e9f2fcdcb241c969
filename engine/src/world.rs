//! The world: the policy that decides a game's chance events.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::game::{Chance, GameDef, Next, Rules};
use crate::protocol::{Error, SessionSpec, Text, choices, quoted};
use crate::rng::WorldRng;
use crate::worker::{Interrupted, Worker};

/// The mode that keeps to the game's stated odds.
pub const RANDOM: &str = "random";

/// The two names of the mode that chooses each event to hurt the player.
const ADVERSARY: [&str; 2] = ["adversarial", "evil"];

/// One of a game's modes for a share of the chance events, and `random` for the rest.
#[derive(Clone, Copy, Debug)]
pub struct Mix {
    pub mode: &'static str,
    pub share: f64,
}

impl Mix {
    pub(crate) const RANDOM: Self = Self { mode: RANDOM, share: 1.0 };

    /// The spec's world, or `None` in a game without chance.
    pub(crate) fn resolve(
        def: &'static GameDef,
        spec: &SessionSpec,
    ) -> Result<Option<Self>, Error> {
        let refuse = |message: String| Error::spec("world", "bad_world", message);
        let Some(default) = def.worlds.first() else {
            return match spec.world {
                Some(_) => Err(refuse(format!("{} has no chance, and so no worlds", def.name))),
                None => Ok(None),
            };
        };
        let text = spec.world.as_deref().unwrap_or(&default.name);
        let (name, share) = text.split_once(':').unwrap_or((text, "1"));
        let name = name.trim().to_ascii_lowercase();
        let mut modes = def.worlds.iter().map(|world| &*world.name);
        let is_named = |mode: &&str| {
            *mode == name || (ADVERSARY.contains(mode) && ADVERSARY.contains(&name.as_str()))
        };
        let Some(mode) = modes.clone().find(is_named) else {
            let (game, name, modes) = (def.name, quoted(&name), choices(&mut modes));
            return Err(refuse(format!("{game} has no world {name}; choose {modes}")));
        };
        let Some(share) = share.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share))
        else {
            return Err(refuse(format!("the share in {} must be from 0 to 1", quoted(text))));
        };
        Ok(Some(Self { mode, share }))
    }

    /// The name as a spec gives it.
    pub fn name(self) -> Text {
        if self.share == 1.0 {
            self.mode.into()
        } else {
            format!("{}:{}", self.mode, self.share).into()
        }
    }

    /// Whether every event keeps to the stated odds.
    pub fn is_random(self) -> bool {
        self.mode == RANDOM || self.share == 0.0
    }

    /// Whether events answer the moves, so that there is no future to be seen beforehand.
    pub fn reacts(self) -> bool {
        !self.is_random() && ADVERSARY.contains(&self.mode)
    }
}

/// A mix, with the secret from which it draws.
#[derive(Clone, Debug)]
pub struct World {
    pub mix: Mix,
    key: [u8; 32],
    /// The outcomes of the first events, where a stored game gives them.
    known: Option<Arc<[String]>>,
}

impl World {
    pub fn new(mix: Mix, spec: &SessionSpec) -> Self {
        let salt = spec.salt.as_deref().unwrap_or_default();
        let key = Sha256::new().chain_update(spec.seed.get().to_le_bytes()).chain_update(salt);
        Self { mix, key: key.finalize().into(), known: None }
    }

    /// The same world, in which the first events have these outcomes.
    pub(crate) fn knowing(self, outcomes: &[String]) -> Self {
        Self { known: Some(outcomes.into()), ..self }
    }

    /// The outcome of the match's chance event number `event`.
    pub(crate) fn draw<G: Rules>(
        &self,
        game: &G,
        state: &G::State,
        event: usize,
        worker: &mut Worker,
    ) -> Result<G::Chance, Interrupted> {
        if let Some(text) = self.known.as_ref().and_then(|known| known.get(event)) {
            return Ok(G::Chance::read(game, state, text).expect("a stored outcome fits its game"));
        }
        let mut rng = WorldRng::for_event(self.key, event);
        let mode = if rng.chance(self.mix.share) { self.mix.mode } else { RANDOM };
        G::Chance::draw(game, state, mode, &mut rng, worker)
    }
}

/// The true state, and the chance events that would follow any line of play from it. Of the agents,
/// only a clairvoyant one is given it.
#[derive(Clone)]
pub struct Future<'a, G: Rules> {
    pub state: G::State,
    world: &'a World,
    event: usize,
}

impl<'a, G: Rules> Future<'a, G> {
    /// `event` is the number of chance events so far.
    pub fn new(state: G::State, world: &'a World, event: usize) -> Self {
        Self { state, world, event }
    }

    /// Plays a legal move, and then the chance events that the match would bring.
    pub fn play(
        &mut self,
        game: &G,
        played: &G::Move,
        worker: &mut Worker,
    ) -> Result<(), Interrupted> {
        self.play_noting(game, played, worker, |_, _| {})
    }

    /// The same, showing `note` each outcome and the state that it meets.
    pub(crate) fn play_noting(
        &mut self,
        game: &G,
        played: &G::Move,
        worker: &mut Worker,
        mut note: impl FnMut(&G::Chance, &G::State),
    ) -> Result<(), Interrupted> {
        game.play(&mut self.state, played);
        while game.next(&self.state) == Next::World {
            let chance = self.world.draw(game, &self.state, self.event, worker)?;
            note(&chance, &self.state);
            chance.apply(game, &mut self.state);
            self.event += 1;
        }
        Ok(())
    }
}

/// A seed for whoever sits in `seat`, from which the spec's own, and so the world's, cannot be worked
/// back.
pub fn public_seed(spec: &SessionSpec, seat: usize) -> u32 {
    let hash = Sha256::digest(format!(
        "seat {seat} of {} {}",
        spec.seed,
        spec.salt.as_deref().unwrap_or_default()
    ));
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}
