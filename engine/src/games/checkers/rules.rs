//! The rules of a whole game: whose turn it is, and how it ends.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::position::{Move, Position};
use crate::game::{Ending, Next, NoChance, Rules};
use crate::loops::Repeats;
use crate::prose::plies;
use crate::rng::Rng;

pub(super) const PLAYERS: [&str; 2] = ["Black", "White"];

/// The most plies that `quiet_plies` may be, and that a repetition may span. It bounds a state's
/// size.
pub(super) const LONGEST_LULL: usize = 1000;

#[derive(Clone, Debug)]
pub struct State {
    pub(super) position: Position,
    /// The plies since a capture or a man's move.
    pub(super) lull: usize,
    /// The kings' places before each of those plies, when repetition draws.
    pub(super) trail: Vec<u64>,
    end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// The side to move cannot, and has lost.
    NoMove,
    Repetition,
    Lull,
}

impl State {
    pub(super) fn at(position: Position) -> Self {
        let end = (!position.can_move()).then_some(End::NoMove);
        Self { position, lull: 0, trail: Vec::new(), end }
    }

    pub(super) fn player(&self) -> &'static str {
        PLAYERS[self.position.seat]
    }

    pub(super) fn rival(&self) -> &'static str {
        PLAYERS[self.position.seat ^ 1]
    }

    pub(super) fn is_lost(&self) -> bool {
        self.end == Some(End::NoMove)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Checkers {
    pub repetition: bool,
    /// 0 is off.
    pub quiet_plies: usize,
}

impl Checkers {
    pub const WITHOUT_DRAWS: Self = Self { repetition: false, quiet_plies: 0 };

    #[inline]
    pub(super) fn is_too_quiet(&self, lull: usize) -> bool {
        self.quiet_plies != 0 && lull >= self.quiet_plies
    }

    /// How the game has ended, if it has. The last `lull` places of `trail` led to `position`.
    #[inline]
    pub(super) fn end(&self, position: &Position, lull: usize, trail: &[u64]) -> Option<End> {
        let is_third_time = || {
            let (now, earlier) = (position.king_places(), trail.iter().rev());
            let same_side = earlier.take(lull.min(LONGEST_LULL)).skip(1).step_by(2);
            same_side.filter(|&&places| places == now).count() >= 2
        };
        if !position.can_move() {
            Some(End::NoMove)
        } else if self.repetition && lull >= 8 && is_third_time() {
            Some(End::Repetition)
        } else {
            self.is_too_quiet(lull).then_some(End::Lull)
        }
    }
}

impl Rules for Checkers {
    type State = State;
    type View = State;
    type Move = Move;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS
    }

    fn start(&self) -> State {
        State::at(Position::START)
    }

    #[inline]
    fn next(&self, state: &State) -> Next {
        if state.end.is_some() { Next::Over } else { Next::Seat(state.position.seat) }
    }

    fn view<'s>(&self, state: &'s State, _: Option<usize>) -> Cow<'s, State> {
        Cow::Borrowed(state)
    }

    #[inline]
    fn legal_moves(&self, view: &State, moves: &mut Vec<Move>) {
        moves.extend_from_slice(&view.position.moves());
    }

    fn is_legal(&self, view: &State, candidate: &Move) -> bool {
        view.position.moves().contains(candidate)
    }

    #[inline]
    fn random_move(&self, view: &State, rng: &mut Rng) -> Move {
        *rng.pick(&view.position.moves())
    }

    #[inline]
    fn play(&self, state: &mut State, played: &Move) {
        if state.position.is_reversible(*played) {
            state.lull += 1;
            if state.trail.len() == LONGEST_LULL {
                state.trail.remove(0);
            }
            if self.repetition {
                state.trail.push(state.position.king_places());
            }
        } else {
            state.lull = 0;
            state.trail.clear();
        }
        state.position = state.position.after(*played);
        state.end = self.end(&state.position, state.lull, &state.trail);
    }

    fn ending(&self, state: &State) -> Ending {
        let reason = match state.end.expect("the game is over") {
            End::NoMove => {
                let lack = if state.position.own == 0 { "pieces" } else { "move" };
                [state.rival(), " wins, as ", state.player(), " has no ", lack, " left"].concat()
            }
            End::Repetition => "a draw, with the same position for the third time".to_owned(),
            End::Lull => {
                format!("a draw, after {} with no capture or man's move", plies(state.lull as i32))
            }
        };
        let winner = state.is_lost().then_some(state.position.seat ^ 1);
        Ending { winner, reason: reason.into(), placings: Vec::new() }
    }

    fn state_bytes(&self) -> usize {
        let longest = if self.quiet_plies == 0 { LONGEST_LULL } else { self.quiet_plies };
        size_of::<State>() + usize::from(self.repetition) * longest * size_of::<u64>()
    }
}

impl Repeats for Checkers {
    fn identify(&self, state: &State, into: &mut impl Hasher) {
        let Position { own, enemy, kings, .. } = state.position;
        (own, enemy, kings).hash(into);
    }
}
