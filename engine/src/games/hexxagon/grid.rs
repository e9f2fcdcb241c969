//! The hexagon: its cells, their names and their neighbours.
//!
//! Cells lie in lettered lines, and are numbered along each. A line takes `2 * side` bits, one more
//! than the longest needs, so a step in any direction is a shift that never wraps onto the board.

use std::ops::Range;

use super::cells::{Cell, Cells, Counts};

/// A step to each neighbour, in lines and in bits along a line, going round.
pub(super) const DIRECTIONS: [(isize, isize); 6] =
    [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];

/// The words that a set of cells needs on a hexagon of this side.
pub(super) const fn words_for(side: usize) -> usize {
    (2 * side * (2 * side - 2) + side).div_ceil(64)
}

#[derive(Debug)]
pub(super) struct Grid<const W: usize> {
    pub side: usize,
    /// Every cell, holes included.
    pub hexagon: Cells<W>,
    /// The cells one step and two steps from each.
    rings: Vec<[Cells<W>; 2]>,
}

impl<const W: usize> Grid<W> {
    pub fn new(side: usize) -> Self {
        assert!(words_for(side) <= W, "the hexagon does not fit");
        let mut grid = Self { side, hexagon: Cells::NONE, rings: Vec::new() };
        grid.hexagon = (0..grid.lines()).flat_map(|line| grid.line(line)).collect();
        let rings = |index| {
            let centre = Cells::only(Cell::new(index));
            let near = grid.beside(centre);
            [near, grid.beside(near) - near - centre]
        };
        grid.rings = (0..64 * W).map(rings).collect();
        grid
    }

    pub fn lines(&self) -> usize {
        2 * self.side - 1
    }

    pub fn stride(&self) -> usize {
        2 * self.side
    }

    /// How many cells shorter a line is than the middle one.
    pub fn shortfall(&self, line: usize) -> usize {
        line.abs_diff(self.side - 1)
    }

    fn bits_of(&self, line: usize) -> Range<usize> {
        let start = line * self.stride() + (self.side - 1).saturating_sub(line);
        start..start + self.lines() - self.shortfall(line)
    }

    pub fn line(&self, line: usize) -> impl ExactSizeIterator<Item = Cell> + use<W> {
        self.bits_of(line).map(Cell::new)
    }

    /// A cell's line and its place along it, both from 0.
    pub fn locate(&self, cell: Cell) -> (usize, usize) {
        let line = cell.index() / self.stride();
        (line, cell.index() - self.bits_of(line).start)
    }

    /// The cell this many lines, and bits along a line, from the centre.
    pub fn off_centre(&self, (lines, along): (isize, isize)) -> Cell {
        let middle = self.side as isize - 1;
        Cell::new(((middle + lines) * self.stride() as isize + middle + along) as usize)
    }

    pub fn letter(line: usize) -> char {
        char::from(b'a' + line as u8)
    }

    pub fn name(&self, cell: Cell) -> String {
        let (line, place) = self.locate(cell);
        format!("{}{}", Self::letter(line), place + 1)
    }

    /// Reads a name in lower case.
    pub fn named(&self, name: &str) -> Result<Cell, String> {
        let read = |line| Some((line, name.strip_prefix(Self::letter(line))?.parse::<u8>().ok()?));
        let Some((line, number)) = (0..self.lines()).find_map(read) else {
            let last = Self::letter(self.lines() - 1);
            return Err(format!("a cell is a letter from a to {last} and a number, such as b2"));
        };
        let cell = number.checked_sub(1).and_then(|place| self.line(line).nth(place.into()));
        cell.ok_or_else(|| {
            let (letter, length) = (Self::letter(line), self.line(line).len());
            format!("line {letter} runs from {letter}1 to {letter}{length}")
        })
    }

    #[inline]
    pub fn near(&self, cell: Cell) -> Cells<W> {
        self.rings[cell.index()][0]
    }

    #[inline]
    pub fn far(&self, cell: Cell) -> Cells<W> {
        self.rings[cell.index()][1]
    }

    #[inline]
    fn steps(&self, cells: Cells<W>) -> [Cells<W>; 6] {
        let [a, b] = cells.shifted(1);
        let [c, d] = cells.shifted(self.stride() - 1);
        let [e, f] = cells.shifted(self.stride());
        [a, b, c, d, e, f]
    }

    /// The cells next to any of these.
    #[inline]
    pub fn beside(&self, cells: Cells<W>) -> Cells<W> {
        let [a, b, c, d, e, f] = self.steps(cells);
        (a | b | c | d | e | f) & self.hexagon
    }

    /// How many of these lie next to each cell. Bits outside the hexagon get counts too.
    #[inline]
    pub fn neighbours(&self, cells: Cells<W>) -> Counts<W> {
        Counts::of(self.steps(cells))
    }
}
