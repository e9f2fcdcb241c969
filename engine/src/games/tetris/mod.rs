//! Tetris by the guideline, a placement at a time or in real time, with a declared piece supply.

mod agents;
mod analysis;
mod beam;
mod checks;
mod evaluation;
mod falling;
mod field;
mod notation;
mod outlook;
mod picture;
mod piece;
mod position;
mod proof;
mod reach;
mod rules;
mod scoring;
pub mod supply;
mod tensor;
mod worlds;

use std::sync::Arc;

pub use field::Field;
pub use piece::{Kind, Piece, Turn};
pub use reach::Reach;
pub use rules::Tetris;

use self::falling::TOP_LEVEL;
use self::field::{SKYLINE, WIDTH};
use self::supply::{Contract, Options};
use crate::agent::AgentDef;
use crate::game::{GameDef, Metric, OracleDef, Trials};
use crate::protocol::Regime::{Expected, WorstCase};
use crate::protocol::{Effort, Error, Mode, Named};
use crate::setup::{RuleDef, RuleValues, Settings, Size, Sizes};

const REAL_TIME: &str = "realtime";

const MODES: &[Named] = &[
    Named::new("placement", "A move puts the piece in any resting place that it can reach."),
    Named::new(REAL_TIME, "A move is one key, and the piece falls by itself."),
];

const RULES: &[RuleDef] = &[
    RuleDef {
        name: "mode",
        label: "Mode",
        help: "Whether a move places a piece or presses a key.",
        values: RuleValues::Choice(MODES),
        requires: &[],
    },
    RuleDef {
        name: "lines",
        label: "Goal",
        help: "The lines to clear for a win.",
        values: RuleValues::int_or_off(1, 1_000_000, 150),
        requires: &[],
    },
    RuleDef {
        name: "level",
        label: "First level",
        help: "The level multiplies points, and in real time sets gravity. It keeps up with the \
               lines, one for every ten, as far as 15.",
        values: RuleValues::int(1, TOP_LEVEL as i64, 1),
        requires: &[],
    },
    RuleDef {
        name: "preview",
        label: "Previews",
        help: "How many of the next pieces are shown.",
        values: RuleValues::int(0, outlook::PREVIEWS_USED as i64, Options::DEFAULT_PREVIEW as i64),
        requires: &[],
    },
    RuleDef {
        name: "hold",
        label: "Hold",
        help: "Whether a piece can be put aside, once a turn.",
        values: RuleValues::Switch { default: true },
        requires: &[],
    },
    RuleDef {
        name: "lock_delay",
        label: "Lock delay",
        help: "The ticks of 50 ms that a piece may lie on the stack. Only reaching a lower row \
               starts the count again.",
        values: RuleValues::int(1, 100, 10),
        requires: &[("mode", REAL_TIME)],
    },
    RuleDef {
        name: "supply",
        label: "Supply",
        help: "Declares where pieces come from, what is seen of them, and how hold works. \
               Without it they come from a bag of all seven.",
        values: RuleValues::Verbatim { takes: "a declaration, such as config { hold = none(); }" },
        requires: &[],
    },
];

pub static DEF: GameDef = GameDef {
    name: "tetris",
    title: "Tetris",
    guide: "Place each piece in the well. Full rows clear, and the game is lost when the stack \
        reaches the top. A move is the piece, its facing (N, E, S or W), its leftmost column \
        and its lowest row, such as TN4,1; N4 drops it straight down, and hold swaps it with \
        the held piece. In real time a move is left, right, cw, ccw, down, drop or wait.",
    mode: Mode::Watch,
    sizes: Sizes::fixed(Size::new(WIDTH, SKYLINE as usize)),
    rules: RULES,
    worlds: worlds::WORLDS,
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Puts each piece as low as it will go, with some dislike of covering a cell. It never \
             holds, and never looks at the previews.",
        ),
        AgentDef::search(
            Expected,
            "A beam search through the previews that builds for four lines at once and for \
             T-spins, and so bets that the pieces it needs will come. At level 1, and in a \
             hostile world, it only tries to last.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but only while there is a way through the previews and any one piece more.",
        ),
        AgentDef::grounded(
            Expected,
            "The search. Its score bets on the odds, but it keeps a way through the previews and \
             any one piece more.",
        ),
        AgentDef::clairvoyant("The search, shown the next twelve pieces whatever is hidden."),
    ],
    checks: &[checks::SURVIVES, checks::REACHABLE],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "A narrow beam search after each move, which rates the safety of the \
                          stack that the previews and any next piece leave.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "The same with a wide beam, at about a second a move.",
            effort: Effort::Deep,
        },
    ],
    trials: Trials { max_steps: 5_000, opening_plies: 0, solo_metric: Metric::SCORE },
    records: None,
    configure: |settings| Ok(Arc::new(Tetris::new(settings)?)),
};

impl Tetris {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let options = Options {
            preview: settings.given_int("preview").map(|count| count as usize),
            hold: settings.is_given("hold").then(|| settings.switch("hold")),
            is_hostile: !settings.world.is_random(),
            is_real_time: settings.text("mode") == REAL_TIME,
        };
        Ok(Self {
            contract: Arc::new(Contract::resolve(settings.text("supply"), options)?),
            world: settings.world,
            goal: Some(settings.int("lines") as u32).filter(|&lines| lines > 0),
            first_level: settings.int("level") as u32,
            lock_delay: options.is_real_time.then(|| settings.int("lock_delay") as u8),
        })
    }
}
