//! One client's side of the engine: its view, its sessions, a comparison and an audit.
//!
//! A request is answered in place if that is quick. Otherwise it becomes a [`Job`], which owns all
//! that it needs, so the caller can run it anywhere and then hand it back. Requests are taken one
//! at a time. Queueing them, `cancel`, `hello` and rooms are the caller's business.

mod audit_work;
mod batch_work;
mod compare_work;
mod gathered;
mod job;
mod memory;
mod play;
mod session_work;
mod shown;
mod slot;
mod stateless_work;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::Serialize;

pub use job::{Job, Urgency, catching};
pub use memory::{Account, SharedMemory};
pub use slot::Slot;

use self::audit_work::AuditWork;
use self::batch_work::BatchWork;
use self::compare_work::{Intake, Round};
use self::play::Play;
use self::session_work::{Action, SessionWork};
use self::shown::Address;
use crate::audit::Audit;
use crate::catalogue::catalogue;
use crate::compare::Comparison;
use crate::game::{Inquiry, Question};
use crate::protocol::reply::{Cancelled, Described, Pong};
use crate::protocol::{
    Error, ErrorCode, Id, Limit, Limits, Message, Natural, Point, Request, VERSION, View, encode,
};
use crate::setup::Registry;
use crate::worker::Worker;

/// A reply, ready to send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// One line of JSON, in UTF-8.
    pub json: Vec<u8>,
    /// Set if it is an error.
    pub error: Option<ErrorCode>,
    /// Whether more replies to the same request follow.
    pub partial: bool,
}

impl Response {
    pub fn new(id: Option<Id>, reply: &(impl Message + Serialize)) -> Self {
        Self { json: encode(id, reply), error: None, partial: false }
    }

    pub fn error(id: Option<Id>, error: &Error) -> Self {
        Self { error: Some(error.code), ..Self::new(id, error) }
    }
}

/// What a request has come to. It is finished when a reply is not partial, which happens only once
/// all its jobs are back.
#[must_use]
pub struct Answer {
    pub reply: Option<Response>,
    /// Each is to be run, side by side with the others, and then given to [`Endpoint::collect`].
    pub jobs: Vec<Job>,
}

impl Answer {
    fn partial(reply: Response, job: Job) -> Self {
        Self { reply: Some(reply), jobs: vec![job] }
    }
}

impl From<Response> for Answer {
    fn from(reply: Response) -> Self {
        Self { reply: Some(reply), jobs: Vec::new() }
    }
}

impl From<Job> for Answer {
    fn from(job: Job) -> Self {
        Self { reply: None, jobs: vec![job] }
    }
}

/// Answers one client's requests.
pub struct Endpoint {
    registry: Registry,
    limits: Arc<Limits>,
    /// How many jobs one request may spread over.
    cores: usize,
    view: View,
    /// A slot is empty only while a job has its session.
    slots: BTreeMap<Natural, Option<Slot>>,
    comparison: Option<Box<Comparison>>,
    round: Option<Box<Round>>,
    audit: Option<Box<Audit>>,
    memory: Account,
}

impl Endpoint {
    pub fn new(
        registry: Registry,
        limits: impl Into<Arc<Limits>>,
        memory: SharedMemory,
        cores: NonZeroUsize,
    ) -> Self {
        Self {
            registry,
            limits: limits.into(),
            cores: cores.get(),
            view: View::default(),
            slots: BTreeMap::new(),
            comparison: None,
            round: None,
            audit: None,
            memory: Account::new(memory),
        }
    }

    /// Counts the bytes that the caller has queued for this client towards its memory.
    pub fn set_queued_bytes(&mut self, bytes: usize) {
        self.memory.set_queued(bytes);
    }

    /// Takes the next request, once the last one is finished.
    pub fn handle(&mut self, id: Option<Id>, request: Request) -> Answer {
        self.dispatch(id, request).unwrap_or_else(|error| Response::error(id, &error).into())
    }

    fn dispatch(&mut self, id: Option<Id>, request: Request) -> Result<Answer, Error> {
        let job = match request {
            Request::Describe(_) => {
                let (version, catalogue) = (VERSION.into(), catalogue(self.registry));
                return Ok(Response::new(id, &Described { version, catalogue }).into());
            }
            Request::Ping(_) => return Ok(Response::new(id, &Pong {}).into()),
            // Its turn has come, so every earlier request has its reply.
            Request::Cancel(_) => return Ok(Response::new(id, &Cancelled { found: false }).into()),
            Request::Open(open) => {
                let (registry, limits) = (self.registry, Arc::clone(&self.limits));
                self.in_slot(id, open.slot, Action::Open { registry, limits, spec: open.spec })?
            }
            Request::Step(step) => {
                self.in_slot(id, step.slot, Action::Play(Play::step(&step, self.view)))?
            }
            Request::Submit(submit) => {
                self.in_slot(id, submit.slot, Action::Play(Play::submit(submit, self.view)?))?
            }
            Request::Batch(batch) => BatchWork::begin(id, batch, self)?,
            Request::Select(select) => {
                let piece = Point::new(select.cell.row.count(), select.cell.column.count());
                self.in_slot(
                    id,
                    select.slot,
                    Action::Select(piece, select.index.map(Natural::count)),
                )?
            }
            Request::Analyse(analyse) => {
                let inquiry = Inquiry { effort: analyse.effort, moves: analyse.moves };
                self.in_slot(id, analyse.slot, Action::Analyse { inquiry, best: None })?
            }
            Request::Supply(supply) => {
                let question = Question::Supply { depth: supply.depth.count() };
                self.in_slot(id, supply.slot, Action::Ask(question))?
            }
            Request::GetView(view) => self.in_slot(id, view.slot, Action::Ask(Question::View))?,
            Request::Undo(undo) => self.in_slot(id, undo.slot, Action::Undo(undo.count.count()))?,
            Request::GetFrame(frame) => {
                self.in_slot(id, frame.slot, Action::Frame(frame.index.map(Natural::count)))?
            }
            Request::Compare(compare) => Intake::begin(id, compare, self),
            Request::Audit(audit) => AuditWork::begin(id, audit, self),
            Request::Export(export) => {
                let action = Action::Export(self.registry, self.limits.clone(), export.format);
                self.in_slot(id, export.slot, action)?
            }
            Request::Import(import) => stateless_work::import(id, import, self),
            Request::Learn(learn) => stateless_work::learn(id, learn),
            Request::Runtime(runtime) => stateless_work::runtime(id, runtime)?,
            Request::Monitor(monitor) => stateless_work::monitor(id, monitor)?,
            _ => return Err(Error::denied("no_server", "only a server knows players and rooms")),
        };
        Ok(self.try_in_place(job))
    }

    fn try_in_place(&mut self, mut job: Job) -> Answer {
        // An interruption only means that the rest belongs on a worker with more time.
        _ = job.run(&mut Worker::hasty());
        self.collect(job)
    }

    /// Takes back a job that has run.
    pub fn collect(&mut self, job: Job) -> Answer {
        job.settle(self)
    }

    /// Changes what later requests may use.
    pub fn set_offer(&mut self, registry: Registry, limits: Arc<Limits>) {
        (self.registry, self.limits) = (registry, limits);
    }

    pub fn set_view(&mut self, view: View) {
        self.view = view;
    }

    /// Answers a request that names a room from this copy of the room's session, as if from a slot.
    pub fn consult(&mut self, copy: Slot, id: Option<Id>, request: Request) -> Answer {
        let allowance = self.memory.allowance(&self.limits, 0);
        if copy.bytes() > allowance.bytes {
            let error =
                self.limits.exceeded(allowance.limit, "the room's game is too large to copy");
            return Response::error(id, &error).into();
        }
        self.memory.replace(0, copy.bytes());
        self.slots.insert(Natural::default(), Some(copy));
        self.handle(id, request)
    }

    fn in_slot(&mut self, id: Option<Id>, slot: Natural, action: Action) -> Result<Job, Error> {
        let held = self.take_slot(slot, matches!(action, Action::Open { .. }))?;
        let (charged, told) =
            held.as_ref().map_or((0, 0), |held| (held.bytes(), held.session.index()));
        let (address, allowance) =
            (Address { id, slot }, self.memory.allowance(&self.limits, charged));
        Ok(Job::new(Box::new(SessionWork {
            address,
            view: self.view,
            held,
            charged,
            told,
            allowance,
            action,
        })))
    }

    fn take_slot(&mut self, slot: Natural, opening: bool) -> Result<Option<Slot>, Error> {
        let is_full = self.slots.len() as u64 >= self.limits.slots;
        match self.slots.get_mut(&slot) {
            Some(held) => Ok(held.take()),
            None if !opening => Err(no_session(slot)),
            None if is_full => {
                let what = "too many sessions are open; reuse a slot";
                Err(self.limits.exceeded(Limit::Slots, what).at("slot"))
            }
            None => Ok(None),
        }
    }
}

fn no_session(slot: Natural) -> Error {
    Error::session("no_session", format!("no session is open in slot {slot}; send open first"))
}
