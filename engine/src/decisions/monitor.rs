//! An e-process against the claim that a stream's mean is at most some rate.
//!
//! The evidence is a mean of likelihood ratios, each for a coin somewhat worse than claimed. For any
//! outcomes from 0 to 1 that keep to the claim it cannot be expected to grow, so by Ville's inequality
//! it ever reaches `1 / alpha` with chance at most `alpha`. It depends only on the count and the sum.

use libm::{exp, expm1, lgamma, log, log1p};

use super::{check_chance, percent};
use crate::protocol::reply::Monitored;
use crate::protocol::request::Monitor;
use crate::protocol::{Error, MonitorState, Natural, Number};
use crate::session::Failure;
use crate::statistics::boundary;
use crate::worker::Worker;

/// The rival coins' log-odds above the claim's, from barely to grossly worse.
const RIVALS: [f64; 10] = [0.025, 0.05, 0.1, 0.2, 0.4, 0.7, 1.1, 1.7, 2.8, 5.0];
/// Above the evidence that any `alpha` asks for, and short to write.
const MOST_EVIDENCE: f64 = 1e12;

pub fn monitor(request: &Monitor, worker: &mut Worker) -> Result<Monitored, Failure> {
    let &Monitor { ref outcomes, rate, alpha, .. } = request;
    let before = resume(request)?;
    let drifts = RIVALS.map(|lead| log1p(rate * expm1(lead)));
    let evidence = |count: usize, sum: f64| {
        let ratios =
            RIVALS.iter().zip(drifts).map(|(lead, drift)| exp(lead * sum - drift * count as f64));
        (ratios.sum::<f64>() / RIVALS.len() as f64).min(MOST_EVIDENCE)
    };

    let (mut count, mut sum, mut alarm_at) =
        (before.count.count(), before.sum, before.alarm_at.map(Natural::count));
    let mut trace = Vec::with_capacity(outcomes.len());
    for (place, &outcome) in outcomes.iter().enumerate() {
        worker.spend(2)?;
        if !(0.0..=1.0).contains(&outcome) {
            let message = format!("an outcome must be from 0 to 1, not {outcome:?}");
            return Err(Error::unusable(format_args!("outcomes[{place}]"), message).into());
        }
        (count, sum) = (count + 1, sum + outcome);
        let now = evidence(count, sum);
        alarm_at = alarm_at.or((now >= 1.0 / alpha).then_some(count));
        trace.push(Number::new(now));
    }

    let (mean, [low, high]) = (sum / count.max(1) as f64, interval(count as f64, sum, alpha));
    let (evidence, claim, needed) =
        (Number::new(evidence(count, sum)), percent(rate), Number::new(1.0 / alpha));
    let explanation = match alarm_at {
        Some(at) => format!(
            "Alarm: at outcome {at} the evidence against a mean of at most {claim} reached {needed}."
        ),
        None => format!(
            "No alarm: the evidence against a mean of at most {claim} is {evidence}, and an alarm takes {needed}."
        ),
    };
    let too_long = || Error::unusable("state.count", "the stream is too long to count");
    Ok(Monitored {
        alarm_at,
        evidence,
        count,
        mean: Number::new(mean),
        low: Number::new((low * 1e4).floor() / 1e4),
        high: Number::new((high * 1e4).ceil() / 1e4),
        trace,
        state: MonitorState {
            count: Natural::new(count).ok_or_else(too_long)?,
            sum,
            alarm_at: alarm_at.and_then(Natural::new),
            ..before
        },
        explanation: explanation.into(),
    })
}

/// The state before the request's outcomes.
fn resume(&Monitor { rate, alpha, state, .. }: &Monitor) -> Result<MonitorState, Error> {
    check_chance("rate", rate)?;
    check_chance("alpha", alpha)?;
    let state = state.unwrap_or(MonitorState {
        rate,
        alpha,
        count: Natural::default(),
        sum: 0.0,
        alarm_at: None,
    });
    if (state.rate, state.alpha) != (rate, alpha) {
        let message = format!(
            "this state is for rate {:?} and alpha {:?}, which a stream cannot change",
            state.rate, state.alpha
        );
        return Err(Error::unusable("state", message));
    }
    if !(0.0..=state.count.get() as f64).contains(&state.sum) || state.alarm_at > Some(state.count)
    {
        return Err(Error::unusable("state", "this state did not come from monitor"));
    }
    Ok(state)
}

/// The means that a mixture of all coins, with Jeffreys' weights, has not beaten `1 / alpha` times over.
fn interval(count: f64, sum: f64, alpha: f64) -> [f64; 2] {
    let mixture =
        lgamma(sum + 0.5) + lgamma(count - sum + 0.5) - lgamma(count + 1.0) - 2.0 * lgamma(0.5);
    let is_plausible =
        |mean: f64| mixture - sum * log(mean) - (count - sum) * log1p(-mean) < -log(alpha);
    [0.0, 1.0].map(|end| boundary(if count > 0.0 { sum / count } else { 0.5 }, end, is_plausible))
}
