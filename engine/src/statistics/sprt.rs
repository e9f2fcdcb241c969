//! The generalised sequential probability ratio test, pentanomial and in normalized Elo.

use std::f64::consts::{LN_10, SQRT_2};

use super::tilt;

/// How many pairs of games gave the first agent 0, 1/2, 1, 3/2 and 2 points.
pub type Pentanomial = [u64; 5];

const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Stands in for a count of zero, so that a clean sweep has a finite likelihood.
const UNSEEN: f64 = 1e-3;

/// The log-likelihood ratio of a lead of `elo1` to one of `elo0`.
pub fn llr(counts: Pentanomial, elo0: f64, elo1: f64) -> f64 {
    if counts == [0; 5] {
        return 0.0;
    }
    let counts = counts.map(|count| (count as f64).max(UNSEEN));
    let [null, alternative] =
        [elo0, elo1].map(|elo| likeliest(counts, elo * SQRT_2 * LN_10 / 800.0));
    (0..5).map(|score| counts[score] * libm::log(alternative[score] / null[score])).sum()
}

/// The LLRs at which the test accepts `elo0` and `elo1`.
pub fn bounds(alpha: f64, beta: f64) -> [f64; 2] {
    [libm::log(beta / (1.0 - alpha)), libm::log((1.0 - beta) / alpha)]
}

/// The distribution that best explains `counts`, among those whose mean is `lead` standard deviations
/// above a half. That condition is made linear around the last answer until the answer settles.
fn likeliest(counts: [f64; 5], lead: f64) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    let mut deviation = (0.25 / lead.abs()).min(0.35);
    let (mut mean, mut chances) = (0.5 + lead * deviation, [0.0; 5]);
    for _ in 0..100 {
        let offsets = SCORES.map(|score| {
            score - 0.5 - 0.5 * lead * (deviation + (score - mean) * (score - mean) / deviation)
        });
        let [most, least] = [f64::max, f64::min].map(|pick| offsets.into_iter().fold(0.0, pick));
        let tilt = tilt(counts.into_iter().zip(offsets), -1.0 / most, -1.0 / least);
        let next: [f64; 5] =
            std::array::from_fn(|score| counts[score] / total / (1.0 + tilt * offsets[score]));
        let has_settled = next.iter().zip(chances).all(|(new, old)| (new - old).abs() < 1e-7);
        chances = next;
        if has_settled {
            break;
        }
        let expect = |of: &dyn Fn(f64) -> f64| {
            SCORES.iter().zip(chances).map(|(&score, chance)| of(score) * chance).sum::<f64>()
        };
        mean = expect(&|score| score);
        deviation = expect(&|score| (score - mean) * (score - mean)).sqrt();
    }
    chances
}
