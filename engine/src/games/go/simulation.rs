//! Go for the tree search. Below the root it knows simple ko only, and never plays suicide.

use super::board::{Board, Colour};
use super::grid::{NOWHERE, Spot};
use super::priors::{self, Priors};
use super::shape::SHAPES;
use super::{Go, Move, Position, playout};
use crate::rng::Rng;
use crate::search::monte_carlo::{Aim, Simulation, Tally, Tree};

/// The share of a reward that follows the margin, so that a decided game is still played sensibly.
const MARGIN_SHARE: f32 = 0.04;

pub(super) struct Rollouts<'p> {
    root: &'p Position,
    komi: f64,
    board: Board,
    recent: [Spot; 2],
    passes: u8,
    /// By spot, the playouts that gave it to Black less those that gave it to White.
    claims: Vec<i32>,
    playouts: u32,
}

impl Go {
    /// A search among these legal moves.
    pub(super) fn tree<'p>(
        &self,
        root: &'p Position,
        moves: &[Move],
        aim: Aim,
        rng: &mut Rng,
    ) -> Tree<Rollouts<'p>> {
        let rollouts = Rollouts {
            root,
            komi: self.komi,
            board: root.board.clone(),
            recent: root.recent,
            passes: root.passes,
            claims: vec![0; self.grid.cells()],
            playouts: 0,
        };
        let priors = Priors::new(&root.board, root.recent[0]);
        let with_prior = |&legal: &Move| match legal {
            Move::PASS => (legal, rollouts.pass_prior()),
            _ => (legal, priors.of_stone(legal.spot())),
        };
        let moves = moves.iter().map(with_prior).collect();
        Tree::new(rollouts, moves, aim, rng)
    }
}

impl Rollouts<'_> {
    /// How the playouts left a point: 1 if always to the root's mover, -1 if always to the rival.
    pub fn ownership(&self, spot: Spot) -> f64 {
        f64::from(self.claims[spot]) / f64::from(self.playouts.max(1))
            * self.root.board.mover.sign()
    }

    /// For a side that ends `lead` points ahead.
    fn reward(&self, lead: f64) -> f32 {
        let result = f32::from(i8::from(lead > 0.0) - i8::from(lead < 0.0));
        let margin = (lead as f32 / self.board.grid.area() as f32).clamp(-1.0, 1.0);
        0.5 + 0.5 * (result * (1.0 - MARGIN_SHARE) + margin * MARGIN_SHARE)
    }

    fn pass_prior(&self) -> Tally {
        priors::of_pass((self.passes == 1).then(|| self.reward(self.board.lead(self.komi))))
    }

    /// Black's lead on a board that is played out, where no territory is wider than a point.
    fn count(&mut self) -> f64 {
        let mut lead = 0;
        for spot in self.board.grid.spots() {
            let (colour, surroundings) = (self.board.colour(spot), self.board.surroundings(spot));
            let holds = |side| {
                (colour == side) | ((colour == Colour::Empty) & surroundings.is_ringed_by(side))
            };
            let claim = i32::from(holds(Colour::Black)) - i32::from(holds(Colour::White));
            self.claims[spot] += claim;
            lead += claim;
        }
        self.playouts += 1;
        f64::from(lead) - self.komi
    }
}

impl Simulation for Rollouts<'_> {
    type Move = Move;

    fn slots(&self) -> usize {
        self.board.grid.cells()
    }

    #[inline]
    fn slot(named: Move) -> Option<usize> {
        (named != Move::PASS).then_some(named.spot())
    }

    fn restart(&mut self) {
        self.board.copy_from(&self.root.board);
        (self.recent, self.passes) = (self.root.recent, self.root.passes);
    }

    fn mover(&self) -> usize {
        self.board.mover.seat()
    }

    fn candidates(&self, moves: &mut Vec<(Move, Tally)>) {
        if self.passes == 2 {
            return;
        }
        let (board, priors) = (&self.board, Priors::new(&self.board, self.recent[0]));
        let open = board.empties().iter().map(|&spot| usize::from(spot));
        let sensible = open.filter(|&spot| board.is_playable(spot) && !board.is_own_eye(spot));
        moves.extend(sensible.map(|spot| (Move::at(spot), priors.of_stone(spot))));
        if self.passes == 1 || moves.len() <= board.grid.side {
            moves.push((Move::PASS, self.pass_prior()));
        }
    }

    #[inline]
    fn play(&mut self, played: Move) {
        self.board.play(played.spot());
        self.recent = [played.spot(), self.recent[0]];
        self.passes = if played.spot() == NOWHERE { self.passes + 1 } else { 0 };
    }

    fn play_out(&mut self, rng: &mut Rng, mut played: impl FnMut(usize, Move)) -> f32 {
        if self.passes == 2 {
            return self.reward(self.board.lead(self.komi) * self.board.mover.sign());
        }
        // Only two passes of the playout's own show that nothing is left to play.
        self.passes = 0;
        let shapes = &*SHAPES;
        // Simple ko lets a few playouts go round for ever.
        for _ in 0..3 * self.board.grid.area() {
            let chosen = Move::at(playout::choose(&self.board, self.recent, shapes, rng));
            played(self.mover(), chosen);
            self.play(chosen);
            if self.passes == 2 {
                break;
            }
        }
        let lead = self.count();
        self.reward(lead)
    }
}
