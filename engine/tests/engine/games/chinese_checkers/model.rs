//! Chinese checkers on a plain map of holes, written from the rules and sharing nothing with the
//! engine.

use std::collections::{BTreeMap, BTreeSet};

use grounded_decision_engine::games::chinese_checkers::Options;

/// Its row, and its distance from the left edge in half holes.
pub type Spot = (i32, i32);
pub type Move = (Spot, Spot);

const ROW_LENGTHS: [i32; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
const WAYS: [Spot; 6] = [(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)];
/// Clockwise from the bottom.
const TIPS: [Spot; 6] = [(16, 12), (12, 0), (4, 0), (0, 12), (4, 24), (12, 24)];

fn row(row: i32) -> impl Iterator<Item = Spot> {
    let length = ROW_LENGTHS[row as usize];
    (0..length).map(move |place| (row, 13 - length + 2 * place))
}

fn apart(a: Spot, b: Spot) -> i32 {
    let (down, across) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    down + (across - down).max(0) / 2
}

fn along(spot: Spot, way: Spot, times: i32) -> Spot {
    (spot.0 + times * way.0, spot.1 + times * way.1)
}

pub fn name((from, to): Move) -> String {
    [from, to].map(|(row, x)| format!("{}{}", (b'a' + x as u8 / 2) as char, row + 1)).join("-")
}

/// Everything that `next` leads to from `start`, and `start`.
fn closure(start: Spot, next: impl Fn(Spot, Spot) -> Vec<Spot>) -> BTreeSet<Spot> {
    let (mut found, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(spot) = open.pop() {
        open.extend(WAYS.iter().flat_map(|&way| next(spot, way)).filter(|&new| found.insert(new)));
    }
    found
}

#[derive(Clone)]
pub struct Model {
    options: Options,
    pub holes: BTreeMap<Spot, Option<usize>>,
    /// By seat, the tip that it heads for.
    targets: Vec<Spot>,
    best: Vec<i32>,
    pub home: Vec<usize>,
    stalled: u16,
    /// `None` once the game is over.
    pub mover: Option<usize>,
}

impl Model {
    pub fn new(options: Options) -> Self {
        let arms = match options.players {
            2 => vec![0, 3],
            3 => vec![0, 2, 4],
            4 => vec![0, 1, 3, 4],
            _ => (0..6).collect(),
        };
        let owner = |spot| arms.iter().position(|&arm| apart(spot, TIPS[arm]) < 4);
        Self {
            options,
            holes: (0..17).flat_map(row).map(|spot| (spot, owner(spot))).collect(),
            targets: arms.iter().map(|arm| TIPS[(arm + 3) % 6]).collect(),
            best: vec![120; arms.len()],
            home: Vec::new(),
            stalled: 0,
            mover: Some(0),
        }
    }

    pub fn rows(&self) -> String {
        let symbol = |spot| self.holes[&spot].map_or('.', |seat| (b'1' + seat as u8) as char);
        (0..17).map(|number| row(number).map(symbol).collect()).collect::<Vec<String>>().join("/")
    }

    pub fn pieces(&self, seat: usize) -> impl Iterator<Item = Spot> {
        self.holes.iter().filter(move |(_, owner)| **owner == Some(seat)).map(|(spot, _)| *spot)
    }

    pub fn steps(&self, seat: usize, spot: Spot) -> i32 {
        apart(spot, self.targets[seat])
    }

    fn distance(&self, seat: usize) -> i32 {
        self.pieces(seat).map(|spot| self.steps(seat, spot)).sum::<i32>() - 20
    }

    fn is_empty(&self, spot: Spot) -> bool {
        self.holes.get(&spot) == Some(&None)
    }

    pub fn is_hop(&self, from: Spot, to: Spot) -> bool {
        let is_bridged = |way| self.holes[&along(from, way, 1)].is_some();
        self.is_empty(to) && WAYS.iter().any(|&way| along(from, way, 2) == to && is_bridged(way))
    }

    pub fn moves(&self, seat: usize) -> Vec<Move> {
        let hop = |spot, way| {
            Vec::from_iter(Some(along(spot, way, 2)).filter(|&to| self.is_hop(spot, to)))
        };
        let ends = |from| {
            let mut ends = closure(from, hop);
            ends.extend(WAYS.map(|way| along(from, way, 1)));
            ends.into_iter().filter(|&to| self.is_empty(to)).map(move |to| (from, to))
        };
        self.pieces(seat).flat_map(ends).collect()
    }

    pub fn is_home(&self, seat: usize) -> bool {
        let in_goal = |spot: &Spot| self.steps(seat, *spot) < 4;
        let is_foreign = |spot: &Spot| self.holes[spot].is_some_and(|owner| owner != seat);
        let pocket = |gap, is_wall: &dyn Fn(&Spot) -> bool| {
            closure(gap, |spot, way| {
                let ends = [1, 2].map(|times| along(spot, way, times)).into_iter();
                ends.filter(|end| in_goal(&spot) && self.holes.contains_key(end) && !is_wall(end))
                    .collect()
            })
        };
        let is_walled_off = |&gap: &Spot| {
            pocket(gap, &|spot| is_foreign(spot) && in_goal(spot)).iter().all(in_goal)
                || pocket(gap, &is_foreign).iter().all(|spot| in_goal(spot) && self.is_empty(*spot))
        };
        let mut gaps = self.holes.keys().filter(|spot| in_goal(spot) && self.is_empty(**spot));
        self.pieces(seat).any(|spot| in_goal(&spot)) && gaps.all(is_walled_off)
    }

    /// With a piece moved, and nothing else done.
    pub fn shifted(&self, (from, to): Move) -> Self {
        let mut next = self.clone();
        next.holes.extend([(from, None), (to, self.holes[&from])]);
        next
    }

    pub fn play(&mut self, played: Move) {
        let (mover, Options { players, placings, stall_plies, .. }) =
            (self.mover.unwrap(), self.options);
        *self = self.shifted(played);
        self.stalled += 1;
        if self.distance(mover) < self.best[mover] {
            (self.best[mover], self.stalled) = (self.distance(mover), 0);
        }
        let seats = |first| (0..players).map(move |later| (first + later) % players);
        let arrivals: Vec<_> =
            seats(mover).filter(|seat| !self.home.contains(seat) && self.is_home(*seat)).collect();
        for seat in arrivals {
            self.home.push(seat);
            self.stalled = 0;
            if self.options.clear_finished {
                self.holes.values_mut().for_each(|owner| *owner = owner.filter(|&own| own != seat));
            }
        }
        let is_over = self.home.len() >= players - 1
            || (!placings && !self.home.is_empty())
            || (stall_plies > 0 && self.stalled >= stall_plies);
        self.mover = seats(mover + 1)
            .find(|seat| !is_over && !self.home.contains(seat) && !self.moves(*seat).is_empty());
    }

    pub fn placings(&self) -> Vec<usize> {
        let racing = || (0..self.options.players).filter(|seat| !self.home.contains(seat));
        let ahead = |seat| {
            let nearer = racing().filter(|&other| self.distance(other) < self.distance(seat));
            let arrival = self.home.iter().position(|&home| home == seat);
            arrival.unwrap_or_else(|| self.home.len() + nearer.count())
        };
        (0..self.options.players).map(|seat| 1 + ahead(seat)).collect()
    }
}
