//! Sorts the unknown cells next to numbers into groups and regions, in the order of the sweep.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::games::minesweeper::field::Field;
use crate::games::minesweeper::grid::Cell;

/// The most clues that a sweep can have begun and not finished.
const LANES: usize = 32;

/// A clue, as one group meets it.
#[derive(Clone, Copy)]
pub struct Touch {
    /// Where the sweep keeps the mines that the clue has so far.
    pub lane: u8,
    pub need: u8,
    /// Its cells in later groups.
    pub room: u8,
}

/// Cells that touch the same clues, so that only their number of mines matters.
pub struct Group {
    pub cells: ArrayVec<Cell, 8>,
    pub touches: ArrayVec<Touch, 8>,
}

/// Groups that are linked by clues.
pub struct Region {
    pub groups: Range<usize>,
    /// Whether it ran out of lanes, and so cannot be swept.
    pub is_too_wide: bool,
}

#[derive(Default)]
pub struct Frontier {
    pub groups: Vec<Group>,
    pub regions: Vec<Region>,
    /// How many unknown cells are in no group.
    pub interior: usize,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// An unknown cell is in a group, or a clue has been begun.
    is_met: bool,
    lane: u8,
    /// A clue's cells that are in no group yet.
    room: u8,
}

struct Walk<'f> {
    field: &'f Field,
    frontier: Frontier,
    marks: Vec<Mark>,
    /// The clues that were begun, and not yet taken up.
    begun: Vec<Cell>,
    busy_lanes: u32,
    is_too_wide: bool,
}

impl Frontier {
    pub fn of(field: &Field) -> Self {
        let groups = Vec::with_capacity(64);
        let frontier = Self { groups, interior: field.unknown, ..Self::default() };
        let marks = vec![Mark::default(); field.grid.slots()];
        let begun = Vec::with_capacity(LANES);
        let mut walk = Walk { field, frontier, marks, begun, busy_lanes: 0, is_too_wide: false };
        for cell in 0..field.grid.slots() {
            if field[cell].is_clue() && !walk.marks[cell].is_met {
                walk.add_region(cell);
            }
        }
        walk.frontier
    }
}

impl Walk<'_> {
    fn add_region(&mut self, first: Cell) {
        let start = self.frontier.groups.len();
        (self.busy_lanes, self.is_too_wide) = (0, false);
        self.finish(first);
        // Taking up the clue that is nearest to finished keeps few of them open at a time.
        while let Some(place) = (0..self.begun.len())
            .rev()
            .take(LANES)
            .min_by_key(|&at| self.marks[self.begun[at]].room)
        {
            let clue = self.begun.remove(place);
            if self.marks[clue].room > 0 {
                self.finish(clue);
            }
        }
        let groups = start..self.frontier.groups.len();
        self.frontier.regions.push(Region { groups, is_too_wide: self.is_too_wide });
    }

    /// Groups the rest of a clue's cells.
    fn finish(&mut self, clue: Cell) {
        let mut alike = ArrayVec::<(ArrayVec<Cell, 8>, ArrayVec<Cell, 8>), 8>::new();
        for cell in self.field.unknown_around(clue) {
            if std::mem::replace(&mut self.marks[cell].is_met, true) {
                continue;
            }
            let clues: ArrayVec<_, 8> = self.field.numbers_around(cell).collect();
            match alike.iter_mut().find(|(theirs, _)| *theirs == clues) {
                Some((_, cells)) => cells.push(cell),
                None => alike.push((clues, [cell].into_iter().collect())),
            }
        }
        for (clues, cells) in alike {
            let touches: ArrayVec<_, 8> =
                clues.iter().map(|&clue| self.touch(clue, cells.len() as u8)).collect();
            for finished in touches.iter().filter(|touch| touch.room == 0) {
                self.busy_lanes &= !(1 << finished.lane);
            }
            self.frontier.interior -= cells.len();
            self.frontier.groups.push(Group { cells, touches });
        }
    }

    fn touch(&mut self, clue: Cell, cells: u8) -> Touch {
        let (square, mark) = (self.field[clue], &mut self.marks[clue]);
        if !mark.is_met {
            self.is_too_wide |= self.busy_lanes == u32::MAX;
            let lane = (self.busy_lanes.trailing_ones() as usize % LANES) as u8;
            *mark = Mark { is_met: true, lane, room: square.unknown.count_ones() as u8 };
            self.busy_lanes |= 1 << lane;
            self.begun.push(clue);
        }
        mark.room -= cells;
        Touch { lane: mark.lane, need: square.need() as u8, room: mark.room }
    }
}
