//! Go, on boards of 2 to 25 lines, with area scoring.

mod agents;
mod analysis;
mod area;
mod board;
mod checks;
mod grid;
mod history;
mod notation;
mod picture;
mod playout;
mod priors;
mod rules;
mod sgf;
mod shape;
mod simulation;
mod tactics;
mod tensor;

use std::sync::Arc;

pub use rules::{Go, Move, Position};

use self::grid::{Grid, MAX_SIDE};
use self::rules::Ko;
use crate::agent::AgentDef;
use crate::game::{GameDef, OracleDef, Trials};
use crate::protocol::Regime::Expected;
use crate::protocol::{Effort, Error, Limits, Mode, Named, SessionSpec, Span, quoted};
use crate::setup::{RuleDef, RuleValues, Settings, Size, Sizes};

const SIDES: Span = Span::new(2, MAX_SIDE as i64);
const KOMI_VALUES: &str = "a multiple of 0.25 from -1000 to 1000";

/// In the order of [`Ko::ALL`].
const KO_RULES: &[Named] = &[
    Named::new("positional", "No move may bring back an earlier board."),
    Named::new(
        "situational",
        "No move may bring back an earlier board with the same side to move.",
    ),
    Named::new(
        "simple",
        "Only taking back a ko at once is barred, so a game can go round for ever.",
    ),
];

pub static DEF: GameDef = GameDef {
    name: "go",
    title: "Go",
    guide: "Black and White take turns to place a stone. A chain with no empty point beside it is \
        captured, and a move may not repeat a position. Two passes end the game; each side \
        then scores its stones and the points that only they surround, and White adds komi. \
        Stones count as they stand, so capture dead ones first. A move is a point such as E5, \
        with no column I and row 1 at the bottom, or pass.",
    mode: Mode::Watch,
    sizes: Sizes {
        default: Size::new(9, 9),
        width: SIDES,
        height: SIDES,
        square: true,
        usual: &[Size::new(7, 7), Size::new(9, 9), Size::new(13, 13), Size::new(19, 19)],
        named: &[],
        cases: &[],
    },
    rules: &[
        RuleDef {
            name: "komi",
            label: "Komi",
            help: "The points added to White's area. A handicap does not change it.",
            requires: &[],
            values: RuleValues::Text { default: "7.5", takes: KOMI_VALUES },
        },
        RuleDef {
            name: "ko",
            label: "Ko",
            help: "Which repetitions are barred.",
            requires: &[],
            values: RuleValues::Choice(KO_RULES),
        },
        RuleDef {
            name: "suicide",
            label: "Suicide",
            help: "Lets a move take the last liberty of its own group of two stones or more.",
            requires: &[],
            values: RuleValues::Switch { default: false },
        },
        RuleDef {
            name: "handicap",
            label: "Handicap",
            help: "Black stones on the star points, after which White starts. It needs 7 lines, \
                   and above 4 stones an odd number from 9.",
            requires: &[],
            values: RuleValues::int_or_off(2, 9, 0),
        },
    ],
    worlds: &[],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy(
            "Captures or runs from atari, or else gives atari, or else makes shape. It reads \
             nothing, and plays on until only its eyes are left.",
        ),
        AgentDef::search(
            Expected,
            "Monte Carlo tree search with RAVE, priors, and playouts that know ataris and shape. \
             It captures dead stones before it passes.",
        ),
        AgentDef::gated(
            Expected,
            "Greedy, but never into atari or a ladder. A short search replaces a refused move.",
        ),
        AgentDef::grounded(
            Expected,
            "The search, but never into atari or a ladder, and it plays on rather than pass and \
             lose.",
        ),
    ],
    checks: &[checks::KEEPS_EYES, checks::KEEPS_GROUP, checks::SAFE_PASS],
    oracles: &[
        OracleDef {
            name: "quick",
            description: "A tree search over every move, for under 0.1 s: it finds gross errors.",
            effort: Effort::Quick,
        },
        OracleDef {
            name: "deep",
            description: "A tree search over every move, for a second or two.",
            effort: Effort::Deep,
        },
    ],
    trials: Trials { max_steps: 3000, ..Trials::from_opening(2) },
    records: Some(&sgf::FORMAT),
    configure: |settings| Ok(Arc::new(Go::configured(settings)?)),
};

/// Quarters add up exactly in floating point, so a draw is always seen as one.
fn read_komi(text: &str) -> Result<f64, String> {
    let komi = text.parse().ok().filter(|komi: &f64| komi.abs() <= 1000.0 && komi % 0.25 == 0.0);
    komi.ok_or_else(|| format!("komi takes {KOMI_VALUES}, not {}", quoted(text)))
}

impl Ko {
    const ALL: [Self; 3] = [Self::Positional, Self::Situational, Self::Simple];

    fn name(self) -> &'static str {
        &KO_RULES[self as usize].name
    }
}

impl Go {
    /// The game with a spec's size and rules.
    pub fn from_spec(spec: &SessionSpec) -> Result<Self, Error> {
        Self::configured(&Settings::resolve(&DEF, spec, &Limits::default())?)
    }

    fn configured(settings: &Settings) -> Result<Self, Error> {
        let (grid, handicap) =
            (Grid { side: settings.size.width }, settings.int("handicap") as usize);
        if handicap > grid.most_handicap() {
            let (size, most) = (settings.size, grid.most_handicap());
            let message =
                format!("a {size} board has places for {most} handicap stones, not {handicap}");
            return Err(Error::spec("rules.handicap", "bad_rule", message));
        }
        let komi = read_komi(settings.text("komi"))
            .map_err(|problem| Error::spec("rules.komi", "bad_rule", problem))?;
        let ko = Ko::ALL.into_iter().find(|ko| ko.name() == settings.text("ko"));
        let ko = ko.expect("each choice is a rule");
        Ok(Self { grid, komi, ko, suicide: settings.switch("suicide"), handicap })
    }
}
