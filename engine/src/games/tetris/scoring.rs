//! Guideline scoring: lines, T-spins, back-to-back clears, combos and perfect clears.

use super::field::{Field, SKYLINE};
use super::piece::{Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spin {
    None,
    Mini,
    Full,
}

impl Spin {
    /// The spin of a piece whose last move was a turn, by kick number `kick`.
    #[inline]
    pub fn of(field: &Field, piece: Piece, kick: usize) -> Self {
        if piece.kind != Kind::T {
            return Self::None;
        }
        let (x, y) = piece.shape().pivot;
        // Clockwise, so that a facing's two front corners start at its own number.
        let corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
            .map(|(right, up)| field.is_filled((piece.x + x + right, piece.y + y + up)));
        let facing = usize::from(piece.facing);
        let is_far_kick = kick == 4 && facing % 2 == 1;
        match corners.iter().filter(|&&is_filled| is_filled).count() {
            ..3 => Self::None,
            _ if is_far_kick || corners[facing] && corners[(facing + 1) % 4] => Self::Full,
            _ => Self::Mini,
        }
    }
}

/// A piece as it locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    pub piece: Piece,
    pub spin: Spin,
}

impl Landing {
    /// Whether it lies wholly above the skyline, which ends the game.
    pub fn locks_out(self) -> bool {
        self.piece.y >= SKYLINE
    }
}

/// What a lock did.
#[derive(Clone, Copy, Debug)]
pub struct Clear {
    pub landing: Landing,
    /// A bit for each row cleared.
    pub rows: u32,
    pub lines: u32,
    pub is_back_to_back: bool,
    pub is_perfect: bool,
    /// At level 1.
    pub points: u32,
}

/// The field, and all else that a lock's points depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack {
    pub field: Field,
    pub lines: u32,
    /// The locks in a row that have each cleared a line.
    pub streak: u8,
    /// Whether the last clear was four lines or a spin.
    pub back_to_back: bool,
}

impl Stack {
    #[inline]
    pub fn lock(&mut self, landing: Landing) -> Clear {
        let rows = self.field.lock(landing.piece);
        let lines = if rows == 0 { 0 } else { rows.count_ones() };
        let by_lines = match landing.spin {
            Spin::None => [0, 100, 300, 500, 800],
            Spin::Mini => [100, 200, 400, 1600, 0],
            Spin::Full => [400, 800, 1200, 1600, 0],
        };
        let points = by_lines[lines as usize];
        let mut clear =
            Clear { landing, rows, lines, is_back_to_back: false, is_perfect: false, points };
        if lines == 0 {
            self.streak = 0;
            return clear;
        }
        let is_difficult = lines == 4 || landing.spin != Spin::None;
        clear.is_back_to_back = is_difficult && self.back_to_back;
        clear.is_perfect = self.field == Field::default();
        clear.points += u32::from(clear.is_back_to_back) * points / 2 + 50 * u32::from(self.streak);
        clear.points += match lines {
            _ if !clear.is_perfect => 0,
            4 if clear.is_back_to_back => 3200,
            _ => [800, 1200, 1800, 2000][lines as usize - 1],
        };
        self.lines = self.lines.saturating_add(lines);
        (self.streak, self.back_to_back) = (self.streak.saturating_add(1), is_difficult);
        clear
    }
}
