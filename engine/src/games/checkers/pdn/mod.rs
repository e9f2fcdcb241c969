//! Portable Draughts Notation: files of games, each some tags and then its moves.

mod reader;
mod tokens;
mod writer;

use encoding_rs::{UTF_8, WINDOWS_1252};

use self::tokens::{Token, Tokens};
use super::rules::PLAYERS;
use crate::game::RecordFormat;

pub(super) static FORMAT: RecordFormat = RecordFormat {
    name: "pdn",
    player_tags: &PLAYERS,
    recognises,
    decode,
    has_more_than: |_, _, _| Ok(false),
    read: reader::read,
    write: writer::write,
};

const RESULT: &str = "Result";
const GAME_TYPE: &str = "GameType";
const SET_UP: &str = "SetUp";
const FEN: &str = "FEN";

/// The standard's tags, in the order that they are written.
const KNOWN_TAGS: [&str; 10] =
    ["Event", "Site", "Date", "Round", "Black", "White", RESULT, GAME_TYPE, SET_UP, FEN];

/// The `GameType` of English draughts.
const ENGLISH: &str = "21";

/// By the seat that won.
const WINS: [&str; 2] = ["1-0", "0-1"];
const DRAW: &str = "1/2-1/2";
/// Also what ends the moves of every game that is written, whatever its result.
const UNFINISHED: &str = "*";
/// What may end a game's moves. Some files give two points for a win.
const RESULTS: [&str; 9] = [WINS[0], WINS[1], DRAW, UNFINISHED, "½-½", "2-0", "0-2", "1-1", "0-0"];

/// A tag's name as the standard spells it, if it is one of the standard's.
fn standard_name(name: &str) -> &str {
    KNOWN_TAGS.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// Any text with a tag or a move will do, unless it opens as SGF does.
fn recognises(text: &str) -> bool {
    let opening = text.chars().filter(|&symbol| !tokens::is_blank(symbol)).take(2);
    !opening.eq(['(', ';'])
        && Tokens::new(text).any(|token| matches!(token, Token::Tag(..) | Token::Move(_)))
}

/// The standard asks for UTF-8, but older files come from Windows. A byte order mark overrules both.
fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0.into_owned()
}
