//! The reply to a request that cannot be honoured.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Text;

/// The kind of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// The request is malformed.
    Message,
    /// The game, seats, size, rules, world or data are not allowed.
    Spec,
    /// The request is fine, but not now.
    Session,
    /// A bug in the server.
    Internal,
    /// A limit was reached; `reason` is its name in `welcome.limits`.
    Limit,
    /// The client may not do this.
    Denied,
}

/// The request was refused, and nothing changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[schemars(rename = "ErrorReply")]
pub struct Error {
    pub code: ErrorCode,
    /// One sentence for a person. Its wording may change.
    pub message: String,
    /// A stable word for a program, such as `illegal_move`.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub reason: Text,
    /// The field at fault, such as `spec.moves[2]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

impl Error {
    pub fn new(code: ErrorCode, reason: &'static str, message: impl Display) -> Self {
        Self { code, message: presentable(&message.to_string()), reason: reason.into(), path: None }
    }

    pub fn malformed(reason: &'static str, message: impl Display) -> Self {
        Self::new(ErrorCode::Message, reason, message)
    }

    /// A refusal of the spec's field `field`.
    pub fn spec(field: impl Display, reason: &'static str, message: impl Display) -> Self {
        Self::new(ErrorCode::Spec, reason, message).at(format_args!("spec.{field}"))
    }

    /// A refusal of the data or setting at `path`.
    pub fn unusable(path: impl Display, message: impl Display) -> Self {
        Self::new(ErrorCode::Spec, "bad_data", message).at(path)
    }

    pub fn session(reason: &'static str, message: impl Display) -> Self {
        Self::new(ErrorCode::Session, reason, message)
    }

    pub fn denied(reason: &'static str, message: impl Display) -> Self {
        Self::new(ErrorCode::Denied, reason, message)
    }

    pub fn at(mut self, path: impl Display) -> Self {
        self.path = Some(presentable(&path.to_string()));
        self
    }
}

/// A client's text as an error message quotes it.
pub fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Text that one player writes for others, trimmed. It must be one line of 1 to `most` characters.
pub fn one_line<'t>(text: &'t str, most: usize, path: &str) -> Result<&'t str, Error> {
    let line = text.trim();
    let problem = match line.chars().take(most + 1).count() {
        0 => "is empty".to_owned(),
        count if count > most => format!("is longer than {most} characters"),
        _ if line.contains(char::is_control) => "holds a line break or a control character".into(),
        _ => return Ok(line),
    };
    Err(Error::malformed("bad_field", format_args!("{path} {problem}")).at(path))
}

/// `a, b or c`.
pub fn choices(names: impl IntoIterator<Item = impl Display>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} or {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Messages repeat a client's text and end up in logs and terminals, so they lose their control
/// characters and, when long, their middle.
fn presentable(text: &str) -> String {
    const END_BYTES: usize = 400;
    let text = if text.len() > 2 * END_BYTES {
        let head = text.floor_char_boundary(END_BYTES);
        let tail = text.ceil_char_boundary(text.len() - END_BYTES);
        &format!("{}…{}", &text[..head], &text[tail..])
    } else {
        text
    };
    text.replace(char::is_control, "\u{fffd}")
}
