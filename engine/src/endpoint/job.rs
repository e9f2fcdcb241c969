//! Work that has left its endpoint.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Response;
use super::session_work::SessionWork;
use crate::protocol::{Error, ErrorCode, Limit, Limits};
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

/// The work after which a job looks for a place to pause: about 10 ms.
pub(super) const STINT: u64 = 100_000;

/// How soon a job should get a core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// Somebody is waiting for a move.
    Live,
    Background,
}

/// Why a stint gave no result.
pub(super) enum Setback {
    Failed(Failure),
    /// The work has outgrown a limit.
    Exceeded(Limit),
}

impl<E: Into<Failure>> From<E> for Setback {
    fn from(failure: E) -> Self {
        Self::Failed(failure.into())
    }
}

enum Reached {
    Reply(Response),
    Refusal(Error),
    Limit(Limit),
}

/// The rest of a request.
pub struct Job {
    pub(super) work: SessionWork,
    reached: Option<Reached>,
}

impl Job {
    pub(super) fn new(work: SessionWork) -> Box<Self> {
        Box::new(Self { work, reached: None })
    }

    pub fn urgency(&self) -> Urgency {
        self.work.urgency()
    }

    /// The limit on the job's seconds of CPU, which its runner enforces through [`Job::exceed`].
    pub fn time_limit(&self) -> Option<Limit> {
        self.work.time_limit()
    }

    /// Works until there is a reply, or until a good place to pause. An interruption loses only the
    /// step in hand, and the job can be run again. A panic becomes an `internal` error.
    pub fn run(&mut self, worker: &mut Worker) -> Result<(), Interrupted> {
        self.reached = match catch_unwind(AssertUnwindSafe(|| self.work.run(worker))) {
            Ok(Ok(reply)) => reply.map(Reached::Reply),
            Ok(Err(Setback::Failed(Failure::Interrupted(stop)))) => return Err(stop),
            Ok(Err(Setback::Failed(Failure::Refused(error)))) => Some(Reached::Refusal(error)),
            Ok(Err(Setback::Exceeded(limit))) => Some(Reached::Limit(limit)),
            Err(panic) => Some(Reached::Refusal(internal(&*panic))),
        };
        Ok(())
    }

    /// Ends the request with what it has finished, unless it has its reply already.
    pub fn cancel(&mut self) {
        if self.reached.is_none() {
            self.reached = Some(self.work.cancel().map_or_else(Reached::Refusal, Reached::Reply));
        }
    }

    /// Ends the request with the error for going past `limit`.
    pub fn exceed(&mut self, limit: Limit) {
        self.reached = Some(Reached::Limit(limit));
    }

    /// The reply that the last run reached. For an error, the work is undone first.
    pub(super) fn take_reply(&mut self, limits: &Limits) -> Option<Response> {
        let error = match self.reached.take()? {
            Reached::Reply(reply) => return Some(reply),
            Reached::Refusal(error) => error,
            Reached::Limit(limit) => limits.exceeded(limit, "the request needs too much"),
        };
        Some(self.work.fail(&error))
    }
}

fn internal(panic: &(dyn Any + Send)) -> Error {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Error::new(ErrorCode::Internal, "panic", format_args!("the server has a bug: {cause}"))
}
