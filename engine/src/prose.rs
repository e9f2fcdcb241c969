//! Phrases that several games use in their notes and evidence.

use std::fmt::Display;

/// `1 stone` or `n stones`.
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// `1 ply` or `n plies`.
pub fn plies(count: impl Into<i32>) -> String {
    match count.into() {
        1 => "1 ply".to_owned(),
        count => format!("{count} plies"),
    }
}

/// `wins in 3 plies`, `loses in 4 plies` or `draws`, by the sign of `score`.
pub fn forecast(score: i32, plies_left: i32) -> String {
    match score {
        ..0 => format!("loses in {}", plies(plies_left)),
        0 => "draws".to_owned(),
        1.. => format!("wins in {}", plies(plies_left)),
    }
}

/// A gate's lapse when every move loses. `lasts` is a number of plies, in words.
pub fn every_move_loses(rival: &str, lasts: &str) -> String {
    format!("{rival} can force a win after every move; the one played holds out {lasts}.")
}

/// The word that a table gives to a value.
pub fn word<T: PartialEq>(words: &[(&'static str, T)], meaning: T) -> &'static str {
    words.iter().find(|(_, listed)| *listed == meaning).expect("every value has a word").0
}

/// Bytes as lower-case hex digits.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
