//! Counts a region's layouts one group at a time.
//!
//! Partial layouts that give the unfinished clues the same mines have the same future, so they share
//! a node. The work thus grows with a region's width, and only mildly with its length.

use std::ops::Range;

use super::Allowance;
use super::count::{Count, add_scaled, dot};
use super::frontier::Group;
use crate::worker::{Halt, Interrupted, Worker};

/// The node at which every region starts.
pub const ROOT: usize = 0;
/// How many counts one unit of work goes through.
pub const COUNTS_PER_UNIT: usize = 8;

/// Four bits for each lane: the mines that its clue has so far.
type Lanes = u128;

pub struct Node {
    /// The last group that its layouts cover.
    pub group: usize,
    /// The mines in the layouts of its first count. Each further count has one more.
    pub least: usize,
    counts: Range<usize>,
    edges: Range<usize>,
}

/// A way into a node: from an earlier one, with so many mines in the node's group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    pub mines: usize,
}

/// How often a group's cells are mines and how often safe, summed over layouts.
#[derive(Clone, Copy, Default)]
pub struct Split {
    pub mined: Count,
    pub clear: Count,
}

impl Split {
    pub fn add(&mut self, layouts: Count, cells: usize, mines: usize) {
        self.mined += layouts * mines.into();
        self.clear += layouts * (cells - mines).into();
    }
}

/// The nodes of any number of regions, each after all that lead to it.
pub struct Sweep {
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    counts: Vec<Count>,
    /// The lanes of the newest group's nodes.
    layer: Vec<Lanes>,
    steps: Vec<(Lanes, Edge)>,
}

/// The ways to put `mines` in a group.
pub fn arrangements(group: &Group, mines: usize) -> Count {
    const PASCAL: [[u8; 9]; 9] = {
        let (mut rows, mut at) = ([[1, 0, 0, 0, 0, 0, 0, 0, 0]; 9], 0);
        while at < 64 {
            let (row, column) = (at / 8, at % 8);
            rows[row + 1][column + 1] = rows[row][column] + rows[row][column + 1];
            at += 1;
        }
        rows
    };
    usize::from(PASCAL[group.cells.len()][mines]).into()
}

impl Sweep {
    pub fn new(groups: usize) -> Self {
        let (mut nodes, mut counts) =
            (Vec::with_capacity(6 * groups), Vec::with_capacity(16 * groups));
        nodes.push(Node { group: 0, least: 0, counts: 0..1, edges: 0..0 });
        counts.push(Count::ONE);
        let (layer, steps) = (Vec::with_capacity(32), Vec::with_capacity(32));
        Self { nodes, edges: Vec::with_capacity(8 * groups), counts, layer, steps }
    }

    /// A node's layouts, by their mines from its `least`.
    pub fn counts(&self, node: usize) -> &[Count] {
        &self.counts[self.nodes[node].counts.clone()]
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// The layouts that come along an edge with `mines` in all, taking the new group's as one.
    pub fn along(&self, edge: Edge, mines: usize) -> Count {
        let place = mines.checked_sub(edge.mines + self.nodes[edge.from].least);
        place.and_then(|place| self.counts(edge.from).get(place).copied()).unwrap_or_default()
    }

    /// Sweeps a region. Gives the node of its whole layouts, if it has any.
    pub fn add_region(
        &mut self,
        groups: &[Group],
        region: Range<usize>,
        allowance: &mut Allowance,
    ) -> Result<Option<usize>, Halt> {
        let (nodes, edges, counts) = (self.nodes.len(), self.edges.len(), self.counts.len());
        self.layer.clear();
        self.layer.push(0);
        let mut first = ROOT;
        for place in region {
            let next = self.nodes.len();
            if let Err(halt) = self.add_group(&groups[place], place, first, allowance) {
                self.nodes.truncate(nodes);
                self.edges.truncate(edges);
                self.counts.truncate(counts);
                return Err(halt);
            }
            first = next;
        }
        Ok((!self.layer.is_empty()).then_some(first))
    }

    /// Extends the newest layer, whose nodes start at `first`, by one group.
    fn add_group(
        &mut self,
        group: &Group,
        place: usize,
        first: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let (mut one_mine, mut finished): (Lanes, Lanes) = (0, 0);
        for touch in &group.touches {
            one_mine |= 1 << (4 * touch.lane);
            finished |= Lanes::from(touch.room == 0) * (15 << (4 * touch.lane));
        }
        self.steps.clear();
        let mut work = 0;
        for (from, &lanes) in (first..).zip(&self.layer) {
            let (mut least, mut most) = (0, group.cells.len() as u8);
            for touch in &group.touches {
                let lacking = touch.need - ((lanes >> (4 * touch.lane)) as u8 & 15);
                (least, most) = (least.max(lacking.saturating_sub(touch.room)), most.min(lacking));
            }
            for mines in least..most + 1 {
                let lanes = (lanes + one_mine * Lanes::from(mines)) & !finished;
                self.steps.push((lanes, Edge { from, mines: mines.into() }));
                work += COUNTS_PER_UNIT / 2 + self.nodes[from].counts.len();
            }
        }
        allowance.spend(1 + work / COUNTS_PER_UNIT)?;

        self.steps.sort_unstable();
        self.layer.clear();
        for steps in self.steps.chunk_by(|one, other| one.0 == other.0) {
            let (mut least, mut end) = (usize::MAX, 0);
            for (_, edge) in steps {
                let from = &self.nodes[edge.from];
                least = least.min(from.least + edge.mines);
                end = end.max(from.least + edge.mines + from.counts.len());
            }
            let counts = self.counts.len()..self.counts.len() + end - least;
            let edges = self.edges.len()..self.edges.len() + steps.len();
            self.counts.resize(counts.end, Count::ZERO);
            let (earlier, own) = self.counts.split_at_mut(counts.start);
            for &(_, edge) in steps {
                let from = &self.nodes[edge.from];
                let own = &mut own[from.least + edge.mines - least..];
                add_scaled(own, &earlier[from.counts.clone()], arrangements(group, edge.mines));
                self.edges.push(edge);
            }
            self.nodes.push(Node { group: place, least, counts, edges });
            self.layer.push(steps[0].0);
        }
        Ok(())
    }

    /// Sweeps back, to split each group's cells. `weights` gives each region's last node, and what
    /// one of its layouts weighs at each of its counts.
    pub fn splits(
        &self,
        groups: &[Group],
        weights: &[(usize, Vec<Count>)],
        worker: &mut Worker,
    ) -> Result<Vec<Split>, Interrupted> {
        let mut splits = vec![Split::default(); groups.len()];
        let mut ahead = vec![Count::ZERO; self.counts.len()];
        for (end, weights) in weights {
            ahead[self.nodes[*end].counts.clone()].copy_from_slice(weights);
        }
        for node in self.nodes[ROOT + 1..].iter().rev() {
            worker.spend((node.counts.len() / COUNTS_PER_UNIT + node.edges.len() / 2) as u64)?;
            let (group, (earlier, own)) =
                (&groups[node.group], ahead.split_at_mut(node.counts.start));
            for edge in &self.edges[node.edges.clone()] {
                let (from, ways) = (&self.nodes[edge.from], arrangements(group, edge.mines));
                let own = &own[from.least + edge.mines - node.least..];
                add_scaled(&mut earlier[from.counts.clone()], own, ways);
                let layouts = dot(self.counts(edge.from), own) * ways;
                splits[node.group].add(layouts, group.cells.len(), edge.mines);
            }
        }
        Ok(splits)
    }
}
