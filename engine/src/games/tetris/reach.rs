//! Every place to which a piece can be steered when nothing hurries it, found for all rows at once.

use super::field::{Field, HEIGHT, SKYLINE, WIDTH, height};
use super::piece::{Kind, Piece, Shape, Turn};
use super::scoring::{Landing, Spin};

/// The furthest that a kick moves a piece's box sideways.
const MARGIN: usize = 3;
/// Over a stack no higher than this, a piece turns and shifts freely where it enters.
const LOW_STACK: i32 = SKYLINE as i32 - 4;

/// Places of one facing: for each leftmost column, after a margin, a bit for each lowest row.
type Places = [u32; WIDTH + 2 * MARGIN];

pub struct Reach<'f> {
    field: &'f Field,
    kind: Kind,
    /// By facing.
    reached: [Places; 4],
}

impl<'f> Reach<'f> {
    /// It is empty if the piece cannot enter.
    pub fn new(field: &'f Field, kind: Kind) -> Self {
        let mut free = [Places::default(); 4];
        for facing in 0..4 {
            let plain = usize::from(facing % kind.shapes());
            free[usize::from(facing)] = match facing < kind.shapes() {
                true => free_places(field, Shape::of(kind, facing)),
                false => free[plain],
            };
        }
        let mut reach = Self { field, kind, reached: Default::default() };
        if field.height() <= LOW_STACK {
            reach.reached = free.map(|places| places.map(open_to_the_sky));
            if reach.reached != free {
                reach.flood(&free, 0b1111);
            }
        } else {
            let Piece { x, y, .. } = Piece::entering(kind);
            reach.reached[0][MARGIN + x as usize] = free[0][MARGIN + x as usize] & 1 << y;
            reach.flood(&free, 0b0001);
        }
        reach
    }

    /// `unsettled` has a bit for each facing whose places have yet to be moved on from.
    fn flood(&mut self, free: &[Places; 4], mut unsettled: u8) {
        while unsettled != 0 {
            let facing = unsettled.trailing_zeros() as u8;
            unsettled &= unsettled - 1;
            slide(&mut self.reached[usize::from(facing)], &free[usize::from(facing)]);
            for turn in Turn::BOTH {
                let to = usize::from(turn.applied_to(facing));
                let (mut waiting, before) = (self.reached[usize::from(facing)], self.reached[to]);
                for (right, up) in Shape::of(self.kind, facing).kicks[turn as usize] {
                    let first = MARGIN.wrapping_add_signed(right.into());
                    // No place is near either end of the word, so a rotation is a signed shift.
                    let up = up as u32 % u32::BITS;
                    let targets = self.reached[to][first..][..WIDTH].iter_mut();
                    let sources = waiting[MARGIN..].iter_mut().zip(&free[to][first..][..WIDTH]);
                    for (target, (source, free)) in targets.zip(sources) {
                        let kicked = source.rotate_left(up) & free;
                        *target |= kicked;
                        *source &= !kicked.rotate_right(up);
                    }
                }
                unsettled |= u8::from(self.reached[to] != before) << to;
            }
        }
    }

    /// The rows at which a shape comes to rest in a column, in any facing that has that shape.
    #[inline]
    fn rests(&self, plain: u8, x: usize) -> u32 {
        let (mut rows, mut facing) = (0, plain);
        while facing < 4 {
            rows |= self.reached[usize::from(facing)][MARGIN + x];
            facing += self.kind.shapes();
        }
        rows & !(rows << 1)
    }

    /// Whether a piece of this kind, within the walls, can come to rest there.
    pub fn can_rest(&self, piece: Piece) -> bool {
        self.rests(piece.plain().facing, piece.x as usize) >> piece.y & 1 == 1
    }

    /// Visits each resting place once.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(Piece)) {
        for facing in 0..self.kind.shapes() {
            for x in 0..WIDTH {
                let mut rows = self.rests(facing, x);
                while rows != 0 {
                    let y = rows.trailing_zeros() as i8;
                    visit(Piece { kind: self.kind, facing, x: x as i8, y });
                    rows &= rows - 1;
                }
            }
        }
    }

    fn has_reached(&self, piece: Piece) -> bool {
        self.field.fits(piece)
            && self.reached[usize::from(piece.facing)][MARGIN + piece.x as usize] >> piece.y & 1
                == 1
    }

    /// A resting place, with the best spin that any way to it earns.
    #[inline]
    pub(super) fn landing(&self, piece: Piece) -> Landing {
        let mut spin = Spin::None;
        if Spin::of(self.field, piece, 0) != Spin::None {
            for (back, turn) in Turn::BOTH.into_iter().zip(Turn::BOTH.into_iter().rev()) {
                // The kicks of a turn undo those of the opposite turn.
                for origin in piece.kicks(back).filter(|&origin| self.has_reached(origin)) {
                    let arrival = self.field.turned(origin, turn).filter(|&(_, to)| to == piece);
                    spin = arrival
                        .map_or(spin, |(kick, _)| spin.max(Spin::of(self.field, piece, kick)));
                }
            }
        }
        Landing { piece, spin }
    }
}

fn free_places(field: &Field, shape: &Shape) -> Places {
    let mut columns = [!0; WIDTH + MARGIN];
    columns[..WIDTH].copy_from_slice(&field.0);
    let mut places = Places::default();
    let inside = &mut places[MARGIN..][..WIDTH];
    inside.fill((2 << (HEIGHT - shape.height)) - 1);
    for (x, y) in shape.cells {
        for (rows, column) in inside.iter_mut().zip(&columns[x as usize..][..WIDTH]) {
            *rows &= !(column >> y);
        }
    }
    places
}

/// The highest run of free rows.
fn open_to_the_sky(free: u32) -> u32 {
    let blocked = !free & ((1 << height(free)) - 1);
    free & !0 << height(blocked)
}

/// Adds the places that shifts and soft drops lead to.
fn slide(reached: &mut Places, free: &Places) {
    loop {
        let before = *reached;
        for x in MARGIN..MARGIN + WIDTH {
            let mut rows = (before[x - 1] | before[x] | before[x + 1]) & free[x];
            let mut open = free[x];
            for distance in [1, 2, 4, 8, 16] {
                rows |= rows >> distance & open;
                open &= open >> distance;
            }
            reached[x] = rows;
        }
        if *reached == before {
            return;
        }
    }
}
