//! Proves that some number of pieces can be played without topping out.
//!
//! The search tries a turn's steps from the best-looking down. Taking the step of rank r uses r of
//! the line's detours, and that alone bounds the search. So whatever it proves after one move, it
//! proves again after the next, when the line is shorter and has all its detours back: a promise
//! can be kept without being stored.

use arrayvec::ArrayVec;

use super::field::SKYLINE;
use super::outlook::{Outlook, Stage, Step};
use super::piece::Kind;
use crate::level::Level;
use crate::worker::{Interrupted, Worker};

/// By level.
const DETOURS: [usize; 9] = [0, 1, 1, 2, 3, 4, 5, 6, MOST_DETOURS];
const MOST_DETOURS: usize = 8;
/// A tick has far less time than a placement.
const DETOURS_FORGONE_IN_REAL_TIME: usize = 3;

/// The units of work in finding and rating the steps of one turn.
pub const TURN_WORK: u64 = 40;

pub struct Prover<'o> {
    outlook: &'o Outlook<'o>,
    /// The pieces to be played: the active one, the previews and one more.
    pub horizon: u8,
}

pub fn detours(level: Level, is_real_time: bool) -> usize {
    let forgone = if is_real_time { DETOURS_FORGONE_IN_REAL_TIME } else { 0 };
    DETOURS[usize::from(level.get()) - 1].saturating_sub(forgone)
}

impl<'o> Prover<'o> {
    pub fn new(outlook: &'o Outlook<'o>) -> Self {
        Self { outlook, horizon: outlook.queue.len() as u8 + 2 }
    }

    /// How many pieces, counted from the view and as far as the horizon, are sure to be played if
    /// the game gets to `stage`.
    pub fn lasts(
        &self,
        stage: &Stage,
        detours: usize,
        worker: &mut Worker,
    ) -> Result<u8, Interrupted> {
        // Any piece can be dropped just as it enters, which adds at most two rows to the middle.
        let room = (i32::from(SKYLINE) + 1 - stage.stack.field.middle_height()).max(0);
        let by_dropping = stage.played + room as u8 / 2;
        if by_dropping >= self.horizon || self.outlook.is_finished(stage) {
            return Ok(self.horizon);
        }
        if self.outlook.game.is_blind() {
            return Ok(by_dropping);
        }
        let mut least = self.horizon;
        for kind in self.outlook.entering(stage).iter() {
            least = least.min(self.lasts_with(stage, kind, detours, worker)?);
        }
        Ok(least.max(by_dropping))
    }

    fn lasts_with(
        &self,
        stage: &Stage,
        kind: Kind,
        detours: usize,
        worker: &mut Worker,
    ) -> Result<u8, Interrupted> {
        worker.spend(TURN_WORK)?;
        let mut best = ArrayVec::<Step, { MOST_DETOURS + 2 }>::new();
        self.outlook.turn(stage, kind, &mut |step| {
            let rank = best.partition_point(|better| better.merit() >= step.merit());
            if rank <= detours {
                best.insert(rank, step);
                best.truncate(detours + 1);
            }
        });
        let mut most = stage.played;
        for (rank, step) in best.iter().enumerate() {
            most = most.max(self.lasts(&step.stage, detours - rank, worker)?);
            if most == self.horizon {
                break;
            }
        }
        Ok(most)
    }
}
