//! A shuffle. Nothing but a piece's part and facing goes through it, so none can be followed.

use super::Tabletop;
use super::position::Position;
use crate::game::Chance;
use crate::prose::hex;
use crate::rng::WorldRng;
use crate::worker::{Interrupted, Worker};

/// The key to an order, which is as small for a stack of any height.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle([u8; 32]);

impl Shuffle {
    /// Makes new objects of the pieces at `place`, and leaves their order to the world.
    pub(super) fn prepare(state: &mut Position, place: usize) {
        for at in state.span(place) {
            state.retire(state.pieces[at].object, None);
            (state.pieces[at].object, state.pieces[at].granted) = (state.issue(), 0);
        }
        state.to_shuffle.push(place);
    }
}

impl Chance<Tabletop> for Shuffle {
    fn draw(
        _: &Tabletop,
        _: &Position,
        _: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        worker.spend(16)?;
        Ok(Self(std::array::from_fn(|_| rng.bits() as u8)))
    }

    fn apply(&self, _: &Tabletop, state: &mut Position) {
        let place = state.to_shuffle.pop().expect("the world is next");
        let (span, mut shuffled) = (state.span(place), state.stack(place).to_vec());
        WorldRng::for_event(self.0, 0).shuffle(&mut shuffled);
        for (slot, mut piece) in state.pieces[span].iter_mut().zip(shuffled) {
            (piece.object, piece.trace) = (slot.object, slot.trace);
            *slot = piece;
        }
    }

    fn write(&self, _: &Tabletop, _: &Position) -> String {
        hex(&self.0)
    }

    fn read(_: &Tabletop, _: &Position, text: &str) -> Option<Self> {
        let byte = |at: usize| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
        let key: Vec<u8> = (0..text.len()).step_by(2).map(byte).collect::<Option<_>>()?;
        key.try_into().ok().map(Self)
    }
}
