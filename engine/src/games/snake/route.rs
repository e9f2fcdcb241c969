//! Routes to the apple on which the body never leaves a tour along the lanes.
//!
//! A beam search takes all its walkers forward one step at a time. Each has its own record of the
//! lanes, so it knows exactly what its earlier steps and the retreating tail allow.

use super::grid::{Cell, Direction, Grid};
use super::lanes::{self, Effect, Exit, Lanes};
use super::rules::CELLS_PER_UNIT;
use crate::worker::{Interrupted, Worker};

/// What a step that is still to be made is taken to cost. The other costs were tuned against it by
/// self-play. They favour steps beside the rim and the body, which leave the free cells in one
/// compact piece and so bring later apples nearer.
const STEP: u32 = 100;
const FIXED_STEP: u32 = 30;
const RETRACING_STEP: u32 = 85;
const JOINING_STEP: u32 = 145;
const WALLING_STEP: u32 = 185;
/// Taken off for a neighbour at the head. It falls to nothing at the tail, which will soon be gone.
const SHELTER: usize = 105;
const CHEAPEST_STEP: u32 = 20;
/// How much dearer than the best a route may be, and still be kept.
const SLACK: u32 = 12 * STEP;
/// The steps beyond the estimate over which a beam's nodes are spread.
const EXPECTED_DETOUR: u64 = 32;
/// The bytes of a walker that can be copied in one unit of work.
const BYTES_PER_UNIT: usize = 4096;

#[derive(Clone, Debug)]
pub struct Route {
    pub steps: Vec<Direction>,
    pub cost: u32,
}

struct Walker {
    lanes: Lanes,
    head: Cell,
    cost: u32,
    /// Its last step, in the planner's `steps`.
    last: Option<u32>,
}

/// A step that a walker could take.
#[derive(Clone, Copy)]
struct Stride {
    walker: usize,
    exit: Exit,
    head: Cell,
    cost: u32,
    /// With the estimate for the rest of the way.
    outlook: u32,
}

pub struct Planner {
    grid: Grid,
    lanes: Lanes,
    head: Cell,
    length: usize,
    apple: Cell,
    /// By cell, an estimate of the steps to the apple.
    remaining: Vec<u32>,
    /// By cell, what the body beside it takes off a step's cost.
    shelter: Vec<u16>,
    /// Every walker's steps, each with the one before it.
    steps: Vec<(Direction, Option<u32>)>,
}

impl Planner {
    /// `None` unless `body`, which is tail first, keeps to the lanes.
    pub fn new(grid: Grid, body: &[Cell], apple: Cell) -> Option<Self> {
        let (lanes, head, length) = (Lanes::along(grid, body), *body.last()?, body.len());
        if lanes.sound_length() < length {
            return None;
        }
        let (mut is_blocked, mut shelter) = (vec![false; grid.area()], vec![0; grid.area()]);
        for (&cell, leaves) in body.iter().zip(1..) {
            is_blocked[grid.index(cell)] = leaves > cell.distance(head) && cell != head;
            let share = (SHELTER * leaves as usize / length) as u16;
            grid.neighbours(cell).for_each(|beside| shelter[grid.index(beside)] += share);
        }
        let remaining = grid.distances(apple, |cell, direction| {
            let before = cell.towards(direction);
            !is_blocked[grid.index(before)]
                && lanes::exit(grid, before, direction.opposite()).is_some()
        });
        Some(Self { grid, lanes, head, length, apple, remaining, shelter, steps: Vec::new() })
    }

    fn remaining(&self, cell: Cell) -> u32 {
        self.remaining[self.grid.index(cell)]
    }

    /// One or more routes, the best first. None is longer than the board's area.
    pub fn routes(mut self, nodes: u64, worker: &mut Worker) -> Result<Vec<Route>, Interrupted> {
        let grid = self.grid;
        worker.spend((4 * grid.area() / CELLS_PER_UNIT) as u64)?;
        let mut routes = vec![self.cautious_route(worker)?];
        let mut bound = routes[0].cost + SLACK;

        let node_cost = 1 + (Lanes::bytes(grid) / BYTES_PER_UNIT) as u64;
        let mut nodes_left = nodes / node_cost;
        let mut walkers =
            vec![Walker { lanes: self.lanes.clone(), head: self.head, cost: 0, last: None }];
        let (mut strides, mut spare, mut visited) = (Vec::new(), Vec::new(), vec![0; grid.area()]);
        for depth in 1..=grid.area() {
            strides.clear();
            for (index, walker) in walkers.iter().enumerate() {
                self.add_strides(index, walker, &mut strides);
            }
            strides.sort_by_key(|stride| stride.outlook);
            let Some(best) = strides.first() else { break };
            let depth_left =
                u64::from(self.remaining(best.head)).min(grid.area() as u64) + EXPECTED_DETOUR;
            let (width, mut kept) = ((nodes_left / depth_left).max(1) as usize, 0);
            // Only the cheapest walker on a cell goes on, so the beam is never wider than the board.
            strides.retain(|stride| {
                let is_first =
                    std::mem::replace(&mut visited[grid.index(stride.head)], depth) != depth;
                if !is_first || stride.outlook > bound {
                    return false;
                }
                if stride.head == self.apple {
                    let steps = self.steps_to(walkers[stride.walker].last, stride.exit.direction);
                    routes.push(Route { steps, cost: stride.cost });
                    bound = bound.min(stride.cost + SLACK);
                    return false;
                }
                kept += 1;
                kept <= width
            });
            worker.spend(node_cost * strides.len() as u64)?;
            nodes_left = nodes_left.saturating_sub(strides.len() as u64);
            walkers = self.take_strides(walkers, &mut strides, &mut spare);
        }
        routes.retain(|route| route.cost <= bound);
        routes.sort_by_key(|route| route.cost);
        Ok(routes)
    }

    /// The route of a snake whose tail stands still. It cannot circle, so it always arrives.
    fn cautious_route(&self, worker: &mut Worker) -> Result<Route, Interrupted> {
        let (mut lanes, mut head) = (self.lanes.clone(), self.head);
        let mut route = Route { steps: Vec::new(), cost: 0 };
        while head != self.apple {
            worker.spend(1)?;
            let exits = lanes::exits(self.grid, head);
            let is_sound =
                |exit: &&Exit| lanes.sound_length_after(Some(**exit)) > lanes.sound_length();
            let nearest = exits
                .iter()
                .filter(is_sound)
                .min_by_key(|exit| self.remaining(head.towards(exit.direction)));
            let exit = *nearest.expect("a tour goes on");
            head = head.towards(exit.direction);
            route.cost += self.cost(&lanes, exit, head);
            route.steps.push(exit.direction);
            lanes.advance(Some(exit));
        }
        Ok(route)
    }

    fn add_strides(&self, index: usize, walker: &Walker, strides: &mut Vec<Stride>) {
        for exit in lanes::exits(self.grid, walker.head) {
            let head = walker.head.towards(exit.direction);
            let length = self.length + usize::from(head == self.apple);
            if walker.lanes.sound_length_after(Some(exit)) >= length {
                let cost = walker.cost + self.cost(&walker.lanes, exit, head);
                let outlook = cost + STEP * self.remaining(head);
                strides.push(Stride { walker: index, exit, head, cost, outlook });
            }
        }
    }

    /// The cost of taking `exit` to `head`.
    fn cost(&self, lanes: &Lanes, exit: Exit, head: Cell) -> u32 {
        let bare = match lanes.effect(exit) {
            Effect::Nothing => FIXED_STEP,
            Effect::Retraces => RETRACING_STEP,
            Effect::Joins => JOINING_STEP,
            Effect::Walls => WALLING_STEP,
        };
        bare.saturating_sub(self.shelter[self.grid.index(head)].into()).max(CHEAPEST_STEP)
    }

    /// The walkers after these strides. A record of the lanes is copied only where a walker forks.
    fn take_strides(
        &mut self,
        walkers: Vec<Walker>,
        strides: &mut [Stride],
        spare: &mut Vec<Lanes>,
    ) -> Vec<Walker> {
        strides.sort_by_key(|stride| stride.walker);
        let (mut moved, mut strides) =
            (Vec::with_capacity(strides.len()), strides.iter().peekable());
        for (index, walker) in walkers.into_iter().enumerate() {
            let mut own = || strides.next_if(|stride| stride.walker == index);
            let mut take = |mut lanes: Lanes, stride: &Stride| {
                lanes.advance(Some(stride.exit));
                let last = Some(self.steps.len() as u32);
                self.steps.push((stride.exit.direction, walker.last));
                moved.push(Walker { lanes, head: stride.head, cost: stride.cost, last });
            };
            let (first, second) = (own(), own());
            if let Some(stride) = second {
                let mut lanes = spare.pop().unwrap_or_else(|| walker.lanes.clone());
                lanes.copy_from(&walker.lanes);
                take(lanes, stride);
            }
            match first {
                Some(stride) => take(walker.lanes, stride),
                None => spare.push(walker.lanes),
            }
        }
        moved
    }

    fn steps_to(&self, before: Option<u32>, last: Direction) -> Vec<Direction> {
        let earlier = |&(_, before): &(_, Option<u32>)| Some(self.steps[before? as usize]);
        let mut steps: Vec<_> =
            std::iter::successors(Some((last, before)), earlier).map(|step| step.0).collect();
        steps.reverse();
        steps
    }
}
