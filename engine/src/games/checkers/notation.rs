//! Moves as `11-15` and `6x15x22`, and positions as PDN's FEN: `B:W21,22,K30:B1,2`.

use std::fmt::{self, Write};

use arrayvec::ArrayVec;

use super::position::{Move, PIECES, Position};
use super::rules::PLAYERS;
use super::squares::{CROWNING_ROW, Square, Squares, each, span};
use super::{Checkers, State};
use crate::game::Notation;
use crate::protocol::{Text, choices, quoted};

/// What may stand between two squares of a move. Records mix them up, so they all mean the same.
pub(super) const SEPARATORS: [char; 6] = ['-', 'x', 'X', '×', ':', '–'];

/// Each seat's letter in a FEN.
const LETTERS: [char; 2] = ['B', 'W'];

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.origin().fmt(formatter)?;
        self.hops().try_for_each(|(from, to)| {
            formatter.write_char(if from.jumped(to).is_some() { 'x' } else { '-' })?;
            to.fmt(formatter)
        })
    }
}

fn square(text: &str) -> Option<Square> {
    let number = text.parse().ok().filter(|number| (1..=32).contains(number));
    number.filter(|_| !text.starts_with('+')).map(Square::numbered)
}

/// The squares that a move's text lists.
fn route(text: &str) -> Result<ArrayVec<Square, { Move::MOST_SQUARES }>, String> {
    let form = || "a move is two or more squares from 1 to 32, as in 11-15 or 6x15x22".to_owned();
    let mut route = ArrayVec::new();
    for part in text.split(SEPARATORS) {
        if part.trim().is_empty() {
            return Err(form());
        }
        for word in part.split_whitespace() {
            let square = square(word).ok_or_else(form)?;
            route.try_push(square).map_err(|_| "no move has more than nine jumps")?;
        }
    }
    if route.len() < 2 { Err(form()) } else { Ok(route) }
}

/// Whether `short` is the move `whole` with some landings left out.
fn abbreviates(short: Move, whole: Move) -> bool {
    let mut landings = whole.route();
    (short.origin(), short.end()) == (whole.origin(), whole.end())
        && short.route().all(|square| landings.any(|landing| landing == square))
}

fn starts_with(whole: Move, start: Move) -> bool {
    start.route().eq(whole.route().take(start.route().count()))
}

/// Reads one side's list, such as `1-4,K9`, into its pieces and its kings.
fn side(list: &str, occupied: &mut Squares) -> Result<(Squares, Squares), String> {
    let (mut pieces, mut kings) = (0, 0);
    for item in list.split(',').filter(|item| !item.is_empty()) {
        let numbers = item.strip_prefix('K').unwrap_or(item);
        let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
        let ends = square(first).zip(square(last)).filter(|(first, last)| first.0 <= last.0);
        let (first, last) =
            ends.ok_or_else(|| format!("{} is not a square from 1 to 32", quoted(item)))?;
        let named = span(first.number(), last.number());
        if let Some(twice) = each(named & *occupied).next() {
            return Err(format!("square {twice} is given twice"));
        }
        *occupied |= named;
        pieces |= named;
        kings |= if item.starts_with('K') { named } else { 0 };
    }
    Ok((pieces, kings))
}

impl Notation for Checkers {
    fn notation(&self, named: &Move) -> Text {
        named.to_string().into()
    }

    fn parse_move(&self, view: &State, text: &str) -> Result<Move, String> {
        let (named, mut fitting) = (Move::through(&route(text)?), view.position.moves());
        if fitting.contains(&named) {
            return Ok(named);
        }
        fitting.retain(|legal| abbreviates(named, *legal));
        match *fitting {
            [] => Ok(named),
            [only] => Ok(only),
            _ => Err(format!("it could be {}, so give every square", choices(fitting))),
        }
    }

    fn describe(&self, _: &State, named: &Move) -> Text {
        self.notation(named)
    }

    fn why_illegal(&self, view: &State, illegal: &Move) -> String {
        let (position, origin, end) = (&view.position, illegal.origin(), illegal.end());
        let mut whole = position.moves();
        whole.retain(|legal| starts_with(*legal, *illegal));
        let overruns = |legal| position.crowns(legal) && starts_with(*illegal, legal);
        let (from, to) = (origin.point(), end.point());
        let is_forwards = if position.seat == 0 { to.row > from.row } else { to.row < from.row };
        if position.own & origin.alone() == 0 {
            format!("{} has no piece on {origin}", view.player())
        } else if !whole.is_empty() {
            format!("a jump goes on while it can, so the whole move is {}", choices(whole))
        } else if position.jumpers() != 0 && illegal.taken() & position.enemy == 0 {
            format!("{} has a capture, and must make one", view.player())
        } else if position.moves().into_iter().any(overruns) {
            "crowning ends the move".to_owned()
        } else if position.empty() & end.alone() == 0 && end != origin {
            format!("square {end} is occupied")
        } else if position.kings & origin.alone() == 0 && !is_forwards {
            "a man only moves forwards".to_owned()
        } else {
            format!("the piece on {origin} cannot go that way")
        }
    }

    fn position(&self, view: &State) -> String {
        let position = &view.position;
        let mut text = String::with_capacity(80);
        text.push(LETTERS[position.seat]);
        for seat in [1, 0] {
            text.extend([':', LETTERS[seat]]);
            for (place, square) in each(position.pieces_of(seat)).enumerate() {
                text.extend((place > 0).then_some(','));
                text.extend((position.kings & square.alone() != 0).then_some('K'));
                write!(text, "{square}").expect("a string takes any text");
            }
        }
        text
    }

    fn parse_position(&self, text: &str) -> Result<State, String> {
        let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let form = "give the side to move and each side's squares, as in B:W21,22,K30:B1,2";
        let fields: Vec<_> = text.trim_end_matches('.').splitn(4, ':').collect();
        let [turn, first, second] = *fields else { return Err(form.into()) };
        let seat = LETTERS.iter().position(|&letter| turn.chars().eq([letter])).ok_or(form)?;

        let (mut sides, mut kings, mut occupied) = ([0; 2], 0, 0);
        for (owner, player) in PLAYERS.into_iter().enumerate() {
            let list = [first, second].iter().find_map(|field| field.strip_prefix(LETTERS[owner]));
            let (pieces, crowned) = side(list.ok_or(form)?, &mut occupied)?;
            if pieces.count_ones() > PIECES {
                return Err(format!("{player} has more than {PIECES} pieces"));
            }
            sides[owner] = pieces;
            // Published problems may leave out the K where a piece can only be a king.
            kings |= crowned | (pieces & CROWNING_ROW[owner]);
        }
        if sides[seat ^ 1] == 0 {
            return Err(format!("{} has just moved, but has no pieces", PLAYERS[seat ^ 1]));
        }
        Ok(State::at(Position { own: sides[seat], enemy: sides[seat ^ 1], kings, seat }))
    }
}
