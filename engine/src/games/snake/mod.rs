//! Snake, on boards from 2x2 to 256x256, with a gate that proves the board can still be filled.

mod agents;
mod analysis;
mod checks;
mod escape;
mod grid;
mod lanes;
mod notation;
mod picture;
mod position;
mod route;
mod rules;
mod tensor;
mod tour;

use std::sync::Arc;

pub use grid::{Cell, Direction, Grid};
pub use position::{Crash, Position};
pub use rules::{Apple, Snake};
pub use tour::Tour;

use crate::agent::AgentDef;
use crate::game::{GameDef, Metric, OracleDef, Trials};
use crate::protocol::{Effort, Mode, Named, Regime, Span};
use crate::setup::{RuleDef, RuleValues, Size, Sizes};

const MAX_SIDE: i64 = 256;
const SIDES: Span = Span::new(2, MAX_SIDE);
const STANDARD: Size = Size::new(20, 20);

const MODES: &[Named] = &[
    Named::new("turns", "The snake waits for each move."),
    Named::new("realtime", "The snake moves on at every tick."),
];

pub static DEF: GameDef = GameDef {
    name: "snake",
    title: "Snake",
    guide: "Steer the snake to each apple, which makes it one cell longer. It may not reverse, and \
        it dies on hitting a wall or itself. Filling the board wins. A move is up, down, left \
        or right.",
    mode: Mode::Watch,
    sizes: Sizes {
        default: STANDARD,
        width: SIDES,
        height: SIDES,
        square: false,
        usual: &[
            Size::new(6, 6),
            Size::new(10, 10),
            Size::new(17, 15),
            STANDARD,
            Size::new(30, 30),
        ],
        named: &[],
        cases: &[],
    },
    rules: &[
        RuleDef {
            name: "target_length",
            label: "Target length",
            help: "The snake wins at this length, or when it fills the board if that comes first.",
            values: RuleValues::int_or_off(rules::START_LENGTH as i64 + 1, MAX_SIDE * MAX_SIDE, 0),
            requires: &[],
        },
        RuleDef {
            name: "mode",
            label: "Mode",
            help: "Whether a person plays in turns or against the clock.",
            values: RuleValues::Choice(MODES),
            requires: &[],
        },
        RuleDef {
            name: "tick_ms",
            label: "Tick",
            help: "The milliseconds between two moves.",
            values: RuleValues::int(20, 1000, 125),
            requires: &[("mode", "realtime")],
        },
    ],
    worlds: &[
        Named::new("random", "An apple is as likely to fall on one free cell as on another."),
        Named::new(
            "adversarial",
            "An apple falls where the body shuts it off from the head, or else as far away as it can.",
        ),
    ],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Steps towards the apple unless that crashes at once, and so walls itself in. After \
             long without an apple it follows the gate's cycle, if there is one.",
        ),
        AgentDef::search(
            Regime::Expected,
            "Plans a route to each apple by beam search, keeping the body on a cycle through the \
             board and the free cells together. Only its speed depends on the odds.",
        ),
        AgentDef::gated(
            Regime::WorstCase,
            "Greedy, but always on a cycle through the board. It fills the board, slowly.",
        ),
        AgentDef::grounded(
            Regime::Expected,
            "The search, with each move's cycle checked. Only its speed depends on the odds.",
        ),
        AgentDef::clairvoyant("The search, choosing its route by where the next apple will fall."),
    ],
    checks: &[checks::CAN_FILL],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Besides the gate's proof, a short search that proves traps and ways back to a cycle.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "The same search, with up to two seconds a move.",
            effort: Effort::Deep,
        },
    ],
    trials: Trials {
        max_steps: 1_000_000,
        opening_plies: 0,
        solo_metric: Metric::moves_to_win("steps to the goal"),
    },
    records: None,
    configure: |settings| {
        let Size { width, height } = settings.size;
        let target_length =
            Some(settings.int("target_length") as usize).filter(|&length| length > 0);
        let tick_ms = (settings.text("mode") == "realtime").then(|| settings.int("tick_ms") as u32);
        Ok(Arc::new(Snake::new(Grid { width, height }, target_length, tick_ms)))
    },
};
