//! 2048, on boards from 2x2 to 8x8.

mod agents;
mod analysis;
mod checks;
mod evaluation;
mod notation;
mod outlook;
mod packed;
mod picture;
mod rules;
mod spawn;
mod survival;
mod tensor;
mod tiles;

use std::sync::Arc;

pub use rules::{Position, Twenty48};
pub use tiles::{Direction, Spawn};

use self::rules::NO_TARGET;
use self::tiles::{Grid, MAX_SIDE, number};
use crate::agent::AgentDef;
use crate::game::{GameDef, Metric, OracleDef, Trials};
use crate::protocol::Regime::{Expected, WorstCase};
use crate::protocol::{Effort, Error, Limits, Mode, Named, SessionSpec, Span};
use crate::setup::{RuleDef, RuleValues, Settings, Size, Sizes};
use crate::world::RANDOM;

const STANDARD: Size = Size::new(4, 4);
const SIDES: Span = Span::new(2, MAX_SIDE as i64);

pub static DEF: GameDef = GameDef {
    name: "2048",
    title: "2048",
    guide: "A move slides every tile one way, and two equal tiles that meet merge into their sum. \
        A 2 or a 4 then appears. Make the target tile before no move is left. A move is up, \
        down, left or right.",
    mode: Mode::You,
    sizes: Sizes {
        default: STANDARD,
        width: SIDES,
        height: SIDES,
        square: false,
        usual: &[Size::new(3, 3), STANDARD, Size::new(5, 5), Size::new(6, 6), Size::new(8, 8)],
        named: &[],
        cases: &[],
    },
    rules: &[
        RuleDef {
            name: "target",
            label: "Winning tile",
            help: "The tile that wins, a power of two; with 0, play goes on until no move is left. On a \
               board too small for 2048, the default is the largest tile that it can make.",
            values: RuleValues::int_or_off(8, 1 << 17, 2048),
            requires: &[],
        },
        RuleDef {
            name: "horizon",
            label: "Gate's horizon",
            help: "How many moves the gate makes sure of. A longer horizon saves a careless player more \
               often, but makes a strong one give up good boards to avoid tiny risks.",
            values: RuleValues::int(1, 5, 2),
            requires: &[],
        },
    ],
    worlds: &[
        Named::new(
            RANDOM,
            "A new tile comes in any empty cell: a 2 nine times in ten, or else a 4.",
        ),
        Named::new(
            "evil",
            "Picks the tile and the cell that end the game soonest, or else leave the worst board.",
        ),
    ],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy("Takes the most points that one move gives, and never looks further."),
        AgentDef::search(
            Expected,
            "Expectimax over the new tiles. It values empty cells, tiles that can merge and lines \
             that fall away from one corner, and thinks longest when many unequal tiles crowd the board.",
        ),
        AgentDef::gated(
            WorstCase,
            "Greedy, but never into a loss that the worst tiles could force within the gate's \
             horizon, if another move avoids it.",
        ),
        AgentDef::grounded(
            Expected,
            "The search, and never into a loss that the worst tiles could force within the gate's \
             horizon, if another move avoids it.",
        ),
        AgentDef::clairvoyant(
            "Knows which tile each line of play would bring, and follows the most promising lines.",
        ),
    ],
    checks: &[checks::SURVIVES],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Expectimax on every move, for a few milliseconds: it weighs the risk of \
                          a loss and the order of the board.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "The same, for a second or two a move.",
            effort: Effort::Deep,
        },
    ],
    // No game on 4x4 lasts this long, and one on a larger board may never end.
    trials: Trials { max_steps: 1 << 17, opening_plies: 0, solo_metric: Metric::SCORE },
    records: None,
    configure: |settings| Ok(Arc::new(Twenty48::configured(settings)?)),
};

impl Twenty48 {
    /// The game that a spec's size and rules describe, for use without a session.
    pub fn from_spec(spec: &SessionSpec) -> Result<Self, Error> {
        Self::configured(&Settings::resolve(&DEF, spec, &Limits::default())?)
    }

    fn configured(settings: &Settings) -> Result<Self, Error> {
        let (size, tile) = (settings.size, settings.int("target") as u64);
        let grid = Grid::new(size.width, size.height);
        let refuse = |message: String| Err(Error::spec("rules.target", "bad_rule", message));
        let top = grid.top_rank();
        let target = match tile.checked_ilog2().map(|rank| rank as u8) {
            None => NO_TARGET,
            Some(_) if !tile.is_power_of_two() => {
                return refuse(format!("target takes a power of two, such as 2048, not {tile}"));
            }
            Some(rank) if rank > top && settings.is_given("target") => {
                let most = number(top);
                return refuse(format!(
                    "a {size} board can make no tile above {most}, so not {tile}"
                ));
            }
            Some(rank) => rank.min(top),
        };
        Ok(Self { grid, target, horizon: settings.int("horizon") as u8 })
    }
}
