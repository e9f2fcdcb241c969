//! The Game of 42: a cooperative game that ends in a seal, which anyone can work out from its log.

mod agents;
mod analysis;
mod checks;
mod credential;
mod notation;
mod picture;
mod position;
mod rules;
mod slots;

use std::sync::Arc;

pub use credential::hash;

use self::rules::Game42;
use crate::agent::AgentDef;
use crate::game::{GameDef, Metric, OracleDef, Tensor, Trials};
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode};
use crate::setup::{RuleDef, RuleValues, Size, Sizes};

pub static DEF: GameDef = GameDef {
    name: "game42",
    title: "The Game of 42",
    guide: "Seal 42 slots together, seven on each of six axes. Ignite an axis; then propose a \
        candidate for each slot, start its task, verify it and seal it. Slots are verified from \
        left to right, and the seventh, the guide, comes last. A move is ignite compute, propose \
        compute.head, or start, verify, seal, abandon or withdraw with a slot.",
    mode: Mode::Watch,
    sizes: Sizes::fixed(Size::new(slots::STATIONS.len(), slots::AXES.len())),
    rules: &[RuleDef {
        name: "players",
        label: "Players",
        help: "They take turns, one event each, and share one score.",
        requires: &[],
        values: RuleValues::int(1, 6, 2),
    }],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Pushes any slot on, at random. It ignores the fill order, so many of its \
             verifications are rejected.",
        ),
        AgentDef::search(
            WorstCase,
            "Takes a shortest way to the seal, one heptad after another. All levels play alike.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but a verification that would be rejected gives way to the lowest fill order \
             that can advance.",
        ),
        AgentDef::grounded(WorstCase, "A shortest way to the seal, with each move checked."),
    ],
    checks: &checks::CHECKS,
    oracles: &[OracleDef {
        name: "distance",
        description: "Counts the moves that the seal still needs.",
        effort: Effort::Quick,
    }],
    trials: Trials {
        max_steps: 5000,
        opening_plies: 0,
        solo_metric: Metric {
            name: "moves to the seal",
            higher_is_better: false,
            is_share: false,
            of: |finish| (finish.moves as u32).into(),
        },
    },
    records: None,
    configure: |settings| Ok(Arc::new(Game42 { players: settings.int("players") as usize })),
};

impl Tensor for Game42 {}
