use std::cell::Cell;
use std::collections::HashMap;

use super::super::grid::{Custom, Standard};
use super::*;
use crate::worker::{Interrupted, Worker};

/// The most empty cells that the minimax is asked to fill.
const MOST_EMPTY: usize = 13;

/// A seeded linear congruential generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

/// The rules on a plain array, sharing nothing with the bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    width: usize,
    height: usize,
    played: usize,
    /// Whether each stone is the first player's, by column and level.
    cells: [[Option<bool>; MAX_SIDE]; MAX_SIDE],
}

impl Board {
    fn empty(grid: impl Grid) -> Self {
        Self { width: grid.width(), height: grid.height(), played: 0, cells: Default::default() }
    }

    /// A position with `empty` cells left and no four, reached by random moves.
    fn random(grid: impl Grid, empty: usize, dice: &mut Dice) -> Self {
        let mut board = Self::empty(grid);
        while board.played + empty < grid.area() {
            let quiet: Vec<_> = board.moves().filter(|&(_, won)| !won).map(|(b, _)| b).collect();
            // Mostly avoid leaving a win, or nearly every position would be decided at once.
            let mut choices = quiet.clone();
            choices.retain(|next| next.moves().all(|(_, won)| !won));
            if choices.is_empty() || dice.below(16) == 0 {
                choices = quiet;
            }
            board = match choices.len() {
                0 => Self::empty(grid),
                len => choices[dice.below(len)],
            };
        }
        board
    }

    fn mover(&self) -> bool {
        self.played.is_multiple_of(2)
    }

    /// The board after each move, and whether the move won.
    fn moves(&self) -> impl Iterator<Item = (Self, bool)> {
        (0..self.width).filter_map(|column| {
            let level = (0..self.height).find(|&level| self.cells[column][level].is_none())?;
            let mut next = Self { played: self.played + 1, ..*self };
            next.cells[column][level] = Some(self.mover());
            Some((next, next.has_four_through(column, level)))
        })
    }

    fn has_four_through(&self, column: usize, level: usize) -> bool {
        let at = |across: isize, up: isize| {
            let stones = self.cells.get(column.checked_add_signed(across)?)?;
            *stones.get(level.checked_add_signed(up)?)?
        };
        let run =
            |across, up| (1_isize..).take_while(|n| at(n * across, n * up) == at(0, 0)).count();
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|&(x, y)| run(x, y) + run(-x, -y) >= 3)
    }

    fn minimax(&self, seen: &mut HashMap<Self, i32>) -> i32 {
        if self.moves().any(|(_, won)| won) {
            return (self.width * self.height + 1 - self.played) as i32 / 2;
        }
        if let Some(&score) = seen.get(self) {
            return score;
        }
        let score = self.moves().map(|(next, _)| -next.minimax(seen)).max().unwrap_or(0);
        seen.insert(*self, score);
        score
    }

    fn stones<G: Grid>(&self, grid: G) -> Stones<G::Bits> {
        let mut stones = Stones::default();
        for (column, cells) in self.cells.iter().enumerate() {
            for (level, &owner) in cells.iter().map_while(Option::as_ref).enumerate() {
                stones.occupied = stones.occupied | grid.cell(column, level);
                if owner == self.mover() {
                    stones.mover = stones.mover | grid.cell(column, level);
                }
            }
        }
        stones
    }
}

fn with_solver<G: Grid, T>(grid: G, mut worker: Worker, ask: impl FnOnce(Solver<G>) -> T) -> T {
    let (meter, table) = worker.search(u64::MAX).unwrap();
    ask(Solver::new(grid, meter, table))
}

/// Puts every question to one solver, so that each meets what the others left in the table.
fn check_against_minimax(grid: impl Grid, rounds: usize) {
    let mut dice = Dice((grid.width() * 10 + grid.height()) as u64);
    with_solver(grid, Worker::patient(), |mut solver| {
        for empty in (0..=MOST_EMPTY).cycle().take(rounds * (MOST_EMPTY + 1)) {
            let board = Board::random(grid, empty, &mut dice);
            let (stones, score) = (board.stones(grid), board.minimax(&mut HashMap::new()));
            let any = dice.below(25) as i32 - 12;
            for target in [any, score + 1, score, i32::MIN, i32::MAX] {
                assert_eq!(solver.reaches(stones, target), Ok(score >= target), "{board:?}");
            }
            assert_eq!(solver.solve(stones), Ok(score), "{board:?}");
            let afresh = with_solver(grid, Worker::patient(), |mut fresh| fresh.solve(stones));
            assert_eq!(afresh, Ok(score), "{board:?}");
        }
    });
}

/// Positions that take a real search, with their scores and the nodes that those took.
fn middle_games() -> impl Iterator<Item = (Stones<u64>, i32, u64)> {
    let mut dice = Dice(1);
    (0..8).map(move |_| {
        let stones = Board::random(Standard, 31, &mut dice).stones(Standard);
        with_solver(Standard, Worker::patient(), |mut solver| {
            (stones, solver.solve(stones).unwrap(), solver.meter().nodes())
        })
    })
}

#[test]
fn agrees_with_minimax_on_the_standard_grid() {
    check_against_minimax(Standard, 40);
}

#[test]
fn agrees_with_minimax_on_every_size() {
    for width in 4..=MAX_SIDE {
        for height in 4..=MAX_SIDE {
            check_against_minimax(Custom::new(width, height), 2);
        }
    }
}

#[test]
fn small_empty_boards_have_their_known_scores() {
    for (width, height, score) in [(4, 4, 0), (5, 4, 0), (4, 5, 0), (5, 5, 0), (6, 4, -1)] {
        let grid = Custom::new(width, height);
        let found = with_solver(grid, Worker::patient(), |mut s| s.solve(Stones::default()));
        assert_eq!(found, Ok(score), "{width}x{height}");
    }
}

#[test]
fn a_short_win_is_cheap_to_rule_out() {
    with_solver(Standard, Worker::patient(), |mut solver| {
        solver.meter().allow(50);
        assert_eq!(solver.reaches(Stones::default(), Standard.win_score(4)), Ok(false));
    });
}

#[test]
fn every_processor_visits_the_same_nodes() {
    for (stones, score, nodes) in middle_games() {
        with_solver(Standard, Worker::patient(), |mut solver| {
            solver.cpu = Cpu::PLAIN;
            assert_eq!((solver.solve(stones), solver.meter().nodes()), (Ok(score), nodes));
        });
    }
}

#[test]
fn answers_survive_spent_budgets() {
    for (stones, score, _) in middle_games() {
        with_solver(Standard, Worker::patient(), |mut solver| {
            let answer = (0..).find_map(|attempt| {
                solver.meter().allow(attempt * attempt);
                solver.solve(stones).inspect_err(|&halt| assert_eq!(halt, Halt::BudgetSpent)).ok()
            });
            assert_eq!(answer, Some(score));
        });
    }
}

#[test]
fn answers_survive_interruptions() {
    for (stones, score, _) in middle_games() {
        // Every third call also catches the table in the middle of growing.
        let calls = Cell::new(0_u32);
        let checkpoint = || {
            calls.set(calls.get() + 1);
            if calls.get().is_multiple_of(3) { Err(Interrupted) } else { Ok(()) }
        };
        with_solver(Standard, Worker::new(&checkpoint), |mut solver| {
            let answer = (0..100_000).find_map(|_| solver.solve(stones).ok());
            assert_eq!(answer, Some(score));
        });
    }
}
