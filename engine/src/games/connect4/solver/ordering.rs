//! The order in which moves are tried. A move's rank is its promise plus its centrality.

use std::hint::select_unpredictable;

use num_traits::PrimInt;

use super::children::each_bit;
use super::follow_up::lower_rows;
use super::{Grid, MAX_SIDE, Node};

const THREAT_WEIGHT: u32 = 16;
const DENIED_REPLY_WEIGHT: u32 = 4;

/// How good the move from `parent` to `child` looks, by the threats and replies that it leaves.
#[inline(always)]
pub fn promise<G: Grid>(grid: G, parent: &Node<G::Bits>, child: &Node<G::Bits>) -> u32 {
    // A threat just above one of the opponent's seldom comes into play.
    let useful = child.opponent_threats & !(parent.opponent_threats << 1);
    // A playable threat is blocked at once. The others count twice, and three times on the rows
    // that fall to their owner as the board fills up.
    let lasting = useful & !grid.playable(child.stones.occupied);
    let moves_last = (grid.area() - child.played).is_multiple_of(2);
    let own_rows = if moves_last { !lower_rows(grid) } else { lower_rows(grid) };
    let threats = useful.count_ones() + lasting.count_ones() + (lasting & own_rows).count_ones();
    let denied_replies = grid.width() as u32 - child.safe_drops.count_ones();
    THREAT_WEIGHT * threats + DENIED_REPLY_WEIGHT * denied_replies
}

/// The number of lines of four through each cell.
pub struct Centrality([u8; u128::BITS as usize]);

impl Centrality {
    pub fn new<G: Grid>(grid: G) -> Self {
        let mut lines = [0; _];
        for step in grid.directions() {
            for start in each_bit(grid.line_starts(grid.cells(), step)) {
                for offset in 0..4 {
                    lines[start.trailing_zeros() as usize + offset * step] += 1;
                }
            }
        }
        Self(lines)
    }

    #[inline(always)]
    pub fn of(&self, cell: impl PrimInt) -> u32 {
        self.0[cell.trailing_zeros() as usize].into()
    }
}

/// Children's indices, best rank first. It is never sorted, as the first is often enough.
#[derive(Default)]
pub struct Queue {
    /// For each child its rank and index in one number, or 0 if it is not waiting.
    tickets: [u32; MAX_SIDE],
}

impl Queue {
    const INDICES: u32 = MAX_SIDE.next_power_of_two() as u32;

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, index: usize, rank: u32) {
        let ticket = (rank + 1) * Self::INDICES + index as u32;
        self.tickets[index] = select_unpredictable(wanted, ticket, 0);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let first = self.tickets.into_iter().max().filter(|&ticket| ticket != 0)?;
        let index = (first % Self::INDICES) as usize;
        self.tickets[index] = 0;
        Some(index)
    }
}
