//! A stream as the WebSocket library uses it, with our own write buffer.
//!
//! The library's buffer keeps the size of the largest burst for as long as the connection lives.
//! This one is freed whenever it has been sent. Replies go straight into it, and the library adds
//! its control frames, each of them whole.

use std::io::{self, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::inflow::Inflow;
use crate::tls::Stream;

/// The bytes that may gather before they must be sent.
const BURST_BYTES: usize = 128 << 10;
const HEADER_BYTES: usize = 10;

pub(super) struct Wire {
    pub stream: Stream,
    buffer: Vec<u8>,
    sent: usize,
    /// Woken when a read that would have blocked can go on.
    pub reader: Waker,
    pub inflow: Inflow,
}

impl Wire {
    pub fn new(stream: Stream, read_already: &[u8]) -> Self {
        let mut inflow = Inflow::default();
        inflow.note(read_already);
        Self { stream, buffer: Vec::new(), sent: 0, reader: Waker::noop().clone(), inflow }
    }

    pub fn push_text(&mut self, text: &[u8]) {
        // Most flushes hold one message. A second one is taken for the start of a burst.
        let room = if self.buffer.is_empty() { HEADER_BYTES + text.len() } else { BURST_BYTES };
        self.buffer.reserve(room.saturating_sub(self.buffer.len()));
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        header.format(text.len() as u64, &mut self.buffer).expect("writing to memory cannot fail");
        self.buffer.extend_from_slice(text);
    }

    pub fn held_bytes(&self) -> usize {
        self.buffer.len() + self.inflow.unfinished_bytes
    }

    pub fn is_full(&self) -> bool {
        self.buffer.len() >= BURST_BYTES
    }

    /// Sends all that has gathered.
    pub fn poll_drain(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        while self.sent < self.buffer.len() {
            match ready!(Pin::new(&mut self.stream).poll_write(context, &self.buffer[self.sent..]))?
            {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => self.sent += written,
            }
        }
        (self.buffer, self.sent) = (Vec::new(), 0);
        Pin::new(&mut self.stream).poll_flush(context)
    }
}

impl Read for Wire {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut into = ReadBuf::new(bytes);
        match Pin::new(&mut self.stream)
            .poll_read(&mut Context::from_waker(&self.reader), &mut into)
        {
            Poll::Ready(read) => {
                self.inflow.note(into.filled());
                read.map(|()| into.filled().len())
            }
            Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
        }
    }
}

/// Only gathers; [`Wire::poll_drain`] sends.
impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
