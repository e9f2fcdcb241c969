//! What the eight cells around a point say about it: eyes and good shape.

use std::sync::LazyLock;

use super::board::Colour;

/// The low bit of each of four cells.
const LOW_BITS: u16 = 0x55;

/// The cells of `Grid::ring`, two bits each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surroundings(u16);

/// Some of the four sides of a point, as places in `Grid::neighbours`.
#[derive(Clone, Copy)]
pub(super) struct Sides(u16);

impl Sides {
    #[inline]
    fn holding(four_cells: u16, colour: Colour) -> Self {
        let difference = four_cells ^ (colour as u16 * LOW_BITS);
        Self(!(difference | difference >> 1) & LOW_BITS)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        let pairs = self.0 + (self.0 >> 4);
        usize::from((pairs & 3) + (pairs >> 2 & 3))
    }
}

impl Iterator for Sides {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let side = (self.0 != 0).then(|| self.0.trailing_zeros() as usize / 2 % 4);
        self.0 &= self.0.wrapping_sub(1);
        side
    }
}

impl Surroundings {
    pub const BORDER: Self = Self(u16::MAX);

    #[inline]
    pub fn toggle(&mut self, place: usize, bits: u16) {
        self.0 ^= bits << (2 * place);
    }

    #[inline]
    pub fn sides(self, colour: Colour) -> Sides {
        Sides::holding(self.0, colour)
    }

    /// Whether every neighbour is a stone of `colour`, or the border.
    #[inline]
    pub fn is_ringed_by(self, colour: Colour) -> bool {
        let wanted = colour as u16 * LOW_BITS;
        self.0 & wanted == wanted
    }

    /// Ringed by `colour`, with at most one rival stone on a diagonal, and none at the edge.
    #[inline]
    pub fn is_eye_of(self, colour: Colour) -> bool {
        let at_edge = usize::from(!self.sides(Colour::Border).is_empty());
        self.is_ringed_by(colour)
            & (Sides::holding(self.0 >> 8, colour.rival()).len() + at_edge < 2)
    }

    /// Whether the eight cells hold no stone.
    pub fn is_bare(self) -> bool {
        (self.0 ^ self.0 >> 1) & 0x5555 == 0
    }
}

/// The shapes whose middle is urgent for both sides, after Gelly, Wang, Munos and Teytaud (2006).
/// `X` and `O` are the two colours either way round, `x` and `o` anything but that colour, `#` the
/// border and `?` anything.
const URGENT: [[&[u8; 3]; 3]; 13] = [
    // Hane and attachments.
    [b"XOX", b"...", b"???"],
    [b"XO.", b"...", b"?.?"],
    [b"XO?", b"X..", b"x.?"],
    [b".O.", b"X..", b"..."],
    // Cuts.
    [b"XO?", b"O.o", b"?o?"],
    [b"XO?", b"O.X", b"???"],
    [b"?X?", b"O.O", b"ooo"],
    [b"OX?", b"o.O", b"???"],
    // On the edge.
    [b"X.?", b"O.?", b"###"],
    [b"OX?", b"X.O", b"###"],
    [b"?X?", b"x.O", b"###"],
    [b"?XO", b"x.x", b"###"],
    [b"?OX", b"X.O", b"###"],
];

/// A bit for each value of [`Surroundings`].
pub(super) struct Shapes([u64; 1024]);

pub(super) static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let mut shapes = Shapes([0; _]);
    for rows in URGENT {
        let mut ring = [(0, 1), (1, 2), (2, 1), (1, 0), (0, 2), (2, 2), (2, 0), (0, 0)]
            .map(|(row, column): (usize, usize)| rows[row][column]);
        for turn in 0..8 {
            Colour::SIDES.into_iter().for_each(|colour| shapes.add(&ring, colour, 0));
            let quarter_turn = [1, 2, 3, 0, 5, 6, 7, 4];
            let mirror = [0, 3, 2, 1, 7, 6, 5, 4];
            ring = if turn == 3 { mirror } else { quarter_turn }.map(|place| ring[place]);
        }
    }
    shapes
});

impl Shapes {
    #[inline]
    pub fn is_urgent(&self, Surroundings(code): Surroundings) -> bool {
        self.0[usize::from(code / 64)] >> (code % 64) & 1 == 1
    }

    /// Adds every way to fill `symbols`, below the cells in `code`, with `X` standing for `own`.
    fn add(&mut self, symbols: &[u8], own: Colour, code: usize) {
        let Some((symbol, rest)) = symbols.split_last() else {
            return self.0[code / 64] |= 1 << (code % 64);
        };
        for colour in [Colour::Empty, Colour::Black, Colour::White, Colour::Border] {
            let fits = match symbol {
                b'X' => colour == own,
                b'x' => colour != own,
                b'O' => colour == own.rival(),
                b'o' => colour != own.rival(),
                b'.' => colour == Colour::Empty,
                b'#' => colour == Colour::Border,
                _ => true,
            };
            if fits {
                self.add(rest, own, code << 2 | colour as usize);
            }
        }
    }
}
