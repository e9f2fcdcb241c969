//! What a side can force within a few plies. It tries every move and keeps no table, so unlike the
//! agents' search it proves what it finds.

use super::reach::Reach;
use super::rules::{Hexxagon, Move, Position};
use crate::search::alpha_beta::WIN;
use crate::worker::{Halt, Meter};

/// Above any lead, and below any win.
pub(super) const BEYOND_LEADS: i32 = 1000;

/// Scores are the mover's lead in pieces at the horizon, or `WIN` less the ply that ends the game.
pub(super) struct Prover<'a, const W: usize> {
    pub game: &'a Hexxagon<W>,
    pub meter: Meter<'a>,
    /// In plies from the root.
    pub horizon: i32,
}

impl<const W: usize> Prover<'_, W> {
    /// The score of a move at the root. It is exact strictly inside the window, and else a bound.
    pub fn score_move(
        &mut self,
        root: &Position<W>,
        played: Move,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Halt> {
        Ok(-self.score(&self.game.after(root, played), 1, (-beta, -alpha))?)
    }

    pub fn score(
        &mut self,
        position: &Position<W>,
        ply: i32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Halt> {
        self.meter.tick()?;
        let (game, lead) = (self.game, position.lead());
        if game.is_over(position) {
            return Ok(lead.signum() * (WIN - ply));
        }
        if ply == self.horizon {
            return Ok(lead);
        }
        let (own, enemy) = Reach::both(&game.grid, position);
        if ply + 1 == self.horizon {
            // The last ply need not be played, unless it might end the game.
            let gain = own.best_gain(&enemy);
            if position.plies_left > 1 && own.all.count() > 1 && gain / 2 < position.rival.count() {
                return Ok(lead + gain);
            }
        }

        let mut best = -WIN;
        let mut refutes = |played| -> Result<bool, Halt> {
            let window = (-beta, -alpha.max(best));
            best = best.max(-self.score(&game.after(position, played), ply + 1, window)?);
            Ok(best >= beta)
        };
        if !own.all.any() {
            refutes(Move::Pass)?;
        }
        'moves: for (_, targets) in own.by_capture(&enemy) {
            for to in (targets & own.near).iter() {
                if refutes(Move::Clone(to))? {
                    break 'moves;
                }
            }
            for to in targets.iter() {
                for from in (game.grid.far(to) & position.mover).iter() {
                    if refutes(Move::Jump(from, to))? {
                        break 'moves;
                    }
                }
            }
        }
        Ok(best)
    }
}
