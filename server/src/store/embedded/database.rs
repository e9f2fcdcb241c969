//! The store's folder: opening it, bringing its format up to date, and copying it.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::Journal;
use crate::store::{StoreError, draw_key, now};

const FILE: &str = "rooms.sqlite";
/// Marks a database as ours: `GDRS`.
const APPLICATION_ID: i32 = 0x4744_5253;
/// How long to wait for another program's lock: the driver's default.
const BUSY_TIME: Duration = Duration::from_secs(5);
/// The one at index n takes format n to format n + 1. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema_1.sql")];

/// The database, and the lock that keeps other servers out for as long as it is held.
pub(super) fn open(folder: Option<&Path>) -> Result<(Connection, Option<File>), StoreError> {
    let lock = folder.map(lock).transpose()?;
    let mut connection = match folder {
        Some(folder) => Connection::open(private_file(&folder.join(FILE))?)?,
        None => Connection::open_in_memory()?,
    };
    let format = format_of(&connection)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA journal_size_limit = 67108864; PRAGMA cache_size = -1024; PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY;",
    )?;
    let transaction = connection.transaction()?;
    MIGRATIONS[format..].iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    if format == 0 {
        transaction.execute("INSERT INTO server VALUES (?, ?, 0)", (draw_key()?, now()))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    transaction.commit()?;
    Ok((connection, lock))
}

/// Empties the write-ahead log, which holds the old versions of pages. It gives up at once if a backup
/// is reading, since every move would wait with it.
pub(super) fn empty_log(connection: &Connection) -> Result<(), StoreError> {
    connection.busy_timeout(Duration::ZERO)?;
    let emptied = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
    Ok(connection.busy_timeout(BUSY_TIME).and(emptied)?)
}

/// As [`open`] for a store that must exist, with nothing left to be found in its latest events.
pub(in crate::store) fn open_settled(
    folder: &Path,
) -> Result<(Connection, Option<File>), StoreError> {
    if !folder.join(FILE).try_exists()? {
        return Err(StoreError::Missing);
    }
    let (connection, lock) = open(Some(folder))?;
    let mut journal = Journal::new(connection)?;
    journal.transaction(Journal::settle)?;
    Ok((journal.connection, lock))
}

fn lock(folder: &Path) -> Result<File, StoreError> {
    DirBuilder::new().recursive(true).create(folder)?;
    let file = File::create(folder.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Makes the file, if it is missing, for its owner's eyes only: it holds the signing key and the
/// salts. SQLite gives its other files the same permissions. The path is made absolute, so that
/// SQLite never takes it for a URI.
fn private_file(path: &Path) -> io::Result<std::path::PathBuf> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    std::path::absolute(path)
}

/// 0 for an empty database.
fn format_of(connection: &Connection) -> Result<usize, StoreError> {
    let (application, format, tables): (i32, u32, u32) = connection.query_row(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match application {
        APPLICATION_ID if format as usize > MIGRATIONS.len() => {
            Err(StoreError::Newer { found: format as usize, known: MIGRATIONS.len() })
        }
        APPLICATION_ID => Ok(format as usize),
        0 if tables == 0 => Ok(0),
        _ => Err(StoreError::Foreign),
    }
}

/// Copies the store in `from`, as of one moment, to a new store in `to`. A server may be using it.
pub fn backup(from: &Path, to: &Path) -> Result<(), StoreError> {
    let (source, copy) = (std::path::absolute(from.join(FILE))?, to.join(FILE));
    if !source.try_exists()? {
        return Err(StoreError::Missing);
    }
    if copy.try_exists()? {
        return Err(StoreError::Exists);
    }
    // SQLite would replay another database's log into the copy.
    if copy.with_extension("sqlite-wal").try_exists()? {
        return Err(StoreError::Leftover);
    }
    let connection = Connection::open_with_flags(source, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    format_of(&connection)?;
    let _lock = lock(to)?;
    // Only a whole copy gets the store's name.
    let partial = copy.with_extension("partial");
    _ = std::fs::remove_file(&partial);
    let name = private_file(&partial)?;
    let written =
        connection.execute("VACUUM INTO CAST(? AS TEXT)", [name.as_os_str().as_encoded_bytes()]);
    written.inspect_err(|_| _ = std::fs::remove_file(&partial))?;
    File::options().append(true).open(&partial)?.sync_all()?;
    std::fs::rename(partial, copy)?;
    // The new name outlasts a loss of power only once its folder is synced.
    #[cfg(unix)]
    File::open(to.join("."))?.sync_all()?;
    Ok(())
}
