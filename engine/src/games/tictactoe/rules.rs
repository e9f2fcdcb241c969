//! The rules, on one nine-bit set of cells for each player.

use std::borrow::Cow;

use crate::game::{Ending, Next, NoChance, Rules};
use crate::rng::Rng;

pub(super) const PLAYERS: [&str; 2] = ["X", "O"];
const ALL_CELLS: u16 = 0o777;

pub(super) const LINES: [(u16, &str); 8] = [
    (0o007, "the top row"),
    (0o070, "the middle row"),
    (0o700, "the bottom row"),
    (0o111, "the left column"),
    (0o222, "the middle column"),
    (0o444, "the right column"),
    (0o421, "the falling diagonal"),
    (0o124, "the rising diagonal"),
];

/// A set of cells, worked out ahead so that a move is a few table reads.
#[derive(Clone, Copy)]
struct CellSet {
    members: [Cell; 9],
    count: u8,
    has_line: bool,
}

static SETS: [CellSet; 512] = {
    let mut sets = [CellSet { members: [Cell(0); 9], count: 0, has_line: false }; 512];
    let mut bits = 0;
    while bits < sets.len() {
        let set = &mut sets[bits];
        let mut index = 0;
        while index < 9 {
            if bits >> index & 1 == 1 {
                set.members[set.count as usize] = Cell(index as u8);
                set.count += 1;
            }
            set.has_line |= index < LINES.len() && LINES[index].0 & !(bits as u16) == 0;
            index += 1;
        }
        bits += 1;
    }
    sets
};

fn set(bits: u16) -> &'static CellSet {
    &SETS[usize::from(bits & ALL_CELLS)]
}

pub(super) fn members(bits: u16) -> &'static [Cell] {
    &set(bits).members[..set(bits).count.into()]
}

pub(super) fn has_line(bits: u16) -> bool {
    set(bits).has_line
}

/// A cell, numbered by rows from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub(super) u8);

impl Cell {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The marks of the player to move.
    pub(super) mover: u16,
    pub(super) opponent: u16,
    pub(super) seat: u8,
}

impl Position {
    pub(super) fn empty(self) -> u16 {
        ALL_CELLS ^ self.mover ^ self.opponent
    }

    pub(super) fn after(self, cell: Cell) -> Self {
        Self { mover: self.opponent, opponent: self.mover | cell.bit(), seat: self.seat ^ 1 }
    }

    pub(super) fn marks(self, seat: usize) -> u16 {
        if seat == usize::from(self.seat) { self.mover } else { self.opponent }
    }

    pub(super) fn owner(self, cell: Cell) -> Option<usize> {
        (0..2).find(|&seat| self.marks(seat) & cell.bit() != 0)
    }

    pub(super) fn is_lost(self) -> bool {
        has_line(self.opponent)
    }

    /// The lines that the last move completed.
    pub(super) fn completed_lines(self) -> impl Iterator<Item = (u16, &'static str)> {
        LINES.into_iter().filter(move |(line, _)| line & !self.opponent == 0)
    }

    /// The lines that `seat` could still complete.
    pub(super) fn open_lines(self, seat: usize) -> i32 {
        LINES.iter().filter(|(line, _)| line & self.marks(seat ^ 1) == 0).count() as i32
    }

    pub(super) fn player(self) -> &'static str {
        PLAYERS[usize::from(self.seat)]
    }

    pub(super) fn rival(self) -> &'static str {
        PLAYERS[usize::from(self.seat ^ 1)]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

impl Rules for TicTacToe {
    type State = Position;
    type View = Position;
    type Move = Cell;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS
    }

    fn start(&self) -> Position {
        Position::default()
    }

    #[inline]
    fn next(&self, state: &Position) -> Next {
        if state.is_lost() | (state.empty() == 0) {
            Next::Over
        } else {
            Next::Seat(state.seat.into())
        }
    }

    fn view<'s>(&self, state: &'s Position, _: Option<usize>) -> Cow<'s, Position> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Position, moves: &mut Vec<Cell>) {
        moves.extend_from_slice(members(view.empty()));
    }

    fn is_legal(&self, view: &Position, candidate: &Cell) -> bool {
        view.empty() & candidate.bit() != 0
    }

    #[inline]
    fn random_move(&self, view: &Position, rng: &mut Rng) -> Cell {
        *rng.pick(members(view.empty()))
    }

    #[inline]
    fn play(&self, state: &mut Position, played: &Cell) {
        *state = state.after(*played);
    }

    fn ending(&self, state: &Position) -> Ending {
        let (winner, reason) = match state.completed_lines().next() {
            Some((_, line)) => (
                Some(usize::from(state.seat ^ 1)),
                [state.rival(), " wins with ", line].concat().into(),
            ),
            None => (None, "a draw, with the board full".into()),
        };
        Ending { winner, reason, placings: Vec::new() }
    }
}
