//! Minesweeper, on boards up to 256x256, with a solver that counts the layouts that fit the numbers.

mod agents;
mod analysis;
mod checks;
mod field;
mod grid;
mod guess;
mod notation;
mod picture;
mod rules;
mod solver;
mod tensor;
mod world;

use std::sync::Arc;

pub use field::Field;
pub use rules::{Action, Click, Minesweeper, State};
pub use world::Laying;

use self::grid::{Grid, MAX_SIDE};
use crate::agent::AgentDef;
use crate::game::{AnyGame, GameDef, Metric, OracleDef, Trials};
use crate::protocol::Regime::Expected;
use crate::protocol::{Effort, Error, Mode, Named, Span};
use crate::setup::{RuleDef, RuleValues, Settings, Size, Sizes};
use crate::world::RANDOM;

const BEGINNER: Size = Size::new(9, 9);
const INTERMEDIATE: Size = Size::new(16, 16);
const EXPERT: Size = Size::new(30, 16);
const SIDES: Span = Span::new(2, MAX_SIDE as i64);

pub static DEF: GameDef = GameDef {
    name: "minesweeper",
    title: "Minesweeper",
    guide: "Open every cell that has no mine. An open cell shows how many of its eight neighbours \
        hold one. A move is row,column from 1, such as 3,4; f 3,4 plants or lifts a flag, and \
        c 3,4 opens the unflagged cells around a number.",
    mode: Mode::Watch,
    sizes: Sizes {
        default: BEGINNER,
        width: SIDES,
        height: SIDES,
        square: false,
        usual: &[BEGINNER, INTERMEDIATE, EXPERT],
        named: &[("beginner", BEGINNER), ("intermediate", INTERMEDIATE), ("expert", EXPERT)],
        cases: &[],
    },
    rules: &[
        RuleDef {
            name: "mines",
            label: "Mines",
            help: "How many cells hold a mine. By default 10 on 9x9, 99 on 30x16, and otherwise 5 \
                   in every 32, which is 40 on 16x16. They must leave room for the first click.",
            values: RuleValues::DerivedInt(Span::new(1, (MAX_SIDE * MAX_SIDE - 1) as i64)),
            requires: &[],
        },
        RuleDef {
            name: "first_click",
            label: "First click",
            help: "What the first cell to be opened is sure to be.",
            values: RuleValues::Choice(&[
                Named::new("safe", "It is not a mine."),
                Named::new("opening", "Neither it nor any neighbour is a mine."),
            ]),
            requires: &[],
        },
    ],
    worlds: &[
        Named::new(RANDOM, "The mines are laid at the first click, every layout as likely."),
        Named::new(
            "adversarial",
            "After the first click, any cell that the numbers allow to be a mine is one when it \
             is opened. Where that is too hard to work out, the mines stay as they lie.",
        ),
    ],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Opens cells that follow from one number or from two side by side. When there are \
             none, it opens any cell that it does not know to be a mine.",
        ),
        AgentDef::search(
            Expected,
            "Opens a provably safe cell if there is one. Otherwise it plays an endgame \
             exactly, or takes a guess that can never be avoided, or picks the guess with the best \
             chance of surviving the next two moves as well.",
        ),
        AgentDef::gated(
            Expected,
            "Greedy, but it guesses only when no cell is provably safe, and then not wildly.",
        ),
        AgentDef::grounded(
            Expected,
            "The search, with a proof for each safe cell and the risk stated for each guess.",
        ),
        AgentDef::clairvoyant("Knows where the mines are, and so always wins."),
    ],
    checks: &[checks::PROVED_SAFE],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "Each cell's exact risk, and with few layouts left each guess's exact \
                          chance of winning the game.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "The same with up to two seconds a move, which solves longer endgames.",
            effort: Effort::Deep,
        },
    ],
    // Flags can go on for ever. This is enough to flag, unflag and open each cell of any board.
    trials: Trials { max_steps: 200_000, opening_plies: 0, solo_metric: Metric::WIN_RATE },
    records: None,
    configure,
};

fn configure(settings: &Settings) -> Result<Arc<dyn AnyGame>, Error> {
    Ok(Arc::new(Minesweeper::new(settings)?))
}

impl Minesweeper {
    /// Refuses mines that would not fit around every possible first click.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let (size, first_click) = (settings.size, settings.text("first_click"));
        let (grid, starts_with_opening) = (Grid::new(size), first_click == "opening");
        let spared = if starts_with_opening { size.width.min(3) * size.height.min(3) } else { 1 };
        let room = grid.area() - spared;
        let usual = match size {
            BEGINNER => 10,
            EXPERT => 99,
            _ => (grid.area() * 5 / 32).max(1),
        };
        let mines = settings.given_int("mines").map_or(usual, |mines| mines as usize);
        if mines > room {
            let message = format!(
                "with first_click {first_click}, a {size} board has room for {room} mines, not {mines}"
            );
            let field = if room == 0 { "rules.first_click" } else { "rules.mines" };
            return Err(Error::spec(field, "bad_rule", message));
        }
        Ok(Self { grid, mines, starts_with_opening, is_hostile: settings.world.reacts() })
    }
}
