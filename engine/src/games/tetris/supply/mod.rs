//! The piece supply, after the state contracts of Tessembly.
//!
//! A declaration resolves to a [`Contract`]. Under it, a [`Supply`] has the pieces that will really
//! come and says what can be played, and a [`Sight`] has what the viewer knows of them.

mod contract;
mod declaration;
mod odds;
mod report;
mod sight;
mod source;
mod state;
mod syntax;
mod values;

pub use contract::{Contract, Memory, Reveal, Token};
pub use declaration::Options;
pub use sight::{Sight, Slot};
pub use source::Entry;
pub use state::{Action, Refusal, Supply};

/// The most items in a list, previews in a view, and pieces in a `take`.
const CAP: usize = 256;
