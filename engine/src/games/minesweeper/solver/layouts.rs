//! From counts back to layouts: one at random, or all of them.

use super::census::{Census, Joint};
use super::count::Count;
use super::sweep::{ROOT, arrangements};
use crate::games::minesweeper::field::Status;
use crate::games::minesweeper::grid::Cell;
use crate::rng::WorldRng;

/// A listed layout is a `u64` with a bit for each unknown cell.
pub const MOST_LISTED_CELLS: usize = 63;

/// One of the options, in proportion to its layouts. `None` if none has any.
fn pick<T>(options: impl Iterator<Item = (T, Count)>, rng: &mut WorldRng) -> Option<T> {
    let (mut picked, mut seen) = (None, Count::ZERO);
    for (option, layouts) in options.filter(|(_, layouts)| !layouts.is_zero()) {
        seen += layouts;
        if rng.chance(layouts.over(seen)) {
            picked = Some(option);
        }
    }
    picked
}

/// Every mask of `cells` bits with `mines` of them set.
fn subsets(cells: usize, mines: usize) -> impl Iterator<Item = u64> {
    let next = |&mask: &u64| {
        (mask != 0).then(|| {
            let carried = mask + (1 << mask.trailing_zeros());
            carried | (mask ^ carried) >> 2 >> mask.trailing_zeros()
        })
    };
    std::iter::successors(Some((1 << mines) - 1), next).take_while(move |mask| mask >> cells == 0)
}

impl Joint {
    /// Each number of extra mines that the regions may have in all, with its layouts.
    fn totals(&self) -> impl Iterator<Item = (usize, Count)> {
        self.frontier().iter().zip(&self.interior).map(|(&ours, &rest)| ours * rest).enumerate()
    }
}

impl Census<'_> {
    fn interior_cells(&self) -> impl Iterator<Item = Cell> {
        self.field.grid.cells().filter(|&cell| self.field.is_interior(cell))
    }

    /// Each part that `region` may have of the `extra` mines in it and those before, with its layouts.
    fn shares(
        &self,
        joint: &Joint,
        region: usize,
        extra: usize,
    ) -> impl Iterator<Item = (usize, Count)> {
        let own = self.sweep.counts(self.ends[region]).iter().take(extra + 1).enumerate();
        own.filter_map(move |(share, &layouts)| {
            Some((share, layouts * *joint.prefixes[region].get(extra - share)?))
        })
    }

    /// All the mines of one layout, each layout as likely, if they were counted and there is any.
    pub fn sample(&self, rng: &mut WorldRng) -> Option<Vec<Cell>> {
        let joint = self.joint.as_ref()?;
        let mut extra = pick(joint.totals(), rng)?;
        let mut mines: Vec<_> = self.field.cells_with(Status::Mine).collect();
        let mut scatter = |cells: &mut [Cell], count: usize, rng: &mut WorldRng| {
            rng.shuffle(cells);
            mines.extend(&cells[..count]);
        };
        let inside = joint.spare_mines as usize - extra;
        scatter(&mut Vec::from_iter(self.interior_cells()), inside, rng);
        for (region, &end) in self.ends.iter().enumerate().rev() {
            let share = pick(self.shares(joint, region, extra), rng)?;
            extra -= share;
            let (mut node, mut left) = (end, self.sweep.nodes[end].least + share);
            while node != ROOT {
                let group = &self.frontier.groups[self.sweep.nodes[node].group];
                let ways = self.sweep.edges(node).iter().map(|&edge| {
                    (edge, self.sweep.along(edge, left) * arrangements(group, edge.mines))
                });
                let edge = pick(ways, rng)?;
                scatter(&mut group.cells.clone(), edge.mines, rng);
                (node, left) = (edge.from, left - edge.mines);
            }
        }
        Some(mines)
    }

    /// The unknown cells, and every layout as a mask over them, if they were counted. The caller
    /// sees to it that there are few of either.
    pub fn list(&self) -> Option<(Vec<Cell>, Vec<u64>)> {
        let joint = self.joint.as_ref()?;
        let (mut cells, mut first_bits) = (Vec::from_iter(self.interior_cells()), Vec::new());
        for group in &self.frontier.groups {
            first_bits.push(cells.len());
            cells.extend(&group.cells);
        }
        let mut listing = Listing { census: self, joint, first_bits, layouts: Vec::new() };
        for (extra, _) in joint.totals().filter(|(_, layouts)| !layouts.is_zero()) {
            for mask in subsets(self.frontier.interior, joint.spare_mines as usize - extra) {
                listing.fill_regions(self.ends.len(), extra, mask);
            }
        }
        Some((cells, listing.layouts))
    }
}

/// A walk back through the counts, which takes only steps that lead to a layout.
struct Listing<'a> {
    census: &'a Census<'a>,
    joint: &'a Joint,
    /// By group.
    first_bits: Vec<usize>,
    layouts: Vec<u64>,
}

impl Listing<'_> {
    /// Completes `mask` in the first `regions`, with `extra` mines beyond their least.
    fn fill_regions(&mut self, regions: usize, extra: usize, mask: u64) {
        let Some(region) = regions.checked_sub(1) else { return self.layouts.push(mask) };
        let (census, end) = (self.census, self.census.ends[region]);
        for (share, layouts) in census.shares(self.joint, region, extra) {
            if !layouts.is_zero() {
                let mines = census.sweep.nodes[end].least + share;
                self.fill_groups(end, mines, (region, extra - share), mask);
            }
        }
    }

    /// Completes `mask` with `mines` in the groups up to `node`, and then in the regions of `rest`.
    fn fill_groups(&mut self, node: usize, mines: usize, rest: (usize, usize), mask: u64) {
        if node == ROOT {
            return self.fill_regions(rest.0, rest.1, mask);
        }
        let Census { sweep, frontier, .. } = self.census;
        let group = sweep.nodes[node].group;
        for &edge in sweep.edges(node).iter().filter(|&&edge| !sweep.along(edge, mines).is_zero()) {
            for subset in subsets(frontier.groups[group].cells.len(), edge.mines) {
                let mask = mask | subset << self.first_bits[group];
                self.fill_groups(edge.from, mines - edge.mines, rest, mask);
            }
        }
    }
}
