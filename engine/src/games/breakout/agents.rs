//! The agents: one that chases the ball, and one that aims it.

use super::field::{BALL, BRICK_WIDTH, Breakout, RISE};
use super::flight::Ball;
use super::paddle::Shift;
use super::planner::{MAX_DEPTH, Spins};
use super::rules::Position;
use crate::game::{Agents, Rules, Thought};
use crate::level::Level;
use crate::prose::counted;
use crate::protocol::Text;
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

/// Small enough for a real-time tick. It is enough to look two flights ahead at the usual rules.
const SEARCH_NODES: u64 = 8_000;

/// What the search was about on one tick.
#[derive(Clone, Copy, Debug)]
pub enum Intent {
    /// The ball clears the wall, or cannot be reached.
    Watches,
    /// Its move gave up no aim.
    Waits,
    Aims {
        flights: u8,
    },
}

impl Thought for Intent {
    fn note(&self) -> Text {
        match *self {
            Self::Watches => "has no ball to meet".into(),
            Self::Waits => "keeps every aim open".into(),
            Self::Aims { flights } => {
                format!("aims, looking {} ahead", counted(flights, "flight")).into()
            }
        }
    }
}

impl Breakout {
    /// The move, if it takes no planning. From the middle of its aims the paddle can put off the
    /// choice between them until the last few ticks of a flight.
    fn obvious_move(&self, view: &Position) -> Option<(Shift, Intent)> {
        let aims = view.landing.aims(view.slot);
        if view.landing.wall.is_cleared() || aims.is_empty() {
            return Some((Shift::Stay, Intent::Watches));
        }
        let shift = Shift::towards(view.slot, aims.middle());
        (self.aims_after(view, shift) == aims).then_some((shift, Intent::Waits))
    }

    fn aimed_move(
        &self,
        view: &Position,
        spins: Spins,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Shift, Intent), Interrupted> {
        let (aims, budget) = (view.landing.aims(view.slot), level.budget(SEARCH_NODES));
        let plan = self.plan(&view.landing, aims, spins, budget, worker)?;
        // Where no aim hits anything they tie, and choosing at random breaks the ball's cycle.
        let best = rng.best_by_key(plan.aims, |&(_, saved)| (saved * 1000.0).round() as i64);
        let (slot, _) = best.expect("the ball is in reach");
        Ok((Shift::towards(view.slot, slot), Intent::Aims { flights: plan.depth as u8 }))
    }

    /// The spins of the next returns. A world that can be foreseen draws them whatever the
    /// position, so it is enough to bounce a ball on the spot.
    fn coming_spins(
        &self,
        mut future: Future<Self>,
        worker: &mut Worker,
    ) -> Result<[i32; MAX_DEPTH], Interrupted> {
        let start = self.start();
        let ball = Ball { y: self.floor() - RISE, ..start.ball };
        let landing = self.forecast(ball, start.wall, 0);
        let mut spins = [0; MAX_DEPTH];
        for spin in &mut spins {
            future.state = Position { ball, pause: 0, landing, ..start };
            future.play(self, &Shift::Stay, worker)?;
            *spin = future.state.spin.expect("the world has had its turn");
        }
        Ok(spins)
    }
}

impl Agents for Breakout {
    type Thought = Intent;

    fn greedy(&self, view: &Position, _: &mut Rng) -> Shift {
        let ball = view.ball.x + BALL / 2;
        let brick = view.wall.lowest_column().unwrap_or_default() * BRICK_WIDTH + BRICK_WIDTH / 2;
        let wanted = ball - (brick - ball).signum() * self.paddle.width * 7 / 16;
        let gap = wanted - self.paddle.centre(view.slot);
        if 2 * gap.abs() > self.paddle.stride { Shift::towards(0, gap) } else { Shift::Stay }
    }

    fn search(
        &self,
        view: &Position,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Shift, Intent), Interrupted> {
        let aimed = || self.aimed_move(view, Spins::Random, level, rng, worker);
        self.obvious_move(view).map_or_else(aimed, Ok)
    }

    fn foresee(
        &self,
        future: Future<Self>,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Shift, Intent), Interrupted> {
        if let Some(obvious) = self.obvious_move(&future.state) {
            return Ok(obvious);
        }
        let spins = self.coming_spins(future.clone(), worker)?;
        self.aimed_move(&future.state, Spins::Known(&spins), level, rng, worker)
    }
}
