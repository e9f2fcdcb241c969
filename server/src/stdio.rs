//! The protocol on standard input and output, one message a line.

use std::future::poll_fn;
use std::io;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, BufReader, Stdout};
use tokio_util::codec::{BytesCodec, FramedWrite};

use crate::protocol::Limits;
use crate::transport::{Conversation, Input, Transport, too_large};
use crate::{Driver, Host};

const BUFFER_BYTES: usize = 64 << 10;

/// Serves one client until its input ends and every request is answered.
pub async fn serve_stdio(host: Arc<Host>) -> io::Result<()> {
    let reader = (BufReader::with_capacity(BUFFER_BYTES, tokio::io::stdin()), host.limits.clone());
    let input = stream::unfold(reader, |(mut reader, limits)| async {
        Some((read_line(&mut reader, &limits).await, (reader, limits)))
    });
    let output = FramedWrite::with_capacity(tokio::io::stdout(), BytesCodec::new(), BUFFER_BYTES);
    let mut conversation =
        Conversation::new(Stdio { input: input.boxed(), output }, Driver::new(host, None));
    poll_fn(|context| conversation.poll(context)).await
}

/// A line past the size limit is refused and passed over, without being kept.
async fn read_line(reader: &mut (impl AsyncBufRead + Unpin), limits: &Limits) -> io::Result<Input> {
    let (mut line, mut too_long) = (Vec::new(), false);
    loop {
        let most = limits.request_bytes.saturating_add(1);
        let read = (&mut *reader).take(most).read_until(b'\n', &mut line).await? as u64;
        if read < most || line.ends_with(b"\n") {
            return Ok(match read {
                _ if too_long => Input::Refused(too_large(limits)),
                0 => Input::End,
                _ => Input::Message(line.into()),
            });
        }
        line.clear();
        too_long = true;
    }
}

struct Stdio {
    input: BoxStream<'static, io::Result<Input>>,
    output: FramedWrite<Stdout, BytesCodec>,
}

impl Transport for Stdio {
    type Stop = io::Error;

    fn poll_receive(&mut self, context: &mut Context) -> Poll<io::Result<Input>> {
        Poll::Ready(ready!(self.input.poll_next_unpin(context)).unwrap_or(Ok(Input::End)))
    }

    fn poll_ready(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        SinkExt::<Bytes>::poll_ready_unpin(&mut self.output, context)
    }

    fn send(&mut self, reply: &[u8]) {
        let buffer = self.output.write_buffer_mut();
        buffer.extend_from_slice(reply);
        buffer.extend_from_slice(b"\n");
    }

    fn poll_flush(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        SinkExt::<Bytes>::poll_flush_unpin(&mut self.output, context)
    }

    fn held_bytes(&self) -> usize {
        self.output.write_buffer().len()
    }
}
