//! Draws frames and analyses as text, without knowing the game.
//!
//! The text always has its colours. `anstream` strips them for a pipe or under `NO_COLOR`, so
//! nothing may be told by colour alone.

mod analysis;
mod audit;
mod board;
mod cells;
mod comparison;
mod decisions;
mod frame;
mod palette;
mod screen;
pub mod style;
mod table;
mod tabletop;

use std::fmt::Display;
use std::io::Write;

pub use analysis::write_analysis;
pub use audit::{write_audit, write_audit_totals, write_blunders};
pub use board::{Space, board};
pub use comparison::write_comparison;
pub use decisions::{write_decided, write_learned, write_monitored};
pub use frame::{board_and_panel, commentary, heading, legal_moves, legend, result};
pub use screen::Screen;
pub use table::write_table;

/// Reports an error on standard error.
pub fn complain(error: impl Display) {
    report(style::paint(style::BAD, "error:"), error);
}

/// Reports something that the command goes on despite.
pub fn warn(warning: impl Display) {
    report(style::paint(style::WARNING, "warning:"), warning);
}

fn report(label: String, message: impl Display) {
    // With standard error gone, there is nowhere left to say so.
    _ = writeln!(anstream::stderr(), "{label} {}", style::plain(&message.to_string()));
}
