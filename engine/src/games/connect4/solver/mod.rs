//! The exact solver: a null-window search over the moves that do not lose at once.
//!
//! Scores are for the player to move: 0 for a draw, else plus or minus [`Grid::win_score`]. A
//! sooner win scores more, so asking for a high score also limits the depth of the search.

mod children;
mod cpu;
mod follow_up;
mod ordering;
mod table;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use num_traits::{PrimInt, Zero};

use self::children::Children;
use self::cpu::Cpu;
use self::follow_up::FollowUp;
use self::ordering::{Centrality, Queue};
use self::table::{Bound, Table};
use super::grid::{Grid, MAX_SIDE, Stones};
use crate::worker::{Halt, Meter};

/// Proves the scores of positions in which nobody has four yet. What it learns from one question
/// serves the next, even if the first was halted.
pub struct Solver<'w, G: Grid> {
    grid: G,
    meter: Meter<'w>,
    table: Table<'w, G>,
    centrality: Centrality,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    cpu: Cpu,
}

/// A position whose mover cannot win at once. Only those with a safe drop are searched.
#[derive(Clone, Copy)]
struct Node<B> {
    stones: Stones<B>,
    played: usize,
    opponent_threats: B,
    safe_drops: B,
}

impl<B: PrimInt> Node<B> {
    #[inline(always)]
    fn new<G: Grid<Bits = B>>(grid: G, stones: Stones<B>, played: usize) -> Self {
        let opponent_threats = grid.threats(stones.opponent(), stones.occupied);
        let safe_drops = grid.safe_drops(stones.occupied, opponent_threats);
        Self { stones, played, opponent_threats, safe_drops }
    }
}

/// A position as the caller gives it.
enum Root<B> {
    Decided(i32),
    Open(Node<B>),
}

impl<'w, G: Grid> Solver<'w, G> {
    pub fn new(grid: G, meter: Meter<'w>, table: &'w mut Vec<u64>) -> Self {
        let table = Table::new(grid, table);
        Self { grid, meter, table, centrality: Centrality::new(grid), cpu: Cpu::detect() }
    }

    pub fn meter(&mut self) -> &mut Meter<'w> {
        &mut self.meter
    }

    /// Whether the mover's exact score is at least `score`.
    pub fn reaches(&mut self, stones: Stones<G::Bits>, score: i32) -> Result<bool, Halt> {
        let bound = match self.root(stones) {
            Root::Decided(exact) => exact,
            Root::Open(node) => self.probe_or_search(&node, score)?,
        };
        Ok(bound >= score)
    }

    /// The mover's exact score.
    pub fn solve(&mut self, stones: Stones<G::Bits>) -> Result<i32, Halt> {
        let node = match self.root(stones) {
            Root::Decided(exact) => return Ok(exact),
            Root::Open(node) => node,
        };
        let (mut least, mut most) = (-self.win_after(&node, 3), self.win_after(&node, 2));
        while least < most {
            let target = next_target(least, most);
            let bound = self.probe_or_search(&node, target)?;
            if bound >= target { least = bound } else { most = bound }
        }
        Ok(least)
    }

    fn root(&self, stones: Stones<G::Bits>) -> Root<G::Bits> {
        let played = stones.occupied.count_ones() as usize;
        if !self.grid.winning_drops(stones).is_zero() {
            return Root::Decided(self.grid.win_score(played));
        }
        let node = Node::new(self.grid, stones, played);
        if node.safe_drops.is_zero() {
            Root::Decided(-self.win_after(&node, 1))
        } else {
            Root::Open(node)
        }
    }

    /// The score of a win that comes after `plies` more stones, or 0 if they fill the board.
    #[inline(always)]
    fn win_after(&self, node: &Node<G::Bits>, plies: usize) -> i32 {
        self.grid.win_score(node.played + plies).max(0)
    }

    /// [`Self::search`] for a root, which has no parent to try the short cuts for it.
    fn probe_or_search(&mut self, node: &Node<G::Bits>, target: i32) -> Result<i32, Halt> {
        let known = self.table.get(self.table.key(node.stones, node.played));
        let least = known.least.max(-self.win_after(node, 3));
        let most = known.most.min(self.win_after(node, 2));
        if least >= target {
            Ok(least)
        } else if most < target {
            Ok(most)
        } else {
            self.search(node, target)
        }
    }

    /// The body of [`Self::search`]. The caller has consulted the table, and knows that a loss to
    /// the opponent's second stone would miss `target`.
    #[inline(always)]
    fn expand(&mut self, node: &Node<G::Bits>, target: i32) -> Result<i32, Halt> {
        self.meter.tick()?;
        let mut children = Children::new(node);
        children.list(&self.table);
        children.examine(self.grid);
        if let Some(bound) = self.bound_at_sight(node, &children, target) {
            return Ok(bound);
        }

        // One child that the table has settled may spare the search of all the others.
        let mut queue = Queue::default();
        let mut proven = -self.win_after(node, 3);
        let mut best = proven;
        for index in 0..children.len() {
            let known = self.table.get(children.key(index));
            let refuted = -known.least < target;
            proven = proven.max(-known.most);
            best = select_unpredictable(refuted, best.max(-known.least), best);
            let rank = children.promise(index) + self.centrality.of(children.cell(index));
            queue.push_if(!refuted, index, rank);
        }
        if proven >= target {
            return Ok(proven);
        }

        let nodes_before = self.meter.nodes();
        while best < target
            && let Some(index) = queue.pop()
        {
            best = best.max(-self.search(&children.node(index), 1 - target)?);
        }

        let bound = if best >= target { Bound::AtLeast(best) } else { Bound::AtMost(best) };
        let key = self.table.key(node.stones, node.played);
        self.table.put(key, bound, self.meter.nodes() - nodes_before);
        self.table.keep_pace(&self.meter)?;
        Ok(best)
    }

    /// The answer of [`Self::search`], if the children give it away without being searched.
    #[inline(always)]
    fn bound_at_sight(
        &self,
        node: &Node<G::Bits>,
        children: &Children<G::Bits>,
        target: i32,
    ) -> Option<i32> {
        if children.any_without_reply() {
            return Some(self.win_after(node, 2));
        }
        let most = self.win_after(node, 4);
        if most < target {
            return Some(most);
        }
        for index in children.held_by_follow_up() {
            let least = -FollowUp::new(self.grid, children.node(index)).most();
            if least >= target {
                return Some(least);
            }
        }
        None
    }
}

/// The next question about a score within `least..=most`. The sooner a win, the cheaper it is to
/// prove or rule out, so the range is narrowed from its ends.
fn next_target(least: i32, most: i32) -> i32 {
    /// The scores that one question rules out while the winner is unknown.
    const STRIDE: i32 = 3;
    if least > 0 {
        most
    } else if most < 0 {
        least + 1
    } else if most >= -least {
        (most + 1 - STRIDE).max(1)
    } else {
        (least + STRIDE).min(0)
    }
}
