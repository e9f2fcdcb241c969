//! The items of a reply that is being gathered.

use serde::ser::{Serialize, SerializeSeq, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// The size at which a streamed reply is sent.
const STREAMED_BYTES: usize = 256 << 10;
/// The size that no reply may pass.
pub(super) const MOST_BYTES: usize = 16 << 20;
/// Room for the fields around the list.
const ENVELOPE_BYTES: usize = 4 << 10;

/// A list that knows its size as JSON. An item is encoded only when another is about to follow it,
/// so a list of one goes straight into its reply.
pub(super) struct Gathered<T> {
    encoded: Vec<Box<RawValue>>,
    latest: Option<T>,
    bytes: usize,
    largest: usize,
}

impl<T> Default for Gathered<T> {
    fn default() -> Self {
        Self { encoded: Vec::new(), latest: None, bytes: 0, largest: 0 }
    }
}

impl<T: Serialize> Gathered<T> {
    pub fn push(&mut self, item: T) {
        self.seal();
        self.latest = Some(item);
    }

    /// Encodes the latest item, and returns the bytes that this added.
    pub fn seal(&mut self) -> usize {
        let Some(item) = self.latest.take() else { return 0 };
        let text = to_raw_value(&item).expect("replies have text keys and finite numbers");
        let bytes = text.get().len() + 1;
        self.encoded.push(text);
        self.bytes += bytes;
        self.largest = self.largest.max(bytes);
        bytes
    }

    pub fn is_empty(&self) -> bool {
        self.encoded.is_empty() && self.latest.is_none()
    }

    /// Whether one more item, even an unusually large one, might make the reply too long, or pass
    /// the `spare` bytes of memory.
    pub fn is_full(&self, streamed: bool, spare: usize) -> bool {
        let most = spare.min(if streamed { STREAMED_BYTES } else { MOST_BYTES });
        !self.is_empty() && self.bytes + 3 * self.largest + ENVELOPE_BYTES > most
    }
}

impl<T: Serialize> Serialize for Gathered<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.encoded.iter().try_for_each(|text| list.serialize_element(text))?;
        if let Some(item) = &self.latest {
            list.serialize_element(item)?;
        }
        list.end()
    }
}
