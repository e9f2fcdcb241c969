//! Users' files as text.

use std::io;
use std::path::Path;

use anyhow::Context;

use crate::protocol::Error;

/// The text of a file, or of standard input for `-`. A byte-order mark decides the encoding.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned())
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == "-" {
        io::copy(&mut io::stdin(), &mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| io::copy(&mut file, &mut bytes))
    };
    read.with_context(|| format!("cannot read {path:?}"))?;
    Ok(bytes)
}

/// An error in what the user gave, which ends the command with status 2.
pub fn bad_input(message: impl std::fmt::Display) -> Error {
    Error::malformed("bad_input", message)
}
