//! The kinds of value that several of a package's keys take.

use super::yaml::Node;
use crate::games::tabletop::words::{self, FACINGS, MOST_CHARACTERS};
use crate::protocol::table::Facing;
use crate::protocol::{Error, quoted};

/// A hundred metres.
const LONGEST: f64 = 100_000.0;

impl Node {
    pub fn name(&self) -> Result<&str, Error> {
        let expected = format_args!("up to {MOST_CHARACTERS} letters, digits, _ and -");
        self.parse(expected, |text| words::is_name(text).then_some(text))
    }

    pub fn line_of_text(&self) -> Result<&str, Error> {
        let expected = format_args!("one line of up to {MOST_CHARACTERS} characters");
        self.parse(expected, |text| words::is_short_line(text).then_some(text))
    }

    fn length(&self, least: f64) -> Result<f64, Error> {
        let is_allowed = |length: &f64| (least..=LONGEST).contains(length);
        let expected = format_args!("millimetres, from {least} to {LONGEST}");
        self.parse(expected, |text| text.parse().ok().filter(is_allowed))
    }

    fn pair(&self, least: f64) -> Result<[f64; 2], Error> {
        let [across, down] = self.items() else {
            return Err(self.fault("bad_value", "expected two lengths, such as [45, 45]"));
        };
        Ok([across.length(least)?, down.length(least)?])
    }

    pub fn coordinate(&self) -> Result<f64, Error> {
        self.length(-LONGEST)
    }

    pub fn point(&self) -> Result<[f64; 2], Error> {
        self.pair(-LONGEST)
    }

    pub fn size(&self) -> Result<[f64; 2], Error> {
        self.pair(1.0)
    }

    pub fn facing(&self) -> Result<Facing, Error> {
        let text = self.text()?;
        words::named(&FACINGS, text).ok_or_else(|| {
            let problem =
                format!("there is no facing {}; choose {}", quoted(text), words::offer(&FACINGS));
            self.fault("unknown_facing", problem)
        })
    }

    /// In the order given, each once.
    pub fn facings(&self) -> Result<Vec<Facing>, Error> {
        let mut facings = Vec::new();
        for item in self.items() {
            let facing = item.facing()?;
            if !facings.contains(&facing) {
                facings.push(facing);
            }
        }
        if facings.is_empty() {
            return Err(
                self.fault("empty_facing", "list at least one facing, or leave the key out")
            );
        }
        Ok(facings)
    }

    /// A path in lower case, whose segments are names or else satisfy `is_special`.
    pub fn path(&self, is_special: impl Fn(&str) -> bool) -> Result<String, Error> {
        const MOST_BYTES: usize = 64;
        let is_segment = |segment| words::is_name(segment) || is_special(segment);
        let path = self.text()?.to_lowercase();
        let is_path = path.len() <= MOST_BYTES
            && path.strip_prefix('/').is_some_and(|rest| rest.split('/').all(is_segment));
        let expected = format_args!("a path of up to {MOST_BYTES} bytes, such as /hand/0");
        self.parse(expected, |_| is_path.then_some(path))
    }
}
