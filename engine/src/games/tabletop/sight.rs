//! Who sees which piece, and the view that keeps to that.

use super::Tabletop;
use super::package::Part;
use super::position::{Memory, Piece, Position};
use super::words::scalar;
use crate::protocol::table::Facing;
use crate::protocol::{Scalar, Scalars};

/// A position less what one viewer may not know.
#[derive(Clone, Debug)]
pub struct View {
    /// `None` for a spectator.
    pub(super) viewer: Option<usize>,
    pub(super) position: Position,
}

impl Tabletop {
    /// A bit for each seat.
    pub(super) fn everyone(&self) -> u8 {
        (1 << self.seats) - 1
    }

    /// The seats that see a piece at `place`, as bits.
    pub(super) fn viewers(&self, place: usize, piece: Piece) -> u8 {
        let by_zone = match self.layout.places[place].owner {
            _ if piece.facing == Facing::Back => 0,
            Some(owner) => 1 << owner,
            None => self.everyone(),
        };
        by_zone | piece.granted
    }

    pub(super) fn seen_by(&self, state: &Position, viewer: Option<usize>) -> View {
        // A spectator sees only what every seat does.
        let needed = viewer.map_or(self.everyone(), |seat| 1 << seat);
        let mut position = state.clone();
        for place in 0..self.layout.places.len() {
            for piece in &mut position.pieces[state.span(place)] {
                if self.viewers(place, *piece) & needed != needed {
                    piece.hide(self.part(*piece).first_of_kind);
                }
            }
        }
        for (seat, memory) in position.observations.iter_mut().enumerate() {
            if viewer != Some(seat) {
                *memory = Memory::default();
            }
        }
        View { viewer, position }
    }

    pub(super) fn part(&self, piece: Piece) -> &Part {
        &self.layout.parts.list[piece.part()]
    }

    /// The piece's part, unless the view hides it.
    pub(super) fn known_part(&self, piece: Piece) -> Option<&Part> {
        (!piece.is_hidden).then(|| self.part(piece))
    }

    /// What is true of a piece: its part's id.
    pub(super) fn fact(&self, piece: Piece) -> Scalar {
        scalar(&self.part(piece).id)
    }

    /// Those that the viewer sees, by object.
    pub(super) fn facts(&self, view: &View) -> Scalars {
        let seen = view.position.pieces.iter().filter(|piece| !piece.is_hidden);
        seen.map(|&piece| (piece.object.to_string().into(), self.fact(piece))).collect()
    }
}
