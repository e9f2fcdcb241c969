//! Cells, directions and the board's edges.

use std::fmt;

use crate::protocol::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn sides(self) -> [Self; 2] {
        [self.turned(3), self.turned(1)]
    }

    /// The directions open to a snake with this heading, straight on first.
    pub fn onward(self) -> [Self; 3] {
        [self, self.turned(3), self.turned(1)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Cell {
    /// The next cell, which the caller knows to be on the board.
    pub fn towards(self, direction: Direction) -> Self {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
        Self {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(right),
        }
    }

    /// The steps to `other` on an empty board.
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.column.abs_diff(other.column))
    }

    /// `None` unless the two are neighbours.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let found = Direction::ALL.into_iter().find(|&direction| self.towards(direction) == other);
        found.filter(|_| self.distance(other) == 1)
    }

    pub fn point(self) -> Point {
        Point::new(self.row.into(), self.column.into())
    }
}

/// `row,column`, from 1.
impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Point { row, column } = self.point();
        write!(formatter, "{},{}", row + 1, column + 1)
    }
}

/// A board of 2 to 256 cells a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width + usize::from(cell.column)
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell { row: (index / self.width) as u8, column: (index % self.width) as u8 }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let row = move |row| (0..self.width).map(move |column| (row as u8, column as u8));
        (0..self.height).flat_map(row).map(|(row, column)| Cell { row, column })
    }

    /// Reads `row,column`, from 1.
    pub fn parse(self, text: &str) -> Option<Cell> {
        let (row, column) = text.split_once(',')?;
        let read = |text: &str, count| {
            let number: usize = text.parse().ok()?;
            (1..=count).contains(&number).then(|| (number - 1) as u8)
        };
        Some(Cell { row: read(row, self.height)?, column: read(column, self.width)? })
    }

    /// The next cell, unless a wall is in the way.
    pub fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let has_room = match direction {
            Direction::Up => cell.row > 0,
            Direction::Right => usize::from(cell.column) + 1 < self.width,
            Direction::Down => usize::from(cell.row) + 1 < self.height,
            Direction::Left => cell.column > 0,
        };
        has_room.then(|| cell.towards(direction))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(cell, direction))
    }

    /// The cell's place on a tour, which is the cell itself with one exception.
    ///
    /// With two odd sides no cycle visits every cell. There the bottom right corner and its
    /// diagonal neighbour are twins that share the corner's place: a tour may pass through either,
    /// so it still comes by every apple, and the last apple is eaten on the twin left over.
    pub fn place(self, cell: Cell) -> Cell {
        let corner = Cell { row: (self.height - 1) as u8, column: (self.width - 1) as u8 };
        let twin = Cell { row: corner.row - 1, column: corner.column - 1 };
        if self.area() % 2 == 1 && cell == twin { corner } else { cell }
    }

    /// By cell, the fewest steps from `origin`, or [`FAR`]. `allows` is asked about each step.
    pub fn distances(self, origin: Cell, allows: impl Fn(Cell, Direction) -> bool) -> Vec<u32> {
        let (mut distances, mut queue) = (vec![FAR; self.area()], Vec::with_capacity(self.area()));
        distances[self.index(origin)] = 0;
        queue.push(origin);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for direction in Direction::ALL {
                let Some(next) = self.step(cell, direction) else { continue };
                if distances[self.index(next)] == FAR && allows(cell, direction) {
                    distances[self.index(next)] = distances[self.index(cell)] + 1;
                    queue.push(next);
                }
            }
        }
        distances
    }
}

/// The distance of a cell that cannot be reached.
pub const FAR: u32 = 1 << 17;
