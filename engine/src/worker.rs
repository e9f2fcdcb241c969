//! What the caller lends to long work: a checkpoint to call and memory for a table.
//!
//! The engine has no clock, so work is counted in units of about 100 ns, the cost of one search
//! node.

/// Units of work between two checkpoints: about 100 µs.
const CHECKPOINT_INTERVAL: u64 = 1024;

/// The caller's checkpoint asked for the work to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was interrupted")]
pub struct Interrupted;

/// Called about every 100 µs of work. It may block, to give another job a turn.
pub type Checkpoint<'a> = &'a dyn Fn() -> Result<(), Interrupted>;

/// The means to do long work.
pub struct Worker<'a> {
    checkpoint: Checkpoint<'a>,
    table: Vec<u64>,
    spent: u64,
}

impl<'a> Worker<'a> {
    pub fn new(checkpoint: Checkpoint<'a>) -> Self {
        Self { checkpoint, table: Vec::new(), spent: 0 }
    }

    /// A worker that is never interrupted.
    pub fn patient() -> Self {
        Self::new(&|| Ok(()))
    }

    /// A worker that is interrupted by any search, and by other work after about 100 µs.
    pub fn hasty() -> Self {
        Self::new(&|| Err(Interrupted))
    }

    /// The units of work done so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts work outside a search, and calls the checkpoint when it is due.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Interrupted> {
        let due = self.spent % CHECKPOINT_INTERVAL + units >= CHECKPOINT_INTERVAL;
        self.spent += units;
        if due { (self.checkpoint)() } else { Ok(()) }
    }

    /// Calls the checkpoint before work that may be long and can be counted only afterwards, so that
    /// a hasty worker does not do it in vain.
    pub fn brace(&mut self) -> Result<(), Interrupted> {
        (self.checkpoint)()
    }

    /// Starts a search of at most `budget` nodes. The table comes empty, whatever ran before, and
    /// the search sizes it.
    pub fn search(&mut self, budget: u64) -> Result<(Meter<'_>, &mut Vec<u64>), Interrupted> {
        self.brace()?;
        self.table.clear();
        let mut meter = Meter {
            checkpoint: self.checkpoint,
            spent: &mut self.spent,
            nodes: 0,
            budget: 0,
            next_stop: 0,
        };
        meter.allow(budget);
        Ok((meter, &mut self.table))
    }
}

/// Why a search ended without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    BudgetSpent,
    Interrupted,
}

impl From<Interrupted> for Halt {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

/// A search's answer, or `None` if its budget ran out first.
pub fn within_budget<T>(result: Result<T, Halt>) -> Result<Option<T>, Interrupted> {
    match result {
        Ok(answer) => Ok(Some(answer)),
        Err(Halt::BudgetSpent) => Ok(None),
        Err(Halt::Interrupted) => Err(Interrupted),
    }
}

/// Counts one search's nodes against its budget.
pub struct Meter<'w> {
    checkpoint: Checkpoint<'w>,
    spent: &'w mut u64,
    nodes: u64,
    budget: u64,
    next_stop: u64,
}

impl Meter<'_> {
    /// Counts one node.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_stop {
            self.stop()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Replaces what is left of the budget with `nodes`.
    pub fn allow(&mut self, nodes: u64) {
        self.budget = self.nodes.saturating_add(nodes);
        self.next_stop = self.budget.min(self.nodes + CHECKPOINT_INTERVAL);
    }

    /// Calls the checkpoint during work that visits no nodes, such as growing a table.
    pub fn checkpoint(&self) -> Result<(), Interrupted> {
        (self.checkpoint)()
    }

    #[cold]
    fn stop(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.budget {
            return Err(Halt::BudgetSpent);
        }
        self.allow(self.budget - self.nodes);
        Ok(self.checkpoint()?)
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        *self.spent += self.nodes;
    }
}
