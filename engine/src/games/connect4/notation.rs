//! Columns from `1`, and positions as the columns played: `4453`.

use super::grid::{Grid, MAX_SIDE};
use super::{Column, Connect4};
use crate::game::{Next, Notation, Rules};
use crate::protocol::Text;

const WORD: &str = "column ";

pub(super) const NAMES: [&str; MAX_SIDE] = [
    "column 1", "column 2", "column 3", "column 4", "column 5", "column 6", "column 7", "column 8",
    "column 9",
];

pub(super) fn number(column: usize) -> Text {
    NAMES[column][WORD.len()..].into()
}

impl<G: Grid> Connect4<G> {
    fn column_numbered(&self, text: &str) -> Result<Column, String> {
        let width = self.0.width();
        let found = (0..width).find(|&column| text == number(column));
        found
            .map(|column| Column(column as u8))
            .ok_or_else(|| format!("columns are numbered 1 to {width}"))
    }
}

impl<G: Grid> Notation for Connect4<G> {
    fn notation(&self, named: &Column) -> Text {
        number(named.index())
    }

    fn parse_move(&self, _: &Self::View, text: &str) -> Result<Column, String> {
        let word = WORD.trim_end();
        let worded =
            text.split_at_checked(word.len()).filter(|(head, _)| head.eq_ignore_ascii_case(word));
        self.column_numbered(worded.map_or(text, |(_, number)| number.trim_start()))
    }

    fn describe(&self, _: &Self::View, named: &Column) -> Text {
        NAMES[named.index()].into()
    }

    fn why_illegal(&self, _: &Self::View, illegal: &Column) -> String {
        format!("{} is full", NAMES[illegal.index()])
    }

    fn position(&self, view: &Self::View) -> String {
        let digits = view.history().iter().map(|column| b'0' + column.number());
        String::from_utf8(digits.collect()).expect("digits are text")
    }

    fn parse_position(&self, text: &str) -> Result<Self::State, String> {
        let mut state = self.start();
        for symbol in text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',') {
            let at = |problem: String| format!("at move {}, {problem}", state.played() + 1);
            let column = self.column_numbered(symbol.encode_utf8(&mut [0; 4])).map_err(at)?;
            if self.next(&state) == Next::Over {
                return Err(at("the game is over already".into()));
            }
            if !self.is_legal(&state, &column) {
                return Err(at(self.why_illegal(&state, &column)));
            }
            self.play(&mut state, &column);
        }
        Ok(state)
    }
}
