//! Positions on their way to a client, in the view that it chose.

use std::cell::OnceCell;

use serde_json::value::{RawValue, to_raw_value};

use super::Response;
use super::batch::Batch;
use crate::protocol::reply::{Frames, Stopped, Turns};
use crate::protocol::{Frame, Id, Natural, SessionSpec, Turn, View};
use crate::session::Session;
use crate::worker::{Interrupted, Worker};

/// What a slot costs besides its session: its place in the map, and its encoded info.
const SLOT_BYTES: usize = 1024;

/// An open session.
pub(super) struct Slot {
    pub session: Box<dyn Session>,
    /// The settings and the starting position, for `export`.
    pub spec: Box<SessionSpec>,
    spec_bytes: usize,
    /// Every `frames` reply repeats the session's info, so it is encoded once.
    info: OnceCell<Box<RawValue>>,
}

impl Slot {
    pub fn new(session: Box<dyn Session>, opened: &SessionSpec) -> Self {
        let SessionSpec { game, size, players, until_length, rules, position, .. } = opened;
        let (game, size, rules, position) =
            (game.clone(), size.clone(), rules.clone(), position.clone());
        let texts = size.iter().chain(&position).map(String::len);
        let values = rules.values().flatten().map(|value| value.to_string().len());
        let spec_bytes = game.len() + texts.chain(values).sum::<usize>();
        let (players, until_length) = (*players, *until_length);
        let spec = SessionSpec {
            game,
            size,
            players,
            until_length,
            rules,
            position,
            ..SessionSpec::default()
        };
        Self { session, spec: spec.into(), spec_bytes, info: OnceCell::new() }
    }

    pub fn bytes(&self) -> usize {
        SLOT_BYTES + self.spec_bytes + self.session.bytes()
    }

    fn info(&self) -> &RawValue {
        self.info
            .get_or_init(|| to_raw_value(&self.session.info()).expect("the info is plain data"))
    }
}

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
    Frames(Batch<Box<Frame>>),
    Turns(Batch<Box<Turn>>),
}

impl Shown {
    pub fn new(view: View) -> Self {
        match view {
            View::Full => Self::Frames(Batch::default()),
            View::Lean => Self::Turns(Batch::default()),
        }
    }

    pub fn one(
        view: View,
        held: &mut Slot,
        index: usize,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        let mut shown = Self::new(view);
        shown.add(held, index, worker)?;
        Ok(shown)
    }

    pub fn add(
        &mut self,
        held: &mut Slot,
        index: usize,
        worker: &mut Worker,
    ) -> Result<(), Interrupted> {
        match self {
            Self::Frames(frames) => frames.push(Box::new(held.session.frame(index, worker)?)),
            Self::Turns(turns) => turns.push(Box::new(held.session.turn(index))),
        }
        Ok(())
    }

    /// See [`Batch::seal`].
    pub fn seal(&mut self) -> usize {
        match self {
            Self::Frames(frames) => frames.seal(),
            Self::Turns(turns) => turns.seal(),
        }
    }

    /// See [`Batch::is_full`].
    pub fn is_full(&self, streamed: bool, spare: usize) -> bool {
        match self {
            Self::Frames(frames) => frames.is_full(streamed, spare),
            Self::Turns(turns) => turns.is_full(streamed, spare),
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
            Self::Turns(turns) => {
                let session = opening.then(|| held.session.info());
                Response::new(id, &Turns { slot, session, turns, partial, stopped })
            }
        };
        Response { partial, ..reply }
    }
}
