//! What a board is worth: the sum of what each row and each column is.
//!
//! The terms follow Robert Xiao's and Petr Morávek's for 4x4, with gentler weights for the large
//! tiles, and two more: roughness, and a pull towards the top left corner.

use super::tiles::{Grid, MAX_SIDE, Reflection, Tiles};

const VACANCY: i32 = 270;
/// For each tile that has an equal beside it, gaps apart.
const PARTNER: i32 = 700;
/// For each doubling between two neighbours.
const ROUGHNESS: i32 = 200;
/// For a line that both rises and falls, by the cubes of its ranks.
const DISORDER: i32 = 60;
/// For any rise, likewise. Without it, large tiles settle in opposite corners and never meet.
const STRAYING: i32 = 30;
/// For each tile, by the cube of its rank, which makes merging large tiles pay.
const BULK: i32 = 70;
/// What a loss costs, by the cube of the largest rank.
const RUIN: i32 = 300;
/// Among smaller tiles, a loss costs what it does at this rank.
const LEAST_RUINOUS_RANK: u8 = 8;

pub(super) fn line_value(ranks: &[u8]) -> i32 {
    let (mut value, mut rise, mut fall) = (0, 0, 0);
    let (mut last_tile, mut run) = (0, 0);
    for rank in ranks.iter().map(|&rank| i32::from(rank)) {
        if rank == 0 {
            value += VACANCY;
            continue;
        }
        run = if rank == last_tile { run + 1 } else { 1 };
        last_tile = rank;
        let new_partners = [0, 0, 2, 1][run.min(3)];
        value += PARTNER * new_partners - BULK * rank.pow(3);
    }
    for [from, to] in ranks.array_windows().map(|pair| pair.map(i32::from)) {
        let step = to.pow(3) - from.pow(3);
        (rise, fall) = (rise + step.max(0), fall + (-step).max(0));
        value -= ROUGHNESS * (to - from).abs() * i32::from(from * to > 0);
    }
    value - DISORDER * rise.min(fall) - STRAYING * rise
}

pub(super) fn evaluate(grid: &Grid, tiles: &Tiles) -> f32 {
    let line = |first: usize, step: usize, length: usize| {
        let ranks: [u8; MAX_SIDE] = std::array::from_fn(|place| tiles.rank(first + place * step));
        line_value(&ranks[..length]) as f32
    };
    let rows = (0..grid.height).map(|row| line(row * MAX_SIDE, 1, grid.width));
    rows.chain((0..grid.width).map(|column| line(column, MAX_SIDE, grid.height))).sum()
}

/// The reflection that suits the evaluation best, so that a player may build in any corner.
pub(super) fn best_reflection(grid: &Grid, tiles: &Tiles) -> Reflection {
    let worth = |reflection| evaluate(grid, &grid.reflect(tiles, reflection));
    let rated = Reflection::ALL.into_iter().map(|reflection| (reflection, worth(reflection)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are four").0
}

/// How much worse than these tiles a lost game is.
pub(super) fn ruin(tiles: &Tiles) -> f32 {
    (RUIN * i32::from(tiles.largest().max(LEAST_RUINOUS_RANK)).pow(3)) as f32
}
