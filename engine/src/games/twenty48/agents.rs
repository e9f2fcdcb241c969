//! The greedy agent, the expectimax, and a beam search through the tiles to come.

use super::evaluation::evaluate;
use super::tiles::Direction;
use super::{Position, Twenty48};
use crate::game::{Agents, Thought};
use crate::level::Level;
use crate::prose::plies;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::search::expectimax::Report;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

/// For the hardest moves; most take a third of it or less.
const SEARCH_NODES: u64 = 200_000;
const FORESIGHT_WORK: u64 = 60_000;
/// The moves that a position has, roughly.
const BRANCHING: u64 = 4;

/// Level 1 looks at no new tile, since one ply of them already plays far better than a beginner.
pub(super) fn search_budget(level: Level) -> u64 {
    if level.get() == 1 { 0 } else { level.budget(SEARCH_NODES) }
}

#[derive(Clone, Copy, Debug)]
pub enum Finding {
    Weighed(Report),
    Foreseen(Report),
}

impl Thought for Finding {
    fn note(&self) -> Text {
        match self {
            Self::Weighed(report) => report.note(),
            Self::Foreseen(report) => {
                format!("saw the tiles to come {} ahead", plies(report.depth)).into()
            }
        }
    }

    fn metrics(&self) -> Scalars {
        let (Self::Weighed(report) | Self::Foreseen(report)) = self;
        report.metrics()
    }
}

/// A line of play in the beam.
struct Line<'a> {
    first: Option<Direction>,
    future: Future<'a, Twenty48>,
    value: f32,
}

impl Agents for Twenty48 {
    type Thought = Finding;

    fn greedy(&self, view: &Position, rng: &mut Rng) -> Direction {
        let points = |&direction: &Direction| self.grid.slide(&view.tiles, direction).points();
        rng.best_by_key(view.open.iter(), points).expect("a seat is next")
    }

    fn search(
        &self,
        view: &Position,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Direction, Finding), Interrupted> {
        let terms = self.thrifty_terms(&view.tiles, search_budget(level));
        let (ranked, report) = self.weigh(&view.tiles, view.open.iter(), terms, worker)?;
        Ok((ranked[0].0, Finding::Weighed(report)))
    }

    fn foresee(
        &self,
        future: Future<Self>,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Direction, Finding), Interrupted> {
        let step_work = 3 + u64::from(self.glance_work()) / BRANCHING;
        let lines = level.budget(FORESIGHT_WORK) / step_work / BRANCHING;
        let horizon = (lines.isqrt() / 2).clamp(2, u8::MAX.into());
        let width = (lines / horizon).max(1) as usize;

        let mut beam = vec![Line { first: None, future, value: 0.0 }];
        let mut report = Report { nodes: 0, depth: 0 };
        while u64::from(report.depth) < horizon && !self.is_won(&beam[0].future.state.tiles) {
            let mut longer = Vec::with_capacity(BRANCHING as usize * beam.len());
            for line in &beam {
                for direction in line.future.state.open.iter() {
                    worker.spend(step_work)?;
                    let mut future = line.future.clone();
                    future.play(self, &direction, worker)?;
                    let value = self.prospect(&future.state);
                    longer.push(Line { first: line.first.or(Some(direction)), future, value });
                }
            }
            if longer.is_empty() {
                break;
            }
            report = Report { nodes: report.nodes + longer.len() as u32, depth: report.depth + 1 };
            longer.sort_by(|a, b| b.value.total_cmp(&a.value));
            longer.dedup_by(|a, b| a.future.state.tiles == b.future.state.tiles);
            longer.truncate(width);
            beam = longer;
        }
        Ok((beam[0].first.expect("a seat is next"), Finding::Foreseen(report)))
    }
}

impl Twenty48 {
    /// The evaluation, with a won game above all others and a lost one below.
    fn prospect(&self, position: &Position) -> f32 {
        match position.open.len() {
            0 if self.is_won(&position.tiles) => f32::INFINITY,
            0 => f32::NEG_INFINITY,
            _ => evaluate(&self.grid, &position.tiles),
        }
    }
}
