//! Keys and certificates, whose files are read again when they change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;

/// A file that cannot be read, or does not hold what it should.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {0}: {1}")]
pub struct FileError(String, String);

/// Makes the value from each file's bytes. Its error must not repeat them.
type Read<T> = fn(&[Vec<u8>]) -> Result<T, String>;
type Stamps = Vec<Option<(SystemTime, u64)>>;

pub(crate) struct Watched<T> {
    paths: Vec<PathBuf>,
    read: Read<T>,
    latest: Mutex<(Stamps, Arc<T>)>,
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    let stamp =
        |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len())));
    paths.iter().map(|path| stamp(path).ok()).collect()
}

fn load<T>(paths: &[PathBuf], read: Read<T>) -> Result<Arc<T>, FileError> {
    let bytes = |path| {
        std::fs::read(path).map_err(|error| FileError(format!("{path:?}"), error.to_string()))
    };
    let files: Vec<_> = paths.iter().map(bytes).collect::<Result<_, _>>()?;
    let names = || Vec::from_iter(paths.iter().map(|path| format!("{path:?}"))).join(" and ");
    read(&files).map(Arc::new).map_err(|problem| FileError(names(), problem))
}

impl<T> Watched<T> {
    pub fn open(paths: &[&Path], read: Read<T>) -> Result<Self, FileError> {
        let paths: Vec<PathBuf> = paths.iter().map(Into::into).collect();
        Ok(Self { latest: (stamps(&paths), load(&paths, read)?).into(), paths, read })
    }

    /// A change that cannot be read, such as one that is half written, leaves the last value.
    pub fn current(&self) -> Arc<T> {
        let (now, mut latest) = (stamps(&self.paths), self.latest.lock());
        if std::mem::replace(&mut latest.0, now.clone()) != now {
            match load(&self.paths, self.read) {
                Ok(value) => latest.1 = value,
                Err(error) => tracing::error!(%error, "the last good version stays in use"),
            }
        }
        latest.1.clone()
    }
}
