//! The world: laying the mines, and moving them under a click.
//!
//! The state always holds a layout that fits the numbers. The adversary changes it only to end the
//! game, so in a mixed world the clicks that it leaves alone still meet fair odds.

use super::field::{Field, Status};
use super::grid::{Cell, Grid};
use super::rules::{Click, Minesweeper, Pending, State, mines_around};
use super::solver::{Census, fit};
use crate::game::Chance;
use crate::rng::{Rng, WorldRng};
use crate::worker::{Interrupted, Worker};
use crate::world::RANDOM;

const KEEP: &str = "keep";

/// Where the mines are from now on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Laying {
    Keep,
    Mines(Box<[Cell]>),
}

fn by_cell(grid: Grid, mines: &[Cell]) -> Vec<bool> {
    let mut is_mine = vec![false; grid.slots()];
    mines.iter().for_each(|&mine| is_mine[mine] = true);
    is_mine
}

impl Minesweeper {
    /// The work that the world may put into one count of the layouts.
    pub(super) fn world_budget(&self) -> u64 {
        120_000 + 8 * self.grid.area() as u64
    }

    /// Readies a state whose numbers were given, or says why no layout fits them.
    pub(super) fn admit(&self, state: &mut State) -> Result<(), String> {
        let (field, worker) = (&state.field, &mut Worker::patient());
        let stopped = |stop: Interrupted| stop.to_string();
        let census = Census::take(field, self.world_budget(), worker).map_err(stopped)?;
        if let Some(cell) = census.deadlock() {
            return Err(format!(
                "the numbers around {} contradict each other",
                self.grid.name(cell)
            ));
        }
        let known = (self.mines as isize - field.mines_left) as usize;
        let (least, most) = census.mine_bounds();
        let (least, most, mines) = (known + least, known + most, self.mines);
        if mines < least {
            return Err(format!("its numbers need at least {least} mines, but mines is {mines}"));
        } else if mines > most {
            return Err(format!("it has room for at most {most} mines, but mines is {mines}"));
        }
        match census.layouts() {
            Some(layouts) if layouts.is_zero() => {
                return Err(format!("no layout of just {mines} mines fits its numbers"));
            }
            Some(_) => {}
            // This layout proves that there is one, and stands if the world finds no other.
            None => {
                let found = fit(field, &mut Rng::keyed(0, 0), worker);
                let found = found.map_err(stopped)?.ok_or(
                    "its numbers are too entangled to check, and no layout was found to fit them",
                )?;
                state.is_mine = by_cell(self.grid, &found);
            }
        }
        state.pending = Some(Pending::Position);
        Ok(())
    }

    fn spares(&self, first_click: Cell, cell: Cell) -> bool {
        cell == first_click
            || (self.starts_with_opening && self.grid.around(first_click).contains(&cell))
    }

    fn first_layout(&self, click: Cell, rng: &mut WorldRng) -> Laying {
        let mut cells: Vec<_> =
            self.grid.cells().filter(|&cell| !self.spares(click, cell)).collect();
        rng.shuffle(&mut cells);
        Laying::Mines(cells[..self.mines].into())
    }

    fn layout_for_position(
        &self,
        field: &Field,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Laying, Interrupted> {
        let mut mines = Census::take(field, self.world_budget(), worker)?.sample(rng);
        if mines.is_none() {
            let rng = &mut Rng::keyed(rng.bits() as i64, 0);
            mines = fit(field, rng, worker)?;
        }
        Ok(mines.map_or(Laying::Keep, |mines| Laying::Mines(mines.into())))
    }

    /// A layout with a mine under the click, if one can be found.
    fn ambush(
        &self,
        state: &State,
        click: Click,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Laying, Interrupted> {
        let (field, mut targets) = (&state.field, click.targets(&state.field));
        if targets.iter().any(|&cell| state.is_mine[cell]) {
            return Ok(Laying::Keep);
        }
        targets.retain(|cell| field[*cell].status == Status::Unknown);
        for mined in targets.into_iter().filter_map(|cell| field.supposing([(cell, true)])) {
            if let Some(mines) = Census::take(&mined, self.world_budget(), worker)?.sample(rng) {
                return Ok(Laying::Mines(mines.into()));
            }
        }
        Ok(Laying::Keep)
    }

    /// Whether the world could lay these mines now.
    fn allows(&self, state: &State, mines: &[Cell]) -> bool {
        let (field, is_mine) = (&state.field, by_cell(self.grid, mines));
        let is_met = |cell: Cell| {
            !is_mine[cell] && mines_around(self.grid, &is_mine, cell) == field[cell].number
        };
        mines.len() == self.mines
            && match state.pending {
                Some(Pending::Click(first)) if field.opened == 0 => {
                    mines.iter().all(|&mine| !self.spares(first.cell, mine))
                }
                _ => field.cells_with(Status::Open).all(is_met),
            }
    }
}

impl Chance<Minesweeper> for Laying {
    fn draw(
        game: &Minesweeper,
        state: &State,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        match state.pending.expect("the world is next") {
            Pending::Position => game.layout_for_position(&state.field, rng, worker),
            Pending::Click(first) if state.field.opened == 0 => {
                worker.spend(game.grid.area() as u64 / 4)?;
                Ok(game.first_layout(first.cell, rng))
            }
            Pending::Click(_) if mode == RANDOM => Ok(Self::Keep),
            Pending::Click(click) => game.ambush(state, click, rng, worker),
        }
    }

    fn apply(&self, game: &Minesweeper, state: &mut State) {
        if let Self::Mines(mines) = self {
            state.is_mine = by_cell(game.grid, mines);
        }
        if let Some(Pending::Click(click)) = state.pending.take() {
            state.carry_out(click);
        }
    }

    /// `keep`, or a hex digit for every four cells in reading order, the first as its lowest bit.
    fn write(&self, game: &Minesweeper, _: &State) -> String {
        let Self::Mines(mines) = self else { return KEEP.to_owned() };
        let (is_mine, cells) = (by_cell(game.grid, mines), Vec::from_iter(game.grid.cells()));
        let digit = |four: &[Cell]| {
            let value = four.iter().rfold(0, |value, &cell| 2 * value + u32::from(is_mine[cell]));
            char::from_digit(value, 16).expect("four bits make a hex digit")
        };
        cells.chunks(4).map(digit).collect()
    }

    fn read(game: &Minesweeper, state: &State, text: &str) -> Option<Self> {
        state.pending?;
        if text == KEEP {
            return (!state.is_mine.is_empty()).then_some(Self::Keep);
        }
        let digits: Vec<_> = text.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
        let mut marks = digits.iter().flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1));
        let mines: Box<[_]> = game.grid.cells().filter(|_| marks.next() == Some(1)).collect();
        let is_whole = digits.len() == game.grid.area().div_ceil(4) && marks.all(|mark| mark == 0);
        (is_whole && game.allows(state, &mines)).then_some(Self::Mines(mines))
    }
}
