//! Analysis by the nim-sum, which is exact at any effort.

use super::{Heaps, Nim, Take};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating};
use crate::protocol::Scalars;
use crate::worker::{Interrupted, Worker};

fn judge(wins: bool) -> (Rating, &'static str) {
    if wins { (Rating::proved(1), "wins") } else { (Rating::proved(-1), "loses") }
}

impl Analyst for Nim {
    fn analyse(
        &self,
        view: &Heaps,
        inquiry: Inquiry,
        _: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Take>),
    ) -> Result<(), Interrupted> {
        let rated = |candidate| {
            let (rating, result) = judge(view.after(candidate).nim_sum() == 0);
            RatedMove { candidate, rating, note: result.into() }
        };
        let (rating, result) = judge(view.nim_sum() != 0);
        report(Appraisal {
            method: "nim_sum",
            rating,
            summary: format!("With best play the mover {result}.").into(),
            moves: view.takes().filter(|_| inquiry.moves).map(rated).collect(),
            heat: Vec::new(),
            metrics: Scalars::default(),
        });
        Ok(())
    }
}
