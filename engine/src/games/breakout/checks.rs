//! The gate: the paddle meets this ball, and the next one under every spin.
//!
//! A move that passes leaves a return in reach that no spin can beat, so some move passes on every
//! tick until the ball lands. The next ball can then be met. If no return of that one is proof
//! against spin, the gate says so from its first tick, and still meets it. A ball is therefore lost
//! only after a whole flight of warnings.

use std::cmp::Reverse;

use super::fan::Fan;
use super::field::Breakout;
use super::paddle::Shift;
use super::rules::Position;
use crate::game::{Checks, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub(super) const MEETS_BALL: Named = Named::new(
    "meets_ball",
    "After the move the paddle can still meet the ball where it lands, unless the ball clears the \
     wall first.",
);

pub(super) const SPIN_PROOF: Named = Named::new(
    "spin_proof",
    "It can meet the ball in a place from which, under every spin, it can meet it once more. So \
     behind the gate no ball is lost at the next two landings after a move that passes.",
);

/// The spins whose known flights are looked up in one unit of work.
const SPINS_IN_UNIT: usize = 16;

/// What a move leaves. The order is from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Misses,
    /// The ball can be met, but this many spins beat the best return.
    Exposed(Reverse<u8>),
    SpinProof,
    /// The last brick breaks before the ball lands.
    Clears,
}

impl Breakout {
    /// How many spins take a ball that is returned from `slot` out of reach.
    fn escapes(&self, fan: &mut Fan, slot: i32, worker: &mut Worker) -> Result<u8, Interrupted> {
        if self.shortfall(slot, fan.wall()) == 0 {
            return Ok(0);
        }
        worker.spend((1 + self.spin_count() / SPINS_IN_UNIT) as u64)?;
        let escapes = |spin| Ok(u8::from(fan.landing(self, slot, spin, worker)?.escapes(slot)));
        self.spins().map(escapes).sum()
    }

    fn exposure(&self, spins: u8) -> String {
        format!("the best return is beaten by {spins} of the {} spins", self.spin_count())
    }
}

impl Checks for Breakout {
    type Survey = Fan;
    type Evidence = Outlook;

    fn survey(&self, view: &Position, _: Level, _: &mut Worker) -> Result<Fan, Interrupted> {
        Ok(Fan::after(self, &view.landing))
    }

    fn examine(
        &self,
        view: &Position,
        fan: &mut Fan,
        &shift: &Shift,
        worker: &mut Worker,
    ) -> Result<Outlook, Interrupted> {
        if view.landing.wall.is_cleared() {
            return Ok(Outlook::Clears);
        }
        let mut best = Outlook::Misses;
        for slot in self.aims_after(view, shift).inner_first() {
            match self.escapes(fan, slot, worker)? {
                0 => return Ok(Outlook::SpinProof),
                spins => best = best.max(Outlook::Exposed(Reverse(spins))),
            }
        }
        Ok(best)
    }

    fn passes(&self, outlook: &Outlook) -> bool {
        *outlook >= Outlook::SpinProof
    }

    fn fallback(
        &self,
        view: &Position,
        fan: &mut Fan,
        refused: Option<&Shift>,
        worker: &mut Worker,
    ) -> Result<Shift, Interrupted> {
        let mut merits = [(Outlook::Misses, false, 0); 3];
        for (merit, shift) in merits.iter_mut().zip(&Shift::ALL) {
            let outlook = self.examine(view, fan, shift, worker)?;
            *merit = (outlook, refused == Some(shift), self.aims_after(view, *shift).len());
        }
        let best = Shift::ALL.into_iter().zip(merits).max_by_key(|&(_, merit)| merit);
        Ok(best.expect("there are three moves").0)
    }

    fn explain(&self, _: &Position, _: &Shift, outlook: &Outlook) -> Vec<Check> {
        let meets = || check(MEETS_BALL, true, "The paddle can reach the ball in time.");
        match *outlook {
            Outlook::Misses => {
                vec![check(MEETS_BALL, false, "The paddle cannot reach the ball in time.")]
            }
            Outlook::Exposed(Reverse(spins)) => {
                let explanation = format!("After this move {}.", self.exposure(spins));
                vec![meets(), check(SPIN_PROOF, false, explanation)]
            }
            Outlook::SpinProof => {
                let explanation = "A return is in reach that no spin beats at the next landing.";
                vec![meets(), check(SPIN_PROOF, true, explanation)]
            }
            Outlook::Clears => vec![
                check(MEETS_BALL, true, "The ball clears the wall before it lands."),
                check(SPIN_PROOF, true, "No spin is still to come."),
            ],
        }
    }

    fn lapse(&self, _: &Position, outlook: &Outlook) -> Text {
        let Outlook::Exposed(Reverse(spins)) = *outlook else {
            return "The ball will land out of the paddle's reach.".into();
        };
        let exposure = self.exposure(spins);
        format!("The paddle will meet the ball, but may lose it a flight later: {exposure}.").into()
    }
}
