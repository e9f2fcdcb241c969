//! Reads a request's struct from the object that also holds its `type` and `id`.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_path_to_error::Track;

use crate::Id;

/// Text that is borrowed unless it has escapes.
#[derive(Deserialize)]
pub(crate) struct Word<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// One pass over a request's text.
pub(crate) struct Reading<'a> {
    pub text: &'a str,
    /// The type that the request must have.
    pub name: &'a str,
    /// Where to note the path to a fault, which slows the reading.
    pub track: Option<&'a mut Track>,
}

impl Reading<'_> {
    pub fn read<T: DeserializeOwned>(self) -> serde_json::Result<(Option<Id>, T)> {
        let mut json = serde_json::Deserializer::from_str(self.text);
        let read = json.deserialize_map(Object { reading: self, fields: PhantomData })?;
        json.end().map(|()| read)
    }
}

struct Object<'a, T> {
    reading: Reading<'a>,
    fields: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<'_, T> {
    type Value = (Option<Id>, T);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut rest = WithoutEnvelope { map, name: None, id: None };
        let fields = MapAccessDeserializer::new(&mut rest);
        let fields = match self.reading.track {
            Some(track) => T::deserialize(serde_path_to_error::Deserializer::new(fields, track)),
            None => T::deserialize(fields),
        }?;
        match rest.name {
            Some(Word(name)) if name == self.reading.name => Ok((rest.id.flatten(), fields)),
            _ => Err(Error::custom("the request has another type")),
        }
    }
}

/// An object's entries, less the first `type` and the first `id`, which it keeps.
struct WithoutEnvelope<'de, A> {
    map: A,
    name: Option<Word<'de>>,
    id: Option<Option<Id>>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutEnvelope<'de, A> {
    type Error = A::Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error>
    where
        K: DeserializeSeed<'de>,
    {
        while let Some(Word(key)) = self.map.next_key()? {
            match &*key {
                "type" if self.name.is_none() => self.name = Some(self.map.next_value()?),
                "id" if self.id.is_none() => self.id = Some(self.map.next_value()?),
                key => return seed.deserialize(StrDeserializer::new(key)).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
