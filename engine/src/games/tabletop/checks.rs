//! The gate, which has no check but `legal`, since a package has no goal.

use super::Tabletop;
use super::operation::Operation;
use super::sight::View;
use crate::game::Checks;
use crate::level::Level;
use crate::protocol::{Check, Text};
use crate::worker::{Interrupted, Worker};

impl Checks for Tabletop {
    type Survey = ();
    type Evidence = ();

    fn survey(&self, _: &View, _: Level, _: &mut Worker) -> Result<(), Interrupted> {
        Ok(())
    }

    fn examine(
        &self,
        _: &View,
        (): &mut (),
        _: &Operation,
        _: &mut Worker,
    ) -> Result<(), Interrupted> {
        Ok(())
    }

    fn passes(&self, (): &()) -> bool {
        true
    }

    fn fallback(
        &self,
        _: &View,
        (): &mut (),
        _: Option<&Operation>,
        _: &mut Worker,
    ) -> Result<Operation, Interrupted> {
        Ok(Operation::Pass)
    }

    fn explain(&self, _: &View, _: &Operation, (): &()) -> Vec<Check> {
        Vec::new()
    }

    fn lapse(&self, _: &View, (): &()) -> Text {
        unreachable!("pass is always legal")
    }
}
