//! Games in other programs' file formats.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::SessionSpec;

/// One game of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ImportedGame {
    /// Opens the game at its last move, with a person in every seat. Null if there is a `problem`.
    pub spec: Option<SessionSpec>,
    /// What the file says about the game, under the format's own names.
    pub tags: BTreeMap<String, String>,
    /// Why the game could not be read.
    pub problem: Option<String>,
}

/// A file format for games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    /// A replay of any game, with its frames. It can be exported, but not imported.
    Gdr,
    /// Portable Draughts Notation.
    Pdn,
    /// Smart Game Format.
    Sgf,
}

impl FileFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gdr => "gdr",
            Self::Pdn => "pdn",
            Self::Sgf => "sgf",
        }
    }
}
