//! Pieces of JSON text, each for one frame, held compressed and read from any frame on.

use std::fmt::Write;
use std::io::Read;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

/// The text that is compressed together, and so the most that a seek unpacks in vain.
const CHUNK_BYTES: usize = 32 << 10;

/// A run of lines, each the frames since the line before, a space, and its JSON.
#[derive(Default)]
struct Chunk {
    /// The frame that the first line counts from.
    before: usize,
    first: usize,
    last: usize,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Track {
    packed: Vec<Chunk>,
    /// Its bytes are still text.
    open: Chunk,
    pub len: usize,
    /// Where it is in the file that it was read from.
    pub line: usize,
}

impl Track {
    pub fn on(self, line: usize) -> Self {
        Self { line, ..self }
    }

    /// The frame of the latest piece, or 0.
    pub fn last(&self) -> usize {
        self.open.last
    }

    /// Adds one line of JSON, for a frame that is not before [`Self::last`].
    pub fn push(&mut self, frame: usize, json: &str) {
        let open = &mut self.open;
        if open.bytes.is_empty() {
            (open.before, open.first) = (open.last, frame);
        }
        let mut gap = arrayvec::ArrayString::<24>::new();
        _ = write!(gap, "{} ", frame - open.last);
        [&*gap, json, "\n"].iter().for_each(|text| open.bytes.extend_from_slice(text.as_bytes()));
        (open.last, self.len) = (frame, self.len + 1);
        if open.bytes.len() >= CHUNK_BYTES {
            let mut bytes = Vec::new();
            let packed =
                DeflateEncoder::new(&*open.bytes, Compression::new(3)).read_to_end(&mut bytes);
            packed.expect("compressing in memory cannot fail");
            bytes.shrink_to_fit();
            self.packed.push(Chunk { bytes, ..*open });
            open.bytes.clear();
            open.bytes.shrink_to(2 * CHUNK_BYTES);
        }
    }

    /// Reads the pieces for `frame` and after.
    pub fn from(&self, frame: usize) -> Cursor<'_> {
        let chunk = self.packed.partition_point(|chunk| chunk.last < frame);
        let mut cursor = Cursor { track: self, chunk, text: String::new(), read: 0, frame: 0 };
        while frame > 0 && cursor.next_until(frame - 1).is_some() {}
        cursor
    }
}

pub(super) struct Cursor<'t> {
    pub track: &'t Track,
    /// The next one to unpack.
    chunk: usize,
    text: String,
    read: usize,
    frame: usize,
}

impl Cursor<'_> {
    /// The next piece and its frame, unless that is after `limit`.
    pub fn next_until(&mut self, limit: usize) -> Option<(usize, &str)> {
        if self.read == self.text.len() {
            self.unpack(limit)?;
        }
        let (gap, rest) = self.text[self.read..].split_once(' ')?;
        let frame = self.frame + gap.parse::<usize>().ok()?;
        let json = (frame <= limit).then(|| rest.split_once('\n'))??.0;
        (self.frame, self.read) = (frame, self.read + gap.len() + json.len() + 2);
        Some((frame, json))
    }

    fn unpack(&mut self, limit: usize) -> Option<()> {
        let Track { packed, open, .. } = self.track;
        let chunk = packed.get(self.chunk).or((self.chunk == packed.len()).then_some(open));
        let chunk = chunk.filter(|chunk| chunk.first <= limit)?;
        self.text.clear();
        let unpacked = if self.chunk < packed.len() {
            DeflateDecoder::new(&*chunk.bytes).read_to_string(&mut self.text)
        } else {
            (&*chunk.bytes).read_to_string(&mut self.text)
        };
        unpacked.expect("a track's own chunks are sound");
        (self.chunk, self.read, self.frame) = (self.chunk + 1, 0, chunk.before);
        Some(())
    }
}
