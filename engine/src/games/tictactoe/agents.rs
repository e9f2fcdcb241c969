//! The rule of thumb, and the position as a node of the shared search.

use super::rules::{LINES, has_line, members};
use super::{Cell, Position, TicTacToe};
use crate::game::{Agents, Rules};
use crate::level::Level;
use crate::rng::Rng;
use crate::search::alpha_beta::{self, Node, Report, WIN};
use crate::worker::{Interrupted, Worker};

const SEARCH_NODES: u64 = 24_000;

impl Agents for TicTacToe {
    type Thought = Report;

    fn greedy(&self, view: &Position, rng: &mut Rng) -> Cell {
        let appeal = |cell: &&Cell| {
            let lines = LINES.iter().filter(|(line, _)| line & cell.bit() != 0).count();
            (has_line(view.mover | cell.bit()), has_line(view.opponent | cell.bit()), lines)
        };
        *rng.best_by_key(members(view.empty()), appeal).expect("a cell is empty")
    }

    fn search(
        &self,
        view: &Position,
        level: Level,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Cell, Report), Interrupted> {
        let mut moves = self.move_list(view);
        rng.shuffle(&mut moves);
        // The default budget already reaches the end of the game.
        let budget = level.min(Level::DEFAULT).budget(SEARCH_NODES);
        alpha_beta::best_move(view, &moves, budget, worker)
    }
}

impl Node for Position {
    type Move = Cell;
    type Moves = &'static [Cell];

    fn key(&self) -> u64 {
        Position::key(*self) as u64
    }

    fn settled(&self) -> Option<i32> {
        if self.is_lost() { Some(-WIN) } else { (self.empty() == 0).then_some(0) }
    }

    fn moves(&self) -> &'static [Cell] {
        members(self.empty())
    }

    fn after(&self, played: Cell) -> Self {
        Position::after(*self, played)
    }

    fn evaluate(&self) -> i32 {
        let seat = usize::from(self.seat);
        self.open_lines(seat) - self.open_lines(seat ^ 1)
    }
}
