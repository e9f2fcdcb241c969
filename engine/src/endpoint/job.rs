//! Work that has left its endpoint.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Answer, Endpoint, Response};
use crate::protocol::{Error, ErrorCode, Limit};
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

/// Where a job stands when it comes back.
pub(super) enum Reached {
    /// It has paused, or was interrupted.
    Nothing,
    Reply(Response),
    Cancelled,
    Failed(Box<Error>),
}

/// One kind of job.
pub(super) trait Work: Send {
    fn urgency(&self) -> Urgency {
        Urgency::Background
    }

    fn time_limit(&self) -> Option<Limit> {
        None
    }

    /// Does a stint, and gives the reply that it reached, if any.
    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback>;

    /// Gives back to the endpoint what was borrowed from it, or goes on as a further job. After a
    /// failure, the endpoint must be as its client last heard.
    fn settle(self: Box<Self>, reached: Reached, endpoint: &mut Endpoint) -> Answer;
}

/// Part of a request, to be run on any thread.
pub struct Job {
    work: Box<dyn Work>,
    reached: Reached,
    exceeded: Option<Limit>,
}

impl Job {
    pub(super) fn new(work: Box<dyn Work>) -> Self {
        Self { work, reached: Reached::Nothing, exceeded: None }
    }

    pub fn urgency(&self) -> Urgency {
        self.work.urgency()
    }

    /// The limit on one run's seconds of CPU, which its runner enforces through [`Job::exceed`].
    pub fn time_limit(&self) -> Option<Limit> {
        self.work.time_limit()
    }

    /// Works until there is a reply, or until a good place to pause. An interruption loses only the
    /// step in hand, and the job can be run again. A panic becomes an `internal` error.
    pub fn run(&mut self, worker: &mut Worker) -> Result<(), Interrupted> {
        match catching(|| self.work.run(worker)) {
            Ok(Ok(reply)) => self.reached = reply.map_or(Reached::Nothing, Reached::Reply),
            Ok(Err(Setback::Failed(Failure::Interrupted(stop)))) => return Err(stop),
            Ok(Err(Setback::Failed(Failure::Refused(error)))) => {
                self.reached = Reached::Failed(error.into())
            }
            Ok(Err(Setback::Exceeded(limit))) => self.exceed(limit),
            Err(bug) => self.reached = Reached::Failed(bug.into()),
        }
        Ok(())
    }

    /// Ends the request with what it has finished, unless the job has a reply already.
    pub fn cancel(&mut self) {
        if matches!(self.reached, Reached::Nothing) {
            self.reached = Reached::Cancelled;
        }
    }

    /// Ends the request with the error for going past `limit`.
    pub fn exceed(&mut self, limit: Limit) {
        self.exceeded = Some(limit);
    }

    pub(super) fn settle(self, endpoint: &mut Endpoint) -> Answer {
        let reached = self.exceeded.map_or(self.reached, |limit| {
            let what = match limit {
                Limit::AnalyseSeconds => "the analysis takes too long; ask for less effort",
                _ => "the request needs more memory than is left",
            };
            Reached::Failed(endpoint.limits.exceeded(limit, what).into())
        });
        self.work.settle(reached, endpoint)
    }
}

/// The error for a request that was cancelled before it had anything to show.
pub(super) fn cancelled() -> Error {
    Error::session("cancelled", "the request was cancelled, and did nothing")
}

/// Does work, and turns a panic in it into an `internal` error.
pub fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| internal(&*panic))
}

fn internal(panic: &(dyn Any + Send)) -> Error {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Error::new(ErrorCode::Internal, "panic", format_args!("the server has a bug: {cause}"))
}
