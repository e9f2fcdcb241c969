//! The rules.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::cells::{Cell, Cells};
use super::grid::Grid;
use crate::game::{Ending, Next, NoChance, Rules};
use crate::loops::Repeats;
use crate::prose::plies;
use crate::protocol::{Layout, Number};
use crate::rng::Rng;

const PLAYERS: [&str; 2] = ["Ruby", "Pearl"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    /// From the first of the mover's pieces beside the cell. Only this form of a clone is listed.
    Clone(Cell),
    /// From another piece that a person picked. It differs in its arrow alone.
    CloneFrom(Cell, Cell),
    Jump(Cell, Cell),
}

impl Move {
    pub(super) fn target(self) -> Option<Cell> {
        match self {
            Self::Pass => None,
            Self::Clone(to) | Self::CloneFrom(_, to) | Self::Jump(_, to) => Some(to),
        }
    }

    pub(super) fn named_origin(self) -> Option<Cell> {
        match self {
            Self::Pass | Self::Clone(_) => None,
            Self::CloneFrom(from, _) | Self::Jump(from, _) => Some(from),
        }
    }
}

/// Whatever is neither a piece nor empty is a hole, so a position text brings its own.
#[derive(Clone, Copy, Debug)]
pub struct Position<const W: usize> {
    pub(super) mover: Cells<W>,
    pub(super) rival: Cells<W>,
    pub(super) empty: Cells<W>,
    pub(super) seat: u8,
    /// Until the game ends, unless someone clones.
    pub(super) plies_left: u16,
}

impl<const W: usize> Position<W> {
    pub(super) fn pieces_of(&self, seat: usize) -> Cells<W> {
        if seat == usize::from(self.seat) { self.mover } else { self.rival }
    }

    /// The mover's pieces less the rival's.
    #[inline]
    pub(super) fn lead(&self) -> i32 {
        self.mover.count() - self.rival.count()
    }

    pub(super) fn player(&self) -> &'static str {
        PLAYERS[usize::from(self.seat)]
    }

    pub(super) fn opponent(&self) -> &'static str {
        PLAYERS[usize::from(self.seat ^ 1)]
    }
}

/// The game, on a board whose sets of cells take `W` words.
#[derive(Clone, Debug)]
pub struct Hexxagon<const W: usize> {
    pub(super) grid: Arc<Grid<W>>,
    pub(super) start: Position<W>,
    pub(super) stall_plies: u16,
    pub(super) layout: Layout,
}

impl<const W: usize> Hexxagon<W> {
    /// Whether any of `pieces` is within two steps of an empty cell.
    #[inline]
    fn can_move(&self, pieces: Cells<W>, empty: Cells<W>) -> bool {
        let near = self.grid.beside(pieces);
        (near & empty).any() || (self.grid.beside(near) & empty).any()
    }

    #[inline]
    pub(super) fn is_over(&self, position: &Position<W>) -> bool {
        let Position { mover, rival, empty, plies_left, .. } = *position;
        !mover.any() || !rival.any() || plies_left == 0 || !self.can_move(mover | rival, empty)
    }

    #[inline]
    pub(super) fn after(&self, position: &Position<W>, played: Move) -> Position<W> {
        let Position { mut mover, mut rival, mut empty, seat, plies_left } = *position;
        if let Some(to) = played.target() {
            let (landing, turned) = (Cells::only(to), self.grid.near(to) & rival);
            (mover, rival, empty) = (mover | landing | turned, rival - turned, empty - landing);
        }
        if let Move::Jump(from, _) = played {
            (mover, empty) = (mover - Cells::only(from), empty | Cells::only(from));
        }
        let plies_left = match played {
            Move::Clone(_) | Move::CloneFrom(..) => self.stall_plies,
            Move::Jump(..) | Move::Pass => plies_left - 1,
        };
        Position { mover: rival, rival: mover, empty, seat: seat ^ 1, plies_left }
    }

    /// The piece that a move starts from, if there is one.
    pub(super) fn origin(&self, position: &Position<W>, named: Move) -> Option<Cell> {
        match named {
            Move::Clone(to) => (self.grid.near(to) & position.mover).first(),
            _ => named.named_origin(),
        }
    }

    /// The move from one cell to another, legal or not.
    pub(super) fn between(&self, position: &Position<W>, from: Cell, to: Cell) -> Move {
        match self.grid.near(to).has(from) {
            true if self.origin(position, Move::Clone(to)) == Some(from) => Move::Clone(to),
            true => Move::CloneFrom(from, to),
            false => Move::Jump(from, to),
        }
    }
}

impl<const W: usize> Rules for Hexxagon<W> {
    type State = Position<W>;
    type View = Position<W>;
    type Move = Move;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS
    }

    fn start(&self) -> Position<W> {
        self.start
    }

    #[inline]
    fn next(&self, state: &Position<W>) -> Next {
        if self.is_over(state) { Next::Over } else { Next::Seat(state.seat.into()) }
    }

    fn view<'s>(&self, state: &'s Position<W>, _: Option<usize>) -> Cow<'s, Position<W>> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Position<W>, moves: &mut Vec<Move>) {
        let known = moves.len();
        moves.extend((self.grid.beside(view.mover) & view.empty).iter().map(Move::Clone));
        for from in view.mover.iter() {
            moves.extend((self.grid.far(from) & view.empty).iter().map(|to| Move::Jump(from, to)));
        }
        if moves.len() == known {
            moves.push(Move::Pass);
        }
    }

    fn is_legal(&self, view: &Position<W>, candidate: &Move) -> bool {
        let (origins, to) = match *candidate {
            Move::Pass => return !self.can_move(view.mover, view.empty),
            Move::Clone(to) => (self.grid.near(to), to),
            Move::CloneFrom(from, to) => (self.grid.near(to) & Cells::only(from), to),
            Move::Jump(from, to) => (self.grid.far(to) & Cells::only(from), to),
        };
        view.empty.has(to) && (origins & view.mover).any()
    }

    fn as_listed(&self, named: &Move) -> Move {
        if let Move::CloneFrom(_, to) = *named { Move::Clone(to) } else { *named }
    }

    fn random_move(&self, view: &Position<W>, rng: &mut Rng) -> Move {
        let clones = self.grid.beside(view.mover) & view.empty;
        let jumps = |from| self.grid.far(from) & view.empty;
        let total = clones.count() + view.mover.iter().map(|from| jumps(from).count()).sum::<i32>();
        let mut place = rng.below(total.max(1) as usize);
        let mut take = |targets: Cells<W>| match place.checked_sub(targets.count() as usize) {
            Some(later) => {
                place = later;
                None
            }
            None => targets.iter().nth(place),
        };
        let clone = take(clones).map(Move::Clone);
        let jump = |from| Some(Move::Jump(from, take(jumps(from))?));
        clone.or_else(|| view.mover.iter().find_map(jump)).unwrap_or(Move::Pass)
    }

    #[inline]
    fn play(&self, state: &mut Position<W>, played: &Move) {
        *state = self.after(state, *played);
    }

    fn ending(&self, state: &Position<W>) -> Ending {
        let [ruby, pearl] = [0, 1].map(|seat| state.pieces_of(seat).count());
        let (most, fewest) = (ruby.max(pearl), ruby.min(pearl));
        let winner = match ruby.cmp(&pearl) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        };
        let result = winner.map_or("a draw at".into(), |seat| format!("{} wins", PLAYERS[seat]));
        let cause = match state.plies_left {
            _ if fewest == 0 => "by a wipe-out".into(),
            _ if !state.empty.any() => "with the board full".into(),
            0 => format!("after {} without a clone", plies(self.stall_plies)),
            _ => "with neither side able to move".into(),
        };
        let reason = format!("{result} {most} to {fewest}, {cause}").into();
        Ending { winner, reason, placings: Vec::new() }
    }

    fn scores(&self, view: &Position<W>) -> Vec<Number> {
        [0, 1].map(|seat| view.pieces_of(seat).count().into()).into()
    }
}

impl<const W: usize> Repeats for Hexxagon<W> {
    fn identify(&self, state: &Position<W>, into: &mut impl Hasher) {
        (state.mover.0, state.rival.0).hash(into);
    }
}
