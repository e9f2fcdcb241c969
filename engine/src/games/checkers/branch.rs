//! Positions for the shared search: their draws, and the order of their moves.

use std::cmp::Reverse;

use super::evaluation::evaluate;
use super::position::{Move, Moves, Position};
use super::squares::EDGE;
use super::{Checkers, State};
use crate::search::alpha_beta::{Node, WIN};

/// This close to a draw by quiet plies, the count is part of a position.
const LULL_IN_SIGHT: usize = 24;

/// Which visit to a position of the game so far the search takes for a draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DrawnVisit {
    /// So that a player who is ahead makes progress.
    Second,
    /// As the rules have it.
    Third,
}

/// What a search needs of the game so far.
pub(super) struct Past {
    game: Checkers,
    position: Position,
    lull: usize,
    /// By the seat to move, the kings' places that draw until a man moves or a piece is taken.
    drawn: [Vec<u64>; 2],
}

impl Past {
    pub fn new(game: Checkers, state: &State, drawn_visit: DrawnVisit) -> Self {
        let position = state.position;
        let now = game.repetition.then(|| position.king_places());
        let drawn = [0, 1].map(|seat| {
            let latest_first = state.trail.iter().copied().chain(now).rev();
            let mut seen: Vec<_> = latest_first.skip(seat ^ position.seat).step_by(2).collect();
            seen.sort_unstable();
            let visits = seen.chunk_by(|a, b| a == b);
            let draws =
                visits.filter(|visits| drawn_visit == DrawnVisit::Second || visits.len() >= 2);
            draws.map(|visits| visits[0]).collect()
        });
        Self { game, position, lull: state.lull, drawn }
    }

    pub fn root(&self) -> Branch<'_> {
        Branch { past: self, position: self.position, lull: self.lull, can_repeat: true }
    }
}

/// A position in the search.
pub(super) struct Branch<'p> {
    past: &'p Past,
    position: Position,
    lull: usize,
    /// Whether only kings have stepped since the root.
    can_repeat: bool,
}

impl Node for Branch<'_> {
    type Move = Move;
    type Moves = Moves;

    #[inline]
    fn key(&self) -> u64 {
        let Position { own, enemy, kings, seat } = self.position;
        let lull =
            if self.past.game.is_too_quiet(self.lull + LULL_IN_SIGHT) { self.lull } else { 0 };
        let mix =
            |key: u64, word: u64| (key ^ key >> 29 ^ word).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        [own | seat as u64 | (lull as u64) << 40, enemy, kings].into_iter().fold(0, mix)
    }

    #[inline]
    fn settled(&self) -> Option<i32> {
        let position = &self.position;
        if !position.can_move() {
            return Some(-WIN);
        }
        let repeats = self.can_repeat
            && self.past.drawn[position.seat].binary_search(&position.king_places()).is_ok();
        (repeats || self.past.game.is_too_quiet(self.lull)).then_some(0)
    }

    #[inline]
    fn moves(&self) -> Moves {
        let (position, mut moves) = (&self.position, Moves::new());
        match position.jumpers() {
            0 => {
                // A piece that steps in front of an enemy is often taken.
                let exposed = position.passed().reach() & !EDGE;
                position.add_steps(!exposed, &mut moves);
                position.add_steps(exposed, &mut moves);
            }
            jumpers => {
                position.add_captures(jumpers, &mut moves);
                moves.sort_by_key(|capture| Reverse(capture.taken().count_ones()));
            }
        }
        moves
    }

    #[inline]
    fn after(&self, played: Move) -> Self {
        let is_reversible = self.position.is_reversible(played);
        Self {
            past: self.past,
            position: self.position.after(played),
            lull: if is_reversible { self.lull + 1 } else { 0 },
            can_repeat: self.can_repeat && is_reversible,
        }
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        evaluate(&self.position)
    }

    #[inline]
    fn is_quiet(&self) -> bool {
        self.position.jumpers() == 0
    }
}
