//! The legal moves that are offered. There are far too many to list them all.

use std::ops::Range;

use super::Tabletop;
use super::operation::{Address, Operation};
use super::position::Position;

const MOST_LISTED: usize = 1024;
/// Bounds the work where few pieces fit anywhere. It lets a few pieces try every path.
const MOST_TRIED: usize = 1 << 15;

impl Tabletop {
    /// `pass`, `end`, and then the moves of single pieces, the mover's own first.
    pub(super) fn listed(&self, position: &Position) -> Vec<Operation> {
        let places = &self.layout.places;
        let owned = |owner| (0..places.len()).filter(move |&place| places[place].owner == owner);
        let pieces = owned(Some(position.mover)).chain(owned(None));
        let pieces = pieces.flat_map(|place| self.loose(position, place).rev());
        self.with_moves_of(position, pieces, vec![Operation::Pass, Operation::End], MOST_LISTED)
    }

    /// The moves of the piece with this index at `place`, or of any piece there.
    pub(super) fn listed_at(
        &self,
        position: &Position,
        place: usize,
        index: Option<usize>,
    ) -> Vec<Operation> {
        let bottom = position.span(place).start;
        let is_wanted = |at: &usize| index.is_none_or(|index| at - bottom == index);
        let pieces = self.loose(position, place).rev().filter(is_wanted);
        // One piece's moves are never cut short.
        self.with_moves_of(position, pieces, Vec::new(), MOST_LISTED + self.layout.places.len())
    }

    /// The pieces at `place` that the mover may pick up alone.
    fn loose(&self, position: &Position, place: usize) -> Range<usize> {
        let (span, place) = (position.span(place), &self.layout.places[place]);
        match place.owner {
            Some(owner) if owner != position.mover => 0..0,
            _ if place.is_free || span.is_empty() => span,
            _ => span.end - 1..span.end,
        }
    }

    fn with_moves_of(
        &self,
        position: &Position,
        pieces: impl Iterator<Item = usize>,
        mut moves: Vec<Operation>,
        most: usize,
    ) -> Vec<Operation> {
        let places = &self.layout.places;
        let has_room = |&place: &usize| position.span(place).len() < places[place].most;
        let targets = Vec::from_iter((0..places.len()).filter(has_room));
        for at in pieces.take(MOST_TRIED / targets.len().max(1)) {
            let (piece, from) = (position.pieces[at], position.place_of(at));
            let (part, source, stack) = (self.part(piece), &places[from], position.span(from));
            let address =
                Address::At(source.path.clone(), source.is_free.then(|| at - stack.start));
            let others = source.facings(part).filter(|&facing| facing != piece.facing);
            moves.extend(others.map(|facing| Operation::Turn(address.clone(), facing)));
            let reachable = if stack.len() > source.least { &targets[..] } else { &[] };
            let fitting = reachable.iter().filter(|&&to| to != from).map(|&to| &places[to]);
            let fitting =
                fitting.filter(|to| to.accepts(piece.part()) && to.facings(part).next().is_some());
            moves.extend(fitting.map(|to| Operation::Move {
                from: address.clone(),
                to: to.path.clone(),
                count: 1,
                facing: None,
            }));
            if moves.len() >= most {
                break;
            }
        }
        moves.truncate(most);
        moves
    }
}
