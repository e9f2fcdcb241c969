//! A glyph and a colour for each kind of cell and overlay, on a dark board. The terminal draws with
//! these, and the design tokens are made from them.

use grounded_decision_protocol::{CellKind, Overlay};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with a `share` of the other.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let channel =
            |at: usize| f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share;
        Self(std::array::from_fn(|at| channel(at).round() as u8))
    }
}

/// Behind every cell.
pub const BOARD: Colour = Colour::hex(0x1c2230);

const RED: Colour = Colour::hex(0xf25f5c);
const ORANGE: Colour = Colour::hex(0xf59e4b);
const YELLOW: Colour = Colour::hex(0xf2cc4d);
const GREEN: Colour = Colour::hex(0x62cf7d);
const CYAN: Colour = Colour::hex(0x53cddb);
const BLUE: Colour = Colour::hex(0x6c9ef8);
const PURPLE: Colour = Colour::hex(0xc08bf2);
const WHITE: Colour = Colour::hex(0xe8eaee);
const GREY: Colour = Colour::hex(0x7d879c);

/// For the numbers 1 to 8 on a revealed cell.
pub const CLUES: [Colour; 8] = [BLUE, GREEN, RED, PURPLE, ORANGE, CYAN, YELLOW, WHITE];

/// What boards and pieces are made of, for a front end that can draw them.
pub const MATERIALS: [(&str, Colour); 9] = [
    ("wood", Colour::hex(0xdcb069)),
    ("wood_line", Colour::hex(0x4a3518)),
    ("stone_black", Colour::hex(0x17191d)),
    ("stone_white", Colour::hex(0xf7f6f1)),
    ("square_light", Colour::hex(0xeddcb9)),
    ("square_dark", Colour::hex(0x8a5d3b)),
    ("rack", Colour::hex(0x1f49b0)),
    ("covered", Colour::hex(0x465069)),
    ("revealed", Colour::hex(0x232a3a)),
];

pub fn cell(kind: CellKind) -> (char, Colour) {
    match kind {
        CellKind::Void => (' ', GREY),
        CellKind::Empty => ('·', GREY),
        CellKind::Revealed => (' ', GREY),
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
        CellKind::SnakeHead => ('◉', GREEN),
        CellKind::SnakeBody => ('o', GREEN),
        CellKind::Apple => ('●', RED),
        CellKind::Covered => ('▒', GREY),
        CellKind::Flag => ('⚑', ORANGE),
        CellKind::Mine => ('*', RED),
        CellKind::Tile => ('■', ORANGE),
        CellKind::BlockI => ('█', CYAN),
        CellKind::BlockJ => ('█', BLUE),
        CellKind::BlockL => ('█', ORANGE),
        CellKind::BlockO => ('█', YELLOW),
        CellKind::BlockS => ('█', GREEN),
        CellKind::BlockT => ('█', PURPLE),
        CellKind::BlockZ => ('█', RED),
        CellKind::Ghost => ('░', GREY),
        CellKind::Brick => ('▇', ORANGE),
        CellKind::Ball => ('●', WHITE),
        CellKind::Paddle => ('═', CYAN),
    }
}

/// The stops for a cell's `order`, from 0 to 1.
pub fn gradient(kind: CellKind) -> &'static [Colour] {
    match kind {
        CellKind::SnakeHead | CellKind::SnakeBody => &[GREEN, CYAN, BLUE],
        CellKind::Tile => &[WHITE, ORANGE, RED, PURPLE, BLUE, CYAN, GREEN, YELLOW],
        _ => &[RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE],
    }
}

/// How a highlighted cell looks.
pub struct Highlight {
    /// The characters on either side of it.
    pub signs: [char; 2],
    pub background: Colour,
    pub outline: Colour,
}

pub fn overlay(overlay: Overlay) -> Highlight {
    let (signs, background, outline) = match overlay {
        Overlay::LastMove => (['[', ']'], 0x333f5c, BLUE),
        Overlay::Rejected => (['!', '!'], 0x5e1a22, RED),
        Overlay::Chosen => (['>', '<'], 0x144a2c, GREEN),
        Overlay::Changed => (['~', '~'], 0x422f58, PURPLE),
        Overlay::Selected => (['{', '}'], 0x1c4466, CYAN),
        Overlay::TargetNear => (['(', ')'], 0x144a2c, GREEN),
        Overlay::TargetFar => (['<', '>'], 0x4d4014, YELLOW),
        Overlay::Winning => (['*', '*'], 0x4d4014, YELLOW),
    };
    Highlight { signs, background: Colour::hex(background), outline }
}
