//! Aiming: an expectimax in which a ply is a whole flight, and the values are ticks saved.

use super::fan::Fan;
use super::field::Breakout;
use super::flight::Landing;
use super::paddle::Slots;
use super::wall::Wall;
use crate::worker::{Halt, Interrupted, Worker, within_budget};

pub(super) const MAX_DEPTH: usize = 8;
/// Past the first flight, only about this many aims are tried.
const LATER_AIMS: usize = 9;
/// Makes a brick now worth more than a brick later, or the search could put it off for ever.
const DISCOUNT: f64 = 0.9;
/// The cost of losing a ball, in flights to the ceiling.
const LOST_BALL: f64 = 50.0;
/// The flights to the ceiling that clearing a wall takes, for each brick.
const FLIGHTS_PER_BRICK: f64 = 0.1;
/// And for the root of their number, since the last ones are the hardest to hit.
const FLIGHTS_PER_ROOT: f64 = 2.0;
/// And for each brick of the thinnest column, since a tunnel lets the ball in behind the wall.
const FLIGHTS_PER_TUNNEL_BRICK: f64 = 0.5;

/// What is known of the spins to come.
#[derive(Clone, Copy)]
pub(super) enum Spins<'a> {
    Random,
    /// One for each return, from the next.
    Known(&'a [i32; MAX_DEPTH]),
}

pub(super) struct Plan {
    /// Each aim's slot, and the ticks that it saves against [`Breakout::ticks_to_clear`].
    pub aims: Vec<(i32, f64)>,
    /// In flights.
    pub depth: usize,
}

struct Planner<'a, 'w> {
    game: &'a Breakout,
    spins: Spins<'a>,
    worker: &'a mut Worker<'w>,
    depth: usize,
    /// The worker's count at which to give up.
    limit: u64,
}

impl Planner<'_, '_> {
    /// The spins to average over. Past the first flight, three stand for all.
    fn spins(&self, ply: usize) -> impl Iterator<Item = i32> + use<> {
        let epsilon = self.game.epsilon;
        let (first, last, gap) = match self.spins {
            Spins::Known(known) => (known[ply], known[ply], 1),
            Spins::Random if ply == 0 || epsilon == 0 => (-epsilon, epsilon, 1),
            Spins::Random => {
                let third = (2 * epsilon + 1) / 3;
                (-third, third, third as usize)
            }
        };
        (first..=last).step_by(gap)
    }

    /// The mean value of a return from `slot`.
    fn aim_value(&mut self, fan: &mut Fan, slot: i32, ply: usize) -> Result<f64, Halt> {
        if self.worker.spent() > self.limit {
            return Err(Halt::BudgetSpent);
        }
        let (game, mut total, mut count) = (self.game, 0.0, 0);
        let before = game.ticks_to_clear(fan.wall());
        for spin in self.spins(ply) {
            let landing = fan.landing(game, slot, spin, self.worker)?;
            let saved = before - game.ticks_to_clear(&landing.wall) - f64::from(landing.ticks);
            total += saved + DISCOUNT * self.landing_value(landing, slot, ply + 1)?;
            count += 1;
        }
        self.worker.spend(1 + count / 4)?;
        Ok(total / count as f64)
    }

    /// The value of what follows a flight that starts with the paddle in `slot`.
    fn landing_value(&mut self, landing: &Landing, slot: i32, ply: usize) -> Result<f64, Halt> {
        let game = self.game;
        let lost_ball = LOST_BALL * f64::from(game.round_trip(0));
        if landing.escapes(slot) {
            return Ok(-lost_ball);
        }
        // The share of the field left uncovered stands for the misses that three spins overlook.
        let uncovered =
            f64::from(game.shortfall_after(landing, slot)) / f64::from(2 * game.paddle.end_slot);
        let risk = lost_ball * uncovered;
        if ply == self.depth || landing.wall.is_cleared() {
            return Ok(-risk);
        }
        let (mut fan, aims, mut best) = (Fan::after(game, landing), landing.aims(slot), f64::MIN);
        for aim in aims.inner_first().step_by(aims.len().div_ceil(LATER_AIMS)) {
            best = best.max(self.aim_value(&mut fan, aim, ply)?);
        }
        Ok(best - risk)
    }
}

impl Breakout {
    /// A rough guess, fitted to the usual field.
    pub(super) fn ticks_to_clear(&self, wall: &Wall) -> f64 {
        let bricks = f64::from(wall.count());
        let tunnel = f64::from(wall.thinnest(self.bricks_in_row()));
        let flights = FLIGHTS_PER_BRICK * bricks
            + FLIGHTS_PER_ROOT * bricks.sqrt()
            + FLIGHTS_PER_TUNNEL_BRICK * tunnel;
        flights * f64::from(self.round_trip(0))
    }

    /// Rates the returns from `aims`, looking one flight ahead and as many more as `budget` allows.
    pub(super) fn plan(
        &self,
        landing: &Landing,
        aims: Slots,
        spins: Spins,
        budget: u64,
        worker: &mut Worker,
    ) -> Result<Plan, Interrupted> {
        let (mut fan, limit) = (Fan::after(self, landing), worker.spent() + budget);
        let mut planner = Planner { game: self, spins, worker, depth: 1, limit: u64::MAX };
        let growth = (landing.meeting.len().min(LATER_AIMS) * planner.spins(1).count()) as u64;
        let mut plan = Plan { aims: Vec::new(), depth: 0 };
        loop {
            let start = planner.worker.spent();
            let rated = |slot| Ok((slot, planner.aim_value(&mut fan, slot, 0)?));
            let Some(aims) = within_budget(aims.iter().map(rated).collect())? else { break };
            plan = Plan { aims, depth: planner.depth };
            // A depth that is unlikely to finish is not begun.
            let now = planner.worker.spent();
            if plan.depth == MAX_DEPTH || now + (now - start) * growth > limit {
                break;
            }
            (planner.depth, planner.limit) = (plan.depth + 1, limit);
        }
        Ok(plan)
    }
}
