//! What a game implements: one trait for each file in its folder, and a [`GameDef`].
//!
//! Only [`Rules`], [`Chance`], the reading of a position and a clairvoyant agent ever get the true
//! state. All else takes a view, which holds no more than one viewer may know.

mod agents;
mod analyst;
mod checks;
mod def;
mod notation;
mod picture;
mod records;
mod rules;
pub mod tensor;

pub use agents::{Agents, Thought};
pub use analyst::{Analyst, Appraisal, Finding, Inquiry, Question, RatedMove, Rating, unanswered};
pub use checks::{Checks, check};
pub use def::{AnyGame, Finish, GameDef, Metric, OracleDef, Trials};
pub use notation::Notation;
pub use picture::{Change, Event, Picture, Progress};
pub use records::{Record, RecordFormat};
pub use rules::{Chance, Ending, Next, NoChance, Rules};
pub use tensor::{Observation, Tensor};

/// A whole game, configured for one size and one set of rules.
pub trait Game: Notation + Picture + Checks + Agents + Analyst + Tensor {}

impl<G: Notation + Picture + Checks + Agents + Analyst + Tensor> Game for G {}
