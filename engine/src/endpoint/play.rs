//! `step` and `submit`: play moves, and show each.

use std::mem;

use super::Response;
use super::job::{STINT, Setback};
use super::memory::Allowance;
use super::shown::{Address, Remarks, Shown};
use super::slot::Slot;
use crate::protocol::reply::Stopped;
use crate::protocol::request::{Step, Submit};
use crate::protocol::{Error, View};
use crate::session::Waiting;
use crate::worker::Worker;

/// The bytes of JSON that one unit of work builds and writes.
const BYTES_PER_UNIT: usize = 40;

enum Submitted {
    Notation(String),
    Action(usize),
}

pub(super) struct Play {
    /// The person's move, until it is shown.
    submitted: Option<Submitted>,
    /// The last move was played, but showing it was interrupted.
    is_unshown: bool,
    /// The agents' moves still wanted; `None` for a `submit` without `respond`.
    wanted: Option<usize>,
    stream: bool,
    view: View,
    shown: Shown,
}

impl Play {
    pub fn step(step: &Step, view: View) -> Self {
        let (wanted, stream) = (Some(step.count.count()), step.stream);
        Self { submitted: None, is_unshown: false, wanted, stream, view, shown: Shown::new(view) }
    }

    pub fn submit(submit: Submit, view: View) -> Result<Self, Error> {
        let submitted = Some(match (submit.notation, submit.action) {
            (Some(notation), None) => Submitted::Notation(notation),
            (None, Some(action)) => Submitted::Action(action.count()),
            _ => return Err(Error::malformed("bad_field", "give either move or action").at("move")),
        });
        let wanted = submit.respond.then_some(usize::MAX);
        Ok(Self {
            submitted,
            is_unshown: false,
            wanted,
            stream: false,
            view,
            shown: Shown::new(view),
        })
    }

    /// False while a submitted move is still to be shown.
    pub fn has_begun(&self) -> bool {
        self.submitted.is_none()
    }

    pub fn run(
        &mut self,
        address: Address,
        held: &mut Slot,
        allowance: Allowance,
        worker: &mut Worker,
    ) -> Result<Option<Response>, Setback> {
        if self.is_unshown {
            self.show_last_move(held, allowance, worker)?;
        }
        if let Some(submitted) = &self.submitted {
            match submitted {
                Submitted::Notation(notation) => held.session.submit(notation, worker)?,
                Submitted::Action(action) => held.session.submit_action(*action, worker)?,
            }
            self.show_last_move(held, allowance, worker)?;
        }
        let pause_at = worker.spent() + STINT;
        while let Some(wanted) = self.wanted {
            let stopped = match held.session.waiting() {
                Waiting::Nobody => Some(Stopped::Over),
                Waiting::Person => Some(Stopped::Person),
                Waiting::Agent => (wanted == 0).then_some(Stopped::Count),
            };
            if stopped.is_some() {
                return Ok(Some(self.finish(address, held, stopped)));
            }
            worker.spend((self.shown.seal() / BYTES_PER_UNIT) as u64)?;
            let is_full =
                self.shown.is_full(self.stream, allowance.bytes.saturating_sub(held.bytes()));
            if is_full && !self.stream {
                return Ok(Some(self.finish(address, held, Some(Stopped::Size))));
            }
            if is_full || worker.spent() >= pause_at {
                let partial = Remarks { partial: true, ..Remarks::default() };
                return Ok(self.stream.then(|| self.tell(address, held, partial)));
            }
            held.session.step(1, worker)?;
            self.show_last_move(held, allowance, worker)?;
        }
        Ok(Some(self.finish(address, held, None)))
    }

    fn show_last_move(
        &mut self,
        held: &mut Slot,
        allowance: Allowance,
        worker: &mut Worker,
    ) -> Result<(), Setback> {
        if held.bytes() > allowance.bytes {
            return Err(Setback::Exceeded(allowance.limit));
        }
        self.is_unshown = true;
        self.shown.add(held, held.session.index(), worker)?;
        self.is_unshown = false;
        if self.submitted.take().is_none() {
            self.wanted = self.wanted.map(|wanted| wanted - 1);
        }
        Ok(())
    }

    /// A move that was not shown is taken back, so the client hears of every move that stands.
    pub fn cancel(&mut self, address: Address, held: &mut Slot) -> Response {
        if self.is_unshown {
            held.session.rewind(held.session.index() - 1);
        }
        self.finish(address, held, Some(Stopped::Cancelled))
    }

    fn finish(&mut self, address: Address, held: &Slot, stopped: Option<Stopped>) -> Response {
        self.tell(address, held, Remarks { stopped, ..Remarks::default() })
    }

    fn tell(&mut self, address: Address, held: &Slot, remarks: Remarks) -> Response {
        let index = held.session.index();
        mem::replace(&mut self.shown, Shown::new(self.view)).reply(address, held, index, remarks)
    }
}
