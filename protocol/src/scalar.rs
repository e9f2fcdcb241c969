//! Loosely typed values: rule options, stats and metrics.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::number::{IntVisitor, whole};
use crate::{MAX_INT, Number, Text};

/// A boolean, a number or text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Scalar {
    Bool(bool),
    Int(i64),
    /// Never a whole number that `Int` could hold.
    Float(f64),
    Text(Text),
}

impl From<bool> for Scalar {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Scalar {
    fn from(value: f64) -> Self {
        whole(value).map_or(Self::Float(value), Self::Int)
    }
}

impl From<Number> for Scalar {
    fn from(value: Number) -> Self {
        value.get().into()
    }
}

impl From<&'static str> for Scalar {
    fn from(value: &'static str) -> Self {
        Self::Text(value.into())
    }
}

impl From<String> for Scalar {
    fn from(value: String) -> Self {
        Self::Text(value.into())
    }
}

macro_rules! scalar_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Scalar {
            fn from(value: $integer) -> Self {
                Self::Int(i64::try_from(value).unwrap_or(MAX_INT).min(MAX_INT))
            }
        }
    )*};
}

scalar_from_integers!(u8, i32, u32, u64, usize);

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(formatter),
            Self::Int(value) => value.fmt(formatter),
            Self::Float(value) => value.fmt(formatter),
            Self::Text(value) => value.fmt(formatter),
        }
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

const WIRE_INT: IntVisitor<{ -MAX_INT }, MAX_INT> = IntVisitor;

impl Visitor<'_> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a boolean, a number or text")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Scalar, E> {
        Ok(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Scalar, E> {
        WIRE_INT.visit_i64(value).map(|int| Scalar::Int(int.get()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Scalar, E> {
        WIRE_INT.visit_u64(value).map(|int| Scalar::Int(int.get()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Scalar, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Scalar, E> {
        Ok(value.to_owned().into())
    }
}

impl JsonSchema for Scalar {
    fn schema_name() -> Cow<'static, str> {
        "Scalar".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A boolean, a number or text.",
            "type": ["boolean", "number", "string"],
        })
    }
}

/// Named scalars in the order that they were given: a JSON object.
#[derive(Clone, Debug, Default, PartialEq, JsonSchema)]
#[schemars(inline, with = "BTreeMap<String, Scalar>")]
pub struct Scalars(Vec<(Text, Scalar)>);

impl Scalars {
    pub fn with(mut self, name: &'static str, value: impl Into<Scalar>) -> Self {
        self.0.push((name.into(), value.into()));
        self
    }

    pub fn get(&self, name: &str) -> Option<&Scalar> {
        self.iter().find_map(|(key, value)| (key == name).then_some(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Text, Scalar)> {
        self.0.iter()
    }
}

impl FromIterator<(Text, Scalar)> for Scalars {
    fn from_iter<I: IntoIterator<Item = (Text, Scalar)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl Serialize for Scalars {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Scalars {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// Keeps the order, so that a stored decision is sent again in the same bytes.
impl<'de> Visitor<'de> for Scalars {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
