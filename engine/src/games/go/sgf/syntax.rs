//! The syntax, in one pass and without recursion.

use crate::protocol::quoted;

#[derive(Clone, Copy, Debug)]
pub(super) enum Token<'t> {
    Open,
    Close,
    Node,
    /// A property's name. Old versions pad it with lower-case letters.
    Name(&'t str),
    /// Still escaped.
    Value(&'t str),
    Stray(&'t str),
    UnclosedValue,
}

impl Token<'_> {
    /// The complaint about this token in a place where it may not be.
    pub fn misplaced(self) -> String {
        match self {
            Self::UnclosedValue => "a value has no closing ]".into(),
            Self::Name(name) => format!("{} has no value", quoted(name)),
            Self::Value(value) => format!("the value {} has no property", quoted(value)),
            Self::Stray(text) => format!("{} does not belong outside a value", quoted(text)),
            Self::Open | Self::Close | Self::Node => unreachable!("these may come anywhere"),
        }
    }
}

/// The text from the next `(;` on. Anything may come before a game.
pub(super) fn next_game(text: &str) -> Option<&str> {
    let mut opening = None;
    for (place, symbol) in text.char_indices() {
        match (symbol, opening) {
            ('(', _) => opening = Some(place),
            (';', Some(opening)) => return Some(&text[opening..]),
            _ => opening = opening.filter(|_| symbol.is_whitespace()),
        }
    }
    None
}

/// Takes the first token off `text`.
pub(super) fn take_token<'t>(text: &mut &'t str) -> Option<Token<'t>> {
    let rest = text.trim_start();
    let (token, length) = match rest.chars().next()? {
        '(' => (Token::Open, 1),
        ')' => (Token::Close, 1),
        ';' => (Token::Node, 1),
        '[' => {
            let mut is_escaped = false;
            let closes = |byte| {
                let was_escaped = is_escaped;
                is_escaped = byte == b'\\' && !was_escaped;
                byte == b']' && !was_escaped
            };
            match rest.bytes().position(closes) {
                Some(end) => (Token::Value(&rest[1..end]), end + 1),
                None => (Token::UnclosedValue, rest.len()),
            }
        }
        first => match rest.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => (Token::Stray(&rest[..first.len_utf8()]), first.len_utf8()),
            letters => (Token::Name(&rest[..letters]), letters),
        },
    };
    *text = &rest[length..];
    Some(token)
}

/// A value's text. An escaped line break is no break at all, and only a comment keeps the others.
/// All other white space becomes spaces.
pub(super) fn unescaped(name: &str, value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace("\n\r", "\n").replace('\r', "\n");
    let is_comment = matches!(name, "C" | "GC");
    let (mut text, mut symbols) = (String::new(), value.chars());
    while let Some(symbol) = symbols.next() {
        let meant = match symbol {
            '\\' => symbols.next().filter(|&next| next != '\n'),
            _ => Some(symbol),
        };
        text.extend(meant.map(|symbol| match symbol {
            '\n' if is_comment => symbol,
            '\t'..='\r' => ' ',
            _ => symbol,
        }));
    }
    text
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
