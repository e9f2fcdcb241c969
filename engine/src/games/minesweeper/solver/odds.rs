//! Each cell's chance of being a mine.

use super::census::{Census, Joint};
use super::count::{Count, add_scaled, dot};
use super::sweep::{COUNTS_PER_UNIT, Split};
use crate::games::minesweeper::field::{Field, Status};
use crate::games::minesweeper::grid::Cell;
use crate::worker::{Interrupted, Worker};

/// A risk that is not a certainty is kept this far from one, so that rounding never makes a proof.
const DOUBT: f64 = f64::EPSILON;

pub struct Odds {
    /// By covered cell. Just 0 or 1 is always a proof; the rest are estimates unless all is exact.
    pub risk: Vec<f64>,
    /// How many layouts fit, if they were all counted.
    pub layouts: Option<Count>,
}

/// A risk in words. Only a certainty reads as `0%` or `100%`.
pub fn percent(risk: f64) -> String {
    match 100.0 * risk {
        _ if risk == 0.0 || risk == 1.0 => format!("{}%", 100.0 * risk),
        ..0.01 => "under 0.01%".to_owned(),
        99.99.. => "over 99.99%".to_owned(),
        share => format!("{share:.2}%"),
    }
}

impl Odds {
    pub fn of(field: &Field, budget: u64, worker: &mut Worker) -> Result<Self, Interrupted> {
        if field.opened == 0 {
            let layouts = Count::choose(field.unknown, field.mines_left);
            return Ok(Self { risk: vec![0.0; field.grid.slots()], layouts: Some(layouts) });
        }
        Census::take(field, budget, worker)?.odds(worker)
    }

    pub fn is_exact(&self) -> bool {
        self.layouts.is_some()
    }

    /// The chance that a cell is not a mine. Like the risk, it is 1 only for a proof.
    pub fn safety(&self, cell: Cell) -> f64 {
        1.0 - self.risk[cell]
    }

    /// The covered cell with the least risk, and among equals the one likeliest to be a zero.
    pub fn safest(&self, field: &Field) -> Cell {
        // A risk's bits are in the same order as its value.
        let key = |&cell: &Cell| (self.risk[cell].to_bits(), field[cell].unknown.count_ones());
        field.covered_cells().min_by_key(key).expect("a cell is covered")
    }

    /// The field with every proved mine marked.
    pub fn settled(&self, field: &Field) -> Field {
        let mines = field.cells_with(Status::Unknown).filter(|&cell| self.risk[cell] == 1.0);
        field.supposing(mines.map(|mine| (mine, true))).expect("what is proved fits the numbers")
    }
}

impl Split {
    /// `None` if no layout was counted.
    fn risk(self) -> Option<f64> {
        match (self.mined.is_zero(), self.clear.is_zero()) {
            (true, true) => None,
            (true, false) => Some(0.0),
            (false, true) => Some(1.0),
            (false, false) => Some(doubtful(self.mined.over(self.mined + self.clear))),
        }
    }
}

fn doubtful(risk: f64) -> f64 {
    risk.clamp(DOUBT, 1.0 - DOUBT)
}

impl Census<'_> {
    /// The risks, in a field that some layout fits.
    pub fn odds(&self, worker: &mut Worker) -> Result<Odds, Interrupted> {
        let field = self.field;
        let density = doubtful(field.mines_left as f64 / field.unknown.max(1) as f64);
        let (weights, interior) = match &self.joint {
            Some(joint) => (self.exact_weights(joint, worker)?, self.interior_split(joint).risk()),
            None => (self.rough_weights(), None),
        };
        let interior = interior.unwrap_or(density);
        let by_status = |cell| match field[cell].status {
            Status::Unknown => interior,
            status => f64::from(status == Status::Mine),
        };
        let mut risk: Vec<_> = (0..field.grid.slots()).map(by_status).collect();
        worker.spend(risk.len() as u64 / 40)?;
        let groups = &self.frontier.groups;
        for (group, split) in groups.iter().zip(self.sweep.splits(groups, &weights, worker)?) {
            let shared = split.risk().unwrap_or_else(|| self.local_risk(group.cells[0]));
            group.cells.iter().for_each(|&cell| risk[cell] = shared);
        }
        Ok(Odds { risk, layouts: self.layouts() })
    }

    /// For each region and each of its counts, the layouts of all the rest that go with it.
    fn exact_weights(
        &self,
        joint: &Joint,
        worker: &mut Worker,
    ) -> Result<Vec<(usize, Vec<Count>)>, Interrupted> {
        let (mut weights, mut after) = (Vec::new(), joint.interior.clone());
        for (&end, before) in self.ends.iter().zip(&joint.prefixes).rev() {
            let region = self.sweep.counts(end);
            worker.spend((1 + before.len() * region.len() / COUNTS_PER_UNIT) as u64)?;
            let weight = |extra| dot(before, &after[extra..]);
            weights.push((end, (0..region.len()).map(weight).collect()));
            let mut with_region = vec![Count::ZERO; before.len()];
            for (extra, &layouts) in region.iter().enumerate() {
                add_scaled(&mut with_region, &after[extra..], layouts);
            }
            after = with_region;
        }
        Ok(weights)
    }

    /// The same as if each cell were a mine by itself, at the average rate. No weight is zero, so
    /// what a region proves without the count of mines still stands.
    fn rough_weights(&self) -> Vec<(usize, Vec<Count>)> {
        let mines = self.field.mines_left.max(1) as usize;
        let clear = self.field.unknown.saturating_sub(mines).max(1);
        let powers = |base: usize| {
            std::iter::successors(Some(Count::ONE), move |&power| Some(power * base.into()))
        };
        let weights = |&end: &usize| {
            let for_clear: Vec<_> = powers(clear).take(self.sweep.counts(end).len()).collect();
            let both = for_clear.into_iter().rev().zip(powers(mines));
            (end, both.map(|(clear, mined)| clear * mined).collect())
        };
        self.ends.iter().map(weights).collect()
    }

    fn interior_split(&self, joint: &Joint) -> Split {
        let mut split = Split::default();
        for (extra, (&frontier, &inside)) in
            joint.frontier().iter().zip(&joint.interior).enumerate()
        {
            if !inside.is_zero() {
                let mines = joint.spare_mines as usize - extra;
                split.add(frontier * inside, self.frontier.interior, mines);
            }
        }
        split
    }

    /// An estimate for a cell in a region that was not swept: the worst that any one clue implies.
    fn local_risk(&self, cell: Cell) -> f64 {
        let clues = self.field.numbers_around(cell).map(|clue| self.field[clue]);
        let shares =
            clues.map(|clue| f64::from(clue.need()) / f64::from(clue.unknown.count_ones()));
        doubtful(shares.fold(0.0, f64::max))
    }
}
