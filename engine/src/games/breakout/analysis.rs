//! Analysis. A value says for how many landings the ball is safe under the worst spins, and a score
//! how soon the wall should fall under random ones.

use super::fan::Fan;
use super::field::Breakout;
use super::flight::Landing;
use super::paddle::{Shift, Slots};
use super::planner::{Plan, Spins};
use super::rules::Position;
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating};
use crate::prose::counted;
use crate::protocol::Scalars;
use crate::worker::{Halt, Interrupted, Worker, within_budget};

struct Stage {
    landings: i32,
    proof_nodes: u64,
    aim_nodes: u64,
}

const QUICK: Stage = Stage { landings: 3, proof_nodes: 200_000, aim_nodes: 10_000 };
const DEEP: Stage = Stage { landings: 6, proof_nodes: 8_000_000, aim_nodes: 8_000_000 };

/// What is proved about a move, whatever the spins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Safety {
    /// The last brick breaks before the ball lands.
    Clears,
    /// The paddle can cross the field within any flight from now on.
    Lasts,
    /// The paddle can meet the ball at least this many times.
    AtLeast(i32),
    /// It can be sure of just this many.
    Only(i32),
}

struct Prover<'a, 'w> {
    game: &'a Breakout,
    worker: &'a mut Worker<'w>,
    /// The worker's count at which to give up.
    limit: u64,
}

impl Prover<'_, '_> {
    /// Whether a paddle that can get to `aims` is sure of this many landings, from `landing` on.
    fn holds(&mut self, landing: &Landing, aims: Slots, landings: i32) -> Result<bool, Halt> {
        if landing.wall.is_cleared() {
            return Ok(true);
        }
        if aims.is_empty() || landings == 1 || self.game.is_tame(landing) {
            return Ok(!aims.is_empty());
        }
        let mut fan = Fan::after(self.game, landing);
        for slot in aims.inner_first() {
            if self.withstands_spin(&mut fan, slot, landings - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn withstands_spin(&mut self, fan: &mut Fan, slot: i32, landings: i32) -> Result<bool, Halt> {
        self.worker.spend(1)?;
        if self.worker.spent() > self.limit {
            return Err(Halt::BudgetSpent);
        }
        if landings == 1 && self.game.shortfall(slot, fan.wall()) == 0 {
            return Ok(true);
        }
        for spin in self.game.spins() {
            let landing = fan.landing(self.game, slot, spin, self.worker)?;
            if !self.holds(landing, landing.aims(slot), landings)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes every open question to this many landings.
    fn deepen(
        &mut self,
        landing: &Landing,
        aims: [Slots; 3],
        mut safeties: [Safety; 3],
        landings: i32,
    ) -> Result<[Safety; 3], Halt> {
        for place in 0..aims.len() {
            if place > 0 && aims[place] == aims[place - 1] {
                safeties[place] = safeties[place - 1];
            } else if let Safety::AtLeast(sure) = safeties[place] {
                let holds = self.holds(landing, aims[place], landings)?;
                safeties[place] =
                    if holds { Safety::AtLeast(landings) } else { Safety::Only(sure) };
            }
        }
        Ok(safeties)
    }
}

impl Breakout {
    /// Whether no flight after this landing can be too short for the paddle. The wall only recedes.
    fn is_tame(&self, landing: &Landing) -> bool {
        self.shortfall(self.paddle.end_slot, &landing.wall) == 0
    }

    /// The safety of each of the moves that leave these aims.
    fn safeties(
        &self,
        landing: &Landing,
        aims: [Slots; 3],
        stage: &Stage,
        worker: &mut Worker,
    ) -> Result<[Safety; 3], Interrupted> {
        let mut safeties = aims.map(|aims| match aims.is_empty() {
            _ if landing.wall.is_cleared() => Safety::Clears,
            true => Safety::Only(0),
            false if self.is_tame(landing) => Safety::Lasts,
            false => Safety::AtLeast(1),
        });
        let limit = worker.spent() + stage.proof_nodes;
        let mut prover = Prover { game: self, worker, limit };
        for landings in 2..=stage.landings {
            match within_budget(prover.deepen(landing, aims, safeties, landings))? {
                Some(deeper) => safeties = deeper,
                None => break,
            }
        }
        Ok(safeties)
    }

    fn rated(
        &self,
        view: &Position,
        shift: Shift,
        safety: Safety,
        plan: &Plan,
    ) -> RatedMove<Shift> {
        let sure = |landings| counted(landings, "landing");
        let (value, note) = match safety {
            Safety::Clears => (1.0, "the ball clears the wall".to_owned()),
            Safety::Lasts => (0.9, "no ball need ever be lost".to_owned()),
            Safety::AtLeast(landings) => (0.8, format!("safe for at least {}", sure(landings))),
            Safety::Only(0) if view.lives == 1 => (-1.0, "the last ball is lost".to_owned()),
            Safety::Only(0) => (-0.6, "the ball is lost".to_owned()),
            Safety::Only(landings) => (
                0.8 - 0.8 / f64::from(landings),
                format!("spin can take the ball after {}", sure(landings)),
            ),
        };
        let (landing, aims) = (&view.landing, self.aims_after(view, shift));
        let open = plan.aims.iter().filter(|(slot, _)| aims.contains(*slot));
        let saved = open.map(|&(_, saved)| saved).reduce(f64::max);
        let saved = if safety == Safety::Clears { Some(0.0) } else { saved };
        let unaimed = f64::from(landing.ticks) + self.ticks_to_clear(&landing.wall);
        let score = saved.map(|saved| (saved - unaimed).round());
        let rating = Rating { value, score, exact: value.abs() == 1.0 };
        RatedMove { candidate: shift, rating, note: note.into() }
    }

    fn appraise(
        &self,
        view: &Position,
        stage: &Stage,
        worker: &mut Worker,
    ) -> Result<Appraisal<Shift>, Interrupted> {
        let (landing, start) = (&view.landing, worker.spent());
        let aims = Shift::ALL.map(|shift| self.aims_after(view, shift));
        let safeties = self.safeties(landing, aims, stage, worker)?;
        // Moves that leave the same aims are equal, however far the plan looks.
        let budget = if aims == [aims[0]; 3] { 0 } else { stage.aim_nodes };
        let plan = self.plan(landing, landing.aims(view.slot), Spins::Random, budget, worker)?;

        let rated = |(shift, safety)| self.rated(view, shift, safety, &plan);
        let moves: Vec<_> = Shift::ALL.into_iter().zip(safeties).map(rated).collect();
        let best = RatedMove::best(&moves).expect("there are three moves");
        let (ticks, note) = (counted(landing.ticks, "tick"), &best.note);
        Ok(Appraisal {
            method: "flight search",
            rating: best.rating,
            summary: format!("The flight ends in {ticks}. With best play: {note}.").into(),
            moves,
            heat: Vec::new(),
            metrics: Scalars::default().with("nodes", worker.spent() - start),
        })
    }
}

impl Analyst for Breakout {
    fn analyse(
        &self,
        view: &Position,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Shift>),
    ) -> Result<(), Interrupted> {
        for stage in inquiry.stages(&[QUICK, DEEP]) {
            let mut appraisal = self.appraise(view, stage, worker)?;
            appraisal.moves.retain(|_| inquiry.moves);
            report(appraisal);
        }
        Ok(())
    }
}
