//! A request about a session, together with that session.

use std::sync::Arc;

use super::job::{Job, Reached, Setback, Urgency, Work, cancelled, catching};
use super::memory::Allowance;
use super::play::Play;
use super::shown::{Address, Remarks, Shown};
use super::slot::Slot;
use super::{Answer, Endpoint, Response};
use crate::game::{Finding, Inquiry, Question};
use crate::level::Level;
use crate::protocol::reply::{Analysed, Selection, Stopped, Supplied, Viewed};
use crate::protocol::{
    Analysis, Effort, Error, FileFormat, Limit, Limits, Point, SessionSpec, View,
};
use crate::session;
use crate::setup::Registry;
use crate::worker::Worker;

pub(super) enum Action {
    Open { registry: Registry, limits: Arc<Limits>, spec: Box<SessionSpec> },
    Play(Play),
    Select(Point, Option<usize>),
    Analyse { inquiry: Inquiry, best: Option<Box<Analysis>> },
    Ask(Question),
    Export(Registry, Arc<Limits>, FileFormat),
    Undo(usize),
    Frame(Option<usize>),
}

pub(super) struct SessionWork {
    pub address: Address,
    pub view: View,
    /// `None` only before an `open` into an empty slot.
    pub held: Option<Slot>,
    /// The bytes that the slot's account shows.
    pub charged: usize,
    /// The index that the client last heard of.
    pub told: usize,
    pub allowance: Allowance,
    pub action: Action,
}

impl Work for SessionWork {
    fn urgency(&self) -> Urgency {
        match self.action {
            Action::Analyse { inquiry, .. } if inquiry.effort != Effort::Quick => {
                Urgency::Background
            }
            Action::Export(..) => Urgency::Background,
            _ => Urgency::Live,
        }
    }

    fn time_limit(&self) -> Option<Limit> {
        matches!(self.action, Action::Analyse { .. }).then_some(Limit::AnalyseSeconds)
    }

    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        let Address { id, slot } = self.address;
        let reply = match (&mut self.action, &mut self.held) {
            (Action::Open { registry, limits, spec }, held) => {
                let session = session::open(registry, spec, limits, worker)?;
                // An export must name the levels that the limit has lowered.
                if limits.level < Level::DEFAULT.get().into() {
                    spec.agents =
                        session.info().seats.into_iter().map(|seat| seat.agent.into()).collect();
                }
                let mut opened = Slot::new(session, spec, None);
                let index = opened.session.index();
                let shown = Shown::one(self.view, &mut opened, index, worker)?;
                if opened.bytes() > self.allowance.bytes {
                    return Err(Setback::Exceeded(self.allowance.limit));
                }
                let remarks = Remarks { opening: true, ..Remarks::default() };
                shown.reply(self.address, held.insert(opened), index, remarks)
            }
            (_, None) => unreachable!("only open comes without a session"),
            (Action::Play(play), Some(held)) => {
                return play.run(self.address, held, self.allowance, worker);
            }
            (Action::Select(piece, index), Some(held)) => {
                let selection = held.session.select(*piece, *index, worker)?;
                Response::new(id, &Selection { slot, selection })
            }
            (Action::Analyse { inquiry, best }, Some(held)) => {
                let report = &mut |better| *best = Some(Box::new(better));
                held.session.analyse(self.told, *inquiry, worker, report)?;
                analysed(self.address, held, best.take(), None)
            }
            (Action::Ask(question), Some(held)) => match held.session.answer(*question, worker)? {
                Finding::Supply { declaration, pieces } => {
                    Response::new(id, &Supplied { slot, declaration, pieces })
                }
                Finding::View { snapshot, facts, observations, claims } => {
                    Response::new(id, &Viewed { slot, snapshot, facts, observations, claims })
                }
            },
            (Action::Export(registry, limits, format), Some(held)) => {
                let exported = held.export(registry, limits, (slot, *format), worker)?;
                if exported.base64.as_ref().map_or(0, String::len) + held.bytes()
                    > self.allowance.bytes
                {
                    return Err(Setback::Exceeded(self.allowance.limit));
                }
                Response::new(id, &exported)
            }
            (Action::Undo(count), Some(held)) => {
                let played = held.session.index();
                let index = played.checked_sub(*count).ok_or_else(|| {
                    let message = format!(
                        "that is more than can be taken back: the game is at move {played}"
                    );
                    Error::session("nothing_to_undo", message).at("count")
                })?;
                let shown = Shown::one(self.view, held, index, worker)?;
                held.session.rewind(index);
                shown.reply(self.address, held, index, Remarks::default())
            }
            (Action::Frame(index), Some(held)) => {
                let last = held.session.index();
                let index = index.unwrap_or(last);
                if index > last {
                    let message = format!("there is no frame {index}; choose from 0 to {last}");
                    return Err(Error::session("no_frame", message).at("index").into());
                }
                let shown = Shown::one(View::Full, held, index, worker)?;
                shown.reply(self.address, held, index, Remarks::default())
            }
        };
        Ok(Some(reply))
    }

    fn settle(mut self: Box<Self>, reached: Reached, endpoint: &mut Endpoint) -> Answer {
        let reply = match reached {
            Reached::Nothing => return Job::new(self).into(),
            Reached::Reply(reply) if reply.partial => {
                self.told = self.held.as_ref().map_or(0, |held| held.session.index());
                return Answer::partial(reply, Job::new(self));
            }
            Reached::Reply(reply) => reply,
            Reached::Cancelled => self.cancel().unwrap_or_else(|error| self.fail(&error)),
            Reached::Failed(error) => self.fail(&error),
        };
        endpoint.memory.replace(self.charged, self.held.as_ref().map_or(0, Slot::bytes));
        match self.held.take() {
            Some(held) => endpoint.slots.insert(self.address.slot, Some(held)),
            None => endpoint.slots.remove(&self.address.slot),
        };
        reply.into()
    }
}

impl SessionWork {
    /// The reply to a request that is cut short, or an error if it has nothing to show.
    fn cancel(&mut self) -> Result<Response, Error> {
        match (&mut self.action, &mut self.held) {
            (Action::Play(play), Some(held)) if play.has_begun() => {
                Ok(play.cancel(self.address, held))
            }
            (Action::Analyse { best, .. }, Some(held)) => {
                Ok(analysed(self.address, held, best.take(), Some(Stopped::Cancelled)))
            }
            _ => Err(cancelled()),
        }
    }

    /// Takes back the moves that the client has not been told of, and gives the error's reply.
    fn fail(&mut self, error: &Error) -> Response {
        if let (Action::Play(_), Some(held)) = (&self.action, &mut self.held)
            && catching(|| held.session.rewind(self.told)).is_err()
        {
            // A game that cannot replay its own log is beyond saving.
            self.held = None;
        }
        Response::error(self.address.id, error)
    }
}

fn analysed(
    Address { id, slot }: Address,
    held: &Slot,
    analysis: Option<Box<Analysis>>,
    stopped: Option<Stopped>,
) -> Response {
    let (index, analysis) = (held.session.index(), analysis.map(|analysis| *analysis));
    Response::new(id, &Analysed { slot, index, analysis, stopped })
}
