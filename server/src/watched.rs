//! Keys and certificates, whose files are read again when they change.

use std::fs::Metadata;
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
    latest: Mutex<Latest<T>>,
}

struct Latest<T> {
    value: Arc<T>,
    /// The files as they were at the last try, and whether it failed.
    stamps: Stamps,
    has_failed: bool,
}

/// A pipe has none, since reading it again would wait for ever.
fn stamps(paths: &[PathBuf]) -> Stamps {
    let stamp = |path: &PathBuf| {
        let file = path.metadata().ok().filter(Metadata::is_file)?;
        Some((file.modified().ok()?, file.len()))
    };
    paths.iter().map(stamp).collect()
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
        let latest =
            Latest { stamps: stamps(&paths), value: load(&paths, read)?, has_failed: false };
        Ok(Self { latest: latest.into(), paths, read })
    }

    /// A change that cannot be read, such as one that is half written, leaves the last value. It is
    /// tried again, since the cure may change no stamp, as when the file is given to its right owner.
    pub fn current(&self) -> Arc<T> {
        let (now, mut latest) = (stamps(&self.paths), self.latest.lock());
        let is_changed = latest.stamps != now;
        if is_changed || latest.has_failed {
            let loaded = load(&self.paths, self.read);
            (latest.stamps, latest.has_failed) = (now, loaded.is_err());
            match loaded {
                Ok(value) => latest.value = value,
                Err(error) if is_changed => {
                    tracing::error!(%error, "the last good version stays in use")
                }
                Err(_) => {}
            }
        }
        latest.value.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;

    #[test]
    fn a_change_that_could_not_be_read_is_tried_again() {
        static IS_READABLE: AtomicBool = AtomicBool::new(true);
        let file = tempfile::NamedTempFile::new().unwrap();
        let read: Read<usize> =
            |files| IS_READABLE.load(Relaxed).then(|| files[0].len()).ok_or_else(String::new);
        let watched = Watched::open(&[file.path()], read).unwrap();
        std::fs::write(&file, "new").unwrap();
        let seen = [false, true].map(|is_readable| {
            IS_READABLE.store(is_readable, Relaxed);
            *watched.current()
        });
        assert_eq!(seen, [0, 3]);
    }
}
