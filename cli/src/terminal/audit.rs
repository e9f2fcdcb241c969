//! Audits as text. `commands` has, for each blunder's index, the command that opens its position.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::analysis::figure;
use super::style::{BAD, BOLD, FAINT, GOOD, WARNING, paint, plain};
use super::table::write_table;
use crate::protocol::reply::Audited;
use crate::protocol::{AuditSummary, AuditedMove, Grade};

type Commands = BTreeMap<usize, String>;

fn heading(title: &str, audit: &Audited) -> String {
    let (info, reason) = (&audit.info, &audit.summary.outcome.reason);
    let ending = if reason.is_empty() { "unfinished" } else { reason };
    let facts = format!(
        "{} as {} · {ending} · oracle {}",
        info.agent, info.session.seats[info.seat].player, info.oracle.name
    );
    format!("{}  {}", paint(BOLD, plain(title)), plain(&facts))
}

/// Every move of one audit, then its blunders and totals.
pub fn write_audit(out: &mut dyn Write, audit: &Audited, commands: &Commands) -> io::Result<()> {
    let row = |decision: &AuditedMove| {
        let (style, grade) = match decision.grade {
            Grade::Best => (GOOD, "best"),
            Grade::Good => (GOOD, "good"),
            Grade::Inaccuracy => (WARNING, "inaccuracy"),
            Grade::Blunder => (BAD, "blunder"),
            Grade::Unknown => (FAINT, "unknown"),
        };
        let refused = decision.proposal.as_ref().filter(|&proposal| *proposal != decision.played);
        [
            format!("{}.", decision.index + 1),
            decision.played.to_string(),
            paint(style, grade),
            figure(decision.regret),
            if decision.exact { "exact".into() } else { paint(FAINT, "estimate") },
            decision.best.join(" "),
            refused
                .map(|proposal| {
                    format!("refused {proposal} (regret {})", figure(decision.proposal_regret))
                })
                .unwrap_or_default(),
        ]
    };
    writeln!(out, "{}\n", heading(&audit.info.session.title, audit))?;
    write_table(
        out,
        [">", "move", "grade", ">regret", "", "best", "gate"],
        audit.decisions.iter().map(row),
    )?;
    writeln!(out)?;
    list_blunders(out, audit, commands)?;
    write_audit_totals(out, &[(&audit.info.agent, 1, audit.summary.clone())])
}

/// The blunders of one audit among many.
pub fn write_blunders(
    out: &mut dyn Write,
    file: &str,
    audit: &Audited,
    commands: &Commands,
) -> io::Result<()> {
    writeln!(out, "{}", heading(file, audit))?;
    list_blunders(out, audit, commands)
}

fn list_blunders(out: &mut dyn Write, audit: &Audited, commands: &Commands) -> io::Result<()> {
    for decision in &audit.decisions {
        if let Some(command) = commands.get(&decision.index) {
            let title = paint(BAD, format_args!("Blunder at move {}.", decision.index + 1));
            writeln!(out, "{title} {}\n  {}", decision.explanation, plain(command))?;
        }
    }
    if commands.is_empty() { Ok(()) } else { writeln!(out) }
}

/// A row for each player, from its name, games and summary.
pub fn write_audit_totals(
    out: &mut dyn Write,
    totals: &[(&str, usize, AuditSummary)],
) -> io::Result<()> {
    let row = |(name, games, summary): &(&str, usize, AuditSummary)| {
        [
            plain(name),
            games.to_string(),
            summary.decisions.to_string(),
            summary.judged.to_string(),
            summary.best.to_string(),
            summary.blunders.to_string(),
            figure(summary.mean_regret),
            summary.overrides.to_string(),
            summary.saves.to_string(),
            summary.needless_overrides.to_string(),
            summary.missed_by_gate.to_string(),
            summary.lapses.to_string(),
        ]
    };
    let titles = [
        "player",
        ">games",
        ">moves",
        ">judged",
        ">best",
        ">blunders",
        ">regret",
        ">overrides",
        ">saves",
        ">needless",
        ">missed",
        ">lapses",
    ];
    write_table(out, titles, totals.iter().map(row))
}
