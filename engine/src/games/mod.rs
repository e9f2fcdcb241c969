//! The games. Each is one folder, and one line in [`REGISTRY`].

pub mod checkers;
pub mod chinese_checkers;
pub mod connect4;
pub mod go;
pub mod hexxagon;
pub mod tictactoe;

use crate::setup::Registry;

/// Every game, in the catalogue's order.
pub static REGISTRY: Registry = &[
    &tictactoe::DEF,
    &connect4::DEF,
    &checkers::DEF,
    &go::DEF,
    &hexxagon::DEF,
    &chinese_checkers::DEF,
];
