//! Splits PDN into tokens. No text is scanned more than a few times, however broken it is.

use super::super::notation::SEPARATORS;
use super::{FEN, RESULTS, UNFINISHED};

const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// What annotators put after a move. There a star marks the only good move.
const REMARKS: [char; 7] = ['!', '?', '*', '+', '=', '#', ','];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// A name and its value.
    Tag(&'t str, String),
    /// A line that starts as a tag and does not end as one.
    BrokenTag(&'t str),
    /// Numbers with separators between them.
    Move(&'t str),
    MoveNumber,
    /// The position in `/FEN "…"/`, which may come between any two moves.
    Setup(&'t str),
    Result(&'static str),
    /// The brackets around a variation.
    Open,
    Close,
    /// A comment or an annotation.
    Remark,
    UnclosedComment,
    /// Anything else.
    Word(&'t str),
}

pub(super) struct Tokens<'t> {
    rest: &'t str,
}

/// Files that were joined have byte order marks, and DOS's end-of-file marks, in the middle.
pub(super) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}')
}

pub(super) fn fits_tag_name(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_'
}

fn after_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

/// What follows one or more digits.
fn after_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

/// If `text` starts as a tag does, its name and what follows the opening quote.
fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let inside = after_spaces(text.strip_prefix('[')?);
    let (name, rest) = inside.split_at(inside.find(|symbol| !fits_tag_name(symbol))?);
    Some((name, after_spaces(rest).strip_prefix('"')?)).filter(|_| !name.is_empty())
}

/// A tag's value and what follows the tag, if it ends on its line. Old files do not escape quotes,
/// so only one before the bracket ends the value.
fn tag_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut symbols) = (String::new(), text.chars());
    loop {
        let symbol = symbols.next().filter(|symbol| !LINE_ENDS.contains(symbol))?;
        let rest = symbols.as_str();
        match symbol {
            '\\' if rest.starts_with(['\\', '"']) => value.extend(symbols.next()),
            '"' if let Some(rest) = after_spaces(rest).strip_prefix(']') => {
                return Some((value, rest));
            }
            _ => value.push(symbol),
        }
    }
}

/// If `text` starts with a setup, its position and what follows it.
fn setup(text: &str) -> Option<(&str, &str)> {
    let inside = after_spaces(after_spaces(text.strip_prefix('/')?).strip_prefix(FEN)?);
    let (position, rest) = inside.strip_prefix('"')?.split_once('"')?;
    Some((position, after_spaces(rest).strip_prefix('/')?))
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { rest: text }
    }

    /// The bytes still to be read.
    pub fn left(&self) -> usize {
        self.rest.len()
    }

    /// Skips prose: to the end of the line, or to a tag on it.
    pub fn skip_prose(&mut self) {
        let text = self.rest;
        let mut stops = text.match_indices(['\n', '\r', '[']);
        let stop = stops.find(|&(at, stop)| stop != "[" || tag_opening(&text[at..]).is_some());
        self.rest = stop.map_or("", |(at, _)| &text[at..]);
    }

    /// Moves on to `rest`, and gives the text passed over.
    fn take_up_to(&mut self, rest: &'t str) -> &'t str {
        let taken = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        self.take_up_to(self.rest.trim_start_matches(belongs))
    }

    fn take_line(&mut self) -> &'t str {
        self.take_while(|symbol| !LINE_ENDS.contains(&symbol))
    }

    /// A comment that is never closed gives way at the next game's tags, so that it costs only its
    /// own game.
    fn comment(&mut self) -> Token<'t> {
        let (text, mut next_game) = (self.rest, None);
        for (at, symbol) in text.match_indices(['{', '}', '\n', '\r']) {
            let rest = &text[at + 1..];
            match (symbol, next_game) {
                ("}", _) => {
                    self.rest = rest;
                    return Token::Remark;
                }
                ("{", Some(_)) => break,
                ("\n" | "\r", None) => next_game = tag_opening(after_spaces(rest)).map(|_| rest),
                _ => {}
            }
        }
        self.rest = next_game.unwrap_or_default();
        Token::UnclosedComment
    }

    fn result(&mut self) -> Option<Token<'t>> {
        RESULTS.into_iter().find_map(|result| {
            let rest = self.rest.strip_prefix(result)?;
            let goes_on = rest.starts_with(|symbol: char| symbol.is_ascii_digit());
            (result == UNFINISHED || !goes_on).then(|| {
                self.rest = rest;
                Token::Result(result)
            })
        })
    }

    /// A move or a move's number.
    fn numeric(&mut self) -> Option<Token<'t>> {
        let first = after_number(self.rest)?;
        if let Some(rest) = after_spaces(first).strip_prefix(['.', '…']) {
            self.rest = rest;
            return Some(Token::MoveNumber);
        }
        let hop = |rest: &&'t str| {
            after_number(after_spaces(after_spaces(rest).strip_prefix(SEPARATORS)?))
        };
        let text = self.take_up_to(std::iter::successors(hop(&first), hop).last()?);
        self.take_while(|symbol| REMARKS.contains(&symbol));
        Some(Token::Move(text))
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        self.take_while(is_blank);
        let symbol = self.rest.chars().next()?;
        if matches!(symbol, '0'..='9' | '½' | '*')
            && let Some(token) = self.result().or_else(|| self.numeric())
        {
            return Some(token);
        }
        if let Some((name, rest)) = tag_opening(self.rest) {
            let Some((value, rest)) = tag_value(rest) else {
                return Some(Token::BrokenTag(self.take_line()));
            };
            self.rest = rest;
            return Some(Token::Tag(name, value));
        }
        if let Some((position, rest)) = setup(self.rest) {
            self.rest = rest;
            return Some(Token::Setup(position));
        }
        let whole = self.rest;
        self.rest = &whole[symbol.len_utf8()..];
        Some(match symbol {
            '{' => self.comment(),
            '(' => Token::Open,
            ')' => Token::Close,
            '%' | ';' => {
                self.take_line();
                Token::Remark
            }
            '$' => {
                self.take_while(|symbol| symbol.is_ascii_digit());
                Token::Remark
            }
            _ if REMARKS.contains(&symbol) || matches!(symbol, '.' | '…') => Token::Remark,
            _ => {
                self.take_while(|symbol| !is_blank(symbol) && !"(){[".contains(symbol));
                Token::Word(&whole[..whole.len() - self.rest.len()])
            }
        })
    }
}
