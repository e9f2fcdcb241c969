//! One WebSocket connection, from its upgrade to its close.

use std::future::poll_fn;
use std::mem;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::frame::{CloseFrame, Frame};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_util::sync::CancellationToken;

use crate::protocol::Error;
use crate::transport::{Conversation, Input, Transport, too_large};
use crate::{Driver, Host};

/// Every connection keeps a read buffer, and the library's default is 128 KiB.
const READ_BUFFER_BYTES: usize = 4 << 10;
/// Longer replies go out in fragments of this size, since the write buffer never shrinks.
const FRAGMENT_BYTES: usize = 128 << 10;
/// The pongs that may wait for a client that is not reading.
const MOST_UNSENT_PONGS: usize = 256;
/// How long a closing connection is given to take its last replies.
pub(crate) const CLOSING_TIME: Duration = Duration::from_secs(2);

/// Why a connection ends.
#[derive(Debug)]
enum Stop {
    /// The client closed it, or it broke.
    Gone,
    Silent,
    Shutdown,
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

/// Serves a connection whose handshake is done. `read_already` came in behind the handshake. With
/// a `refusal`, that error is all that the client gets.
pub(crate) async fn serve(
    host: Arc<Host>,
    stream: TcpStream,
    read_already: Vec<u8>,
    refusal: Option<Error>,
    shutdown: CancellationToken,
) {
    let most = Some(usize::try_from(host.limits.request_bytes).unwrap_or(usize::MAX));
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(FRAGMENT_BYTES)
        .max_message_size(most)
        .max_frame_size(most);
    let stream =
        WebSocketStream::from_partially_read(stream, read_already, Role::Server, Some(config))
            .await;
    let socket = Socket { stream, unsent: Bytes::new(), unsent_pongs: 0, heard: false };
    let mut conversation = Conversation::new(socket, Driver::new(host.clone()));
    let _counted = host.metrics.connection();

    let stop = match refusal {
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
    let mut timer = pin!(sleep_until(pulse.next_ping));
    let talk = poll_fn(|context| {
        pulse.poll(conversation, timer.as_mut(), context)?;
        let talked = conversation.poll(context);
        if mem::take(&mut conversation.transport.heard) {
            pulse.last_heard = Instant::now();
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
        Stop::Oversized => {
            (CloseCode::Size, "the message is too large", Some(too_large(&host.limits)))
        }
        Stop::Refused(ref error) => (CloseCode::Again, "too many connections", Some(error.clone())),
        Stop::Violation(code) => (code, "not valid WebSocket", None),
    };
    conversation.wind_up();
    if matches!(stop, Stop::Shutdown) || error.is_some() {
        error.into_iter().for_each(|error| conversation.driver.refuse(error));
        poll_fn(|context| conversation.poll(context)).await?;
    }
    let Conversation { transport: Socket { mut stream, .. }, driver, .. } = conversation;
    drop(driver);
    // After the client's own close frame ours is refused, and the flush sends the library's echo.
    _ = stream.feed(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
    stream.flush().await?;

    // Closing with input unread would reset the connection, and might lose what was just sent.
    let stream = stream.get_mut();
    _ = stream.shutdown().await;
    _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
    Ok(())
}

/// Pings a client, and notices when it has fallen silent.
struct Pulse {
    silence: Duration,
    last_heard: Instant,
    next_ping: Instant,
}

impl Pulse {
    fn new(silence: Duration) -> Self {
        let now = Instant::now();
        Self { silence, last_heard: now, next_ping: now + silence / 3 }
    }

    fn poll(
        &mut self,
        conversation: &mut Conversation<Socket>,
        mut timer: Pin<&mut Sleep>,
        context: &mut Context,
    ) -> Result<(), Stop> {
        // Time in which we were not listening is not the client's silence.
        if !conversation.driver.wants_message() {
            self.last_heard = Instant::now();
        }
        while timer.as_mut().poll(context).is_ready() {
            let now = Instant::now();
            if now >= self.last_heard + self.silence {
                return Err(Stop::Silent);
            }
            if now >= self.next_ping {
                self.next_ping = now + self.silence / 3;
                let stream = &mut conversation.transport.stream;
                if stream.poll_ready_unpin(context)?.is_ready() {
                    stream.start_send_unpin(Message::Ping(Bytes::new()))?;
                }
            }
            timer.as_mut().reset(self.next_ping.min(self.last_heard + self.silence));
        }
        Ok(())
    }
}

struct Socket {
    stream: WebSocketStream<TcpStream>,
    /// The rest of a reply that is going out in fragments.
    unsent: Bytes,
    unsent_pongs: usize,
    heard: bool,
}

impl Socket {
    fn send_fragment(&mut self, kind: Data) -> Result<(), Stop> {
        let is_last = self.unsent.len() <= FRAGMENT_BYTES;
        let fragment = if is_last {
            mem::take(&mut self.unsent)
        } else {
            self.unsent.split_to(FRAGMENT_BYTES)
        };
        let frame = Frame::message(fragment, OpCode::Data(kind), is_last);
        Ok(self.stream.start_send_unpin(Message::Frame(frame))?)
    }
}

impl Transport for Socket {
    type Stop = Stop;

    fn poll_receive(&mut self, context: &mut Context) -> Poll<Result<Input, Stop>> {
        if self.unsent_pongs >= MOST_UNSENT_PONGS {
            ready!(self.poll_flush(context))?;
        }
        let message = ready!(self.stream.poll_next_unpin(context)).ok_or(Stop::Gone)??;
        self.heard = true;
        Poll::Ready(match message {
            Message::Text(text) => Ok(Input::Message(text.into())),
            Message::Binary(bytes) => Ok(Input::Message(bytes)),
            Message::Close(_) => Err(Stop::Gone),
            control => {
                self.unsent_pongs += usize::from(control.is_ping());
                Ok(Input::Nothing)
            }
        })
    }

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Stop>> {
        loop {
            ready!(self.stream.poll_ready_unpin(context))?;
            if self.unsent.is_empty() {
                return Poll::Ready(Ok(()));
            }
            self.send_fragment(Data::Continue)?;
        }
    }

    fn send(&mut self, reply: String) -> Result<(), Stop> {
        self.unsent = reply.into();
        self.send_fragment(Data::Text)
    }

    fn poll_flush(&mut self, context: &mut Context) -> Poll<Result<(), Stop>> {
        ready!(self.poll_ready(context))?;
        ready!(self.stream.poll_flush_unpin(context))?;
        self.unsent_pongs = 0;
        Poll::Ready(Ok(()))
    }

    fn unsent_bytes(&self) -> usize {
        self.unsent.len()
    }
}
