//! Nim: the example of docs/adding-a-game.md.

mod agents;
mod analysis;
mod checks;
mod notation;
mod picture;
mod rules;
mod tensor;

use std::sync::Arc;

use rules::{Heaps, MOST_HEAPS, Nim, Take};

use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode};
use crate::setup::{RuleDef, RuleValues, Size, Sizes};

pub static DEF: GameDef = GameDef {
    name: "nim",
    title: "Nim",
    guide: "Whoever takes the last counter wins. A move names a counter, such as b3 for the third \
        of heap b, and takes it with all those to its right.",
    mode: Mode::Watch,
    sizes: Sizes::fixed(Size::new(rules::LARGEST_HEAP, MOST_HEAPS)),
    rules: &[RuleDef {
        name: "heaps",
        label: "Heaps",
        help: "The first has three counters, and each other has one more than the last.",
        values: RuleValues::int(2, MOST_HEAPS as i64, 4),
        requires: &[],
    }],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy("Takes as many counters as it can."),
        AgentDef::search(WorstCase, "Alpha-beta search."),
        AgentDef::gated(WorstCase, "It wins from every position that can be won."),
        AgentDef::grounded(WorstCase, "It wins from every position that can be won."),
    ],
    checks: &[checks::BALANCES],
    oracles: &[OracleDef { name: "nim_sum", description: "Exact.", effort: Effort::Exact }],
    trials: Trials::from_opening(2),
    records: None,
    configure: |settings| Ok(Arc::new(Nim { heaps: settings.int("heaps") as usize })),
};
