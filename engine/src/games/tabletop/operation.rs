//! What a seat can do, and how that is written. An operation names places, never parts, so its text
//! gives nothing away.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::words::{self, FACINGS, MODES, MOST_CHARACTERS, MOST_PROPERTIES};
use crate::prose::word;
use crate::protocol::table::{ConversionMode, Facing};
use crate::protocol::{Scalar, Scalars, choices, quoted};

/// Well above the longest operation that can be legal.
const MOST_BYTES: usize = 4 << 10;
const FORMS: [(&str, &str); 10] = [
    ("move", " PIECE PATH [COUNT] [FACING]"),
    ("turn", " PIECE FACING"),
    ("shuffle", " PATH"),
    ("peek", " PIECE"),
    ("show", " PIECE SEAT|all"),
    ("observe", " PIECE"),
    ("claim", " PIECE VALUE"),
    ("convert", " PIECE objective|counter [NAME=VALUE ...]"),
    ("pass", ""),
    ("end", ""),
];

/// A way to point at a piece.
#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    /// With no index, the top of the stack.
    At(Arc<str>, Option<usize>),
    Object(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Move {
        from: Address,
        to: Arc<str>,
        count: usize,
        facing: Option<Facing>,
    },
    Turn(Address, Facing),
    Shuffle(Arc<str>),
    Peek(Address),
    /// To one seat, or with `None` to all.
    Show(Address, Option<usize>),
    Observe(Address),
    Claim(Address, Scalar),
    Convert(Address, ConversionMode, Scalars),
    Pass,
    End,
}

fn path(text: &str) -> Result<Arc<str>, String> {
    let is_path = text.starts_with('/') && !text.contains('@');
    let problem = || format!("{} is not a path, such as /draw", quoted(text));
    is_path.then(|| text.to_lowercase().into()).ok_or_else(problem)
}

fn address(text: &str) -> Result<Address, String> {
    let read = || match (text.strip_prefix('#'), text.split_once('@')) {
        (Some(id), _) => Some(Address::Object(id.parse().ok()?)),
        (_, Some((stack, index))) => {
            Some(Address::At(path(stack).ok()?, Some(index.parse().ok()?)))
        }
        _ => Some(Address::At(path(text).ok()?, None)),
    };
    read()
        .ok_or_else(|| format!("{} is not a piece, such as /draw, /hand/0@2 or #31", quoted(text)))
}

fn choice<T: Copy>(words: &[(&str, T)], text: &str) -> Result<T, String> {
    words::named(words, text)
        .ok_or_else(|| format!("{} is not {}", quoted(text), words::offer(words)))
}

fn value(text: &str) -> Result<Scalar, String> {
    let problem = || format!("a value has 1 to {MOST_CHARACTERS} characters");
    words::is_short_line(text).then(|| words::scalar(text)).ok_or_else(problem)
}

fn properties(settings: &[&str]) -> Result<Scalars, String> {
    if settings.len() > MOST_PROPERTIES {
        return Err(format!("a conversion has at most {MOST_PROPERTIES} properties"));
    }
    let mut read = Vec::new();
    for setting in settings {
        let split = setting.split_once('=').filter(|(name, _)| words::is_name(name));
        let (name, text) = split.ok_or_else(|| format!("{} is not NAME=VALUE", quoted(setting)))?;
        let name = name.to_lowercase().into();
        if read.iter().any(|(earlier, _)| *earlier == name) {
            return Err(format!("{name} is given twice"));
        }
        read.push((name, value(text)?));
    }
    Ok(read.into_iter().collect())
}

fn transfer(
    from: &str,
    to: &str,
    count: Option<&str>,
    facing: Option<&str>,
) -> Result<Operation, String> {
    let count = count.map_or(Some(1), |count| count.parse().ok().filter(|&count| count > 0));
    Ok(Operation::Move {
        from: address(from)?,
        to: path(to)?,
        count: count.ok_or("a count is a whole number from 1")?,
        facing: facing.map(|facing| choice(&FACINGS, facing)).transpose()?,
    })
}

impl Operation {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MOST_BYTES
            || text.contains(|letter: char| letter.is_control() && letter != '\t')
        {
            return Err("a move is one short line".into());
        }
        let words = Vec::from_iter(text.split_whitespace());
        let (verb, rest) = words.split_first().unwrap_or((&"", &[]));
        let Some(&(verb, form)) = FORMS.iter().find(|(known, _)| known.eq_ignore_ascii_case(verb))
        else {
            return Err(format!("a move starts with {}", choices(FORMS.map(|(verb, _)| verb))));
        };
        Ok(match (verb, rest) {
            ("move", [from, to]) => transfer(from, to, None, None)?,
            ("move", [from, to, facing]) if facing.starts_with(char::is_alphabetic) => {
                transfer(from, to, None, Some(facing))?
            }
            ("move", [from, to, count]) => transfer(from, to, Some(count), None)?,
            ("move", [from, to, count, facing]) => transfer(from, to, Some(count), Some(facing))?,
            ("turn", [piece, facing]) => Self::Turn(address(piece)?, choice(&FACINGS, facing)?),
            ("shuffle", [stack]) => Self::Shuffle(path(stack)?),
            ("peek", [piece]) => Self::Peek(address(piece)?),
            ("show", [piece, all]) if all.eq_ignore_ascii_case("all") => {
                Self::Show(address(piece)?, None)
            }
            ("show", [piece, seat]) if let Ok(seat) = seat.parse() => {
                Self::Show(address(piece)?, Some(seat))
            }
            ("observe", [piece]) => Self::Observe(address(piece)?),
            ("claim", [piece, said @ ..]) if !said.is_empty() => {
                Self::Claim(address(piece)?, value(&said.join(" "))?)
            }
            ("convert", [piece, mode, settings @ ..]) => {
                Self::Convert(address(piece)?, choice(&MODES, mode)?, properties(settings)?)
            }
            ("pass", []) => Self::Pass,
            ("end", []) => Self::End,
            _ => return Err(format!("write {verb}{form}")),
        })
    }

    /// The memory behind it, roughly, with what a position may come to hold for it.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Pass | Self::End => 0,
            Self::Convert(.., properties) => 256 * (1 + properties.iter().count()),
            _ => 192,
        }
    }

    /// The piece that it acts on.
    pub fn piece(&self) -> Option<&Address> {
        match self {
            Self::Move { from: piece, .. }
            | Self::Turn(piece, _)
            | Self::Peek(piece)
            | Self::Show(piece, _)
            | Self::Observe(piece)
            | Self::Claim(piece, _)
            | Self::Convert(piece, ..) => Some(piece),
            Self::Shuffle(_) | Self::Pass | Self::End => None,
        }
    }
}

impl Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(path, None) => out.write_str(path),
            Self::At(path, Some(index)) => write!(out, "{path}@{index}"),
            Self::Object(id) => write!(out, "#{id}"),
        }
    }
}

impl Display for Operation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Move { from, to, count, facing } => {
                write!(out, "move {from} {to}")?;
                if *count > 1 {
                    write!(out, " {count}")?;
                }
                facing.map_or(Ok(()), |facing| write!(out, " {}", word(&FACINGS, facing)))
            }
            Self::Turn(piece, facing) => write!(out, "turn {piece} {}", word(&FACINGS, *facing)),
            Self::Shuffle(path) => write!(out, "shuffle {path}"),
            Self::Peek(piece) => write!(out, "peek {piece}"),
            Self::Show(piece, Some(seat)) => write!(out, "show {piece} {seat}"),
            Self::Show(piece, None) => write!(out, "show {piece} all"),
            Self::Observe(piece) => write!(out, "observe {piece}"),
            Self::Claim(piece, value) => write!(out, "claim {piece} {value}"),
            Self::Convert(piece, mode, properties) => {
                write!(out, "convert {piece} {}", word(&MODES, *mode))?;
                properties.iter().try_for_each(|(name, value)| write!(out, " {name}={value}"))
            }
            Self::Pass => out.write_str("pass"),
            Self::End => out.write_str("end"),
        }
    }
}
