//! A hole is its column's letter and its row's number, from `g1` at the top to `g17`. A move is
//! `g15-f13`, or with its landings `g15-f13-g11`.
//!
//! A position is the rows from the top, with `.` or a seat's number from 1 for each hole, joined by
//! `/`, and then the seat to move. What the board does not show may follow: `home 3,1` (the seats
//! that are home, in order), `best 80,0,96` (each seat's least distance so far) and `stalled 7`.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::course::PIECES;
use super::rules::{MOST_PLAYERS, NAMES, Pieces};
use super::star::{COLUMNS, Hole, Holes, ROWS};
use super::{ChineseCheckers, Move, Position};
use crate::game::{Notation, Rules};
use crate::protocol::{Point, Text, quoted};

const MOVE_FORM: &str = "give the holes that the piece starts and ends in, such as f14-f13";

pub(super) fn letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

impl Display for Hole {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Point { row, column } = self.cell();
        write!(formatter, "{}{}", letter(column), row + 1)
    }
}

fn holes_in_row(row: usize) -> impl Iterator<Item = Hole> {
    (0..COLUMNS).filter_map(move |column| Hole::in_cell(Point::new(row, column)))
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The holes that a move's text names, in order.
fn read_holes(text: &str) -> Result<Vec<Hole>, String> {
    let mut bare = text.to_ascii_lowercase();
    bare.retain(|symbol| !symbol.is_whitespace());
    let mut rest = ["step", "hop"].iter().find_map(|verb| bare.strip_prefix(verb)).unwrap_or(&bare);
    let mut holes = Vec::new();
    loop {
        let tail =
            rest.strip_prefix(|symbol: char| symbol.is_ascii_lowercase()).ok_or(MOVE_FORM)?;
        let after = tail.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let name = &rest[..rest.len() - after.len()];
        let number: u8 = name[1..].parse().map_err(|_| MOVE_FORM)?;
        let cell = |row| Point::new(row, usize::from(name.as_bytes()[0] - b'a'));
        let hole = usize::from(number).checked_sub(1).map(cell).and_then(Hole::in_cell);
        holes.push(hole.ok_or_else(|| format!("the star has no hole {}", quoted(name)))?);
        if after.is_empty() {
            return Ok(holes);
        }
        rest = ["-", ",", "to"].iter().find_map(|link| after.strip_prefix(link)).unwrap_or(after);
    }
}

fn read_numbers<T: FromStr>(field: &str, text: &str) -> Result<Vec<T>, String> {
    let numbers: Result<_, _> = text.split(',').map(str::parse).collect();
    numbers.map_err(|_| format!("{field} cannot be {}", quoted(text)))
}

impl Position {
    /// The holes that a move stands on: only its ends, unless a chain of hops joins them.
    pub(super) fn route(&self, Move { from, to }: Move) -> Vec<Hole> {
        let chain = from.chain_to(to, self.pieces.occupied).filter(|chain| chain.len() > 1);
        chain.unwrap_or_else(|| vec![from, to])
    }
}

impl ChineseCheckers {
    fn read_seat(&self, text: &str) -> Result<usize, String> {
        let players = self.options.players;
        let number = text.parse().ok().filter(|number| (1..=players).contains(number));
        let problem = || format!("the seats are 1 to {players}, not {}", quoted(text));
        number.map(|number| number - 1).ok_or_else(problem)
    }

    fn read_board(&self, text: &str) -> Result<Pieces, String> {
        let rows = text.split('/').count();
        if rows != ROWS {
            return Err(format!("the star has {ROWS} rows, not {rows}"));
        }
        let mut pieces = [Holes::NONE; MOST_PLAYERS];
        for (row, symbols) in text.split('/').enumerate() {
            let (holes, given) = (holes_in_row(row).count(), symbols.chars().count());
            if holes != given {
                return Err(format!("row {} is {holes} long, not {given}", row + 1));
            }
            for (hole, symbol) in holes_in_row(row).zip(symbols.chars()) {
                if symbol != '.' {
                    pieces[self.read_seat(symbol.encode_utf8(&mut [0; 4]))?].insert(hole);
                }
            }
        }
        Ok(Pieces::new(pieces))
    }

    /// Works out each distance, and who is home besides those `listed`.
    fn take_stock(&self, position: &mut Position, listed: &[usize]) -> Result<(), String> {
        for seat in self.seats_from(0) {
            let own = position.pieces.of[seat];
            match own.len() {
                PIECES => position.distance[seat] = self.courses[seat].distance(own),
                0 if self.options.clear_finished && listed.contains(&seat) => {}
                count => return Err(format!("{} needs {PIECES} pieces, not {count}", NAMES[seat])),
            }
        }
        position.best = position.distance;
        let pieces = position.pieces;
        let unlisted = self
            .seats_from(0)
            .filter(|seat| !listed.contains(seat) && self.is_home(&pieces, *seat));
        for seat in listed.iter().copied().chain(unlisted) {
            if !position.is_racing(seat) {
                return Err(format!("{} is home twice", NAMES[seat]));
            }
            self.retire(position, seat);
        }
        Ok(())
    }
}

impl Notation for ChineseCheckers {
    fn notation(&self, Move { from, to }: &Move) -> Text {
        format!("{from}-{to}").into()
    }

    fn parse_move(&self, view: &Position, text: &str) -> Result<Move, String> {
        let holes = read_holes(text)?;
        let [from, ref landings @ .., to] = holes[..] else { return Err(MOVE_FORM.into()) };
        // A move keeps only its ends, so this is the one chance to check a route that is spelt out.
        let standing = view.pieces.occupied - from.alone();
        for hop in holes.windows(2).filter(|_| !landings.is_empty()) {
            let fits = |(over, landing)| landing == hop[1] && standing.contains(over);
            if standing.contains(hop[1]) || !hop[0].leaps().any(fits) {
                return Err(format!("there is no hop from {} to {}", hop[0], hop[1]));
            }
        }
        Ok(Move { from, to })
    }

    fn describe(&self, view: &Position, &named: &Move) -> Text {
        let verb = if named.is_step() { "step" } else { "hop" };
        format!("{verb} {}", joined(view.route(named), " to ")).into()
    }

    fn why_illegal(&self, view: &Position, &Move { from, to }: &Move) -> String {
        if !view.own().contains(from) {
            format!("{} has no piece in {from}", NAMES[view.mover])
        } else if from == to {
            "a move must end in another hole".to_owned()
        } else if view.pieces.occupied.contains(to) {
            format!("{to} is full")
        } else {
            format!("no step or chain of hops leads from {from} to {to}")
        }
    }

    fn position(&self, view: &Position) -> String {
        let mut text = String::with_capacity(160);
        let symbol =
            |hole| view.pieces.owner(hole).map_or('.', |seat| char::from(b'1' + seat as u8));
        for row in 0..ROWS {
            text.extend(holes_in_row(row).map(symbol));
            text.push(if row + 1 < ROWS { '/' } else { ' ' });
        }
        text += &(view.mover + 1).to_string();
        if !view.home.is_empty() {
            text += &format!(" home {}", joined(view.home.iter().map(|seat| seat + 1), ","));
        }
        if view.best != view.distance {
            text += &format!(" best {}", joined(&view.best[..self.options.players], ","));
        }
        if view.stalled > 0 {
            text += &format!(" stalled {}", view.stalled);
        }
        text
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        let mut words = text.split_whitespace();
        let pieces = self.read_board(words.next().unwrap_or_default())?;
        let mover = self.read_seat(words.next().ok_or("the seat to move must follow the rows")?)?;
        let mut position = Position { pieces, mover, ..self.start() };
        let (mut home, mut best) = (Vec::new(), None);
        while let Some(field) = words.next() {
            let value = words.next().unwrap_or_default();
            match &*field.to_ascii_lowercase() {
                "home" => {
                    let seats = value.split(',').map(|seat| self.read_seat(seat));
                    home = seats.collect::<Result<_, _>>()?;
                }
                "best" => best = Some(read_numbers::<u8>(field, value)?),
                "stalled" => match read_numbers(field, value)?[..] {
                    [plies] => position.stalled = plies,
                    _ => return Err("stalled takes one number".into()),
                },
                _ => return Err(format!("{} is not home, best or stalled", quoted(field))),
            }
        }
        self.take_stock(&mut position, &home)?;
        if let Some(best) = best {
            let now = &position.distance[..self.options.players];
            if best.len() != now.len() || best.iter().zip(now).any(|(best, now)| best > now) {
                let now = joined(now, ",");
                return Err(format!("best needs a distance for each seat, of at most {now}"));
            }
            position.best[..best.len()].copy_from_slice(&best);
        }
        self.pass_turn(&mut position, mover);
        Ok(position)
    }
}
