//! Rates each move: proved to win, proved to die, or somewhere between.

use super::checks::Prospect;
use super::escape::{self, Escape};
use super::grid::{Direction, FAR};
use super::rules::CELLS_PER_UNIT;
use super::{Position, Snake};
use crate::game::{Analyst, Appraisal, Inquiry, Notation, RatedMove, Rating, Rules};
use crate::prose::counted;
use crate::protocol::{Scalars, Text};
use crate::worker::{Interrupted, Worker};

/// For each move that the gate does not prove.
const QUICK_NODES: u64 = 2_000;
const DEEP_NODES: u64 = 4_000_000;

/// The values of a move that is not proved, by how good an escape was found.
const REJOINS: f64 = 0.9;
const OUTLASTS_TAIL: f64 = 0.6;
const SHUT_IN: f64 = -0.6;

impl Snake {
    /// `distances` are from the apple, over free cells.
    fn rate(
        &self,
        view: &Position,
        candidate: Direction,
        distances: &[u32],
        nodes: u64,
        worker: &mut Worker,
    ) -> Result<(Rating, Text), Interrupted> {
        let (next, area) = (view.head().towards(candidate), self.grid.area());
        let alive = |value, exact| {
            let distance = Some(distances[self.grid.index(next)]).filter(|&steps| steps != FAR);
            let score = area as f64 - distance.map_or(area as f64 - 1.0, f64::from);
            Rating { value, score: Some(score), exact }
        };
        let dead = |moves: usize| Rating::proved(moves as i32 - area as i32 - 1);
        let fills = "can fill the board wherever apples fall";
        match self.prospect(view, candidate, worker)? {
            Prospect::Crashes(_) => return Ok((dead(0), "crashes".into())),
            Prospect::Wins => return Ok((alive(1.0, true), "reaches the goal".into())),
            Prospect::OnTour => return Ok((alive(1.0, true), fills.into())),
            Prospect::Unproved => {}
        }
        let escape = escape::search(view, candidate, nodes, worker)?;
        if let Escape::Lasts { .. } | Escape::Rejoins { certain: false, .. } = escape {
            let (tour, steps) = view.tour_after(next);
            worker.spend((steps / CELLS_PER_UNIT) as u64)?;
            if tour.is_some() {
                return Ok((alive(1.0, true), fills.into()));
            }
        }
        let (rating, note) = match escape {
            Escape::Rejoins { moves: count, certain: true } => (
                alive(1.0, true),
                format!("is back on a cycle within {}, and {fills}", counted(count, "move")),
            ),
            Escape::Rejoins { moves: count, certain: false } => {
                let note = format!(
                    "is back on a cycle within {} unless an apple is in the way",
                    counted(count, "move")
                );
                (alive(REJOINS, false), note)
            }
            Escape::Trapped { moves: count } if view.length() + count < self.goal => (
                dead(count.min(area)),
                format!("is trapped, and crashes within {}", counted(count + 1, "move")),
            ),
            Escape::Trapped { moves: count } => {
                let note = format!(
                    "crashes within {} unless apples bring the goal first",
                    counted(count + 1, "move")
                );
                (alive(SHUT_IN, false), note)
            }
            Escape::Lasts { moves: count } => {
                let value = if count >= view.length() { OUTLASTS_TAIL } else { SHUT_IN };
                (
                    alive(value, false),
                    format!("can last {} if no new apple is in the way", counted(count, "move")),
                )
            }
        };
        Ok((rating, note.into()))
    }
}

impl Analyst for Snake {
    fn analyse(
        &self,
        view: &Position,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Direction>),
    ) -> Result<(), Interrupted> {
        worker.spend((self.grid.area() / CELLS_PER_UNIT) as u64)?;
        let distances = view.free_distances(view.apple().expect("the snake is to move"));
        for &nodes in inquiry.stages(&[QUICK_NODES, DEEP_NODES]) {
            let mut rated = Vec::new();
            for candidate in self.move_list(view) {
                let (rating, note) = self.rate(view, candidate, &distances, nodes, worker)?;
                rated.push(RatedMove { candidate, rating, note });
            }
            let best = RatedMove::best(&rated).expect("three moves are legal");
            let is_settled = rated.iter().all(|rated| rated.rating.exact);
            let rating = Rating { exact: is_settled || best.rating.value == 1.0, ..best.rating };
            let summary =
                format!("Going {}, the snake {}.", self.notation(&best.candidate), best.note);
            rated.retain(|_| inquiry.moves);
            report(Appraisal {
                method: "cycles and escape search",
                rating,
                summary: summary.into(),
                moves: rated,
                heat: Vec::new(),
                metrics: Scalars::default(),
            });
            if is_settled {
                break;
            }
        }
        Ok(())
    }
}
