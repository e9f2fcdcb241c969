//! A tabletop as text: a line for each stack, and a map for each grid.

use super::style::{BOLD, FAINT, WARNING, pad, paint, plain, width};
use crate::protocol::SessionInfo;
use crate::protocol::table::{ConversionMode, Facing, Piece, Stack, Table};

/// The entries of a stack that are spelled out, counting from its top.
const MOST_ENTRIES: usize = 16;
const CLAIMS_SHOWN: usize = 4;
/// A grid with a longer side is not mapped.
const MOST_MAPPED: usize = 32;

pub fn tabletop(table: &Table, session: &SessionInfo) -> Vec<String> {
    let path_width = table.stacks.iter().map(|stack| width(&stack.path)).max().unwrap_or(0);
    let line = |stack: &Stack| {
        let path = paint(BOLD, plain(&stack.path));
        format!("{}  {}", pad(&path, path_width), contents(stack))
    };
    let mut lines = Vec::new();
    for zone in table.stacks.chunk_by(|one, next| one.zone == next.zone) {
        let Some(map) = map(zone) else {
            lines.extend(
                zone.iter().filter(|stack| zone.len() == 1 || !stack.pieces.is_empty()).map(line),
            );
            continue;
        };
        lines.extend(map);
        // A cell of the map has room for one short label.
        let needs_line = |stack: &&Stack| match &stack.pieces[..] {
            [piece] => name(piece) != glyph(piece),
            pieces => !pieces.is_empty(),
        };
        lines.extend(zone.iter().filter(needs_line).map(line));
    }
    for claim in &table.claims[table.claims.len().saturating_sub(CLAIMS_SHOWN)..] {
        // A replay may come from anyone, and name a seat that is not there.
        let speaker = session.seats.get(claim.speaker).map_or("someone", |seat| &seat.player);
        let label = paint(WARNING, "claim:");
        let said = plain(&format!("{} is {}", claim.piece, claim.value));
        lines.push(format!("{label} {speaker} said at move {} that {said}", claim.snapshot + 1));
    }
    lines
}

fn glyph(piece: &Piece) -> String {
    piece.part.as_ref().map_or("?".into(), |part| plain(&part.label).chars().take(3).collect())
}

fn name(piece: &Piece) -> String {
    let Piece { part, kind, conversion, granted, .. } = piece;
    let mut notes = Vec::from_iter(match piece.facing {
        Facing::Face => None,
        Facing::Back => part.is_some().then(|| "back".to_owned()),
        Facing::Standing => Some("standing".into()),
        Facing::Tap => Some("tap".into()),
    });
    if let Some(conversion) = conversion {
        let is_counter = conversion.mode == ConversionMode::Counter;
        notes.push(if is_counter { "counter" } else { "objective" }.into());
        notes.extend(conversion.properties.iter().map(|(name, value)| format!("{name}={value}")));
    }
    notes.extend(granted.iter().map(|seat| format!("seen by {seat}")));
    let notes = if notes.is_empty() { String::new() } else { format!("({})", notes.join(", ")) };
    let label = part.as_ref().map_or_else(|| format!("?{kind}"), |part| part.label.to_string());
    plain(&(label + &notes))
}

/// Bottom first, with each run of pieces that look alike as one entry after its index.
fn contents(stack: &Stack) -> String {
    let names = Vec::from_iter(stack.pieces.iter().map(name));
    let (mut entries, mut index) = (Vec::new(), 0);
    for run in names.chunk_by(|one, next| one == next) {
        let times = if run.len() > 1 { format!("×{}", run.len()) } else { String::new() };
        entries.push(format!("{}{}{times}", paint(FAINT, format_args!("{index}:")), run[0]));
        index += run.len();
    }
    // Any piece of a free stack can be played, so all of those are needed.
    if !stack.free && entries.len() > MOST_ENTRIES {
        entries.splice(..entries.len() - MOST_ENTRIES, ["…".to_owned()]);
    }
    if entries.is_empty() { paint(FAINT, "empty") } else { entries.join(" ") }
}

/// The top piece of each cell of a grid, under the numbers of its columns.
fn map(zone: &[Stack]) -> Option<Vec<String>> {
    let rows = Vec::from_iter(zone.chunk_by(|one, next| one.y == next.y));
    if zone.len() == 1 || rows.len().max(rows[0].len()) > MOST_MAPPED {
        return None;
    }
    let numbers = String::from_iter((0..rows[0].len()).map(|column| format!("{column:<3}")));
    let mut lines =
        vec![paint(BOLD, plain(&zone[0].zone)), paint(FAINT, format_args!("   {numbers}"))];
    for (number, row) in rows.iter().enumerate() {
        let cell = |stack: &Stack| pad(&stack.pieces.last().map_or(paint(FAINT, '·'), glyph), 3);
        lines.push(
            paint(FAINT, format_args!("{number:>2} ")) + &String::from_iter(row.iter().map(cell)),
        );
    }
    Some(lines)
}
