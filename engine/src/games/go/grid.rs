//! The points of a board. They are numbered by rows inside a border, so that a neighbour is always
//! a fixed step away.

use crate::protocol::Point;

pub(super) const MAX_SIDE: usize = 25;

/// The number of a point or of a border cell.
pub(super) type Spot = usize;

/// A border cell, which stands for no point at all.
pub(super) const NOWHERE: Spot = 0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub side: usize,
}

impl Grid {
    /// One border cell lies between two rows, and serves both.
    #[inline]
    fn stride(self) -> usize {
        self.side + 1
    }

    pub fn area(self) -> usize {
        self.side * self.side
    }

    /// The points and the border.
    pub fn cells(self) -> usize {
        (self.side + 2) * self.stride() + 1
    }

    pub fn spot(self, point: Point) -> Spot {
        (point.row + 1) * self.stride() + point.column + 1
    }

    #[inline]
    pub fn point(self, spot: Spot) -> Point {
        let (spot, stride) = (spot as u32, self.stride() as u32);
        Point::new((spot / stride - 1) as usize, (spot % stride - 1) as usize)
    }

    /// In reading order.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let starts = (0..self.side).map(move |row| self.spot(Point::new(row, 0)));
        starts.flat_map(move |start| start..start + self.side)
    }

    /// Clockwise from above.
    #[inline]
    pub fn neighbours(self, spot: Spot) -> [Spot; 4] {
        [spot - self.stride(), spot + 1, spot + self.stride(), spot - 1]
    }

    /// The neighbours, and then the diagonals clockwise from the upper right.
    #[inline]
    pub fn ring(self, spot: Spot) -> [Spot; 8] {
        let [up, right, down, left] = self.neighbours(spot);
        [up, right, down, left, up + 1, down + 1, down - 1, up - 1]
    }

    /// The line that a point is on, from 1 at the edge.
    pub fn line(self, Point { row, column }: Point) -> usize {
        (row.min(column) + 1).min(self.side - row.max(column))
    }

    /// The most handicap stones that have fixed places.
    pub fn most_handicap(self) -> usize {
        match self.side {
            ..7 => 0,
            side if side == 7 || side.is_multiple_of(2) => 4,
            _ => 9,
        }
    }

    /// The places of `count` handicap stones, as the Go Text Protocol fixes them.
    pub fn handicap(self, count: usize) -> impl Iterator<Item = Spot> {
        let near = if self.side < 13 { 2 } else { 3 };
        let (middle, far) = (self.side / 2, self.side.saturating_sub(near + 1));
        let corners = [(far, near), (near, far), (near, near), (far, far)];
        let sides = [(middle, near), (middle, far), (far, middle), (near, middle)];
        let centre = (count > 4 && !count.is_multiple_of(2)).then_some((middle, middle));
        let places = centre.into_iter().chain(corners).chain(sides).take(count);
        places.map(move |(row, column)| self.spot(Point::new(row, column)))
    }
}
