//! Analysis: each move by the distance to the seal that it leaves.

use super::agents::Distance;
use super::rules::{Game42, Move, State};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating, Rules, Thought};
use crate::worker::{Interrupted, Worker};

impl Distance {
    /// The board can always be sealed, so the value is 1, less a little for each wasted move.
    fn rating(self, shortest: Self) -> Rating {
        let value = 1.0 - (self.0 - shortest.0) as f64 / 4.0;
        Rating { value, score: Some(-(self.0 as f64)), exact: true }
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
