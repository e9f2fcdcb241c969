//! Analysis: a tree search that gives every move its share, and who ends up with each point.

use super::agents::percent;
use super::simulation::Rollouts;
use super::{Go, Move, Position};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating, Rules};
use crate::prose::counted;
use crate::protocol::{Heat, Number, Point, Scalars};
use crate::rng::Rng;
use crate::search::monte_carlo::{Aim, Rated, Tree};
use crate::worker::{Interrupted, Worker};

/// The moves simulated before each report.
const STAGES: &[u64] = &[400_000, 1_600_000, 7_000_000];

/// How far below the search's choice any other move is held. One that seems better on fewer
/// playouts has only been lucky.
const RUNNER_UP_GAP: f32 = 0.001;

fn value(reward: f32) -> f64 {
    (2.0 * f64::from(reward) - 1.0).clamp(-1.0, 1.0)
}

impl Go {
    fn appraise(
        &self,
        view: &Position,
        tree: &Tree<Rollouts>,
        inquiry: Inquiry,
    ) -> Appraisal<Move> {
        let (ranking, playouts) = (tree.ranking(), tree.simulations());
        let lead = view.board.lead(self.komi);
        let ends = |candidate| candidate == Move::PASS && view.passes == 1;
        let rate = |(place, &Rated { candidate, visits, reward }): (usize, &Rated<Move>)| {
            if ends(candidate) {
                let (value, note) = match lead {
                    0.0 => (0.0, "draws".to_owned()),
                    ..0.0 => (-1.0, format!("loses by {}", counted(-lead, "point"))),
                    _ => (1.0, format!("wins by {}", counted(lead, "point"))),
                };
                let rating = Rating { value, score: Some(lead), exact: true };
                return RatedMove { candidate, rating, note: note.into() };
            }
            let reward =
                reward.min(ranking[0].reward - if place > 0 { RUNNER_UP_GAP } else { 0.0 });
            let note = format!("about {}% to win (playouts: {visits})", percent(reward)).into();
            RatedMove { candidate, rating: Rating::estimated(value(reward)), note }
        };
        let mut moves: Vec<_> = ranking.iter().enumerate().map(rate).collect();
        moves.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));

        let heat = |spot| {
            let Point { row, column } = self.grid.point(spot);
            Heat { row, column, value: Number::new(tree.simulation.ownership(spot)) }
        };
        let heat: Vec<_> = self.grid.spots().map(heat).collect();
        let area: f64 = heat.iter().map(|heat| heat.value.get()).sum();
        let margin = ((area - self.komi * view.board.mover.sign()) * 10.0).round() / 10.0;
        let (best, player) = (&moves[0], view.player());
        // Even a pass that wins leaves open whether another move wins by more.
        let rating = Rating { value: best.rating.value, score: Some(margin), exact: false };
        let summary = format!(
            "{} seems best for {player}: {}. The playouts end {margin:+} points for {player} on \
             average.",
            if best.candidate == Move::PASS {
                "A pass".into()
            } else {
                self.name(best.candidate.spot())
            },
            best.note,
        );
        moves.retain(|_| inquiry.moves);
        let metrics = Scalars::default().with("playouts", playouts);
        let method = "Monte Carlo tree search";
        Appraisal { method, rating, summary: summary.into(), moves, heat, metrics }
    }
}

impl Analyst for Go {
    fn analyse(
        &self,
        view: &Position,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Move>),
    ) -> Result<(), Interrupted> {
        let rng = &mut Rng::keyed(0, 0);
        let mut tree = self.tree(view, &self.move_list(view), Aim::EveryMove, rng);
        for &budget in inquiry.stages(STAGES) {
            tree.run(budget, rng, worker)?;
            report(self.appraise(view, &tree, inquiry));
        }
        Ok(())
    }
}
