//! Moves as `left`, `stay` and `right`, and positions as the wall's rows and then named values:
//! `###/#.# x 704 y 1024 drift 0 going down paddle 0 lives 3 pause 20 idle 0`.

use std::ops::RangeInclusive;

use super::field::{Breakout, MAX_DRIFT, RISE};
use super::paddle::Shift;
use super::rules::{Position, SERVE_PAUSE};
use super::wall::Wall;
use crate::game::Notation;
use crate::prose::counted;
use crate::protocol::{Text, quoted};

impl Shift {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Stay => "stay",
            Self::Right => "right",
        }
    }
}

impl Breakout {
    fn parse_wall(&self, text: &str) -> Result<Wall, String> {
        let (rows, columns) = (self.brick_rows, self.bricks_in_row());
        let lines: Vec<_> = text.split('/').map(str::as_bytes).collect();
        let is_row = |line: &&[u8]| {
            line.len() == columns as usize && line.iter().all(|brick| b"#.".contains(brick))
        };
        if lines.len() != rows as usize || !lines.iter().all(is_row) {
            let rows = counted(rows, "row");
            return Err(format!("it starts with {rows} of {columns} `#` or `.`, joined by `/`"));
        }
        Ok(Wall::from_fn(rows, columns, |row, column| lines[row as usize][column as usize] == b'#'))
    }

    fn set_value(&self, position: &mut Position, name: &str, value: &str) -> Result<(), String> {
        let number = |range: RangeInclusive<i32>| {
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                format!(
                    "{name} is from {} to {}, not {}",
                    range.start(),
                    range.end(),
                    quoted(value)
                )
            })
        };
        match name {
            "x" => position.ball.x = number(0..=self.right_side())?,
            "y" => position.ball.y = number(0..=self.floor())?,
            "drift" => position.ball.drift = number(-MAX_DRIFT..=MAX_DRIFT)?,
            "going" if ["up", "down"].contains(&value) => position.ball.is_rising = value == "up",
            "going" => return Err(format!("going is up or down, not {}", quoted(value))),
            "paddle" => position.slot = number(-self.paddle.end_slot..=self.paddle.end_slot)?,
            "lives" => position.lives = number(0..=self.lives)?,
            "pause" => position.pause = number(0..=SERVE_PAUSE)?,
            "idle" => position.wall.idle_returns = number(0..=(self.stall_returns - 1).max(0))?,
            _ => {
                let names = "x, y, drift, going, paddle, lives, pause or idle";
                return Err(format!("{} is not one of {names}", quoted(name)));
            }
        }
        Ok(())
    }
}

impl Notation for Breakout {
    fn notation(&self, shift: &Shift) -> Text {
        shift.name().into()
    }

    fn parse_move(&self, _: &Position, text: &str) -> Result<Shift, String> {
        match &*text.to_ascii_lowercase() {
            "left" | "a" => Ok(Shift::Left),
            "stay" | "s" => Ok(Shift::Stay),
            "right" | "d" => Ok(Shift::Right),
            _ => Err("a move is left, stay or right".to_owned()),
        }
    }

    fn describe(&self, _: &Position, shift: &Shift) -> Text {
        self.notation(shift)
    }

    fn why_illegal(&self, _: &Position, _: &Shift) -> String {
        unreachable!("every move is legal")
    }

    fn position(&self, view: &Position) -> String {
        let Position { wall, ball, slot, lives, pause, .. } = view;
        let row = |row| {
            let brick = |column| if wall.has(row, column) { '#' } else { '.' };
            (0..self.bricks_in_row()).map(brick).collect::<String>()
        };
        format!(
            "{} x {} y {} drift {} going {} paddle {slot} lives {lives} pause {pause} idle {}",
            (0..self.brick_rows).map(row).collect::<Vec<_>>().join("/"),
            ball.x,
            ball.y,
            ball.drift,
            if ball.is_rising { "up" } else { "down" },
            wall.idle_returns,
        )
    }

    /// A value that is left out is as at a serve, but for the pause, which is 0.
    fn parse_position(&self, text: &str) -> Result<Position, String> {
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace();
        let wall = self.parse_wall(words.next().unwrap_or_default())?;
        let mut position = Position { pause: 0, ..self.serve(wall, self.lives) };
        let mut named = Vec::new();
        while let Some(name) = words.next() {
            self.set_value(&mut position, name, words.next().unwrap_or_default())?;
            if named.contains(&name) {
                return Err(format!("{name} is given twice"));
            }
            named.push(name);
        }

        let Position { wall, ball, pause, .. } = position;
        if ball.y % RISE != 0 {
            return Err(format!("y is a multiple of {RISE}"));
        }
        if ball.y == self.floor() && !ball.is_rising {
            return Err("a ball on the paddle's line is going up".to_owned());
        }
        if self.strike(&mut { wall }, ball.x, ball.y) {
            return Err("the ball is inside a brick".to_owned());
        }
        Ok(Position { landing: self.forecast(ball, wall, pause), ..position })
    }
}
