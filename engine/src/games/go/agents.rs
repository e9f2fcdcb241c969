//! The greedy agent, the tree search, and when to pass.

use super::board::Colour;
use super::shape::SHAPES;
use super::simulation::Rollouts;
use super::{Go, Move, Position};
use crate::game::{Agents, Thought};
use crate::level::Level;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::search::monte_carlo::Aim;
use crate::worker::{Interrupted, Worker};

/// The moves simulated at the default level: about 900 playouts of an empty 9x9 board.
pub(super) const SEARCH_MOVES: u64 = 120_000;

/// The playouts without which ownership is mere noise.
const FEWEST_PLAYOUTS: u32 = 16;
/// The ownership beyond which a point is taken to be decided.
const OWNED: f64 = 0.5;
/// The reward beyond which the game is.
const WON: f32 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    playouts: u32,
    /// The mover's, from 0 to 1.
    reward: f32,
}

pub(super) fn percent(reward: f32) -> u32 {
    (100.0 * reward).round() as u32
}

impl Thought for Outlook {
    fn note(&self) -> Text {
        match self.playouts {
            ..FEWEST_PLAYOUTS => "chosen mostly by shape".into(),
            count => format!("about {}% to win, by {count} playouts", percent(self.reward)).into(),
        }
    }

    fn metrics(&self) -> Scalars {
        Scalars::default().with("playouts", self.playouts).with("win_percent", percent(self.reward))
    }
}

impl Go {
    /// The legal stones that are neither suicide nor in an eye of the mover's.
    fn sensible_stones(&self, view: &Position) -> impl Iterator<Item = Move> {
        let is_sensible = |&spot: &usize| {
            self.foul(view, spot).is_none()
                && !view.board.is_suicide(spot)
                && !view.board.is_own_eye(spot)
        };
        self.grid.spots().filter(is_sensible).map(Move::at)
    }

    /// Whether to pass in place of a move that is expected to bring `reward`.
    fn is_done(&self, view: &Position, rollouts: &Rollouts, reward: f32, lead: f64) -> bool {
        let (board, owners) = (&view.board, view.board.owners());
        let is_settled = self.grid.spots().all(|spot| match rollouts.ownership(spot) {
            OWNED.. => owners[spot] == board.mover,
            share => share < -OWNED,
        });
        let is_dead =
            |spot| board.colour(spot) == board.mover.rival() && rollouts.ownership(spot) > OWNED;
        match lead > 0.0 {
            // The pass wins outright, so dead stones are captured first only at no risk.
            true if view.passes == 1 => reward < WON || !self.grid.spots().any(is_dead),
            true => is_settled && reward > WON,
            false => is_settled && reward < 1.0 - WON,
        }
    }
}

impl Agents for Go {
    type Thought = Outlook;

    fn greedy(&self, view: &Position, rng: &mut Rng) -> Move {
        let (board, rival) = (&view.board, view.board.mover.rival());
        let appeal = |stone: &Move| {
            let (spot, surroundings) = (stone.spot(), board.surroundings(stone.spot()));
            (
                board.stones_hanging_on(spot, rival) + board.stones_hanging_on(spot, board.mover),
                board.pressed_around(spot, rival, 2).count(),
                SHAPES.is_urgent(surroundings),
                surroundings.sides(Colour::Border).is_empty(),
            )
        };
        rng.best_by_key(self.sensible_stones(view), appeal).unwrap_or(Move::PASS)
    }

    fn search(
        &self,
        view: &Position,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Move, Outlook), Interrupted> {
        let (mut moves, lead) =
            (Vec::from_iter(self.sensible_stones(view)), view.board.lead(self.komi));
        // With few moves left, all of them may do harm, as in a seki. A pass that wins outright is
        // left to `is_done`, or it would draw every playout.
        let wins_outright = view.passes == 1 && lead > 0.0;
        if moves.is_empty() || (moves.len() <= self.grid.side && lead >= 0.0 && !wins_outright) {
            moves.push(Move::PASS);
        }
        let mut tree = self.tree(view, &moves, Aim::BestMove, rng);
        tree.run(level.budget(SEARCH_MOVES).max(1), rng, worker)?;
        let (best, playouts) = (tree.ranking()[0], tree.simulations());
        let is_done =
            playouts >= FEWEST_PLAYOUTS && self.is_done(view, &tree.simulation, best.reward, lead);
        let reward = if is_done && wins_outright { 1.0 } else { best.reward };
        Ok((if is_done { Move::PASS } else { best.candidate }, Outlook { playouts, reward }))
    }
}
