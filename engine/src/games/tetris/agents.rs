//! The agents: one that drops each piece low, and a beam search.

use super::beam::{self, Line};
use super::evaluation::{Style, holes};
use super::falling::Key;
use super::field::Field;
use super::outlook::{LONGEST_QUEUE, Outlook, Step};
use super::piece::{Kind, Kinds, Piece};
use super::proof::TURN_WORK;
use super::rules::{Move, Tetris, View};
use super::scoring::Landing;
use super::supply::Slot;
use crate::game::{Agents, Next, Rules, Thought};
use crate::level::Level;
use crate::protocol::{Scalars, Text};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

/// The stacks that a move at the default level rates.
const NODES: u64 = 120_000;
/// A piece takes several ticks, and each has to be quick.
const NODES_IN_REAL_TIME: u64 = 1_200;
/// About as many as a turn has, with a swap.
const STEPS_IN_A_TURN: u64 = 50;
/// The pieces after the active one that the clairvoyant agent is shown.
const FORESEEN: usize = LONGEST_QUEUE - 1;
/// What a step counts for when there is none, since the game is lost.
const LOST: i64 = -1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    depth: u8,
    nodes: u32,
}

impl Thought for Plan {
    fn note(&self) -> Text {
        match self.depth {
            0 => "planned no lock".into(),
            1 => "planned 1 piece".into(),
            depth => format!("planned {depth} pieces").into(),
        }
    }

    fn metrics(&self) -> Scalars {
        Scalars::default().with("nodes", self.nodes)
    }
}

impl Tetris {
    fn style(&self, level: Level) -> Style {
        let contract = &self.contract;
        let sees_ahead = contract.see.next > 0 || contract.hold.is_some_and(|hold| hold.allowed);
        match self.hostile_kinds() {
            _ if level.get() == 1 || self.is_blind() => Style::Careful,
            Some(Kinds::S_AND_Z) => Style::Lanes,
            // Building high is a bet on the odds, and on having more than one piece in sight.
            None if sees_ahead => Style::Ambitious,
            _ => Style::Careful,
        }
    }

    /// The drop of a hidden piece that looks best over all that the piece may be.
    fn best_blind_drop(&self, view: &View, outlook: &Outlook, merit: fn(&Step) -> i32) -> Move {
        let total = |&drop: &Move| -> i64 {
            let of_case = |steps: &Vec<Step>| steps.first().map_or(LOST, |step| merit(step).into());
            outlook.sequels(drop).iter().map(of_case).sum()
        };
        let drops = self.move_list(view).into_iter();
        let drops = drops.filter(|legal| matches!(legal, Move::Blind { .. }));
        drops.max_by_key(total).expect("a hidden piece can always be dropped")
    }

    fn plan(
        &self,
        view: &View,
        outlook: &Outlook,
        level: Level,
        worker: &mut Worker,
    ) -> Result<(Move, Plan), Interrupted> {
        // Asking for previews costs at most a tick, which a low stack can spare.
        let has_time = !self.is_real_time() || view.stack.field.middle_height() < 12;
        if view.sight.can_reveal && has_time {
            return Ok((Move::Reveal, Plan::default()));
        }
        if self.is_blind() {
            worker.spend(8 * TURN_WORK)?;
            let drop = self.best_blind_drop(view, outlook, Step::merit);
            return Ok((drop, Plan { depth: 1, nodes: 40 * outlook.active.iter().count() as u32 }));
        }

        worker.spend(TURN_WORK)?;
        let (now, aims) = (outlook.now(), outlook.aims());
        let aimed = |(root, &(_, landing))| Some(Line::new(root, outlook.step(&now, landing)?));
        let mut roots: Vec<_> = aims.iter().enumerate().filter_map(aimed).collect();
        if self.is_legal(view, &Move::Hold) {
            match &*outlook.sequels(Move::Hold) {
                [steps] => roots.extend(steps.iter().map(|&step| Line::new(aims.len(), step))),
                // What comes in exchange is unknown, but from then on there is a choice of two.
                cases if outlook.held == Slot::Empty && !cases.iter().any(Vec::is_empty) => {
                    return Ok((Move::Hold, Plan::default()));
                }
                _ => {}
            }
        }
        let known = 1 + outlook.queue.len();
        let depth = if level.get() == 1 { known.min(2) } else { known };
        let budget = level.budget(if self.is_real_time() { NODES_IN_REAL_TIME } else { NODES });
        let width = (budget / (STEPS_IN_A_TURN * depth as u64)).max(level.get().clamp(2, 3).into());
        let beam = beam::search(outlook, roots, width as usize, depth, worker)?;
        let chosen = match beam.lines.first() {
            Some(line) => aims.get(usize::from(line.root)).map_or(Move::Hold, |aim| aim.0),
            None => aims[0].0,
        };
        Ok((chosen, Plan { depth: beam.depth as u8, nodes: beam.nodes as u32 }))
    }

    /// The pieces after the active one. They do not depend on the moves, so the future is played
    /// out in a well that is emptied before each.
    fn pieces_to_come(
        &self,
        mut future: Future<Self>,
        worker: &mut Worker,
    ) -> Result<Vec<Kind>, Interrupted> {
        let (endless, mut pieces) = (Self { goal: None, ..self.clone() }, Vec::new());
        while pieces.len() < FORESEEN {
            let view = &mut future.state.view;
            view.stack.field = Field::default();
            let drop = match view.falling {
                _ if self.is_real_time() => Move::Press(Key::HardDrop),
                Some(falling) => Move::Place(Piece { y: 0, ..falling.piece }),
                None => Move::Blind { facing: 0, x: 0 },
            };
            worker.spend(10)?;
            future.play(&endless, &drop, worker)?;
            if endless.next(&future.state) == Next::Over {
                break;
            }
            pieces.extend(future.state.supply.active().map(|token| token.kind));
        }
        Ok(pieces)
    }
}

impl Agents for Tetris {
    type Thought = Plan;

    fn greedy(&self, view: &View, _: &mut Rng) -> Move {
        let outlook = Outlook::new(self, view, Style::Careful);
        if self.is_blind() {
            return self.best_blind_drop(view, &outlook, |step| step.reward);
        }
        let cost = |&(_, Landing { piece, .. }): &(Move, Landing)| {
            let mut field = view.stack.field;
            field.fill(piece);
            i32::from(2 * piece.y + piece.shape().height) + holes(&field)
        };
        outlook.aims().into_iter().min_by_key(cost).expect("the active piece can land").0
    }

    fn search(
        &self,
        view: &View,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Move, Plan), Interrupted> {
        self.plan(view, &Outlook::new(self, view, self.style(level)), level, worker)
    }

    fn foresee(
        &self,
        future: Future<Self>,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Move, Plan), Interrupted> {
        let (view, supply) = (&future.state.view, &future.state.supply);
        let mut outlook = Outlook::new(self, view, self.style(level));
        outlook.active = supply.active().map(|token| token.kind).into_iter().collect::<Kinds>();
        outlook.held = supply.held().map_or(Slot::Empty, |token| Slot::Known(token.kind));
        outlook.queue = self.pieces_to_come(future.clone(), worker)?.into_iter().collect();
        self.plan(view, &outlook, level, worker)
    }
}
