//! From a request's text to its type, or to an error that names the field at fault.
//!
//! The text is read twice: once for `type` and `id`, then straight into that request's struct.
//! Serde's tagged enums would buffer the message and lose the path.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_path_to_error::Track;

use crate::{Error, Id, Limit, Limits, Request, choices, quoted, strict};

/// One request as it was received.
#[derive(Debug)]
pub struct Received {
    /// Set whenever it could be read, even if the rest could not.
    pub id: Option<Id>,
    pub request: Result<Request, Error>,
}

/// Reads one request.
pub fn decode(bytes: &[u8], limits: &Limits) -> Received {
    let mut id = None;
    let request = read_request(bytes, limits, &mut id);
    Received { id, request }
}

/// The fields that all requests share, unparsed so that one can be read when the other is bad.
#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(rename = "type", borrow)]
    name: Option<&'a RawValue>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

/// Text that is borrowed unless it has escapes.
#[derive(Deserialize)]
struct Word<'a>(#[serde(borrow)] Cow<'a, str>);

fn read_request(bytes: &[u8], limits: &Limits, id: &mut Option<Id>) -> Result<Request, Error> {
    let text = str::from_utf8(bytes)
        .map_err(|error| Error::malformed("bad_json", format_args!("not UTF-8 text: {error}")))?;
    let envelope = read_envelope(text);
    if let Ok(Envelope { id: Some(raw), .. }) = envelope {
        *id = Some(serde_json::from_str(raw.get()).map_err(|error| bad_field("id", &error))?);
    }
    if is_deeper_than(bytes, limits.nesting) {
        return Err(limits.exceeded(Limit::Nesting, "the request is nested too deeply"));
    }
    let unknown = |problem: &str| {
        let message = format!("{problem}; choose {}", choices(Request::TYPES));
        Error::malformed("unknown_type", message).at("type")
    };
    let name = envelope?.name.ok_or_else(|| unknown("the request has no type"))?;
    let Word(name) = serde_json::from_str(name.get()).map_err(|error| bad_field("type", &error))?;
    Request::read(&name, text)
        .unwrap_or_else(|| Err(unknown(&format!("there is no request {}", quoted(&name)))))
}

fn read_envelope(text: &str) -> Result<Envelope<'_>, Error> {
    let mut json = serde_json::Deserializer::from_str(text);
    let envelope = strict::object(&mut json).and_then(|envelope| json.end().map(|()| envelope));
    envelope.map_err(|error| {
        Error::malformed("bad_json", format_args!("a request must be one JSON object: {error}"))
    })
}

fn is_deeper_than(json: &[u8], most: u64) -> bool {
    if json.len() as u64 <= most {
        return false;
    }
    let (mut depth, mut in_string, mut bytes) = (0_u64, false, json.iter());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'{' | b'[', false) if depth == most => return true,
            (b'{' | b'[', false) => depth += 1,
            (b'}' | b']', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}

/// Reads the fields of the object in `text`, other than `type` and `id`.
pub(crate) fn read_fields<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut track = Track::new();
    let fields = Fields { track: &mut track, request: PhantomData };
    let result = serde_json::Deserializer::from_str(text).deserialize_map(fields);
    result.map_err(|error| bad_field(&track.path().to_string(), &error))
}

fn bad_field(path: &str, error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let problem = text.rsplit_once(" at line ").map_or(&*text, |(problem, _)| problem);
    // Serde blames a missing field on the object around it.
    let missing = problem.strip_prefix("missing field `").and_then(|name| name.strip_suffix('`'));
    let (path, problem) = match (path, missing) {
        (".", Some(name)) => (name.to_owned(), "this field is required"),
        (_, Some(name)) => (format!("{path}.{name}"), "this field is required"),
        (".", None) => return Error::malformed("bad_field", problem),
        (_, None) => (path.to_owned(), problem),
    };
    Error::malformed("bad_field", format_args!("{path}: {problem}")).at(path)
}

struct Fields<'t, T> {
    track: &'t mut Track,
    request: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<'_, T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        let fields = MapAccessDeserializer::new(WithoutEnvelope(map));
        T::deserialize(serde_path_to_error::Deserializer::new(fields, self.track))
    }
}

struct WithoutEnvelope<A>(A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutEnvelope<A> {
    type Error = A::Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error>
    where
        K: DeserializeSeed<'de>,
    {
        while let Some(Word(key)) = self.0.next_key()? {
            if !matches!(&*key, "type" | "id") {
                return seed.deserialize(StrDeserializer::new(&key)).map(Some);
            }
            self.0.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}
