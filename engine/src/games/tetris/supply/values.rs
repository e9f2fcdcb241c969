//! Reads a declaration's values as the types that their places call for.

use std::fmt::Display;

use super::CAP;
use super::contract::Token;
use super::syntax::{Argument, Form, Value, fault};
use crate::games::tetris::piece::Kind;
use crate::protocol::{Error, MAX_INT, choices, quoted};

impl Value {
    pub fn fault(&self, reason: &'static str, problem: impl Display) -> Error {
        fault(self.line, reason, problem)
    }

    /// The error for a value that is not what `place` takes.
    pub fn misfit(&self, place: &str, takes: impl Display) -> Error {
        let found = match &self.form {
            Form::Text(text) => format!("the string {}", quoted(text)),
            Form::Word(word) => quoted(word),
            Form::List(_) => "a list".to_owned(),
            Form::Call(name, _) => quoted(&format!("{name}(…)")),
        };
        self.fault("invalid_setting", format_args!("{place} takes {takes}, not {found}"))
    }

    pub fn is_word(&self, wanted: &str) -> bool {
        matches!(&self.form, Form::Word(word) if word == wanted)
    }

    /// The name of the call that this is.
    pub fn callee(&self) -> Option<&str> {
        if let Form::Call(name, _) = &self.form { Some(name) } else { None }
    }

    /// A call's arguments, in the order of `names`.
    pub fn arguments<const N: usize>(&self, names: [&str; N]) -> Result<[Option<&Self>; N], Error> {
        let mut bound = [None; N];
        let Form::Call(callee, arguments) = &self.form else { return Ok(bound) };
        let mut is_past_positional = false;
        for (position, Argument { name, value }) in arguments.iter().enumerate() {
            let refuse = |problem: String| value.fault("invalid_setting", problem);
            let place = match name {
                Some(name) => names.iter().position(|known| known == name),
                None if is_past_positional => {
                    return Err(refuse(format!("in {callee}, arguments without names go first")));
                }
                None => (position < N).then_some(position),
            };
            is_past_positional = name.is_some();
            let place = place.ok_or_else(|| match name {
                _ if N == 0 => refuse(format!("{callee} takes no arguments")),
                Some(name) => refuse(format!(
                    "{callee} has no argument {}; choose {}",
                    quoted(name),
                    choices(names)
                )),
                None => refuse(format!("{callee} has too many arguments")),
            })?;
            if bound[place].replace(value).is_some() {
                let problem = format!("{callee} is given {} twice", names[place]);
                return Err(value.fault("config_conflict", problem));
            }
        }
        Ok(bound)
    }

    /// An argument that this call cannot do without.
    pub fn needs<'v>(&self, argument: Option<&'v Self>, what: &str) -> Result<&'v Self, Error> {
        let callee = self.callee().unwrap_or_default();
        argument.ok_or_else(|| self.fault("invalid_setting", format_args!("{callee} needs {what}")))
    }

    /// One too large to hold is read as the largest, so that its limit refuses it.
    pub fn number(&self, place: &str) -> Result<u64, Error> {
        match &self.form {
            Form::Word(word) if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(word.parse().unwrap_or(u64::MAX))
            }
            _ => Err(self.misfit(place, "a whole number")),
        }
    }

    /// A number that only labels something.
    pub fn label(&self, place: &str) -> Result<u64, Error> {
        let number = Some(self.number(place)?).filter(|&number| number <= MAX_INT as u64);
        number.ok_or_else(|| self.misfit(place, format_args!("a number up to {MAX_INT}")))
    }

    /// A number of pieces, refused as `reason` when it is past the cap.
    pub fn count(&self, place: &str, reason: &'static str) -> Result<usize, Error> {
        let count = usize::try_from(self.number(place)?).ok().filter(|&count| count <= CAP);
        count.ok_or_else(|| self.fault(reason, format_args!("{place} is at most {CAP}")))
    }

    pub fn choice<T: Copy>(&self, place: &str, options: &[(&str, T)]) -> Result<T, Error> {
        let chosen = options.iter().find(|(word, _)| self.is_word(word)).map(|option| option.1);
        chosen.ok_or_else(|| self.misfit(place, choices(options.iter().map(|option| option.0))))
    }

    pub fn list(&self, place: &str) -> Result<&[Self], Error> {
        if let Form::List(items) = &self.form {
            Ok(items)
        } else {
            Err(self.misfit(place, "a list"))
        }
    }

    pub fn kinds(&self, place: &str) -> Result<Vec<Kind>, Error> {
        let Form::Text(text) = &self.form else {
            return Err(self.misfit(place, "pieces in quotes, such as \"IOT\""));
        };
        let kinds = text.chars().map(Kind::from_letter).collect::<Option<Vec<_>>>();
        let kinds = kinds.ok_or_else(|| {
            let problem = format!(
                "{} has more than the letters IOTSZJL; custom kinds and patterns are not supported",
                quoted(text)
            );
            self.fault("unsupported_feature", problem)
        })?;
        if kinds.len() > CAP {
            return Err(self.fault("draw_limit", format_args!("{place} has at most {CAP} pieces")));
        }
        Ok(kinds)
    }

    pub fn kind(&self, place: &str) -> Result<Kind, Error> {
        match *self.kinds(place)? {
            [kind] => Ok(kind),
            _ => Err(self.misfit(place, "one piece, such as \"T\"")),
        }
    }

    pub fn token(&self, place: &str) -> Result<Token, Error> {
        if self.callee() != Some("token") {
            return Err(self.misfit(place, "a token, such as token(\"T\", origin=9)"));
        }
        let [kind, origin] = self.arguments(["kind", "origin"])?;
        let kind = self.needs(kind, "a kind")?.kind("token")?;
        let origin = origin.ok_or_else(|| {
            self.fault("origin_required", "a token needs an origin: token(\"T\", origin=9)")
        })?;
        Ok(Token { kind, origin: origin.label("origin")? })
    }
}

/// An optional argument that is one of `options`, or by default the first.
pub fn choice_or_first<T: Copy>(
    value: Option<&Value>,
    place: &str,
    options: &[(&str, T)],
) -> Result<T, Error> {
    value.map_or(Ok(options[0].1), |value| value.choice(place, options))
}
