//! The rules: turns, coming home, and the stall that ends a game in which nobody gets on.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use super::course::{COURSES, Course, FULL_DISTANCE};
use super::mobility::{Mobility, Move};
use super::star::{Hole, Holes};
use crate::game::{Ending, Next, NoChance, Rules};
use crate::loops::Repeats;
use crate::prose::plies;
use crate::protocol::Number;
use crate::rng::Rng;

pub(super) const MOST_PLAYERS: usize = 6;
pub(super) const NAMES: [&str; MOST_PLAYERS] = ["Red", "Yellow", "Green", "Blue", "Purple", "Cyan"];

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// 2, 3, 4 or 6.
    pub players: usize,
    pub placings: bool,
    pub clear_finished: bool,
    /// 0 is off.
    pub stall_plies: u16,
}

#[derive(Clone, Debug)]
pub struct ChineseCheckers {
    pub(super) options: Options,
    /// By seat.
    pub(super) courses: ArrayVec<&'static Course, MOST_PLAYERS>,
}

/// Where the pieces stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pieces {
    pub of: [Holes; MOST_PLAYERS],
    pub occupied: Holes,
}

impl Pieces {
    pub fn new(of: [Holes; MOST_PLAYERS]) -> Self {
        Self { of, occupied: of.into_iter().fold(Holes::NONE, |all, own| all | own) }
    }

    #[inline]
    pub fn shift(&mut self, seat: usize, played: Move) {
        self.of[seat] = played.applied_to(self.of[seat]);
        self.occupied = played.applied_to(self.occupied);
    }

    #[inline]
    pub fn mobility(&self, seat: usize) -> Mobility {
        Mobility::new(self.of[seat], self.occupied)
    }

    pub fn owner(&self, hole: Hole) -> Option<usize> {
        self.of.iter().position(|own| own.contains(hole))
    }

    pub fn others(&self, seat: usize) -> Holes {
        self.occupied - self.of[seat]
    }

    fn can_move(&self, seat: usize) -> bool {
        let has_room = |hole: Hole| !(hole.neighbours() - self.occupied).is_empty();
        self.of[seat].iter().any(has_room) || self.mobility(seat).count() > 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) pieces: Pieces,
    /// By seat, the steps left; 0 once it is home.
    pub(super) distance: [u8; MOST_PLAYERS],
    /// By seat, the least distance so far. Only lowering it is progress, so a game cannot go on for
    /// ever by stepping back and forth.
    pub(super) best: [u8; MOST_PLAYERS],
    /// The seats that are home, in the order that they got there.
    pub(super) home: ArrayVec<u8, MOST_PLAYERS>,
    /// The plies since anyone made progress.
    pub(super) stalled: u16,
    pub(super) mover: usize,
    pub(super) is_over: bool,
}

impl Position {
    pub(super) fn is_racing(&self, seat: usize) -> bool {
        !self.home.contains(&(seat as u8))
    }

    pub(super) fn own(&self) -> Holes {
        self.pieces.of[self.mover]
    }

    pub(super) fn steps_made(&self, seat: usize) -> u8 {
        FULL_DISTANCE - self.distance[seat]
    }
}

impl ChineseCheckers {
    /// # Panics
    /// If the star cannot seat that many players.
    pub fn new(options: Options) -> Self {
        let arms: &[usize] = match options.players {
            2 => &[0, 3],
            3 => &[0, 2, 4],
            4 => &[0, 1, 3, 4],
            6 => &[0, 1, 2, 3, 4, 5],
            count => panic!("the star does not seat {count}"),
        };
        Self { options, courses: arms.iter().map(|&arm| &COURSES[arm]).collect() }
    }

    /// Every seat, in the order of play from `first`.
    pub(super) fn seats_from(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.options.players;
        (first..first + count).map(move |seat| if seat < count { seat } else { seat - count })
    }

    /// The seats, besides the mover, that are not home yet.
    pub(super) fn rivals(&self, position: &Position) -> impl Iterator<Item = usize> {
        self.seats_from(position.mover).skip(1).filter(|&seat| position.is_racing(seat))
    }

    #[inline]
    pub(super) fn is_home(&self, pieces: &Pieces, seat: usize) -> bool {
        self.courses[seat].is_home(pieces.of[seat], pieces.others(seat))
    }

    /// Whether `seat` is home now that a piece, of any player, has landed in `hole`.
    #[inline]
    pub(super) fn comes_home(&self, pieces: &Pieces, seat: usize, hole: Hole) -> bool {
        self.courses[seat].approach.contains(hole) && self.is_home(pieces, seat)
    }

    /// Whether a legal move brings its player home.
    pub(super) fn finishes(&self, position: &Position, legal: Move) -> bool {
        let others = position.pieces.others(position.mover);
        self.courses[position.mover].is_home(legal.applied_to(position.own()), others)
    }

    /// Lists `seat` as home.
    pub(super) fn retire(&self, position: &mut Position, seat: usize) {
        position.home.push(seat as u8);
        (position.distance[seat], position.best[seat]) = (0, 0);
        if self.options.clear_finished {
            position.pieces.occupied = position.pieces.others(seat);
            position.pieces.of[seat] = Holes::NONE;
        }
    }

    fn is_decided(&self, position: &Position) -> bool {
        position.home.len() >= if self.options.placings { self.options.players - 1 } else { 1 }
    }

    fn has_stalled(&self, position: &Position) -> bool {
        (1..=position.stalled).contains(&self.options.stall_plies)
    }

    /// Gives the turn to the first seat from `first` that can move, or ends the game.
    #[inline]
    pub(super) fn pass_turn(&self, position: &mut Position, first: usize) {
        let can_play = |&seat: &usize| position.is_racing(seat) && position.pieces.can_move(seat);
        match self.seats_from(first).find(can_play) {
            Some(seat) if !self.is_decided(position) && !self.has_stalled(position) => {
                position.mover = seat;
            }
            _ => position.is_over = true,
        }
    }
}

impl Rules for ChineseCheckers {
    type State = Position;
    type View = Position;
    type Move = Move;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &NAMES[..self.options.players]
    }

    fn start(&self) -> Position {
        let arm =
            |seat| self.courses.get(seat).map_or(Holes::NONE, |course: &&Course| course.start);
        Position {
            pieces: Pieces::new(std::array::from_fn(arm)),
            distance: [FULL_DISTANCE; MOST_PLAYERS],
            best: [FULL_DISTANCE; MOST_PLAYERS],
            home: ArrayVec::new(),
            stalled: 0,
            mover: 0,
            is_over: false,
        }
    }

    fn next(&self, state: &Position) -> Next {
        if state.is_over { Next::Over } else { Next::Seat(state.mover) }
    }

    fn view<'s>(&self, state: &'s Position, _: Option<usize>) -> Cow<'s, Position> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Position, moves: &mut Vec<Move>) {
        view.pieces.mobility(view.mover).for_each(|legal| moves.push(legal));
    }

    fn is_legal(&self, view: &Position, candidate: &Move) -> bool {
        view.own().contains(candidate.from) && candidate.is_open(view.pieces.occupied)
    }

    fn random_move(&self, view: &Position, rng: &mut Rng) -> Move {
        let mobility = view.pieces.mobility(view.mover);
        mobility.get(rng.below(mobility.count()))
    }

    fn play(&self, state: &mut Position, &played: &Move) {
        let mover = state.mover;
        state.pieces.shift(mover, played);
        let distance =
            state.distance[mover].wrapping_add_signed(-self.courses[mover].advance(played));
        state.stalled =
            if distance < state.best[mover] { 0 } else { state.stalled.saturating_add(1) };
        (state.distance[mover], state.best[mover]) = (distance, distance.min(state.best[mover]));

        // A move can fill or wall off someone else's last hole. All are judged before any is lifted.
        let arrives = |&seat: &usize| {
            self.comes_home(&state.pieces, seat, played.to) && state.is_racing(seat)
        };
        let arrivals: ArrayVec<_, MOST_PLAYERS> = self.seats_from(mover).filter(arrives).collect();
        for seat in arrivals {
            self.retire(state, seat);
            state.stalled = 0;
        }
        self.pass_turn(state, mover + 1);
    }

    fn ending(&self, state: &Position) -> Ending {
        let standing = |seat: usize| {
            let arrival = state.home.iter().position(|&home| usize::from(home) == seat);
            (arrival.unwrap_or(MOST_PLAYERS), state.distance[seat])
        };
        let place =
            |seat| 1 + self.seats_from(0).filter(|&other| standing(other) < standing(seat)).count();
        let placings: Vec<_> = self.seats_from(0).map(place).collect();
        let leaders: Vec<_> = self.seats_from(0).filter(|&seat| placings[seat] == 1).collect();
        let winner = (leaders.len() == 1).then(|| leaders[0]);

        let result = match winner {
            Some(seat) if state.is_racing(seat) => format!("{} is nearest home", NAMES[seat]),
            Some(seat) => format!("{} is home first", NAMES[seat]),
            None => "the leaders are equally far from home".to_owned(),
        };
        let reason = if self.is_decided(state) {
            result
        } else if self.has_stalled(state) {
            format!("{} without progress; {result}", plies(self.options.stall_plies))
        } else {
            format!("nobody can move; {result}")
        };
        Ending { winner, reason: reason.into(), placings }
    }

    fn scores(&self, view: &Position) -> Vec<Number> {
        self.seats_from(0).map(|seat| u32::from(view.steps_made(seat)).into()).collect()
    }
}

impl Repeats for ChineseCheckers {
    fn identify(&self, state: &Position, into: &mut impl Hasher) {
        (state.pieces.of, &state.home).hash(into);
    }
}
