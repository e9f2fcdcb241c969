//! Tetris the slow way: pieces turn inside their boxes and are kicked by the guideline's tables.

use std::collections::BTreeMap;

use grounded_decision_engine::rng::Rng;

pub const KINDS: &str = "IOTSZJL";

/// Columns and rows from 0 at the bottom left, in order.
pub type Cells = [(i8, i8); 4];

/// Turning clockwise from each facing. The turn back has the opposite kicks.
const KICKS: [[(i8, i8); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[(i8, i8); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// A piece, by the bottom left of its box.
#[derive(Clone, Copy)]
pub struct Pose {
    kind: char,
    facing: usize,
    x: i8,
    y: i8,
}

impl Pose {
    pub fn entering(kind: char) -> Self {
        let (x, y) = match kind {
            'I' => (3, 18),
            'O' => (4, 20),
            _ => (3, 19),
        };
        Self { kind, facing: 0, x, y }
    }

    pub fn cells(self) -> Cells {
        let (side, mut cells) = match self.kind {
            'I' => (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
            'O' => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            'T' => (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
            'S' => (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
            'Z' => (3, [(0, 2), (1, 2), (1, 1), (2, 1)]),
            'J' => (3, [(0, 2), (0, 1), (1, 1), (2, 1)]),
            _ => (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
        };
        for _ in 0..self.facing {
            cells = cells.map(|(x, y)| (y, side - 1 - x));
        }
        cells.sort_unstable();
        cells.map(|(x, y)| (self.x + x, self.y + y))
    }

    pub fn moved(self, x: i8, y: i8) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }
}

/// The cells of a placement such as `TN4,1`.
pub fn cells_of(notation: &str) -> Cells {
    let (kind, facing) = (notation.chars().next().unwrap(), "NESW".find(&notation[1..2]).unwrap());
    let (column, row) = notation[2..].split_once(',').unwrap();
    let cells = Pose { kind, facing, x: 0, y: 0 }.cells();
    let (left, bottom) = (cells[0].0, cells.iter().map(|cell| cell.1).min().unwrap());
    let (column, row) = (column.parse::<i8>().unwrap(), row.parse::<i8>().unwrap());
    cells.map(|(x, y)| (x - left + column - 1, y - bottom + row - 1))
}

/// Rows from the bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct Well(pub Vec<[bool; 10]>);

impl Well {
    pub fn read(position: &str) -> Self {
        let row = |row: &str| std::array::from_fn(|x| row.as_bytes()[x] != b'.');
        let mut rows: Vec<_> = position.split(' ').next().unwrap().rsplit('/').map(row).collect();
        rows.resize(24, [false; 10]);
        Self(rows)
    }

    /// The rows of a position with about this share of its cells filled.
    pub fn rubble(rng: &mut Rng, height: usize, share: f64) -> String {
        let row = |_| {
            let gap = rng.below(10);
            (0..10).map(|x| if x != gap && rng.chance(share) { '#' } else { '.' }).collect()
        };
        (0..height).map(row).collect::<Vec<String>>().join("/")
    }

    pub fn filled(&self) -> usize {
        self.0.iter().flatten().filter(|&&cell| cell).count()
    }

    fn is_free(&self, (x, y): (i8, i8)) -> bool {
        (0..10).contains(&x) && (0..24).contains(&y) && !self.0[y as usize][x as usize]
    }

    pub fn fits(&self, pose: Pose) -> bool {
        pose.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// The kick that works, and where it leads.
    pub fn turn(&self, pose: Pose, is_clockwise: bool) -> Option<(usize, Pose)> {
        let facing = (pose.facing + if is_clockwise { 1 } else { 3 }) % 4;
        let table = if pose.kind == 'I' { I_KICKS } else { KICKS };
        let (kicks, sign) =
            if is_clockwise { (table[pose.facing], 1) } else { (table[facing], -1) };
        let tried = kicks.map(|(x, y)| Pose { facing, ..pose }.moved(sign * x, sign * y));
        tried.into_iter().enumerate().find(|&(_, pose)| self.fits(pose))
    }

    /// 0 for none, 1 for a mini and 2 for a T-spin.
    fn spin(&self, pose: Pose, kick: usize) -> usize {
        let blocked = |corners: &[(i8, i8)]| {
            corners.iter().filter(|(x, y)| !self.is_free((pose.x + x, pose.y + y))).count()
        };
        let front = [[(0, 2), (2, 2)], [(2, 2), (2, 0)], [(0, 0), (2, 0)], [(0, 0), (0, 2)]];
        if pose.kind != 'T' || blocked(&[(0, 0), (0, 2), (2, 0), (2, 2)]) < 3 {
            return 0;
        }
        1 + usize::from(blocked(&front[pose.facing]) == 2 || (kick == 4 && pose.facing % 2 == 1))
    }

    /// Every resting place, with its best spin.
    pub fn placements(&self, kind: char) -> BTreeMap<Cells, usize> {
        let (mut found, mut seen) = (BTreeMap::new(), [[[false; 28]; 14]; 4]);
        let mut open = vec![(Pose::entering(kind), 0)];
        while let Some((pose, spin)) = open.pop() {
            if !self.fits(pose) {
                continue;
            }
            if !self.fits(pose.moved(0, -1)) {
                let best = found.entry(pose.cells()).or_insert(0);
                *best = spin.max(*best);
            }
            let seen = &mut seen[pose.facing][(pose.x + 2) as usize][(pose.y + 2) as usize];
            if !std::mem::replace(seen, true) {
                open.extend([(-1, 0), (1, 0), (0, -1)].map(|(x, y)| (pose.moved(x, y), 0)));
                let turns = [true, false].into_iter().filter_map(|way| self.turn(pose, way));
                open.extend(turns.map(|(kick, pose)| (pose, self.spin(pose, kick))));
            }
        }
        found
    }

    /// The well and the lines cleared, unless the piece locks out.
    pub fn after(&self, cells: Cells) -> Option<(Self, usize)> {
        let mut rows = self.0.clone();
        cells.iter().for_each(|&(x, y)| rows[y as usize][x as usize] = true);
        rows.retain(|row| row.contains(&false));
        let lines = 24 - rows.len();
        rows.resize(24, [false; 10]);
        cells.iter().any(|cell| cell.1 < 20).then_some((Self(rows), lines))
    }

    /// Whether a piece of each of these sets in turn can be played, whichever it is.
    pub fn survives(&self, held: Option<char>, pieces: &[String]) -> bool {
        let Some((kinds, later)) = pieces.split_first() else { return true };
        let can_play = |kind: char, held: Option<char>| {
            let mut places: Vec<_> = self.placements(kind).into_keys().collect();
            places.sort_by_key(|cells| cells.iter().map(|cell| cell.1).sum::<i8>());
            let mut wells = places.into_iter().filter_map(|cells| self.after(cells));
            wells.any(|(well, _)| well.survives(held, later))
        };
        kinds.chars().all(|kind| {
            self.fits(Pose::entering(kind))
                && (can_play(kind, held) || held.is_some_and(|held| can_play(held, Some(kind))))
        })
    }
}
