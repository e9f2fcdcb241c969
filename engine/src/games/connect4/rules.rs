//! The rules.

use std::borrow::Cow;

use num_traits::{PrimInt, Zero};

use super::grid::{Grid, MAX_SIDE, Stones};
use crate::game::{Ending, Next, NoChance, Rules};
use crate::rng::Rng;

const PLAYERS: [&str; 2] = ["X", "O"];

/// The lines along each of [`Grid::directions`].
const DIRECTIONS: [&str; 4] = ["a column", "a row", "a falling diagonal", "a rising diagonal"];

/// A column, from 0 at the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column(pub(super) u8);

impl Column {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// As players count, from 1.
    pub(super) fn number(self) -> u8 {
        self.0 + 1
    }
}

#[derive(Clone, Debug)]
pub struct Position<B> {
    pub stones: Stones<B>,
    played: u8,
    /// Whether the last stone made four.
    won: bool,
    /// The position text is the columns played, so they are part of the state.
    history: [Column; MAX_SIDE * MAX_SIDE],
}

impl<B: PrimInt> Position<B> {
    pub(super) fn played(&self) -> usize {
        self.played.into()
    }

    pub(super) fn history(&self) -> &[Column] {
        &self.history[..self.played()]
    }

    pub(super) fn seat(&self) -> usize {
        self.played() % 2
    }

    pub(super) fn is_lost(&self) -> bool {
        self.won
    }

    pub(super) fn stones_of(&self, seat: usize) -> B {
        if seat == self.seat() { self.stones.mover } else { self.stones.opponent() }
    }

    pub(super) fn player(&self) -> &'static str {
        PLAYERS[self.seat()]
    }

    pub(super) fn rival(&self) -> &'static str {
        PLAYERS[self.seat() ^ 1]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Connect4<G>(pub G);

impl<G: Grid> Connect4<G> {
    /// Where a stone dropped in `column` lands; no cell if it is full.
    #[inline]
    pub(super) fn landing(&self, stones: Stones<G::Bits>, column: Column) -> G::Bits {
        self.0.playable(stones.occupied) & self.0.column(column.index())
    }

    /// The columns with room, from the middle outwards.
    pub(super) fn central_moves(&self, stones: Stones<G::Bits>) -> impl Iterator<Item = Column> {
        let columns = (0..self.0.width()).map(|rank| Column(self.0.central_column(rank) as u8));
        columns.filter(move |&column| !self.landing(stones, column).is_zero())
    }
}

impl<G: Grid> Rules for Connect4<G> {
    type State = Position<G::Bits>;
    type View = Self::State;
    type Move = Column;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS
    }

    fn start(&self) -> Self::State {
        Position { stones: Stones::default(), played: 0, won: false, history: [Column(0); _] }
    }

    #[inline]
    fn next(&self, state: &Self::State) -> Next {
        if state.won | (state.played() == self.0.area()) {
            Next::Over
        } else {
            Next::Seat(state.seat())
        }
    }

    fn view<'s>(&self, state: &'s Self::State, _: Option<usize>) -> Cow<'s, Self::View> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Self::View, moves: &mut Vec<Column>) {
        let columns = (0..self.0.width() as u8).map(Column);
        moves.extend(columns.filter(|column| self.is_legal(view, column)));
    }

    #[inline]
    fn is_legal(&self, view: &Self::View, candidate: &Column) -> bool {
        !self.landing(view.stones, *candidate).is_zero()
    }

    #[inline]
    fn random_move(&self, view: &Self::View, rng: &mut Rng) -> Column {
        // Most columns have room for most of a game, so drawing again beats listing them.
        loop {
            let column = Column(rng.below(self.0.width()) as u8);
            if self.is_legal(view, &column) {
                return column;
            }
        }
    }

    #[inline]
    fn play(&self, state: &mut Self::State, played: &Column) {
        state.stones = state.stones.after(self.landing(state.stones, *played));
        state.won = self.0.has_four(state.stones.opponent());
        state.history[state.played()] = *played;
        state.played += 1;
    }

    fn ending(&self, state: &Self::State) -> Ending {
        let has_line = |&step: &usize| !self.0.line_starts(state.stones.opponent(), step).is_zero();
        let (winner, reason) = match self.0.directions().iter().position(has_line) {
            Some(direction) => {
                let reason = [state.rival(), " wins with four in ", DIRECTIONS[direction]].concat();
                (Some(state.seat() ^ 1), reason.into())
            }
            None => (None, "a draw, with the board full".into()),
        };
        Ending { winner, reason, placings: Vec::new() }
    }
}
