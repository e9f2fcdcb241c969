//! A table for a game of the players' own. The server keeps track of where pieces may lie and who
//! sees them; the players keep the rules.

mod agents;
mod analysis;
mod announce;
mod checks;
mod fit;
mod judge;
mod listing;
mod notation;
mod operation;
mod package;
mod picture;
mod position;
mod repeats;
mod rules;
mod shuffle;
mod sight;
mod words;

pub use rules::Tabletop;

use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Tensor, Trials};
use crate::loops;
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Error, Mode, Named, choices, quoted};
use crate::setup::{RuleDef, RuleValues, Settings, Size, Sizes};
use crate::world::RANDOM;

const BUNDLED: [&str; 2] = ["cards", "tiles"];
const BUNDLED_TEXTS: [&str; BUNDLED.len()] =
    [include_str!("bundled/cards.yaml"), include_str!("bundled/tiles.yaml")];
const DEFERS: &str = "Touches nothing, and agrees to end: it does not know the players' rules.";

pub static DEF: GameDef = GameDef {
    name: "tabletop",
    title: "Tabletop",
    guide: "A table of cards or tiles for a game of your own. The server keeps hands secret, and \
        you keep the rules. A move is move PIECE PATH [COUNT] [FACING], turn PIECE FACING, shuffle \
        PATH, peek PIECE, show PIECE SEAT, observe PIECE, claim PIECE VALUE or convert PIECE \
        objective|counter, where a piece is /draw (the top one) or /hand/0@2. A turn lasts until \
        pass, and the game until every seat in turn plays end.",
    mode: Mode::You,
    sizes: Sizes::fixed(Size::new(1, 1)),
    rules: &[
        RuleDef {
            name: "package",
            label: "Package",
            help: "The pieces and the table: cards (a deck of 52), tiles (roads to lay, with \
                   meeples), or a YAML file of your own.",
            values: RuleValues::File { bundled: &BUNDLED },
            requires: &[],
        },
        RuleDef {
            name: "setup",
            label: "Setup",
            help: "Which of the package's setups to play; by default its first.",
            values: RuleValues::Text { default: "", takes: "a setup's id" },
            requires: &[],
        },
        RuleDef {
            name: "players",
            label: "Players",
            help: "The private zones of further seats are left off the table.",
            values: RuleValues::int(1, words::SEATS.len() as i64, 2),
            requires: &[],
        },
        loops::RULE,
    ],
    worlds: &[Named::new(RANDOM, "After a shuffle, every order is equally likely.")],
    agents: &[
        AgentDef { details: "Every listed move is equally likely.", ..AgentDef::RANDOM },
        AgentDef::greedy(DEFERS),
        AgentDef::search(WorstCase, DEFERS),
        AgentDef::gated(WorstCase, DEFERS),
        AgentDef::grounded(WorstCase, DEFERS),
    ],
    checks: &[],
    oracles: &[OracleDef {
        name: "rules",
        description: "Finds every legal move as good as another, since nobody wins.",
        effort: Effort::Quick,
    }],
    trials: Trials { max_steps: 1000, ..Trials::from_opening(0) },
    records: None,
    configure: |settings| Ok(loops::configured(Tabletop::configured(settings)?, &DEF, settings)),
};

impl Tabletop {
    fn configured(settings: &Settings) -> Result<Self, Error> {
        let (given, seats) = (settings.text("package"), settings.int("players") as usize);
        let text = match BUNDLED.iter().position(|name| name == given) {
            Some(bundled) => BUNDLED_TEXTS[bundled],
            None if given.is_empty() || given.contains([':', '\n']) => given,
            None => {
                let (given, names) = (quoted(given), choices(BUNDLED));
                let problem = format!(
                    "{given} is not YAML text or a bundled package's name, which is {names}"
                );
                return Err(package::refusal("unknown_package", problem));
            }
        };
        Ok(Self { layout: package::load(text, settings.text("setup"), seats)?.into(), seats })
    }
}

impl Tensor for Tabletop {}
