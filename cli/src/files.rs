//! Users' files.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::protocol::Error;

/// The text of a file, or of standard input for `-`. A byte-order mark decides the encoding.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    read_text_up_to(path, u64::MAX)
}

/// The same for no more than the first `most` bytes.
pub fn read_text_up_to(path: &Path, most: u64) -> anyhow::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_up_to(path, most)?).0.into_owned())
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_up_to(path, u64::MAX)
}

fn read_up_to(path: &Path, most: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == "-" {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    read.with_context(|| format!("cannot read {path:?}"))?;
    Ok(bytes)
}

/// Where a command's result will go. A file gets its name only once it is whole.
pub struct Output {
    path: PathBuf,
    replaces: bool,
}

impl Output {
    /// Refuses now what would fail after the work. `-` is standard output. A file that exists is
    /// replaced only if it is empty or `is_expendable`.
    pub fn prepare(path: &Path, is_expendable: impl Fn(&[u8]) -> bool) -> anyhow::Result<Self> {
        let output = Self { path: path.into(), replaces: path.is_file() };
        if path != "-" && !output.is_device() {
            output.draft().with_context(|| format!("cannot write {path:?}"))?;
            let is_free = !path.exists()
                || (output.replaces
                    && read_bytes(path).is_ok_and(|old| old.is_empty() || is_expendable(&old)));
            anyhow::ensure!(
                is_free,
                "cannot write {path:?}: it exists; remove it, or choose another name"
            );
        }
        Ok(output)
    }

    /// Such as a pipe, or `/dev/null`.
    fn is_device(&self) -> bool {
        self.path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn draft(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder = self.path.parent().unwrap_or(&self.path);
        // Made as any new file is, so that it gets the usual permissions.
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
    }

    pub fn write(self, bytes: &[u8]) -> anyhow::Result<()> {
        if self.path == Path::new("-") {
            let is_fit = !io::stdout().is_terminal() || str::from_utf8(bytes).is_ok();
            anyhow::ensure!(is_fit, bad_input("this is not for a terminal; give -o FILE"));
            return Ok(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())?);
        }
        let write = || {
            if self.is_device() {
                return std::fs::write(&self.path, bytes);
            }
            let mut draft = self.draft()?;
            draft.write_all(bytes).and_then(|()| draft.as_file().sync_all())?;
            let named = if self.replaces {
                draft.persist(&self.path)
            } else {
                draft.persist_noclobber(&self.path)
            };
            Ok(named.map(drop)?)
        };
        write().with_context(|| format!("cannot write {:?}", self.path))
    }
}

/// An error in what the user gave, which ends the command with status 2.
pub fn bad_input(message: impl std::fmt::Display) -> Error {
    Error::malformed("bad_input", message)
}
