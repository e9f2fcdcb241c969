//! Moves as directions or keys, and a position as its head, its body's turns and its apple.

use super::grid::{Direction, Grid};
use super::position::fresh_tour_steps;
use super::rules::CELLS_PER_UNIT;
use super::{Position, Snake};
use crate::game::Notation;
use crate::protocol::{Text, quoted};

/// By direction.
const NAMES: [&str; 4] = ["up", "right", "down", "left"];
pub(super) const KEYS: [[&str; 2]; 4] =
    [["ArrowUp", "w"], ["ArrowRight", "d"], ["ArrowDown", "s"], ["ArrowLeft", "a"]];

/// Names whichever direction the snake is heading in.
pub(super) const STRAIGHT: &str = "straight";

fn initial(direction: Direction) -> char {
    NAMES[direction as usize].as_bytes()[0].into()
}

impl Notation for Snake {
    fn notation(&self, named: &Direction) -> Text {
        NAMES[*named as usize].into()
    }

    fn parse_move(&self, view: &Position, text: &str) -> Result<Direction, String> {
        let is_named = |&direction: &Direction| {
            let (name, [_, letter]) = (NAMES[direction as usize], KEYS[direction as usize]);
            name.eq_ignore_ascii_case(text) || letter.eq_ignore_ascii_case(text)
        };
        let straight = STRAIGHT.eq_ignore_ascii_case(text).then_some(view.heading());
        let named = straight.or_else(|| Direction::ALL.into_iter().find(is_named));
        named.ok_or_else(|| "a move is up, down, left or right, or w, s, a or d".to_owned())
    }

    fn describe(&self, _: &Position, named: &Direction) -> Text {
        self.notation(named)
    }

    fn why_illegal(&self, view: &Position, _: &Direction) -> String {
        format!("the snake is heading {} and cannot reverse", self.notation(&view.heading()))
    }

    fn position(&self, view: &Position) -> String {
        let mut text = format!("{} ", view.head());
        let links = view.body().rev().zip(view.body().rev().skip(1));
        text.extend(links.filter_map(|(cell, next)| cell.direction_to(next)).map(initial));
        text + &view.apple().map(|apple| format!(" {apple}")).unwrap_or_default()
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        let Grid { width, height } = self.grid;
        let cell = |text: &str| {
            self.grid.parse(text).ok_or_else(|| {
                format!("{} is not a row,column from 1,1 to {height},{width}", quoted(text))
            })
        };
        let text =
            text.split(',').map(str::trim).collect::<Vec<_>>().join(",").to_ascii_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let (head, links, apple) = match *words {
            [head, ref links @ .., apple] if apple.contains(',') => (head, links, Some(apple)),
            [head, ref links @ ..] => (head, links, None),
            [] => ("", &[][..], None),
        };
        if links.is_empty() {
            return Err(
                "give the head, the way from it to the tail in the letters u, d, l and r, \
                        and the apple, as in 2,3 llu 1,4"
                    .to_owned(),
            );
        }
        let (mut body, mut taken) = (vec![cell(head)?], vec![false; self.grid.area()]);
        taken[self.grid.index(body[0])] = true;
        for letter in links.iter().flat_map(|word| word.chars()) {
            let last = body[body.len() - 1];
            let direction = Direction::ALL.into_iter().find(|&way| initial(way) == letter);
            let direction = direction
                .ok_or_else(|| format!("{} is not u, d, l or r", quoted(&letter.to_string())))?;
            let next = self.grid.step(last, direction);
            let next = next.ok_or_else(|| format!("the body leaves the board at {last}"))?;
            if std::mem::replace(&mut taken[self.grid.index(next)], true) {
                return Err(format!("the body crosses itself at {next}"));
            }
            body.push(next);
        }
        body.reverse();
        let mut position = Position::new(self.grid, &body);
        if let Some(apple) = apple.map(cell).transpose()? {
            if !position.is_free(apple) {
                return Err(format!("the apple at {apple} is under the snake"));
            }
            position.place_apple(apple);
        }
        Ok(position)
    }

    fn position_work(&self) -> u64 {
        (fresh_tour_steps(self.grid) / CELLS_PER_UNIT) as u64
    }
}
