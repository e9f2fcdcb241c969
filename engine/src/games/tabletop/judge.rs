//! Whether an operation is legal. It is judged whole, from the mover's view, before anything changes.

use std::ops::Range;

use super::Tabletop;
use super::fit::{Refusal, refuse};
use super::operation::{Address, Operation};
use super::position::Position;
use super::words::SEATS;
use crate::prose::counted;
use crate::protocol::quoted;
use crate::protocol::table::Facing;

/// Neighbours in one stack.
#[derive(Clone, Debug)]
pub struct Run {
    pub place: usize,
    /// Within [`Position::pieces`].
    pub span: Range<usize>,
}

impl Tabletop {
    pub(super) fn place_at(&self, path: &str) -> Result<usize, Refusal> {
        let unknown = || refuse("unknown_path", format_args!("there is no path {}", quoted(path)));
        self.layout.numbers.get(path).copied().map_or_else(unknown, Ok)
    }

    /// The `count` pieces from an address upwards, or on top if it is a bare path.
    pub(super) fn locate(
        &self,
        position: &Position,
        address: &Address,
        count: usize,
    ) -> Result<Run, Refusal> {
        let (place, index) = match address {
            Address::At(path, index) => (self.place_at(path)?, *index),
            Address::Object(id) => {
                let Some(at) = position.pieces.iter().position(|piece| piece.object == *id) else {
                    return refuse("not_visible", format_args!("no piece is {address} now"));
                };
                let place = position.place_of(at);
                (place, Some(at - position.span(place).start))
            }
        };
        let stack = position.span(place);
        match stack.len().checked_sub(count).map(|highest| (index.unwrap_or(highest), highest)) {
            Some((index, highest)) if index <= highest => {
                Ok(Run { place, span: stack.start + index..stack.start + index + count })
            }
            _ => {
                let (path, held) = (&self.layout.places[place].path, counted(stack.len(), "piece"));
                refuse("not_enough_parts", format_args!("{path} holds {held}"))
            }
        }
    }

    fn within_reach(&self, position: &Position, place: usize) -> Result<(), Refusal> {
        let place = &self.layout.places[place];
        match place.owner {
            Some(owner) if owner != position.mover => {
                refuse("not_owner", format_args!("{} belongs to {}", place.path, SEATS[owner]))
            }
            _ => Ok(()),
        }
    }

    /// The same as [`Self::locate`], for pieces that the mover is to handle.
    fn reach(&self, position: &Position, address: &Address, count: usize) -> Result<Run, Refusal> {
        let run = self.locate(position, address, count)?;
        self.within_reach(position, run.place).map(|()| run)
    }

    /// `position` is as the mover sees it.
    pub(super) fn judge(&self, position: &Position, operation: &Operation) -> Result<(), Refusal> {
        // An unknown, a stale and a forbidden fact are refused alike.
        let not_visible = || refuse("not_visible", "no piece in the mover's sight is there");
        match operation {
            Operation::Move { from, to, count, facing } => {
                let to = self.place_at(to)?;
                self.judge_transfer(position, self.reach(position, from, *count)?, to, *facing)
            }
            Operation::Turn(piece, facing) => {
                let Run { place, span } = self.reach(position, piece, 1)?;
                let part = self.part(position.pieces[span.start]);
                self.layout.places[place].facing_for(part, Some(*facing), None).map(drop)
            }
            Operation::Shuffle(path) => {
                self.reach(position, &Address::At(path.clone(), None), 1).map(drop)
            }
            Operation::Show(_, Some(seat)) if *seat >= self.seats => {
                refuse("unknown_seat", format_args!("the seats are 0 to {}", self.seats - 1))
            }
            Operation::Peek(piece) | Operation::Show(piece, _) | Operation::Convert(piece, ..) => {
                self.reach(position, piece, 1).map(drop)
            }
            Operation::Observe(piece) => match self.locate(position, piece, 1) {
                Ok(run) if !position.pieces[run.span.start].is_hidden => Ok(()),
                _ => not_visible(),
            },
            Operation::Claim(address, value) => {
                let Ok(Run { place, span }) = self.locate(position, address, 1) else {
                    return not_visible();
                };
                let (piece, said) = (position.pieces[span.start], value.to_string().to_lowercase());
                let part = self.part(piece);
                if self.viewers(place, piece) == self.everyone()
                    && [&part.id, &part.label].iter().all(|name| name.to_lowercase() != said)
                {
                    return refuse(
                        "false_open_claim",
                        format_args!("every seat can see that it is {}", part.id),
                    );
                }
                Ok(())
            }
            Operation::Pass | Operation::End => Ok(()),
        }
    }

    fn judge_transfer(
        &self,
        position: &Position,
        run: Run,
        to: usize,
        facing: Option<Facing>,
    ) -> Result<(), Refusal> {
        let (source, target) = (&self.layout.places[run.place], &self.layout.places[to]);
        if !source.is_free && run.span.end != position.span(run.place).end {
            return refuse("not_on_top", format_args!("pieces leave {} from the top", source.path));
        }
        for &piece in &position.pieces[run.span.clone()] {
            target.admits(&self.layout.parts, piece.part())?;
            target.facing_for(self.part(piece), facing, Some(piece.facing))?;
        }
        if run.place != to {
            target.has_room_for(position.span(to).len() + run.span.len())?;
            source.can_do_with(position.span(run.place).len() - run.span.len())?;
        }
        Ok(())
    }
}
