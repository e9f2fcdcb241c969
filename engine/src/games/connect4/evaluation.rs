//! The position as a node of the shared search, for when the solver cannot finish.

use arrayvec::ArrayVec;
use num_traits::{PrimInt, Zero};

use super::grid::{Grid, MAX_SIDE, Stones};
use super::{Column, Connect4, Position};
use crate::search::alpha_beta::{Node, WIN};

/// What things are worth, in open lines.
const MIDDLE_STONE: i32 = 2;
const THREAT: i32 = 3;
/// When the board fills up, the first player gets the odd rows and the second the even ones. So a
/// threat on one's own rows is usually decisive, and the first player's beats the second's.
const THREAT_ON_ODD_ROW: i32 = 12;
const THREAT_ON_EVEN_ROW: i32 = 8;

/// The evaluation at which a position is worth 0.5.
pub(super) const HALF_WON: i32 = 25;

impl<G: Grid> Connect4<G> {
    /// The lines of four that hold none of `blockers`.
    #[inline]
    pub(super) fn open_lines(&self, blockers: G::Bits) -> i32 {
        let open = self.0.cells() & !blockers;
        self.0
            .directions()
            .iter()
            .map(|&step| self.0.line_starts(open, step).count_ones() as i32)
            .sum()
    }

    /// The node for a game that is not over.
    pub(super) fn node(&self, position: &Position<G::Bits>) -> SearchNode<G> {
        let (grid, stones) = (self.0, position.stones);
        let odd_rows = (0..grid.height()).step_by(2).map(|level| grid.floor() << level);
        let odd_rows = odd_rows.fold(G::Bits::zero(), |rows, row| rows | row);
        SearchNode {
            game: *self,
            stones,
            own_threats: grid.threats(stones.mover, stones.occupied),
            their_threats: grid.threats(stones.opponent(), stones.occupied),
            own_rows: if position.seat() == 0 { odd_rows } else { !odd_rows },
            lost: false,
        }
    }
}

pub(super) struct SearchNode<G: Grid> {
    game: Connect4<G>,
    stones: Stones<G::Bits>,
    own_threats: G::Bits,
    their_threats: G::Bits,
    own_rows: G::Bits,
    lost: bool,
}

impl<G: Grid> SearchNode<G> {
    #[inline]
    fn safe_drops(&self) -> G::Bits {
        self.game.0.safe_drops(self.stones.occupied, self.their_threats)
    }
}

impl<G: Grid> Node for SearchNode<G> {
    type Move = Column;
    type Moves = ArrayVec<Column, MAX_SIDE>;

    fn key(&self) -> u64 {
        let key: u128 = self.stones.key().into();
        key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    #[inline]
    fn settled(&self) -> Option<i32> {
        let playable = self.game.0.playable(self.stones.occupied);
        if self.lost {
            Some(-WIN)
        } else if playable.is_zero() {
            Some(0)
        } else if !(playable & self.own_threats).is_zero() {
            Some(WIN - 1)
        } else {
            self.safe_drops().is_zero().then_some(2 - WIN)
        }
    }

    fn moves(&self) -> Self::Moves {
        let (grid, safe) = (self.game.0, self.safe_drops());
        let columns = (0..grid.width()).map(|rank| grid.central_column(rank));
        let columns = columns.filter(|&column| !(safe & grid.column(column)).is_zero());
        columns.map(|column| Column(column as u8)).collect()
    }

    #[inline]
    fn after(&self, played: Column) -> Self {
        let cell = self.game.landing(self.stones, played);
        let stones = self.stones.after(cell);
        Self {
            game: self.game,
            stones,
            own_threats: self.their_threats & !cell,
            their_threats: self.game.0.threats(stones.opponent(), stones.occupied),
            own_rows: !self.own_rows,
            lost: !(self.own_threats & cell).is_zero(),
        }
    }

    fn evaluate(&self) -> i32 {
        let grid = self.game.0;
        let middle = grid.column(grid.width() / 2) | grid.column((grid.width() - 1) / 2);
        let side = |stones: G::Bits, threats: G::Bits, rows: G::Bits| {
            let is_first = !(rows & grid.floor()).is_zero();
            let on_own_row = if is_first { THREAT_ON_ODD_ROW } else { THREAT_ON_EVEN_ROW };
            self.game.open_lines(self.stones.occupied ^ stones)
                + MIDDLE_STONE * (stones & middle).count_ones() as i32
                + THREAT * (threats & !rows).count_ones() as i32
                + on_own_row * (threats & rows).count_ones() as i32
        };
        // A threat right above one of the other side's can never be played.
        let own = self.own_threats & !(self.their_threats << 1);
        let theirs = self.their_threats & !(self.own_threats << 1);
        side(self.stones.mover, own, self.own_rows)
            - side(self.stones.opponent(), theirs, !self.own_rows)
    }

    /// A forced block has one answer, so following it costs almost nothing.
    #[inline]
    fn is_quiet(&self) -> bool {
        (self.game.0.playable(self.stones.occupied) & self.their_threats).is_zero()
    }
}
