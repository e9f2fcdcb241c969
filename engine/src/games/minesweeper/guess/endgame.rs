//! Exact play when few layouts are left: the guess after which the most of them can be won.

use std::cmp::Reverse;
use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::count;
use crate::bits::members;
use crate::games::minesweeper::field::Field;
use crate::games::minesweeper::grid::Cell;
use crate::games::minesweeper::solver::{Allowance, Count, MOST_LISTED_CELLS};
use crate::rng::Rng;
use crate::worker::Halt;

/// A search is not begun with less work than this for each layout, since it would seldom finish.
const WORK_PER_LAYOUT: f64 = 60.0;
const MOST_LAYOUTS: f64 = u16::MAX as f64;
/// What a cell shows in a layout that has a mine there.
const MINE: usize = 9;

/// An index into the list of layouts.
type Layout = u16;
/// How many layouts of a set show each number in one cell, and last how many have a mine there.
type Spread = [u16; MINE + 1];

/// Cells are named by their place in `cells`, and sets of them are masks.
pub struct Endgame {
    cells: Vec<Cell>,
    /// By place and then by layout.
    shown: Vec<Vec<u8>>,
    /// By layout. A set is known by the sum of its keys.
    keys: Vec<u64>,
    solved: HashMap<u64, usize>,
}

impl Endgame {
    /// Lists the `layouts` of a field with no safe cell, unless they are too many for the allowance.
    pub fn new(field: &Field, layouts: Count, allowance: &mut Allowance) -> Result<Self, Halt> {
        let affordable = MOST_LAYOUTS.min(allowance.left() as f64 / WORK_PER_LAYOUT);
        if field.unknown > MOST_LISTED_CELLS || layouts.get() > affordable {
            return Err(Halt::BudgetSpent);
        }
        let (cells, masks) = count(field, allowance)?.0.list().ok_or(Halt::BudgetSpent)?;
        allowance.spend(masks.len() * (1 + cells.len() / 16))?;
        let column = |(place, &cell): (usize, &Cell)| {
            let around = field.grid.around(cell);
            let near = (0..cells.len()).filter(|&other| around.contains(&cells[other]));
            let near: u64 = near.map(|other| 1 << other).sum();
            let shown = |mask: &u64| match mask >> place & 1 {
                0 => (mask & near).count_ones() as u8,
                _ => MINE as u8,
            };
            masks.iter().map(shown).collect()
        };
        let shown = cells.iter().enumerate().map(column).collect();
        let rng = &mut Rng::keyed(0, 0);
        let keys = masks.iter().map(|_| rng.bits()).collect();
        Ok(Self { cells, shown, keys, solved: HashMap::new() })
    }

    pub fn layouts(&self) -> usize {
        self.keys.len()
    }

    fn everything(&self) -> (Vec<Layout>, u64) {
        ((0..self.layouts() as Layout).collect(), (1 << self.cells.len()) - 1)
    }

    /// The best cell to open, unless no cell can tell anything.
    pub fn best(&mut self, allowance: &mut Allowance) -> Result<Option<Cell>, Halt> {
        let (set, places) = self.everything();
        Ok(self.search(&set, places, allowance)?.1.map(|place| self.cells[place]))
    }

    /// Each unknown cell, with the layouts that best play wins after opening it.
    pub fn rate_all(&mut self, allowance: &mut Allowance) -> Result<Vec<(Cell, usize)>, Halt> {
        let (set, places) = self.everything();
        let rate = |place| {
            let spread = self.spread(&set, place);
            Ok((self.cells[place], self.open(&set, place, &spread, places, 0, allowance)?))
        };
        members(places).map(rate).collect()
    }

    fn spread(&self, set: &[Layout], place: usize) -> Spread {
        let (shown, mut spread) = (&self.shown[place], Spread::default());
        set.iter().for_each(|&layout| spread[usize::from(shown[usize::from(layout)])] += 1);
        spread
    }

    /// How many layouts of `set` best play wins. Only `places` may still tell any of them apart.
    fn wins(
        &mut self,
        set: &[Layout],
        places: u64,
        allowance: &mut Allowance,
    ) -> Result<usize, Halt> {
        if set.len() == 1 {
            return Ok(1);
        }
        let keys = set.iter().map(|&layout| self.keys[usize::from(layout)]);
        let key = keys.fold(0, u64::wrapping_add);
        if let Some(&wins) = self.solved.get(&key) {
            return Ok(wins);
        }
        let (wins, _) = self.search(set, places, allowance)?;
        self.solved.insert(key, wins);
        Ok(wins)
    }

    /// The same, with the place to open.
    fn search(
        &mut self,
        set: &[Layout],
        mut places: u64,
        allowance: &mut Allowance,
    ) -> Result<(usize, Option<usize>), Halt> {
        allowance.spend(2 + (set.len() + 8) * places.count_ones() as usize / 80)?;
        let mut guesses = ArrayVec::<(usize, Spread), MOST_LISTED_CELLS>::new();
        for place in members(places) {
            let spread = self.spread(set, place);
            if spread[..MINE].iter().filter(|&&layouts| layouts > 0).count() < 2 {
                // A cell that can show only one number may as well wait until it is safe.
                places &= !(1 << place);
            } else if spread[MINE] == 0 {
                return Ok((self.open(set, place, &spread, places, 0, allowance)?, Some(place)));
            } else {
                guesses.push((place, spread));
            }
        }
        guesses.sort_unstable_by_key(|&(place, spread)| (spread[MINE], place));
        // With nothing to learn, one layout can be bet on.
        let mut best = (usize::from(guesses.is_empty()), None);
        for (place, spread) in &guesses {
            if set.len() - usize::from(spread[MINE]) <= best.0 {
                break;
            }
            let wins = self.open(set, *place, spread, places, best.0, allowance)?;
            if wins > best.0 {
                best = (wins, Some(*place));
            }
        }
        Ok(best)
    }

    /// The wins after opening `place`, or no more than `to_beat` once that cannot be beaten.
    fn open(
        &mut self,
        set: &[Layout],
        place: usize,
        spread: &Spread,
        places: u64,
        to_beat: usize,
        allowance: &mut Allowance,
    ) -> Result<usize, Halt> {
        allowance.spend(1 + set.len() / 16)?;
        let mut numbers: ArrayVec<_, MINE> = (0..MINE).filter(|&shown| spread[shown] > 0).collect();
        numbers.sort_unstable_by_key(|&number| (Reverse(spread[number]), number));
        let mut at_most = set.len() - usize::from(spread[MINE]);
        let mut part = Vec::with_capacity(at_most);
        for number in numbers {
            if at_most <= to_beat {
                break;
            }
            let shown = &self.shown[place];
            part.clear();
            part.extend(set.iter().filter(|&&layout| shown[usize::from(layout)] == number as u8));
            at_most -= part.len() - self.wins(&part, places & !(1 << place), allowance)?;
        }
        Ok(at_most)
    }
}
