//! The answers of `learn`, `runtime` and `monitor` as text.

use std::io::{self, Write};

use super::frame::{check_line, verdict_word};
use super::style::{BAD, BOLD, GOOD, paint, plain};
use super::table::write_table;
use crate::protocol::reply::{Decided, Learned, Monitored};
use crate::protocol::{Counters, CurvePoint};

/// The most points of a curve that are shown, besides the chosen one.
const CURVE_ROWS: usize = 10;

pub fn write_learned(out: &mut dyn Write, learned: &Learned) -> io::Result<()> {
    let is_chosen = |point: &CurvePoint| Some(point.threshold) == learned.threshold;
    let every = learned.curve.len().div_ceil(CURVE_ROWS);
    let shown = learned
        .curve
        .iter()
        .enumerate()
        .filter(|(place, point)| place % every == 0 || is_chosen(point));
    let row = |(_, point): (usize, &CurvePoint)| {
        let mark = if is_chosen(point) { paint(GOOD, "chosen") } else { String::new() };
        [
            point.threshold.to_string(),
            format!("{:.4}", point.coverage.get()),
            format!("{:.4}", point.bound.get()),
            mark,
        ]
    };
    writeln!(out, "{}\n", paint(BOLD, &learned.explanation))?;
    write_table(out, [">threshold", ">coverage", ">error bound", ""], shown.map(row))
}

pub fn write_decided(out: &mut dyn Write, decided: &Decided) -> io::Result<()> {
    for (place, decision) in decided.decisions.iter().enumerate() {
        let action = decision
            .action
            .as_ref()
            .map_or(Ok(decision.lapse.to_string()), serde_json::to_string)?;
        writeln!(out, "{}. {}  {}", place + 1, verdict_word(decision.verdict), plain(&action))?;
        decision.checks.iter().try_for_each(|check| writeln!(out, "{}", check_line(check)))?;
    }
    let Counters { moves, acts, overrides, .. } = decided.counters;
    writeln!(out, "cases: {moves}, acts: {acts}, overrides: {overrides}")
}

pub fn write_monitored(out: &mut dyn Write, monitored: &Monitored) -> io::Result<()> {
    let Monitored { count, mean, low, high, evidence, explanation, .. } = monitored;
    writeln!(out, "{}", paint(if monitored.alarm_at.is_some() { BAD } else { BOLD }, explanation))?;
    writeln!(out, "{count} outcomes · mean {mean}, between {low} and {high} · evidence {evidence}")
}
