//! A comparison's table as text.

use std::io::{self, Write};

use super::style::{BOLD, GOOD, WARNING, paint, plain};
use super::table::write_table;
use crate::protocol::{
    ComparePair, ComparePlan, CompareRow, CompareTable, Hypothesis, Number, SprtState,
};

fn interval(low: Number, high: Number, decimals: usize) -> String {
    format!("{:.decimals$} to {:.decimals$}", low.get(), high.get())
}

pub fn write_comparison(
    out: &mut dyn Write,
    plan: &ComparePlan,
    table: &CompareTable,
) -> io::Result<()> {
    let of_total =
        if table.finished < table.total { format!(" of {}", table.total) } else { String::new() };
    let direction = if plan.higher_is_better { "higher" } else { "lower" };
    writeln!(
        out,
        "{}  {}{of_total} games · {}, {direction} is better\n",
        paint(BOLD, &plan.title),
        table.finished,
        plan.metric
    )?;

    let row = |row: &CompareRow| {
        let [rank, games, wins, draws, losses, overrides, lapses] =
            [row.rank, row.games, row.wins, row.draws, row.losses, row.overrides, row.lapses]
                .map(|count| count.to_string());
        let mean = paint(BOLD, format_args!("{:.3}", row.mean.get()));
        [
            rank,
            plain(&row.agent),
            games,
            wins,
            draws,
            losses,
            mean,
            interval(row.low, row.high, 3),
            overrides,
            lapses,
        ]
    };
    let titles = [
        "",
        "agent",
        ">games",
        ">won",
        ">drawn",
        ">lost",
        ">mean",
        "95% interval",
        ">overrides",
        ">lapses",
    ];
    write_table(out, titles, table.rows.iter().map(row))?;

    let pair = |pair: &ComparePair| {
        let elo = pair.elo.zip(pair.elo_low.zip(pair.elo_high));
        [
            plain(&format!("{} vs {}", pair.first, pair.second)),
            format!("{:+.3}", pair.difference.get()),
            interval(pair.low, pair.high, 3),
            elo.map(|(elo, (low, high))| format!("{:+.0} ({})", elo.get(), interval(low, high, 0)))
                .unwrap_or_default(),
            if pair.significant { paint(GOOD, "significant") } else { "not significant".into() },
        ]
    };
    if !table.pairs.is_empty() {
        writeln!(out)?;
        write_table(
            out,
            ["pair", ">lead", "95% interval", "Elo", ""],
            table.pairs.iter().map(pair),
        )?;
    }
    if let Some(SprtState { llr, lower, upper, decision }) = table.sprt {
        let verdict = match decision {
            Some(Hypothesis::H1) => paint(GOOD, "H1 accepted: the lead is elo1 rather than elo0"),
            Some(Hypothesis::H0) => {
                paint(WARNING, "H0 accepted: the lead is elo0 rather than elo1")
            }
            None => "undecided".into(),
        };
        writeln!(
            out,
            "\nSPRT {verdict} (LLR {:.2}, bounds {})",
            llr.get(),
            interval(lower, upper, 2)
        )?;
    }
    let warnings = [
        (table.repeats, "only repeated others, and are left out; --opening-plies varies them"),
        (table.cut_off, "reached --max-steps before their end"),
    ];
    for (count, what) in warnings.into_iter().filter(|&(count, _)| count > 0) {
        writeln!(out, "\n{}", paint(WARNING, format_args!("{count} games {what}")))?;
    }
    Ok(())
}
