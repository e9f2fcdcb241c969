//! Hexxagon, on hexagons of side 3 to 9.

mod agents;
mod analysis;
mod cells;
mod checks;
mod evaluation;
mod grid;
mod notation;
mod options;
mod picture;
mod proof;
mod reach;
mod rules;
mod tensor;

pub use options::Variant;
pub use rules::Hexxagon;

use self::grid::words_for;
use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::protocol::Regime::WorstCase;
use crate::protocol::{Effort, Mode, Span};
use crate::setup::{Size, SizeCase, Sizes};

const MAX_SIDE: usize = 9;
const NARROW_SIDE: usize = 6;
const SIDES: Span = Span::new(3, MAX_SIDE as i64);

/// The game up to side 6, where sets of cells are small and quick.
pub type Narrow = Hexxagon<{ words_for(NARROW_SIDE) }>;
/// The game at any side.
pub type Wide = Hexxagon<{ words_for(MAX_SIDE) }>;

pub static DEF: GameDef = GameDef {
    name: "hexxagon",
    title: "Hexxagon",
    guide: "A piece clones to a neighbouring cell or jumps to one two steps away, and turns every \
        rival beside where it lands. When nobody can move, the side with more pieces wins. A \
        move is c3-e5, or e5 alone for a clone; pass only when there is no other.",
    mode: Mode::Watch,
    sizes: Sizes {
        default: Size::new(5, 5),
        width: SIDES,
        height: SIDES,
        square: true,
        usual: &[Size::new(4, 4), Size::new(5, 5), Size::new(6, 6)],
        named: &[],
        cases: &[SizeCase { option: "board", value: "donut", least_side: 4 }],
    },
    rules: options::RULES,
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Gains the most pieces that it can at once. It never looks at the opponent's answer.",
        ),
        AgentDef::search(
            WorstCase,
            "Alpha-beta. It values pieces, the best capture that each side has, and pieces that \
             cannot be turned. Level 1 looks at only ten moves, chosen at random.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but never into a wipe-out or a heavy loss of pieces that the gate can see and \
             another move avoids.",
        ),
        AgentDef::grounded(
            WorstCase,
            "The search, and never into a wipe-out or a heavy loss of pieces that the gate can see \
             and another move avoids.",
        ),
    ],
    checks: &[checks::NO_WIPE_OUT, checks::WITHIN_MARGIN],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Alpha-beta on every move, with under a tenth of a second a position.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "Alpha-beta on every move, with up to two seconds a position.",
            effort: Effort::Deep,
        },
    ],
    trials: Trials::from_opening(4),
    records: None,
    configure: options::configure,
};
