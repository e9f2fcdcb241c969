//! When a position is the same as an earlier one. A repeat is told to everyone, so it follows from
//! what everyone knows.

use std::hash::{Hash, Hasher};

use super::Tabletop;
use super::operation::Operation;
use super::position::Position;
use super::sight::View;
use crate::loops::Repeats;

impl Repeats for Tabletop {
    fn identify(&self, state: &Position, into: &mut impl Hasher) {
        (state.agreed, state.remarks).hash(into);
        for place in 0..self.layout.places.len() {
            for piece in state.stack(place) {
                (place, piece.trace, piece.facing, piece.granted).hash(into);
                if let Some(conversion) = state.conversions.get(&piece.object) {
                    (conversion.mode, conversion.creator).hash(into);
                    for (name, value) in conversion.properties.iter() {
                        (name, value.to_string()).hash(into);
                    }
                }
            }
        }
    }

    /// `pass` and `end` are always legal.
    fn only_move(&self, _: &View) -> Option<Operation> {
        None
    }
}
