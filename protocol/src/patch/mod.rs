//! Patches: how one JSON value becomes another. Replay files and the delta view both use them.

mod diff;
mod frames;

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use diff::{Change, diff};
pub use frames::{Delta, FrameDiff};

/// Without a limit, patch upon patch could nest a value until walking it overflows the stack.
const MOST_STEPS: usize = 128;

/// One step of a patch, as it is read. [`Change`] is the same as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operation(Vec<Value>);

/// Why an operation cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatchError {
    #[error(r#"an operation is [path, value], [path, "+", whole number] or [path, start, delete, items]"#)]
    Malformed,
    #[error("an operation's path leads to nothing")]
    NoSuchPath,
    #[error("an operation adds to something that is no whole number, or too much")]
    BadSum,
    #[error("an operation splices something that is no list, or past its end")]
    BadSplice,
    #[error("an operation's path has more than {MOST_STEPS} steps")]
    TooDeep,
}

impl Operation {
    /// The same operation, with these steps before its path.
    pub fn under(mut self, steps: &[Value]) -> Self {
        if let Some(Value::Array(path)) = self.0.first_mut() {
            path.splice(..0, steps.iter().cloned());
        }
        self
    }

    pub fn apply(mut self, value: &mut Value) -> Result<(), PatchError> {
        let [Value::Array(path), edit @ ..] = self.0.as_mut_slice() else {
            return Err(PatchError::Malformed);
        };
        if path.len() > MOST_STEPS {
            return Err(PatchError::TooDeep);
        }
        let place = |number: &Value| usize::try_from(number.as_u64()?).ok();
        let target = path.iter().try_fold(value, |value, step| match step {
            Value::String(key) => value.get_mut(key),
            index => value.get_mut(place(index)?),
        });
        let target = target.ok_or(PatchError::NoSuchPath)?;
        match edit {
            [new] => *target = new.take(),
            [plus, amount] if plus == "+" => {
                let amount = amount.as_i64().ok_or(PatchError::Malformed)?;
                let sum = target.as_i64().and_then(|old| old.checked_add(amount));
                *target = sum.ok_or(PatchError::BadSum)?.into();
            }
            [start, delete, Value::Array(items)] => {
                let (start, delete) =
                    place(start).zip(place(delete)).ok_or(PatchError::Malformed)?;
                let end = start.saturating_add(delete);
                let list = target.as_array_mut().filter(|list| end <= list.len());
                list.ok_or(PatchError::BadSplice)?.splice(start..end, items.drain(..));
            }
            _ => return Err(PatchError::Malformed),
        }
        Ok(())
    }
}

impl JsonSchema for Operation {
    fn schema_name() -> Cow<'static, str> {
        "Operation".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "`[path, value]` sets, `[path, \"+\", n]` adds to a whole number, and \
                `[path, start, delete, items]` splices a list. A path is a list of keys and indexes.",
            "type": "array",
            "minItems": 2,
            "maxItems": 4,
        })
    }
}
