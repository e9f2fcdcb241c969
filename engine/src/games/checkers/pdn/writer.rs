//! Writes one game.

use std::collections::BTreeMap;

use super::super::Checkers;
use super::tokens::fits_tag_name;
use super::{
    DRAW, ENGLISH, FEN, GAME_TYPE, KNOWN_TAGS, RESULT, SET_UP, UNFINISHED, WINS, standard_name,
};
use crate::game::{Notation, Record};
use crate::loops;

const LINE_WIDTH: usize = 80;

/// A tag's name starts with a capital. It has one line, so a control character becomes a space.
fn tag_line(name: &str, value: &str) -> String {
    let mut name = name.replace(|symbol| !fits_tag_name(symbol), "_");
    if !name.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
        name.insert(0, 'X');
    }
    name[..1].make_ascii_uppercase();
    let value = value.replace('\\', r"\\").replace('"', r#"\""#).replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

pub(super) fn write(record: &Record) -> String {
    let game = Checkers::WITHOUT_DRAWS;
    let start = record.spec.position.as_deref().and_then(|text| game.parse_position(text).ok());
    let fen = start.as_ref().map(|start| game.position(start));

    let named = record.tags.iter().filter(|(name, _)| !name.is_empty());
    let mut tags: BTreeMap<&str, &str> =
        named.map(|(name, value)| (standard_name(name), &**value)).collect();
    let by_the_rules = match record.outcome.winner {
        Some(seat) => WINS[seat],
        None if record.outcome.finished => DRAW,
        None => UNFINISHED,
    };
    let result = match tags.get(RESULT).copied() {
        None | Some(UNFINISHED) => by_the_rules,
        // English draughts gives one point for a win.
        Some("2-0") => WINS[0],
        Some("0-2") => WINS[1],
        Some("1-1" | "½-½") => DRAW,
        Some(given) => given,
    };
    tags.retain(|name, _| ![SET_UP, FEN].contains(name));
    tags.extend([(RESULT, result), (GAME_TYPE, ENGLISH)]);
    tags.extend(fen.iter().flat_map(|fen| [(SET_UP, "1"), (FEN, &**fen)]));

    let mut tags = Vec::from_iter(tags);
    tags.sort_by_key(|(name, _)| KNOWN_TAGS.iter().take_while(|known| *known != name).count());
    let mut text: String = tags.iter().map(|(name, value)| tag_line(name, value)).collect();

    let first_ply = start.map_or(0, |start| start.position.seat);
    // PDN cannot count out a loop, and the result already says that the game was drawn.
    let moves = record.spec.moves.iter().filter(|played| !played.starts_with(loops::VERB));
    let numbered = moves.zip(first_ply..).map(|(played, ply)| match ply % 2 {
        0 => format!("{}. {played}", ply / 2 + 1),
        _ if ply == first_ply => format!("1... {played}"),
        _ => played.clone(),
    });
    // A full line, so that the moves start on a new one.
    let mut width = LINE_WIDTH;
    for word in numbered.chain([UNFINISHED.to_owned()]) {
        let fits = width + 1 + word.len() <= LINE_WIDTH;
        width = word.len() + if fits { width + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n"
}
