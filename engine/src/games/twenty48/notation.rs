//! Moves as `left` or `a`, and positions as rows of numbers: `2,0,4,4/0,0,0,0/...`.

use super::tiles::{Direction, Grid, MAX_SIDE, Tiles, number};
use super::{Position, Twenty48};
use crate::game::Notation;
use crate::protocol::{Text, quoted};

impl Direction {
    pub(super) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    fn key(self) -> &'static str {
        ["w", "s", "a", "d"][self as usize]
    }
}

fn parse_rank(text: &str) -> Result<u8, String> {
    match text.parse::<u128>() {
        Ok(0) => Ok(0),
        Ok(tile @ 2..) if tile.is_power_of_two() => Ok(tile.ilog2() as u8),
        _ => Err(format!("{} is not a tile; give 0 for none, or 2, 4, 8 and so on", quoted(text))),
    }
}

impl Notation for Twenty48 {
    fn notation(&self, named: &Direction) -> Text {
        named.name().into()
    }

    fn parse_move(&self, _: &Position, text: &str) -> Result<Direction, String> {
        let is_named = |direction: &Direction| {
            [direction.name(), direction.key()].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        let found = Direction::ALL.into_iter().find(is_named);
        found.ok_or_else(|| "the moves are up, down, left and right, or w, s, a and d".to_owned())
    }

    fn describe(&self, _: &Position, named: &Direction) -> Text {
        self.notation(named)
    }

    fn why_illegal(&self, _: &Position, illegal: &Direction) -> String {
        format!("no tile can slide or merge {}", illegal.name())
    }

    fn position(&self, view: &Position) -> String {
        let tile = |cell| match view.tiles.rank(cell) {
            0 => "0".to_owned(),
            rank => number(rank).to_string(),
        };
        let row = |row: usize| {
            Vec::from_iter((0..self.grid.width).map(|column| tile(row * MAX_SIDE + column)))
                .join(",")
        };
        Vec::from_iter((0..self.grid.height).map(row)).join("/")
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        let Grid { width, height, .. } = self.grid;
        let rows = text.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty());
        let count = rows.clone().count();
        if count != height {
            return Err(format!("a {width}x{height} board has {height} rows, not {count}"));
        }
        let mut tiles = Tiles::NONE;
        for (row, text) in rows.enumerate() {
            let cells = text.split(|symbol: char| symbol == ',' || symbol.is_whitespace());
            let cells = cells.filter(|cell| !cell.is_empty());
            let count = cells.clone().count();
            if count != width {
                return Err(format!("row {} needs {width} cells, not {count}", row + 1));
            }
            for (column, cell) in cells.enumerate() {
                tiles.put(row * MAX_SIDE + column, parse_rank(cell)?);
            }
        }
        // Play cannot take the sum past this bound, so no tile ever outgrows the board.
        let top = self.grid.top_rank();
        if tiles.largest() > top || tiles.sum() >= number(top + 1) {
            let most = number(top + 1) - 4;
            return Err(format!("the tiles on a {width}x{height} board add up to {most} at most"));
        }
        Ok(self.set_up(tiles))
    }
}
