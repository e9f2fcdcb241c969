//! A piece in real time: keys, gravity and the lock delay, and short runs of keys that land it.

use super::field::Field;
use super::piece::{Kind, Piece, Turn};
use super::scoring::{Landing, Spin};

pub const TICK_MS: u32 = 50;
pub const TOP_LEVEL: u32 = 15;

/// Thousandths of a row per tick, by level. The guideline gives a row
/// `(0.8 - 0.007 * (level - 1)) ^ (level - 1)` seconds.
const GRAVITY: [u16; TOP_LEVEL as usize] =
    [50, 63, 81, 106, 141, 191, 264, 371, 533, 779, 1163, 1772, 2754, 4371, 7083];
const ROW: u16 = 1000;

/// What a player does to the falling piece in one tick. A key that is blocked does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Turn(Turn),
    SoftDrop,
    HardDrop,
    Wait,
}

const CLOCKWISE: Key = Key::Turn(Turn::Clockwise);
const ANTICLOCKWISE: Key = Key::Turn(Turn::Anticlockwise);

impl Key {
    pub const ALL: [Self; 7] = [
        Self::Wait,
        Self::Left,
        Self::Right,
        CLOCKWISE,
        ANTICLOCKWISE,
        Self::SoftDrop,
        Self::HardDrop,
    ];
}

/// How fast pieces fall and lock.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    gravity: u16,
    lock_delay: u8,
}

impl Pace {
    pub fn new(level: u32, lock_delay: u8) -> Self {
        Self { gravity: GRAVITY[level as usize - 1], lock_delay }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Falling {
    pub piece: Piece,
    /// The number of the kick, if its last move was a turn.
    kick: Option<u8>,
    /// How far gravity has taken it towards the next row.
    sunk: u16,
    /// The lock delay used since it first reached the row `lowest`.
    delayed: u8,
    lowest: i8,
}

/// What one tick did.
pub struct Tick {
    pub landing: Option<Landing>,
    /// For dropping.
    pub points: u8,
}

/// A run of keys that ends in a lock.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub first: Key,
    pub ticks: u8,
    pub landing: Landing,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self { piece, kick: None, sunk: 0, delayed: 0, lowest: piece.y }
    }

    fn shift(&mut self, field: &Field, offset: (i8, i8)) -> bool {
        let fits = field.fits(self.piece.moved(offset));
        if fits {
            (self.piece, self.kick) = (self.piece.moved(offset), None);
        }
        fits
    }

    fn fall(&mut self, rows: i8) {
        if rows > 0 {
            (self.piece.y, self.kick) = (self.piece.y - rows, None);
        }
    }

    /// Where it locks if it is dropped now.
    pub fn landing(mut self, field: &Field) -> Landing {
        self.fall(field.gap(self.piece));
        let spin = self.kick.map_or(Spin::None, |kick| Spin::of(field, self.piece, kick.into()));
        Landing { piece: self.piece, spin }
    }

    /// The key acts first, then gravity, then the lock delay.
    pub fn tick(&mut self, field: &Field, key: Key, pace: Pace) -> Tick {
        let (mut points, mut has_climbed) = (0, false);
        match key {
            Key::Left => _ = self.shift(field, (-1, 0)),
            Key::Right => _ = self.shift(field, (1, 0)),
            Key::SoftDrop => points = self.shift(field, (0, -1)).into(),
            Key::Wait => {}
            Key::Turn(turn) => {
                if let Some((kick, piece)) = field.turned(self.piece, turn) {
                    let kicks = &self.piece.shape().kicks[turn as usize];
                    has_climbed = kicks[kick].1 > kicks[0].1;
                    (self.piece, self.kick) = (piece, Some(kick as u8));
                }
            }
            Key::HardDrop => {
                let landing = self.landing(field);
                let points = 2 * (self.piece.y - landing.piece.y) as u8;
                return Tick { landing: Some(landing), points };
            }
        }
        self.sunk += pace.gravity;
        let (rows, gap) = ((self.sunk / ROW) as i8, field.gap(self.piece));
        self.sunk %= ROW;
        self.fall(rows.min(gap));
        if self.piece.y < self.lowest {
            (self.lowest, self.delayed) = (self.piece.y, 0);
        }
        // A kick upwards uses the delay too, or a piece could be kept in the air for ever.
        self.delayed += u8::from(gap <= rows || has_climbed);
        Tick { landing: (self.delayed >= pace.lock_delay).then(|| self.landing(field)), points }
    }

    /// Visits the routes of this form: up to two turns, shifts one way, soft drops for a T over a
    /// slot, one more turn if the piece then lies on the stack, and a hard drop. What is left of
    /// such a route after any tick has the same form, so a plan that rests on one is found again.
    pub fn routes(self, field: &Field, pace: Pace, visit: &mut impl FnMut(Route)) {
        let start = Walk { field, pace, falling: self, first: None, ticks: 0 };
        start.fan_out(visit);
        if self.piece.kind.shapes() == 1 {
            return;
        }
        for keys in [&[CLOCKWISE, CLOCKWISE][..], &[ANTICLOCKWISE]] {
            let mut walk = start;
            for &key in keys {
                let Some(turned) = walk.press(key, visit) else { break };
                turned.fan_out(visit);
                walk = turned;
            }
        }
    }
}

/// The start of a route.
#[derive(Clone, Copy)]
struct Walk<'f> {
    field: &'f Field,
    pace: Pace,
    falling: Falling,
    first: Option<Key>,
    ticks: u8,
}

impl Walk<'_> {
    /// One key further, unless that locks the piece and so completes a route.
    #[inline]
    fn press(mut self, key: Key, visit: &mut impl FnMut(Route)) -> Option<Self> {
        let first = *self.first.get_or_insert(key);
        self.ticks += 1;
        let Some(landing) = self.falling.tick(self.field, key, self.pace).landing else {
            return Some(self);
        };
        visit(Route { first, ticks: self.ticks, landing });
        None
    }

    fn fan_out(self, visit: &mut impl FnMut(Route)) {
        self.finish(visit);
        for key in [Key::Left, Key::Right] {
            let mut walk = self;
            while let Some(shifted) = walk.press(key, visit)
                && shifted.falling.piece.x != walk.falling.piece.x
            {
                shifted.finish(visit);
                walk = shifted;
            }
        }
    }

    fn finish(self, visit: &mut impl FnMut(Route)) {
        self.press(Key::HardDrop, visit);
        if self.falling.delayed > 0 {
            self.turn_last(visit);
        } else if self.is_over_a_slot() {
            let mut walk = Some(self);
            while let Some(sinking) = walk.filter(|walk| walk.falling.delayed == 0) {
                walk = sinking.press(Key::SoftDrop, visit);
            }
            walk.into_iter().for_each(|landed| landed.turn_last(visit));
        }
    }

    /// Whether it is a T that would land among enough corners for a spin.
    fn is_over_a_slot(&self) -> bool {
        let piece = self.falling.piece;
        piece.kind == Kind::T && Spin::of(self.field, self.field.dropped(piece), 0) != Spin::None
    }

    fn turn_last(self, visit: &mut impl FnMut(Route)) {
        for key in [CLOCKWISE, ANTICLOCKWISE] {
            self.press(key, visit).and_then(|turned| turned.press(Key::HardDrop, visit));
        }
    }
}
