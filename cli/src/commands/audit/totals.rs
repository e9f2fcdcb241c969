//! Many audits as one report.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;

use super::Report;
use crate::engine::audit::AuditTotals;
use crate::protocol::Text;
use crate::terminal;

/// Every blunder, and then each player's totals.
pub(super) fn write(reports: &[Report], as_json: bool) -> io::Result<()> {
    let mut players: BTreeMap<&Text, (usize, AuditTotals)> = BTreeMap::new();
    for report in reports {
        let (games, totals) = players.entry(&report.reply.info.agent).or_default();
        *games += 1;
        report.judgements.iter().for_each(|judgement| totals.add(judgement));
    }
    let totals: Vec<_> = players
        .into_iter()
        .map(|(name, (games, totals))| (&**name, games, totals.summary()))
        .collect();
    if as_json {
        let audits =
            reports.iter().map(|report| json!({ "file": report.source, "audit": report.reply }));
        let total = |(agent, games, summary): &(&str, usize, _)| {
            let mut total = json!(summary);
            total
                .as_object_mut()
                .expect("a summary is an object")
                .retain(|field, _| field != "finished" && field != "outcome");
            json!({ "agent": agent, "games": games, "summary": total })
        };
        return writeln!(
            io::stdout(),
            "{}",
            json!({ "audits": Vec::from_iter(audits), "totals": Vec::from_iter(totals.iter().map(total)) })
        );
    }
    let out = &mut anstream::stdout();
    for report in reports.iter().filter(|report| !report.commands.is_empty()) {
        terminal::write_blunders(out, &report.source, &report.reply, &report.commands)?;
    }
    terminal::write_audit_totals(out, &totals)
}
