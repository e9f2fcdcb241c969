//! The game written the slow and obvious way, on rows of numbers.

use std::collections::{BTreeMap, BTreeSet};

use grounded_decision_engine::rng::Rng;

pub const MOVES: [&str; 4] = ["up", "down", "left", "right"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rows(pub Vec<Vec<u128>>);

impl Rows {
    pub fn read(text: &str) -> Self {
        let row = |row: &str| row.split(',').map(|tile| tile.parse().unwrap()).collect();
        Self(text.split('/').map(row).collect())
    }

    /// A board with about `gaps` empty cells, and tiles of the first `kinds` sizes.
    pub fn random(width: usize, height: usize, gaps: usize, kinds: usize, rng: &mut Rng) -> Self {
        let mut tile = || if rng.below(width * height) < gaps { 0 } else { 2 << rng.below(kinds) };
        Self((0..height).map(|_| (0..width).map(|_| tile()).collect()).collect())
    }

    pub fn text(&self) -> String {
        let row = |row: &Vec<u128>| Vec::from_iter(row.iter().map(u128::to_string)).join(",");
        Vec::from_iter(self.0.iter().map(row)).join("/")
    }

    pub fn largest(&self) -> u128 {
        *self.0.iter().flatten().max().unwrap()
    }

    fn transposed(&self) -> Self {
        Self((0..self.0[0].len()).map(|at| self.0.iter().map(|row| row[at]).collect()).collect())
    }

    fn mirrored(&self) -> Self {
        Self(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect())
    }

    /// The board after a move, and the points that it scores.
    pub fn slid(&self, name: &str) -> (Self, u128) {
        let through = |turn: fn(&Self) -> Self, name| {
            let (slid, points) = turn(self).slid(name);
            (turn(&slid), points)
        };
        match name {
            "up" => return through(Self::transposed, "left"),
            "down" => return through(Self::transposed, "right"),
            "right" => return through(Self::mirrored, "left"),
            _ => assert_eq!(name, "left"),
        }
        let (mut slid, mut points) = (self.clone(), 0);
        for row in &mut slid.0 {
            let width = row.len();
            row.retain(|&tile| tile > 0);
            for at in 1..width {
                if at < row.len() && row[at - 1] == row[at] {
                    row[at - 1] += row.remove(at);
                    points += row[at - 1];
                }
            }
            row.resize(width, 0);
        }
        (slid, points)
    }

    pub fn legal(&self) -> Vec<&'static str> {
        MOVES.into_iter().filter(|name| self.slid(name).0 != *self).collect()
    }

    /// Each board with one more tile, and its probability.
    pub fn spawns(&self) -> Vec<(Self, f64)> {
        let empty = self.0.iter().flatten().filter(|&&tile| tile == 0).count() as f64;
        let mut boards = Vec::new();
        for (row, tiles) in self.0.iter().enumerate() {
            for column in (0..tiles.len()).filter(|&column| tiles[column] == 0) {
                for (tile, odds) in [(2, 0.9), (4, 0.1)] {
                    let mut board = self.clone();
                    board.0[row][column] = tile;
                    boards.push((board, odds / empty));
                }
            }
        }
        boards
    }

    /// Every position that a game with this target can come to.
    pub fn reachable(width: usize, height: usize, target: u128) -> BTreeSet<Self> {
        let grown = |board: &Self| board.spawns().into_iter().map(|(board, _)| board);
        let empty = Self(vec![vec![0; width]; height]);
        let mut open: Vec<_> = grown(&empty).flat_map(|first| grown(&first)).collect();
        let mut seen = BTreeSet::new();
        while let Some(board) = open.pop() {
            if seen.insert(board.clone()) {
                let moved = board.legal().into_iter().map(|name| board.slid(name).0);
                let unfinished = moved.filter(|moved| target == 0 || moved.largest() < target);
                open.extend(unfinished.flat_map(|moved| grown(&moved)));
            }
        }
        seen
    }
}

/// Plain minimax against the worst tiles, with no short cut but a memory.
pub struct Minimax {
    /// 0 for none.
    target: u128,
    known: BTreeMap<(Rows, usize), usize>,
}

impl Minimax {
    pub fn new(target: u128) -> Self {
        Self { target, known: BTreeMap::new() }
    }

    /// How many moves, from this one on and up to `horizon`, are sure not to end in a loss.
    pub fn lasts(&mut self, board: &Rows, name: &str, horizon: usize) -> usize {
        let key = (board.slid(name).0, horizon);
        if horizon == 0 || (self.target > 0 && key.0.largest() >= self.target) {
            return horizon;
        }
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let spawns = key.0.spawns();
        let worst = spawns.iter().map(|(next, _)| self.moves_left(next, horizon)).min().unwrap();
        self.known.insert(key, worst);
        worst
    }

    /// How many more moves can surely be made, up to `horizon`.
    pub fn moves_left(&mut self, board: &Rows, horizon: usize) -> usize {
        let with = |name| 1 + self.lasts(board, name, horizon - 1);
        board.legal().into_iter().map(with).max().unwrap_or(0)
    }
}
