//! From a request's text to its type, or to an error that names the field at fault.
//!
//! Serde's tagged enums would buffer the message and lose the path, so the type is found first and
//! the text is read straight into that request's struct. A glance at the text nearly always finds
//! the type. When reading by that guess fails, the text is read again with care, to say why.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_path_to_error::Track;

use crate::fields::{Reading, Word};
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
    let text = match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => {
            let error = Error::malformed("bad_json", format_args!("not UTF-8 text: {error}"));
            return Received { id: None, request: Err(error) };
        }
    };
    let too_deep = is_deeper_than(bytes, limits.nesting);
    if let Some(name) = guess_type(text).filter(|_| !too_deep)
        && let Some(Ok((id, request))) = Request::read(Reading { text, name, track: None })
    {
        return Received { id, request: Ok(request) };
    }
    let mut id = None;
    let too_deep =
        too_deep.then(|| limits.exceeded(Limit::Nesting, "the request is nested too deeply"));
    let request = read_with_care(text, too_deep, &mut id);
    Received { id, request }
}

/// The text in quotes after the first `"type"`.
fn guess_type(text: &str) -> Option<&str> {
    const KEY: &[u8] = b"\"type\"";
    let quote_in = |text: &str| text.bytes().position(|byte| byte == b'"');
    let rest = &text[text.as_bytes().windows(KEY.len()).position(|key| key == KEY)? + KEY.len()..];
    let name = &rest[quote_in(rest)? + 1..];
    Some(&name[..quote_in(name)?])
}

/// The fields that all requests share, unparsed so that one can be read when the other is bad.
#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(rename = "type", borrow)]
    name: Option<&'a RawValue>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

#[cold]
fn read_with_care(
    text: &str,
    too_deep: Option<Error>,
    id: &mut Option<Id>,
) -> Result<Request, Error> {
    let envelope = read_envelope(text);
    if let Ok(Envelope { id: Some(raw), .. }) = envelope {
        *id = Some(serde_json::from_str(raw.get()).map_err(|error| bad_field("id", &error))?);
    }
    too_deep.map_or(Ok(()), Err)?;
    let unknown = |problem: &str| {
        let message = format!("{problem}; choose {}", choices(Request::TYPES));
        Error::malformed("unknown_type", message).at("type")
    };
    let name = envelope?.name.ok_or_else(|| unknown("the request has no type"))?;
    let Word(name) = serde_json::from_str(name.get()).map_err(|error| bad_field("type", &error))?;
    let mut track = Track::new();
    match Request::read(Reading { text, name: &name, track: Some(&mut track) }) {
        Some(Ok((_, request))) => Ok(request),
        Some(Err(error)) => Err(bad_field(&track.path().to_string(), &error)),
        None => Err(unknown(&format!("there is no request {}", quoted(&name)))),
    }
}

fn read_envelope(text: &str) -> Result<Envelope<'_>, Error> {
    let mut json = serde_json::Deserializer::from_str(text);
    let envelope = strict::object(&mut json).and_then(|envelope| json.end().map(|()| envelope));
    envelope.map_err(|error| {
        Error::malformed("bad_json", format_args!("a request must be one JSON object: {error}"))
    })
}

fn is_deeper_than(json: &[u8], most: u64) -> bool {
    // Counting is several times quicker than following the strings.
    if json.iter().filter(|byte| matches!(byte, b'{' | b'[')).count() as u64 <= most {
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

fn bad_field(path: &str, error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let problem = text.rsplit_once(" at line ").map_or(&*text, |(problem, _)| problem);
    let problem = problem.trim_end_matches(", there are no fields");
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
