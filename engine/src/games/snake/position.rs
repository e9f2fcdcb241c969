//! The snake, the apple, and the proof that the board can still be filled.

use std::collections::VecDeque;

use super::grid::{Cell, Direction, Grid};
use super::lanes::{self, Lanes};
use super::tour::{MENDING_STEPS, Tour};

/// The steps allowed, for each cell of the board, to find a tour afresh.
const FRESH_TOUR_STEPS: usize = 48;
/// While there is no proof, each move pays for this many cells' share of the next try.
const CELLS_PER_RETRY_MOVE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Wall,
    Body,
}

/// A digest of all that has happened in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Story(u64);

impl Story {
    pub fn then(self, event: usize) -> Self {
        Self((self.0.rotate_left(23) ^ (event as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

#[derive(Clone, Debug)]
pub struct Position {
    pub(super) grid: Grid,
    /// Up to a board's worth of the cells left since the apple came, then the body, tail first.
    trail: VecDeque<Cell>,
    length: usize,
    heading: Direction,
    occupied: Vec<bool>,
    apple: Option<Cell>,
    crash: Option<Crash>,
    /// The moves since the apple came.
    hunger: usize,
    story: Story,
    story_at_apple: Story,
    lanes: Lanes,
    /// Made only once the body leaves the lanes.
    tour: Option<Tour>,
}

impl Position {
    /// `body` is two or more distinct neighbouring cells, tail first. There is no apple yet.
    pub(super) fn new(grid: Grid, body: &[Cell]) -> Self {
        let [.., neck, head] = *body else { unreachable!("a snake has a neck") };
        let mut occupied = vec![false; grid.area()];
        body.iter().for_each(|&cell| occupied[grid.index(cell)] = true);
        let lanes = Lanes::along(grid, body);
        let steps = &mut fresh_tour_steps(grid);
        let tour = (lanes.sound_length() < body.len())
            .then(|| Tour::around(grid, body.iter().copied(), steps))
            .flatten();
        let story = body.iter().fold(Story::default(), |story, &cell| story.then(grid.index(cell)));
        Self {
            grid,
            trail: body.iter().copied().collect(),
            length: body.len(),
            heading: neck.direction_to(head).expect("a body is connected"),
            occupied,
            apple: None,
            crash: None,
            hunger: 0,
            story,
            story_at_apple: story,
            lanes,
            tour,
        }
    }

    /// The most that a position has on the heap.
    pub(super) fn heap_bytes(grid: Grid) -> usize {
        grid.area() * (2 * size_of::<Cell>() + 1) + Lanes::bytes(grid) + Tour::bytes(grid)
    }

    /// From the tail to the head.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.trail.range(self.trail.len() - self.length..).copied()
    }

    pub fn head(&self) -> Cell {
        self.trail[self.trail.len() - 1]
    }

    fn ahead_of_tail(&self, cells: usize) -> Cell {
        self.trail[self.trail.len() - self.length + cells]
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn heading(&self) -> Direction {
        self.heading
    }

    pub fn apple(&self) -> Option<Cell> {
        self.apple
    }

    pub fn crash(&self) -> Option<Crash> {
        self.crash
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        !self.occupied[self.grid.index(cell)]
    }

    /// All that the gate remembers of how the body came to be where it is.
    pub fn tour(&self) -> Option<&Tour> {
        self.tour.as_ref()
    }

    pub(super) fn hunger(&self) -> usize {
        self.hunger
    }

    pub(super) fn story(&self) -> Story {
        self.story
    }

    pub(super) fn story_at_apple(&self) -> Story {
        self.story_at_apple
    }

    /// The body when the apple came, unless that is too long ago.
    pub(super) fn body_at_apple(&self) -> Option<Vec<Cell>> {
        (self.hunger <= self.grid.area())
            .then(|| self.trail.range(..self.length).copied().collect())
    }

    pub(super) fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    /// By cell, the fewest steps from `origin` over free cells.
    pub(super) fn free_distances(&self, origin: Cell) -> Vec<u32> {
        self.grid.distances(origin, |cell, direction| self.is_free(cell.towards(direction)))
    }

    /// How far from the apple a move ends, were nothing in the way.
    pub(super) fn gap_after(&self, direction: Direction) -> u32 {
        self.apple.map_or(0, |apple| self.head().towards(direction).distance(apple))
    }

    /// Where a move takes the head.
    pub fn landing(&self, direction: Direction) -> Result<Cell, Crash> {
        let next = self.grid.step(self.head(), direction).ok_or(Crash::Wall)?;
        if self.is_free(next) || next == self.ahead_of_tail(0) {
            Ok(next)
        } else {
            Err(Crash::Body)
        }
    }

    /// The legal moves that do not crash.
    pub(super) fn open_moves(&self) -> impl Iterator<Item = Direction> {
        self.heading.onward().into_iter().filter(|&direction| self.landing(direction).is_ok())
    }

    pub(super) fn length_after(&self, next: Cell) -> usize {
        self.length + usize::from(self.apple == Some(next))
    }

    /// The body once the head is on `next`.
    pub(super) fn body_after(&self, next: Cell) -> impl Iterator<Item = Cell> {
        self.body().skip(usize::from(self.apple != Some(next))).chain([next])
    }

    pub(super) fn place_apple(&mut self, cell: Cell) {
        self.trail.drain(..self.trail.len() - self.length);
        self.story = self.story.then(Direction::ALL.len() + self.grid.index(cell));
        (self.apple, self.hunger, self.story_at_apple) = (Some(cell), 0, self.story);
    }

    pub(super) fn advance(&mut self, direction: Direction) {
        self.heading = direction;
        let next = match self.landing(direction) {
            Ok(next) => next,
            Err(crash) => return self.crash = Some(crash),
        };
        let exit = lanes::exit(self.grid, self.head(), direction);
        let keeps_lanes = self.lanes.sound_length_after(exit) >= self.length_after(next);
        self.tour = match self.tour.take() {
            Some(tour) => self.mended(tour, next).0,
            None if keeps_lanes => None,
            None => self.fresh_tour(next).0,
        };
        self.lanes.advance(exit);
        if self.apple == Some(next) {
            (self.apple, self.length) = (None, self.length + 1);
        } else {
            let tail = self.grid.index(self.ahead_of_tail(0));
            self.occupied[tail] = false;
            self.hunger += 1;
            if self.hunger > self.grid.area() {
                self.trail.pop_front();
            }
        }
        self.occupied[self.grid.index(next)] = true;
        self.trail.push_back(next);
        self.story = self.story.then(direction as usize);
    }

    /// Whether the body is known to lie on a tour.
    pub fn is_proved(&self) -> bool {
        self.tour.is_some() || self.lanes.sound_length() >= self.length
    }

    /// How many of the head's last cells lie on one tour along the lanes after a move.
    pub(super) fn sound_length_after(&self, direction: Direction) -> usize {
        self.lanes.sound_length_after(lanes::exit(self.grid, self.head(), direction))
    }

    /// Whether the position after a move that does not crash is proved, and the steps that it took
    /// to tell.
    pub(super) fn stays_proved(&self, direction: Direction) -> (bool, usize) {
        let next = self.head().towards(direction);
        if self.sound_length_after(direction) >= self.length_after(next) {
            return (true, 0);
        }
        let (tour, steps) = match &self.tour {
            Some(tour) if self.follows(tour, next) => return (true, 0),
            Some(tour) => self.mended(tour.clone(), next),
            None => self.fresh_tour(next),
        };
        (tour.is_some(), steps)
    }

    /// In a proved position, a move that keeps the proof. Such moves reach the apple within three laps.
    pub(super) fn touring_move(&self) -> Option<Direction> {
        let stays_on_tour = |&direction: &Direction| match &self.tour {
            Some(tour) => self.follows(tour, self.head().towards(direction)),
            None => self.sound_length_after(direction) > self.lanes.sound_length(),
        };
        let moves = self.open_moves().filter(stays_on_tour).filter(|_| self.is_proved());
        moves.min_by_key(|&direction| self.gap_after(direction))
    }

    /// Whether `next` is the tour's next cell. An apple on the twin of the tail's cell has to wait,
    /// unless it is the last.
    fn follows(&self, tour: &Tour, next: Cell) -> bool {
        let must_wait = self.apple == Some(next) && self.length + 1 < self.grid.area();
        tour.leads(self.head(), next) && (tour.is_ahead(next) || !must_wait)
    }

    fn mended(&self, mut tour: Tour, next: Cell) -> (Option<Tour>, usize) {
        if self.apple != Some(next) {
            tour.release(self.ahead_of_tail(0), self.ahead_of_tail(1));
        }
        let mut steps = MENDING_STEPS;
        (tour.extend(self.head(), next, &mut steps).map(|()| tour), MENDING_STEPS - steps)
    }

    /// Tries on leaving the lanes, and now and then while there is no proof.
    fn fresh_tour(&self, next: Cell) -> (Option<Tour>, usize) {
        let interval = self.grid.area().div_ceil(CELLS_PER_RETRY_MOVE);
        if self.is_proved() || (self.hunger + 1).is_multiple_of(interval) {
            self.tour_after(next)
        } else {
            (None, 0)
        }
    }

    /// Looks afresh for a tour that holds the body once the head is on `next`.
    pub(super) fn tour_after(&self, next: Cell) -> (Option<Tour>, usize) {
        let mut steps = fresh_tour_steps(self.grid);
        let tour = Tour::around(self.grid, self.body_after(next), &mut steps);
        (tour, fresh_tour_steps(self.grid) - steps)
    }
}

pub(super) fn fresh_tour_steps(grid: Grid) -> usize {
    MENDING_STEPS + FRESH_TOUR_STEPS * grid.area()
}
