//! Audits: one seat's moves, each judged against the game's analysis of the position before it.

use crate::game::{Inquiry, OracleDef};
use crate::protocol::{
    AnalysedMove, Analysis, AuditInfo, AuditSpec, AuditSummary, AuditedMove, Error, Grade, Limits,
    Named, Number, Text, Verdict, choices, quoted,
};
use crate::session::{self, Failure, Played, Session, Waiting};
use crate::setup::{self, Registry};
use crate::worker::{Interrupted, Worker};

/// The estimated regrets from which a move is an inaccuracy and a blunder. A value spans 2.
const INACCURACY: f64 = 0.15;
const BLUNDER: f64 = 0.5;

/// The totals of any number of judged moves.
#[derive(Clone, Debug, Default)]
pub struct AuditTotals {
    summary: AuditSummary,
    regret: f64,
}

/// A judged move, and whether the gate kept a blunder off the board.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub decision: AuditedMove,
    pub is_save: bool,
}

impl AuditTotals {
    pub fn add(&mut self, Judgement { decision, is_save }: &Judgement) {
        let is_blunder = decision.grade == Grade::Blunder;
        let is_override =
            decision.proposal.as_ref().is_some_and(|proposal| *proposal != decision.played);
        let was_no_worse = decision
            .proposal_regret
            .zip(decision.regret)
            .is_some_and(|(own, played)| own <= played);
        let summary = &mut self.summary;
        for (count, applies) in [
            (&mut summary.decisions, true),
            (&mut summary.judged, decision.grade != Grade::Unknown),
            (&mut summary.best, decision.grade == Grade::Best),
            (&mut summary.blunders, is_blunder),
            (&mut summary.overrides, is_override),
            (&mut summary.saves, *is_save),
            (&mut summary.needless_overrides, is_override && was_no_worse),
            (
                &mut summary.missed_by_gate,
                is_blunder && matches!(decision.verdict, Some(Verdict::Act | Verdict::Degrade)),
            ),
            (&mut summary.lapses, decision.verdict == Some(Verdict::Abstain)),
        ] {
            *count += usize::from(applies);
        }
        self.regret += decision.regret.map_or(0.0, Number::get);
    }

    /// With `finished` and `outcome` left at their defaults.
    pub fn summary(&self) -> AuditSummary {
        let judged = self.summary.judged;
        let mean_regret = (judged > 0).then(|| Number::new(self.regret / judged as f64));
        AuditSummary { mean_regret, ..self.summary.clone() }
    }
}

/// How far an audit has come. It can be put back to take later steps away.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The moves that have been gone through, by any seat.
    pub index: usize,
    totals: AuditTotals,
}

/// An audit in progress.
pub struct Audit {
    spec: AuditSpec,
    session: Box<dyn Session>,
    oracle: &'static OracleDef,
    pub progress: Progress,
}

impl Audit {
    pub fn open(
        registry: Registry,
        spec: AuditSpec,
        limits: &Limits,
        worker: &mut Worker,
    ) -> Result<Self, Failure> {
        let session = session::open(registry, &spec.session, limits, worker).map_err(
            |failure| match failure {
                Failure::Refused(error) => {
                    let path =
                        error.path.as_ref().map(|path| path.replacen("spec", "spec.session", 1));
                    Error { path, ..error }.into()
                }
                interrupted => interrupted,
            },
        )?;
        let seats = session.seats();
        if spec.seat.count() >= seats {
            let message = format!("there is no seat {}; choose from 0 to {}", spec.seat, seats - 1);
            return Err(Error::spec("seat", "unknown_seat", message).into());
        }
        let oracles = setup::find(registry, &spec.session.game)?.oracles;
        let wanted = spec.oracle.as_deref().map(str::trim);
        let is_wanted =
            |oracle: &&OracleDef| wanted.is_none_or(|name| name.eq_ignore_ascii_case(oracle.name));
        let oracle = oracles.iter().find(is_wanted).ok_or_else(|| {
            let names = choices(oracles.iter().map(|oracle| oracle.name));
            let message = format!(
                "there is no oracle {}; choose {names}",
                quoted(wanted.unwrap_or_default())
            );
            Error::spec("oracle", "unknown_oracle", message)
        })?;
        Ok(Self { spec, session, oracle, progress: Progress::default() })
    }

    pub fn spec(&self) -> &AuditSpec {
        &self.spec
    }

    pub fn session(&self) -> &dyn Session {
        &*self.session
    }

    pub fn info(&self) -> AuditInfo {
        let (session, seat) = (self.session.info(), self.spec.seat.count());
        let oracle = Named::new(self.oracle.name, self.oracle.description);
        AuditInfo {
            agent: session.seats[seat].agent.clone(),
            session,
            seat,
            oracle,
            unit: "value".into(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.progress.index == self.session.index() && self.session.waiting() != Waiting::Agent
    }

    /// Goes through the next move, letting an agent play it if it has not been played. It is judged
    /// if it is the audited seat's. An interrupted call can be made again.
    pub fn advance(&mut self, worker: &mut Worker) -> Result<Option<Judgement>, Interrupted> {
        let index = self.progress.index;
        worker.spend(50)?;
        if index == self.session.index() {
            self.session.step(1, worker)?;
        }
        let (played, mut analysis) = (self.session.played(index), None);
        let is_audited = played.seat == self.spec.seat.count();
        if is_audited {
            let inquiry = Inquiry { effort: self.oracle.effort, moves: true };
            self.session.analyse(index, inquiry, worker, &mut |better| analysis = Some(better))?;
        }
        let judgement = is_audited.then(|| judge(index, played, &analysis.unwrap_or_default()));
        if let Some(judgement) = &judgement {
            self.progress.totals.add(judgement);
        }
        self.progress.index += 1;
        Ok(judgement)
    }

    pub fn summary(&self) -> AuditSummary {
        let outcome = self.session.outcome_at(self.progress.index);
        AuditSummary { finished: self.is_finished(), outcome, ..self.progress.totals.summary() }
    }

    /// The memory held, roughly.
    pub fn bytes(&self) -> usize {
        self.session.bytes() + self.spec.session.moves.len() * 2 * size_of::<String>()
    }
}

/// What an analysis says of one move.
struct Finding<'a> {
    rated: &'a AnalysedMove,
    grade: Grade,
    regret: Number,
    exact: bool,
}

fn find<'a>(analysis: &'a Analysis, notation: &str) -> Option<Finding<'a>> {
    let (top, rated) =
        (analysis.moves.first()?, analysis.moves.iter().find(|rated| rated.notation == notation)?);
    // A proved result may well be matched by a move that was only estimated.
    if (analysis.exact || top.exact) && !rated.exact && !rated.best {
        return None;
    }
    let best = if analysis.exact && rated.exact { analysis.value } else { top.value };
    let regret = best?.get() - rated.value?.get();
    let exact = rated.exact && (analysis.exact || analysis.moves.iter().all(|other| other.exact));
    let grade = match regret {
        BLUNDER.. => Grade::Blunder,
        _ if rated.best => Grade::Best,
        INACCURACY.. => Grade::Inaccuracy,
        _ => Grade::Good,
    };
    Some(Finding { rated, grade, regret: Number::new(regret), exact })
}

fn judge(index: usize, played: Played, analysis: &Analysis) -> Judgement {
    let own = find(analysis, &played.notation);
    let proposed = played.proposal.as_ref().and_then(|proposal| find(analysis, proposal));
    let is_blunder =
        |finding: &Option<Finding>| finding.as_ref().map(|finding| finding.grade == Grade::Blunder);
    let is_save = is_blunder(&proposed) == Some(true) && is_blunder(&own) == Some(false);

    let told = |rated: &AnalysedMove| format!("{}: {}", rated.description, rated.note);
    let mut explanation = match &own {
        None => "The oracle could not rate this move against the best.".to_owned(),
        Some(own) if own.rated.best => format!("Played {}. Nothing is better.", told(own.rated)),
        Some(own) => format!("Played {}. Best is {}.", told(own.rated), told(&analysis.moves[0])),
    };
    if let Some(proposed) =
        proposed.as_ref().filter(|proposed| proposed.rated.notation != played.notation)
    {
        explanation += &format!(" The gate refused {}.", told(proposed.rated));
    }
    let best = analysis.moves.iter().filter(|rated| rated.best).map(|rated| rated.notation.clone());
    let decision = AuditedMove {
        index,
        played: played.notation,
        proposal: played.proposal,
        verdict: played.verdict,
        grade: own.as_ref().map_or(Grade::Unknown, |own| own.grade),
        exact: own.as_ref().is_some_and(|own| own.exact),
        best: best.collect::<Vec<Text>>(),
        regret: own.map(|own| own.regret),
        proposal_regret: proposed.map(|proposed| proposed.regret),
        explanation: explanation.into(),
    };
    Judgement { decision, is_save }
}
