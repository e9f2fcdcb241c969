//! A proof in constant time that the body lies on a tour: a cycle through the whole board.
//!
//! Make every row and column a one-way lane, so that traffic circles each 2x2 block anticlockwise.
//! A cell then has at most two exits. One leads to the next block and joins the two blocks. The
//! other stays in the block, and so builds a wall between them, from one post to the next; posts
//! stand where four blocks meet, and the whole rim is one post. The tours that keep to the lanes are
//! the spanning trees of the blocks, so a walk is part of one exactly when neither its joins nor
//! its walls form a ring. Both are connected, so a ring closes just when the walk comes back to a
//! block or post by another way than it last left it.
//!
//! An odd side's last row or column is a fixed detour from the blocks beside it.

use arrayvec::ArrayVec;

use super::grid::Direction::{Down, Left, Right, Up};
use super::grid::{Cell, Direction, Grid};

/// A step from one block to another, or from one post to another.
#[derive(Clone, Copy, Debug)]
struct Crossing {
    from: u16,
    to: u16,
    /// The 2x2 square between two blocks, by its top left cell, in which the step is made.
    junction: Cell,
}

/// A step along a lane.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub direction: Direction,
    crossing: Option<Crossing>,
}

/// A cell's one or two exits. Of a join and a wall, the join comes first.
#[inline]
pub fn exits(grid: Grid, cell: Cell) -> ArrayVec<Exit, 2> {
    let (block_rows, block_columns) = (grid.height / 2, grid.width / 2);
    let (row, column) = (usize::from(cell.row), usize::from(cell.column));
    let plain = |direction| Exit { direction, crossing: None };
    let only = |direction| ArrayVec::from_iter([plain(direction)]);
    match (row == 2 * block_rows, column == 2 * block_columns) {
        (true, true) => return only(Up),
        (true, false) if column % 2 == 0 => return only(Right),
        (true, false) if column + 2 == grid.width => return [plain(Right), plain(Up)].into(),
        (true, false) => return only(Up),
        (false, true) => return only([Left, Up][row % 2]),
        (false, false) => {}
    }
    let (inward, outward) =
        [[(Down, Left), (Left, Up)], [(Right, Down), (Up, Right)]][row % 2][column % 2];
    let Some(outside) = grid.step(cell, outward) else { return only(inward) };
    let block =
        |cell: Cell| usize::from(cell.row / 2) * block_columns + usize::from(cell.column / 2);
    let post = |cell: Cell| {
        let [row, column] = [cell.row, cell.column].map(|line| usize::from(line).div_ceil(2));
        let is_inner = (1..block_rows).contains(&row) && (1..block_columns).contains(&column);
        block_rows * block_columns + if is_inner { row * block_columns + column } else { 0 }
    };
    let inside = cell.towards(inward);
    let is_detour = usize::from(outside.row / 2) == block_rows
        || usize::from(outside.column / 2) == block_columns;
    // A wall from rim to rim would cut the board in two.
    if is_detour || post(cell) == post(inside) {
        return only(outward);
    }
    let junction =
        Cell { row: inside.row.min(outside.row), column: inside.column.min(outside.column) };
    let exit = |direction, from: usize, to: usize| Exit {
        direction,
        crossing: Some(Crossing { from: from as u16, to: to as u16, junction }),
    };
    [exit(outward, block(cell), block(outside)), exit(inward, post(cell), post(inside))].into()
}

/// The exit in this direction, unless that is against the lanes.
pub fn exit(grid: Grid, cell: Cell, direction: Direction) -> Option<Exit> {
    exits(grid, cell).into_iter().find(|exit| exit.direction == direction)
}

/// What a step does to the tree of blocks.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// It is the only exit, as along the rim.
    Nothing,
    /// It comes back along a join or a wall, beside an earlier step.
    Retraces,
    Joins,
    Walls,
}

/// When and where the walk last left a block or post.
#[derive(Clone, Copy, Debug, Default)]
struct Departure {
    time: u32,
    junction: Cell,
}

/// How much of a walk is part of a tour along the lanes. Times count its steps.
#[derive(Clone, Debug)]
pub struct Lanes {
    /// For each block, and then each post.
    departures: Vec<Departure>,
    now: u32,
    sound_since: u32,
}

/// What [`Lanes::retreat`] needs.
pub struct Undo {
    replaced: Option<(u16, Departure)>,
    sound_since: u32,
}

impl Lanes {
    /// The walk from the tail of `body` to its head.
    pub fn along(grid: Grid, body: &[Cell]) -> Self {
        let departures = vec![Departure::default(); Self::sites(grid)];
        let mut lanes = Self { departures, now: 0, sound_since: 0 };
        for pair in body.windows(2) {
            let direction = pair[0].direction_to(pair[1]).expect("a body is connected");
            lanes.advance(exit(grid, pair[0], direction));
        }
        lanes
    }

    fn sites(grid: Grid) -> usize {
        2 * (grid.height / 2) * (grid.width / 2)
    }

    pub fn bytes(grid: Grid) -> usize {
        Self::sites(grid) * size_of::<Departure>()
    }

    /// How many of the walk's last cells are part of one tour.
    pub fn sound_length(&self) -> usize {
        (self.now - self.sound_since) as usize + 1
    }

    /// The same after one more step; `None` is a step against the lanes. Some exit always adds one.
    #[inline]
    pub fn sound_length_after(&self, step: Option<Exit>) -> usize {
        (self.now + 1 - self.sound_since_after(step)) as usize + 1
    }

    #[inline]
    fn sound_since_after(&self, step: Option<Exit>) -> u32 {
        let Some(exit) = step else { return self.now + 1 };
        let ring = exit.crossing.map_or(0, |crossing| {
            let last = self.departures[usize::from(crossing.to)];
            if last.junction == crossing.junction { 0 } else { last.time }
        });
        self.sound_since.max(ring)
    }

    pub fn effect(&self, exit: Exit) -> Effect {
        let Some(Crossing { to, junction, .. }) = exit.crossing else { return Effect::Nothing };
        match usize::from(to) {
            site if self.departures[site].junction == junction => Effect::Retraces,
            site if site < self.departures.len() / 2 => Effect::Joins,
            _ => Effect::Walls,
        }
    }

    #[inline]
    pub fn advance(&mut self, step: Option<Exit>) -> Undo {
        let sound_since = self.sound_since;
        self.sound_since = self.sound_since_after(step);
        self.now += 1;
        let replaced =
            step.and_then(|exit| exit.crossing).map(|Crossing { from, junction, .. }| {
                let departure = Departure { time: self.now, junction };
                (from, std::mem::replace(&mut self.departures[usize::from(from)], departure))
            });
        Undo { replaced, sound_since }
    }

    /// Takes the last step back.
    pub fn retreat(&mut self, undo: Undo) {
        (self.now, self.sound_since) = (self.now - 1, undo.sound_since);
        if let Some((site, departure)) = undo.replaced {
            self.departures[usize::from(site)] = departure;
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.departures.copy_from_slice(&other.departures);
        (self.now, self.sound_since) = (other.now, other.sound_since);
    }
}
