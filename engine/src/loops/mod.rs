//! The rule `loops`, for games whose positions can repeat.
//!
//! It is a game that wraps another, so a game played without it runs none of this code. To offer it,
//! implement [`Repeats`], list [`RULE`], and end `configure` with [`configured`].

mod deciding;
mod resolve;
mod rules;
mod telling;

use std::hash::Hasher;
use std::sync::Arc;

pub use self::resolve::{MOST_ITERATIONS, Proof, Refusal, resolve};
use self::rules::Looping;
use crate::game::{AnyGame, Game, GameDef};
use crate::protocol::Named;
use crate::setup::{RuleDef, RuleValues, Settings};

/// The first word of the move that ends a mandatory loop.
pub const VERB: &str = "loop";

const MODES: &[Named] = &[
    Named::new("off", "Repeats are not looked for."),
    Named::new("report", "A frame says when its position is a repeat. No outcome changes."),
    Named::new(
        "end",
        "A loop that nobody can leave is drawn by the move loop COUNT, and any other when its \
         position comes up a third time.",
    ),
];

pub const RULE: RuleDef = RuleDef {
    name: "loops",
    label: "Loops",
    help: "What happens when a position comes up again within 1000 moves.",
    requires: &[],
    values: RuleValues::Choice(MODES),
};

/// A game in which a position can come up again.
pub trait Repeats: Game {
    /// Hashes what makes a position the same one: all but counters of moves, scores and history.
    /// The seat to move is added, and no position is compared across a chance event.
    fn identify(&self, state: &Self::State, into: &mut impl Hasher);

    /// The move of the seat whose view this is, if it has just one.
    fn only_move(&self, view: &Self::View) -> Option<Self::Move> {
        let mut legal = self.move_list(view);
        legal.pop().filter(|_| legal.is_empty())
    }
}

/// `game`, which `def` declares, under the value that `settings` have for [`RULE`].
pub fn configured<G: Repeats>(game: G, def: &GameDef, settings: &Settings) -> Arc<dyn AnyGame> {
    match &**settings.text(RULE.name) {
        "off" => Arc::new(game),
        mode => Arc::new(Looping { game, ends: mode == "end", checks: def.checks }),
    }
}
