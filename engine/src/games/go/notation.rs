//! Moves as in the Go Text Protocol, `E5` or `pass`, and positions as their rows, the side to move,
//! the points barred by ko and the passes just made: `.XO./XO.O/.XO./.... X C3`.

use super::board::{Board, Colour};
use super::grid::{MAX_SIDE, NOWHERE, Spot};
use super::rules::{Foul, Ko};
use super::{Go, Move, Position};
use crate::game::Notation;
use crate::protocol::{Point, Text, quoted};

const PASS: &str = "pass";
const LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const _: () = assert!(LETTERS.len() == MAX_SIDE);

pub(super) fn letter(column: usize) -> &'static str {
    &LETTERS[column..=column]
}

fn symbol(colour: Colour) -> char {
    match colour {
        Colour::Black => 'X',
        Colour::White => 'O',
        _ => '.',
    }
}

impl Go {
    pub(super) fn name(&self, spot: Spot) -> Text {
        if spot == NOWHERE {
            return PASS.into();
        }
        let Point { row, column } = self.grid.point(spot);
        format!("{}{}", letter(column), self.grid.side - row).into()
    }

    pub(super) fn named(&self, text: &str) -> Result<Move, String> {
        if text.eq_ignore_ascii_case(PASS) {
            return Ok(Move::PASS);
        }
        let side = self.grid.side;
        let point = || {
            let (head, digits) = text.split_at_checked(1)?;
            let column = (0..side).find(|&column| letter(column).eq_ignore_ascii_case(head))?;
            let digits = Some(digits.trim_start()).filter(|digits| !digits.starts_with('+'))?;
            let row = side.checked_sub(digits.parse().ok()?).filter(|&row| row < side)?;
            Some(Point::new(row, column))
        };
        point().map(|point| Move::at(self.grid.spot(point))).ok_or_else(|| {
            let gap = if side > 8 { " (there is no column I)" } else { "" };
            format!("points run from A1 to {}{side}{gap}", letter(side - 1))
        })
    }

    /// A game that starts with these stones, each on a point of its own.
    pub(super) fn set_up(
        &self,
        stones: impl IntoIterator<Item = (Spot, Colour)>,
        mover: Colour,
    ) -> Result<Position, String> {
        let mut board = Board::new(self.grid);
        board.mover = mover;
        for (spot, colour) in stones.into_iter().filter(|(_, colour)| *colour != Colour::Empty) {
            board.put(spot, colour);
        }
        match self.grid.spots().find(|&spot| board.liberties(spot).count() == 0) {
            Some(spot) => Err(format!("the stone at {} has no liberty", self.name(spot))),
            None => Ok(self.begin(board)),
        }
    }

    fn read_rows(&self, text: &str) -> Result<Vec<Colour>, String> {
        let side = self.grid.side;
        if text.split('/').count() != side || text.split('/').any(|row| row.chars().count() != side)
        {
            return Err(format!("a {side}x{side} board has {side} rows of {side}, joined by /"));
        }
        let colour = |given: char| {
            let mut colours = [Colour::Empty, Colour::Black, Colour::White].into_iter();
            colours.find(|&colour| symbol(colour) == given.to_ascii_uppercase()).ok_or_else(|| {
                format!("a point is X, O or a dot, not {}", quoted(&given.to_string()))
            })
        };
        text.chars().filter(|&given| given != '/').map(colour).collect()
    }

    /// Bars a point that a position text lists, if a ko could.
    fn read_barred(&self, position: &mut Position, spot: Spot) -> Result<(), String> {
        let is_possible = match self.foul(position, spot) {
            Some(foul) => foul == Foul::Repetition,
            None if self.ko == Ko::Simple => {
                position.board.ko == NOWHERE && position.board.after(spot).ko != NOWHERE
            }
            None => true,
        };
        if !is_possible {
            return Err(format!("ko cannot bar {}", self.name(spot)));
        }
        self.bar(position, spot);
        Ok(())
    }
}

impl Notation for Go {
    fn notation(&self, named: &Move) -> Text {
        self.name(named.spot())
    }

    fn parse_move(&self, _: &Position, text: &str) -> Result<Move, String> {
        self.named(text)
    }

    fn describe(&self, _: &Position, named: &Move) -> Text {
        self.notation(named)
    }

    fn why_illegal(&self, view: &Position, illegal: &Move) -> String {
        let problem = match self.foul(view, illegal.spot()) {
            Some(Foul::Occupied) => "is occupied",
            Some(Foul::Suicide) => "would be suicide",
            _ if illegal.spot() == view.board.ko => "would take back the ko at once",
            _ => "would repeat an earlier position",
        };
        format!("{} {problem}", self.notation(illegal))
    }

    fn position(&self, view: &Position) -> String {
        let mut text = String::with_capacity(self.grid.cells() + 16);
        for (place, spot) in self.grid.spots().enumerate() {
            text.extend((place > 0 && place % self.grid.side == 0).then_some('/'));
            text.push(symbol(view.board.colour(spot)));
        }
        text.extend([' ', symbol(view.board.mover)]);
        let barred =
            self.grid.spots().filter(|&spot| self.foul(view, spot) == Some(Foul::Repetition));
        for spot in barred.chain(std::iter::repeat_n(NOWHERE, view.passes.into())) {
            text.extend([" ", &self.name(spot)]);
        }
        text
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        let mut words = text.split_whitespace();
        let colours = self.read_rows(words.next().unwrap_or_default())?;
        let mover = match words.next() {
            Some("X" | "x" | "B" | "b") => Colour::Black,
            Some("O" | "o" | "W" | "w") => Colour::White,
            _ => return Err("after the rows comes the side to move, X or O".into()),
        };
        let mut position = self.set_up(self.grid.spots().zip(colours), mover)?;
        for word in words {
            match self.named(word)? {
                Move::PASS if position.passes == 2 => return Err("two passes end the game".into()),
                Move::PASS => position.passes += 1,
                barred => self.read_barred(&mut position, barred.spot())?,
            }
        }
        Ok(position)
    }
}
