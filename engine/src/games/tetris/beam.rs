//! A beam search through the pieces that are known.

use super::outlook::{Outlook, Stage, Step};
use super::piece::Kind;
use super::proof::TURN_WORK;
use super::supply::Slot;
use crate::worker::{Interrupted, Worker};

/// A line of play, by where it ends.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub stage: Stage,
    /// The rewards on the way.
    pub earned: i32,
    /// With the promise of the stack at its end.
    pub merit: i32,
    /// The caller's number for how it began.
    pub root: u16,
}

impl Line {
    pub fn new(root: usize, step: Step) -> Self {
        Self { stage: step.stage, earned: step.reward, merit: step.merit(), root: root as u16 }
    }

    fn then(&self, step: Step) -> Self {
        let (earned, merit) = (self.earned + step.reward, self.earned + step.merit());
        Self { stage: step.stage, earned, merit, root: self.root }
    }
}

/// The best lines that have been offered.
struct Layer {
    lines: Vec<Line>,
    width: usize,
    /// Lines of less merit have no chance.
    bar: i32,
}

impl Layer {
    #[inline]
    fn offer(&mut self, line: Line) {
        if line.merit >= self.bar {
            self.lines.push(line);
            if self.lines.len() >= 2 * self.width + 8 {
                self.prune();
            }
        }
    }

    /// The order is total, so the result does not depend on the sorting algorithm.
    fn prune(&mut self) {
        self.lines.sort_unstable_by(|a, b| {
            b.merit.cmp(&a.merit).then_with(|| (&a.stage, a.root).cmp(&(&b.stage, b.root)))
        });
        self.lines.dedup_by(|a, b| a.merit == b.merit && a.stage == b.stage);
        self.lines.truncate(self.width);
        if let Some(last) = self.lines.get(self.width - 1) {
            self.bar = last.merit;
        }
    }
}

/// What a search found.
pub struct Beam {
    /// The lines that went furthest, the best first. It is empty if there were no roots.
    pub lines: Vec<Line>,
    /// The locks in each, unless it ends the game sooner.
    pub depth: usize,
    /// Whether every line topped out short of the depth that was asked for.
    pub is_cut_short: bool,
    pub nodes: u64,
}

/// Extends `roots`, which have one lock each, to `depth` locks.
pub fn search(
    outlook: &Outlook,
    roots: impl IntoIterator<Item = Line>,
    width: usize,
    depth: usize,
    worker: &mut Worker,
) -> Result<Beam, Interrupted> {
    let mut layer = Layer { lines: roots.into_iter().collect(), width, bar: i32::MIN };
    let mut beam =
        Beam { lines: Vec::new(), depth: 0, is_cut_short: false, nodes: layer.lines.len() as u64 };
    loop {
        layer.prune();
        beam.is_cut_short = layer.lines.is_empty();
        if beam.is_cut_short {
            return Ok(beam);
        }
        std::mem::swap(&mut beam.lines, &mut layer.lines);
        beam.depth += 1;
        if beam.depth >= depth {
            return Ok(beam);
        }
        layer.lines.clear();
        layer.bar = i32::MIN;
        for line in &beam.lines {
            worker.spend(TURN_WORK)?;
            if outlook.is_finished(&line.stage) {
                layer.offer(*line);
            } else if let Some((stage, kind)) = next_turn(outlook, &line.stage) {
                outlook.turn(&stage, kind, &mut |step| {
                    beam.nodes += 1;
                    layer.offer(line.then(step));
                });
            }
        }
    }
}

/// A line that began by filling the slot runs out of known pieces a turn before the others. It
/// plays the held piece then, so that all lines have as many locks.
fn next_turn(outlook: &Outlook, stage: &Stage) -> Option<(Stage, Kind)> {
    match (outlook.known(stage), stage.held) {
        (Some(kind), _) => Some((*stage, kind)),
        (None, Slot::Known(kind)) => Some((Stage { held: Slot::Unknown, ..*stage }, kind)),
        (None, _) => None,
    }
}

/// The step of most merit in a turn with this piece.
pub fn best_step(outlook: &Outlook, stage: &Stage, kind: Kind) -> Option<Step> {
    let mut best = None;
    outlook.turn(stage, kind, &mut |step| {
        best = best.into_iter().chain([step]).max_by_key(Step::merit);
    });
    best
}
