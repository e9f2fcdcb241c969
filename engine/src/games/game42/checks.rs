//! The gate: no verification that the game would reject.

use super::rules::{Action, Game42, Move, State};
use super::slots::Slot;
use crate::game::{Checks, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub const CHECKS: [Named; 3] = [
    Named::new("guide_last", "A guide is verified only after the other six of its heptad."),
    Named::new("fill_order", "A slot is verified only after every earlier slot of its heptad."),
    Named::new("integrity", "A credential is whole, fits its slot, and hashes to its label."),
];

/// What stands in the way of a move. Only a verification can have anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Obstacles {
    early_guide: bool,
    undone: Option<Slot>,
    flaw: Option<&'static str>,
}

impl Checks for Game42 {
    type Survey = ();
    type Evidence = Obstacles;

    fn survey(&self, _: &State, _: Level, _: &mut Worker) -> Result<(), Interrupted> {
        Ok(())
    }

    fn examine(
        &self,
        view: &State,
        (): &mut (),
        &Move { ref action, slot }: &Move,
        worker: &mut Worker,
    ) -> Result<Obstacles, Interrupted> {
        let Action::Verify(offered) = action else { return Ok(Obstacles::default()) };
        worker.spend(16)?;
        Ok(Obstacles {
            early_guide: view.is_early_guide(slot),
            undone: view.undone_before(slot),
            flaw: view.integrity(slot, offered.as_ref()).err(),
        })
    }

    fn passes(&self, evidence: &Obstacles) -> bool {
        *evidence == Obstacles::default()
    }

    fn fallback(
        &self,
        view: &State,
        (): &mut (),
        _: Option<&Move>,
        _: &mut Worker,
    ) -> Result<Move, Interrupted> {
        let lowest = view.advances().min_by_key(|advance| advance.slot.station);
        Ok(lowest.expect("an unsealed board can advance"))
    }

    fn explain(&self, _: &State, Move { action, slot }: &Move, found: &Obstacles) -> Vec<Check> {
        let faults = [
            found.early_guide.then(|| format!("The six slots before {slot} are not all done.")),
            found.undone.map(|first| format!("The earlier slot {first} is not done.")),
            found.flaw.map(|flaw| format!("It would be rejected: {flaw}.")),
        ];
        let assurances = match action {
            Action::Verify(_) => [
                if slot.is_guide() { "The other six are done." } else { "The slot is no guide." },
                "Every earlier slot of the heptad is done.",
                "The credential is whole, and fits the slot and its candidate.",
            ],
            _ => ["The move verifies nothing."; 3],
        };
        let results = CHECKS.into_iter().zip(faults).zip(assurances);
        results
            .map(|((named, fault), assurance)| match fault {
                Some(fault) => check(named, false, fault),
                None => check(named, true, assurance),
            })
            .collect()
    }

    fn lapse(&self, _: &State, _: &Obstacles) -> Text {
        unreachable!("the fallback always passes")
    }
}
