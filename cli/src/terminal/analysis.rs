//! An analysis as text.

use std::io::{self, Write};

use super::style::{BOLD, FAINT, GOOD, paint};
use super::table::write_table;
use crate::protocol::{AnalysedMove, Analysis, Number};

pub(super) fn figure(number: Option<Number>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

pub fn write_analysis(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let Analysis { summary, method, exact, value, score, .. } = analysis;
    let mut facts = vec![format!("{method}, {}", if *exact { "exact" } else { "an estimate" })];
    facts.extend(value.map(|value| format!("value {value}")));
    facts.extend(score.map(|score| format!("score {score}")));
    facts.extend(analysis.metrics.iter().map(|(name, value)| format!("{name} {value}")));
    writeln!(out, "{}\n{}", paint(BOLD, summary), paint(FAINT, facts.join(" · ")))?;
    if analysis.moves.is_empty() {
        return Ok(());
    }
    let row = |rated: &AnalysedMove| {
        let best = if rated.best { paint(GOOD, "best") } else { String::new() };
        [
            rated.description.to_string(),
            figure(rated.value),
            figure(rated.score),
            best,
            rated.note.to_string(),
        ]
    };
    writeln!(out)?;
    write_table(out, ["move", ">value", ">score", "", ""], analysis.moves.iter().map(row))
}
