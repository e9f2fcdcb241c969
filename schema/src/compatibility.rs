//! Compares two schemas, and says how far the protocol's version must rise.
//!
//! Clients write requests and read replies, so one edit can be harmless on one side and breaking on
//! the other. A type that both sides use is held to the rules of both.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use semver::Version;
use serde_json::{Map, Value};

use crate::referent;

/// Keywords that only explain.
const ANNOTATIONS: [&str; 4] = ["description", "title", "examples", "$comment"];
const LOWER_BOUNDS: [&str; 4] = ["minimum", "exclusiveMinimum", "minItems", "minLength"];
const UPPER_BOUNDS: [&str; 4] = ["maximum", "exclusiveMaximum", "maxItems", "maxLength"];

/// The part of the version that a change must raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Minor,
    Major,
}

/// One difference between two schemas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub severity: Severity,
    /// Such as `SessionSpec.seed`.
    pub place: String,
    pub what: String,
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.what)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum VersionError {
    #[error("a schema has no valid version: {0}")]
    Unreadable(#[from] semver::Error),
    #[error("the version went down, from {old} to {new}")]
    WentDown { old: Version, new: Version },
    #[error("{new} is not enough after {old}; these need a {needed:?} version: {causes}")]
    TooLow { old: Version, new: Version, needed: Severity, causes: String },
}

/// Checks that `current`'s version is high enough for all that changed since `baseline`.
pub fn check_version(baseline: &Value, current: &Value) -> Result<(), VersionError> {
    let version = |schema: &Value| Version::parse(schema["version"].as_str().unwrap_or_default());
    let (old, new) = (version(baseline)?, version(current)?);
    if new < old {
        return Err(VersionError::WentDown { old, new });
    }
    let raised = if new.major > old.major {
        Some(Severity::Major)
    } else {
        (new.minor > old.minor).then_some(Severity::Minor)
    };
    let mut uncovered = changes(baseline, current);
    uncovered.retain(|change| Some(change.severity) > raised);
    let Some(needed) = uncovered.iter().map(|change| change.severity).max() else { return Ok(()) };
    let causes = uncovered.iter().map(Change::to_string).collect::<Vec<_>>().join("; ");
    Err(VersionError::TooLow { old, new, needed, causes })
}

/// Every difference between the schemas' `$defs`, descriptions aside.
pub fn changes(baseline: &Value, current: &Value) -> Vec<Change> {
    let (old, new) = (&baseline["$defs"], &current["$defs"]);
    let (in_requests, in_replies) = (reachable(old, "Request"), reachable(old, "Reply"));
    let mut diff = Diff { changes: Vec::new(), in_requests: false, in_replies: false };
    for (name, old, new) in diff.shared("$defs", "type", entries(old), entries(new)) {
        diff.in_requests = in_requests.contains(&*name);
        // A type that no message carries is a document, which clients read.
        diff.in_replies = in_replies.contains(&*name) || !diff.in_requests;
        diff.compare(&name, old, new);
    }
    diff.changes
}

fn reachable<'s>(definitions: &'s Value, root: &'s str) -> BTreeSet<&'s str> {
    let (mut names, mut pending) = (BTreeSet::from([root]), vec![&definitions[root]]);
    while let Some(value) = pending.pop() {
        pending.extend(
            referent(value).filter(|name| names.insert(name)).map(|name| &definitions[name]),
        );
        pending.extend(value.as_array().into_iter().flatten());
        pending.extend(value.as_object().into_iter().flat_map(Map::values));
    }
    names
}

type Members<'s> = BTreeMap<String, &'s Value>;

fn entries(object: &Value) -> Members<'_> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), value)).collect()
}

/// A list's items, or a lone value, each under the name that `key` gives it.
fn items(list: &Value, key: impl Fn(&Value) -> String) -> Members<'_> {
    let items = match list {
        Value::Null => &[],
        Value::Array(items) => items.as_slice(),
        lone => std::slice::from_ref(lone),
    };
    items.iter().map(|item| (key(item), item)).collect()
}

/// What tells a union's member from the others.
fn identity(member: &Value) -> String {
    let telling = ["$ref", "const", "type"].into_iter().find_map(|keyword| member.get(keyword));
    telling.unwrap_or(member).to_string()
}

struct Diff {
    changes: Vec<Change>,
    in_requests: bool,
    in_replies: bool,
}

impl Diff {
    fn note(&mut self, breaks: bool, place: &str, what: String) {
        let severity = if breaks { Severity::Major } else { Severity::Minor };
        self.changes.push(Change { severity, place: place.to_owned(), what });
    }

    /// Notes a constraint that got tighter or looser. Old clients may send what a tighter one
    /// refuses, and may not expect what a looser one allows.
    fn constrain(&mut self, tighter: bool, place: &str, what: String) {
        self.note(if tighter { self.in_requests } else { self.in_replies }, place, what);
    }

    /// Notes the members that were removed or added, and returns the rest.
    fn shared<'s>(
        &mut self,
        place: &str,
        kind: &str,
        old: Members<'s>,
        mut new: Members<'s>,
    ) -> Vec<(String, &'s Value, &'s Value)> {
        let mut shared = Vec::new();
        for (name, old) in old {
            match new.remove(&name) {
                Some(new) => shared.push((name, old, new)),
                None => self.note(true, place, format!("{kind} {name} removed")),
            }
        }
        new.keys().for_each(|name| self.note(false, place, format!("{kind} {name} added")));
        shared
    }

    fn compare(&mut self, place: &str, old: &Value, new: &Value) {
        if !old.is_object() || !new.is_object() {
            if old != new {
                self.note(true, place, "type changed".into());
            }
            return;
        }
        let keywords: BTreeSet<_> =
            entries(old).into_keys().chain(entries(new).into_keys()).collect();
        for keyword in keywords {
            let (old, new) = (&old[&keyword], &new[&keyword]);
            if old != new && !ANNOTATIONS.contains(&&*keyword) {
                self.compare_keyword(place, &keyword, old, new);
            }
        }
    }

    fn compare_keyword(&mut self, place: &str, keyword: &str, old: &Value, new: &Value) {
        let on_both = !old.is_null() && !new.is_null();
        let changed = format!("{keyword} changed from {old} to {new}");
        let listed = |list| items(list, Value::to_string);
        match keyword {
            "properties" => {
                for (name, old, new) in self.shared(place, "property", entries(old), entries(new)) {
                    self.compare(&format!("{place}.{name}"), old, new);
                }
            }
            "required" => {
                let (old, new) = (listed(old), listed(new));
                for name in new.keys().filter(|name| !old.contains_key(*name)) {
                    self.constrain(true, place, format!("{name} newly required"));
                }
                for name in old.keys().filter(|name| !new.contains_key(*name)) {
                    self.constrain(false, place, format!("{name} no longer required"));
                }
            }
            "enum" if on_both => _ = self.shared(place, "value", listed(old), listed(new)),
            "oneOf" | "anyOf" if on_both => {
                for (_, old, new) in
                    self.shared(place, "member", items(old, identity), items(new, identity))
                {
                    self.compare(place, old, new);
                }
            }
            "type" if listed(old) == listed(new) => {}
            "items" | "additionalProperties" if on_both => {
                self.compare(&format!("{place}[]"), old, new)
            }
            "additionalProperties" if *old == false || *new == false => {
                self.constrain(*new == false, place, changed);
            }
            _ if LOWER_BOUNDS.contains(&keyword) || UPPER_BOUNDS.contains(&keyword) => {
                let inwards = if LOWER_BOUNDS.contains(&keyword) { 1.0 } else { -1.0 };
                let tightness = |bound: &Value| bound.as_f64().map(|bound| bound * inwards);
                self.note(tightness(new) > tightness(old) && self.in_requests, place, changed);
            }
            // Another type, constant or default; and whatever else we cannot show to be harmless.
            _ => self.note(true, place, changed),
        }
    }
}
