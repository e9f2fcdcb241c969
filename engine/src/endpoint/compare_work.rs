//! `compare`, in two stages. One job checks the spec and takes in `results`. Then a job for each core
//! draws the games to play from one queue, and the endpoint records them as they come back.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use super::job::{Job, Reached, STINT, Setback, Work, cancelled};
use super::memory::Allowance;
use super::{Answer, Endpoint, Response};
use crate::compare::{Bout, Comparison, Plan};
use crate::protocol::reply::{Compared, Stopped};
use crate::protocol::request::Compare;
use crate::protocol::{ComparedGame, Error, Id, Limits};
use crate::setup::Registry;
use crate::worker::Worker;

/// What a game that is still to be played is expected to add to a comparison.
const GAME_BYTES: usize = 1024;

pub(super) struct Intake {
    id: Option<Id>,
    registry: Registry,
    limits: Arc<Limits>,
    request: Compare,
    /// `None` until a new comparison has been planned.
    comparison: Option<Box<Comparison>>,
    /// Whether it is the endpoint's, and so must go back there whatever happens.
    is_continued: bool,
    is_done: bool,
    charged: usize,
    allowance: Allowance,
}

impl Intake {
    pub fn begin(id: Option<Id>, request: Compare, endpoint: &mut Endpoint) -> Job {
        let charged = endpoint.comparison.as_ref().map_or(0, |comparison| comparison.bytes());
        let comparison = endpoint.comparison.take_if(|known| *known.plan().spec() == *request.spec);
        Job::new(Box::new(Self {
            id,
            registry: endpoint.registry,
            limits: endpoint.limits.clone(),
            request,
            is_continued: comparison.is_some(),
            comparison,
            is_done: false,
            charged,
            allowance: endpoint.memory.allowance(&endpoint.limits, charged),
        }))
    }
}

impl Work for Intake {
    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        let Compare { spec, games, results, .. } = &mut self.request;
        let comparison = match &mut self.comparison {
            Some(comparison) => comparison,
            none => {
                let plan = Plan::new(self.registry, *spec.clone(), &self.limits, |_| None)?;
                none.insert(Comparison::new(plan.into()).into())
            }
        };
        let total = comparison.plan().total();
        if let Some(place) = games.iter().position(|index| index.count() >= total) {
            let message =
                format!("there is no game {}; choose from 0 to {}", games[place], total - 1);
            return Err(Error::unusable(format_args!("games[{place}]"), message).into());
        }
        comparison.check(results, worker)?;
        let brought =
            results.iter().filter(|game| !comparison.knows(game.index)).map(Comparison::bytes_for);
        let played = games.iter().filter(|index| !comparison.knows(index.count())).count();
        if comparison.bytes() + brought.sum::<usize>() + played * GAME_BYTES > self.allowance.bytes
        {
            return Err(Setback::Exceeded(self.allowance.limit));
        }
        results.drain(..).for_each(|game| comparison.record(&game));
        self.is_done = true;
        Ok(None)
    }

    fn settle(self: Box<Self>, reached: Reached, endpoint: &mut Endpoint) -> Answer {
        let error = match reached {
            _ if self.is_done => None,
            Reached::Nothing | Reached::Reply(_) => return Job::new(self).into(),
            Reached::Cancelled => Some(cancelled()),
            Reached::Failed(error) => Some(*error),
        };
        if let Some(comparison) = self.comparison.filter(|_| self.is_done || self.is_continued) {
            endpoint.memory.replace(self.charged, comparison.bytes());
            endpoint.comparison = Some(comparison);
        }
        match error {
            Some(error) => Response::error(self.id, &error).into(),
            None => Round::begin(self.id, &self.request, endpoint),
        }
    }
}

/// The games still to be played for one request.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<VecDeque<usize>>>);

impl Queue {
    fn lock(&self) -> MutexGuard<'_, VecDeque<usize>> {
        self.0.lock().expect("nothing panics while it holds the queue")
    }
}

/// A `compare` request whose games are being played.
pub(super) struct Round {
    id: Option<Id>,
    stream: bool,
    /// The games asked for that the client has not been sent.
    untold: VecDeque<usize>,
    jobs_out: usize,
    failure: Option<Box<Error>>,
}

impl Round {
    fn begin(id: Option<Id>, request: &Compare, endpoint: &mut Endpoint) -> Answer {
        let comparison = endpoint.comparison.as_ref().expect("the intake left it there");
        let (untold, queue) = (
            VecDeque::from_iter(request.games.iter().map(|index| index.count())),
            Queue::default(),
        );
        let is_new = |&(place, &index): &(usize, &usize)| {
            !comparison.knows(index) && !untold.range(..place).any(|&earlier| earlier == index)
        };
        queue.lock().extend(untold.iter().enumerate().filter(is_new).map(|(_, &index)| index));
        let players = Players {
            plan: comparison.plan().clone(),
            queue,
            finished: Vec::new(),
            is_first: true,
        };
        endpoint.round =
            Some(Box::new(Self { id, stream: request.stream, untold, jobs_out: 1, failure: None }));
        endpoint.try_in_place(Job::new(Box::new(players)))
    }

    /// The games that can be sent: in a partial reply, only those that no unfinished one is ahead of.
    fn tell(&mut self, comparison: &Comparison, partial: bool) -> Option<Response> {
        let is_known = |index: &&usize| comparison.knows(**index);
        let count = if partial {
            self.untold.iter().take_while(is_known).count()
        } else {
            self.untold.len()
        };
        let games: Vec<_> =
            self.untold.drain(..count).filter_map(|index| comparison.game(index)).collect();
        (!partial || count > 0).then(|| {
            let stopped = (games.len() < count).then_some(Stopped::Cancelled);
            let reply = Compared {
                plan: comparison.plan().info(),
                games,
                table: comparison.table(),
                partial,
                stopped,
            };
            Response { partial, ..Response::new(self.id, &reply) }
        })
    }
}

/// Plays games from a round's queue.
struct Players {
    plan: Arc<Plan>,
    queue: Queue,
    finished: Vec<ComparedGame>,
    /// The first job tries the games in place, and calls in the others if that is not enough.
    is_first: bool,
}

impl Work for Players {
    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        let pause_at = worker.spent() + STINT;
        while worker.spent() < pause_at {
            let Some(index) = self.queue.lock().pop_front() else { break };
            let game = Bout::play(&self.plan, index, worker);
            self.finished.push(game.inspect_err(|_| self.queue.lock().push_front(index))?);
        }
        Ok(None)
    }

    fn settle(mut self: Box<Self>, reached: Reached, endpoint: &mut Endpoint) -> Answer {
        let (Some(comparison), Some(round)) = (&mut endpoint.comparison, &mut endpoint.round)
        else {
            unreachable!("a round lasts until its jobs are back")
        };
        let charged = comparison.bytes();
        self.finished.drain(..).for_each(|game| comparison.record(&game));
        endpoint.memory.replace(charged, comparison.bytes());
        if !matches!(reached, Reached::Nothing) {
            self.queue.lock().clear();
        }
        if let Reached::Failed(error) = reached {
            round.failure = Some(error);
        }

        let width = if mem::take(&mut self.is_first) { endpoint.cores } else { 1 };
        let player = |_| {
            let (plan, queue) = (self.plan.clone(), self.queue.clone());
            Job::new(Box::new(Self { plan, queue, finished: Vec::new(), is_first: false }))
        };
        let wanted = width.min(self.queue.lock().len());
        let jobs: Vec<_> = (0..wanted).map(player).collect();
        round.jobs_out = round.jobs_out - 1 + jobs.len();
        if round.jobs_out > 0 {
            return Answer {
                reply: round.stream.then(|| round.tell(comparison, true)).flatten(),
                jobs,
            };
        }
        let failure = round.failure.as_ref().map(|error| Response::error(round.id, error));
        let reply = failure.or_else(|| round.tell(comparison, false));
        endpoint.round = None;
        Answer { reply, jobs }
    }
}
