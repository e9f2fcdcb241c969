//! Rows of painted text in aligned columns.

use std::io::{self, Write};

use super::style::{FAINT, paint, width};

/// Writes a table. A title that starts with `>` sets its column to the right.
pub fn write_table<const N: usize>(
    out: &mut dyn Write,
    titles: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let heading = titles.map(|title| paint(FAINT, title.trim_start_matches('>')));
    let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    for row in rows {
        let cell = |(column, text): (usize, &String)| {
            let gap = " ".repeat(widths[column] - width(text));
            if titles[column].starts_with('>') { gap + text } else { format!("{text}{gap}") }
        };
        let cells: Vec<_> = row.iter().enumerate().map(cell).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
