//! The 4x4 board for the search: four bits a cell, and a table of all that a line can do.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::evaluation::line_value;
use super::outlook::outcomes;
use super::tiles::{Direction, Grid, MAX_SIDE, Spawn, Tiles};
use crate::search::expectimax::{Model, Outcome};
use crate::worker::Halt;

const LINES: usize = 1 << 16;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;
/// Tiles that add up to less cannot make a 65536, which four bits do not hold, within a search.
const SUM_LIMIT: u128 = 65_536 - 256;

/// A line after a slide towards its start, and after one towards its end.
#[derive(Clone, Copy)]
struct Slid {
    /// With 16 bits from one cell to the next, so that four of them add up to a transposed board.
    spread: [u64; 2],
    values: [i32; 2],
}

struct Tables {
    values: Box<[i32; LINES]>,
    slid: Box<[Slid; LINES]>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let ranks = |line: usize| [0, 4, 8, 12].map(|shift| (line >> shift & 15) as u8);
    let values = tabulate(|line| line_value(&ranks(line)));
    let slid = tabulate(|line| {
        let mut row = Tiles::NONE;
        ranks(line).into_iter().enumerate().for_each(|(cell, rank)| row.put(cell, rank));
        let ends = [Direction::Left, Direction::Right];
        let slid = ends.map(|end| Grid::new(4, 1).slide(&row, end).tiles);
        let pack = |row: Tiles, gap: usize| {
            (0..4).fold(0, |word, cell| word | u64::from(row.rank(cell) & 15) << (gap * cell))
        };
        Slid {
            spread: slid.map(|row| pack(row, 16)),
            values: slid.map(|row| values[pack(row, 4) as usize]),
        }
    });
    Tables { values, slid }
});

fn tabulate<T>(entry: impl Fn(usize) -> T) -> Box<[T; LINES]> {
    let entries: Box<[T]> = (0..LINES).map(entry).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is an entry for each line"))
}

fn lines(board: u64) -> [usize; 4] {
    [0, 16, 32, 48].map(|shift| usize::from((board >> shift) as u16))
}

fn transposed(board: u64) -> u64 {
    let swap = |board: u64, mask: u64, distance: u32| {
        let changes = (board ^ board >> distance) & mask;
        board ^ changes ^ changes << distance
    };
    swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

/// The lowest bit of each cell that holds 0.
fn zeros(board: u64) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & LOW_BITS
}

/// A board and its transpose. They are worth the same, so it does not matter which is which.
type Both = [u64; 2];

pub(super) struct Packed {
    tables: &'static Tables,
    /// The target's rank in every cell, if four bits hold it.
    target: Option<u64>,
}

impl Packed {
    /// The model, if it can follow any search from these tiles.
    pub fn fitting(grid: &Grid, tiles: &Tiles, target: u8) -> Option<Self> {
        (*grid == Grid::new(4, 4) && tiles.sum() < SUM_LIMIT).then(|| Self {
            tables: &TABLES,
            target: (target < 16).then(|| u64::from(target) * LOW_BITS),
        })
    }

    pub fn pack(tiles: &Tiles) -> Both {
        let rank = |cell: usize| u64::from(tiles.rank(cell / 4 * MAX_SIDE + cell % 4));
        let board = (0..16).fold(0, |board, cell| board | rank(cell) << (4 * cell));
        [board, transposed(board)]
    }

    #[inline]
    fn rows_value(&self, board: u64) -> i32 {
        lines(board).into_iter().map(|line| self.tables.values[line]).sum()
    }

    /// The board after its rows slide either way, transposed, and what it is then worth.
    #[inline(always)]
    fn slide_rows(&self, board: u64) -> [(u64, i32); 2] {
        let [a, b, c, d] = lines(board).map(|line| &self.tables.slid[line]);
        let slide = |end: usize| {
            let slid =
                a.spread[end] | b.spread[end] << 4 | c.spread[end] << 8 | d.spread[end] << 12;
            let along = a.values[end] + b.values[end] + c.values[end] + d.values[end];
            (slid, along + self.rows_value(slid))
        };
        [slide(0), slide(1)]
    }
}

impl Model for Packed {
    type Position = Both;

    #[inline]
    fn key(&self, &[rows, columns]: &Both) -> u64 {
        rows.min(columns)
    }

    #[inline]
    fn is_won(&self, moved: &Both) -> bool {
        self.target.is_some_and(|target| zeros(moved[0] ^ target) != 0)
    }

    #[inline]
    fn evaluate(&self, &[rows, columns]: &Both) -> f32 {
        (self.rows_value(rows) + self.rows_value(columns)) as f32
    }

    #[inline]
    fn outcomes(
        &self,
        &[rows, columns]: &Both,
        visit: impl FnMut(Outcome<Both>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        outcomes(zeros(rows), visit, |Spawn { cell: shift, rank }| {
            let mirrored = (shift & 12) << 2 | (shift & 48) >> 2;
            [rows | u64::from(rank) << shift, columns | u64::from(rank) << mirrored]
        })
    }

    #[inline]
    fn work(&self, moved: &Both) -> u32 {
        2 + zeros(moved[0]).count_ones() / 4
    }

    #[inline]
    fn moves(&self, &[rows, columns]: &Both, mut visit: impl FnMut(Both, f32)) {
        for (board, unmoved) in [(rows, columns), (columns, rows)] {
            for (slid, value) in self.slide_rows(board) {
                if slid != unmoved {
                    visit([slid, transposed(slid)], value as f32);
                }
            }
        }
    }

    #[inline]
    fn glance(&self, &[rows, columns]: &Both) -> f32 {
        let if_legal =
            |(slid, value), unmoved| select_unpredictable(slid != unmoved, value, i32::MIN);
        let better = |[a, b]: [_; 2], unmoved| if_legal(a, unmoved).max(if_legal(b, unmoved));
        better(self.slide_rows(rows), columns).max(better(self.slide_rows(columns), rows)) as f32
    }
}
