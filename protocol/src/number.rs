//! Numbers that every JSON reader, JavaScript included, gets exactly.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

/// The largest integer on the wire: 2^53 - 1.
pub const MAX_INT: i64 = (1 << 53) - 1;

/// A request's id, or a seed.
pub type Id = Int<{ -MAX_INT }, MAX_INT>;

/// A count or an index.
pub type Natural = Int<0, MAX_INT>;

/// An integer from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Int<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> Int<MIN, MAX> {
    pub fn new(value: impl TryInto<i64>) -> Option<Self> {
        value.try_into().ok().filter(|value| (MIN..=MAX).contains(value)).map(Self)
    }

    /// A constant, checked at compile time.
    pub const fn of<const VALUE: i64>() -> Self {
        const { assert!(MIN <= VALUE && VALUE <= MAX) };
        Self(VALUE)
    }

    pub const fn get(self) -> i64 {
        self.0
    }

    /// The value as a count or an index.
    pub fn count(self) -> usize {
        const { assert!(MIN >= 0) };
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }
}

/// The allowed value nearest to zero.
impl<const MIN: i64, const MAX: i64> Default for Int<MIN, MAX> {
    fn default() -> Self {
        Self(0.clamp(MIN, MAX))
    }
}

impl<const MIN: i64, const MAX: i64> fmt::Display for Int<MIN, MAX> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<const MIN: i64, const MAX: i64> std::str::FromStr for Int<MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let value = text.trim().parse::<i64>().ok().and_then(Self::new);
        value.ok_or_else(|| format!("expected {}", &IntVisitor::<MIN, MAX> as &dyn de::Expected))
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Int<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(IntVisitor)
    }
}

pub(crate) struct IntVisitor<const MIN: i64, const MAX: i64>;

impl<const MIN: i64, const MAX: i64> Visitor<'_> for IntVisitor<MIN, MAX> {
    type Value = Int<MIN, MAX>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a whole number from {MIN} to {MAX}")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        Int::new(value).ok_or_else(|| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        Int::new(value).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    // JSON Schema counts 3.0 as an integer.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        let int = whole(value).and_then(Int::new);
        int.ok_or_else(|| E::invalid_value(Unexpected::Float(value), &self))
    }
}

impl<const MIN: i64, const MAX: i64> JsonSchema for Int<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Int_{MIN}_{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// `value` as an integer, if it is one that fits the wire.
pub(crate) fn whole(value: f64) -> Option<i64> {
    let int = value as i64;
    (int as f64 == value && (-MAX_INT..=MAX_INT).contains(&int)).then_some(int)
}

/// A finite number rounded to four decimals, written without `.0` when it is whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Number(f64);

// It is never NaN or a negative zero.
impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            value if value.abs() <= MAX_INT as f64 => Ok(Self::new(value)),
            value => Err(de::Error::invalid_value(Unexpected::Float(value), &"a smaller number")),
        }
    }
}

impl Number {
    /// # Panics
    /// If `value` is not finite, since JSON cannot say so.
    pub fn new(value: f64) -> Self {
        assert!(value.is_finite(), "{value} cannot go on the wire");
        Self(if value.fract() == 0.0 { value } else { (value * 1e4).round() / 1e4 } + 0.0)
    }

    pub const fn get(self) -> f64 {
        self.0
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self(value.into())
    }
}

impl From<u32> for Number {
    fn from(value: u32) -> Self {
        Self(value.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // An integer is quicker to print.
        match whole(self.0) {
            Some(int) => int.fmt(formatter),
            None => self.0.fmt(formatter),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match whole(self.0) {
            Some(int) => serializer.serialize_i64(int),
            None => serializer.serialize_f64(self.0),
        }
    }
}

impl JsonSchema for Number {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_javascript_writes_them() {
        let values = [1.0, -0.0, -0.00001, 2.0 / 3.0, 0.0001, 1e15, -2.5].map(Number::new);
        let text = serde_json::to_string(&values).unwrap();
        assert_eq!(text, "[1,0,0,0.6667,0.0001,1000000000000000,-2.5]");
    }
}
