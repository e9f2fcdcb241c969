//! The exact score of every position, worked out once by minimax.

use std::sync::LazyLock;

use super::rules::members;
use super::{Cell, Position};

const UNSOLVED: i8 = i8::MIN;

static SCORES: LazyLock<Vec<i8>> = LazyLock::new(|| {
    let mut scores = vec![UNSOLVED; 1 << 18];
    solve(Position::default(), &mut scores);
    scores
});

/// The score of playing `cell`, with best play after it: 0 for a draw, and otherwise one more than
/// the cells left empty at the end, negative for a loss.
pub(super) fn score_of(position: Position, cell: Cell) -> i8 {
    -SCORES[position.after(cell).key()]
}

/// The score of the best move.
pub(super) fn score(position: Position) -> i8 {
    SCORES[position.key()]
}

/// The plies from `position` to the win or loss that `score` stands for.
pub(super) fn plies_to_end(position: Position, score: i8) -> i32 {
    position.empty().count_ones() as i32 + 1 - i32::from(score.abs())
}

impl Position {
    pub(super) fn key(self) -> usize {
        usize::from(self.mover) << 9 | usize::from(self.opponent)
    }
}

fn solve(position: Position, scores: &mut [i8]) -> i8 {
    if scores[position.key()] == UNSOLVED {
        let empty = members(position.empty());
        scores[position.key()] = if position.is_lost() {
            -1 - empty.len() as i8
        } else {
            empty.iter().map(|&cell| -solve(position.after(cell), scores)).max().unwrap_or(0)
        };
    }
    scores[position.key()]
}
