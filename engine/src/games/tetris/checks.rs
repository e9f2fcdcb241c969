//! The gate: after the move there is still a way through the previews and any one piece more.

use std::cmp::Reverse;

use super::evaluation::Style;
use super::outlook::{Outlook, Stage, Step};
use super::proof::{self, Prover, TURN_WORK};
use super::rules::{Move, Tetris, View};
use crate::game::{Checks, Rules, check};
use crate::level::Level;
use crate::protocol::{Check, Named, Text};
use crate::worker::{Interrupted, Worker};

pub const SURVIVES: Named = Named::new(
    "survives",
    "The active piece, the previews (up to seven) and then any one piece that the world can give \
     can all be locked or held without topping out, and the gate will see that they are.",
);
pub const REACHABLE: Named = Named::new(
    "reachable",
    "In real time, keys can still bring the piece to such a landing before it locks.",
);

pub struct Survey {
    detours: usize,
    /// Many keys lead to the same landings.
    proved: Vec<(Stage, u8)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// The pieces that are sure to be played after the move, from the active one on.
    lasts: u8,
    horizon: u8,
    /// Whether a failed key only steers away from a landing that survives.
    is_astray: bool,
}

impl Survey {
    fn after_stage(
        &mut self,
        prover: &Prover,
        stage: &Stage,
        worker: &mut Worker,
    ) -> Result<u8, Interrupted> {
        if let Some(&(_, lasts)) = self.proved.iter().find(|(proved, _)| proved == stage) {
            return Ok(lasts);
        }
        let lasts = prover.lasts(stage, self.detours, worker)?;
        self.proved.push((*stage, lasts));
        Ok(lasts)
    }

    fn after_move(
        &mut self,
        outlook: &Outlook,
        candidate: Move,
        worker: &mut Worker,
    ) -> Result<u8, Interrupted> {
        let prover = Prover::new(outlook);
        let mut least = prover.horizon;
        for mut steps in outlook.sequels(candidate) {
            worker.spend(4 + steps.len() as u64)?;
            steps.sort_by_key(|step| Reverse(step.merit()));
            let mut most = 0;
            for step in &steps {
                most = most.max(self.after_stage(&prover, &step.stage, worker)?);
                if most >= least {
                    break;
                }
            }
            least = least.min(most);
        }
        Ok(least)
    }

    /// The first move towards the best-looking landing of the active piece that survives.
    fn safe_aim(
        &mut self,
        outlook: &Outlook,
        worker: &mut Worker,
    ) -> Result<Option<Move>, Interrupted> {
        worker.spend(TURN_WORK)?;
        let (prover, now) = (Prover::new(outlook), outlook.now());
        let stepped = |(first, landing)| Some((first, outlook.step(&now, landing)?));
        let mut aims: Vec<_> = outlook.aims().into_iter().filter_map(stepped).collect();
        aims.sort_by_key(|(_, step)| Reverse(step.merit()));
        for (first, step) in aims {
            if self.after_stage(&prover, &step.stage, worker)? == prover.horizon {
                return Ok(Some(first));
            }
        }
        Ok(None)
    }
}

/// How a move looks if the unknown turns out badly.
fn look(outlook: &Outlook, candidate: Move) -> Option<i32> {
    let best = |steps: &Vec<Step>| steps.iter().map(Step::merit).max();
    outlook.sequels(candidate).iter().map(best).min().flatten()
}

impl Evidence {
    fn shortfall(&self) -> String {
        match self.lasts {
            0 => "no way was found to lock even the active piece".to_owned(),
            lasts => {
                format!("a way was found for only {lasts} of the next {} pieces", self.horizon)
            }
        }
    }
}

impl Checks for Tetris {
    type Survey = Survey;
    type Evidence = Evidence;

    fn runs(&self, check: &str) -> bool {
        check != REACHABLE.name || self.is_real_time()
    }

    fn survey(&self, _: &View, level: Level, _: &mut Worker) -> Result<Survey, Interrupted> {
        Ok(Survey { detours: proof::detours(level, self.is_real_time()), proved: Vec::new() })
    }

    fn examine(
        &self,
        view: &View,
        survey: &mut Survey,
        &candidate: &Move,
        worker: &mut Worker,
    ) -> Result<Evidence, Interrupted> {
        let outlook = Outlook::new(self, view, Style::Careful);
        let lasts = survey.after_move(&outlook, candidate, worker)?;
        let horizon = Prover::new(&outlook).horizon;
        let is_astray = lasts < horizon
            && self.is_real_time()
            && candidate != Move::Hold
            && self.landing_of(view, candidate).is_none()
            && survey.safe_aim(&outlook, worker)?.is_some();
        Ok(Evidence { lasts, horizon, is_astray })
    }

    fn passes(&self, evidence: &Evidence) -> bool {
        evidence.lasts == evidence.horizon
    }

    /// When no move passes, the one that lasts longest keeps every earlier promise.
    fn fallback(
        &self,
        view: &View,
        survey: &mut Survey,
        refused: Option<&Move>,
        worker: &mut Worker,
    ) -> Result<Move, Interrupted> {
        let outlook = Outlook::new(self, view, Style::Careful);
        if let Some(aim) = survey.safe_aim(&outlook, worker)? {
            return Ok(aim);
        }
        let mut best = None;
        for candidate in self.move_list(view) {
            let lasts = survey.after_move(&outlook, candidate, worker)?;
            let rank = (lasts, refused == Some(&candidate), look(&outlook, candidate));
            if best.is_none_or(|(top, _)| rank > top) {
                best = Some((rank, candidate));
            }
        }
        Ok(best.expect("there is a legal move").1)
    }

    fn explain(&self, _: &View, _: &Move, evidence: &Evidence) -> Vec<Check> {
        let passed = self.passes(evidence);
        let survival = match passed || evidence.is_astray {
            true => format!(
                "There is a way to play the next {} pieces, or to end the game without topping \
                 out, whatever the unseen ones are.",
                evidence.horizon
            ),
            false => format!("After this move {}.", evidence.shortfall()),
        };
        let route = match passed {
            true => "Keys can still bring the piece to a landing on that way.",
            false => "After this key no route was found to a landing that survives.",
        };
        let mut checks = vec![check(SURVIVES, passed || evidence.is_astray, survival)];
        checks.extend(self.is_real_time().then(|| check(REACHABLE, passed, route)));
        checks
    }

    fn lapse(&self, _: &View, evidence: &Evidence) -> Text {
        format!("No move is proved safe: at best, {}.", evidence.shortfall()).into()
    }
}
