//! A replay as the bytes of its file.

use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use super::track::Track;
use super::{Channel, Replay};
use crate::protocol::Json;
use crate::worker::{Interrupted, Worker};

/// One line of a file, or all its keyframes.
#[derive(Clone, Copy)]
enum Part<'r> {
    Header,
    Keyframes,
    Channel(&'r Channel),
    Stills,
}

/// What one part of a file takes.
pub struct PartSize {
    pub name: String,
    pub text: usize,
    /// On its own, which is a little more than in the file.
    pub compressed: usize,
}

impl Replay {
    /// The file.
    pub fn encode(&self, worker: &mut Worker) -> Result<Vec<u8>, Interrupted> {
        self.compress(self.parts(), worker).map(|(bytes, _)| bytes)
    }

    /// Largest first.
    pub fn part_sizes(&self, worker: &mut Worker) -> Result<Vec<PartSize>, Interrupted> {
        let measure = |part| {
            let (bytes, text) = self.compress([part], worker)?;
            let name = match part {
                Part::Header => "header".into(),
                Part::Keyframes => "keyframes".into(),
                Part::Channel(Channel { keys, .. }) => {
                    Vec::from_iter(keys.iter().filter_map(Value::as_str)).join(".")
                }
                Part::Stills => "transition".into(),
            };
            Ok(PartSize { name, text, compressed: bytes.len() })
        };
        let mut sizes = self.parts().map(measure).collect::<Result<Vec<_>, _>>()?;
        sizes.sort_by_key(|size| Reverse(size.compressed));
        Ok(sizes)
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let channels = self.channels.iter().map(Part::Channel);
        [Part::Header, Part::Keyframes].into_iter().chain(channels).chain([Part::Stills])
    }

    /// These parts as gzip, and the length of their text.
    fn compress<'r>(
        &self,
        parts: impl IntoIterator<Item = Part<'r>>,
        worker: &mut Worker,
    ) -> Result<(Vec<u8>, usize), Interrupted> {
        let gzip = GzEncoder::new(Vec::new(), Compression::best());
        let mut out = BufWriter::new(Metered { gzip, worker, text: 0 });
        // Only the worker can fail a write to memory.
        let written = parts.into_iter().try_for_each(|part| self.write_part(part, &mut out));
        let Metered { gzip, text, .. } =
            written.ok().and_then(|()| out.into_inner().ok()).ok_or(Interrupted)?;
        Ok((gzip.finish().map_err(|_| Interrupted)?, text))
    }

    fn write_part(&self, part: Part, out: &mut impl Write) -> io::Result<()> {
        match part {
            Part::Header => writeln!(out, "{}", Json::canonical(&self.header).text()),
            Part::Keyframes => {
                let mut cursor = self.keyframes.from(0);
                while let Some((_, frame)) = cursor.next_until(usize::MAX) {
                    writeln!(out, r#"{{"k":{frame}}}"#)?;
                }
                Ok(())
            }
            Part::Channel(Channel { keys, track }) => {
                write_line(&format!(r#""c":{},"o""#, Json::of(keys).text()), track, out)
            }
            Part::Stills => write_line(r#""t""#, &self.stills, out),
        }
    }
}

fn write_line(opening: &str, track: &Track, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{{opening}:[")?;
    let (mut cursor, mut last, mut comma) = (track.from(0), 0, "");
    while let Some((frame, json)) = cursor.next_until(usize::MAX) {
        write!(out, "{comma}[{},{json}]", frame - last)?;
        (last, comma) = (frame, ",");
    }
    writeln!(out, "]}}")
}

/// Compresses, counting the text and the work.
struct Metered<'a, 'w> {
    gzip: GzEncoder<Vec<u8>>,
    worker: &'a mut Worker<'w>,
    text: usize,
}

impl Write for Metered<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.gzip.write(bytes)?;
        self.text += written;
        self.worker.spend(written as u64 / 2).map(|()| written).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
