//! The gate: the game goes on for a number of moves whatever tiles come.
//!
//! When no move lasts that long, the fallback is one that lasts longest. That keeps the promises of
//! earlier moves, whatever is proposed after them.

use arrayvec::ArrayVec;

use super::agents::search_budget;
use super::tiles::Direction;
use super::{Position, Twenty48};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::prose::counted;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub(super) const SURVIVES: Named = Named::new(
    "survives",
    "Whatever tiles come, the game is not lost within the rule `horizon`'s number of moves, this one \
     included, as long as the gate stays on.",
);

/// How many moves, from this one on, no tiles can make lose. It is exact if short of the horizon.
type Lasts = u8;

impl Checks for Twenty48 {
    /// Each move has its own proof, so there is nothing to work out beforehand.
    type Survey = Level;
    type Evidence = Lasts;

    fn survey(&self, _: &Position, level: Level, _: &mut Worker) -> Result<Level, Interrupted> {
        Ok(level)
    }

    fn examine(
        &self,
        view: &Position,
        _: &mut Level,
        &candidate: &Direction,
        worker: &mut Worker,
    ) -> Result<Lasts, Interrupted> {
        self.tiles_outlived(&self.grid.slide(&view.tiles, candidate).tiles, self.horizon, worker)
    }

    fn passes(&self, &lasts: &Lasts) -> bool {
        lasts == self.horizon
    }

    fn fallback(
        &self,
        view: &Position,
        level: &mut Level,
        refused: Option<&Direction>,
        worker: &mut Worker,
    ) -> Result<Direction, Interrupted> {
        let mut longest = ArrayVec::<_, 4>::new();
        for direction in view.open.iter() {
            longest.push((direction, self.examine(view, level, &direction, worker)?));
        }
        let most = longest.iter().map(|&(_, lasts)| lasts).max();
        longest.retain(|&mut (_, lasts)| Some(lasts) == most);
        let longest = longest.iter().map(|&(direction, _)| direction);
        if let Some(refused) = longest.clone().find(|direction| Some(direction) == refused) {
            return Ok(refused);
        }
        let terms = self.thrifty_terms(&view.tiles, search_budget(*level) / 2);
        Ok(self.weigh(&view.tiles, longest, terms, worker)?.0[0].0)
    }

    fn explain(&self, _: &Position, _: &Direction, &lasts: &Lasts) -> Vec<Check> {
        let passed = self.passes(&lasts);
        let explanation = if passed {
            format!("No tiles can force a loss within {}.", counted(self.horizon, "move"))
        } else {
            format!("The worst tiles force a loss within {}.", counted(lasts + 1, "move"))
        };
        vec![check(SURVIVES, passed, explanation)]
    }

    fn lapse(&self, _: &Position, &lasts: &Lasts) -> Text {
        let (horizon, end) = (counted(self.horizon, "move"), counted(lasts + 1, "move"));
        format!(
            "No move is sure to last {horizon}. The one played lasts longest, and the worst tiles \
             force a loss within {end}."
        )
        .into()
    }
}
