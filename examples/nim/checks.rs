//! The gate: a move must leave a nim-sum of 0.

use super::{Heaps, Nim, Take};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub const BALANCES: Named =
    Named::new("balances", "The move leaves a nim-sum of 0, so the mover can force a win. Exact.");

impl Checks for Nim {
    type Survey = ();
    /// The nim-sum after the move.
    type Evidence = usize;

    fn survey(&self, _: &Heaps, _: Level, _: &mut Worker) -> Result<(), Interrupted> {
        Ok(())
    }

    fn examine(
        &self,
        view: &Heaps,
        (): &mut (),
        candidate: &Take,
        _: &mut Worker,
    ) -> Result<usize, Interrupted> {
        Ok(view.after(*candidate).nim_sum())
    }

    fn passes(&self, nim_sum: &usize) -> bool {
        *nim_sum == 0
    }

    fn fallback(
        &self,
        view: &Heaps,
        (): &mut (),
        refused: Option<&Take>,
        _: &mut Worker,
    ) -> Result<Take, Interrupted> {
        let winning = view.takes().find(|&take| view.after(take).nim_sum() == 0);
        Ok(winning.or(refused.copied()).or(view.takes().next()).expect("a counter is left"))
    }

    fn explain(&self, _: &Heaps, _: &Take, nim_sum: &usize) -> Vec<Check> {
        let explanation = format!("The move leaves a nim-sum of {nim_sum}.");
        vec![check(BALANCES, self.passes(nim_sum), explanation)]
    }

    fn lapse(&self, _: &Heaps, _: &usize) -> Text {
        "The nim-sum is 0 already, so every move loses to best play.".into()
    }
}
