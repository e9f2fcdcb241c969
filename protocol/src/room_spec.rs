//! A room's spec, which tells a seed of 0 from no seed.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::SessionSpec;
use crate::fields::Word;

/// A [`SessionSpec`], and whether its seed was given.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct RoomSpec {
    pub spec: Box<SessionSpec>,
    #[serde(skip)]
    pub has_seed: bool,
}

impl<'de> Deserialize<'de> for RoomSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(SpecVisitor)
    }
}

struct SpecVisitor;

impl<'de> Visitor<'de> for SpecVisitor {
    type Value = RoomSpec;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RoomSpec, A::Error> {
        let mut watched = SeedWatch { map, has_seed: false };
        let spec = Box::deserialize(MapAccessDeserializer::new(&mut watched))?;
        Ok(RoomSpec { spec, has_seed: watched.has_seed })
    }
}

struct SeedWatch<A> {
    map: A,
    has_seed: bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for SeedWatch<A> {
    type Error = A::Error;

    fn next_key_seed<K>(&mut self, reader: K) -> Result<Option<K::Value>, A::Error>
    where
        K: DeserializeSeed<'de>,
    {
        let Some(Word(key)) = self.map.next_key()? else { return Ok(None) };
        self.has_seed |= key == "seed";
        reader.deserialize(StrDeserializer::new(&key)).map(Some)
    }

    fn next_value_seed<V>(&mut self, reader: V) -> Result<V::Value, A::Error>
    where
        V: DeserializeSeed<'de>,
    {
        self.map.next_value_seed(reader)
    }
}

impl JsonSchema for RoomSpec {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "RoomSpec".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<SessionSpec>()
    }
}
