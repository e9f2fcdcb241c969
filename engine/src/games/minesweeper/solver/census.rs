//! Joins the regions' counts under the number of mines that are left.

use super::Allowance;
use super::count::{Count, add_scaled, dot};
use super::frontier::Frontier;
use super::sweep::{COUNTS_PER_UNIT, Sweep};
use crate::games::minesweeper::field::Field;
use crate::games::minesweeper::grid::Cell;
use crate::worker::{Halt, Interrupted, Worker, within_budget};

/// The layouts of a field, as far as a budget allowed them to be counted.
pub struct Census<'f> {
    pub(super) field: &'f Field,
    pub(super) frontier: Frontier,
    pub(super) sweep: Sweep,
    /// The last node of each region that was swept.
    pub(super) ends: Vec<usize>,
    /// The cells in the other regions.
    unswept: usize,
    deadlock: Option<Cell>,
    /// `None` unless all was counted.
    pub(super) joint: Option<Joint>,
}

/// Each list is by the mines used beyond the least that its regions can have.
pub(super) struct Joint {
    /// The layouts of the first n regions together, for n from none to all.
    pub prefixes: Vec<Vec<Count>>,
    /// The interior's layouts that complete those of the last prefix.
    pub interior: Vec<Count>,
    /// The interior's mines when every region has its least.
    pub spare_mines: isize,
}

impl Joint {
    /// The layouts of all regions together.
    pub fn frontier(&self) -> &[Count] {
        &self.prefixes[self.prefixes.len() - 1]
    }
}

impl<'f> Census<'f> {
    /// `budget` leaves out one pass over the field, which is always made.
    pub fn take(field: &'f Field, budget: u64, worker: &mut Worker) -> Result<Self, Interrupted> {
        let frontier = Frontier::of(field);
        worker.spend((10 + field.grid.slots() / 40 + frontier.groups.len()) as u64)?;
        let sweep = Sweep::new(frontier.groups.len());
        let ends = Vec::with_capacity(frontier.regions.len());
        let mut census =
            Self { field, frontier, sweep, ends, unswept: 0, deadlock: None, joint: None };
        let allowance = &mut Allowance::new(worker, budget);
        census.sweep_regions(allowance)?;
        if census.unswept == 0 && census.deadlock.is_none() {
            census.joint = within_budget(census.join(allowance))?;
        }
        Ok(census)
    }

    /// Small regions go first, so that one which uses up the budget costs the others nothing.
    fn sweep_regions(&mut self, allowance: &mut Allowance) -> Result<(), Interrupted> {
        let Frontier { groups, regions, .. } = &mut self.frontier;
        regions.sort_by_key(|region| region.groups.len());
        for region in regions {
            let members = &groups[region.groups.clone()];
            let swept = match region.is_too_wide {
                true => Err(Halt::BudgetSpent),
                false => self.sweep.add_region(groups, region.groups.clone(), allowance),
            };
            match within_budget(swept)? {
                Some(Some(end)) => self.ends.push(end),
                Some(None) => self.deadlock = Some(members[0].cells[0]),
                None => {
                    self.unswept += members.iter().map(|group| group.cells.len()).sum::<usize>()
                }
            }
        }
        // Regions with a fixed number of mines cost nothing to join while the prefix is short.
        self.ends.sort_by_key(|&end| self.sweep.counts(end).len());
        Ok(())
    }

    fn join(&self, allowance: &mut Allowance) -> Result<Joint, Halt> {
        let mut prefixes = Vec::with_capacity(self.ends.len() + 1);
        let mut prefix = vec![Count::ONE];
        for &end in &self.ends {
            let region = self.sweep.counts(end);
            allowance.spend(1 + prefix.len() * region.len() / COUNTS_PER_UNIT)?;
            let mut longer = vec![Count::ZERO; prefix.len() + region.len() - 1];
            for (extra, &layouts) in region.iter().enumerate() {
                add_scaled(&mut longer[extra..], &prefix, layouts);
            }
            prefixes.push(std::mem::replace(&mut prefix, longer));
        }
        let spare_mines = self.field.mines_left - self.mine_bounds().0 as isize;
        let completions = |extra| Count::choose(self.frontier.interior, spare_mines - extra);
        let interior = (0..prefix.len() as isize).map(completions).collect();
        prefixes.push(prefix);
        Ok(Joint { prefixes, interior, spare_mines })
    }

    /// How many layouts fit, if that is known.
    pub fn layouts(&self) -> Option<Count> {
        let joined = self.joint.as_ref().map(|joint| dot(joint.frontier(), &joint.interior));
        joined.or(self.deadlock.map(|_| Count::ZERO))
    }

    /// A cell in a region whose numbers no mines can meet.
    pub fn deadlock(&self) -> Option<Cell> {
        self.deadlock
    }

    /// The unknown cells can hold no fewer mines than the first, and no more than the second.
    pub fn mine_bounds(&self) -> (usize, usize) {
        let least: usize = self.ends.iter().map(|&end| self.sweep.nodes[end].least).sum();
        let slack: usize = self.ends.iter().map(|&end| self.sweep.counts(end).len() - 1).sum();
        (least, least + slack + self.unswept + self.frontier.interior)
    }
}
