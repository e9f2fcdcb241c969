//! A game's own file format, such as PDN or SGF.

use std::collections::BTreeMap;

use crate::protocol::{EndedBy, ImportedGame, Outcome, SessionSpec};
use crate::worker::{Interrupted, Worker};

/// A game to be written.
pub struct Record<'a> {
    /// A valid spec whose `moves` are the whole game, in notation.
    pub spec: &'a SessionSpec,
    /// A result among the `tags` takes its place.
    pub outcome: &'a Outcome,
    /// What ended the game, if the rules did not.
    pub ended_by: Option<EndedBy>,
    /// The format's own tags, the players' names among them. They may hold any text.
    pub tags: &'a BTreeMap<String, String>,
}

/// Gives each game of a file to `found`, in order. A game that cannot be read has a `problem` that
/// names its move, and the rest still follow. `found` may stop the reading, as the worker may.
pub type Read = fn(
    text: &str,
    worker: &mut Worker,
    found: &mut dyn FnMut(ImportedGame) -> Result<(), Interrupted>,
) -> Result<(), Interrupted>;

#[derive(Debug)]
pub struct RecordFormat {
    /// In lower case. It is also the ending of its files.
    pub name: &'static str,
    /// The tags that name the players, by seat.
    pub player_tags: &'static [&'static str],
    /// Whether text that came without a format is this one's.
    pub recognises: fn(&str) -> bool,
    /// A file's text, in the encoding that the format prescribes.
    pub decode: fn(&[u8]) -> String,
    /// Whether text is seen at a glance to hold more than so many games. A format whose games are
    /// quick to set up need not look.
    pub has_more_than: fn(&str, usize, &mut Worker) -> Result<bool, Interrupted>,
    /// Its specs have a person in every seat.
    pub read: Read,
    pub write: fn(&Record) -> String,
}
