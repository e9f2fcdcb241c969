//! What the player knows: the numbers, the flags, and all that follows from one number or two.
//!
//! These deductions are kept up as cells open, so most moves need no solver. Flags play no part.

use std::ops::Index;

use super::grid::{Cell, Grid};
use crate::bits::members;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Unknown,
    /// Covered, and known to be safe.
    Safe,
    /// Covered, and known to be a mine.
    Mine,
    Open,
    Outside,
}

#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub status: Status,
    pub is_flagged: bool,
    /// What it shows, if it is open.
    pub number: u8,
    pub known_mines: u8,
    /// A bit for each direction of [`Grid::around`] in which the neighbour is unknown.
    pub unknown: u8,
    is_queued: bool,
}

impl Square {
    pub fn is_covered(self) -> bool {
        !matches!(self.status, Status::Open | Status::Outside)
    }

    /// Whether it is a number with unknown neighbours.
    pub fn is_clue(self) -> bool {
        self.status == Status::Open && self.unknown != 0
    }

    /// The mines among a number's unknown neighbours.
    pub fn need(self) -> i32 {
        i32::from(self.number) - i32::from(self.known_mines)
    }

    /// Its unknown neighbours as bits of an 8x8 window, in which it stands `down` and `right` of
    /// [`WINDOW_CENTRE`].
    fn window(self, down: isize, right: isize) -> u64 {
        let mask = u64::from(self.unknown);
        let rows = (mask & 7) | (mask & 8) << 5 | (mask & 16) << 6 | (mask >> 5) << 16;
        rows << (8 * (down + 2) + right + 2)
    }
}

/// Row 3, column 3.
const WINDOW_CENTRE: u64 = 1 << 27;

/// The number at this cell cannot be met.
#[derive(Clone, Copy, Debug)]
pub struct Contradiction(pub Cell);

#[derive(Clone, Debug)]
pub struct Field {
    pub(super) grid: Grid,
    squares: Vec<Square>,
    pub(super) opened: usize,
    pub(super) flags: usize,
    pub(super) unknown: usize,
    /// The mines in unknown cells. Only a false supposition makes it negative.
    pub(super) mines_left: isize,
    /// The cell of the last move.
    pub(super) latest: Option<Cell>,
    /// The mine that ended the game.
    pub(super) exploded: Option<Cell>,
    /// The cells found safe. Any but the last may have been opened since.
    safe: Vec<Cell>,
    /// Numbers to look at again.
    queue: Vec<Cell>,
}

impl Index<Cell> for Field {
    type Output = Square;

    fn index(&self, cell: Cell) -> &Square {
        &self.squares[cell]
    }
}

impl Field {
    pub(super) fn covered(grid: Grid, mines: usize) -> Self {
        let outside = Square {
            status: Status::Outside,
            is_flagged: false,
            number: 0,
            known_mines: 0,
            unknown: 0,
            is_queued: false,
        };
        let mut squares = vec![outside; grid.slots()];
        for cell in grid.cells() {
            squares[cell].status = Status::Unknown;
            for (direction, neighbour) in grid.around(cell).into_iter().enumerate() {
                squares[neighbour].unknown |= 0x80 >> direction;
            }
        }
        Self {
            grid,
            squares,
            opened: 0,
            flags: 0,
            unknown: grid.area(),
            mines_left: mines as isize,
            latest: None,
            exploded: None,
            safe: Vec::new(),
            queue: Vec::new(),
        }
    }

    pub(super) fn cells_with(&self, status: Status) -> impl Iterator<Item = Cell> + Clone {
        (0..self.squares.len()).filter(move |&cell| self[cell].status == status)
    }

    pub(super) fn covered_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.squares.len()).filter(|&cell| self[cell].is_covered())
    }

    pub(super) fn unknown_around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let around = self.grid.around(cell);
        members(self[cell].unknown.into()).map(move |direction| around[direction])
    }

    pub(super) fn numbers_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.grid.around(cell).into_iter().filter(|&other| self[other].status == Status::Open)
    }

    /// Whether a cell is unknown and no number touches it.
    pub(super) fn is_interior(&self, cell: Cell) -> bool {
        self[cell].status == Status::Unknown && self.numbers_around(cell).next().is_none()
    }

    /// Whether a covered cell is safe by the first click's rule or by the deductions so far.
    pub(super) fn is_known_safe(&self, cell: Cell) -> bool {
        self.opened == 0 || self[cell].status == Status::Safe
    }

    /// The covered cell that was last deduced to be safe.
    pub(super) fn deduced_safe(&self) -> Option<Cell> {
        self.safe.last().copied()
    }

    /// Whether it is plain already which number a covered cell would show.
    pub(super) fn is_mute(&self, cell: Cell) -> bool {
        let itself = if self[cell].status == Status::Unknown { WINDOW_CENTRE } else { 0 };
        let reach = self[cell].window(0, 0) | itself;
        reach == itself || self.clues_near(cell).any(|(_, window)| window == reach)
    }

    pub(super) fn set_flag(&mut self, cell: Cell, is_flagged: bool) {
        self.flags = self.flags + usize::from(is_flagged) - usize::from(self[cell].is_flagged);
        self.squares[cell].is_flagged = is_flagged;
    }

    /// Opens a covered cell. [`Self::deduce`] must follow, as it must [`Self::settle`].
    pub(super) fn reveal(&mut self, cell: Cell, number: u8) {
        if self[cell].status == Status::Unknown {
            self.leave_unknown(cell, false);
        }
        self.set_flag(cell, false);
        (self.squares[cell].status, self.squares[cell].number) = (Status::Open, number);
        self.opened += 1;
        self.enqueue(cell);
    }

    /// Records what an unknown cell holds.
    pub(super) fn settle(&mut self, cell: Cell, is_mine: bool) {
        self.leave_unknown(cell, is_mine);
        self.squares[cell].status = if is_mine { Status::Mine } else { Status::Safe };
        self.safe.extend((!is_mine).then_some(cell));
    }

    /// Ends the game on a mine, and shows them all.
    pub(super) fn explode(&mut self, cell: Cell, is_mine: &[bool]) {
        self.exploded = Some(cell);
        for mine in self.grid.cells().filter(|&cell| is_mine[cell]) {
            self.squares[mine].status = Status::Mine;
        }
    }

    /// What would follow if these unknown cells were mines or safe, unless that plainly cannot be.
    pub(super) fn supposing(&self, cells: impl IntoIterator<Item = (Cell, bool)>) -> Option<Self> {
        let mut supposed = self.clone();
        cells.into_iter().for_each(|(cell, is_mine)| supposed.settle(cell, is_mine));
        supposed.deduce().ok().map(|()| supposed)
    }

    /// Draws the conclusions from all changes since the last call.
    pub(super) fn deduce(&mut self) -> Result<(), Contradiction> {
        while let Some(clue) = self.queue.pop() {
            self.squares[clue].is_queued = false;
            let (need, room) = (self[clue].need(), self[clue].unknown.count_ones() as i32);
            if !(0..=room).contains(&need) {
                return Err(Contradiction(clue));
            }
            if need == 0 || need == room {
                self.unknown_around(clue).for_each(|cell| self.settle(cell, need > 0));
            } else if let Some((mines, safe)) = self.compare(clue) {
                for place in members(mines | safe) {
                    let (down, right) = (place as isize / 8 - 3, place as isize % 8 - 3);
                    self.settle(self.grid.offset(clue, down, right), mines >> place & 1 == 1);
                }
                self.enqueue(clue);
            }
        }
        while self.safe.last().is_some_and(|&cell| self[cell].status == Status::Open) {
            self.safe.pop();
        }
        Ok(())
    }

    /// The mines and the safe cells, in the window around `clue`, that it and one other clue give.
    /// If one needs more than the other by as many cells as it has to itself, those are mines, and
    /// the other's own are safe.
    fn compare(&self, clue: Cell) -> Option<(u64, u64)> {
        let ours = self[clue].window(0, 0);
        let overlaps = |&(_, theirs): &(Square, u64)| theirs & ours != 0 && theirs != ours;
        self.clues_near(clue).filter(overlaps).find_map(|(other, theirs)| {
            let (only_ours, only_theirs) = (ours & !theirs, theirs & !ours);
            let excess = self[clue].need() - other.need();
            if excess == only_ours.count_ones() as i32 {
                return Some((only_ours, only_theirs));
            }
            (-excess == only_theirs.count_ones() as i32).then_some((only_theirs, only_ours))
        })
    }

    /// The clues within two steps, each with its unknown neighbours in the window around `cell`.
    fn clues_near(&self, cell: Cell) -> impl Iterator<Item = (Square, u64)> {
        (0..25).filter_map(move |place| {
            let (down, right) = (place / 5 - 2, place % 5 - 2);
            let square = self[self.grid.offset(cell, down, right)];
            square.is_clue().then(|| (square, square.window(down, right)))
        })
    }

    fn leave_unknown(&mut self, cell: Cell, is_mine: bool) {
        self.unknown -= 1;
        self.mines_left -= isize::from(is_mine);
        for (direction, neighbour) in self.grid.around(cell).into_iter().enumerate() {
            let square = &mut self.squares[neighbour];
            square.unknown &= !(0x80 >> direction);
            square.known_mines += u8::from(is_mine);
            if square.status == Status::Open {
                self.enqueue(neighbour);
            }
        }
    }

    fn enqueue(&mut self, clue: Cell) {
        if !std::mem::replace(&mut self.squares[clue].is_queued, true) {
            self.queue.push(clue);
        }
    }
}
