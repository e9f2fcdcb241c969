//! One client's requests: puts them in order, runs their jobs, and cancels them. Those about rooms
//! go to its visitor.
//!
//! The driver works only when it is asked for a reply, so a client that stops reading stops its own
//! work and piles nothing up.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use tokio::task::{JoinSet, block_in_place};
use tokio_util::sync::CancellationToken;

use crate::Host;
use crate::engine::endpoint::{Answer, Endpoint, Job, Response};
use crate::identity::no_guests;
use crate::metrics::RequestTally;
use crate::pool::{self, Payer, Share};
use crate::protocol::reply::{Cancelled, Pong, Welcome};
use crate::protocol::request::Hello;
use crate::protocol::{Error, Id, Limits, Lines, Received, Request, VERSION, decode};
use crate::rooms::{Heard, Outgoing, Visitor, check_ban};

/// How far the driver reads ahead of its answers, in search of `ping` and `cancel`.
const BACKLOG_BYTES: usize = 1 << 20;
/// What a waiting request or reply costs besides its text.
const ENTRY_BYTES: usize = 256;
/// Text longer than this takes long enough to read that other connections would notice.
const LONG_TEXT: usize = 64 << 10;

struct Waiting {
    received: Received,
    bytes: usize,
    cancelled: bool,
}

impl Waiting {
    /// Whether the requests after it that name a room must wait for it.
    fn holds_back_rooms(&self) -> bool {
        let request = self.received.request.as_ref();
        request
            .is_ok_and(|request| matches!(request, Request::Hello(_)) || request.room().is_some())
    }
}

/// The request that is being answered.
struct Active {
    id: Option<Id>,
    cancel: CancellationToken,
    /// Jobs that start when the client is next ready for a reply.
    ready: Vec<Job>,
    /// On tasks of their own, so that they give back their places in the pool even if the client
    /// never reads again.
    running: JoinSet<Job>,
}

/// Feeds one endpoint. Dropping it cancels its work. It needs tokio's multi-threaded runtime.
pub(crate) struct Driver {
    host: Arc<Host>,
    endpoint: Endpoint,
    /// From the first `hello` on.
    visitor: Option<Box<Visitor>>,
    /// `None` on standard input.
    address: Option<IpAddr>,
    share: Share,
    unread: Option<Lines<Bytes>>,
    backlog: VecDeque<Waiting>,
    /// Replies that do not wait their turn.
    urgent: VecDeque<Response>,
    /// The size of `backlog`, of `urgent`, and of the requests that the visitor has.
    queued_bytes: usize,
    /// How many in `backlog` hold back requests that name a room.
    holding_back: usize,
    /// Set when the client joins or seeks, as clocks may then need its lag.
    pub wants_lag: bool,
    active: Option<Box<Active>>,
    winding_up: bool,
    tally: RequestTally,
}

impl Driver {
    pub fn new(host: Arc<Host>, address: Option<IpAddr>) -> Self {
        Self {
            endpoint: host.endpoint(host.policy.games),
            visitor: None,
            address,
            holding_back: 0,
            wants_lag: false,
            host,
            share: Share::default(),
            unread: None,
            backlog: VecDeque::new(),
            urgent: VecDeque::new(),
            queued_bytes: 0,
            active: None,
            winding_up: false,
            tally: RequestTally::default(),
        }
    }

    /// Whether there is room for another message.
    pub fn wants_message(&self) -> bool {
        self.unread.is_none() && self.queued_bytes < BACKLOG_BYTES
    }

    /// Takes a message from the client, when [`Self::wants_message`].
    pub fn receive(&mut self, message: Bytes) {
        self.host.pool.note_message();
        self.unread = Some(unhurried(message.len(), || Lines::new(message)));
    }

    /// Queues the reply to a message that could not be taken in.
    pub fn refuse(&mut self, error: Error) {
        self.enqueue(Received { id: None, request: Err(error) }, 0);
    }

    /// Cuts short the work in hand and all that follows. Each request still gets its reply.
    pub fn wind_up(&mut self) {
        self.winding_up = true;
        if let Some(active) = &self.active {
            active.cancel.cancel();
        }
        if let Some(visitor) = &mut self.visitor {
            _ = visitor.cancel(|_| true);
        }
    }

    /// Notes the round trip to the client.
    pub fn set_lag(&mut self, lag: Duration) {
        if let Some(visitor) = &mut self.visitor {
            visitor.lag = lag.as_millis() as i64;
        }
    }

    /// Brings the metrics up to date, and counts the queues and the bytes `in_transit`
    /// towards the memory limits.
    pub fn account_for(&mut self, in_transit: usize) {
        self.host.metrics.post(&mut self.tally);
        let unread = self.unread.as_ref().map_or(0, Lines::size);
        let mail = self.visitor.as_ref().map_or(0, |visitor| visitor.queued_bytes());
        self.endpoint.set_queued_bytes(self.queued_bytes + unread + in_transit + mail);
    }

    /// Reads one request ahead of its turn. False if there is none, or no room for it.
    pub fn read_ahead(&mut self) -> bool {
        if self.queued_bytes >= BACKLOG_BYTES {
            return false;
        }
        self.read().map(|(received, bytes)| self.enqueue(received, bytes)).is_some()
    }

    fn read(&mut self) -> Option<(Received, usize)> {
        let Some(text) = self.unread.as_mut()?.next_request() else {
            self.unread = None;
            return None;
        };
        let received = unhurried(text.len(), || decode(text, &self.host.limits));
        if let Ok(request) = &received.request {
            self.tally.count(request);
        }
        Some((received, text.len()))
    }

    fn enqueue(&mut self, received: Received, text_bytes: usize) {
        let urgent = match &received.request {
            Ok(Request::Ping(_)) if !self.is_shut_out() => Response::new(received.id, &Pong {}),
            Ok(Request::Cancel(cancel)) if !self.is_shut_out() => {
                Response::new(received.id, &Cancelled { found: self.cancel(cancel.target) })
            }
            request => {
                let skips_queue = self.holding_back == 0
                    && self.visitor.is_some()
                    && request.as_ref().is_ok_and(|request| request.room().is_some());
                let waiting =
                    Waiting { received, bytes: ENTRY_BYTES + text_bytes, cancelled: false };
                if skips_queue {
                    return drop(self.begin(waiting));
                }
                self.queued_bytes += waiting.bytes;
                self.holding_back += usize::from(waiting.holds_back_rooms());
                return self.backlog.push_back(waiting);
            }
        };
        self.queued_bytes += ENTRY_BYTES;
        self.urgent.push_back(urgent);
    }

    fn cancel(&mut self, target: Id) -> bool {
        let active = self.active.as_ref().filter(|active| active.id == Some(target));
        let mut found = active.inspect(|active| active.cancel.cancel()).is_some();
        found |=
            self.visitor.as_mut().is_some_and(|visitor| visitor.cancel(|id| id == Some(target)));
        for waiting in self.backlog.iter_mut().filter(|waiting| waiting.received.id == Some(target))
        {
            (waiting.cancelled, found) = (true, true);
        }
        found
    }

    /// The next message, or `None` when every request has been answered.
    pub fn poll_reply(&mut self, context: &mut Context) -> Poll<Option<Outgoing>> {
        if let Some(reply) = self.urgent.pop_front() {
            self.queued_bytes -= ENTRY_BYTES;
            return Poll::Ready(Some(Outgoing::Own(reply.json)));
        }
        loop {
            if let Some(visitor) = &mut self.visitor {
                if let Some(Heard { message, weight }) = visitor.poll(context) {
                    self.queued_bytes -= weight;
                    return Poll::Ready(Some(message));
                }
                if visitor.is_held_up {
                    return Poll::Pending;
                }
            }
            let reply = match self.active {
                Some(_) => ready!(self.advance(context)),
                None => match self.next_waiting() {
                    Some(waiting) => self.begin(waiting),
                    None if self
                        .visitor
                        .as_ref()
                        .is_some_and(|visitor| visitor.is_owed_replies()) =>
                    {
                        return Poll::Pending;
                    }
                    None => return Poll::Ready(None),
                },
            };
            if let Some(reply) = reply {
                self.host.metrics.count_reply(&reply);
                return Poll::Ready(Some(Outgoing::Own(reply.json)));
            }
        }
    }

    fn next_waiting(&mut self) -> Option<Waiting> {
        let Some(waiting) = self.backlog.pop_front() else {
            // An idle connection keeps nothing of a past burst.
            self.backlog.shrink_to(4);
            self.urgent.shrink_to(4);
            let (received, text_bytes) =
                (self.queued_bytes < BACKLOG_BYTES).then(|| self.read())??;
            return Some(Waiting { received, bytes: ENTRY_BYTES + text_bytes, cancelled: false });
        };
        self.queued_bytes -= waiting.bytes;
        self.holding_back -= usize::from(waiting.holds_back_rooms());
        Some(waiting)
    }

    /// Whether a moderator has banned the client since it signed in.
    pub fn is_expelled(&self) -> bool {
        self.visitor.as_ref().is_some_and(|visitor| visitor.is_expelled())
    }

    fn is_shut_out(&self) -> bool {
        self.visitor.is_none() && !self.host.identity.allows_guests
    }

    fn greet(&mut self, hello: &Hello) -> Result<Welcome, Error> {
        let host = &self.host;
        let user =
            host.identity.greet(hello, self.visitor.as_ref().map(|visitor| visitor.user()))?;
        check_ban(host, &user.player)?;
        let (games, limits) = host.offer(user.is_admin());
        let (player, token) = (user.player.clone(), host.identity.token(&user));
        self.endpoint.set_offer(games, limits.clone());
        self.endpoint.set_view(hello.view);
        match &mut self.visitor {
            Some(visitor) => visitor.sign_in(user, hello.view),
            none => {
                let payer = Payer::new(self.share.clone(), host.cores.get());
                *none = Some(
                    Visitor::new(host.clone(), (user, hello.view), self.address, payer).into(),
                );
            }
        }
        Ok(Welcome { version: VERSION.into(), player, token, limits: Limits::clone(limits) })
    }

    fn admit(&self, request: Request) -> Result<Request, Error> {
        if self.is_shut_out() && !matches!(request, Request::Hello(_)) {
            return Err(no_guests());
        }
        let is_admin = self.visitor.as_ref().is_some_and(|visitor| visitor.user().is_admin());
        if is_admin { Ok(request) } else { self.host.policy.check(&request).map(|()| request) }
    }

    fn begin(&mut self, waiting: Waiting) -> Option<Response> {
        let Received { id, request } = waiting.received;
        let answer = request.and_then(|request| match self.admit(request)? {
            Request::Hello(hello) => Ok(Response::new(id, &self.greet(&hello)?).into()),
            request if Visitor::takes(&request) => {
                let no_hello =
                    || Error::denied("no_hello", "send hello before any request about rooms");
                let visitor = self.visitor.as_mut().ok_or_else(no_hello)?;
                self.wants_lag |= matches!(request, Request::Join(_) | Request::Seek(_));
                self.queued_bytes += waiting.bytes;
                visitor.handle(id, request, waiting.bytes);
                Ok(Answer { reply: None, jobs: Vec::new() })
            }
            request => Ok(self.endpoint.handle(id, request)),
        });
        let Answer { reply, jobs } =
            answer.unwrap_or_else(|error| Response::error(id, &error).into());
        if !jobs.is_empty() {
            let cancel = CancellationToken::new();
            if waiting.cancelled || self.winding_up {
                cancel.cancel();
            }
            self.active =
                Some(Box::new(Active { id, cancel, ready: jobs, running: JoinSet::new() }));
        }
        reply
    }

    /// Starts the active request's jobs, and collects one.
    fn advance(&mut self, context: &mut Context) -> Poll<Option<Response>> {
        let Some(active) = &mut self.active else { return Poll::Ready(None) };
        for job in active.ready.drain(..) {
            active.running.spawn(pool::run(
                self.host.clone(),
                self.share.clone(),
                job,
                active.cancel.clone(),
            ));
        }
        // A task fails only as the runtime shuts down, when nobody is left to answer.
        let Some(Ok(mut job)) = ready!(active.running.poll_join_next(context)) else {
            self.active = None;
            return Poll::Ready(None);
        };
        if active.cancel.is_cancelled() {
            job.cancel();
        }
        let Answer { reply, jobs } = self.endpoint.collect(job);
        active.ready = jobs;
        if active.ready.is_empty() && active.running.is_empty() {
            self.active = None;
        }
        Poll::Ready(reply)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.wind_up();
        // Each task holds its job's place in the pool until that job's thread has stopped.
        if let Some(active) = &mut self.active {
            active.running.detach_all();
        }
    }
}

/// Does work on `bytes` of text, first moving the thread's other tasks away if that is a lot.
fn unhurried<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if bytes > LONG_TEXT { block_in_place(work) } else { work() }
}
