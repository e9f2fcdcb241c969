//! Reads a declaration's text into statements and values, without asking what they mean.

use std::fmt::Display;

use super::CAP;
use crate::protocol::{Error, quoted};

/// Several times what the largest lists need.
const MOST_BYTES: usize = 1 << 16;
const MOST_NESTING: usize = 16;

/// The refusal of a declaration for what stands on one of its lines.
pub fn fault(line: usize, reason: &'static str, problem: impl Display) -> Error {
    Error::spec("rules.supply", reason, format_args!("supply, line {line}: {problem}"))
}

#[derive(Debug)]
pub struct Value {
    pub line: usize,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    Text(String),
    /// A number, a boolean or a symbol, in lower case.
    Word(String),
    List(Vec<Value>),
    Call(String, Vec<Argument>),
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<String>,
    pub value: Value,
}

#[derive(Debug, Default)]
pub struct Document {
    pub profile: Option<String>,
    /// Each key once, with its value.
    pub config: Option<Vec<(String, Value)>>,
    pub source: Option<Value>,
}

struct Reader<'t> {
    rest: &'t str,
    line: usize,
    /// The line of the last thing that was read.
    last_line: usize,
}

pub fn parse(text: &str) -> Result<Document, Error> {
    if text.len() > MOST_BYTES {
        let problem = format!("a declaration has at most {MOST_BYTES} bytes, not {}", text.len());
        return Err(fault(1, "invalid_setting", problem));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader { rest: &text, line: 1, last_line: 1 };
    let mut document = Document::default();
    while reader.peek().is_some() {
        reader.statement(&mut document)?;
    }
    Ok(document)
}

impl<'t> Reader<'t> {
    /// The next character after any spaces and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            let next = self.rest.chars().next()?;
            let skipped = match next {
                '/' if self.rest.starts_with("//") => {
                    self.rest.find('\n').unwrap_or(self.rest.len())
                }
                _ if next.is_whitespace() || next == '\u{feff}' => next.len_utf8(),
                _ => return Some(next),
            };
            self.line += usize::from(next == '\n');
            self.rest = &self.rest[skipped..];
        }
    }

    fn take(&mut self, bytes: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.last_line = self.line;
        taken
    }

    fn accept(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        if is_next {
            self.take(1);
        }
        is_next
    }

    fn unexpected(&mut self, wanted: impl Display) -> Error {
        let found = match self.peek() {
            Some(_) => quoted(self.rest.split_whitespace().next().unwrap_or_default()),
            None => "the end".to_owned(),
        };
        fault(self.line, "invalid_setting", format_args!("expected {wanted}, but found {found}"))
    }

    /// A missing mark belongs after the last thing read, which may be lines above what follows.
    fn expect(&mut self, mark: char) -> Result<(), Error> {
        if self.accept(mark) {
            return Ok(());
        }
        self.line = self.last_line;
        Err(self.unexpected(format_args!("\"{mark}\"")))
    }

    fn word(&mut self, wanted: &str) -> Result<String, Error> {
        self.peek();
        let is_past = |next: char| !next.is_ascii_alphanumeric() && !"_-.".contains(next);
        let length = self.rest.find(is_past).unwrap_or(self.rest.len());
        if length == 0 {
            return Err(self.unexpected(wanted));
        }
        let word = self.take(length).to_ascii_lowercase();
        let count = word.strip_prefix("see").map(|count| count.trim_start_matches(['-', '_']));
        if count.is_some_and(|count| count.parse::<u64>().is_ok()) {
            let problem = format!(
                "{word} is ambiguous, since it may or may not count the active and held pieces; \
                 write see = view(next=…)"
            );
            return Err(fault(self.line, "invalid_setting", problem));
        }
        Ok(word)
    }

    fn text(&mut self) -> Result<String, Error> {
        self.expect('"')?;
        let end = self.rest.find(['"', '\n']).filter(|&end| self.rest[end..].starts_with('"'));
        let unclosed = || fault(self.line, "invalid_setting", "a string has no closing quote");
        let end = end.ok_or_else(unclosed)?;
        Ok(self.take(end + 1)[..end].to_owned())
    }

    fn statement(&mut self, document: &mut Document) -> Result<(), Error> {
        let name = self.word("config, supply or tessembly")?;
        let line = self.line;
        let is_repeated = match &*name {
            "tessembly" => document.profile.replace(self.text()?).is_some(),
            "config" => document.config.replace(self.block()?).is_some(),
            "supply" => {
                self.expect('(')?;
                let source = self.value(0)?;
                self.expect(')')?;
                document.source.replace(source).is_some()
            }
            _ => {
                let problem = format!(
                    "the statement {} is not supported; settings go in config {{ … }}, and a \
                     source in supply(…);",
                    quoted(&name)
                );
                return Err(fault(line, "unsupported_feature", problem));
            }
        };
        if is_repeated {
            return Err(fault(line, "config_conflict", format_args!("{name} is given twice")));
        }
        if name == "config" {
            self.accept(';');
            return Ok(());
        }
        self.expect(';')
    }

    fn block(&mut self) -> Result<Vec<(String, Value)>, Error> {
        self.expect('{')?;
        let mut settings: Vec<(String, Value)> = Vec::new();
        while !self.accept('}') {
            let key = self.word("a key or \"}\"")?;
            if settings.iter().any(|(earlier, _)| *earlier == key) {
                return Err(fault(
                    self.line,
                    "config_conflict",
                    format_args!("{key} is set twice"),
                ));
            }
            self.check_room(settings.len())?;
            self.expect('=')?;
            settings.push((key, self.value(0)?));
            self.expect(';')?;
        }
        Ok(settings)
    }

    fn check_room(&self, items: usize) -> Result<(), Error> {
        match items {
            ..CAP => Ok(()),
            _ => {
                Err(fault(self.line, "draw_limit", format_args!("a list has at most {CAP} items")))
            }
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value, Error> {
        let (next, line) = (self.peek(), self.line);
        if depth > MOST_NESTING {
            let problem = format!("values are nested more than {MOST_NESTING} deep");
            return Err(fault(line, "invalid_setting", problem));
        }
        let form = if next == Some('"') {
            Form::Text(self.text()?)
        } else if self.accept('[') {
            Form::List(self.items(']', |reader| reader.value(depth + 1))?)
        } else {
            let word = self.word("a value")?;
            match self.accept('(') {
                true => Form::Call(word, self.items(')', |reader| reader.argument(depth + 1))?),
                false => Form::Word(word),
            }
        };
        Ok(Value { line, form })
    }

    fn argument(&mut self, depth: usize) -> Result<Argument, Error> {
        Ok(match self.value(depth)? {
            Value { form: Form::Word(name), .. } if self.accept('=') => {
                Argument { name: Some(name), value: self.value(depth)? }
            }
            value => Argument { name: None, value },
        })
    }

    fn items<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        while !self.accept(close) {
            self.check_room(items.len())?;
            items.push(item(self)?);
            if !self.accept(',') {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }
}
