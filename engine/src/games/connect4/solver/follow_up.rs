//! What the opponent achieves, with no search, by answering each stone on top of it.
//!
//! Take each column's empty cells in pairs from the top. Whenever the mover takes the lower cell
//! of a pair, the opponent takes the upper one. A column with an odd number of empty cells has its
//! playable cell left over, and the opponent answers one such cell with another.
//!
//! That needs an even number of empty cells in all. With an odd number, the opponent needs a
//! threat on a row that would be the mover's. Its column is paired from the threat down instead,
//! which leaves one cell more or fewer over, and the game ends before anyone plays above it.

use num_traits::{PrimInt, Zero};

use super::{Grid, Node};

/// How the empty cells are shared out if the opponent follows up.
pub struct FollowUp<G: Grid> {
    grid: G,
    node: Node<G::Bits>,
    /// Whether the opponent has an answer to every move.
    possible: bool,
    /// The cells that the mover may get before the game ends.
    conceded: G::Bits,
    /// The cells that the opponent gets if the game lasts.
    claimed: G::Bits,
    /// The claimed threats and the cells above them, all still empty when the last stone is due.
    beyond: G::Bits,
}

impl<G: Grid> FollowUp<G> {
    /// Needs no branches, so that it can be vectorised across the children of a node.
    #[inline(always)]
    pub fn new(grid: G, node: Node<G::Bits>) -> Self {
        let empty = grid.cells() ^ node.stones.occupied;
        let playable = grid.playable(node.stones.occupied);
        let lower_rows = lower_rows(grid);

        let even = (grid.area() - node.played).is_multiple_of(2);
        let anchors =
            if even { Zero::zero() } else { node.opponent_threats & lower_rows & !playable };
        let possible = even | !anchors.is_zero();
        let lower_cells = lower_rows ^ first_column_with(grid, anchors);

        let conceded = (empty & lower_cells) | playable;
        let claimed = empty ^ conceded;
        let beyond = upwards_from(grid, node.opponent_threats & claimed);
        Self { grid, node, possible, conceded: conceded & !beyond, claimed, beyond }
    }

    /// Whether following up keeps the mover from ever making four.
    #[inline(always)]
    pub fn holds(&self) -> bool {
        self.possible & !self.grid.has_four(self.node.stones.mover | self.conceded)
    }

    /// The most that the mover can score, given that the follow-up [holds](Self::holds).
    #[inline(always)]
    pub fn most(&self) -> i32 {
        let Self { grid, node, .. } = *self;
        if self.beyond.is_zero() {
            let loses_by_the_end = grid.has_four(node.stones.opponent() | self.claimed);
            return -i32::from(loses_by_the_end);
        }
        let room = grid.area() - node.played - self.beyond.count_ones() as usize;
        // The opponent's winning stone comes after an odd number of further stones.
        -grid.win_score(node.played + ((room - 1) | 1))
    }
}

/// The lower cells of the pairs: every second row, starting one under the top.
#[inline(always)]
pub fn lower_rows<G: Grid>(grid: G) -> G::Bits {
    const IN_A_COLUMN_OF_NINE: u8 = 0b1010_1010;
    grid.floor() * G::Bits::from(IN_A_COLUMN_OF_NINE >> (9 - grid.height()))
}

/// The spare bit above each column.
#[inline(always)]
fn ceiling<G: Grid>(grid: G) -> G::Bits {
    grid.floor() << grid.height()
}

/// In each column, the lowest of `cells` and every cell above it.
#[inline(always)]
fn upwards_from<G: Grid>(grid: G, cells: G::Bits) -> G::Bits {
    ((ceiling(grid) - cells) | cells) & grid.cells()
}

/// The whole of the first column that has any of `cells`, or nothing.
#[inline(always)]
fn first_column_with<G: Grid>(grid: G, cells: G::Bits) -> G::Bits {
    let carries = (cells + grid.cells()) & ceiling(grid);
    let first = carries & (grid.cell(grid.width(), 0) - carries);
    first - (first >> grid.height())
}
