//! Moves such as `3,4`, `f 3,4` and `c 3,4`, and positions such as `01#/12F/###`.

use super::field::{Contradiction, Field, Status};
use super::rules::{Action, Click, Minesweeper, State, flags_around};
use crate::game::{Notation, Rules};
use crate::protocol::{Point, Text};

const FORMS: &str = "give row,column to open a cell, as in 3,4; f 3,4 flags it, and c 3,4 chords";

impl Notation for Minesweeper {
    fn notation(&self, click: &Click) -> Text {
        let name = self.grid.name(click.cell);
        match click.action {
            Action::Open => name.into(),
            Action::Flag => format!("f {name}").into(),
            Action::Chord => format!("c {name}").into(),
        }
    }

    fn parse_move(&self, _: &Field, text: &str) -> Result<Click, String> {
        let place = text.trim_start_matches(char::is_alphabetic);
        let action = match &*text[..text.len() - place.len()].to_ascii_lowercase() {
            "" | "o" | "open" => Action::Open,
            "f" | "flag" | "unflag" => Action::Flag,
            "c" | "chord" => Action::Chord,
            _ => return Err(FORMS.into()),
        };
        let place = place.trim();
        let (row, column) = place.split_once(',').or(place.split_once(' ')).ok_or(FORMS)?;
        let from_zero = |text: &str, lines: &str, count: usize| match text.trim().parse::<usize>() {
            Ok(line) if (1..=count).contains(&line) => Ok(line - 1),
            Ok(_) => Err(format!("{lines} are numbered 1 to {count}")),
            Err(_) => Err(FORMS.to_owned()),
        };
        let row = from_zero(row, "rows", self.grid.height)?;
        let column = from_zero(column, "columns", self.grid.width)?;
        Ok(Click { action, cell: self.grid.cell(Point::new(row, column)) })
    }

    fn describe(&self, field: &Field, click: &Click) -> Text {
        let verb = match click.action {
            Action::Open => "open",
            Action::Flag if field[click.cell].is_flagged => "unflag",
            Action::Flag => "flag",
            Action::Chord => "chord",
        };
        format!("{verb} {}", self.grid.name(click.cell)).into()
    }

    fn why_illegal(&self, field: &Field, click: &Click) -> String {
        let (square, name) = (field[click.cell], self.grid.name(click.cell));
        let (number, flags) = (square.number, flags_around(field, click.cell));
        match click.action {
            Action::Open | Action::Flag => format!("{name} is open already"),
            Action::Chord if square.is_covered() || number == 0 => {
                format!("a chord needs a number, and {name} shows none")
            }
            Action::Chord if flags != number => {
                format!("{name} shows {number}, but the flags around it come to {flags}")
            }
            Action::Chord => format!("{name} has no neighbour left to open"),
        }
    }

    fn position(&self, field: &Field) -> String {
        let mut text = String::with_capacity(self.grid.area() + self.grid.height);
        for (place, cell) in self.grid.cells().enumerate() {
            if place > 0 && place % self.grid.width == 0 {
                text.push('/');
            }
            text.push(match field[cell] {
                square if square.status == Status::Open => char::from(b'0' + square.number),
                _ if self.shows_mine(field, cell) => '*',
                square if square.is_flagged => 'F',
                _ => '#',
            });
        }
        text
    }

    fn parse_position(&self, text: &str) -> Result<State, String> {
        let symbols = |row: &str| row.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        let mut rows: Vec<Vec<char>> = text.split(['/', '\n']).map(symbols).collect();
        rows.retain(|row| !row.is_empty());
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(format!("rows 1 and {} differ in length", odd + 1));
        }
        if (width, height) != (self.grid.width, self.grid.height) {
            let size = format!("{}x{}", self.grid.width, self.grid.height);
            return Err(format!("it is {width}x{height}, but size is {size}"));
        }
        let mut state = self.start();
        for (cell, symbol) in self.grid.cells().zip(rows.into_iter().flatten()) {
            match symbol {
                '#' => {}
                'F' | 'f' => state.field.set_flag(cell, true),
                '0'..='8' => state.field.reveal(cell, symbol as u8 - b'0'),
                '*' => return Err("it shows a mine, so its game is over".into()),
                _ => return Err(format!("a cell is #, F or 0 to 8, not {symbol:?}")),
            }
        }
        if let Err(Contradiction(cell)) = state.field.deduce() {
            let (number, name) = (state.field[cell].number, self.grid.name(cell));
            return Err(format!("the {number} at {name} does not fit the cells around it"));
        }
        if state.field.opened > 0 {
            self.admit(&mut state)?;
        }
        Ok(state)
    }

    fn position_work(&self) -> u64 {
        self.world_budget()
    }
}
