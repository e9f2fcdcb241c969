//! A glyph and a colour for each kind of cell and overlay.

use anstyle::{RgbColor, Style};

use crate::protocol::{CellKind, Overlay, SessionInfo};

/// Behind every cell, so that the colours read the same on a light terminal and a dark one.
const BOARD: RgbColor = RgbColor(0x1c, 0x22, 0x30);

const RED: RgbColor = RgbColor(0xf2, 0x5f, 0x5c);
const ORANGE: RgbColor = RgbColor(0xf5, 0x9e, 0x4b);
const YELLOW: RgbColor = RgbColor(0xf2, 0xcc, 0x4d);
const GREEN: RgbColor = RgbColor(0x62, 0xcf, 0x7d);
const CYAN: RgbColor = RgbColor(0x53, 0xcd, 0xdb);
const BLUE: RgbColor = RgbColor(0x6c, 0x9e, 0xf8);
const PURPLE: RgbColor = RgbColor(0xc0, 0x8b, 0xf2);
const WHITE: RgbColor = RgbColor(0xe8, 0xea, 0xee);
const GREY: RgbColor = RgbColor(0x7d, 0x87, 0x9c);

fn look(kind: CellKind) -> (char, RgbColor) {
    match kind {
        CellKind::Void => (' ', GREY),
        CellKind::Empty | CellKind::Revealed => ('·', GREY),
        CellKind::Dark => ('∙', GREY),
        CellKind::Wall => ('#', GREY),
        CellKind::Piece0 => ('●', RED),
        CellKind::Piece1 => ('○', YELLOW),
        CellKind::Piece2 => ('▲', GREEN),
        CellKind::Piece3 => ('◆', BLUE),
        CellKind::Piece4 => ('■', PURPLE),
        CellKind::Piece5 => ('★', CYAN),
        CellKind::King0 => ('♚', RED),
        CellKind::King1 => ('♔', YELLOW),
        CellKind::SnakeHead => ('@', GREEN),
        CellKind::SnakeBody => ('o', GREEN),
        CellKind::Apple => ('●', RED),
        CellKind::Covered => ('▒', GREY),
        CellKind::Flag => ('⚑', ORANGE),
        CellKind::Mine => ('*', RED),
        CellKind::Tile => ('■', ORANGE),
        CellKind::BlockI => ('■', CYAN),
        CellKind::BlockJ => ('■', BLUE),
        CellKind::BlockL => ('■', ORANGE),
        CellKind::BlockO => ('■', YELLOW),
        CellKind::BlockS => ('■', GREEN),
        CellKind::BlockT => ('■', PURPLE),
        CellKind::BlockZ => ('■', RED),
        CellKind::Ghost => ('□', GREY),
        CellKind::Brick => ('▬', ORANGE),
        CellKind::Ball => ('●', WHITE),
        CellKind::Paddle => ('═', CYAN),
    }
}

/// A cell's glyph and style. A player whose name is one letter, such as X, is drawn as that letter.
pub fn cell(kind: CellKind, session: &SessionInfo) -> (char, Style) {
    let (glyph, colour) = look(kind);
    let Some(seat) = kind.owner() else { return (glyph, colour.on_default()) };
    let letter = session.seats.get(seat).and_then(|seat| seat.player.parse().ok());
    (letter.unwrap_or(glyph), colour.on_default().bold())
}

/// The colour behind a cell that is not highlighted. `tint` is the seat whose ground it is.
pub fn ground(kind: CellKind, tint: Option<usize>) -> RgbColor {
    let tinge = tint.and_then(|seat| CellKind::PIECES.get(seat)).map(|&piece| look(piece).1);
    let Some(RgbColor(red, green, blue)) = tinge.or((kind == CellKind::Wall).then_some(GREY))
    else {
        return BOARD;
    };
    let mix = |ground: u8, tinge: u8| ((5 * u16::from(ground) + u16::from(tinge)) / 6) as u8;
    RgbColor(mix(BOARD.0, red), mix(BOARD.1, green), mix(BOARD.2, blue))
}

/// The characters on either side of a highlighted cell, and the colour behind it.
pub fn overlay(overlay: Overlay) -> ([char; 2], RgbColor) {
    match overlay {
        Overlay::LastMove => (['[', ']'], RgbColor(0x33, 0x3f, 0x5c)),
        Overlay::Rejected => (['!', '!'], RgbColor(0x5e, 0x1a, 0x22)),
        Overlay::Chosen => (['>', '<'], RgbColor(0x14, 0x4a, 0x2c)),
        Overlay::Changed => (['~', '~'], RgbColor(0x42, 0x2f, 0x58)),
        Overlay::Selected => (['{', '}'], RgbColor(0x1c, 0x44, 0x66)),
        Overlay::TargetNear => (['(', ')'], RgbColor(0x14, 0x4a, 0x2c)),
        Overlay::TargetFar => (['<', '>'], RgbColor(0x4d, 0x40, 0x14)),
        Overlay::Winning => (['*', '*'], RgbColor(0x4d, 0x40, 0x14)),
    }
}
