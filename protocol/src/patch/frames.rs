//! A frame as a change to the frame before it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::diff::{Change, Differ, diff};
use super::{Operation, PatchError};
use crate::json::{Json, Node, write_list};

/// What turns one frame into the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Delta {
    /// The new frame's index, which `patch` leaves alone.
    pub index: usize,
    /// For all but the frame's `index` and `transition`, in order.
    pub patch: Vec<Operation>,
    /// Each still's weight, and a patch of the board before it. Before the first still comes the
    /// previous frame's board.
    pub transition: Vec<(serde_json::Number, Vec<Operation>)>,
}

impl Delta {
    /// Turns the previous frame into this one. After an error it is neither.
    pub fn apply(self, frame: &mut Value) -> Result<(), PatchError> {
        let mut stills: Vec<Value> = Vec::new();
        for (weight, patch) in self.transition {
            let mut board = stills.last().unwrap_or(frame)["board"].clone();
            patch.into_iter().try_for_each(|operation| operation.apply(&mut board))?;
            let mut still = json!({ "weight": weight });
            still["board"] = board;
            stills.push(still);
        }
        let fields = frame.as_object_mut().ok_or(PatchError::NoSuchPath)?;
        fields.insert("index".into(), self.index.into());
        fields.insert("transition".into(), stills.into());
        self.patch.into_iter().try_for_each(|operation| operation.apply(frame))
    }
}

/// A [`Delta`] that is ready to be written.
pub struct FrameDiff<'a> {
    index: &'a str,
    pub changes: Vec<Change<'a>>,
    stills: Vec<(&'a str, Vec<Change<'a>>)>,
}

impl<'a> FrameDiff<'a> {
    /// # Panics
    /// Unless both are frames, with their fields in the same order.
    pub fn between(old: &'a Json, new: &'a Json) -> Self {
        let part = |node: Node<'a>, key| node.get(key).expect("frames and stills have this field");
        let (old, new, mut differ) = (old.root(), new.root(), Differ::default());
        for ((key, old), (_, new)) in old.fields().zip(new.fields()) {
            if !matches!(key, r#""index""# | r#""transition""#) {
                differ.compare_field(key, old, new);
            }
        }
        let mut board = part(old, "board");
        let stills = part(new, "transition").items().map(|still| {
            let before = std::mem::replace(&mut board, part(still, "board"));
            (part(still, "weight").text(), diff(before, board))
        });
        Self { index: part(new, "index").text(), changes: differ.changes, stills: stills.collect() }
    }

    pub fn has_stills(&self) -> bool {
        !self.stills.is_empty()
    }

    /// Writes [`Delta::transition`].
    pub fn write_stills(&self, out: &mut String) {
        write_list(out, ['[', ']'], &self.stills, |out, (weight, changes)| {
            out.extend(["[", weight, ","]);
            Change::write_all(changes, out);
            out.push(']');
        });
    }

    /// The [`Delta`], encoded.
    pub fn encode(&self) -> Box<RawValue> {
        let mut text = String::with_capacity(1 << 10);
        text.extend([r#"{"index":"#, self.index, r#","patch":"#]);
        Change::write_all(&self.changes, &mut text);
        text.push_str(r#","transition":"#);
        self.write_stills(&mut text);
        text.push('}');
        RawValue::from_string(text).expect("the parts are JSON")
    }
}
