//! How good a stack looks, to a player who wants to last and to one who wants to score.

use super::field::{Field, HEIGHT, WIDTH, height};
use super::piece::{Kind, Piece};
use super::scoring::{Clear, Spin, Stack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Keeps the stack low and whole, by the features of Dellacherie and of Thiery and Scherrer.
    Careful,
    /// Keeps a well for four lines and slots for T-spins.
    Ambitious,
    /// Careful, and stands each piece in one of five lanes, where an S fits on an S and a Z on a Z.
    Lanes,
}

const OUT_OF_LANE: i32 = 2000;
/// A lane that changes between S and Z keeps its holes for good.
const HOLE_IN_LANE: i32 = 300;

// The ambitious weights, of which 2 are worth 5 points at level 1. They were fitted by playing
// games with each one nudged up or down at random.

/// A game has only so many lines to score with, so each has its price.
const LINE: i32 = 70;
/// A T that clears nothing with a spin.
const WASTED_T: i32 = 85;
const BACK_TO_BACK: i32 = 240;
/// By the rows that the T would complete. With two, the stack is rated as it would be afterwards.
const T_SLOT: [i32; 3] = [60, 750, 410];
/// For each row, up to four, that lacks only the well.
const READY_ROW: i32 = 30;
const WELL_IN_COLUMN: [i32; WIDTH] = [60, -60, 60, 120, 120, 120, 120, 60, -60, 60];
/// For a step between neighbouring columns, and for its square.
const STEP: [i32; 2] = [8, 6];
const ROW_CHANGE: i32 = 22;
const STACK_ROW: i32 = 5;
/// For the square of the stack's rows above 10, and of the middle's above 14.
const DANGER: [i32; 2] = [11, 25];
const HOLED_ROW: i32 = 400;
const ROOF: i32 = 230;
const HOLE: i32 = 35;
const BURDEN: i32 = 13;

impl Style {
    /// What a lock is worth in itself.
    #[inline]
    pub fn reward(self, clear: &Clear) -> i32 {
        let (piece, lines) = (clear.landing.piece, clear.lines as i32);
        match self {
            Self::Careful => 15 * lines - 6 * i32::from(2 * piece.y + piece.shape().height),
            Self::Lanes => {
                let is_in_lane = piece.facing % 2 == 1 && piece.x % 2 == 0;
                Self::Careful.reward(clear) - OUT_OF_LANE * i32::from(!is_in_lane)
            }
            Self::Ambitious => {
                let is_wasted_t =
                    piece.kind == Kind::T && (clear.landing.spin != Spin::Full || lines == 0);
                let points = if lines == 0 { 0 } else { clear.points as i32 };
                points * 2 / 5 - LINE * lines - WASTED_T * i32::from(is_wasted_t)
            }
        }
    }

    /// What a stack promises.
    #[inline]
    pub fn rate(self, stack: &Stack) -> i32 {
        match self {
            Self::Careful => careful(&stack.field),
            Self::Lanes => careful(&stack.field) - HOLE_IN_LANE * holes(&stack.field),
            Self::Ambitious => {
                ambitious(&stack.field) + BACK_TO_BACK * i32::from(stack.back_to_back)
            }
        }
    }
}

#[inline]
fn count(columns: [u32; WIDTH]) -> i32 {
    columns.iter().map(|column| column.count_ones() as i32).sum()
}

/// The measures that both styles use.
struct Relief {
    heights: [i32; WIDTH],
    /// The empty cells of each column that have a filled one somewhere above.
    holes: [u32; WIDTH],
    /// A bit for each row that has a hole.
    holed_rows: u32,
    /// The changes between filled and empty along the rows, beyond those of an empty well.
    row_changes: i32,
}

impl Relief {
    #[inline]
    fn of(Field(columns): &Field) -> Self {
        let heights = columns.map(height);
        let holes: [u32; WIDTH] = std::array::from_fn(|x| !columns[x] & ((1 << heights[x]) - 1));
        // A row changes an even number of times, so it is enough to count where its gaps begin.
        let gaps = std::array::from_fn(|x| match x {
            0 => !columns[0] & ((1 << HEIGHT) - 1),
            _ => columns[x - 1] & !columns[x],
        });
        Self {
            heights,
            holes,
            holed_rows: holes.iter().fold(0, |rows, column| rows | column),
            row_changes: 2 * (count(gaps) - i32::from(HEIGHT)),
        }
    }

    /// How far a column lies below both its neighbours.
    #[inline]
    fn well_depth(&self, x: usize) -> i32 {
        let beside = |x: usize| self.heights.get(x).copied().unwrap_or(HEIGHT.into());
        (beside(x.wrapping_sub(1)).min(beside(x + 1)) - self.heights[x]).max(0)
    }

    /// The filled cells above each column's lowest hole.
    fn burden(&self, field: &Field) -> i32 {
        count(std::array::from_fn(|x| field.0[x] & self.holes[x].wrapping_neg()))
    }

    /// The holes that lie right under a filled cell.
    fn roofs(&self, field: &Field) -> i32 {
        count(field.0.map(|column| !column & column >> 1))
    }
}

fn squared_excess(value: i32, allowed: i32) -> i32 {
    (value - allowed).max(0).pow(2)
}

pub fn holes(field: &Field) -> i32 {
    count(Relief::of(field).holes)
}

fn careful(field: &Field) -> i32 {
    let relief = Relief::of(field);
    let wells: i32 =
        (0..WIDTH).map(|x| relief.well_depth(x)).map(|depth| depth * (depth + 1)).sum();
    let mut cost =
        9 * relief.row_changes + 5 * wells + 8 * squared_excess(field.middle_height(), 14);
    if relief.holed_rows != 0 {
        cost += 40 * relief.roofs(field)
            + 13 * count(relief.holes)
            + 2 * relief.burden(field)
            + 24 * relief.holed_rows.count_ones() as i32;
    }
    -cost
}

/// A place where a T pointing down would be spun in under an overhang.
#[inline]
fn t_slot(Field(columns): &Field) -> Option<Piece> {
    (0..WIDTH - 2).find_map(|x| {
        let [left, middle, right] = [columns[x], columns[x + 1], columns[x + 2]];
        let rows = left & right & (!(left | right) >> 1) & ((left ^ right) >> 2);
        let y = rows.checked_ilog2().filter(|&y| middle >> y == 0)?;
        Some(Piece { kind: Kind::T, facing: 2, x: x as i8, y: y as i8 })
    })
}

fn ambitious(field: &Field) -> i32 {
    let (mut field, mut worth) = (*field, 0);
    worth -= DANGER[0] * squared_excess(field.height(), 10)
        + DANGER[1] * squared_excess(field.middle_height(), 14);
    if let Some(slot) = t_slot(&field) {
        let mut spun = field;
        let lines = spun.lock(slot).count_ones() as usize;
        worth += T_SLOT[lines.min(2)];
        if lines >= 2 {
            field = spun;
        }
    }
    let relief = Relief::of(&field);
    let heights = relief.heights;
    let well = (0..WIDTH).min_by_key(|&x| heights[x]).expect("there are columns");
    let (mut beside_well, mut previous) = (!0_u32, None);
    for x in (0..WIDTH).filter(|&x| x != well) {
        beside_well &= field.0[x];
        let step = previous.replace(heights[x]).map_or(0, |last: i32| (last - heights[x]).abs());
        worth -= STEP[0] * step + STEP[1] * step * step;
    }
    worth += READY_ROW * (beside_well >> heights[well]).trailing_ones().min(4) as i32;
    worth += WELL_IN_COLUMN[well];
    worth -= ROW_CHANGE * relief.row_changes + STACK_ROW * field.height();
    if relief.holed_rows != 0 {
        worth -= HOLED_ROW * relief.holed_rows.count_ones() as i32
            + ROOF * relief.roofs(&field)
            + HOLE * count(relief.holes)
            + BURDEN * relief.burden(&field);
    }
    worth
}
