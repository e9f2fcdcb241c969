//! The styles of text that is not on the board.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The columns that painted text takes.
pub fn width(painted: &str) -> usize {
    anstream::adapter::strip_str(painted).map(|piece| piece.chars().count()).sum()
}

/// Painted text, with spaces after it to fill `columns`.
pub fn pad(painted: &str, columns: usize) -> String {
    format!("{painted}{}", " ".repeat(columns.saturating_sub(width(painted))))
}

/// Text from a user or a file, with nothing left that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
