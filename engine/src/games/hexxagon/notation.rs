//! Moves as `c3-e5`, `e5` or `pass`, and positions as lines of cells with the side to move.

use super::cells::{Cell, Cells};
use super::grid::Grid;
use super::rules::{Hexxagon, Move, Position};
use crate::game::Notation;
use crate::protocol::{Text, quoted};

const SIDES: [char; 2] = ['x', 'o'];

/// The words of a description, and the marks that may stand between two cells.
const FILLERS: [&str; 6] = ["clone", "jump", "from", "to", "-", ","];

impl<const W: usize> Notation for Hexxagon<W> {
    fn notation(&self, named: &Move) -> Text {
        match (named.named_origin(), named.target()) {
            (_, None) => "pass".into(),
            (None, Some(to)) => self.grid.name(to).into(),
            (Some(from), Some(to)) => [self.grid.name(from), self.grid.name(to)].join("-").into(),
        }
    }

    fn parse_move(&self, view: &Position<W>, text: &str) -> Result<Move, String> {
        let text = text.to_ascii_lowercase();
        if text == "pass" {
            return Ok(Move::Pass);
        }
        let bare = FILLERS.iter().fold(text, |text, filler| text.replace(filler, " "));
        let bare: String = bare.split_whitespace().collect();
        let starts: Vec<_> = bare.match_indices(char::is_alphabetic).map(|(at, _)| at).collect();
        match starts[..] {
            [0] => Ok(Move::Clone(self.grid.named(&bare)?)),
            [0, second] => {
                let (from, to) = bare.split_at(second);
                Ok(self.between(view, self.grid.named(from)?, self.grid.named(to)?))
            }
            _ => Err("give two cells such as a1-c3, one cell for a clone, or pass".into()),
        }
    }

    fn describe(&self, _: &Position<W>, named: &Move) -> Text {
        let name = |cell| self.grid.name(cell);
        match *named {
            Move::Pass => "pass".into(),
            Move::Clone(to) => format!("clone to {}", name(to)).into(),
            Move::CloneFrom(from, to) => format!("clone {} to {}", name(from), name(to)).into(),
            Move::Jump(from, to) => format!("jump {} to {}", name(from), name(to)).into(),
        }
    }

    fn why_illegal(&self, view: &Position<W>, illegal: &Move) -> String {
        let player = view.player();
        let Some(to) = illegal.target() else {
            return format!("{player} has a move, so may not pass");
        };
        let (target, name) = (self.grid.name(to), |cell| self.grid.name(cell));
        match illegal.named_origin() {
            Some(from) if !view.mover.has(from) => {
                format!("{player} has no piece on {}", name(from))
            }
            _ if (view.mover | view.rival).has(to) => format!("{target} is taken"),
            _ if !view.empty.has(to) => format!("{target} is a hole"),
            Some(from) => format!("{target} is more than two cells from {}", name(from)),
            None => format!("{player} has no piece next to {target}, and a jump names both cells"),
        }
    }

    fn position(&self, view: &Position<W>) -> String {
        let symbol = |cell: Cell| match (0..2).find(|&seat| view.pieces_of(seat).has(cell)) {
            Some(seat) => SIDES[seat],
            None if view.empty.has(cell) => '.',
            None => '#',
        };
        let mut text = String::new();
        for line in 0..self.grid.lines() {
            text.extend(self.grid.line(line).map(symbol));
            text.push(if line + 1 < self.grid.lines() { '/' } else { ' ' });
        }
        text.push(SIDES[usize::from(view.seat)]);
        text
    }

    fn parse_position(&self, text: &str) -> Result<Position<W>, String> {
        let text = text.to_ascii_lowercase();
        let (rows, side) = text.split_once(char::is_whitespace).unwrap_or((&text, "x"));
        let (found, wanted) = (rows.split('/').count(), self.grid.lines());
        if found != wanted {
            let side = self.grid.side;
            return Err(format!("size {side} needs {wanted} rows joined by /, not {found}"));
        }
        let [mut ruby, mut pearl, mut empty] = [Cells::NONE; 3];
        for (line, row) in rows.split('/').enumerate() {
            let (cells, found) = (self.grid.line(line), row.chars().count());
            if found != cells.len() {
                let letter = Grid::<W>::letter(line);
                return Err(format!("row {letter} needs {} cells, not {found}", cells.len()));
            }
            for (cell, symbol) in cells.zip(row.chars()) {
                let set = match symbol {
                    'x' => &mut ruby,
                    'o' => &mut pearl,
                    '.' => &mut empty,
                    '#' => continue,
                    _ => return Err(format!("{} must be x, o, . or #", self.grid.name(cell))),
                };
                *set = *set | Cells::only(cell);
            }
        }
        if !(ruby | pearl).any() {
            return Err("there is no piece on the board".into());
        }
        let (mover, rival, seat) = match side.trim() {
            "x" => (ruby, pearl, 0),
            "o" => (pearl, ruby, 1),
            other => return Err(format!("the side to move is x or o, not {}", quoted(other))),
        };
        Ok(Position { mover, rival, empty, seat, plies_left: self.stall_plies })
    }
}
