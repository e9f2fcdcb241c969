//! Draws frames and analyses as text, without knowing the game.
//!
//! The text always has its colours. `anstream` strips them for a pipe or under `NO_COLOR`, so
//! nothing may be told by colour alone.

mod analysis;
mod board;
mod frame;
mod palette;
pub mod style;
mod table;

use std::fmt::Display;
use std::io::Write;

pub use analysis::write_analysis;
pub use board::board;
pub use frame::{heading, legal_moves, result, write_frame};

/// Reports an error on standard error.
pub fn complain(error: impl Display) {
    // With standard error gone, there is nowhere left to say so.
    _ = writeln!(anstream::stderr(), "{} {error}", style::paint(style::BAD, "error:"));
}
