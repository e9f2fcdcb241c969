//! Chinese checkers on the 121-hole star, for 2, 3, 4 or 6 players.

mod agents;
mod analysis;
mod checks;
mod contest;
mod course;
mod mobility;
mod notation;
mod picture;
mod race;
mod rules;
mod star;
mod tensor;

pub use mobility::Move;
pub use rules::{ChineseCheckers, Options, Position};
pub use star::Hole;

use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::loops;
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode};
use crate::setup::{RuleDef, RuleValues, Size, Sizes};

pub static DEF: GameDef = GameDef {
    name: "chinese_checkers",
    title: "Chinese checkers",
    guide: "Race your ten pieces to the opposite arm of the star. A piece steps to a neighbouring \
        hole, or makes a chain of hops, each over one neighbouring piece of any side. Nothing \
        is captured. A move is its first and last hole, such as g15-f13.",
    mode: Mode::Watch,
    sizes: Sizes::fixed(Size::new(star::COLUMNS, star::ROWS)),
    rules: &[
        RuleDef {
            name: "players",
            label: "Players",
            help: "Each races ten pieces to the opposite arm, and is home when it holds one of \
                   them and its other holes are full or walled off by opponents. A player who \
                   cannot move is skipped.",
            requires: &[],
            values: RuleValues::OneOf(&[2, 3, 4, 6]),
        },
        RuleDef {
            name: "placings",
            label: "Play on for placings",
            help: "Play goes on until one player is left. When off, the first player home ends \
                   the game, and distance ranks the rest.",
            requires: &[],
            values: RuleValues::Switch { default: true },
        },
        RuleDef {
            name: "clear_finished",
            label: "Clear finished players",
            help: "A player's pieces are lifted from the board once that player is home.",
            requires: &[],
            values: RuleValues::Switch { default: false },
        },
        RuleDef {
            name: "stall_plies",
            label: "Stall limit",
            help: "The game ends after this many plies in which no player gets nearer home than \
                   ever before. Distance then ranks those who are not home.",
            requires: &[],
            values: RuleValues::int_or_off(10, 10_000, 120),
        },
        loops::RULE,
    ],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Plays the move that gains the most steps. It builds no ladders, and strands the \
             pieces at the back.",
        ),
        AgentDef::search(
            WorstCase,
            "Alpha-beta against the best reply of any rival, valuing progress, the middle of the \
             board and bringing up the rear. Once no rival is in the way, a beam search plans the \
             whole run home.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but a needless retreat or a move that strands a piece gives way to a short \
             search among the moves that pass.",
        ),
        AgentDef::grounded(
            WorstCase,
            "The search, and never a needless retreat or a move that strands a piece when another \
             passes.",
        ),
    ],
    checks: &[checks::NO_RETREAT, checks::NO_STRAGGLER],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Alpha-beta on every move, for tens of milliseconds a position.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "Alpha-beta on every move, for up to two seconds a position.",
            effort: Effort::Deep,
        },
    ],
    trials: Trials { max_steps: 5000, ..Trials::from_opening(6) },
    records: None,
    configure: |settings| {
        let game = ChineseCheckers::new(Options {
            players: settings.int("players") as usize,
            placings: settings.switch("placings"),
            clear_finished: settings.switch("clear_finished"),
            stall_plies: settings.int("stall_plies") as u16,
        });
        Ok(loops::configured(game, &DEF, settings))
    },
};
