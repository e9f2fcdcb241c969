//! Writing, in version 4 and UTF-8.

use super::super::Go;
use super::super::board::Colour;
use super::super::grid::{Grid, NOWHERE, Spot};
use super::syntax::escaped;
use super::{RULE_SETS, STRUCTURAL, implied_rules};
use crate::game::{Notation, Record, Rules};
use crate::protocol::{EndedBy, Outcome, Point};

const MOVES_PER_LINE: usize = 12;
/// By seat.
const SIDES: [&str; 2] = ["B", "W"];

/// Empty for a pass.
fn value(grid: Grid, spot: Spot) -> String {
    if spot == NOWHERE {
        return "[]".into();
    }
    let Point { row, column } = grid.point(spot);
    let [column, row] = [column, row].map(|place| char::from(b'a' + place as u8));
    format!("[{column}{row}]")
}

/// The value of `RE`, unless the game may yet go on.
fn result(outcome: &Outcome, ended_by: Option<EndedBy>) -> Option<String> {
    let margin = match (ended_by, &*outcome.scores) {
        (Some(EndedBy::Abort), _) => return Some("Void".into()),
        (Some(EndedBy::Resign), _) => "R".into(),
        (Some(EndedBy::Time), _) => "T".into(),
        (Some(EndedBy::Absence), _) => "F".into(),
        (_, [black, white]) => (black.get() - white.get()).abs().to_string(),
        _ => String::new(),
    };
    let win = outcome.winner.map(|winner| format!("{}+{margin}", SIDES[winner]));
    outcome.finished.then(|| win.unwrap_or_else(|| "0".into()))
}

pub(super) fn write(Record { spec, outcome, ended_by, tags }: &Record) -> String {
    let game = Go::from_spec(spec).expect("the spec is valid");
    let start = spec.position.as_ref().map(|text| game.parse_position(text));
    let start = start.transpose().expect("the spec is valid").unwrap_or_else(|| game.start());
    let (grid, rules) = (game.grid, (game.ko, game.suicide));

    let mut tags = (*tags).clone();
    tags.retain(|name, _| {
        let is_name = !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_uppercase());
        is_name && !STRUCTURAL.contains(&name.as_str())
    });
    if tags.get("RU").is_none_or(|name| implied_rules(name) != rules) {
        let fitting = RULE_SETS.iter().find(|&&(_, ko, suicide)| (ko, suicide) == rules);
        tags.insert("RU".into(), fitting.expect("every pair of rules has a name").0.into());
    }
    if game.handicap > 0 && spec.position.is_none() {
        tags.insert("HA".into(), game.handicap.to_string());
    }
    if let Some(result) = result(outcome, *ended_by) {
        tags.entry("RE".into()).or_insert(result);
    }

    let mut text = format!("(;GM[1]FF[4]CA[UTF-8]SZ[{}]KM[{}]", grid.side, game.komi);
    text.extend(tags.iter().map(|(name, value)| format!("\n{name}[{}]", escaped(value))));
    for (colour, side) in Colour::SIDES.into_iter().zip(SIDES) {
        let stones = grid.spots().filter(|&spot| start.board.colour(spot) == colour);
        let values: String = stones.map(|spot| value(grid, spot)).collect();
        text.extend((!values.is_empty()).then(|| format!("\nA{side}{values}")));
    }
    let first = start.board.mover.seat();
    if first != 0 || spec.position.is_some() {
        text += &format!("\nPL[{}]", SIDES[first]);
    }
    for (index, notation) in spec.moves.iter().enumerate() {
        let played = game.named(notation).expect("the spec is valid");
        text.extend((index % MOVES_PER_LINE == 0).then_some('\n'));
        text.extend([";", SIDES[(first + index) % 2], &value(grid, played.spot())]);
    }
    text + ")\n"
}
