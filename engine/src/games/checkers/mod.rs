//! Checkers, by the rules of English draughts.

mod agents;
mod analysis;
mod branch;
mod checks;
mod evaluation;
mod notation;
mod pdn;
mod picture;
mod position;
mod prover;
mod rules;
mod squares;
mod tensor;

pub use position::Move;
pub use rules::{Checkers, State};

use self::rules::LONGEST_LULL;
use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::loops;
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode};
use crate::setup::{RuleDef, RuleValues, Size, Sizes};

const REPETITION: &str = "repetition";
const QUIET_PLIES: &str = "quiet_plies";

pub static DEF: GameDef = GameDef {
    name: "checkers",
    title: "Checkers",
    guide: "English draughts. Men step diagonally forwards, and kings both ways. A piece that can \
        jump must, and goes on while it can. A man on the far row is crowned. A side with no \
        move loses. The dark squares are numbered 1 to 32 from Black's side; a move is 11-15, \
        or a whole capture such as 6x15x22.",
    mode: Mode::Watch,
    sizes: Sizes::fixed(Size::new(8, 8)),
    rules: &[
        RuleDef {
            name: REPETITION,
            label: "Draw by repetition",
            help: "Draws the game when a position comes up a third time within 1000 plies.",
            requires: &[],
            values: RuleValues::Switch { default: true },
        },
        RuleDef {
            name: QUIET_PLIES,
            label: "Quiet plies",
            help: "Draws the game after this many plies with no capture and no move by a man.",
            requires: &[],
            values: RuleValues::int_or_off(1, LONGEST_LULL as i64, 80),
        },
        loops::RULE,
    ],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Takes the most pieces, or else crowns a man, or else moves at random. It never looks \
             at the opponent's answer.",
        ),
        AgentDef::search(
            WorstCase,
            "Alpha-beta that plays every capture out. It values pieces, the back row, the centre \
             and free runs to a crown, and when ahead it trades and closes in.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but never into a loss of pieces or of the game that the gate can see and \
             another move avoids.",
        ),
        AgentDef::grounded(
            WorstCase,
            "The search, and never into a loss of pieces or of the game that the gate can see and \
             another move avoids.",
        ),
    ],
    checks: &[checks::NO_FORCED_LOSS],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Alpha-beta on every move, with tens of milliseconds a position.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "Alpha-beta on every move, with up to two seconds a position.",
            effort: Effort::Deep,
        },
    ],
    // Three plies, as in tournaments' ballots. With the draw rules off a game may never end.
    trials: Trials { max_steps: 1000, ..Trials::from_opening(3) },
    records: Some(&pdn::FORMAT),
    configure: |settings| {
        let quiet_plies = settings.int(QUIET_PLIES) as usize;
        let game = Checkers { repetition: settings.switch(REPETITION), quiet_plies };
        Ok(loops::configured(game, &DEF, settings))
    },
};
