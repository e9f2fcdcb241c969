//! Means with 95% intervals. A sample holds whole numbers, so it does not depend on the order in
//! which values come and go.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{boundary, tilt};

/// Values are kept in these parts of one.
const UNITS: f64 = 120_000.0;

/// A mean and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The estimate of an increasing function of the mean.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self { mean: function(self.mean), low: function(self.low), high: function(self.high) }
    }

    /// The estimate of one less the mean.
    pub fn complement(self) -> Self {
        Self { mean: 1.0 - self.mean, low: 1.0 - self.high, high: 1.0 - self.low }
    }

    /// The weighted mean of independent estimates. Each side's margins add in squares.
    pub fn pooled(parts: &[(Self, f64)]) -> Option<Self> {
        let total: f64 = parts.iter().map(|(_, weight)| weight).sum();
        let weighted = |figure: fn(&Self) -> f64| {
            parts.iter().map(move |(part, weight)| figure(part) * weight / total)
        };
        let margin = |side| weighted(side).map(|margin| margin * margin).sum::<f64>().sqrt();
        let mean: f64 = weighted(|part| part.mean).sum();
        let (below, above) =
            (margin(|part| part.mean - part.low), margin(|part| part.high - part.mean));
        (total > 0.0).then_some(Self { mean, low: mean - below, high: mean + above })
    }
}

/// Independent values.
#[derive(Clone, Debug)]
pub enum Sample {
    /// Few distinct values, in a known range.
    Bounded {
        least: f64,
        most: f64,
        weights: BTreeMap<i64, i64>,
    },
    Unbounded {
        weight: i64,
        sum: i128,
        squares: i128,
    },
}

impl Sample {
    /// The weight of one whole observation.
    pub const WHOLE: i64 = 2;

    pub fn within(least: f64, most: f64) -> Self {
        Self::Bounded { least, most, weights: BTreeMap::new() }
    }

    pub fn unbounded() -> Self {
        Self::Unbounded { weight: 0, sum: 0, squares: 0 }
    }

    /// Adds a value, or with a negative weight takes it out again.
    pub fn add(&mut self, value: f64, added: i64) {
        let units = (value * UNITS).round() as i64;
        match self {
            Self::Bounded { weights, .. } => *weights.entry(units).or_default() += added,
            Self::Unbounded { weight, sum, squares } => {
                *weight += added;
                *sum += i128::from(added) * i128::from(units);
                *squares += i128::from(added) * i128::from(units).pow(2);
            }
        }
    }

    pub fn weight(&self) -> i64 {
        match self {
            Self::Bounded { weights, .. } => weights.values().sum(),
            Self::Unbounded { weight, .. } => *weight,
        }
    }

    /// With too few values to judge from, a bounded interval is the whole range and an unbounded one
    /// is the mean alone.
    pub fn estimate(&self) -> Estimate {
        let count = self.weight() as f64 / Self::WHOLE as f64;
        match *self {
            Self::Bounded { least, most, ref weights } => {
                let point = |(&units, &weight): (&i64, &i64)| {
                    (weight > 0).then(|| (weight as f64 / Self::WHOLE as f64, units as f64 / UNITS))
                };
                likelihood_interval(
                    &weights.iter().filter_map(point).collect::<Vec<_>>(),
                    least,
                    most,
                )
            }
            Self::Unbounded { weight: 0, .. } => Estimate::default(),
            Self::Unbounded { weight, sum, squares } => {
                let mean = sum as f64 / weight as f64;
                let spread = (squares as f64 / weight as f64 - mean * mean).max(0.0);
                let margin = critical_t(count).map_or(0.0, |t| t * (spread / (count - 1.0)).sqrt());
                Estimate { mean, low: mean - margin, high: mean + margin }
                    .map(|units| units / UNITS)
            }
        }
    }
}

/// The two-sided 95% point for the mean of `count` values, if there are two or more.
fn critical_t(count: f64) -> Option<f64> {
    let distribution = StudentsT::new(0.0, 1.0, count - 1.0).ok().filter(|_| count >= 2.0)?;
    Some(distribution.inverse_cdf(0.975))
}

/// The profile likelihood interval over all distributions on the range, for `(count, value)` points.
///
/// Results between unequal agents are lopsided, and there the usual mean plus or minus two standard
/// errors covers far less than it says, or shrinks to nothing after a clean sweep. This one allows
/// for results that have not been seen yet.
fn likelihood_interval(points: &[(f64, f64)], least: f64, most: f64) -> Estimate {
    let count: f64 = points.iter().map(|(count, _)| count).sum();
    let mean = points.iter().map(|(count, value)| count * value).sum::<f64>() / count;
    // Student's t in place of the normal point keeps a small sample's coverage up.
    let Some(t) = critical_t(count) else {
        let mean = if count > 0.0 { mean } else { least.midpoint(most) };
        return Estimate { mean, low: least, high: most };
    };
    let is_plausible = |candidate: f64| {
        let offsets = points.iter().map(|&(count, value)| (count, value - candidate));
        let tilt = tilt(offsets.clone(), 1.0 / (candidate - most), 1.0 / (candidate - least));
        offsets.map(|(count, offset)| count * libm::log1p(tilt * offset)).sum::<f64>()
            <= t * t / 2.0
    };
    let [low, high] =
        [least, most].map(|end| if mean == end { end } else { boundary(mean, end, is_plausible) });
    Estimate { mean, low, high }
}
