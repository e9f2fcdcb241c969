//! `learn`, `runtime`, `monitor` and `import`: requests that need nothing of the endpoint.

use serde::Serialize;

use super::job::{Job, Reached, Setback, Work, cancelled};
use super::{Answer, Endpoint, Response};
use crate::protocol::reply::Imported;
use crate::protocol::request::{Import, Learn, Monitor, Runtime};
use crate::protocol::{Error, Id, Message};
use crate::session::Failure;
use crate::worker::Worker;
use crate::{decisions, records};

/// With these, a reply stays near 16 MiB at worst.
const MOST_CHECKS: usize = 50_000;
const MOST_OUTCOMES: usize = 500_000;
const MOST_IMPORTED_BYTES: usize = 15 << 20;

struct StatelessWork<F> {
    id: Option<Id>,
    answer: F,
}

fn job<R: Message + Serialize>(
    id: Option<Id>,
    answer: impl Fn(&mut Worker) -> Result<R, Failure> + Send + 'static,
) -> Job {
    let answer = move |worker: &mut Worker| Ok(Response::new(id, &answer(worker)?));
    Job::new(Box::new(StatelessWork { id, answer }))
}

pub(super) fn learn(id: Option<Id>, request: Learn) -> Job {
    job(id, move |worker| decisions::learn(&request, worker))
}

pub(super) fn runtime(id: Option<Id>, request: Runtime) -> Result<Job, Error> {
    if request.checks.len() * request.cases.len() > MOST_CHECKS {
        let message = format!("one request takes at most {MOST_CHECKS} checks over all its cases");
        return Err(Error::unusable("cases", message));
    }
    Ok(job(id, move |worker| decisions::runtime(&request, worker)))
}

pub(super) fn monitor(id: Option<Id>, request: Monitor) -> Result<Job, Error> {
    if request.outcomes.len() > MOST_OUTCOMES {
        let message =
            format!("one request takes at most {MOST_OUTCOMES} outcomes; go on with state");
        return Err(Error::unusable("outcomes", message));
    }
    Ok(job(id, move |worker| decisions::monitor(&request, worker)))
}

pub(super) fn import(id: Option<Id>, Import { text, format }: Import, endpoint: &Endpoint) -> Job {
    let (registry, limits) = (endpoint.registry, endpoint.limits.clone());
    job(id, move |worker| {
        worker.spend(text.len() as u64 / 4)?;
        let format = records::choose_format(registry, format, &text)?;
        Ok(Imported {
            games: records::import(registry, format, &text, &limits, MOST_IMPORTED_BYTES, worker)?,
        })
    })
}

impl<F: Fn(&mut Worker) -> Result<Response, Failure> + Send + 'static> Work for StatelessWork<F> {
    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        Ok(Some((self.answer)(worker)?))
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
