//! A depth-first search for a way to stay alive and get back on the lanes, where there is no proof.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::grid::{Cell, Direction};
use super::lanes::{self, Lanes, Undo};
use super::position::Position;
use super::rules::CELLS_PER_UNIT;
use crate::worker::{Interrupted, Worker};

/// What follows a move, if no further apple is met. Moves count the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// No line lasts longer than this. More apples would only take up more room.
    Trapped { moves: usize },
    /// The search ended after it had found a line this long.
    Lasts { moves: usize },
    /// The whole body is back on the lanes after this many. That is `certain` unless the apple is
    /// eaten earlier, since the next may fall anywhere.
    Rejoins { moves: usize, certain: bool },
}

impl Escape {
    /// Higher is better.
    pub fn merit(self) -> (u8, isize) {
        match self {
            Self::Trapped { moves } => (0, moves as isize),
            Self::Lasts { moves } => (1, moves as isize),
            Self::Rejoins { moves, .. } => (2, -(moves as isize)),
        }
    }
}

/// One move of the line being tried.
struct Ply {
    head: Cell,
    /// What `entered` held for that cell.
    entered_before: usize,
    undo: Undo,
    has_eaten: bool,
    /// The best last.
    untried: ArrayVec<Direction, 4>,
}

struct Line<'p> {
    start: &'p Position,
    lanes: Lanes,
    /// By cell, when the head last entered it: 1 for the tail at the start, and 0 for never.
    entered: Vec<usize>,
    plies: Vec<Ply>,
}

impl Line<'_> {
    fn push(&mut self, direction: Direction) {
        let (grid, last) = (self.start.grid, self.plies.last());
        let from = last.map_or(self.start.head(), |ply| ply.head);
        let head = from.towards(direction);
        let has_eaten = last.is_some_and(|ply| ply.has_eaten) || self.start.apple() == Some(head);
        let undo = self.lanes.advance(lanes::exit(grid, from, direction));
        let moves = self.plies.len() + 1;
        let entered_before =
            std::mem::replace(&mut self.entered[grid.index(head)], self.start.length() + moves);

        let tail = 1 + moves - usize::from(has_eaten);
        let is_open = |&way: &Direction| {
            grid.step(head, way).is_some_and(|next| self.entered[grid.index(next)] <= tail)
        };
        let mut untried: ArrayVec<_, 4> = direction.onward().into_iter().filter(is_open).collect();
        // Along the lanes if it can, and otherwise close to walls and body, which wastes least room.
        untried.sort_by_key(|&way| {
            let room = grid.neighbours(head.towards(way));
            let room = room.filter(|&cell| self.entered[grid.index(cell)] <= tail).count();
            (self.lanes.sound_length_after(lanes::exit(grid, head, way)), Reverse(room))
        });
        self.plies.push(Ply { head, entered_before, undo, has_eaten, untried });
    }

    /// The next move to try, after taking back those that have none left.
    fn backtrack(&mut self) -> Option<Direction> {
        loop {
            if let Some(direction) = self.plies.last_mut()?.untried.pop() {
                return Some(direction);
            }
            let ply = self.plies.pop()?;
            self.entered[self.start.grid.index(ply.head)] = ply.entered_before;
            self.lanes.retreat(ply.undo);
        }
    }
}

/// Searches on from a move that does not crash, for `nodes` beyond one straight line's worth.
pub fn search(
    start: &Position,
    first: Direction,
    nodes: u64,
    worker: &mut Worker,
) -> Result<Escape, Interrupted> {
    let (grid, length) = (start.grid, start.length());
    worker.spend((grid.area() / CELLS_PER_UNIT) as u64)?;
    let mut entered = vec![0; grid.area()];
    start.body().zip(1..).for_each(|(cell, time)| entered[grid.index(cell)] = time);
    let mut line = Line { start, lanes: start.lanes().clone(), entered, plies: Vec::new() };

    let (horizon, mut longest, mut direction) = (2 * length + 16, 0, first);
    for _ in 0..nodes + horizon as u64 {
        worker.spend(1)?;
        let had_eaten = line.plies.last().is_some_and(|ply| ply.has_eaten);
        line.push(direction);
        let moves = line.plies.len();
        if line.lanes.sound_length() >= length + usize::from(line.plies[moves - 1].has_eaten) {
            return Ok(Escape::Rejoins { moves, certain: !had_eaten });
        }
        longest = longest.max(moves);
        if moves == horizon {
            break;
        }
        let Some(next) = line.backtrack() else { return Ok(Escape::Trapped { moves: longest }) };
        direction = next;
    }
    Ok(Escape::Lasts { moves: longest })
}
