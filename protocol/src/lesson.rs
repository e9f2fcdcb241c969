//! A document that no message carries.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::SessionSpec;
use crate::request::PickedCell;

/// A guided walk through the game that a spec plays.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// For links.
    pub name: String,
    pub title: String,
    pub summary: String,
    pub spec: SessionSpec,
    pub steps: Vec<LessonStep>,
}

/// What to say at one frame.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// The frame's.
    pub index: usize,
    pub text: String,
    /// The cells that the text is about.
    pub cells: Vec<PickedCell>,
}
