//! Positions as the alpha-beta search sees them.

use arrayvec::ArrayVec;

use super::reach::Reach;
use super::rules::{Hexxagon, Move, Position};
use crate::search::alpha_beta::{self, WIN};

// The weights are a least-squares fit to the lead some plies later, in games of self-play.
pub(super) const PIECE: i32 = 100;
/// For each piece of lead that the mover's best move gains, and that the rival's would.
const OWN_GAIN: i32 = 52;
const RIVAL_GAIN: i32 = 14;
/// A piece that can be turned at once.
const EXPOSED: i32 = 24;
/// A cell where the rival could turn three or more.
const SOFT_SPOT: i32 = 12;
/// What the terms above overrate the turn by.
const TEMPO: i32 = 14;

/// The searched score at which a side takes three quarters of the points, fitted to self-play.
pub(super) const HALF_WON: i32 = 4 * PIECE;

/// With no more clones or pieces than these, any jump may be the one that saves the game.
const FEW_CLONES: i32 = 4;
const FEW_PIECES: i32 = 2;
/// A longer list loses its weakest captures.
const MOST_MOVES: usize = 96;
/// A stall that is further off than this is beyond the search, so it is left out of the key.
const STALL_IN_SIGHT: u16 = 24;

#[derive(Clone, Copy)]
pub(super) struct Node<'g, const W: usize> {
    pub game: &'g Hexxagon<W>,
    pub position: Position<W>,
}

impl<const W: usize> Hexxagon<W> {
    /// Scales a budget, since a node takes longer on wider sets of cells.
    pub(super) fn nodes(on_two_words: u64) -> u64 {
        2 * on_two_words / W as u64
    }
}

impl<const W: usize> alpha_beta::Node for Node<'_, W> {
    type Move = Move;
    type Moves = ArrayVec<Move, MOST_MOVES>;

    fn key(&self) -> u64 {
        let Position { mover, rival, plies_left, .. } = self.position;
        let mix = |key: u64, &word: &u64| {
            let product = u128::from(key ^ word) * 0xd6e8_feb8_6659_fd93;
            (product >> 64) as u64 ^ product as u64
        };
        let stall = mix(u64::MAX, &plies_left.min(STALL_IN_SIGHT).into());
        mover.0.iter().chain(&rival.0).fold(stall, mix)
    }

    #[inline]
    fn settled(&self) -> Option<i32> {
        self.game.is_over(&self.position).then(|| self.position.lead().signum() * WIN)
    }

    /// Most jumps are poor. Unless the position is tight, one is tried only where it captures and no
    /// clone can, and only from the origin that leaves the fewest friends open.
    fn moves(&self) -> Self::Moves {
        let (grid, position) = (&*self.game.grid, &self.position);
        let (own, enemy) = Reach::both(grid, position);
        let is_tight = own.near.count() <= FEW_CLONES || position.mover.count() <= FEW_PIECES;
        let mut moves = ArrayVec::new();
        let mut add = |worth_trying| _ = moves.try_push(worth_trying);
        for (turned, targets) in own.by_capture(&enemy) {
            (targets & own.near).iter().for_each(|to| add(Move::Clone(to)));
            let origins = |to| grid.far(to) & position.mover;
            if is_tight {
                for to in targets.iter() {
                    origins(to).iter().for_each(|from| add(Move::Jump(from, to)));
                }
            } else if turned > 0 {
                for to in (targets - own.near).iter() {
                    let from = own.friends.lowest(origins(to)).first();
                    add(Move::Jump(from.expect("the cell is within reach"), to));
                }
            }
        }
        if moves.is_empty() {
            moves.push(Move::Pass);
        }
        moves
    }

    #[inline]
    fn after(&self, played: Move) -> Self {
        Self { position: self.game.after(&self.position, played), ..*self }
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        let (grid, position) = (&*self.game.grid, &self.position);
        let (own, enemy) = Reach::both(grid, position);
        let own_exposed = (position.mover & grid.beside(enemy.all)).count();
        let rival_exposed = (position.rival & grid.beside(own.all)).count();
        PIECE * position.lead() + OWN_GAIN * own.best_gain(&enemy)
            - RIVAL_GAIN * enemy.best_gain(&own)
            + EXPOSED * (rival_exposed - own_exposed)
            - SOFT_SPOT * (own.friends.three_or_more() & enemy.all).count()
            - TEMPO
    }
}
