//! `learn`, `runtime` and `monitor`: requests that need nothing of the endpoint.

use serde::Serialize;

use super::job::{Job, Reached, Setback, Work, cancelled};
use super::{Answer, Endpoint, Response};
use crate::decisions;
use crate::protocol::request::{Learn, Monitor, Runtime};
use crate::protocol::{Error, Id, Message};
use crate::session::Failure;
use crate::worker::Worker;

/// With these, a reply stays near 16 MiB at worst.
const MOST_CHECKS: usize = 50_000;
const MOST_OUTCOMES: usize = 500_000;

struct StatelessWork<Request, Reply> {
    id: Option<Id>,
    request: Request,
    answer: fn(&Request, &mut Worker) -> Result<Reply, Failure>,
}

pub(super) fn learn(id: Option<Id>, request: Learn) -> Job {
    Job::new(Box::new(StatelessWork { id, request, answer: decisions::learn }))
}

pub(super) fn runtime(id: Option<Id>, request: Runtime) -> Result<Job, Error> {
    if request.checks.len() * request.cases.len() > MOST_CHECKS {
        let message = format!("one request takes at most {MOST_CHECKS} checks over all its cases");
        return Err(Error::unusable("cases", message));
    }
    Ok(Job::new(Box::new(StatelessWork { id, request, answer: decisions::runtime })))
}

pub(super) fn monitor(id: Option<Id>, request: Monitor) -> Result<Job, Error> {
    if request.outcomes.len() > MOST_OUTCOMES {
        let message =
            format!("one request takes at most {MOST_OUTCOMES} outcomes; go on with state");
        return Err(Error::unusable("outcomes", message));
    }
    Ok(Job::new(Box::new(StatelessWork { id, request, answer: decisions::monitor })))
}

impl<Request: Send + 'static, Reply: Message + Serialize + 'static> Work
    for StatelessWork<Request, Reply>
{
    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        Ok(Some(Response::new(self.id, &(self.answer)(&self.request, worker)?)))
    }

    fn settle(self: Box<Self>, reached: Reached, _: &mut Endpoint) -> Answer {
        match reached {
            Reached::Nothing => Job::new(self).into(),
            Reached::Reply(reply) => reply.into(),
            Reached::Cancelled => Response::error(self.id, &cancelled()).into(),
            Reached::Failed(error) => Response::error(self.id, &error).into(),
        }
    }
}
