//! The rules.

use std::borrow::Cow;

use super::board::{Board, Colour};
use super::grid::{Grid, NOWHERE, Spot};
use super::history::{History, stone_key};
use crate::game::{Ending, Next, NoChance, Rules};
use crate::prose::counted;
use crate::protocol::Number;
use crate::rng::Rng;

pub(super) const PLAYERS: [&str; 2] = ["Black", "White"];

/// Which repetitions are barred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ko {
    Positional,
    Situational,
    Simple,
}

/// A point to play on, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(u16);

impl Move {
    pub const PASS: Self = Self::at(NOWHERE);

    #[inline]
    pub(super) const fn at(spot: Spot) -> Self {
        Self(spot as u16)
    }

    /// `NOWHERE` for a pass.
    #[inline]
    pub(super) fn spot(self) -> Spot {
        self.0.into()
    }
}

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foul {
    Occupied,
    Suicide,
    Repetition,
}

#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Board,
    /// The passes in a row that led here.
    pub(super) passes: u8,
    /// The last move's point and the one before, or `NOWHERE`.
    pub(super) recent: [Spot; 2],
    /// By seat, the rival stones that have come off.
    pub(super) captures: [usize; 2],
    /// Of the stones, and under situational ko of the mover.
    key: u64,
    history: History,
}

impl Position {
    pub(super) fn player(&self) -> &'static str {
        PLAYERS[self.board.mover.seat()]
    }

    pub(super) fn rival(&self) -> &'static str {
        PLAYERS[self.board.mover.rival().seat()]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Go {
    pub(super) grid: Grid,
    pub(super) komi: f64,
    pub(super) ko: Ko,
    pub(super) suicide: bool,
    pub(super) handicap: usize,
}

impl Go {
    /// A game that starts from `board`.
    pub(super) fn begin(&self, board: Board) -> Position {
        let stones = self.grid.spots().filter(|&spot| board.colour(spot) != Colour::Empty);
        let key = stones.fold(0, |key, spot| key ^ stone_key(spot, board.colour(spot)));
        let mut history = History::with_capacity(self.expected_positions());
        history.insert(key);
        Position { board, passes: 0, recent: [NOWHERE; 2], captures: [0; 2], key, history }
    }

    fn expected_positions(&self) -> usize {
        if self.ko == Ko::Simple { 0 } else { 2 * self.grid.area() }
    }

    /// Makes a move at `spot` a repetition, as if the game had been there.
    pub(super) fn bar(&self, position: &mut Position, spot: Spot) {
        match self.ko {
            Ko::Simple => position.board.ko = spot,
            _ => position.history.insert(self.key_after(position, spot)),
        }
    }

    /// What the change of mover does to a key.
    #[inline]
    fn turn_key(&self) -> u64 {
        if self.ko == Ko::Situational { stone_key(NOWHERE, Colour::Border) } else { 0 }
    }

    /// The key after a move on an empty point.
    #[inline]
    fn key_after(&self, Position { board, key, .. }: &Position, spot: Spot) -> u64 {
        let key = key ^ self.turn_key() ^ stone_key(spot, board.mover);
        let in_atari = |any, next| any | (board.liberties(next).count() == 1);
        let is_suicide = self.suicide && board.is_suicide(spot);
        if !is_suicide && !self.grid.neighbours(spot).into_iter().fold(false, in_atari) {
            return key;
        }
        let (loser, key) = match is_suicide {
            true => (board.mover, key ^ stone_key(spot, board.mover)),
            false => (board.mover.rival(), key),
        };
        let taken = board.pressed_around(spot, loser, 1).flat_map(|head| board.chain(head));
        taken.fold(key, |key, stone| key ^ stone_key(stone, loser))
    }

    #[inline]
    pub(super) fn foul(&self, position: &Position, spot: Spot) -> Option<Foul> {
        let board = &position.board;
        if board.colour(spot) != Colour::Empty {
            return Some(Foul::Occupied);
        }
        // A lone stone's suicide would only be a pass that does not count as one.
        if board.is_suicide(spot) && !(self.suicide && board.size_after(spot) > 1) {
            return Some(Foul::Suicide);
        }
        let repeats = match self.ko {
            Ko::Simple => spot == board.ko,
            _ => position.history.contains(self.key_after(position, spot)),
        };
        repeats.then_some(Foul::Repetition)
    }
}

impl Rules for Go {
    type State = Position;
    type View = Position;
    type Move = Move;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS
    }

    fn start(&self) -> Position {
        let mut board = Board::new(self.grid);
        for spot in self.grid.handicap(self.handicap) {
            board.put(spot, Colour::Black);
            board.mover = Colour::White;
        }
        self.begin(board)
    }

    #[inline]
    fn next(&self, state: &Position) -> Next {
        if state.passes == 2 { Next::Over } else { Next::Seat(state.board.mover.seat()) }
    }

    fn view<'s>(&self, state: &'s Position, _: Option<usize>) -> Cow<'s, Position> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Position, moves: &mut Vec<Move>) {
        let open = self.grid.spots().filter(|&spot| self.foul(view, spot).is_none());
        moves.extend(open.map(Move::at).chain([Move::PASS]));
    }

    #[inline]
    fn is_legal(&self, view: &Position, candidate: &Move) -> bool {
        *candidate == Move::PASS || self.foul(view, candidate.spot()).is_none()
    }

    #[inline]
    fn random_move(&self, view: &Position, rng: &mut Rng) -> Move {
        let empties = view.board.empties();
        loop {
            let drawn =
                empties.get(rng.below(empties.len() + 1)).map_or(Move::PASS, |&at| Move(at));
            if self.is_legal(view, &drawn) {
                return drawn;
            }
        }
    }

    #[inline]
    fn play(&self, state: &mut Position, played: &Move) {
        let (spot, mover) = (played.spot(), state.board.mover);
        state.board.play(spot);
        state.recent = [spot, state.recent[0]];
        state.key ^= self.turn_key();
        if spot == NOWHERE {
            state.passes += 1;
        } else {
            state.passes = 0;
            state.key ^= stone_key(spot, mover);
            let loser = if state.board.colour(spot) == mover { mover.rival() } else { mover };
            for &stone in state.board.just_taken() {
                state.key ^= stone_key(stone.into(), loser);
                state.captures[loser.rival().seat()] += 1;
            }
        }
        if self.ko != Ko::Simple {
            state.history.insert(state.key);
        }
    }

    fn ending(&self, state: &Position) -> Ending {
        let lead = state.board.lead(self.komi);
        let winner = (lead != 0.0).then(|| state.board.mover.seat() ^ usize::from(lead < 0.0));
        let reason = winner.map_or("a draw, with equal scores".into(), |seat| {
            format!("{} wins by {}", PLAYERS[seat], counted(lead.abs(), "point")).into()
        });
        Ending { winner, reason, placings: Vec::new() }
    }

    fn scores(&self, view: &Position) -> Vec<Number> {
        let [black, white] = view.board.areas();
        vec![Number::new(black as f64), Number::new(white as f64 + self.komi)]
    }

    fn state_bytes(&self) -> usize {
        size_of::<Position>() + Board::heap_bytes(self.grid) + 16 * self.expected_positions()
    }
}
