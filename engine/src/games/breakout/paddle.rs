//! The paddle: where it can stand, which balls it meets there, and where it sends them.
//!
//! It stands in one of a row of slots, a tick's move apart and numbered from 0 in the middle. The
//! two at the ends are drawn in to fit the field. So the places that it can reach in time, and
//! those that meet a ball, are both plain ranges.

use std::cmp::Ordering;

use super::field::{BALL, RISE};

/// The drift that the very end of the paddle gives.
const TIP_DRIFT: i32 = 3 * RISE / 2;

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Left = -1,
    Stay = 0,
    Right = 1,
}

impl Shift {
    pub const ALL: [Self; 3] = [Self::Left, Self::Stay, Self::Right];

    pub(super) fn towards(from: i32, to: i32) -> Self {
        match to.cmp(&from) {
            Ordering::Less => Self::Left,
            Ordering::Equal => Self::Stay,
            Ordering::Greater => Self::Right,
        }
    }
}

/// The slots from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slots {
    pub first: i32,
    pub last: i32,
}

impl Slots {
    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    pub fn len(self) -> usize {
        (self.last - self.first + 1).max(0) as usize
    }

    pub fn contains(self, slot: i32) -> bool {
        self.iter().contains(&slot)
    }

    pub fn iter(self) -> std::ops::RangeInclusive<i32> {
        self.first..=self.last
    }

    /// Those that a paddle in `slot` can reach in `ticks`.
    pub fn within(self, slot: i32, ticks: i32) -> Self {
        Self { first: self.first.max(slot - ticks), last: self.last.min(slot + ticks) }
    }

    pub fn middle(self) -> i32 {
        self.first.midpoint(self.last)
    }

    /// The one nearest to `slot`. There must be one.
    pub fn nearest(self, slot: i32) -> i32 {
        slot.clamp(self.first, self.last)
    }

    /// All of them, starting at the end that is nearer to the middle of the field.
    pub fn inner_first(self) -> impl Iterator<Item = i32> {
        let mirror = self.first + self.last;
        self.iter().map(move |slot| if mirror < 0 { mirror - slot } else { slot })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Paddle {
    pub width: i32,
    /// The distance between two slots.
    pub stride: i32,
    /// The number of the rightmost slot.
    pub end_slot: i32,
    /// The middle of the field.
    home: i32,
    /// How far it can go from there.
    travel: i32,
}

impl Paddle {
    pub fn new(field_width: i32, width: i32, stride: i32) -> Self {
        let travel = (field_width - width) / 2;
        let end_slot = (travel + stride - 1) / stride;
        Self { width, stride, end_slot, home: field_width / 2, travel }
    }

    pub fn shifted(&self, slot: i32, shift: Shift) -> i32 {
        (slot + shift as i32).clamp(-self.end_slot, self.end_slot)
    }

    pub fn centre(&self, slot: i32) -> i32 {
        self.home + (slot * self.stride).clamp(-self.travel, self.travel)
    }

    /// It meets a ball whose centre is nearer to its own than this.
    fn reach(&self) -> i32 {
        (self.width + BALL) / 2
    }

    /// The slots in which it meets a ball that comes down at `x`. There is always one, since a
    /// stride is no longer than the paddle.
    pub fn meeting(&self, x: i32) -> Slots {
        let first = |offset: i32| match offset - self.reach() {
            too_far if too_far < -self.travel => -self.end_slot,
            too_far => too_far.div_euclid(self.stride) + 1,
        };
        let offset = x + BALL / 2 - self.home;
        Slots { first: first(offset), last: -first(-offset) }
    }

    /// The drift, before spin, of a ball at `x` that it returns from `slot`.
    pub fn steer(&self, slot: i32, x: i32) -> i32 {
        (x + BALL / 2 - self.centre(slot)) * TIP_DRIFT / self.reach()
    }
}
