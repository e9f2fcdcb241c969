//! The gate: no cell is opened on a guess while another is provably safe.

use super::field::Field;
use super::guess;
use super::rules::{Action, Click, Minesweeper};
use super::solver::{Odds, counting_budget, percent};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub(super) const PROVED_SAFE: Named = Named::new(
    "proved_safe",
    "No layout that fits the numbers and the count of mines has a mine in a cell that the move \
     opens. Flags are never trusted, and placing one always passes. If such a cell exists it is \
     found, unless the lapse says that the reasoning ran past its budget.",
);

/// A proposed guess stands if its chance of being safe is at least this share of the best one's.
const TOLERATED: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Safety {
    OpensNothing,
    FirstClick,
    Proved,
    /// The share of layouts with a mine in the riskiest cell that the move opens.
    Risk(f64),
    /// The layouts were not all counted, and no proof was found.
    Unproved,
}

/// The layouts are counted only when a move needs more than the field's own deductions.
pub struct Survey {
    level: Level,
    odds: Option<Odds>,
}

impl Survey {
    fn odds(&mut self, field: &Field, worker: &mut Worker) -> Result<&Odds, Interrupted> {
        Ok(match &mut self.odds {
            Some(odds) => odds,
            unset => unset.insert(Odds::of(field, counting_budget(self.level), worker)?),
        })
    }
}

impl Checks for Minesweeper {
    type Survey = Survey;
    type Evidence = Safety;

    fn survey(&self, _: &Field, level: Level, _: &mut Worker) -> Result<Survey, Interrupted> {
        Ok(Survey { level, odds: None })
    }

    fn examine(
        &self,
        field: &Field,
        survey: &mut Survey,
        click: &Click,
        worker: &mut Worker,
    ) -> Result<Safety, Interrupted> {
        let targets = click.targets(field);
        if targets.is_empty() {
            return Ok(Safety::OpensNothing);
        }
        if targets.iter().all(|&cell| field.is_known_safe(cell)) {
            return Ok(if field.opened == 0 { Safety::FirstClick } else { Safety::Proved });
        }
        let odds = survey.odds(field, worker)?;
        Ok(match targets.iter().map(|&cell| odds.risk[cell]).fold(0.0, f64::max) {
            0.0 => Safety::Proved,
            risk if risk == 1.0 || odds.is_exact() => Safety::Risk(risk),
            _ => Safety::Unproved,
        })
    }

    fn passes(&self, evidence: &Safety) -> bool {
        !matches!(evidence, Safety::Risk(_) | Safety::Unproved)
    }

    fn fallback(
        &self,
        field: &Field,
        survey: &mut Survey,
        refused: Option<&Click>,
        worker: &mut Worker,
    ) -> Result<Click, Interrupted> {
        if let Some(cell) = self.evident_move(field) {
            return Ok(Click::open(cell));
        }
        let level = survey.level;
        let odds = survey.odds(field, worker)?;
        let safest = odds.safest(field);
        if odds.risk[safest] == 0.0 {
            return Ok(Click::open(safest));
        }
        // The safest guess is often not the best, so a riskier one is left to the search to judge.
        let is_sensible = |click: &&Click| {
            click.action == Action::Open
                && odds.safety(click.cell) >= TOLERATED * odds.safety(safest)
        };
        Ok(match refused.filter(is_sensible) {
            Some(&click) => click,
            None => Click::open(guess::choose(field, odds, level, worker)?.0),
        })
    }

    fn explain(&self, _: &Field, click: &Click, evidence: &Safety) -> Vec<Check> {
        let subject =
            if click.action == Action::Chord { "A cell that it opens" } else { "The cell" };
        let explanation: Text = match *evidence {
            Safety::OpensNothing => "A flag opens nothing.".into(),
            Safety::FirstClick => "The first click is never a mine.".into(),
            Safety::Proved => "No layout that fits the numbers has a mine there.".into(),
            Safety::Risk(risk) => {
                format!("{subject} is a mine in {} of the layouts that fit.", percent(risk)).into()
            }
            Safety::Unproved => {
                format!("{subject} could not be proved safe within the budget.").into()
            }
        };
        vec![check(PROVED_SAFE, self.passes(evidence), explanation)]
    }

    fn lapse(&self, _: &Field, evidence: &Safety) -> Text {
        let Safety::Risk(risk) = *evidence else {
            return "The reasoning was incomplete: it found no safe cell within its budget, though \
                    there may be one. The move is a guess whose risk is not known exactly."
                .into();
        };
        let warning = if self.is_hostile { " This world may choose one of those." } else { "" };
        format!(
            "No cell is provably safe. The guess is a mine in {} of the layouts that fit.{warning}",
            percent(risk)
        )
        .into()
    }
}
