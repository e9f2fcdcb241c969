//! What can be forced within some plies, in pieces and in wins.
//!
//! Unlike the shared search it keeps no table and follows the draw rules to the letter, so its
//! answers are proofs.

use super::position::{Move, Position};
use super::rules::End;
use super::{Checkers, State};
use crate::search::alpha_beta::WIN;
use crate::worker::{Halt, Meter};

pub(super) struct Prover<'w> {
    pub meter: Meter<'w>,
    game: Checkers,
    root: Line,
    /// As in a [`State`], but never cleared.
    trail: Vec<u64>,
    /// By ply, the last move that refuted another there. It often does so again.
    refutations: [Option<Move>; 32],
}

/// Where some moves from the root have led.
#[derive(Clone, Copy)]
struct Line {
    position: Position,
    lull: usize,
    plies: i32,
    /// The pieces that the side to move has taken on the way, less those that it has lost.
    gain: i32,
}

impl<'w> Prover<'w> {
    pub fn new(game: Checkers, state: &State, meter: Meter<'w>) -> Self {
        let root = Line { position: state.position, lull: state.lull, plies: 0, gain: 0 };
        Self { meter, game, root, trail: state.trail.clone(), refutations: [None; _] }
    }

    /// What `candidate` gains with best play, once `depth` plies and the captures then due are
    /// played: a number of pieces, or a win or loss as the shared search scores it. The answer is
    /// clamped to `window`, and comes sooner if that is narrow.
    pub fn gain(&mut self, candidate: Move, depth: i32, window: (i32, i32)) -> Result<i32, Halt> {
        self.try_move(self.root, candidate, depth, window)
    }

    fn try_move(
        &mut self,
        line: Line,
        played: Move,
        depth: i32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Halt> {
        self.meter.tick()?;
        let is_reversible = line.position.is_reversible(played);
        let longer = Line {
            position: line.position.after(played),
            lull: if is_reversible { line.lull + 1 } else { 0 },
            plies: line.plies + 1,
            gain: -line.gain - played.taken().count_ones() as i32,
        };
        let known = self.trail.len();
        if is_reversible {
            self.trail.push(line.position.king_places());
        }
        let gain = self.best_gain(longer, depth, (-beta, -alpha));
        self.trail.truncate(known);
        Ok((-gain?).clamp(alpha, beta))
    }

    fn best_gain(&mut self, line: Line, depth: i32, window: (i32, i32)) -> Result<i32, Halt> {
        match self.game.end(&line.position, line.lull, &self.trail) {
            Some(End::NoMove) => return Ok(line.plies - WIN),
            None if line.plies < depth || line.position.jumpers() != 0 => {}
            _ => return Ok(line.gain),
        }
        let (mut alpha, beta) = window;
        let (mut moves, slot) = (line.position.moves(), line.plies as usize % 32);
        if let Some(place) = moves.iter().position(|&m| Some(m) == self.refutations[slot]) {
            moves.swap(0, place);
        }
        for &candidate in &moves {
            alpha = self.try_move(line, candidate, depth, (alpha, beta))?;
            if alpha == beta {
                self.refutations[slot] = Some(candidate);
                break;
            }
        }
        Ok(alpha)
    }
}
