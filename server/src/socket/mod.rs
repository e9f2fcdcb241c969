//! One WebSocket connection, from its upgrade to its close.

mod inflow;
mod pulse;
mod wire;

use std::future::poll_fn;
use std::io::ErrorKind;
use std::mem;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::io::AsyncWriteExt;
use tokio::time::{sleep_until, timeout};
use tokio_util::sync::CancellationToken;
use tungstenite::Message;
use tungstenite::protocol::frame::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};

use self::pulse::{Due, Pulse};
use self::wire::Wire;
use crate::admission::Ticket;
use crate::protocol::Error;
use crate::tls::Stream;
use crate::transport::{Conversation, Input, Transport, too_large};
use crate::{Driver, Host};

/// The library clears its whole buffer before each read, and its default is 128 KiB.
const READ_BUFFER_BYTES: usize = 4 << 10;
/// A message that is still arriving may take this much even when the memory is used up.
const SMALL_MESSAGE_BYTES: usize = 64 << 10;
/// A client that pings and never reads is no longer read once this many pongs wait for it.
const MOST_UNSENT_CONTROLS: usize = 256;
/// How long a closing connection is given to take its last replies.
pub(crate) const CLOSING_TIME: Duration = Duration::from_secs(2);

/// Why a connection ends.
#[derive(Debug)]
enum Stop {
    /// The client closed it, or it broke.
    Gone,
    Silent,
    Shutdown,
    Banned,
    Oversized,
    Refused(Error),
    /// The client broke the WebSocket protocol.
    Violation(CloseCode),
}

impl From<tungstenite::Error> for Stop {
    fn from(error: tungstenite::Error) -> Self {
        match error {
            tungstenite::Error::Capacity(_) => Self::Oversized,
            tungstenite::Error::Utf8(_) => Self::Violation(CloseCode::Invalid),
            tungstenite::Error::Protocol(_) => Self::Violation(CloseCode::Protocol),
            _ => Self::Gone,
        }
    }
}

/// Serves a connection whose handshake is done. `read_already` came in behind the handshake. If the
/// ticket has a refusal, that error is all that the client gets.
pub(crate) async fn serve(
    host: Arc<Host>,
    stream: Stream,
    read_already: Vec<u8>,
    ticket: &Ticket,
    shutdown: CancellationToken,
) {
    let socket = Socket::new(stream, read_already, host.limits.request_bytes);
    let mut conversation =
        Conversation::new(socket, Driver::new(host.clone(), Some(ticket.address)));
    let _counted = host.metrics.connection();

    let stop = match ticket.refusal.clone() {
        Some(error) => Stop::Refused(error),
        None => converse(&mut conversation, &host, &shutdown).await,
    };
    tracing::debug!(?stop, "closing");
    // Boxed, so that an open connection does not carry the room that closing takes.
    _ = Box::pin(timeout(CLOSING_TIME, close(conversation, &host, stop))).await;
}

async fn converse(
    conversation: &mut Conversation<Socket>,
    host: &Host,
    shutdown: &CancellationToken,
) -> Stop {
    let mut pulse = Pulse::new(Duration::from_secs(host.limits.silence_seconds));
    let mut timer = pin!(sleep_until(pulse.deadline()));
    let talk = poll_fn(|context| {
        if conversation.driver.is_expelled() {
            return Poll::Ready(Err(Stop::Banned));
        }
        // Time in which we were not listening is not the client's silence.
        if !conversation.driver.wants_message() {
            pulse.note_heard();
        }
        match pulse.poll(timer.as_mut(), context) {
            Due::Nothing => {}
            Due::Ping => conversation.transport.ping(),
            Due::Close => return Poll::Ready(Err(Stop::Silent)),
        }
        let talked = conversation.poll(context);
        if conversation.transport.wire.inflow.unfinished_bytes > SMALL_MESSAGE_BYTES
            && let Err(error) = host.check_memory("a large message")
        {
            return Poll::Ready(Err(Stop::Refused(error)));
        }
        if mem::take(&mut conversation.transport.heard) {
            pulse.note_heard();
        }
        if let Some(lag) = conversation.transport.lag.take() {
            conversation.driver.set_lag(lag);
        }
        if mem::take(&mut conversation.driver.wants_lag)
            && conversation.transport.pinged_at.is_none()
        {
            conversation.transport.ping();
            context.waker().wake_by_ref();
        }
        talked
    });
    // Polling a token takes its lock, so each connection has one of its own.
    let own = shutdown.child_token();
    own.run_until_cancelled(talk)
        .await
        .map_or(Stop::Shutdown, |talked| talked.err().unwrap_or(Stop::Gone))
}

async fn close(
    mut conversation: Conversation<Socket>,
    host: &Host,
    stop: Stop,
) -> Result<(), Stop> {
    let (code, reason, error) = match stop {
        Stop::Gone => (CloseCode::Normal, "", None),
        Stop::Silent => (CloseCode::Away, "silent for too long", None),
        Stop::Shutdown => (CloseCode::Away, "the server is shutting down", None),
        Stop::Banned => (CloseCode::Policy, "banned", None),
        Stop::Oversized => {
            (CloseCode::Size, "the message is too large", Some(too_large(&host.limits)))
        }
        Stop::Refused(ref error) => {
            (CloseCode::Again, "the server is too busy", Some(error.clone()))
        }
        Stop::Violation(code) => (code, "not valid WebSocket", None),
    };
    conversation.wind_up();
    if matches!(stop, Stop::Shutdown) || error.is_some() {
        if let Some(error) = error {
            conversation.driver.refuse(error);
        }
        poll_fn(|context| conversation.poll(context)).await?;
    }
    let Conversation { transport: mut socket, driver, .. } = conversation;
    drop(driver);
    socket.send_control(Message::Close(Some(CloseFrame { code, reason: reason.into() })));
    poll_fn(|context| socket.poll_flush(context)).await?;

    // Closing with input unread would reset the connection, and might lose what was just sent.
    let stream = &mut socket.wire.stream;
    _ = stream.shutdown().await;
    _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
    Ok(())
}

struct Socket {
    wire: Wire,
    config: WebSocketConfig,
    /// `None` between messages. So an idle connection has no read buffer, and a busy one gets memory
    /// that is still in the processor's cache.
    framing: Option<Box<WebSocketContext>>,
    /// The control frames that wait for a client that is not reading.
    unsent_controls: usize,
    heard: bool,
    /// The time of the first ping that has had no pong.
    pinged_at: Option<Instant>,
    /// A round trip that has just been measured.
    lag: Option<Duration>,
}

impl Socket {
    fn new(stream: Stream, read_already: Vec<u8>, most_bytes: u64) -> Self {
        let most = Some(usize::try_from(most_bytes).unwrap_or(usize::MAX));
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(most)
            .max_frame_size(most);
        let wire = Wire::new(stream, &read_already);
        let framing =
            WebSocketContext::from_partially_read(read_already, Role::Server, Some(config));
        let framing = Some(framing.into());
        Self { wire, config, framing, unsent_controls: 0, heard: false, pinged_at: None, lag: None }
    }

    fn framed(&mut self) -> (&mut WebSocketContext, &mut Wire) {
        let fresh = || WebSocketContext::new(Role::Server, Some(self.config)).into();
        (self.framing.get_or_insert_with(fresh), &mut self.wire)
    }

    fn ping(&mut self) {
        self.pinged_at.get_or_insert_with(Instant::now);
        self.send_control(Message::Ping(Bytes::new()));
    }

    /// Never waits, since the wire takes all that it is given.
    fn send_control(&mut self, frame: Message) {
        let (framing, wire) = self.framed();
        // After the client's close frame ours is refused, and the flush adds the library's echo.
        _ = framing.write(wire, frame);
        _ = framing.flush(wire);
        self.unsent_controls += 1;
    }
}

impl Transport for Socket {
    type Stop = Stop;

    fn poll_receive(&mut self, context: &mut Context) -> Poll<Result<Input, Stop>> {
        if self.unsent_controls >= MOST_UNSENT_CONTROLS {
            ready!(self.poll_flush(context))?;
        }
        self.wire.reader.clone_from(context.waker());
        let (framing, wire) = self.framed();
        let message = match framing.read(wire) {
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                self.framing.take_if(|_| self.wire.inflow.is_between_messages());
                return Poll::Pending;
            }
            read => read?,
        };
        self.heard = true;
        Poll::Ready(match message {
            Message::Text(text) => Ok(Input::Message(text.into())),
            Message::Binary(bytes) => Ok(Input::Message(bytes)),
            Message::Close(_) => Err(Stop::Gone),
            Message::Ping(payload) => {
                // This replaces the pong that the library would send only on the next read.
                self.send_control(Message::Pong(payload));
                Ok(Input::Nothing)
            }
            Message::Pong(_) => {
                self.lag = self.pinged_at.take().map(|at| at.elapsed()).or(self.lag);
                Ok(Input::Nothing)
            }
            Message::Frame(_) => Ok(Input::Nothing),
        })
    }

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Stop>> {
        if self.wire.is_full() { self.poll_flush(context) } else { Poll::Ready(Ok(())) }
    }

    fn send(&mut self, reply: &[u8]) {
        self.wire.push_text(reply);
    }

    fn poll_flush(&mut self, context: &mut Context) -> Poll<Result<(), Stop>> {
        ready!(self.wire.poll_drain(context)).map_err(|_| Stop::Gone)?;
        self.unsent_controls = 0;
        Poll::Ready(Ok(()))
    }

    fn held_bytes(&self) -> usize {
        self.wire.held_bytes()
    }
}
