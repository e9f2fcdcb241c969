//! Each game against published figures and slow, obvious models.

mod breakout;
mod checkers;
mod chinese_checkers;
mod connect4;
mod game42;
mod go;
mod hexxagon;
mod minesweeper;
mod snake;
mod tabletop;
mod tetris;
mod tictactoe;
mod twenty48;
