//! Agents and analysis. Neither needs to look ahead: a heptad's first unsealed slot can always
//! advance, so every move that advances a slot lies on a shortest way to the seal.

use super::rules::{Action, Game42, Move, Stage, State};
use super::slots::Slot;
use crate::game::{Agents, Analyst, Appraisal, Inquiry, RatedMove, Rating, Rules, Thought};
use crate::level::Level;
use crate::prose::counted;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};

/// The fewest moves that seal the board.
#[derive(Clone, Copy, Debug)]
pub struct Distance(usize);

impl Distance {
    fn of(state: &State) -> Self {
        let steps = Slot::all().map(|slot| Stage::NAMES.len() - 1 - state[slot].step());
        Self(steps.sum::<usize>() + state.ignited.iter().filter(|&&ignited| !ignited).count())
    }

    /// The board can always be sealed, so the value is 1, less a little for each wasted move.
    fn rating(self, shortest: Self) -> Rating {
        let value = 1.0 - (self.0 - shortest.0) as f64 / 4.0;
        Rating { value, score: Some(-(self.0 as f64)), exact: true }
    }
}

impl Thought for Distance {
    fn note(&self) -> Text {
        format!("seals the board in {}", counted(self.0, "move")).into()
    }

    fn metrics(&self) -> Scalars {
        Scalars::default().with("moves_left", self.0)
    }
}

impl State {
    /// The listed moves that take a slot one stage on.
    pub fn advances(&self) -> impl Iterator<Item = Move> {
        self.pushes().filter(|push| {
            !matches!(push.action, Action::Verify(_)) || self.undone_before(push.slot).is_none()
        })
    }
}

impl Agents for Game42 {
    type Thought = Distance;

    fn greedy(&self, view: &State, rng: &mut Rng) -> Move {
        rng.pick(&Vec::from_iter(view.pushes())).clone()
    }

    fn search(
        &self,
        view: &State,
        _: Level,
        _: &mut Rng,
        _: &mut Worker,
    ) -> Result<(Move, Distance), Interrupted> {
        Ok((view.advances().next().expect("an unsealed board can advance"), Distance::of(view)))
    }
}

impl Analyst for Game42 {
    fn analyse(
        &self,
        view: &State,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Move>),
    ) -> Result<(), Interrupted> {
        let shortest = Distance::of(view);
        let rated = |candidate: Move| {
            worker.spend(16)?;
            let mut after = view.clone();
            self.play(&mut after, &candidate);
            let distance = Distance(1 + Distance::of(&after).0);
            Ok(RatedMove { candidate, rating: distance.rating(shortest), note: distance.note() })
        };
        let legal = if inquiry.moves { self.move_list(view) } else { Vec::new() };
        report(Appraisal {
            method: "distance",
            rating: shortest.rating(shortest),
            summary: format!("The shortest way {}.", shortest.note()).into(),
            moves: legal.into_iter().map(rated).collect::<Result<_, _>>()?,
            heat: Vec::new(),
            metrics: shortest.metrics(),
        });
        Ok(())
    }
}
