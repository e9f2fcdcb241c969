//! What each operation does.

use std::borrow::Cow;
use std::sync::Arc;

use super::judge::Run;
use super::operation::{Address, Operation};
use super::package::Layout;
use super::position::Position;
use super::shuffle::Shuffle;
use super::sight::View;
use super::words::SEATS;
use crate::game::{Ending, Next, Rules};
use crate::protocol::table::{Claim, Conversion, ConversionMode, Facing, Observation};

const JUDGED: &str = "the operation was judged legal";

#[derive(Clone, Debug)]
pub struct Tabletop {
    pub(super) layout: Arc<Layout>,
    pub(super) seats: usize,
}

impl Rules for Tabletop {
    type State = Position;
    type View = View;
    type Move = Operation;
    type Chance = Shuffle;

    fn players(&self) -> &[&'static str] {
        &SEATS[..self.seats]
    }

    fn start(&self) -> Position {
        self.layout.start.clone()
    }

    fn next(&self, state: &Position) -> Next {
        match state.agreed {
            _ if !state.to_shuffle.is_empty() => Next::World,
            agreed if agreed == self.seats => Next::Over,
            _ => Next::Seat(state.mover),
        }
    }

    fn view<'s>(&self, state: &'s Position, viewer: Option<usize>) -> Cow<'s, View> {
        Cow::Owned(self.seen_by(state, viewer))
    }

    fn legal_moves(&self, view: &View, moves: &mut Vec<Operation>) {
        moves.extend(self.listed(&view.position));
    }

    fn is_legal(&self, view: &View, candidate: &Operation) -> bool {
        self.judge(&view.position, candidate).is_ok()
    }

    fn play(&self, state: &mut Position, played: &Operation) {
        state.retired.clear();
        state.remarks +=
            usize::from(matches!(played, Operation::Claim(..) | Operation::Observe(_)));
        state.agreed = if *played == Operation::End { state.agreed + 1 } else { 0 };
        match played {
            Operation::Move { from, to, count, facing } => {
                let run = self.locate(state, from, *count).expect(JUDGED);
                self.transfer(state, run, self.place_at(to).expect(JUDGED), *facing);
            }
            Operation::Shuffle(path) => Shuffle::prepare(state, self.place_at(path).expect(JUDGED)),
            Operation::Pass | Operation::End => state.mover = (state.mover + 1) % self.seats,
            _ => self.handle(state, played),
        }
        state.snapshot += 1;
    }

    fn ending(&self, _: &Position) -> Ending {
        Ending { winner: None, reason: "every seat agreed to end".into(), placings: Vec::new() }
    }

    fn move_bytes(&self, played: &Operation) -> usize {
        played.heap_bytes()
    }

    fn state_bytes(&self) -> usize {
        let Layout { start, places, .. } = &*self.layout;
        // The layout is shared, but a session is charged for a few states and for nothing else.
        let layout = size_of_val(&places[..]) + size_of_val(&self.layout.parts.list[..]);
        size_of::<Position>() + size_of_val(&start.pieces[..]) + layout / 2
    }
}

impl Tabletop {
    fn transfer(&self, state: &mut Position, run: Run, to: usize, facing: Option<Facing>) {
        let (source, target) = (&self.layout.places[run.place], &self.layout.places[to]);
        let is_same_zone = source.zone == target.zone;
        let survives = |conversion: &Conversion| match conversion.mode {
            ConversionMode::Objective => source.is_score && target.is_score,
            ConversionMode::Counter => is_same_zone,
        };
        for at in run.span.clone() {
            let piece = state.pieces[at];
            let retires = state.conversions.get(&piece.object).is_some_and(|it| !survives(it));
            let object = if is_same_zone && !retires { piece.object } else { state.issue() };
            if retires {
                state.retire(piece.object, Some(object));
            } else if let Some(conversion) = state.take_conversion(piece.object) {
                state.convert(object, conversion);
            }
            let facing = target.facing_for(self.part(piece), facing, Some(piece.facing));
            let moved = &mut state.pieces[at];
            (moved.object, moved.facing, moved.granted) = (object, facing.expect(JUDGED), 0);
        }
        state.carry(run.span, to);
    }

    /// Plays an operation on one piece, which stays where it is.
    fn handle(&self, state: &mut Position, played: &Operation) {
        let Run { place, span } =
            self.locate(state, played.piece().expect(JUDGED), 1).expect(JUDGED);
        let index = span.start - state.span(place).start;
        let named =
            || Address::At(self.layout.places[place].path.clone(), Some(index)).to_string().into();
        let (seat, snapshot, piece) = (state.mover, state.snapshot, &mut state.pieces[span.start]);
        let fact = piece.object;
        match played {
            Operation::Turn(_, facing) => piece.facing = *facing,
            Operation::Peek(_) => piece.granted |= 1 << seat,
            Operation::Show(_, to) => piece.granted |= to.map_or(self.everyone(), |to| 1 << to),
            Operation::Observe(_) => {
                let value = self.fact(*piece);
                state.observations[seat].add(Observation { snapshot, fact, piece: named(), value });
            }
            Operation::Claim(_, value) => {
                let value = value.clone();
                state.claims.add(Claim { snapshot, speaker: seat, fact, piece: named(), value });
            }
            Operation::Convert(_, mode, properties) => {
                let (mode, properties) = (*mode, properties.clone());
                state.convert(fact, Conversion { mode, creator: seat, properties }.into());
            }
            _ => unreachable!("the other operations are not on one piece"),
        }
    }
}
