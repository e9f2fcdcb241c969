//! Connect Four, on boards from 4x4 to 9x9, with an exact solver.

mod agents;
mod analysis;
mod checks;
mod evaluation;
pub mod grid;
mod notation;
mod picture;
mod rules;
mod solver;
mod tensor;

use std::sync::Arc;

pub use rules::{Column, Connect4, Position};

use self::grid::{Custom, MAX_SIDE, Standard};
use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode, Span};
use crate::setup::{Size, Sizes};

const STANDARD: Size = Size::new(7, 6);
const SIDES: Span = Span::new(4, MAX_SIDE as i64);

pub static DEF: GameDef = GameDef {
    name: "connect4",
    title: "Connect Four",
    guide: "X and O take turns to drop a stone into a column, and four in a row win, diagonals \
        included. A move is the column's number, from 1 at the left.",
    mode: Mode::Watch,
    sizes: Sizes {
        default: STANDARD,
        width: SIDES,
        height: SIDES,
        square: false,
        usual: &[Size::new(5, 4), Size::new(6, 5), STANDARD, Size::new(8, 7), Size::new(9, 7)],
        named: &[],
        cases: &[],
    },
    rules: &[],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Makes four, or else blocks four, or else makes threats and keeps to the middle. It \
             never looks at the opponent's answer.",
        ),
        AgentDef::search(
            WorstCase,
            "Plays perfectly once the solver can finish within the level's budget. Until then it \
             uses alpha-beta, and values open lines and threats on the right rows.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but never into a forced loss that the gate can see and another move avoids.",
        ),
        AgentDef::grounded(
            WorstCase,
            "The search, and never into a forced loss that the gate can see and another move \
             avoids.",
        ),
    ],
    checks: &[checks::NO_FORCED_LOSS],
    oracles: &[
        OracleDef {
            name: "deep",
            description: "The solver, with up to two seconds a move: exact for all but the opening.",
            effort: Effort::Deep,
        },
        OracleDef {
            name: "quick",
            description: "The solver, with tens of milliseconds a move: exact from the middle game.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "exact",
            description: "The solver, for as long as it takes: minutes for the first few moves.",
            effort: Effort::Exact,
        },
    ],
    trials: Trials::from_opening(2),
    records: None,
    configure: |settings| {
        Ok(match settings.size {
            STANDARD => Arc::new(Connect4(Standard)),
            Size { width, height } => Arc::new(Connect4(Custom::new(width, height))),
        })
    },
};
