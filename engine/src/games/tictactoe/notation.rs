//! Cells `1` to `9` by rows, and positions such as `X.O/.X./...`.

use super::rules::{PLAYERS, has_line, members};
use super::{Cell, Position, TicTacToe};
use crate::game::Notation;
use crate::protocol::Text;

pub(super) const NUMBERS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

pub(super) const NAMES: [&str; 9] = [
    "1 (top left)",
    "2 (top)",
    "3 (top right)",
    "4 (left)",
    "5 (centre)",
    "6 (right)",
    "7 (bottom left)",
    "8 (bottom)",
    "9 (bottom right)",
];

impl Notation for TicTacToe {
    fn notation(&self, named: &Cell) -> Text {
        NUMBERS[named.index()].into()
    }

    fn parse_move(&self, _: &Position, text: &str) -> Result<Cell, String> {
        let named =
            |index: &usize| text == NUMBERS[*index] || text.eq_ignore_ascii_case(NAMES[*index]);
        let index = (0..9).find(named).ok_or("cells are numbered 1 to 9")?;
        Ok(Cell(index as u8))
    }

    fn describe(&self, _: &Position, named: &Cell) -> Text {
        NAMES[named.index()].into()
    }

    fn why_illegal(&self, _: &Position, illegal: &Cell) -> String {
        format!("cell {} is taken", NUMBERS[illegal.index()])
    }

    fn position(&self, view: &Position) -> String {
        let mut text = *b".../.../...";
        for (seat, mark) in [b'X', b'O'].into_iter().enumerate() {
            for cell in members(view.marks(seat)) {
                text[cell.index() + cell.index() / 3] = mark;
            }
        }
        String::from_utf8(text.into()).expect("marks are text")
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        let shape = "it takes three rows of X, O and dots, such as X.O/.X./...";
        let symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).take(12).collect();
        let [a, b, c, '/', d, e, f, '/', g, h, i] = symbols[..] else { return Err(shape.into()) };
        let mut marks = [0_u16; 2];
        for (index, symbol) in [a, b, c, d, e, f, g, h, i].into_iter().enumerate() {
            match symbol.to_ascii_uppercase() {
                'X' => marks[0] |= 1 << index,
                'O' => marks[1] |= 1 << index,
                '.' => {}
                _ => return Err(shape.into()),
            }
        }
        let lead = marks[0].count_ones().checked_sub(marks[1].count_ones());
        let Some(seat @ (0 | 1)) = lead.map(|lead| lead as usize) else {
            return Err("X starts, so it has as many marks as O or one more".into());
        };
        if has_line(marks[seat]) {
            return Err(format!("{} moved after {} had won", PLAYERS[seat ^ 1], PLAYERS[seat]));
        }
        Ok(Position { mover: marks[seat], opponent: marks[seat ^ 1], seat: seat as u8 })
    }
}
