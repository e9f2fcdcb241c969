//! Each game against published figures and slow, obvious models.

mod connect4;
mod tictactoe;
