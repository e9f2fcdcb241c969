//! The Smart Game Format, version 4 and before: the main line of each game in a collection.
//!
//! The sgf-parse crate is not used. It nests each move inside the one before, so dropping a long
//! game overflows the stack, and one syntax error costs it the whole collection.

mod read;
mod syntax;
mod write;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::rules::Ko;
use crate::game::RecordFormat;

pub(super) static FORMAT: RecordFormat = RecordFormat {
    name: "sgf",
    player_tags: &["PB", "PW"],
    recognises,
    decode,
    has_more_than: read::has_more_than,
    read: read::read,
    write: write::write,
};

/// The properties that a spec or the file itself accounts for, and so are never tags.
const STRUCTURAL: [&str; 11] = ["GM", "FF", "CA", "SZ", "KM", "AB", "AW", "AE", "PL", "B", "W"];

/// The properties that are about the whole game, in whichever node they stand.
const GAME_INFO: [&str; 23] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "RU", "SO", "TM", "US", "WR", "WT",
];

/// The ko and suicide rules of each value of `RU`. Exports use the first that fits.
const RULE_SETS: [(&str, Ko, bool); 9] = [
    ("Chinese", Ko::Positional, false),
    ("Tromp-Taylor", Ko::Positional, true),
    ("AGA", Ko::Situational, false),
    ("BGA", Ko::Situational, false),
    ("NZ", Ko::Situational, true),
    ("New Zealand", Ko::Situational, true),
    ("Japanese", Ko::Simple, false),
    ("GOE", Ko::Simple, true),
    ("Ing", Ko::Simple, true),
];

/// Simple ko without suicide, unless `name` is known to mean something else.
fn implied_rules(name: &str) -> (Ko, bool) {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let name = letters(name);
    let known = RULE_SETS.iter().find(|(known, ..)| name.starts_with(&letters(known)));
    known.map_or((Ko::Simple, false), |&(_, ko, suicide)| (ko, suicide))
}

/// A game opens, and its first property follows.
fn recognises(text: &str) -> bool {
    syntax::next_game(text).is_some_and(|game| {
        let node = game[1..].trim_start()[1..].trim_start();
        let name_end = node.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        name_end.trim_start().starts_with(['[', ';', ')'])
    })
}

/// By the first `CA`. Without one the standard says Latin-1, but many such files are UTF-8.
fn decode(bytes: &[u8]) -> String {
    let declared = || {
        let opens = |four: &[u8]| !four[0].is_ascii_uppercase() && four[1..] == *b"CA[";
        let value = &bytes[bytes.windows(4).position(opens)? + 4..];
        Encoding::for_label(value.split(|&byte| byte == b']').next()?)
    };
    let guessed = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    // A label that could be read as ASCII is not in UTF-16, whatever it says.
    declared().map_or_else(guessed, Encoding::output_encoding).decode(bytes).0.into_owned()
}
