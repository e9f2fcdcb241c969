//! Positions on their way to a client, in the view that it chose.

use serde_json::value::RawValue;

use super::Response;
use super::gathered::Gathered;
use super::slot::Slot;
use crate::protocol::reply::{Deltas, Frames, Stopped, Turns};
use crate::protocol::{Frame, Id, Natural, Turn, View};
use crate::session::DeltaBase;
use crate::worker::{Interrupted, Worker};

/// The request and the slot that a reply is about.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub id: Option<Id>,
    pub slot: Natural,
}

/// What a reply says besides its positions.
#[derive(Clone, Copy, Default)]
pub(super) struct Remarks {
    pub opening: bool,
    pub partial: bool,
    pub stopped: Option<Stopped>,
}

pub(super) enum Shown {
    Frames(Gathered<Box<Frame>>),
    Deltas(Gathered<Box<RawValue>>),
    Turns(Gathered<Box<Turn>>, View),
}

impl Shown {
    pub fn new(view: View) -> Self {
        match view {
            View::Full => Self::Frames(Gathered::default()),
            View::Delta => Self::Deltas(Gathered::default()),
            View::Lean | View::Tensor => Self::Turns(Gathered::default(), view),
        }
    }

    /// A position that follows from none that the client has, and so is sent whole.
    pub fn one(
        view: View,
        held: &mut Slot,
        index: usize,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        let mut shown = Self::new(if view == View::Delta { View::Full } else { view });
        shown.add(held, index, worker)?;
        Ok(shown)
    }

    pub fn add(
        &mut self,
        held: &mut Slot,
        index: usize,
        worker: &mut Worker,
    ) -> Result<(), Interrupted> {
        if !matches!(self, Self::Deltas(_)) {
            // It must not outlive moves that were undone in another view.
            held.delta_base = None;
        }
        match self {
            Self::Deltas(deltas) => {
                let (base, session) = (&mut held.delta_base, &mut *held.session);
                deltas.push(DeltaBase::advance(base, session, index, worker)?);
            }
            Self::Frames(frames) => frames.push(Box::new(held.session.frame(index, worker)?)),
            Self::Turns(turns, view) => {
                turns.push(Box::new(held.session.turn(index, *view, worker)?))
            }
        }
        Ok(())
    }

    /// See [`Gathered::seal`].
    pub fn seal(&mut self) -> usize {
        match self {
            Self::Frames(frames) => frames.seal(),
            Self::Deltas(deltas) => deltas.seal(),
            Self::Turns(turns, _) => turns.seal(),
        }
    }

    /// See [`Gathered::is_full`].
    pub fn is_full(&self, streamed: bool, spare: usize) -> bool {
        match self {
            Self::Frames(frames) => frames.is_full(streamed, spare),
            Self::Deltas(deltas) => deltas.is_full(streamed, spare),
            Self::Turns(turns, _) => turns.is_full(streamed, spare),
        }
    }

    /// The reply with these positions, the last of which is at `index`.
    pub fn reply(&self, address: Address, held: &Slot, index: usize, remarks: Remarks) -> Response {
        let (Address { id, slot }, Remarks { opening, partial, stopped }) = (address, remarks);
        let reply = match self {
            Self::Frames(frames) => {
                let (session, position) = (held.info(), held.session.position(index));
                Response::new(id, &Frames { slot, session, frames, position, partial, stopped })
            }
            Self::Deltas(deltas) => Response::new(id, &Deltas { slot, deltas, partial, stopped }),
            Self::Turns(turns, view) => {
                let session = opening.then(|| held.session.info_in(*view));
                Response::new(id, &Turns { slot, session, turns, partial, stopped })
            }
        };
        Response { partial, ..reply }
    }
}
