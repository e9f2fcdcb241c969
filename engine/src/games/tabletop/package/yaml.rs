//! A YAML stream as values that know where they stand, so that any mistake names its line and key.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde_saphyr::granit_parser::{Event, Parser};

use crate::protocol::{Error, choices, quoted};

/// Twice what a package needs.
const MOST_NESTING: usize = 10;

pub struct Node {
    document: usize,
    line: usize,
    /// The key that it, or its list, stands under, as written. Empty for a document.
    pub key: Rc<str>,
    form: Form,
}

enum Form {
    Text(String),
    List(Vec<Node>),
    Map(Vec<Node>),
}

/// The stream's documents, less the empty ones.
pub fn documents(text: &str) -> Result<Vec<Node>, Error> {
    let mut documents = Vec::new();
    // The collections being read, each with the key that awaits its value.
    let mut open: Vec<(Node, Option<Node>)> = Vec::new();
    for step in Parser::new_from_str(text) {
        let under = open.last().map(|(parent, key)| key.as_ref().unwrap_or(parent));
        let (document, key) = (documents.len() + 1, under.map(|node| node.key.clone()));
        let node = |line, form| Node { document, line, key: key.clone().unwrap_or_default(), form };
        let refuse =
            |line, problem: &str| node(line, Form::List(Vec::new())).fault("bad_yaml", problem);
        let (event, span) = step.map_err(|error| refuse(error.marker().line(), &error.info()))?;
        let line = span.start.line();
        let mut done = match event {
            Event::Alias { .. } => return Err(refuse(line, "a package may not use aliases")),
            Event::Scalar { tag: Some(_), .. }
            | Event::SequenceStart { tag: Some(_), .. }
            | Event::MappingStart { tag: Some(_), .. } => {
                return Err(refuse(line, "a package may not use tags, or refer to files"));
            }
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                if open.len() == MOST_NESTING {
                    return Err(refuse(line, "this is nested too deeply"));
                }
                let is_map = matches!(event, Event::MappingStart { .. });
                let form = if is_map { Form::Map(Vec::new()) } else { Form::List(Vec::new()) };
                open.push((node(line, form), None));
                continue;
            }
            Event::Scalar { value, .. } => {
                // The parser spells a missing value `~`.
                node(line, Form::Text(if value == "~" { "" } else { value.trim() }.into()))
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                open.pop().expect("the parser ends only what it began").0.with_unique_keys()?
            }
            _ => continue,
        };
        match open.last_mut() {
            None if done.is_blank() => {}
            None => documents.push(done),
            Some((Node { form: Form::Map(_), .. }, key @ None)) => {
                done.key = done.text()?.into();
                *key = Some(done);
            }
            Some((Node { form: Form::Map(items) | Form::List(items), .. }, key)) => {
                done.line = key.take().map_or(done.line, |key| key.line);
                items.push(done);
            }
            Some(_) => unreachable!("only a collection is left open"),
        }
    }
    Ok(documents)
}

impl Node {
    /// The refusal of the package on account of this value.
    pub fn fault(&self, reason: &'static str, problem: impl Display) -> Error {
        let Self { document, line, key, .. } = self;
        let key = if key.is_empty() { String::new() } else { format!(", key {}", quoted(key)) };
        super::refusal(reason, format_args!("document {document}, line {line}{key}: {problem}"))
    }

    fn is_blank(&self) -> bool {
        matches!(&self.form, Form::Text(text) if text.is_empty())
    }

    fn with_unique_keys(self) -> Result<Self, Error> {
        let mut seen = BTreeSet::new();
        let is_repeat = |entry: &&Self| !seen.insert(entry.key.to_lowercase());
        if let Form::Map(entries) = &self.form
            && let Some(repeat) = entries.iter().find(is_repeat)
        {
            let is_role = repeat.key.eq_ignore_ascii_case("role");
            let hint = if is_role { "; put a line of --- between documents" } else { "" };
            return Err(
                repeat.fault("duplicate_key", format_args!("this key is given twice{hint}"))
            );
        }
        Ok(self)
    }

    pub fn entries(&self) -> Result<&[Self], Error> {
        let Form::Map(entries) = &self.form else {
            return Err(self.fault("bad_value", "expected keys with values, such as name: value"));
        };
        Ok(entries)
    }

    /// Refuses all but a map with no other keys than these.
    pub fn allow(&self, keys: &[&str]) -> Result<(), Error> {
        let is_known = |entry: &Self| keys.iter().any(|key| key.eq_ignore_ascii_case(&entry.key));
        self.entries()?.iter().find(|entry| !is_known(entry)).map_or(Ok(()), |stray| {
            Err(stray
                .fault("unknown_key", format_args!("no such key here; choose {}", choices(keys))))
        })
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().ok()?.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    pub fn need(&self, key: &str) -> Result<&Self, Error> {
        self.entries()?;
        let missing = || self.fault("missing_key", format_args!("the key {key:?} is missing"));
        self.get(key).ok_or_else(missing)
    }

    /// What `read` makes of the value under `key`, if there is one.
    pub fn optional<'n, T>(
        &'n self,
        key: &str,
        read: impl FnOnce(&'n Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }

    /// A list's items. A lone value is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.form {
            Form::List(items) => items,
            _ if self.is_blank() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn text(&self) -> Result<&str, Error> {
        match &self.form {
            _ if self.is_blank() => Err(self
                .fault("bad_value", "the value is missing; one that starts with # needs quotes")),
            Form::Text(text) => Ok(text),
            _ => Err(self.fault("bad_value", "expected a single value, not a list or a map")),
        }
    }

    /// What `read` makes of the text, which should be `expected`.
    pub fn parse<'n, T>(
        &'n self,
        expected: impl Display,
        read: impl FnOnce(&'n str) -> Option<T>,
    ) -> Result<T, Error> {
        let text = self.text()?;
        let problem = || format!("expected {expected}, not {}", quoted(text));
        read(text).ok_or_else(|| self.fault("bad_value", problem()))
    }

    pub fn whole(&self, range: RangeInclusive<usize>) -> Result<usize, Error> {
        let expected = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.parse(expected, |text| text.parse().ok().filter(|whole| range.contains(whole)))
    }

    /// Whether the switch under `key` is on.
    pub fn flag(&self, key: &str) -> Result<bool, Error> {
        let read = |text: &str| match &*text.to_ascii_lowercase() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        };
        self.get(key).map_or(Ok(false), |value| value.parse("true or false", read))
    }
}
