//! Rates each move by the stack that careful play leaves after it, and answers `supply`.

use super::beam::{self, Line};
use super::evaluation::Style;
use super::outlook::{Outlook, Stage, Step};
use super::proof::TURN_WORK;
use super::rules::{Move, Tetris, View};
use crate::game::{
    Analyst, Appraisal, Finding, Inquiry, Notation, Question, RatedMove, Rating, Rules, unanswered,
};
use crate::protocol::{Error, Scalars};
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

/// The beam's width after each landing, for a quick analysis and a deep one.
const WIDTHS: [usize; 2] = [8, 1200];
/// Routes take longer to find than placements, and a game has more ticks than pieces.
const WIDTHS_IN_REAL_TIME: [usize; 2] = [2, 400];
/// The most landings that are tried after one move.
const LANDINGS: usize = 64;
/// The lines that are tried against each piece that may follow the previews.
const FINALISTS: usize = 24;
/// The cost of a stack whose value lies halfway between the best and the worst that survive.
const MIDDLING_COST: f64 = 1500.0;
/// The value of the worst stack that survives: a blunder's worth above any that does not.
const BARELY_ALIVE: f64 = -0.4;

/// How the best line from some point turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// After this many locks.
    TopsOut(u8),
    /// With a stack of this merit.
    Survives(i32),
    /// With the active piece.
    Wins,
}

impl Fate {
    fn value(self) -> f64 {
        match self {
            Self::TopsOut(locks) => -1.0 + 0.01 * f64::from(locks),
            Self::Survives(merit) => {
                let health = MIDDLING_COST / (MIDDLING_COST - f64::from(merit.min(0)));
                BARELY_ALIVE + (0.95 - BARELY_ALIVE) * health
            }
            Self::Wins => 1.0,
        }
    }

    fn rating(self) -> Rating {
        let score = if let Self::Survives(merit) = self { Some(merit.into()) } else { None };
        Rating { value: self.value(), score, exact: false }
    }

    fn note(self) -> String {
        match self {
            Self::TopsOut(0) => "no way found to lock a piece".to_owned(),
            Self::TopsOut(locks) => format!("no way found past piece {locks}"),
            Self::Survives(merit) => format!("survives, with a stack rated {merit}"),
            Self::Wins => "reaches the goal".to_owned(),
        }
    }
}

struct Judge<'a> {
    outlook: Outlook<'a>,
    view: &'a View,
    width: usize,
    /// Many keys lead to the same landings.
    judged: Vec<(Stage, Fate)>,
}

impl Judge<'_> {
    /// How a line that has used the previews ends, if the worst piece follows.
    fn ending(&self, line: &Line, locks: u8) -> Fate {
        let outlook = &self.outlook;
        if outlook.is_finished(&line.stage)
            || usize::from(line.stage.played) > outlook.queue.len() + 1
        {
            return Fate::Survives(line.merit);
        }
        let with = |kind| match beam::best_step(outlook, &line.stage, kind) {
            Some(step) => Fate::Survives(line.earned + step.merit()),
            None => Fate::TopsOut(locks),
        };
        outlook.entering(&line.stage).iter().map(with).min().unwrap_or(Fate::TopsOut(locks))
    }

    fn after(&mut self, step: Step, worker: &mut Worker) -> Result<Fate, Interrupted> {
        if self.outlook.game.is_won(&step.stage.stack) {
            return Ok(Fate::Wins);
        }
        if let Some(&(_, fate)) = self.judged.iter().find(|(stage, _)| *stage == step.stage) {
            return Ok(fate);
        }
        let depth = 1 + self.outlook.queue.len();
        let beam = beam::search(&self.outlook, [Line::new(0, step)], self.width, depth, worker)?;
        let mut fate = Fate::TopsOut(beam.depth as u8);
        for line in beam.lines.iter().take(FINALISTS).filter(|_| !beam.is_cut_short) {
            worker.spend(4 * TURN_WORK)?;
            fate = fate.max(self.ending(line, beam.depth as u8));
            if fate >= Fate::Survives(i32::MIN) {
                break;
            }
        }
        self.judged.push((step.stage, fate));
        Ok(fate)
    }

    fn rate(
        &mut self,
        candidate: Move,
        worker: &mut Worker,
    ) -> Result<RatedMove<Move>, Interrupted> {
        let (mut cases, mut worst) = (self.outlook.sequels(candidate), Fate::Wins);
        // Where a move has several cases, each gets its share of the work.
        let tried = LANDINGS / cases.len().max(1);
        for steps in &mut cases {
            steps.sort_by_key(|step| -step.merit());
            let mut best = Fate::TopsOut(0);
            for &step in steps.iter().take(tried) {
                best = best.max(self.after(step, worker)?);
            }
            worst = worst.min(best);
        }
        let exact = matches!(worst, Fate::Wins | Fate::TopsOut(0))
            && self.outlook.game.landing_of(self.view, candidate).is_some();
        let rating = Rating { exact, ..worst.rating() };
        Ok(RatedMove { candidate, rating, note: worst.note().into() })
    }
}

impl Analyst for Tetris {
    fn analyse(
        &self,
        view: &View,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Move>),
    ) -> Result<(), Interrupted> {
        let widths = if self.is_real_time() { WIDTHS_IN_REAL_TIME } else { WIDTHS };
        for width in inquiry.stages(&widths) {
            let outlook = Outlook::new(self, view, Style::Careful);
            // A hidden piece has a landing for each kind that it may be.
            let width = width.div_ceil(outlook.active.iter().count());
            let mut judge = Judge { outlook, view, width, judged: Vec::new() };
            let rated = self.move_list(view).into_iter().map(|legal| judge.rate(legal, worker));
            let mut moves = rated.collect::<Result<Vec<_>, _>>()?;
            let values = |a: &&RatedMove<Move>, b: &&RatedMove<Move>| {
                b.rating.value.total_cmp(&a.rating.value)
            };
            let best = moves.iter().min_by(values).expect("there is a legal move").clone();
            let exact = (best.rating.exact && best.rating.value > 0.0)
                || moves.iter().all(|rated| rated.rating.exact);
            moves.retain(|_| inquiry.moves);
            let described = self.describe(view, &best.candidate);
            report(Appraisal {
                method: "beam search",
                rating: Rating { exact, ..best.rating },
                summary: format!("Best is {described}: {}.", best.note).into(),
                moves,
                heat: Vec::new(),
                metrics: Scalars::default().with("width", width),
            });
        }
        Ok(())
    }

    fn answer(
        &self,
        view: &View,
        question: Question,
        worker: &mut Worker,
    ) -> Result<Finding, Failure> {
        let Question::Supply { depth } = question else { return Err(unanswered()) };
        if !self.world.is_random() {
            let message = format!("the world {} does not keep to the odds", self.world.name());
            return Err(Error::session("unsupported_state", message).into());
        }
        let pieces = self.contract.odds(&view.sight, depth, worker)?;
        Ok(Finding::Supply { declaration: self.contract.report(), pieces })
    }
}
