//! Learn-then-Test: the lowest threshold whose error rate is provably within the risk.
//!
//! Up to a hundred thresholds are chosen from the scores alone, and each gets an equal share of the
//! doubt (one less the confidence). They are tested from the highest down, with exact binomial
//! bounds, and one that passes hands its doubt on to the next. That is Wiens' fallback procedure:
//! the chance that any passes wrongly stays within the whole doubt.

use statrs::function::beta::beta_reg;

use super::{check_chance, percent};
use crate::protocol::reply::Learned;
use crate::protocol::request::Learn;
use crate::protocol::{CurvePoint, Error, Example, Number};
use crate::session::Failure;
use crate::statistics::boundary;
use crate::worker::Worker;

const MOST_THRESHOLDS: usize = 100;

/// A threshold, with the examples that it accepts.
#[derive(Clone, Copy)]
struct Cut {
    threshold: f64,
    accepted: usize,
    errors: usize,
}

/// The chance of at most `errors` in `trials`, at this error rate. The counts need not be whole.
fn at_most(errors: f64, trials: f64, rate: f64) -> f64 {
    if errors >= trials { 1.0 } else { beta_reg(trials - errors, errors + 1.0, 1.0 - rate) }
}

impl Cut {
    /// The Clopper-Pearson upper bound on its error rate.
    fn bound(self, doubt: f64) -> f64 {
        boundary(0.0, 1.0, |rate| at_most(self.errors as f64, self.accepted as f64, rate) > doubt)
    }
}

/// The fewest examples that could pass, all of them correct.
fn fewest(risk: f64, doubt: f64) -> f64 {
    (libm::log(doubt) / libm::log1p(-risk)).ceil()
}

/// The thresholds to test, highest first. Those with too few examples to pass would only waste doubt.
fn cuts(examples: &[Example], risk: f64, doubt: f64) -> Vec<Cut> {
    let mut sorted = examples.to_vec();
    sorted.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
    let (mut cuts, mut accepted, mut errors) = (Vec::new(), 0, 0);
    let least = fewest(risk, doubt / MOST_THRESHOLDS as f64).min(sorted.len() as f64);
    let step = |accepted: usize| accepted * MOST_THRESHOLDS / sorted.len();
    for ties in sorted.chunk_by(|a, b| a.score == b.score) {
        let steps_before = step(accepted);
        accepted += ties.len();
        errors += ties.iter().filter(|example| !example.correct).count();
        if step(accepted) > steps_before && accepted as f64 >= least {
            cuts.push(Cut { threshold: ties[0].score + 0.0, accepted, errors });
        }
    }
    cuts
}

pub fn learn(request: &Learn, worker: &mut Worker) -> Result<Learned, Failure> {
    let &Learn { ref examples, risk, confidence } = request;
    check_chance("risk", risk)?;
    check_chance("confidence", confidence)?;
    if examples.is_empty() {
        return Err(Error::unusable("examples", "there are no examples to learn from").into());
    }
    worker.spend(examples.len() as u64)?;
    let cuts = cuts(examples, risk, 1.0 - confidence);
    let share = (1.0 - confidence) / cuts.len() as f64;
    let coverage = |cut: Cut| cut.accepted as f64 / examples.len() as f64;

    let (mut curve, mut lowest, mut doubt) = (Vec::new(), None, 0.0);
    for &cut in &cuts {
        worker.spend(1000)?;
        doubt += share;
        let bound = cut.bound(doubt);
        curve.push(CurvePoint {
            threshold: cut.threshold,
            coverage: Number::new(coverage(cut)),
            bound: Number::new(bound),
        });
        if bound <= risk {
            lowest = Some((cut, bound));
        } else {
            doubt = 0.0;
        }
    }

    let (risk_text, sure) = (percent(risk), percent(confidence));
    let explanation = match lowest {
        Some((cut, _)) => format!(
            "Act on a score of {} or more. That accepts {} of the examples, with {} wrong in {}; with {sure} \
             confidence, the error rate of such cases is at most {risk_text}.",
            cut.threshold,
            percent(coverage(cut)),
            cut.errors,
            cut.accepted,
        ),
        None => format!(
            "No threshold keeps errors within {risk_text} with {sure} confidence. {}",
            shortfall(&cuts, examples.len() as f64, risk, share)
        ),
    };
    let cut = lowest.map(|(cut, _)| cut);
    Ok(Learned {
        threshold: cut.map(|cut| cut.threshold),
        coverage: Number::new(cut.map_or(0.0, coverage)),
        errors: cut.map_or(0, |cut| cut.errors),
        accepted: cut.map_or(0, |cut| cut.accepted),
        bound: lowest.map(|(_, bound)| Number::new(bound)),
        curve,
        explanation: explanation.into(),
    })
}

/// What it would take, if further examples were like these.
fn shortfall(cuts: &[Cut], examples: f64, risk: f64, doubt: f64) -> String {
    /// The natural logarithm of the most examples worth mentioning.
    const MOST: f64 = 18.0;
    let needed = |cut: &Cut| {
        let fails = |log_total: f64| {
            let scale = libm::exp(log_total) / examples;
            at_most(cut.errors as f64 * scale, cut.accepted as f64 * scale, risk) > doubt
        };
        let is_promising = (cut.errors as f64) < risk * cut.accepted as f64 && !fails(MOST);
        is_promising.then(|| libm::exp(boundary(libm::log(examples), MOST, fails)))
    };
    match cuts.iter().filter_map(needed).reduce(f64::min) {
        Some(total) => format!(
            "About {} more examples like these would support one.",
            (total - examples).ceil().max(1.0)
        ),
        None => format!(
            "More examples like these would not help: it takes about {} high scores with no error among them.",
            fewest(risk, doubt)
        ),
    }
}
