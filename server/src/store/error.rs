//! Why a store cannot be used.

use std::error::Error;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another server is using it; give each server its own --store, or --store memory")]
    InUse,
    #[error("it is in format {found}, from a newer version; this one knows up to {known}")]
    Newer { found: usize, known: usize },
    #[error("its rooms.sqlite is some other program's database")]
    Foreign,
    #[error("it holds no rooms.sqlite")]
    Missing,
    #[error("there is a store there already")]
    Exists,
    #[error("there is a rooms.sqlite-wal there, which would damage the copy; use an empty folder")]
    Leftover,
    #[error(
        "its encoding is {0}, which cannot hold every name; make the database with ENCODING 'UTF8'"
    )]
    Encoding(String),
    #[error("the database did not answer in time")]
    Silent,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error("{}", causes(.0))]
    Postgres(tokio_postgres::Error),
    #[error("the bus cannot be used: {0}")]
    Bus(String),
    #[error("a stored room cannot be read: {0}")]
    Json(#[from] serde_json::Error),
}

/// The driver's own text is only a category, such as `db error`.
fn causes(error: &dyn Error) -> String {
    error.source().map_or(error.to_string(), |cause| format!("{error}: {}", causes(cause)))
}

// Not `#[from]`, which would also make each a source, so that a report would say it twice.
impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Postgres(error)
    }
}
