//! The registry as `describe` tells it.

use crate::agent::AgentDef;
use crate::game::GameDef;
use crate::gate::LEGAL;
use crate::protocol::{AgentInfo, Catalogue, GameInfo, Named, Regime, RegimeInfo};
use crate::setup::{Registry, RuleDef, Settings, default_line_up};

const REGIMES: [(Regime, &str, &str); 3] = [
    (
        Regime::WorstCase,
        "worst case",
        "Expects the worst from opponents and from chance, so what it proves holds in every world.",
    ),
    (
        Regime::Expected,
        "expected",
        "Plays the odds, so its estimates hold only in a world that keeps to them.",
    ),
    (
        Regime::Clairvoyant,
        "clairvoyant",
        "Sees the chance events to come. It is a benchmark, not a fair player.",
    ),
];

pub fn catalogue(registry: Registry) -> Catalogue {
    let regime = |(name, label, description): (Regime, &'static str, &'static str)| RegimeInfo {
        name,
        label: label.into(),
        description: description.into(),
    };
    Catalogue {
        games: registry.iter().map(|def| game_info(def)).collect(),
        regimes: REGIMES.map(regime).into(),
    }
}

/// Every check that a game's gate runs, in order.
pub(crate) fn checks(def: &GameDef) -> impl Iterator<Item = Named> {
    [LEGAL].into_iter().chain(def.checks.iter().cloned())
}

pub fn game_info(def: &GameDef) -> GameInfo {
    let game = (def.configure)(&Settings::defaults(def)).expect("a game's defaults are valid");
    let variants = |name: &str| {
        let rule = def.rules.iter().find(|rule| rule.name == name);
        rule.map(|rule| rule.values.variants().to_vec()).unwrap_or_default()
    };
    GameInfo {
        name: def.name.into(),
        title: def.title.into(),
        guide: def.guide.into(),
        players: game.player_names().iter().map(|&player| player.into()).collect(),
        agents: def.agents.iter().map(agent_info).collect(),
        default_agents: default_line_up(game.player_names().len()).map(Into::into).collect(),
        default_mode: def.mode,
        checks: checks(def).collect(),
        worlds: def.worlds.to_vec(),
        boards: variants("board"),
        starts: variants("start"),
        layouts: variants("layout"),
        sizes: def.sizes.presets(),
        options: def.rules.iter().map(|rule| rule.name.into()).collect(),
        guardable: true,
        notation: true,
        record_format: def.records.map(|format| format.name.into()),
        oracles: def
            .oracles
            .iter()
            .map(|oracle| Named::new(oracle.name, oracle.description))
            .collect(),
        size_offers: def.sizes.offers(),
        rules: def.rules.iter().map(RuleDef::info).collect(),
    }
}

fn agent_info(def: &AgentDef) -> AgentInfo {
    AgentInfo {
        name: def.name.into(),
        description: def.description.into(),
        details: def.details.into(),
        regime: def.regime,
        gated: def.gated,
        has_levels: def.takes_level(),
    }
}
