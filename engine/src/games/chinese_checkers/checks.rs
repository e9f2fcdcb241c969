//! The gate: no retreat while progress is possible, and no straggler left behind.
//!
//! Both checks are counts on the board after the move. The level only sizes the fallback's search.

use super::course::PIECES;
use super::rules::NAMES;
use super::{ChineseCheckers, Move, Position};
use crate::game::{Checks, Rules, check};
use crate::level::Level;
use crate::prose::counted;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub(super) const NO_RETREAT: Named = Named::new(
    "no_retreat",
    "The piece ends no further from the goal's tip than it began, unless no move advances or this \
     one brings the player home.",
);
pub(super) const NO_STRAGGLER: Named = Named::new(
    "no_straggler",
    "The move leaves no piece more than 6 steps behind the average of the player's ten, unless it \
     moves a piece from behind that average or brings the player home.",
);

/// The steps that a piece may be behind the average.
const MOST_LAG: u8 = 6;
const FALLBACK_NODES: u64 = 15_000;

pub struct Survey {
    can_advance: bool,
    /// The mover's pieces' steps to the goal's tip, summed.
    total_steps: u8,
    level: Level,
}

#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    finishes: bool,
    advance: i8,
    can_advance: bool,
    is_from_behind: bool,
    /// How far the rearmost piece ends behind the average, in tenths of a step.
    lag: u8,
}

impl Evidence {
    fn holds_ground(&self) -> bool {
        self.finishes || self.advance >= 0 || !self.can_advance
    }

    fn keeps_together(&self) -> bool {
        self.finishes || self.is_from_behind || self.lag <= 10 * MOST_LAG
    }

    fn lag_in_words(&self) -> String {
        format!("{}.{} steps behind the average", self.lag / 10, self.lag % 10)
    }
}

impl ChineseCheckers {
    fn weigh(&self, position: &Position, survey: &Survey, legal: Move) -> Evidence {
        let (course, own) = (self.courses[position.mover], legal.applied_to(position.own()));
        Evidence {
            finishes: self.finishes(position, legal),
            advance: course.advance(legal),
            can_advance: survey.can_advance,
            is_from_behind: PIECES as u8 * course.steps(legal.from) > survey.total_steps,
            lag: PIECES as u8 * course.rear(own) - course.total_steps(own),
        }
    }
}

impl Checks for ChineseCheckers {
    type Survey = Survey;
    type Evidence = Evidence;

    fn survey(
        &self,
        view: &Position,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Survey, Interrupted> {
        worker.spend(5)?;
        let course = self.courses[view.mover];
        let can_advance = self.move_list(view).into_iter().any(|legal| course.advance(legal) > 0);
        Ok(Survey { can_advance, total_steps: course.total_steps(view.own()), level })
    }

    fn examine(
        &self,
        view: &Position,
        survey: &mut Survey,
        &candidate: &Move,
        worker: &mut Worker,
    ) -> Result<Evidence, Interrupted> {
        worker.spend(1)?;
        Ok(self.weigh(view, survey, candidate))
    }

    fn passes(&self, evidence: &Evidence) -> bool {
        evidence.holds_ground() && evidence.keeps_together()
    }

    fn fallback(
        &self,
        view: &Position,
        survey: &mut Survey,
        refused: Option<&Move>,
        worker: &mut Worker,
    ) -> Result<Move, Interrupted> {
        let merit = |&legal: &Move| {
            let evidence = self.weigh(view, survey, legal);
            (self.passes(&evidence), evidence.holds_ground())
        };
        let mut moves = self.move_list(view);
        let best = moves.iter().map(merit).max();
        moves.retain(|legal| Some(merit(legal)) == best);
        moves.sort_by_key(|legal| Some(legal) != refused);
        Ok(self.choose(view, &moves, survey.level.budget(FALLBACK_NODES), worker)?.0)
    }

    fn explain(&self, view: &Position, _: &Move, evidence: &Evidence) -> Vec<Check> {
        let home = || format!("The move brings {} home.", NAMES[view.mover]);
        let (steps, lag) =
            (counted(evidence.advance.unsigned_abs(), "step"), evidence.lag_in_words());
        let ground = match evidence.advance {
            _ if evidence.finishes => home(),
            1.. => format!("The move gains {steps}."),
            0 => "The move neither gains nor loses ground.".to_owned(),
            _ if evidence.can_advance => format!("The move loses {steps}, and another gains."),
            _ => format!("The move loses {steps}, but none gains."),
        };
        let company = if evidence.finishes {
            home()
        } else if evidence.is_from_behind {
            format!("The piece moved is one of those behind; the rearmost is now {lag}.")
        } else {
            format!("The rearmost piece is left {lag}; the limit is {MOST_LAG}.")
        };
        vec![
            check(NO_RETREAT, evidence.holds_ground(), ground),
            check(NO_STRAGGLER, evidence.keeps_together(), company),
        ]
    }

    fn lapse(&self, _: &Position, evidence: &Evidence) -> Text {
        format!(
            "The pieces at the back are blocked or can only retreat; the move played leaves one {}.",
            evidence.lag_in_words()
        )
        .into()
    }
}
