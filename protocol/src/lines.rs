//! Splits one message from a client into its requests.

use serde::de::IgnoredAny;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A message that holds one JSON object, however it is laid out, or one object on each line.
///
/// Lines are handed out one at a time, so a message of a million requests costs only its own bytes.
pub struct Lines<B> {
    message: B,
    read: usize,
    single: bool,
}

impl<B: AsRef<[u8]>> Lines<B> {
    pub fn new(message: B) -> Self {
        let bytes = message.as_ref();
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let (read, single) = (bytes.len() - text.len(), is_single(text.trim_ascii()));
        Self { message, read, single }
    }

    /// The size of the whole message.
    pub fn size(&self) -> usize {
        self.message.as_ref().len()
    }

    /// The next request's text.
    pub fn next_request(&mut self) -> Option<&[u8]> {
        let message = self.message.as_ref();
        let rest = message[self.read..].trim_ascii_start();
        let line_end = if self.single { None } else { rest.iter().position(|&byte| byte == b'\n') };
        let length = line_end.unwrap_or(rest.len());
        self.read = message.len() - rest.len() + length;
        (length > 0).then(|| &rest[..length])
    }
}

fn is_single(text: &[u8]) -> bool {
    // Braces on lines of their own mark one pretty-printed request, even when it has a fault.
    let braced = || {
        let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        lines.next() == Some(b"{") && lines.next_back() == Some(b"}")
    };
    !text.contains(&b'\n') || braced() || serde_json::from_slice::<IgnoredAny>(text).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(message: &str) -> Vec<String> {
        let mut lines = Lines::new(message);
        std::iter::from_fn(|| Some(str::from_utf8(lines.next_request()?).unwrap().trim().into()))
            .collect()
    }

    #[test]
    fn each_line_is_a_request() {
        assert_eq!(
            split("\u{feff}{}\r\n\r\n  nonsense\n{\"a\":1}\n"),
            ["{}", "nonsense", "{\"a\":1}"]
        );
        assert_eq!(split("{\n{\"a\":1}"), ["{", "{\"a\":1}"]);
        assert!(split(" \r\n\n").is_empty());
    }

    #[test]
    fn a_pretty_printed_request_stays_whole() {
        for message in ["{\"a\":\n[\n{}\n]}", "{\r\n  \"a\": 1,\r\n}"] {
            assert_eq!(split(message), [message]);
        }
    }
}
