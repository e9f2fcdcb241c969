//! The game as the expectimax sees it, for the agents, the gate's fallback and analysis.

use arrayvec::ArrayVec;

use super::Twenty48;
use super::evaluation::{best_reflection, evaluate, ruin};
use super::packed::Packed;
use super::tiles::{Direction, SHARE_OF_FOURS, Spawn, Tiles};
use crate::bits::members;
use crate::search::expectimax::{self, Model, Outcome, Ranking, Report, Terms};
use crate::worker::{Halt, Interrupted, Worker};

/// The search's margin and decisive lead, as shares of what a loss costs.
const MARGIN: f32 = 0.012;
const DECISIVE_LEAD: f32 = 0.1;
/// With no more cells than this to spare, a move gets the whole budget.
const TIGHT_ROOM: u32 = 7;
/// Each further cell halves the budget, up to this many times.
const MOST_HALVINGS: u32 = 3;

/// Visits the new tiles that may come in the `vacant` cells, each put there by `place`.
///
/// A 4 counts as two plies, as it adds what two 2s would. So all lines end with about the same sum
/// of tiles, and the rare ones are shorter.
#[inline]
pub(super) fn outcomes<P>(
    vacant: u64,
    mut visit: impl FnMut(Outcome<P>) -> Result<(), Halt>,
    place: impl Fn(Spawn) -> P,
) -> Result<(), Halt> {
    let each = 1.0 / vacant.count_ones() as f32;
    for rank in 1..3 {
        let share = if rank == 1 { 1.0 - SHARE_OF_FOURS } else { SHARE_OF_FOURS };
        for cell in members(vacant) {
            let position = place(Spawn { cell: cell as u8, rank });
            visit(Outcome { position, probability: share as f32 * each, plies: rank })?;
        }
    }
    Ok(())
}

/// The model for any size and any tiles.
struct Plain(Twenty48);

impl Model for Plain {
    type Position = Tiles;

    fn key(&self, moved: &Tiles) -> u64 {
        moved.key()
    }

    fn is_won(&self, moved: &Tiles) -> bool {
        self.0.is_won(moved)
    }

    fn evaluate(&self, moved: &Tiles) -> f32 {
        evaluate(&self.0.grid, moved)
    }

    fn outcomes(
        &self,
        moved: &Tiles,
        visit: impl FnMut(Outcome<Tiles>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        outcomes(self.0.grid.vacant(moved), visit, |spawn| moved.with(spawn))
    }

    fn work(&self, moved: &Tiles) -> u32 {
        2 * self.0.grid.vacancies(moved) * self.0.glance_work()
    }

    fn moves(&self, tiles: &Tiles, mut visit: impl FnMut(Tiles, f32)) {
        self.0.grid.slides(tiles).for_each(|slide| visit(slide.tiles, self.evaluate(&slide.tiles)));
    }
}

impl Twenty48 {
    /// The units of work in trying every move once, and rating it.
    pub(super) fn glance_work(&self) -> u32 {
        4 + self.grid.area() as u32 / 3
    }

    /// The best evaluation after any move.
    pub(super) fn glance(&self, tiles: &Tiles) -> f32 {
        Plain(*self).glance(tiles)
    }

    /// Terms that spend `budget` on rating every move. A loss and a win lie equally far from the
    /// tiles as they stand.
    pub(super) fn thorough_terms(&self, tiles: &Tiles, budget: u64) -> Terms {
        let upright = self.grid.reflect(tiles, best_reflection(&self.grid, tiles));
        let (now, ruin) = (evaluate(&self.grid, &upright), ruin(tiles));
        let (lost, won, margin) = (now - ruin, now + ruin, MARGIN * ruin);
        Terms { lost, won, margin, decisive_lead: f32::INFINITY, budget }
    }

    /// Terms that find the best move, and spend all of `budget` only where that is hard: unequal
    /// tiles cannot merge, so each kind of tile takes a cell from the room to play in.
    pub(super) fn thrifty_terms(&self, tiles: &Tiles, budget: u64) -> Terms {
        let kinds = tiles.ranks_in(tiles.occupied()).fold(0_u128, |kinds, rank| kinds | 1 << rank);
        let room = self.grid.area() as u32 - kinds.count_ones();
        let budget = budget >> room.saturating_sub(TIGHT_ROOM).min(MOST_HALVINGS);
        Terms { decisive_lead: DECISIVE_LEAD * ruin(tiles), ..self.thorough_terms(tiles, budget) }
    }

    /// Ranks these legal moves.
    pub(super) fn weigh(
        &self,
        tiles: &Tiles,
        moves: impl Iterator<Item = Direction>,
        terms: Terms,
        worker: &mut Worker,
    ) -> Result<(Ranking<Direction>, Report), Interrupted> {
        let (grid, reflection) = (&self.grid, best_reflection(&self.grid, tiles));
        let after = |direction| grid.reflect(&grid.slide(tiles, direction).tiles, reflection);
        let slid = moves.map(|direction| (direction, after(direction)));
        match Packed::fitting(&self.grid, tiles, self.target) {
            Some(model) => {
                let packed = slid.map(|(direction, tiles)| (direction, Packed::pack(&tiles)));
                expectimax::search(&model, &packed.collect::<ArrayVec<_, 4>>(), terms, worker)
            }
            None => {
                expectimax::search(&Plain(*self), &slid.collect::<ArrayVec<_, 4>>(), terms, worker)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tiles::{Grid, MAX_SIDE};
    use super::*;
    use crate::rng::Rng;

    /// All that a search can learn from a model about the next ply, in no particular order.
    fn next_ply<G: Model>(model: &G, moved: &G::Position) -> Vec<f32> {
        let mut figures = Vec::new();
        let visit = |Outcome { position, probability, .. }| {
            figures.push(probability * model.glance(&position).max(-1e8));
            model.moves(&position, |next, evaluation| {
                assert_eq!(evaluation, model.evaluate(&next));
                figures.push(if model.is_won(&next) { 1e8 } else { evaluation });
            });
            Ok(())
        };
        model.outcomes(moved, visit).unwrap();
        figures.sort_by(f32::total_cmp);
        figures
    }

    #[test]
    fn the_packed_model_agrees_with_the_plain_one() {
        let game = Twenty48 { grid: Grid::new(4, 4), target: 15, horizon: 1 };
        for index in 0..2000 {
            let (rng, mut tiles) = (&mut Rng::keyed(4, index), Tiles::NONE);
            let kinds = 2 + rng.below(14);
            (0..16)
                .for_each(|cell| tiles.put(cell / 4 * MAX_SIDE + cell % 4, rng.below(kinds) as u8));
            let Some(packed) = Packed::fitting(&game.grid, &tiles, game.target) else { continue };
            let (fast, slow) =
                (next_ply(&packed, &Packed::pack(&tiles)), next_ply(&Plain(game), &tiles));
            assert_eq!(fast, slow, "{tiles:?}");
        }
    }
}
