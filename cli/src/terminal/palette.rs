//! The palette in a terminal. Every cell has the board's colour behind it, so that the colours read
//! the same on a light terminal and a dark one.

use anstyle::{Color, RgbColor, Style};
use grounded_decision_schema::palette::{self, BOARD, CLUES, Colour};

use crate::protocol::{CellKind, Overlay, SessionInfo};

fn rgb(Colour([red, green, blue]): Colour) -> Color {
    RgbColor(red, green, blue).into()
}

/// A cell's glyph and style. A player whose name is one letter, such as X, is drawn as that letter.
pub fn cell(kind: CellKind, session: &SessionInfo) -> (char, Style) {
    let (glyph, colour) = palette::cell(kind);
    let Some(seat) = kind.owner() else { return (glyph, rgb(colour).on_default()) };
    let letter = session.seats.get(seat).and_then(|seat| seat.player.parse().ok());
    (letter.unwrap_or(glyph), rgb(colour).on_default().bold())
}

/// Whether cells of this kind join up with their neighbours, as opposed to being pieces.
pub fn is_solid(kind: CellKind) -> bool {
    use CellKind::{BlockI, BlockJ, BlockL, BlockO, BlockS, BlockT, BlockZ, Paddle, SnakeHead};
    matches!(
        kind,
        BlockI | BlockJ | BlockL | BlockO | BlockS | BlockT | BlockZ | Paddle | SnakeHead
    )
}

/// The colour that a cell's place on a gradient, or its number, gives it.
pub fn shade(kind: CellKind, order: Option<f64>, label: Option<&str>) -> Option<Color> {
    if kind == CellKind::Revealed {
        return CLUES.get(label?.parse::<usize>().ok()?.checked_sub(1)?).copied().map(rgb);
    }
    let stops = palette::gradient(kind);
    let along = order?.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    Some(rgb(stops[along as usize].mix(stops[along.ceil() as usize], along.fract())))
}

/// The colour behind a cell that is not highlighted. `tint` is the seat whose ground it is.
pub fn ground(kind: CellKind, tint: Option<usize>) -> Color {
    let piece = tint.and_then(|seat| CellKind::PIECES.get(seat).copied());
    let tinge = piece.or((kind == CellKind::Wall).then_some(kind));
    rgb(tinge.map_or(BOARD, |kind| BOARD.mix(palette::cell(kind).1, 1.0 / 6.0)))
}

/// The characters on either side of a highlighted cell, and the colour behind it.
pub fn overlay(overlay: Overlay) -> ([char; 2], Color) {
    let highlight = palette::overlay(overlay);
    (highlight.signs, rgb(highlight.background))
}
