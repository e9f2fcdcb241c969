//! JSON text that knows where each of its values lies, and its canonical form.
//!
//! Comparing and copying stretches of text is several times cheaper than building a tree of values,
//! which is what makes patches and hashes affordable for every frame.

use std::borrow::Cow;
use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// A value as compact text.
#[derive(Clone, Debug)]
pub struct Json {
    text: String,
    /// One for each value and each key, in the order of the text.
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    end: u32,
    /// The first span that is not inside this one.
    after: u32,
}

/// One value or key of a [`Json`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    json: &'a Json,
    span: usize,
}

impl Json {
    /// With each object's keys in the order that `value` gives them.
    ///
    /// # Panics
    /// If `value` has keys that are not text, or takes 4 GiB.
    pub fn of(value: &impl Serialize) -> Self {
        let mut text = Vec::with_capacity(4 << 10);
        let written = value.serialize(&mut Serializer::with_formatter(&mut text, PythonFloats));
        written.expect("the keys are text");
        Self::scan(String::from_utf8(text).expect("JSON is written as UTF-8"))
    }

    /// The form that is hashed and stored: keys sorted by code point, and floats as Python has them.
    pub fn canonical(value: &impl Serialize) -> Self {
        let unsorted = Self::of(value);
        let mut text = String::with_capacity(unsorted.text.len());
        unsorted.root().write_sorted(&mut text);
        if text == unsorted.text { unsorted } else { Self::scan(text) }
    }

    fn scan(text: String) -> Self {
        assert!(u32::try_from(text.len()).is_ok(), "the JSON is too long");
        let (bytes, mut at) = (text.as_bytes(), 0);
        let (mut spans, mut open) = (Vec::<Span>::with_capacity(bytes.len() / 6), Vec::new());
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b',' | b':' => continue,
                b'}' | b']' => {
                    let (after, opened) = (spans.len(), open.pop().expect("brackets match"));
                    let span: &mut Span = &mut spans[opened];
                    (span.end, span.after) = (at as u32, after as u32);
                    continue;
                }
                b'{' | b'[' => open.push(spans.len()),
                b'"' => {
                    while bytes[at] != b'"' {
                        at += if bytes[at] == b'\\' { 2 } else { 1 };
                    }
                    at += 1;
                }
                _ => at += bytes[at..].iter().take_while(|byte| !b",}]".contains(byte)).count(),
            }
            spans.push(Span { start: start as u32, end: at as u32, after: spans.len() as u32 + 1 });
        }
        Self { text, spans }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        Node { json: self, span: 0 }
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.spans.capacity() * size_of::<Span>()
    }
}

impl<'a> Node<'a> {
    pub fn text(self) -> &'a str {
        self.through(self)
    }

    /// The text from this node to the end of `last`, which follows it in the same list.
    pub(crate) fn through(self, last: Self) -> &'a str {
        let spans = &self.json.spans;
        &self.json.text[spans[self.span].start as usize..spans[last.span].end as usize]
    }

    pub(crate) fn first_byte(self) -> u8 {
        self.json.text.as_bytes()[self.json.spans[self.span].start as usize]
    }

    /// An array's items, or an object's keys and values in turn.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let Self { json, span } = self;
        let is_inside = move |inner: &usize| *inner < json.spans[span].after as usize;
        let next = move |&inner: &usize| Some(json.spans[inner].after as usize).filter(is_inside);
        std::iter::successors(Some(span + 1).filter(is_inside), next)
            .map(move |span| Self { json, span })
    }

    /// An object's keys, still in their quotes, and its values.
    pub(crate) fn fields(self) -> impl Iterator<Item = (&'a str, Self)> {
        let mut items = self.items();
        std::iter::from_fn(move || Some((items.next()?.text(), items.next()?)))
    }

    pub fn get(self, key: &str) -> Option<Self> {
        let mut fields = self.fields().take_while(|_| self.first_byte() == b'{');
        fields.find_map(|(quoted, value)| (unquoted(quoted) == key).then_some(value))
    }

    fn write_sorted(self, out: &mut String) {
        match self.first_byte() {
            b'{' => {
                let mut fields: Vec<_> =
                    self.fields().map(|(key, value)| (unquoted(key), key, value)).collect();
                fields.sort_by(|a, b| a.0.cmp(&b.0));
                write_list(out, ['{', '}'], fields, |out, (_, key, value)| {
                    out.extend([key, ":"]);
                    value.write_sorted(out);
                });
            }
            b'[' if self.text().contains('{') => {
                write_list(out, ['[', ']'], self.items(), |out, item| item.write_sorted(out));
            }
            _ => out.push_str(self.text()),
        }
    }
}

fn unquoted(key: &str) -> Cow<'_, str> {
    match &key[1..key.len() - 1] {
        plain if !plain.contains('\\') => plain.into(),
        _ => serde_json::from_str::<String>(key).expect("a key is a string").into(),
    }
}

/// Writes items between two brackets, with commas.
pub(crate) fn write_list<T>(
    out: &mut String,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    out.push(open);
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            out.push(',');
        }
        write(out, item);
    }
    out.push(close);
}

struct PythonFloats;

impl Formatter for PythonFloats {
    /// Rust picks the same digits, and takes to exponents at the same sizes.
    fn write_f64<W: ?Sized + io::Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        let text = format!("{value:?}");
        match text.split_once('e').map(|(digits, power)| (digits, power.parse::<i32>())) {
            Some((digits, Ok(power))) => write!(out, "{digits}e{power:+03}"),
            _ => out.write_all(text.as_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected text is from Python's `json.dumps`.
    #[test]
    fn canonical_text_is_pythons() {
        #[derive(Serialize)]
        struct Unsorted {
            z: [f64; 9],
            #[serde(rename = "é")]
            accent: &'static str,
            #[serde(rename = "a b")]
            spaced: [Option<u8>; 2],
            a: bool,
            #[serde(rename = "\n")]
            escaped: [(); 0],
        }

        let z = [1.0, 1e-7, 1e16, 9999999999999998.0, 0.0001, 0.00001, -1.5e300, 5e-324, 0.1 + 0.2];
        let accent = "\"\\/\u{1f}\u{7f}\u{8}\u{2028}😀";
        let value = [Unsorted { z, accent, spaced: [None, Some(1)], a: true, escaped: [] }];
        assert_eq!(
            Json::canonical(&value).text(),
            "[{\"\\n\":[],\"a\":true,\"a b\":[null,1],\"z\":[1.0,1e-07,1e+16,9999999999999998.0,\
             0.0001,1e-05,-1.5e+300,5e-324,0.30000000000000004],\
             \"é\":\"\\\"\\\\/\\u001f\u{7f}\\b\u{2028}😀\"}]"
        );
    }
}
