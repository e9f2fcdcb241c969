//! A slow and obvious Breakout, which shares no code with the engine's: a list of rectangles, a ball
//! that takes every step, and a paddle that is tried in every place it can get to.

use std::collections::BTreeSet;

/// The left, top, right and bottom edges, in 256ths of a cell.
pub type Rect = [i32; 4];

pub fn overlap(a: Rect, b: Rect) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub width: i32,
    pub height: i32,
    pub brick_rows: i32,
    pub paddle_width: i32,
    pub paddle_speed: i32,
    pub ball_speed: i32,
    pub epsilon: i32,
    pub lives: i32,
    pub stall_returns: i32,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub field: Field,
    pub bricks: Vec<Rect>,
    pub lives: i32,
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
    paddle: i32,
    pause: i32,
    idle: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tick {
    Flew,
    Returned,
    Lost,
    Cleared,
}

impl Field {
    fn brick(&self, row: i32, column: i32) -> Rect {
        let top = 256 * (self.height / 8 + row);
        [512 * column, top, 512 * column + 512, top + 256]
    }

    fn columns(&self) -> std::ops::Range<i32> {
        0..(self.width + 1) / 2
    }

    fn paddle_box(&self, paddle: i32) -> Rect {
        let room = 256 * (self.width - self.paddle_width);
        let left = (room / 2 + 4 * self.paddle_speed * paddle).clamp(0, room);
        [left, 256 * (self.height - 1), left + 256 * self.paddle_width, 256 * self.height]
    }

    fn moved(&self, paddle: i32, by: i32) -> i32 {
        if self.paddle_box(paddle + by) == self.paddle_box(paddle) { paddle } else { paddle + by }
    }
}

impl Model {
    pub fn new(field: Field) -> Self {
        let row = |row| field.columns().map(move |column| field.brick(row, column));
        Self::served(field, (0..field.brick_rows).flat_map(row).collect(), field.lives, 0)
    }

    fn served(field: Field, bricks: Vec<Rect>, lives: i32, idle: i32) -> Self {
        let (x, y) = (128 * field.width - 64, field.brick(field.brick_rows, 0)[3]);
        Self { field, bricks, lives, x, y, dx: 0, dy: 32, paddle: 0, pause: 20, idle }
    }

    pub fn text(&self) -> String {
        let Self { field, x, y, dx, paddle, lives, pause, idle, .. } = self;
        let symbol = |brick| if self.bricks.contains(&brick) { '#' } else { '.' };
        let row = |row| field.columns().map(|column| symbol(field.brick(row, column))).collect();
        let wall = (0..field.brick_rows).map(row).collect::<Vec<String>>().join("/");
        let going = if self.dy < 0 { "up" } else { "down" };
        format!(
            "{wall} x {x} y {y} drift {dx} going {going} paddle {paddle} lives {lives} \
             pause {pause} idle {idle}"
        )
    }

    /// Moves the ball there, unless it finds bricks to break.
    fn try_place(&mut self, x: i32, y: i32) -> bool {
        let before = self.bricks.len();
        self.bricks.retain(|&brick| !overlap(brick, [x, y, x + 128, y + 128]));
        let is_free = self.bricks.len() == before;
        if is_free {
            (self.x, self.y) = (x, y);
        } else {
            self.idle = 0;
        }
        is_free
    }

    /// The ball's share of a tick. True if its flight is over.
    fn fly(&mut self) -> bool {
        if self.pause > 0 {
            self.pause -= 1;
            return false;
        }
        (0..self.field.ball_speed).any(|_| {
            let wanted = self.x + self.dx;
            let inside = wanted.clamp(0, 256 * self.field.width - 128);
            let is_blocked = !self.try_place(inside - (wanted - inside), self.y);
            if is_blocked != (inside != wanted) {
                self.dx = -self.dx;
            }
            if self.y + self.dy < 0 || !self.try_place(self.x, self.y + self.dy) {
                self.dy = -self.dy;
            }
            self.bricks.is_empty() || self.y + 128 == self.field.paddle_box(0)[1]
        })
    }

    fn land(&mut self) -> Tick {
        if self.bricks.is_empty() {
            return Tick::Cleared;
        }
        let paddle = self.field.paddle_box(self.paddle);
        if !overlap(paddle, [self.x, self.y, self.x + 128, self.y + 129]) {
            let paddle = if self.lives == 1 { self.paddle } else { 0 };
            let served = Self::served(self.field, self.bricks.clone(), self.lives - 1, self.idle);
            *self = Self { paddle, ..served };
            return Tick::Lost;
        }
        let twice_off_centre = 2 * self.x + 128 - paddle[0] - paddle[2];
        (self.dx, self.dy) = (48 * twice_off_centre / (paddle[2] - paddle[0] + 128), -32);
        if self.field.stall_returns > 0 {
            self.idle = (self.idle + 1) % self.field.stall_returns;
            if self.idle == 0 {
                let bottom = self.bricks[self.bricks.len() - 1][3];
                let lowest = self.bricks.iter().filter(|brick| brick[3] == bottom).count();
                self.bricks.remove(self.bricks.len() - lowest + lowest / 2);
            }
        }
        if self.bricks.is_empty() { Tick::Cleared } else { Tick::Returned }
    }

    /// `by` is -1, 0 or 1. A return is to be followed by [`Self::spin`].
    pub fn tick(&mut self, by: i32) -> Tick {
        self.paddle = self.field.moved(self.paddle, by);
        if self.fly() { self.land() } else { Tick::Flew }
    }

    pub fn spin(&mut self, spin: i32) {
        self.dx = (self.dx + spin).clamp(-64, 64);
    }

    /// How far this move leaves the paddle from where the ball will land.
    pub fn distance_after(&self, by: i32) -> i32 {
        let (mut ahead, paddle) = (self.clone(), self.field.paddle_box(self.paddle + by));
        while !ahead.fly() {}
        (2 * ahead.x + 128 - paddle[0] - paddle[2]).abs()
    }

    /// Whether the paddle, starting with one of `moves`, can be sure of this many landings.
    pub fn survives(&self, moves: &[i32], landings: u32) -> bool {
        let mut ahead = self.clone();
        let mut places: BTreeSet<_> =
            moves.iter().map(|&by| self.field.moved(self.paddle, by)).collect();
        while !ahead.fly() {
            let ends = [(*places.first().unwrap(), -1), (*places.last().unwrap(), 1)];
            places.extend(ends.map(|(place, by)| self.field.moved(place, by)));
        }
        places.into_iter().any(|paddle| {
            let mut landed = Self { paddle, ..ahead.clone() };
            match landed.land() {
                Tick::Returned if landings > 1 => {
                    (-self.field.epsilon..=self.field.epsilon).all(|spin| {
                        let mut spun = landed.clone();
                        spun.spin(spin);
                        spun.survives(&[-1, 0, 1], landings - 1)
                    })
                }
                tick => tick != Tick::Lost,
            }
        })
    }
}
