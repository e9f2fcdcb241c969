//! Moves messages between a transport and a driver, as fast as the client takes its replies.

use std::pin::pin;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use bytes::Bytes;

use crate::Driver;
use crate::protocol::{Error, Limit, Limits};

/// How long one connection may keep a runtime thread before others get a turn.
const TURN: Duration = Duration::from_micros(500);
const STEPS_PER_CLOCK_READ: u32 = 8;
/// The turns of a connection that used up its last one. A burst of requests fits one long turn and
/// one flush; a flood should not hold up players for as long, again and again.
const SHORT_TURN: Duration = Duration::from_micros(60);
const SHORT_TURNS_PER_FLUSH: u32 = 8;

/// Something that a client sent.
pub(crate) enum Input {
    Message(Bytes),
    Refused(Error),
    /// Nothing for the driver, such as a pong.
    Nothing,
    /// The client will send no more, but is still owed its replies.
    End,
}

pub(crate) fn too_large(limits: &Limits) -> Error {
    limits.exceeded(Limit::RequestBytes, "the message is too large")
}

/// A way to talk to one client.
pub(crate) trait Transport {
    /// Why the conversation cannot go on.
    type Stop;

    fn poll_receive(&mut self, context: &mut Context) -> Poll<Result<Input, Self::Stop>>;

    /// Ready when [`Self::send`] may be called.
    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Self::Stop>>;

    /// Buffers a reply.
    fn send(&mut self, reply: &[u8]);

    fn poll_flush(&mut self, context: &mut Context) -> Poll<Result<(), Self::Stop>>;

    /// The bytes of replies that wait for the client to read on, and of a message that is not whole.
    fn held_bytes(&self) -> usize;
}

/// A client and the driver that answers it.
pub(crate) struct Conversation<T> {
    pub transport: T,
    pub driver: Driver,
    input_ended: bool,
    /// The turns in a row that it has used up.
    overruns: u32,
}

impl<T: Transport> Conversation<T> {
    pub fn new(transport: T, driver: Driver) -> Self {
        Self { transport, driver, input_ended: false, overruns: 0 }
    }

    /// Takes no more input, and cuts the work short.
    pub fn wind_up(&mut self) {
        self.input_ended = true;
        self.driver.wind_up();
    }

    /// Ready when the input has ended and every reply is sent.
    ///
    /// A flush costs far more than the bytes do, so there is one for all the replies that are ready.
    pub fn poll(&mut self, context: &mut Context) -> Poll<Result<(), T::Stop>> {
        let (started, mut steps) = (Instant::now(), 0);
        let (turn, stride) =
            if self.overruns == 0 { (TURN, STEPS_PER_CLOCK_READ) } else { (SHORT_TURN, 2) };
        let answered_all = loop {
            steps += 1;
            if steps % stride == 0 && started.elapsed() > turn {
                // A plain wake would run this task again before any other socket was looked at.
                _ = pin!(tokio::task::yield_now()).poll(context);
                self.overruns = self.overruns.wrapping_add(1);
                if !self.overruns.is_multiple_of(SHORT_TURNS_PER_FLUSH) {
                    return Poll::Pending;
                }
                break false;
            }
            let reply = match self.transport.poll_ready(context)? {
                Poll::Ready(()) => self.driver.poll_reply(context),
                Poll::Pending => Poll::Pending,
            };
            let is_idle = reply.is_ready();
            if let Poll::Ready(Some(reply)) = reply {
                self.transport.send(reply.bytes());
            } else if !self.driver.read_ahead() && !self.take_input(context)? {
                self.overruns = 0;
                break is_idle;
            }
        };
        let flushed = self.transport.poll_flush(context)?.is_ready();
        self.driver.account_for(self.transport.held_bytes());
        if self.input_ended && answered_all && flushed {
            Poll::Ready(Ok(()))
        } else {
            Poll::Pending
        }
    }

    /// Whether there was any.
    fn take_input(&mut self, context: &mut Context) -> Result<bool, T::Stop> {
        if self.input_ended || !self.driver.wants_message() {
            return Ok(false);
        }
        let Poll::Ready(input) = self.transport.poll_receive(context) else { return Ok(false) };
        match input? {
            Input::Message(message) => self.driver.receive(message),
            Input::Refused(error) => self.driver.refuse(error),
            Input::Nothing => {}
            Input::End => self.input_ended = true,
        }
        Ok(true)
    }
}
