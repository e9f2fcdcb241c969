//! Pieces and how they move, apart from the rules that draw a game.

use std::iter::successors;

use arrayvec::ArrayVec;

use super::squares::{self, ALL, CROWNING_ROW, DIRECTIONS, Square, Squares, each, span};

/// The pieces that a side starts with, and the most that it may have.
pub(super) const PIECES: u32 = 12;

/// Jumps keep to one of four lattices of eight squares, none of which can hold over 24 routes.
pub(super) type Moves = ArrayVec<Move, 96>;

/// A piece's route, legal or not: its squares in six bits each, from the low end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(u64);

impl Move {
    /// A king can take nine pieces at most.
    pub(super) const MOST_SQUARES: usize = 10;

    pub(super) fn through(route: &[Square]) -> Self {
        Self(route.iter().rev().fold(0, |later, square| later << 6 | u64::from(square.0)))
    }

    fn then(self, landing: Square) -> Self {
        Self(self.0 | u64::from(landing.0) << (6 * (self.0.ilog2() / 6 + 1)))
    }

    pub(super) fn route(self) -> impl Iterator<Item = Square> {
        let rests = successors(Some(self.0), |rest| Some(rest >> 6).filter(|&rest| rest != 0));
        rests.map(|rest| Self(rest).origin())
    }

    pub(super) fn hops(self) -> impl Iterator<Item = (Square, Square)> {
        self.route().zip(self.route().skip(1))
    }

    pub(super) fn origin(self) -> Square {
        Square(self.0 as u8 % 64)
    }

    pub(super) fn end(self) -> Square {
        Self(self.0 >> (6 * (self.0.ilog2() / 6))).origin()
    }

    /// The squares that a legal move jumps over.
    #[inline]
    pub(super) fn taken(self) -> Squares {
        let (mut rest, mut taken) = (self, 0);
        while rest.0 >= 64 {
            let (from, later) = (rest.origin(), Self(rest.0 >> 6));
            taken |= from.jumped(later.origin()).map_or(0, Square::alone);
            rest = later;
        }
        taken
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    /// The pieces of the side to move.
    pub own: Squares,
    pub enemy: Squares,
    /// Of both sides.
    pub kings: Squares,
    /// The side to move.
    pub seat: usize,
}

impl Position {
    pub const START: Self = Self { own: span(1, 12), enemy: span(21, 32), kings: 0, seat: 0 };

    pub fn pieces_of(&self, seat: usize) -> Squares {
        if seat == self.seat { self.own } else { self.enemy }
    }

    pub fn empty(&self) -> Squares {
        ALL & !(self.own | self.enemy)
    }

    /// The same pieces, with the other side to move.
    pub fn passed(&self) -> Self {
        Self { own: self.enemy, enemy: self.own, kings: self.kings, seat: self.seat ^ 1 }
    }

    /// Tells apart the positions that one side can face while only kings move.
    pub fn king_places(&self) -> u64 {
        let [own, enemy] = [self.own, self.enemy].map(|side| squares::packed(side & self.kings));
        u64::from(own) << 32 | u64::from(enemy)
    }

    /// The mover's pieces that may face each of [`DIRECTIONS`].
    #[inline]
    fn facing(&self) -> [Squares; 4] {
        let kings = self.own & self.kings;
        let (down, up) = if self.seat == 0 { (self.own, kings) } else { (kings, self.own) };
        [down, down, up, up]
    }

    /// The squares that the mover can step to along each of [`DIRECTIONS`].
    #[inline]
    fn steps(&self) -> [Squares; 4] {
        let facing = self.facing();
        std::array::from_fn(|way| facing[way].rotate_left(DIRECTIONS[way]) & self.empty())
    }

    /// The squares that the mover can step to.
    #[inline]
    pub fn reach(&self) -> Squares {
        self.steps().into_iter().fold(0, |all, steps| all | steps)
    }

    /// The mover's pieces that can capture.
    #[inline]
    pub fn jumpers(&self) -> Squares {
        self.facing().into_iter().zip(DIRECTIONS).fold(0, |jumpers, (pieces, direction)| {
            let exposed = self.empty().rotate_right(direction) & self.enemy;
            jumpers | (exposed.rotate_right(direction) & pieces)
        })
    }

    #[inline]
    pub fn can_move(&self) -> bool {
        self.reach() != 0 || self.jumpers() != 0
    }

    /// Every route of a capture is a move of its own.
    #[inline]
    pub fn moves(&self) -> Moves {
        let mut moves = Moves::new();
        match self.jumpers() {
            0 => self.add_steps(ALL, &mut moves),
            jumpers => self.add_captures(jumpers, &mut moves),
        }
        moves
    }

    /// Adds the steps that end on `targets`.
    #[inline]
    pub fn add_steps(&self, targets: Squares, moves: &mut Moves) {
        for (steps, direction) in self.steps().into_iter().zip(DIRECTIONS) {
            for end in each(steps & targets) {
                moves.push(Move::through(&[end.toward(64 - direction), end]));
            }
        }
    }

    pub fn add_captures(&self, jumpers: Squares, moves: &mut Moves) {
        for origin in each(jumpers) {
            // A man keeps its directions to the end, so the move stops where it is crowned.
            let directions = match self.kings & origin.alone() {
                0 => &DIRECTIONS[2 * self.seat..][..2],
                _ => &DIRECTIONS,
            };
            let free = self.empty() | origin.alone();
            jump_on(Move::through(&[origin]), directions, self.enemy, free, moves);
        }
    }

    /// Whether a legal move is a king's step, which could be taken back.
    #[inline]
    pub fn is_reversible(&self, played: Move) -> bool {
        self.kings & played.origin().alone() != 0 && played.taken() == 0
    }

    pub fn crowns(&self, played: Move) -> bool {
        self.kings & played.origin().alone() == 0
            && CROWNING_ROW[self.seat] & played.end().alone() != 0
    }

    /// The position after a legal move.
    #[inline]
    pub fn after(&self, played: Move) -> Self {
        let (origin, end, taken) = (played.origin().alone(), played.end().alone(), played.taken());
        let crown = if self.kings & origin == 0 { end & CROWNING_ROW[self.seat] } else { end };
        Self {
            own: self.enemy & !taken,
            enemy: self.own & !origin | end,
            kings: self.kings & !(origin | taken) | crown,
            seat: self.seat ^ 1,
        }
    }
}

/// Adds every way to finish the capture `so_far`.
fn jump_on(so_far: Move, directions: &[u32], prey: Squares, free: Squares, moves: &mut Moves) {
    let known = moves.len();
    for &direction in directions {
        let over = so_far.end().toward(direction);
        let landing = over.toward(direction);
        if prey & over.alone() != 0 && free & landing.alone() != 0 {
            jump_on(so_far.then(landing), directions, prey ^ over.alone(), free, moves);
        }
    }
    if moves.len() == known {
        moves.push(so_far);
    }
}

#[cfg(test)]
mod tests {
    use super::super::squares::listed;
    use super::*;

    fn subsets(all: Squares) -> impl Iterator<Item = Squares> {
        successors(Some(all), move |&subset| subset.checked_sub(1).map(|less| less & all))
    }

    /// The other three lattices are this one's mirror images.
    #[test]
    fn a_list_has_room_for_every_capture() {
        let (lattice, between) =
            ([1, 3, 10, 12, 17, 19, 26, 28], [6, 7, 8, 14, 15, 16, 22, 23, 24]);
        let routes = subsets(listed(&lattice)).flat_map(|own| {
            subsets(listed(&between)).map(move |enemy| Position { own, enemy, kings: own, seat: 0 })
        });
        let captures = routes.filter(|position| position.jumpers() != 0);
        let most = captures.map(|position| position.moves().len()).max().unwrap();
        assert!(4 * most <= Moves::new().capacity(), "{most}");
    }
}
