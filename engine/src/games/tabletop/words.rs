//! The words and values that packages and moves share.

use crate::protocol::table::{ConversionMode, Facing};
use crate::protocol::{MAX_INT, Scalar, choices};

/// Seats count from 0 in packages and moves, so their names do too.
pub const SEATS: [&str; 6] = ["Seat 0", "Seat 1", "Seat 2", "Seat 3", "Seat 4", "Seat 5"];
pub const FACINGS: [(&str, Facing); 4] = [
    ("face", Facing::Face),
    ("back", Facing::Back),
    ("standing", Facing::Standing),
    ("tap", Facing::Tap),
];
pub const MODES: [(&str, ConversionMode); 2] =
    [("objective", ConversionMode::Objective), ("counter", ConversionMode::Counter)];

/// In a name, a label or a value.
pub const MOST_CHARACTERS: usize = 32;
pub const MOST_PROPERTIES: usize = 8;

pub fn named<T: Copy>(words: &[(&str, T)], text: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, meaning)| meaning)
}

pub fn offer<T>(words: &[(&str, T)]) -> String {
    choices(words.iter().map(|(word, _)| word))
}

pub fn is_short_line(text: &str) -> bool {
    (1..=MOST_CHARACTERS).contains(&text.chars().take(MOST_CHARACTERS + 1).count())
        && !text.contains(char::is_control)
}

pub fn is_name(text: &str) -> bool {
    is_short_line(text)
        && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

/// A boolean or a number if it would be written just so, and otherwise text.
pub fn scalar(text: &str) -> Scalar {
    let number = text.parse().ok().filter(|number: &f64| number.abs() <= MAX_INT as f64);
    let typed = number.map(Scalar::from).or(text.parse().ok().map(Scalar::Bool));
    typed.filter(|typed| typed.to_string() == text).unwrap_or_else(|| text.to_owned().into())
}
