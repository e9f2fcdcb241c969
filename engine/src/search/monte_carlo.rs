//! Monte Carlo tree search for two seats, with priors and RAVE: a move also learns from every
//! simulation in which the same seat played it later on.

use std::ops::Range;

use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};

/// The visits after which a leaf gets children.
const EXPAND_AFTER: f32 = 4.0;
/// The visits at which a move's own results count as much as any number of RAVE results.
const RAVE_HORIZON: f32 = 2000.0;
/// The visits that a RAVE mean is worth in [`Rated::reward`].
const RAVE_WORTH: f32 = 10.0;
/// What a simulation costs besides its moves, counted in moves.
const OVERHEAD: u64 = 10;
/// The worker's units in one simulated move.
const UNITS_PER_MOVE: u64 = 2;

/// A game that can be played out from one root again and again.
pub trait Simulation {
    type Move: Copy;

    /// The number of different slots.
    fn slots(&self) -> usize;

    /// Moves with one slot count as the same move for RAVE. `None` opts out.
    fn slot(named: Self::Move) -> Option<usize>;

    /// Goes back to the root.
    fn restart(&mut self);

    /// 0 or 1.
    fn mover(&self) -> usize;

    /// Appends the moves worth searching, each with its prior; none if the game is over.
    fn candidates(&self, moves: &mut Vec<(Self::Move, Tally)>);

    fn play(&mut self, played: Self::Move);

    /// Plays to the end, and tells `played` of each seat and move. Gives seat 0's reward, 0 to 1.
    fn play_out(&mut self, rng: &mut Rng, played: impl FnMut(usize, Self::Move)) -> f32;
}

/// Results for the seat that plays a move. A prior is imagined results, of positive weight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    weight: f32,
    reward: f32,
}

impl Tally {
    /// Adds `weight` results of `reward` each.
    #[inline]
    pub fn add(&mut self, weight: f32, reward: f32) {
        self.weight += weight;
        self.reward += weight * reward;
    }

    /// The mean, once `weight` results of `reward` are added.
    fn mean_with(mut self, weight: f32, reward: f32) -> f32 {
        self.add(weight, reward);
        self.reward / self.weight
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It stops once the choice cannot change.
    BestMove,
    /// Every other simulation goes to the root's moves in turn.
    EveryMove,
}

/// One of the root's moves after a search.
#[derive(Clone, Copy, Debug)]
pub struct Rated<M> {
    pub candidate: M,
    pub visits: u32,
    /// From 0 to 1. It owes nothing to the prior, and leans on RAVE while visits are few.
    pub reward: f32,
}

struct Node<M> {
    played: M,
    prior: Tally,
    own: Tally,
    rave: Tally,
    children: Range<u32>,
}

impl<M> Node<M> {
    fn new((played, prior): (M, Tally)) -> Self {
        Self { played, prior, own: Tally::default(), rave: Tally::default(), children: 0..0 }
    }

    /// The means of the direct and the RAVE results, blended by Gelly and Silver's schedule. RAVE
    /// and the priors explore enough, so there is no term for that.
    #[inline]
    fn urgency(&self) -> f32 {
        let weight = self.own.weight + self.prior.weight;
        let trust = 1.0 + self.rave.weight * (1.0 / RAVE_HORIZON);
        ((self.own.reward + self.prior.reward) * trust + self.rave.reward)
            / (weight * trust + self.rave.weight)
    }
}

/// A search, which can be run further.
pub struct Tree<S: Simulation> {
    pub simulation: S,
    aim: Aim,
    /// The root's moves come first.
    nodes: Vec<Node<S::Move>>,
    root_moves: usize,
    /// Every simulation's result, for the seat to move at the root.
    overall: Tally,
    /// The steps of this simulation in the tree: the seat, its options, and the one taken.
    path: Vec<(usize, Range<usize>, usize)>,
    /// For each slot, the seat that played it first in this simulation, from the step in hand on.
    first_player: Vec<Option<u8>>,
    candidates: Vec<(S::Move, Tally)>,
}

impl<S: Simulation> Tree<S> {
    /// `moves` are the root's, with their priors. There must be one.
    pub fn new(simulation: S, mut moves: Vec<(S::Move, Tally)>, aim: Aim, rng: &mut Rng) -> Self {
        rng.shuffle(&mut moves);
        Self {
            aim,
            root_moves: moves.len(),
            nodes: moves.drain(..).map(Node::new).collect(),
            overall: Tally::default(),
            path: Vec::new(),
            first_player: vec![None; simulation.slots()],
            candidates: moves,
            simulation,
        }
    }

    pub fn simulations(&self) -> u32 {
        self.overall.weight as u32
    }

    /// Simulates until about `budget` more moves have been played.
    pub fn run(
        &mut self,
        budget: u64,
        rng: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(), Interrupted> {
        worker.search(0)?;
        let (mut spent, mut done) = (0, 0);
        while spent < budget {
            let cost = self.simulate(rng);
            worker.spend(cost * UNITS_PER_MOVE)?;
            (spent, done) = (spent + cost, done + 1);
            let may_stop = self.aim == Aim::BestMove && done % 64 == 0;
            if may_stop && self.lead() * spent > budget.saturating_sub(spent) * done {
                break;
            }
        }
        Ok(())
    }

    /// The root's moves, the most visited first.
    pub fn ranking(&self) -> Vec<Rated<S::Move>> {
        let mut nodes: Vec<_> = self.nodes[..self.root_moves].iter().collect();
        nodes.sort_by(|a, b| {
            b.own.weight.total_cmp(&a.own.weight).then(b.urgency().total_cmp(&a.urgency()))
        });
        let overall = self.overall.mean_with(1.0, 0.5);
        let rated = |node: &Node<S::Move>| Rated {
            candidate: node.played,
            visits: node.own.weight as u32,
            reward: node.own.mean_with(RAVE_WORTH, node.rave.mean_with(RAVE_WORTH, overall)),
        };
        nodes.into_iter().map(rated).collect()
    }

    /// The visits by which the first of the root's moves leads the second.
    fn lead(&self) -> u64 {
        let visits = self.nodes[..self.root_moves].iter().map(|node| node.own.weight as u64);
        let (first, second) = visits.fold((0, 0), |(first, second), visits| {
            (visits.max(first), visits.min(first).max(second))
        });
        first - second
    }

    /// Runs one simulation, and gives its cost in moves.
    fn simulate(&mut self, rng: &mut Rng) -> u64 {
        let known = self.nodes.len();
        self.descend(rng);
        let mut cost = OVERHEAD + (2 * self.path.len() + (self.nodes.len() - known) / 2) as u64;
        self.first_player.fill(None);
        let reward = self.simulation.play_out(rng, |seat, played| {
            cost += 1;
            if let Some(slot) = S::slot(played) {
                let first = &mut self.first_player[slot];
                *first = first.or(Some(seat as u8));
            }
        });
        self.learn([reward, 1.0 - reward]);
        cost
    }

    fn descend(&mut self, rng: &mut Rng) {
        self.simulation.restart();
        let count = self.simulations() as usize;
        let mut due = (self.aim == Aim::EveryMove && count.is_multiple_of(2))
            .then_some(count / 2 % self.root_moves);
        let mut options = 0..self.root_moves;
        while !options.is_empty() {
            let taken = due.take().unwrap_or_else(|| self.most_urgent(options.clone()));
            self.path.push((self.simulation.mover(), options, taken));
            self.simulation.play(self.nodes[taken].played);
            if self.nodes[taken].own.weight == EXPAND_AFTER {
                self.simulation.candidates(&mut self.candidates);
                rng.shuffle(&mut self.candidates);
                let first = self.nodes.len() as u32;
                self.nodes.extend(self.candidates.drain(..).map(Node::new));
                self.nodes[taken].children = first..self.nodes.len() as u32;
            }
            let children = &self.nodes[taken].children;
            options = children.start as usize..children.end as usize;
        }
    }

    fn most_urgent(&self, options: Range<usize>) -> usize {
        // Floats that are not negative order as their bits do, so one maximum finds the place too.
        let key = |(node, place): (&Node<S::Move>, usize)| {
            u64::from(node.urgency().to_bits()) << 32 | place as u64
        };
        let keys = self.nodes[options.clone()].iter().zip(options).map(key);
        keys.fold(0, u64::max) as u32 as usize
    }

    /// Credits the path, and its siblings that were played later, with each seat's reward.
    fn learn(&mut self, rewards: [f32; 2]) {
        self.overall.add(1.0, rewards[self.path[0].0]);
        while let Some((seat, options, taken)) = self.path.pop() {
            self.nodes[taken].own.add(1.0, rewards[seat]);
            if let Some(slot) = S::slot(self.nodes[taken].played) {
                self.first_player[slot] = Some(seat as u8);
            }
            for node in &mut self.nodes[options] {
                let first = S::slot(node.played).and_then(|slot| self.first_player[slot]);
                node.rave.add(u8::from(first == Some(seat as u8)).into(), rewards[seat]);
            }
        }
    }
}
