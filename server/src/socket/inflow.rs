//! Follows a client's frames, to know how much of a message the WebSocket library holds.
//!
//! The library's read buffer keeps the size of the largest frame for as long as it lives, and cannot
//! be looked into. Between messages it can be dropped.

use std::io::Cursor;

use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::OpCode;

const MOST_HEADER_BYTES: usize = 14;

#[derive(Default)]
pub(super) struct Inflow {
    /// The first `header_bytes` are a header that has not come whole.
    header: [u8; MOST_HEADER_BYTES],
    header_bytes: usize,
    payload_left: u64,
    is_data: bool,
    awaits_fragment: bool,
    /// What has come of a message that is not whole. Pings and pongs within it are not kept.
    pub unfinished_bytes: usize,
}

impl Inflow {
    pub fn is_between_messages(&self) -> bool {
        self.header_bytes == 0 && self.payload_left == 0 && !self.awaits_fragment
    }

    pub fn note(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let payload = self.payload_left.min(bytes.len() as u64);
            self.payload_left -= payload;
            let used = if payload > 0 { payload as usize } else { self.note_header(bytes) };
            bytes = &bytes[used..];
            if self.is_between_messages() {
                self.unfinished_bytes = 0;
            } else if self.is_data {
                self.unfinished_bytes += payload as usize;
            }
        }
    }

    /// Gives the number of bytes that it used. A bad header, which ends the connection, uses all.
    fn note_header(&mut self, bytes: &[u8]) -> usize {
        let known = self.header_bytes;
        self.header_bytes = MOST_HEADER_BYTES.min(known + bytes.len());
        self.header[known..self.header_bytes].copy_from_slice(&bytes[..self.header_bytes - known]);
        let mut cursor = Cursor::new(&self.header[..self.header_bytes]);
        let Ok(Some((header, length))) = FrameHeader::parse(&mut cursor) else {
            return bytes.len();
        };
        self.is_data = matches!(header.opcode, OpCode::Data(_));
        if self.is_data {
            self.awaits_fragment = !header.is_final;
        }
        (self.header_bytes, self.payload_left) = (0, length);
        cursor.position() as usize - known
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_ends_of_messages_are_found_however_the_bytes_are_cut() {
        const DATA: u8 = 0x8b;
        let frame = |head: &[u8], length: usize| [head, &[7; 4], &vec![DATA; length]].concat();
        let ping = vec![0x89, 0x81, 7, 7, 7, 7, 0x81];
        let messages = [
            frame(&[0x81, 0x80], 0),
            frame(&[0x82, 0xfe, 1, 0], 256),
            [frame(&[0x01, 0x83], 3), ping, frame(&[0x80, 0x80], 0)].concat(),
            frame(&[0x8a, 0x80], 0),
            frame(&[0x81, 0xff, 0, 0, 0, 0, 0, 1, 0, 0], 65_536),
        ];
        let ends = Vec::from_iter((1..=5).map(|count| messages[..count].concat().len()));
        for size in (1..=20).chain([4096]) {
            let (mut inflow, mut read, mut unfinished) = (Inflow::default(), 0, 0);
            for chunk in messages.concat().chunks(size) {
                inflow.note(chunk);
                for &byte in chunk {
                    read += 1;
                    unfinished = if ends.contains(&read) {
                        0
                    } else {
                        unfinished + usize::from(byte == DATA)
                    };
                }
                assert_eq!(inflow.is_between_messages(), ends.contains(&read), "{size} {read}");
                assert_eq!(inflow.unfinished_bytes, unfinished, "{size} {read}");
            }
        }
    }
}
