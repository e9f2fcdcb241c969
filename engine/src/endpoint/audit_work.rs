//! `audit`: go through moves, and tell of those that were judged.

use std::mem;
use std::sync::Arc;

use super::job::{Job, Reached, STINT, Setback, Work, cancelled};
use super::memory::Allowance;
use super::{Answer, Endpoint, Response};
use crate::audit::{Audit, Progress};
use crate::protocol::reply::{Audited, Stopped};
use crate::protocol::{AuditSpec, AuditedMove, Id, Limit, Limits, request};
use crate::setup::Registry;
use crate::worker::Worker;

/// The judgements that keep a streamed reply within about 256 KiB.
const MOST_STREAMED: usize = 400;

pub(super) struct AuditWork {
    id: Option<Id>,
    registry: Registry,
    limits: Arc<Limits>,
    spec: Box<AuditSpec>,
    stream: bool,
    moves_left: usize,
    /// `None` until a new audit has been opened.
    audit: Option<Box<Audit>>,
    /// Where the audit stood when its client last heard of it; `None` if it never has.
    told: Option<Progress>,
    decisions: Vec<AuditedMove>,
    /// The bytes of the endpoint's audit, whether or not this is that one.
    charged: usize,
    allowance: Allowance,
}

impl AuditWork {
    pub fn begin(id: Option<Id>, request: request::Audit, endpoint: &mut Endpoint) -> Job {
        let charged = endpoint.audit.as_ref().map_or(0, |audit| audit.bytes());
        let audit = endpoint.audit.take_if(|audit| *audit.spec() == *request.spec);
        Job::new(Box::new(Self {
            id,
            registry: endpoint.registry,
            limits: endpoint.limits.clone(),
            spec: request.spec,
            stream: request.stream,
            moves_left: request.moves.count(),
            told: audit.as_ref().map(|audit| audit.progress.clone()),
            audit,
            decisions: Vec::new(),
            charged,
            allowance: endpoint.memory.allowance(&endpoint.limits, charged),
        }))
    }

    fn tell(&mut self, partial: bool, stopped: Option<Stopped>) -> Response {
        let Some(audit) = &self.audit else { return Response::error(self.id, &cancelled()) };
        self.told = Some(audit.progress.clone());
        let (info, decisions, summary) =
            (audit.info(), mem::take(&mut self.decisions), audit.summary());
        Response {
            partial,
            ..Response::new(self.id, &Audited { info, decisions, summary, partial, stopped })
        }
    }
}

impl Work for AuditWork {
    /// A stint ends soon after any long judgement, so this bounds each of them.
    fn time_limit(&self) -> Option<Limit> {
        Some(Limit::AnalyseSeconds)
    }

    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        let audit = match &mut self.audit {
            Some(audit) => audit,
            none => none.insert(
                Audit::open(self.registry, AuditSpec::clone(&self.spec), &self.limits, worker)?
                    .into(),
            ),
        };
        let pause_at = worker.spent() + STINT;
        loop {
            if audit.bytes() > self.allowance.bytes {
                return Err(Setback::Exceeded(self.allowance.limit));
            }
            if self.moves_left == 0 || audit.is_finished() {
                return Ok(Some(self.tell(false, None)));
            }
            if worker.spent() >= pause_at || (self.stream && self.decisions.len() >= MOST_STREAMED)
            {
                return Ok(
                    (self.stream && !self.decisions.is_empty()).then(|| self.tell(true, None))
                );
            }
            self.decisions.extend(audit.advance(worker)?.map(|judgement| judgement.decision));
            self.moves_left -= 1;
        }
    }

    fn settle(mut self: Box<Self>, reached: Reached, endpoint: &mut Endpoint) -> Answer {
        let reply = match reached {
            Reached::Nothing => return Job::new(self).into(),
            Reached::Reply(reply) if reply.partial => {
                return Answer::partial(reply, Job::new(self));
            }
            Reached::Reply(reply) => reply,
            Reached::Cancelled => self.tell(false, Some(Stopped::Cancelled)),
            Reached::Failed(error) => Response::error(self.id, &error),
        };
        if let Some((mut audit, told)) = self.audit.zip(self.told) {
            audit.progress = told;
            endpoint.memory.replace(self.charged, audit.bytes());
            endpoint.audit = Some(audit);
        }
        reply.into()
    }
}
