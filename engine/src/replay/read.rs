//! Reads a file, which may be damaged or made to do harm.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::track::Track;
use super::{
    Channel, FORMAT, FORMAT_VERSION, Header, MOST_TEXT_BYTES, MOST_VALUE_BYTES, Replay, ReplayError,
};

/// Every channel is looked at for every frame. Our own frames have fewer than a hundred.
const MOST_CHANNELS: usize = 1024;

impl Replay {
    /// Whether a file starts as a replay does.
    pub fn is_gzip(file: &[u8]) -> bool {
        file.starts_with(&[0x1f, 0x8b])
    }

    /// Reads a file's structure. Its frames are checked only by [`Self::verify`].
    pub fn decode(file: &[u8]) -> Result<Self, ReplayError> {
        check_gzip(file)?;
        let mut lines = Lines { text: BufReader::new(MultiGzDecoder::new(file)), number: 0 };
        let allowance = Cell::new(0);
        let first = lines.next(&allowance, std::marker::PhantomData::<Value>)?;
        let header = header(first.unwrap_or_default())?;
        let (mut keyframes, mut channels, mut stills) = (Track::default(), Vec::new(), None);
        while let Some(record) =
            lines.next(&allowance, Reader { header: &header, allowance: &allowance })?
        {
            let (line, interval) = (lines.number, header.keyframe_interval.get());
            let problem = match record {
                Record::Keyframe(frame) if channels.is_empty() && stills.is_none() => {
                    keyframes.push(keyframes.len.saturating_mul(interval), frame.get());
                    continue;
                }
                Record::Channel(keys, track) if channels.len() < MOST_CHANNELS => {
                    let keys = keys.into_iter().map(Value::String).collect();
                    channels.push(Channel { keys, track: track.on(line) });
                    continue;
                }
                Record::Stills(track) if stills.is_none() => {
                    stills = Some(track.on(line));
                    continue;
                }
                Record::Keyframe(_) => "keyframes come before all other records".into(),
                Record::Channel(..) => format!("there are more than {MOST_CHANNELS} channels"),
                Record::Stills(_) => "the transitions come a second time".into(),
            };
            return Err(ReplayError::on_line(line, problem));
        }
        let replay = Self { header, keyframes, channels, stills: stills.unwrap_or_default() };
        replay.check_frame_count().map(|()| replay)
    }

    fn check_frame_count(&self) -> Result<(), ReplayError> {
        let (count, interval) =
            (self.header.frame_count.get(), self.header.keyframe_interval.get());
        let (needed, found) = (count.div_ceil(interval), self.keyframes.len);
        let tracks = || self.channels.iter().map(|channel| &channel.track).chain([&self.keyframes]);
        // Every move changes something, if only a counter.
        let changed = tracks().map(Track::last).max().unwrap_or(0) + 1;
        let changes = tracks().map(|track| track.len).sum::<usize>();
        let problem = if needed != found {
            format!("which needs {needed} keyframes, but the file has {found}")
        } else if changed.min(changes) < count {
            format!("but the file has changes for only {}", changed.min(changes))
        } else {
            return Ok(());
        };
        Err(ReplayError::on_line(1, format_args!("frame_count is {count}, {problem}")))
    }
}

/// Unpacking is far quicker than parsing, so damage and a file that never ends are found first.
fn check_gzip(file: &[u8]) -> Result<(), ReplayError> {
    if !Replay::is_gzip(file) {
        return Err(ReplayError("this is no .gdr replay, since it is not gzip".into()));
    }
    let mut text = MultiGzDecoder::new(file).take(MOST_TEXT_BYTES as u64 + 1);
    let problem = match io::copy(&mut BufReader::with_capacity(1 << 18, &mut text), &mut io::sink())
    {
        Ok(bytes) if bytes <= MOST_TEXT_BYTES as u64 => return Ok(()),
        Ok(_) => format!("the file expands past the limit of {} GiB", MOST_TEXT_BYTES >> 30),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            "the file is cut short".into()
        }
        Err(error) => format!("the file is damaged: {error}"),
    };
    Err(ReplayError(problem))
}

fn header(line: Value) -> Result<Header, ReplayError> {
    let problem = match line["format_version"].as_u64() {
        _ if line["format"] != FORMAT => "this is no .gdr replay, since it has no header".into(),
        Some(FORMAT_VERSION) => match serde_path_to_error::deserialize(line) {
            Ok(header) => return Ok(header),
            Err(error) => format!("the header is wrong: {error}"),
        },
        Some(other) => format!("the file is in format {other}, but only {FORMAT_VERSION} is known"),
        None => "format_version must be a whole number".into(),
    };
    Err(ReplayError::on_line(1, problem))
}

/// Parses each line as it is unpacked, since one channel may be most of a file.
struct Lines<R> {
    text: R,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    /// The next line that is not blank. `allowance` counts down the bytes that may still be read.
    fn next<T>(
        &mut self,
        allowance: &Cell<usize>,
        reader: impl for<'de> DeserializeSeed<'de, Value = T>,
    ) -> Result<Option<T>, ReplayError> {
        self.number += 1;
        loop {
            let text = self.text.fill_buf().map_err(|error| ReplayError(error.to_string()))?;
            let blank = &text[..text.len() - text.trim_ascii_start().len()];
            self.number += blank.iter().filter(|&&byte| byte == b'\n').count();
            match (text.len(), blank.len()) {
                (0, _) => return Ok(None),
                (_, 0) => break,
                (_, skipped) => self.text.consume(skipped),
            }
        }
        allowance.set(MOST_VALUE_BYTES);
        let line = Line { text: &mut self.text, allowance, has_ended: false };
        let json = &mut serde_json::Deserializer::from_reader(BufReader::new(line));
        let read = reader.deserialize(&mut *json).and_then(|read| json.end().map(|()| read));
        read.map(Some).map_err(|error| {
            let problem = error.to_string().replace(" at line 1 column", " at column");
            ReplayError::on_line(self.number, problem)
        })
    }
}

struct Line<'a, R> {
    text: &'a mut R,
    allowance: &'a Cell<usize>,
    has_ended: bool,
}

impl<R: BufRead> Read for Line<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let text = if self.has_ended { &[] } else { self.text.fill_buf()? };
        let text = &text[..text.len().min(into.len())];
        let end = text.iter().position(|&byte| byte == b'\n');
        let length = end.unwrap_or(text.len());
        into[..length].copy_from_slice(&text[..length]);
        self.text.consume(length + usize::from(end.is_some()));
        self.has_ended |= end.is_some();
        let most = MOST_VALUE_BYTES >> 20;
        let too_long = || io::Error::other(format!("a value passes the limit of {most} MiB"));
        self.allowance.set(self.allowance.get().checked_sub(length).ok_or_else(too_long)?);
        Ok(length)
    }
}

/// A line after the header.
enum Record {
    Keyframe(Box<RawValue>),
    Channel(Vec<String>, Track),
    Stills(Track),
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    header: &'a Header,
    allowance: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Record;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Record, D::Error> {
        from.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Record;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Record, A::Error> {
        let (mut record, mut keys, mut operations) = (None, None, None);
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "k" => record = Some(Record::Keyframe(map.next_value()?)),
                "t" => record = Some(Record::Stills(map.next_value_seed(TrackReader(self))?)),
                "c" => keys = Some(map.next_value::<Vec<String>>()?),
                "o" => operations = Some(map.next_value_seed(TrackReader(self))?),
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        let channel = keys.filter(|keys| keys.len() <= 2).zip(operations);
        match record.or(channel.map(|(keys, track)| Record::Channel(keys, track))) {
            Some(Record::Keyframe(frame)) if !frame.get().starts_with('{') => {
                Err(Error::custom("a keyframe must be an object"))
            }
            Some(record) => Ok(record),
            None => Err(Error::custom("this is no keyframe, channel or list of transitions")),
        }
    }
}

/// Reads `[[gap, value], ...]`.
struct TrackReader<'a>(Reader<'a>);

impl<'de> DeserializeSeed<'de> for TrackReader<'_> {
    type Value = Track;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Track, D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for TrackReader<'_> {
    type Value = Track;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of changes, each with its gap")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Track, A::Error> {
        let (Reader { header, allowance }, mut track) = (self.0, Track::default());
        while let Some((gap, json)) = list.next_element::<(usize, Box<RawValue>)>()? {
            let (frame, count) = (track.last().saturating_add(gap), header.frame_count);
            if frame >= count.get() {
                return Err(Error::custom(format!(
                    "frame {frame} changes, but frame_count is {count}"
                )));
            }
            if frame % header.keyframe_interval == 0 {
                return Err(Error::custom(format!("frame {frame} changes, but it is a keyframe")));
            }
            track.push(frame, json.get());
            allowance.set(MOST_VALUE_BYTES);
        }
        Ok(track)
    }
}
