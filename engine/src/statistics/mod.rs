//! The statistics behind comparisons and `decisions`.

pub mod interval;
pub mod sprt;

/// The point between `inside` and `outside` at which `holds` stops being true.
pub(crate) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    outside
}

/// The likeliest distribution under which an offset has mean zero gives each `(weight, offset)` a
/// probability in proportion to `weight / (1 + tilt * offset)`. This finds that tilt, between
/// `low` and `high`; if it lies beyond one of them, the result is next to that end.
fn tilt(points: impl Iterator<Item = (f64, f64)> + Clone, mut low: f64, mut high: f64) -> f64 {
    let mut tilt = 0.0;
    for _ in 0..60 {
        let (mut mean, mut slope) = (0.0, 0.0);
        for (weight, offset) in points.clone() {
            let tilted = offset / (1.0 + tilt * offset);
            (mean, slope) = (mean + weight * tilted, slope + weight * tilted * tilted);
        }
        *if mean > 0.0 { &mut low } else { &mut high } = tilt;
        let newton = tilt + mean / slope;
        if mean == 0.0 || (newton - tilt).abs() < 1e-12 {
            break;
        }
        tilt = if low < newton && newton < high { newton } else { low.midpoint(high) };
    }
    tilt
}
