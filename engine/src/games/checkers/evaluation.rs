//! Positions for the shared search: the order of their moves, and their worth in hundredths of a
//! man.

use std::cmp::Reverse;

use super::position::{Move, Moves, Position};
use super::squares::{Square, Squares, each, listed, span, turned};
use super::{Checkers, State};
use crate::search::alpha_beta::{Node, WIN};

const MAN: i32 = 100;
const KING: i32 = 135;

const CENTRE: Squares = listed(&[10, 11, 14, 15, 18, 19, 22, 23]);
const EDGE: Squares = span(1, 4) | span(29, 32) | listed(&[5, 12, 13, 20, 21, 28]);

/// This close to a draw by quiet plies, the count is part of a position.
const LULL_IN_SIGHT: usize = 24;

/// Which visit to a position of the game so far the search takes for a draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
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
    pub fn new(game: Checkers, state: &State, repeats: Repeats) -> Self {
        let position = state.position;
        let now = game.repetition.then(|| position.king_places());
        let drawn = [0, 1].map(|seat| {
            let latest_first = state.trail.iter().copied().chain(now).rev();
            let mut seen: Vec<_> = latest_first.skip(seat ^ position.seat).step_by(2).collect();
            seen.sort_unstable();
            let visits = seen.chunk_by(|a, b| a == b);
            let draws = visits.filter(|visits| repeats == Repeats::Second || visits.len() >= 2);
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
                let exposed = exposed(position);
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

fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

/// The squares next to an enemy that faces them. A piece that steps there is often taken.
fn exposed(position: &Position) -> Squares {
    position.passed().steps().into_iter().fold(0, |all, steps| all | steps) & !EDGE
}

fn material(position: &Position) -> i32 {
    MAN * count(position.own) + (KING - MAN) * count(position.own & position.kings)
}

/// How well the mover's pieces stand.
fn placement(position: &Position, pieces: i32) -> i32 {
    let (men, kings) = (position.own & !position.kings, position.own & position.kings);
    let as_seen = |squares: Squares| if position.seat == 0 { squares } else { turned(squares) };
    let mut worth = 0;
    if position.enemy & !position.kings != 0 {
        let bridge = as_seen(const { listed(&[1, 3]) });
        worth +=
            7 * count(men & as_seen(const { span(1, 3) })) + 8 * i32::from(men & bridge == bridge);
    }
    worth += 3 * count(men & CENTRE);
    // Early on, men that run ahead leave holes behind them. Later, they are nearly kings.
    let advance = count(men & as_seen(const { span(9, 32) }))
        + count(men & as_seen(const { span(17, 32) }))
        + count(men & as_seen(const { span(21, 32) }));
    worth += advance * (18 - pieces) / 2;
    if kings != 0 {
        worth += 6 * count(kings & CENTRE) - 6 * count(kings & EDGE);
    }
    let room = position.steps().into_iter().fold(0, |all, steps| all | steps);
    worth + 3 * count(room & !exposed(position))
}

/// How far the mover's kings are from their nearest enemies, in all.
fn chase(position: &Position) -> i32 {
    let nearest = |king: Square| {
        let king = king.point();
        let distances = each(position.enemy).map(|enemy| {
            let enemy = enemy.point();
            king.row.abs_diff(enemy.row).max(king.column.abs_diff(enemy.column))
        });
        distances.min().unwrap_or(0) as i32
    };
    each(position.own & position.kings).map(nearest).sum()
}

fn evaluate(position: &Position) -> i32 {
    let (other, pieces) = (&position.passed(), count(position.own | position.enemy));
    let (own, enemy) = (material(position), material(other));
    // A lead is worth more as the board empties, so the leader trades.
    let mut score = own - enemy + 250 * (own - enemy) / (own + enemy);
    score += placement(position, pieces) - placement(other, pieces);
    if pieces <= 10 {
        score += match own - enemy {
            50.. => -3 * chase(position),
            ..=-50 => 3 * chase(other),
            _ => 0,
        };
    }
    score
}
