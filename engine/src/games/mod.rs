//! The games. Each is one folder, and one line in [`REGISTRY`].

pub mod breakout;
pub mod checkers;
pub mod chinese_checkers;
pub mod connect4;
pub mod game42;
pub mod go;
pub mod hexxagon;
pub mod minesweeper;
pub mod snake;
pub mod tabletop;
pub mod tetris;
pub mod tictactoe;
pub mod twenty48;

use crate::setup::Registry;

/// Every game, in the catalogue's order.
pub static REGISTRY: Registry = &[
    &tictactoe::DEF,
    &connect4::DEF,
    &checkers::DEF,
    &go::DEF,
    &hexxagon::DEF,
    &chinese_checkers::DEF,
    &snake::DEF,
    &tetris::DEF,
    &minesweeper::DEF,
    &twenty48::DEF,
    &breakout::DEF,
    &game42::DEF,
    &tabletop::DEF,
];
