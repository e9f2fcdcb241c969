//! Tic-tac-toe. The game is small enough to solve outright, so its gate and analysis are exact.

mod agents;
mod analysis;
mod checks;
mod notation;
mod picture;
mod rules;
mod solution;
mod tensor;

use std::sync::Arc;

pub use rules::{Cell, Position, TicTacToe};

use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode};
use crate::setup::{Size, Sizes};

const RULE_OF_THUMB: &str = "Completes a line, or else blocks one, or else prefers the centre to \
    a corner and a corner to a side. It never sees a fork coming.";

pub static DEF: GameDef = GameDef {
    name: "tictactoe",
    title: "Tic-tac-toe",
    guide: "X and O take turns to mark a cell, and three in a row win. A move is the cell's \
        number, 1 to 9, by rows from the top left.",
    mode: Mode::Watch,
    sizes: Sizes::fixed(Size::new(3, 3)),
    rules: &[],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(RULE_OF_THUMB),
        AgentDef {
            name: "rule_of_thumb",
            description: "Another name for greedy.",
            ..AgentDef::greedy(RULE_OF_THUMB)
        },
        AgentDef::search(WorstCase, "Alpha-beta search. From level 4 up it plays perfectly."),
        AgentDef::gated(WorstCase, "The rule of thumb, checked exactly. It never loses."),
        AgentDef::grounded(WorstCase, "The search, checked exactly. It never loses."),
    ],
    checks: &[checks::KEEPS_VALUE],
    oracles: &[OracleDef {
        name: "minimax",
        description: "Exact, and it tells a quick win from a slow one.",
        effort: Effort::Exact,
    }],
    // Two random moves can already lose the game.
    trials: Trials::from_opening(0),
    records: None,
    configure: |_| Ok(Arc::new(TicTacToe)),
};
