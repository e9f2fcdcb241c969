//! Named columns of numbers from a CSV file, as people and spreadsheets save them.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::files::bad_input;
use crate::protocol::{Error, quoted};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the names may be, under a title or notes.
const MOST_ROWS_ABOVE: usize = 50;

/// A column to read.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub name: &'a str,
    /// The values that it may hold, in words.
    pub takes: &'a str,
    pub allows: fn(f64) -> bool,
}

/// The columns' values, row by row. Yes and true count as 1, no and false as 0.
pub fn read<const N: usize>(text: &str, columns: [Column; N]) -> Result<Vec<[f64; N]>, Error> {
    if text.trim().is_empty() {
        return Err(bad_input("the file is empty"));
    }
    let records = |delimiter| {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        builder
            .from_reader(text.as_bytes())
            .into_records()
            .map(|record| record.expect("the text is in memory"))
    };
    let places = |header: &StringRecord, name: &str| {
        Vec::from_iter(
            header
                .iter()
                .enumerate()
                .filter(|(_, title)| title.eq_ignore_ascii_case(name))
                .map(|(place, _)| place),
        )
    };
    let with_header = |delimiter| {
        let mut rows = records(delimiter);
        let is_header =
            |row: &StringRecord| columns.iter().all(|column| !places(row, column.name).is_empty());
        let header = rows.by_ref().take(MOST_ROWS_ABOVE).find(is_header)?;
        Some((delimiter, header, rows))
    };
    let Some((delimiter, header, rows)) = DELIMITERS.into_iter().find_map(with_header) else {
        let (names, first) = (
            columns.map(|column| quoted(column.name)).join(" and "),
            quoted(text.trim().lines().next().unwrap_or("")),
        );
        return Err(bad_input(format!(
            "no row has a column named {names}; the first is {first}, and --help tells how to name others"
        )));
    };
    let places = columns.map(|column| places(&header, column.name));
    if let Some(twice) = places.iter().position(|places| places.len() > 1) {
        return Err(bad_input(format!("two columns are named {}", quoted(columns[twice].name))));
    }

    let read_row = |row: StringRecord| {
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let refuse =
            |problem: String| bad_input(format!("line {}: {problem}", line_at(text, start)));
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(refuse(
                "it has more cells than there are columns; a decimal comma needs quotes".into(),
            ));
        }
        // The reader lets an open quote swallow the rest of the file.
        if row.iter().any(|cell| cell.contains('\n')) && text[start..].matches('"').nth(1).is_none()
        {
            return Err(refuse("a quote is never closed".into()));
        }
        let mut values = [0.0; N];
        for ((value, column), places) in values.iter_mut().zip(columns).zip(&places) {
            let cell = row.get(places[0]).unwrap_or_default();
            let wrong =
                || refuse(format!("{} takes {}, not {}", column.name, column.takes, quoted(cell)));
            *value = number(cell, delimiter)
                .filter(|&value| (column.allows)(value))
                .ok_or_else(wrong)?;
        }
        Ok(values)
    };
    let rows = rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).map(read_row);
    match rows.collect::<Result<Vec<_>, _>>()? {
        rows if rows.is_empty() => Err(bad_input("there are no rows under the columns' names")),
        rows => Ok(rows),
    }
}

/// The line of the first text at or after a byte.
fn line_at(text: &str, start: usize) -> usize {
    let before = &text[..text.len() - text[start..].trim_start().len()];
    1 + before.matches('\n').count().max(before.matches('\r').count())
}

fn number(cell: &str, delimiter: u8) -> Option<f64> {
    let text = cell.to_ascii_lowercase().replace('\u{2212}', "-");
    let (text, exponent) =
        text.strip_suffix('%').map_or((&*text, ""), |share| (share.trim_end(), "e-2"));
    // Outside a semicolon file, 1,234 could as well be a thousand.
    let is_ambiguous = |(whole, rest): (&str, &str)| {
        delimiter != b';' && rest.len() == 3 && !whole.trim_start_matches('-').starts_with('0')
    };
    match text {
        "true" | "yes" | "t" | "y" => Some(1.0),
        "false" | "no" | "f" | "n" => Some(0.0),
        _ if text.split_once(',').is_some_and(is_ambiguous) => None,
        _ => {
            (text.replace(',', ".") + exponent).parse().ok().filter(|value: &f64| value.is_finite())
        }
    }
}
