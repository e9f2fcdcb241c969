//! Breakout, in real time, against a world that puts spin on the ball.
//!
//! Spin is added only where the ball leaves the paddle, so each flight is known from its start.
//! The gate and the agents therefore reason from landing to landing, not from tick to tick.

mod agents;
mod analysis;
mod checks;
mod fan;
mod field;
mod flight;
mod notation;
mod options;
mod paddle;
mod picture;
mod planner;
mod rules;
mod spin;
mod tensor;
mod wall;

use std::sync::Arc;

pub use field::Breakout;
pub use paddle::Shift;
pub use rules::Position;
pub use spin::Spin;

use crate::agent::AgentDef;
use crate::game::{GameDef, Metric, OracleDef, Trials};
use crate::protocol::Regime::{Expected, WorstCase};
use crate::protocol::{Effort, Mode, Named};
use crate::world::RANDOM;

pub static DEF: GameDef = GameDef {
    name: "breakout",
    title: "Breakout",
    guide: "Keep the ball in play with the paddle until every brick is broken. The further from \
        the paddle's middle it lands, the more it goes sideways. A move is left, stay or \
        right, and takes one tick.",
    mode: Mode::Watch,
    sizes: options::SIZES,
    rules: options::RULES,
    worlds: &[
        Named::new(RANDOM, "Every spin up to epsilon, to either side, is equally likely."),
        Named::new(
            "adversarial",
            "Spins the ball out of the paddle's reach if it can, or else draws the paddle into a \
             corner, or else spares the bricks.",
        ),
    ],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Chases the ball, keeping to one side so as to knock it towards the bricks. It never \
             works out where the ball will land.",
        ),
        AgentDef::search(
            Expected,
            "Waits where the ball will land, then meets it with the part of the paddle that \
             clears the wall soonest, averaged over the spins of the next flights.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but the paddle is brought in time to a return that no spin can beat. The gate \
             is the same at every level.",
        ),
        AgentDef::grounded(
            Expected,
            "The search, held to returns that no spin can beat. Only its aim bets on the odds.",
        ),
        AgentDef::clairvoyant("The search, knowing the spin of each return to come."),
    ],
    checks: &[checks::MEETS_BALL, checks::SPIN_PROOF],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Tries every spin for up to three landings, and weighs the aim.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "The same for up to six landings, with up to two seconds a tick.",
            effort: Effort::Deep,
        },
    ],
    trials: Trials {
        max_steps: 200_000,
        opening_plies: 0,
        solo_metric: Metric::moves_to_win("ticks to clear"),
    },
    records: None,
    configure: |settings| Ok(Arc::new(Breakout::new(settings)?)),
};
