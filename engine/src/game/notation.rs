//! Moves and positions as text.

use super::Rules;
use crate::protocol::Text;

/// Errors here are clauses that follow a colon, such as `cells are numbered 1 to 9`.
pub trait Notation: Rules {
    /// The text that [`Self::parse_move`] reads back as this move.
    fn notation(&self, named: &Self::Move) -> Text;

    /// The move that `text` names, legal or not. `text` comes trimmed, in any letter case.
    fn parse_move(&self, view: &Self::View, text: &str) -> Result<Self::Move, String>;

    /// A move in words. It may be an illegal one.
    fn describe(&self, view: &Self::View, named: &Self::Move) -> Text;

    /// Why a move that parsed cannot be played.
    fn why_illegal(&self, view: &Self::View, illegal: &Self::Move) -> String;

    /// The `reason` of the error for that move.
    fn illegal_reason(&self, _view: &Self::View, _illegal: &Self::Move) -> &'static str {
        "illegal_move"
    }

    fn position(&self, view: &Self::View) -> String;

    /// The state that a position text describes.
    fn parse_position(&self, text: &str) -> Result<Self::State, String>;

    /// The most units of work in [`Self::parse_position`], if it searches as well as reads.
    fn position_work(&self) -> u64 {
        0
    }
}
