//! The rule options, and the game that they set up.

use std::sync::Arc;

use super::cells::Cells;
use super::grid::{DIRECTIONS, Grid};
use super::rules::{Hexxagon, Position};
use super::{DEF, NARROW_SIDE, Narrow, Wide};
use crate::game::AnyGame;
use crate::loops;
use crate::protocol::{Error, Layout, Named, quoted};
use crate::setup::{RuleDef, RuleValues, Settings};

pub(super) const RULES: &[RuleDef] = &[
    RuleDef {
        name: "board",
        label: "Board",
        help: "Where the holes are. Pieces may jump over a hole, but never land in one.",
        requires: &[],
        values: RuleValues::Choice(&[
            Named::new("classic", "Three holes around the centre."),
            Named::new("plain", "No holes."),
            Named::new("donut", "One wide hole in the middle."),
        ]),
    },
    RuleDef {
        name: "start",
        label: "Start",
        help: "Where the pieces begin.",
        requires: &[],
        values: RuleValues::Choice(&[
            Named::new("corners", "Each side has every other corner."),
            Named::new("ring", "The sides share the whole rim, alternating along each edge."),
        ]),
    },
    RuleDef {
        name: "holes",
        label: "More holes",
        help: "Holes besides the board's own. With the plain board they are the only ones.",
        requires: &[],
        values: RuleValues::Text { default: "", takes: "a list of cells, such as c3,e5" },
    },
    RuleDef {
        name: "layout",
        label: "Layout",
        help: "How the board is drawn. Cells keep their names.",
        requires: &[],
        values: RuleValues::Choice(&[
            Named::new("flat", "Cells have an edge on top, and letters name columns."),
            Named::new("pointy", "Cells have a corner on top, and letters name rows."),
        ]),
    },
    RuleDef {
        name: "stall_plies",
        label: "Stall limit",
        help: "The game ends, and the pieces are counted, after this many plies without a clone.",
        requires: &[],
        values: RuleValues::int(1, 1000, 100),
    },
    loops::RULE,
];

fn board_holes<const W: usize>(grid: &Grid<W>, board: &str) -> Cells<W> {
    match board {
        "classic" => DIRECTIONS.iter().skip(1).step_by(2).map(|&at| grid.off_centre(at)).collect(),
        "donut" => {
            let centre = Cells::only(grid.off_centre((0, 0)));
            (1..grid.side / 2).fold(centre, |hole, _| hole | grid.beside(hole))
        }
        _ => Cells::NONE,
    }
}

/// Each seat's pieces. A sixth of a turn swaps the two, so neither has the better cells.
fn starting_pieces<const W: usize>(grid: &Grid<W>, start: &str) -> [Cells<W>; 2] {
    let (mut pieces, radius) = ([Cells::NONE; 2], grid.side as isize - 1);
    for (edge, corner) in DIRECTIONS.into_iter().enumerate() {
        let onwards = DIRECTIONS[(edge + 2) % 6];
        for step in 0..if start == "ring" { radius } else { 1 } {
            let at = (radius * corner.0 + step * onwards.0, radius * corner.1 + step * onwards.1);
            let owned = &mut pieces[(edge + step as usize) % 2];
            *owned = *owned | Cells::only(grid.off_centre(at));
        }
    }
    pieces
}

/// A side, and a value for each of the rule options.
#[derive(Clone, Copy, Debug)]
pub struct Variant<'a> {
    pub side: usize,
    pub board: &'a str,
    pub start: &'a str,
    pub holes: &'a str,
    pub layout: Layout,
    pub stall_plies: u16,
}

pub(super) fn configure(settings: &Settings) -> Result<Arc<dyn AnyGame>, Error> {
    let variant = Variant {
        side: settings.size.width,
        board: settings.text("board"),
        start: settings.text("start"),
        holes: settings.text("holes"),
        layout: if settings.text("layout") == "flat" { Layout::Flat } else { Layout::Pointy },
        stall_plies: settings.int("stall_plies") as u16,
    };
    Ok(match variant.side {
        ..=NARROW_SIDE => loops::configured(Narrow::new(variant)?, &DEF, settings),
        _ => loops::configured(Wide::new(variant)?, &DEF, settings),
    })
}

impl<const W: usize> Hexxagon<W> {
    /// # Panics
    /// If the side needs more than `W` words.
    pub fn new(variant: Variant) -> Result<Self, Error> {
        let Variant { side, board, start, holes, layout, stall_plies } = variant;
        let grid = Grid::new(side);
        let [ruby, pearl] = starting_pieces(&grid, start);
        let mut empty = grid.hexagon - ruby - pearl - board_holes(&grid, board);

        let refuse = |message: String| Error::spec("rules.holes", "bad_rule", message);
        let names = holes.split(|symbol: char| symbol == ',' || symbol.is_whitespace());
        for name in names.filter(|name| !name.is_empty()) {
            let unfit = |why: &str| refuse(format!("{} cannot be a hole: {why}", quoted(name)));
            let hole = grid.named(name).map_err(|problem| unfit(&problem))?;
            if (ruby | pearl).has(hole) {
                return Err(unfit("a piece starts there"));
            }
            empty = empty - Cells::only(hole);
        }

        let start = Position { mover: ruby, rival: pearl, empty, seat: 0, plies_left: stall_plies };
        let game = Self { grid: Arc::new(grid), start, stall_plies, layout };
        if game.is_over(&start) {
            return Err(refuse("the holes leave neither side a move".into()));
        }
        Ok(game)
    }
}
