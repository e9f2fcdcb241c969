//! The world's part: the spin on a ball that leaves the paddle.

use super::fan::Fan;
use super::field::Breakout;
use super::flight::spun;
use super::rules::Position;
use crate::game::{Chance, Next, Rules};
use crate::rng::WorldRng;
use crate::worker::{Interrupted, Worker};
use crate::world::RANDOM;

/// What is added to the ball's drift. Its text is the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spin(i32);

impl Breakout {
    /// Sends off a ball that the paddle has just returned.
    pub(super) fn launch(&self, position: &mut Position, spin: i32) {
        position.ball.drift = spun(position.ball.drift, spin);
        position.spin = Some(spin);
        position.landing = self.forecast(position.ball, position.wall, 0);
    }

    fn worst_spin(
        &self,
        position: &Position,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<i32, Interrupted> {
        let (mut fan, slot) = (Fan::new(position.ball.x, position.wall), position.slot);
        let mut harms = Vec::with_capacity(self.spin_count());
        for spin in self.spins() {
            let landing = fan.landing(self, slot, spin, worker)?;
            let cornered = self.shortfall_after(landing, slot);
            harms.push((spin, (landing.escapes(slot), cornered, landing.wall.count())));
        }
        Ok(rng.best_by_key(harms, |&(_, harm)| harm).expect("0 is always a spin").0)
    }
}

impl Chance<Breakout> for Spin {
    fn draw(
        game: &Breakout,
        position: &Position,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        if mode == RANDOM {
            return Ok(Self(rng.below(game.spin_count()) as i32 - game.epsilon));
        }
        game.worst_spin(position, rng, worker).map(Self)
    }

    fn apply(&self, game: &Breakout, position: &mut Position) {
        game.launch(position, self.0);
    }

    fn write(&self, _: &Breakout, _: &Position) -> String {
        self.0.to_string()
    }

    fn read(game: &Breakout, position: &Position, text: &str) -> Option<Self> {
        let is_due = game.next(position) == Next::World;
        text.parse().ok().filter(|spin| is_due && game.spins().contains(spin)).map(Self)
    }
}
