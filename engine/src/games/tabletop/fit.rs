//! Whether pieces fit a place. The start, a given position and every operation are held to this.
//!
//! A refusal names a piece by its type alone, since the piece may be hidden.

use std::fmt::Display;

use super::package::{Part, Parts, Place};
use super::words::FACINGS;
use crate::prose::{counted, word};
use crate::protocol::choices;
use crate::protocol::table::Facing;

/// Why something is illegal.
#[derive(Debug)]
pub struct Refusal {
    pub reason: &'static str,
    pub problem: String,
}

pub fn refuse<T>(reason: &'static str, problem: impl Display) -> Result<T, Refusal> {
    Err(Refusal { reason, problem: problem.to_string() })
}

fn listed(facings: &[Facing]) -> String {
    choices(facings.iter().map(|&facing| word(&FACINGS, facing)))
}

impl Place {
    pub fn accepts(&self, part: usize) -> bool {
        self.accepted.as_ref().is_none_or(|accepted| accepted.contains(part))
    }

    pub fn admits(&self, parts: &Parts, part: usize) -> Result<(), Refusal> {
        if self.accepts(part) {
            return Ok(());
        }
        refuse(
            "not_accepted",
            format_args!("{} does not accept that {}", self.path, parts.list[part].kind),
        )
    }

    /// The facings that `part` may have here, the preferred one first.
    pub fn facings(&self, part: &Part) -> impl Iterator<Item = Facing> {
        part.affordance.iter().copied().filter(|facing| self.restriction.contains(facing))
    }

    /// `wanted` if one is, or else the piece's `own` if that is legal here, or else its first legal one.
    pub fn facing_for(
        &self,
        part: &Part,
        wanted: Option<Facing>,
        own: Option<Facing>,
    ) -> Result<Facing, Refusal> {
        let legal = |facing| self.facings(part).find(|&legal| Some(legal) == facing);
        let affordance =
            || format!("the {}'s affordance is {}", part.kind, listed(&part.affordance));
        let restriction =
            || format!("the restriction on {} is {}", self.path, listed(&self.restriction));
        let Some(wanted) = wanted else {
            let none = || {
                refuse("no_legal_facing", format_args!("{}, but {}", affordance(), restriction()))
            };
            return legal(own).or_else(|| self.facings(part).next()).map_or_else(none, Ok);
        };
        let (reason, limit) = match legal(Some(wanted)) {
            Some(facing) => return Ok(facing),
            None if part.affordance.contains(&wanted) => ("facing_forbidden", restriction()),
            None => ("facing_unsupported", affordance()),
        };
        refuse(reason, format_args!("{limit}, not {}", word(&FACINGS, wanted)))
    }

    pub fn has_room_for(&self, count: usize) -> Result<(), Refusal> {
        if count <= self.most {
            return Ok(());
        }
        refuse(
            "zone_full",
            format_args!("{} holds at most {}", self.path, counted(self.most, "piece")),
        )
    }

    pub fn can_do_with(&self, count: usize) -> Result<(), Refusal> {
        if count >= self.least {
            return Ok(());
        }
        refuse(
            "zone_minimum",
            format_args!("{} needs at least {}", self.path, counted(self.least, "piece")),
        )
    }
}
