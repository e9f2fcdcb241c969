//! The run home, once no rival is in the way. It is a puzzle for one player, so a beam search can
//! follow it to the end, many moves past where alpha-beta would stop.

use std::collections::BTreeMap;

use super::mobility::Mobility;
use super::star::Holes;
use super::{ChineseCheckers, Move, Position};
use crate::worker::{Interrupted, Worker};

/// The longest run that is looked for.
const MOST_MOVES: u8 = 40;
/// The beam's least and greatest width.
const WIDTHS: (u64, u64) = (4, 20_000);
/// What one position in the beam costs, in units of work.
const EXPANSION: u64 = 16;

/// A way home, if the other pieces stay where they are.
pub(super) struct Run {
    pub first: Move,
    pub moves: u8,
}

/// The cheapest positions after some number of moves, each with the first move on its way.
struct Beam {
    width: usize,
    kept: BTreeMap<(i32, Holes), Move>,
    /// The cost from which a position is no better than those kept.
    bar: i32,
}

impl Beam {
    fn new(width: usize) -> Self {
        Self { width, kept: BTreeMap::new(), bar: i32::MAX }
    }

    fn keep(&mut self, cost: i32, own: Holes, first: Move) {
        self.kept.entry((cost, own)).or_insert(first);
        if self.kept.len() > self.width {
            self.bar = self.kept.pop_last().expect("the beam is full").0.0;
        }
    }
}

impl ChineseCheckers {
    /// Whether no rival has a piece nearer to the mover's goal than the mover's rearmost.
    pub(super) fn has_clear_run(&self, position: &Position) -> bool {
        let course = self.courses[position.mover];
        let rear = course.rear(position.own());
        let mut rivals = self.rivals(position).flat_map(|rival| position.pieces.of[rival].iter());
        rivals.all(|hole| course.steps(hole) >= rear)
    }

    /// The shortest run found that starts with one of the legal `moves`, for about `budget` units.
    pub(super) fn race(
        &self,
        position: &Position,
        moves: &[Move],
        budget: u64,
        worker: &mut Worker,
    ) -> Result<Option<Run>, Interrupted> {
        let (course, own) = (self.courses[position.mover], position.own());
        let others = position.pieces.others(position.mover);
        if let Some(&first) = moves.iter().find(|&&legal| self.finishes(position, legal)) {
            return Ok(Some(Run { first, moves: 1 }));
        }
        let likely_moves = u64::from(position.distance[position.mover]) / 3 + 2;
        let width = (budget / (EXPANSION * likely_moves)).clamp(WIDTHS.0, WIDTHS.1) as usize;

        let (mut beam, cost) = (Beam::new(width), course.cost(own));
        for &first in moves {
            beam.keep(cost - course.gain(first), first.applied_to(own), first);
        }
        for moves in 2..=MOST_MOVES {
            let mut next = Beam::new(width);
            for ((cost, own), first) in beam.kept {
                worker.spend(EXPANSION)?;
                let mut is_home = false;
                Mobility::new(own, own | others).for_each(|legal| {
                    let cost = cost - course.gain(legal);
                    if cost < next.bar && course.advance(legal) >= 0 {
                        let own = legal.applied_to(own);
                        is_home |= course.is_home(own, others);
                        next.keep(cost, own, first);
                    }
                });
                if is_home {
                    return Ok(Some(Run { first, moves }));
                }
            }
            beam = next;
        }
        Ok(None)
    }
}
