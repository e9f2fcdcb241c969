//! The seven tetrominoes, and how the Super Rotation System turns them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    pub fn letter(self) -> char {
        b"IOTSZJL"[self as usize].into()
    }

    /// In either letter case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }

    /// The kind that a text of one letter names.
    pub(super) fn from_word(word: &str) -> Option<Self> {
        Self::from_letter(word.parse().ok()?)
    }

    /// How many of its facings differ in shape.
    pub(super) fn shapes(self) -> u8 {
        [2, 1, 4, 2, 2, 4, 4][self as usize]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    pub const ALL: Self = Self(0x7f);
    pub const S_AND_Z: Self = Self(1 << Kind::S as u8 | 1 << Kind::Z as u8);

    pub fn only(kind: Kind) -> Self {
        Self(1 << kind as u8)
    }

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<T: IntoIterator<Item = Kind>>(kinds: T) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | Self::only(kind).0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

impl Turn {
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    pub(super) const fn applied_to(self, facing: u8) -> u8 {
        (facing + 1 + 2 * self as u8) % 4
    }
}

/// Columns to the right and rows up.
type Offset = (i8, i8);

/// One facing of a kind, measured from the bottom left of the box around it.
pub(super) struct Shape {
    pub cells: [Offset; 4],
    /// The cells of each column, a bit for each row.
    pub columns: [u32; 4],
    pub width: i8,
    pub height: i8,
    /// The cell that it turns about.
    pub pivot: Offset,
    /// For each [`Turn`], the moves of the box that are tried in order.
    pub kicks: [[Offset; 5]; 2],
}

/// Each kind's cells around its pivot, facing north.
const NORTH: [[Offset; 4]; 7] = [
    [(-1, 0), (0, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(-1, 0), (0, 0), (1, 0), (0, 1)],
    [(-1, 0), (0, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (-1, 1), (0, 1)],
    [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    [(-1, 0), (0, 0), (1, 0), (1, 1)],
];

/// The system's offsets by facing. A kick is the old facing's offset less the new one's.
const fn offsets(kind: Kind) -> [[Offset; 5]; 4] {
    match kind {
        Kind::I => [
            [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        ],
        Kind::O => [[(0, 0); 5], [(0, -1); 5], [(-1, -1); 5], [(-1, 0); 5]],
        _ => [
            [(0, 0); 5],
            [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            [(0, 0); 5],
            [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ],
    }
}

impl Shape {
    const BLANK: Self = Self {
        cells: [(0, 0); 4],
        columns: [0; 4],
        width: 0,
        height: 0,
        pivot: (0, 0),
        kicks: [[(0, 0); 5]; 2],
    };

    const fn without_kicks(kind: Kind, facing: u8) -> Self {
        let (mut shape, mut cell) = (Self::BLANK, 0);
        while cell < 4 {
            let (x, y) = NORTH[kind as usize][cell];
            let (x, y) = [(x, y), (y, -x), (-x, -y), (-y, x)][facing as usize];
            shape.cells[cell] = (x, y);
            shape.pivot = (larger(shape.pivot.0, -x), larger(shape.pivot.1, -y));
            cell += 1;
        }
        while cell > 0 {
            cell -= 1;
            let (x, y) = (shape.cells[cell].0 + shape.pivot.0, shape.cells[cell].1 + shape.pivot.1);
            shape.cells[cell] = (x, y);
            shape.columns[x as usize] |= 1 << y;
            (shape.width, shape.height) = (larger(shape.width, x + 1), larger(shape.height, y + 1));
        }
        shape
    }

    const fn new(kind: Kind, facing: u8) -> Self {
        let (mut shape, mut entry) = (Self::without_kicks(kind, facing), 0);
        while entry < 10 {
            let (turn, kick) = (entry / 5, entry % 5);
            let turned = Turn::BOTH[turn].applied_to(facing);
            let (old, new) =
                (offsets(kind)[facing as usize][kick], offsets(kind)[turned as usize][kick]);
            let pivot = Self::without_kicks(kind, turned).pivot;
            shape.kicks[turn][kick] =
                (old.0 - new.0 + shape.pivot.0 - pivot.0, old.1 - new.1 + shape.pivot.1 - pivot.1);
            entry += 1;
        }
        shape
    }

    #[inline]
    pub fn of(kind: Kind, facing: u8) -> &'static Self {
        static SHAPES: [Shape; 28] = {
            let (mut shapes, mut entry) = ([Shape::BLANK; 28], 0);
            while entry < shapes.len() {
                shapes[entry] = Shape::new(Kind::ALL[entry / 4], entry as u8 % 4);
                entry += 1;
            }
            shapes
        };
        &SHAPES[kind as usize * 4 + usize::from(facing % 4)]
    }
}

const fn larger(a: i8, b: i8) -> i8 {
    if a > b { a } else { b }
}

/// A piece somewhere in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub kind: Kind,
    /// Quarter turns clockwise from north, in which it enters.
    pub facing: u8,
    /// Its leftmost column, from 0.
    pub x: i8,
    /// Its lowest row, from 0 at the floor.
    pub y: i8,
}

impl Piece {
    /// Where a piece enters: in the middle, just above the skyline.
    pub fn entering(kind: Kind) -> Self {
        Self { kind, facing: 0, x: 3 + i8::from(kind == Kind::O), y: super::field::SKYLINE }
    }

    #[inline]
    pub(super) fn shape(self) -> &'static Shape {
        Shape::of(self.kind, self.facing)
    }

    /// Each as a column and a row.
    pub fn cells(self) -> [(i8, i8); 4] {
        self.shape().cells.map(|(x, y)| (self.x + x, self.y + y))
    }

    #[inline]
    pub(super) fn moved(self, (x, y): Offset) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The places that a turn tries, in order.
    pub fn kicks(self, turn: Turn) -> impl Iterator<Item = Self> {
        let turned = Self { facing: turn.applied_to(self.facing), ..self };
        self.shape().kicks[turn as usize].iter().map(move |&kick| turned.moved(kick))
    }

    /// The same cells, in the first facing that covers them.
    pub(super) fn plain(self) -> Self {
        Self { facing: self.facing & (self.kind.shapes() - 1), ..self }
    }
}
