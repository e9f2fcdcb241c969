//! The proof for a body that ignores the lanes: a tour that is written out, and mended as it moves.
//!
//! A tour is a set of links between neighbours, two at each cell. Those from the tail to the head
//! are pinned. To take in a new link, others are swapped along a short alternating path until every
//! cell has two again, and any loops that this splits off are spliced back.
//!
//! Failing that, the head may skip ahead, and the stretch that it skips is pinned until the tail has
//! passed. That is safe too: the next cell of the tour is always free or the tail's, and a snake that
//! keeps taking it is rid of its gaps after one length.

use arrayvec::ArrayVec;

use super::grid::{Cell, Direction, Grid};
use super::lanes;

/// About the most cells that one move's mending visits, whatever the board or the snake.
pub const MENDING_STEPS: usize = 32_768;
/// The most cells searched for an alternating path, and the most swaps on one.
const SEARCHED: usize = 96;
const SWAPS: usize = 12;
/// Longer skips would be as safe, but what they pin takes away about as much freedom as they give.
const LONGEST_SKIP: usize = 2;

/// A cell's links and pins have a bit for each direction.
const LINKS: u16 = 0xf;
const PIN_SHIFT: u16 = 4;
/// Set only while a method runs.
const MARK: u16 = 1 << 8;

/// One end of each link that a mending changed, so every loop passes through one.
type Seams = ArrayVec<Cell, { SWAPS + 1 }>;

/// The links that a mending has added or removed: two for the head, two a swap and four a splice.
type Changes = ArrayVec<(Cell, Direction), { 2 + 6 * SWAPS }>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tour {
    grid: Grid,
    cells: Vec<u16>,
}

fn bit(direction: Direction) -> u16 {
    1 << direction as u16
}

fn directions(bits: u16) -> impl Iterator<Item = Direction> {
    Direction::ALL.into_iter().filter(move |&direction| bits & bit(direction) != 0)
}

fn first(bits: u16) -> Direction {
    Direction::ALL[bits.trailing_zeros() as usize]
}

impl Tour {
    /// Looks for a tour that holds `body`. Here and below, `steps` is the work still allowed.
    pub(super) fn around(
        grid: Grid,
        mut body: impl Iterator<Item = Cell>,
        steps: &mut usize,
    ) -> Option<Self> {
        let mut tour = Self { grid, cells: vec![0; grid.area()] };
        *steps = steps.saturating_sub(grid.area());
        // Each block joins the one to its left or above it, along the rounder of its row and column.
        // Most branches of that tree are small, and so are the loops that a mending splits off.
        for cell in grid.cells().filter(|&cell| grid.place(cell) == cell) {
            let exits = lanes::exits(grid, cell);
            let (way, next) = (exits[0].direction, cell.towards(exits[0].direction));
            let [row, column] = [cell.row.max(next.row), cell.column.max(next.column)]
                .map(|line| (line / 2).trailing_zeros());
            // In an odd last row, the first exit is the one to the corner.
            let joins = matches!(way, Direction::Left | Direction::Right) == (row >= column)
                || usize::from(cell.row / 2) == grid.height / 2;
            tour.toggle(cell, exits[if joins { 0 } else { exits.len() - 1 }].direction, 0);
        }
        let tail = body.next()?;
        body.try_fold(tail, |head, next| tour.extend(head, next, steps).map(|()| next))?;
        Some(tour)
    }

    pub(super) fn bytes(grid: Grid) -> usize {
        grid.area() * size_of::<u16>()
    }

    /// Whether the tour, as it stands, goes on from the head to `next`.
    pub(super) fn leads(&self, head: Cell, next: Cell) -> bool {
        self.link(head, next).is_some_and(|(head, way)| self.loose(head) & bit(way) != 0)
    }

    /// Whether `cell` is outside the stretch from the tail to the head.
    pub(super) fn is_ahead(&self, cell: Cell) -> bool {
        self.pins(self.grid.place(cell)) == 0
    }

    /// Frees the links from the tail to `next`, to which it is moving.
    pub(super) fn release(&mut self, tail: Cell, next: Cell) {
        let mut cell = self.grid.place(tail);
        while cell != self.grid.place(next) {
            let way = first(self.pins(cell));
            self.toggle(cell, way, PIN_SHIFT);
            cell = cell.towards(way);
        }
    }

    /// Pins the way from the head to `next`, if it can.
    pub(super) fn extend(&mut self, head: Cell, next: Cell, steps: &mut usize) -> Option<()> {
        if !self.is_ahead(next) {
            return None;
        }
        let Some((from, way)) = self.link(head, next) else { return self.skip(head, next) };
        self.toggle(from, way, PIN_SHIFT);
        let mut changes = Changes::new();
        if self.at(from) & bit(way) != 0 || self.mend(from, way, &mut changes, steps).is_some() {
            return Some(());
        }
        changes.iter().for_each(|&(cell, way)| self.toggle(cell, way, 0));
        self.toggle(from, way, PIN_SHIFT);
        self.skip(head, next)
    }

    fn skip(&mut self, head: Cell, next: Cell) -> Option<()> {
        let (head, next) = (self.grid.place(head), self.grid.place(next));
        let mut link = (head, first(self.loose(head)));
        let skipped =
            self.links_from(link).take(LONGEST_SKIP + 2).position(|link| link.0 == next)?;
        for _ in 0..skipped {
            self.toggle(link.0, link.1, PIN_SHIFT);
            link = self.follow(link);
        }
        Some(())
    }

    /// Makes a link of a pin that has none.
    fn mend(
        &mut self,
        head: Cell,
        way: Direction,
        changes: &mut Changes,
        steps: &mut usize,
    ) -> Option<()> {
        let old = first(self.loose(head));
        self.change(head, way, changes);
        self.change(head, old, changes);
        let seams = self.rebalance(head.towards(way), head.towards(old), changes, steps)?;
        // A joint in front of the head would have to be cut again at the next move.
        let demerit = |cell: Cell| {
            (cell.distance(head.towards(way)) < cell.distance(head), cell.distance(head))
        };
        while let Some(stray) = self.stray_loop(&seams, steps)? {
            self.splice(stray, demerit, changes, steps)?;
        }
        Some(())
    }

    /// A step between two cells as a link between their places, if it is one.
    fn link(&self, from: Cell, to: Cell) -> Option<(Cell, Direction)> {
        let from = self.grid.place(from);
        Some((from, from.direction_to(self.grid.place(to))?))
    }

    fn at(&self, cell: Cell) -> u16 {
        self.cells[self.grid.index(cell)]
    }

    fn pins(&self, cell: Cell) -> u16 {
        self.at(cell) >> PIN_SHIFT & LINKS
    }

    /// The cell's links that are not pinned.
    fn loose(&self, cell: Cell) -> u16 {
        self.at(cell) & !self.pins(cell) & LINKS
    }

    fn is_marked(&self, cell: Cell) -> bool {
        self.at(cell) & MARK != 0
    }

    fn flip(&mut self, cell: Cell, bits: u16) {
        self.cells[self.grid.index(cell)] ^= bits;
    }

    /// Adds or removes a link, or with [`PIN_SHIFT`] its pin.
    fn toggle(&mut self, cell: Cell, way: Direction, shift: u16) {
        self.flip(cell, bit(way) << shift);
        self.flip(cell.towards(way), bit(way.opposite()) << shift);
    }

    fn change(&mut self, cell: Cell, way: Direction, changes: &mut Changes) {
        self.toggle(cell, way, 0);
        changes.push((cell, way));
    }

    fn links_from(&self, link: (Cell, Direction)) -> impl Iterator<Item = (Cell, Direction)> {
        std::iter::successors(Some(link), |&link| Some(self.follow(link)))
    }

    /// Takes a link, and gives the cell reached with its other link.
    fn follow(&self, (cell, way): (Cell, Direction)) -> (Cell, Direction) {
        let next = cell.towards(way);
        (next, first(self.at(next) & LINKS & !bit(way.opposite())))
    }

    /// Passes the third link of `crowded` along until it makes up for the one that `short` lacks.
    fn rebalance(
        &mut self,
        crowded: Cell,
        short: Cell,
        changes: &mut Changes,
        steps: &mut usize,
    ) -> Option<Seams> {
        /// How a cell came by a third link: an earlier one dropped a link, whose other end took this.
        #[derive(Clone, Copy)]
        struct Swap {
            earlier: usize,
            dropped: Direction,
            taken: Direction,
        }
        let mut reached = ArrayVec::<(Cell, Option<Swap>), SEARCHED>::from_iter([(crowded, None)]);
        self.flip(crowded, MARK);
        'search: for earlier in 0.. {
            let Some(&(cell, _)) = reached.get(earlier) else { break };
            for dropped in directions(self.loose(cell)) {
                let middle = cell.towards(dropped);
                for taken in directions(!self.at(middle)) {
                    let next = self.grid.step(middle, taken).filter(|&next| !self.is_marked(next));
                    let Some(next) = next else { continue };
                    reached.push((next, Some(Swap { earlier, dropped, taken })));
                    self.flip(next, MARK);
                    if next == short || reached.is_full() {
                        break 'search;
                    }
                }
            }
        }
        reached.iter().for_each(|&(cell, _)| self.flip(cell, MARK));
        *steps = steps.saturating_sub(4 * reached.len());

        let (_, mut last) = *reached.last().filter(|last| last.0 == short)?;
        let mut seams = Seams::from_iter([short]);
        while let Some(Swap { earlier, dropped, taken }) = last {
            let (cell, swap) = reached[earlier];
            seams.try_push(cell).ok()?;
            self.change(cell, dropped, changes);
            self.change(cell.towards(dropped), taken, changes);
            last = swap;
        }
        Some(seams)
    }

    /// A cell on a loop that has split off, if any has. The stretches between the seams are walked
    /// side by side, so that the longest need not be finished.
    fn stray_loop(&mut self, seams: &Seams, steps: &mut usize) -> Option<Option<Cell>> {
        let mut loops: ArrayVec<usize, { SWAPS + 1 }> = (0..seams.len()).collect();
        let mut walkers = ArrayVec::<_, { 2 * (SWAPS + 1) }>::new();
        for (origin, &seam) in seams.iter().enumerate() {
            walkers.extend(directions(self.at(seam)).map(|way| (origin, (seam, way))));
            self.flip(seam, MARK);
        }
        while walkers.len() > 2 && *steps > 0 {
            *steps = steps.saturating_sub(walkers.len());
            walkers.retain(|(origin, walker)| {
                *walker = self.follow(*walker);
                let has_arrived = self.is_marked(walker.0);
                if has_arrived {
                    let met = seams.iter().position(|&seam| seam == walker.0);
                    let (old, new) = (loops[met.expect("only seams are marked")], loops[*origin]);
                    loops.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
                }
                !has_arrived
            });
        }
        seams.iter().for_each(|&seam| self.flip(seam, MARK));
        let longest = loops[walkers.first().map_or(0, |walker| walker.0)];
        let stray = loops.iter().position(|&label| label != longest).map(|stray| seams[stray]);
        (walkers.len() <= 2).then_some(stray)
    }

    /// Joins the loop through `start` to another, where loose links of the two run side by side.
    fn splice(
        &mut self,
        start: Cell,
        demerit: impl Fn(Cell) -> (bool, u32),
        changes: &mut Changes,
        steps: &mut usize,
    ) -> Option<()> {
        let length = self.flip_marks(start);
        *steps = steps.saturating_sub(3 * length);
        let mut joint = None;
        for (cell, way) in self.links_from((start, first(self.at(start)))).take(length) {
            let is_loose = |cell| self.loose(cell) & bit(way) != 0;
            let is_partner = |beside| !self.is_marked(beside) && is_loose(beside);
            let fits = |&side: &_| self.grid.step(cell, side).is_some_and(is_partner);
            let is_better = joint.is_none_or(|(best, _, _)| demerit(cell) < demerit(best));
            if is_better && is_loose(cell) {
                joint = way.sides().into_iter().find(fits).map(|side| (cell, way, side)).or(joint);
            }
        }
        self.flip_marks(start);
        let (cell, way, side) = joint?;
        for (along, across) in [(way, side), (side, way)] {
            self.change(cell, along, changes);
            self.change(cell.towards(across), along, changes);
        }
        Some(())
    }

    /// Marks or unmarks the loop through `start`, and gives its length.
    fn flip_marks(&mut self, start: Cell) -> usize {
        let (mut link, mut length) = ((start, first(self.at(start))), 0);
        while length == 0 || link.0 != start {
            self.flip(link.0, MARK);
            (link, length) = (self.follow(link), length + 1);
        }
        length
    }
}
