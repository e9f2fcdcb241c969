//! Places where the mines can lie in two ways that no number elsewhere tells apart.
//!
//! Half of such layouts are lost whatever is played. So a guess that is fatal only in them costs
//! nothing, and is best taken at once for what it reveals; one that is partly so is cheaper than its
//! risk suggests.

use std::collections::BTreeMap;

use super::count;
use crate::games::minesweeper::field::{Field, Status};
use crate::games::minesweeper::grid::Cell;
use crate::games::minesweeper::solver::{Allowance, Count, Odds};
use crate::worker::{Halt, Interrupted, within_budget};

/// A shape with more of its walls still in doubt is too unlikely to be worth a count.
const MOST_OPEN_WALLS: usize = 2;

/// Rows down and columns right of a shape's first cell.
type Offsets = &'static [(isize, isize)];

struct Shape {
    /// The mines are in all of one side and none of the other.
    sides: [Offsets; 2],
    /// The cells that would tell the sides apart, unless they are mines or off the board.
    walls: Offsets,
}

const SHAPES: [Shape; 3] = [
    Shape {
        sides: [&[(0, 0)], &[(0, 1)]],
        walls: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Shape {
        sides: [&[(0, 0)], &[(1, 0)]],
        walls: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Shape {
        sides: [&[(0, 0), (1, 1)], &[(0, 1), (1, 0)]],
        walls: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

/// A shape at a place where it could come about: the unknown cells that it involves, each with
/// whether it is a mine in one of the two ways.
struct Site {
    cells: Vec<(Cell, bool)>,
    /// How many of the cells, from the first, are walls.
    open_walls: usize,
}

impl Shape {
    fn site(&self, field: &Field, first: Cell) -> Option<Site> {
        let at = |offsets: Offsets| {
            offsets.iter().map(move |&(down, right)| field.grid.offset(first, down, right))
        };
        let is_unknown = |cell: &Cell| field[*cell].status == Status::Unknown;
        let members = || at(self.sides[0]).chain(at(self.sides[1]));
        let open_walls = at(self.walls).filter(is_unknown).count();
        let is_possible = open_walls <= MOST_OPEN_WALLS
            && members().all(|cell| is_unknown(&cell))
            && at(self.walls).all(|wall| field[wall].status != Status::Open)
            && (open_walls == 0 || members().any(|cell| !field.is_interior(cell)));
        is_possible.then(|| {
            let mines = at(self.walls).filter(is_unknown).chain(at(self.sides[0]));
            let clear = at(self.sides[1]).map(|cell| (cell, false));
            Site { cells: mines.map(|cell| (cell, true)).chain(clear).collect(), open_walls }
        })
    }
}

pub struct CoinFlips {
    /// Cells that are mines only as part of a coin flip.
    pub unavoidable: Vec<Cell>,
    /// By cell, the share of layouts that would be lost later to coin flips that it is part of.
    pub relief: Vec<f64>,
}

impl CoinFlips {
    /// Finds as many as the allowance covers, in a field with no safe cell.
    pub fn find(
        field: &Field,
        odds: &Odds,
        layouts: Count,
        allowance: &mut Allowance,
    ) -> Result<Self, Interrupted> {
        let mut flips = Self { unavoidable: Vec::new(), relief: vec![0.0; field.grid.slots()] };
        within_budget(flips.search(field, odds, layouts, allowance))?;
        flips.unavoidable.sort_unstable();
        flips.unavoidable.dedup();
        Ok(flips)
    }

    fn search(
        &mut self,
        field: &Field,
        odds: &Odds,
        layouts: Count,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        allowance.spend(field.unknown / 3)?;
        self.unavoidable = closed_chains(field);
        let sites_at = |cell| SHAPES.iter().filter_map(move |shape| shape.site(field, cell));
        let mut sites: Vec<_> = field.cells_with(Status::Unknown).flat_map(sites_at).collect();
        sites.sort_by_key(|site| site.open_walls);
        for Site { cells, open_walls } in sites {
            allowance.spend(5 + field.grid.slots() / 200)?;
            let Some(supposed) = field.supposing(cells.iter().copied()) else { continue };
            let share = count(&supposed, allowance)?.1.over(layouts);
            for (place, &(cell, _)) in cells.iter().enumerate() {
                self.relief[cell] += share;
                if place >= open_walls && share >= odds.risk[cell] * (1.0 - 1e-9) {
                    self.unavoidable.push(cell);
                }
            }
        }
        Ok(())
    }
}

/// The cells of chains in which mines and safe cells must alternate, and whose two ways look the
/// same from every cell outside.
fn closed_chains(field: &Field) -> Vec<Cell> {
    let is_link = |&clue: &Cell| field[clue].unknown.count_ones() == 2;
    let (mut closed, mut signs) = (Vec::new(), vec![0; field.grid.slots()]);
    for link in field.cells_with(Status::Open).filter(is_link) {
        let Some(first) = field.unknown_around(link).find(|&cell| signs[cell] == 0) else {
            continue;
        };
        signs[first] = 1;
        let (mut chain, mut followed) = (vec![first], 0);
        // By cell, how much its number differs between the two ways.
        let mut differences = BTreeMap::<Cell, i32>::new();
        while let Some(&cell) = chain.get(followed) {
            followed += 1;
            for neighbour in field.grid.around(cell) {
                *differences.entry(neighbour).or_default() += signs[cell];
            }
            let links = field.numbers_around(cell).filter(is_link);
            for partner in links.flat_map(|link| field.unknown_around(link)) {
                if signs[partner] == 0 {
                    signs[partner] = -signs[cell];
                    chain.push(partner);
                }
            }
        }
        chain.iter().for_each(|cell| _ = differences.remove(cell));
        let is_blind = |(&cell, &difference): (&Cell, &i32)| {
            difference == 0 || matches!(field[cell].status, Status::Mine | Status::Outside)
        };
        if chain.iter().map(|&cell| signs[cell]).sum::<i32>() == 0
            && differences.iter().all(is_blind)
        {
            closed.extend(chain);
        }
    }
    closed
}
