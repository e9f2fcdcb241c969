//! Finds a layout by repair, for a given position whose layouts are too many to count.

use super::Allowance;
use crate::games::minesweeper::field::{Field, Status};
use crate::games::minesweeper::grid::Cell;
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker, within_budget};

/// The share of repairs that are made blindly, to get out of dead ends.
const NOISE: f64 = 0.2;
const BASE_WORK: usize = 80_000;
const WORK_PER_CELL: usize = 40;

/// Mines on the cells next to numbers, which may not fit them yet.
struct Draft<'f> {
    field: &'f Field,
    is_mine: Vec<bool>,
    placed: isize,
    /// By clue, its mines beyond those that it needs.
    excess: Vec<i32>,
    /// Every clue that is not met, and some that have been since.
    suspects: Vec<Cell>,
}

impl Draft<'_> {
    fn change(&self, cell: Cell) -> i32 {
        if self.is_mine[cell] { -1 } else { 1 }
    }

    /// How much nearer to met the clues would be with this cell flipped.
    fn gain(&self, cell: Cell) -> i32 {
        let excesses = self.field.numbers_around(cell).map(|clue| self.excess[clue]);
        excesses.map(|excess| excess.abs() - (excess + self.change(cell)).abs()).sum()
    }

    fn flip(&mut self, cell: Cell) {
        let change = self.change(cell);
        self.is_mine[cell] ^= true;
        self.placed += change as isize;
        for clue in self.field.numbers_around(cell) {
            self.suspects.extend((self.excess[clue] == 0).then_some(clue));
            self.excess[clue] += change;
        }
    }

    fn unmet_clue(&mut self, rng: &mut Rng) -> Option<Cell> {
        while !self.suspects.is_empty() {
            let place = rng.below(self.suspects.len());
            if self.excess[self.suspects[place]] != 0 {
                return Some(self.suspects[place]);
            }
            self.suspects.swap_remove(place);
        }
        None
    }

    /// Flips a cell beside a clue, to bring it nearer to met. `wanted` is the sign of the change
    /// that the total needs.
    fn repair(&mut self, clue: Cell, wanted: i32, rng: &mut Rng) {
        let (change, is_blind) = (-self.excess[clue].signum(), rng.chance(NOISE));
        let cells = self.field.unknown_around(clue).filter(|&cell| self.change(cell) == change);
        let merit = |&cell: &Cell| {
            // A mine that serves many clues lowers the total, and one that serves few raises it.
            let served = self.field.numbers_around(cell).count() as i32;
            if is_blind { (0, 0) } else { (self.gain(cell), -wanted * change * served) }
        };
        let cell = rng.best_by_key(cells, merit).expect("a clue has room for its mines");
        self.flip(cell);
    }
}

/// All the mines of some layout that fits, if one is found. Layouts are not equally likely.
pub fn fit(
    field: &Field,
    rng: &mut Rng,
    worker: &mut Worker,
) -> Result<Option<Vec<Cell>>, Interrupted> {
    let (mut interior, frontier): (Vec<_>, Vec<_>) =
        field.cells_with(Status::Unknown).partition(|&cell| field.is_interior(cell));
    let slots = field.grid.slots();
    let mut draft = Draft {
        field,
        is_mine: vec![false; slots],
        placed: 0,
        excess: (0..slots).map(|cell| -field[cell].need()).collect(),
        suspects: field.cells_with(Status::Open).collect(),
    };
    let density = field.mines_left as f64 / field.unknown as f64;
    frontier.iter().filter(|_| rng.chance(density)).for_each(|&cell| draft.flip(cell));
    let allowance = &mut Allowance::new(worker, (BASE_WORK + WORK_PER_CELL * slots) as u64);
    while within_budget(allowance.spend(2))?.is_some() {
        let rest = field.mines_left - draft.placed;
        let wanted = i32::from(rest > interior.len() as isize) - i32::from(rest < 0);
        if let Some(clue) = draft.unmet_clue(rng) {
            draft.repair(clue, wanted, rng);
        } else if wanted == 0 {
            rng.shuffle(&mut interior);
            let placed = frontier.iter().copied().filter(|&cell| draft.is_mine[cell]);
            let mines = field.cells_with(Status::Mine).chain(placed);
            return Ok(Some(mines.chain(interior.into_iter().take(rest as usize)).collect()));
        } else {
            let cell = *rng.pick(&frontier);
            if draft.change(cell) == wanted {
                draft.flip(cell);
            }
        }
    }
    Ok(None)
}
