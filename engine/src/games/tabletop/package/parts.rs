//! The documents whose role is `part`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::yaml::Node;
use super::{MOST_PIECES, too_many};
use crate::games::tabletop::words::{self, MOST_PROPERTIES};
use crate::protocol::table::Facing;
use crate::protocol::{Error, Scalars, quoted};

const DEFAULT_SIZE: [f64; 2] = [45.0, 45.0];

/// A kind of piece.
#[derive(Clone, Debug)]
pub struct Part {
    pub id: String,
    pub kind: String,
    /// The first part of its type, which stands for it while it is hidden.
    pub first_of_kind: usize,
    pub label: String,
    pub color: Option<String>,
    pub size: [f64; 2],
    /// The facings that it supports, the preferred one first.
    pub affordance: Vec<Facing>,
    pub properties: Arc<Scalars>,
}

/// Some of a package's parts.
#[derive(Clone, Debug)]
pub struct PartSet(Vec<u64>);

impl PartSet {
    pub fn from_fn(parts: usize, is_member: impl Fn(usize) -> bool) -> Self {
        let mut words = vec![0; parts.div_ceil(64)];
        (0..parts)
            .filter(|&part| is_member(part))
            .for_each(|part| words[part / 64] |= 1 << (part % 64));
        Self(words)
    }

    pub fn contains(&self, part: usize) -> bool {
        self.0[part / 64] >> (part % 64) & 1 == 1
    }

    pub fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

/// A package's parts, in its order.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub list: Vec<Part>,
    /// By name in lower case, as is `kinds`.
    ids: BTreeMap<String, usize>,
    kinds: BTreeMap<String, Vec<usize>>,
}

impl Parts {
    /// Adds a part for each of the document's ids.
    pub(super) fn read(&mut self, document: &Node) -> Result<(), Error> {
        document.allow(&[
            "role",
            "type",
            "id",
            "label",
            "color",
            "size",
            "facing",
            "properties",
        ])?;
        let (kind, ids) = (document.need("type")?.name()?, document.need("id")?);
        if ids.items().is_empty() {
            return Err(ids.fault("bad_value", "give an id, or a list of them"));
        }
        let labels = document.get("label").unwrap_or(ids);
        if ![1, ids.items().len()].contains(&labels.items().len()) {
            let problem =
                format!("give one label, or one for each of the {} ids", ids.items().len());
            return Err(labels.fault("bad_value", problem));
        }
        let color = document.optional("color", color)?;
        let size = document.optional("size", Node::size)?.unwrap_or(DEFAULT_SIZE);
        let affordance = document.optional("facing", Node::facings)?;
        let affordance = affordance.unwrap_or(vec![Facing::Face, Facing::Back]);
        let properties = Arc::new(document.optional("properties", properties)?.unwrap_or_default());
        for (entry, label) in ids.items().iter().zip(labels.items().iter().cycle()) {
            let (id, number) = (entry.name()?, self.list.len());
            if number == MOST_PIECES {
                return Err(too_many(entry, MOST_PIECES, "parts"));
            }
            if self.ids.insert(id.to_lowercase(), number).is_some() {
                return Err(
                    entry.fault("duplicate_id", format_args!("another part has the id {id}"))
                );
            }
            let kin = self.kinds.entry(kind.to_lowercase()).or_default();
            kin.push(number);
            self.list.push(Part {
                id: id.into(),
                kind: kind.to_lowercase(),
                first_of_kind: kin[0],
                label: label.line_of_text()?.into(),
                color: color.clone(),
                size,
                affordance: affordance.clone(),
                properties: properties.clone(),
            });
        }
        Ok(())
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.ids.get(&id.to_lowercase()).copied()
    }

    /// The part with this id, or else all those of this type.
    pub(super) fn named(&self, reference: &Node) -> Result<&[usize], Error> {
        let name = reference.text()?;
        let key = name.to_lowercase();
        let found = self.ids.get(&key).map(std::slice::from_ref);
        found.or(self.kinds.get(&key).map(Vec::as_slice)).ok_or_else(|| {
            let problem = format!("no part has the id or type {}", quoted(name));
            reference.fault("unknown_reference", problem)
        })
    }

    /// The parts whose id or type is in the list.
    pub(super) fn listed(&self, references: &Node) -> Result<PartSet, Error> {
        let mut is_listed = vec![false; self.list.len()];
        let mut is_kind_listed = is_listed.clone();
        for reference in references.items() {
            let (first, name) = (self.named(reference)?[0], reference.text()?);
            is_listed[first] = true;
            if let Some(kin) = self.kinds.get(&name.to_lowercase()) {
                is_kind_listed[kin[0]] = true;
            }
        }
        let is_member =
            |part: usize| is_listed[part] || is_kind_listed[self.list[part].first_of_kind];
        Ok(PartSet::from_fn(self.list.len(), is_member))
    }
}

fn color(value: &Node) -> Result<String, Error> {
    value.parse("a colour such as \"#c02020\"", |text| {
        let digits = text.strip_prefix('#')?.to_ascii_lowercase();
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match digits.len() {
            3 if is_hex => Some(
                digits.chars().fold("#".into(), |so_far, digit| format!("{so_far}{digit}{digit}")),
            ),
            6 if is_hex => Some(format!("#{digits}")),
            _ => None,
        }
    })
}

fn properties(map: &Node) -> Result<Scalars, Error> {
    if let Some(extra) = map.entries()?.get(MOST_PROPERTIES) {
        return Err(too_many(extra, MOST_PROPERTIES, "properties on a part"));
    }
    let property = |entry: &Node| {
        if !words::is_name(&entry.key) {
            return Err(entry.fault("bad_value", "a property's name is one short word"));
        }
        Ok((entry.key.to_lowercase().into(), words::scalar(entry.line_of_text()?)))
    };
    map.entries()?.iter().map(property).collect()
}
