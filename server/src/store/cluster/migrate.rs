//! Copies an embedded store into PostgreSQL.

use std::path::Path;
use std::pin::pin;
use std::time::Duration;

use rusqlite::Connection;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::types::{ToSql, Type};
use uuid::Uuid;

use super::database::{self, Database, DatabaseUrl};
use crate::store::{StoreError, embedded};

/// Each table, with the columns of its namesake that fill it. A room that a player was in is due.
const TABLES: [(&str, &str); 8] = [
    ("outages", "*"),
    ("rooms", "number, id, length, max(due, 0)"),
    ("events", "room, seq, entry"),
    ("listings", "*"),
    ("members", "*"),
    ("mentions", "*"),
    ("ratings", "*"),
    ("sanctions", "*"),
];

/// Copies all or nothing, from a store that no server is using to a database that has none. Gives the
/// number of rooms.
pub async fn migrate(folder: &Path, url: &DatabaseUrl) -> Result<i64, StoreError> {
    let (source, _lock) = embedded::open_settled(folder)?;
    let mut connection = Database::new(url, 1, Duration::from_secs(10)).connection().await?;
    let transaction = connection.transaction().await?;
    if !database::prepare(&transaction).await? {
        return Err(StoreError::Exists);
    }
    for (table, columns) in TABLES {
        copy(&source, &transaction, table, columns).await?;
    }
    let (key, heartbeat, last_event): (Vec<u8>, i64, i64) =
        source.query_row("SELECT signing_key, heartbeat, settled FROM server", [], |row| {
            row.try_into()
        })?;
    transaction
        .execute("UPDATE server SET signing_key = $1, heartbeat = $2", &[&key, &heartbeat])
        .await?;
    // A cursor was an event's id, so new ones must be higher.
    transaction.execute("UPDATE counter SET last = $1", &[&last_event]).await?;
    let number_on = "SELECT count(*), setval(pg_get_serial_sequence('rooms', 'number'), max(number)) FROM rooms";
    let rooms = transaction.query_one(number_on, &[]).await?.get(0);
    transaction.commit().await?;
    Ok(rooms)
}

async fn copy(
    source: &Connection,
    target: &Transaction<'_>,
    table: &str,
    columns: &str,
) -> Result<(), StoreError> {
    let shape = target.prepare(&format!("SELECT * FROM {table}")).await?;
    let types: Vec<Type> = shape.columns().iter().map(|column| column.type_().clone()).collect();
    let sink = target.copy_in(&format!("COPY {table} FROM STDIN BINARY")).await?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    let mut select = source.prepare(&format!("SELECT {columns} FROM {table}"))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let value = |(place, kind): (usize, &Type)| -> rusqlite::Result<Box<dyn ToSql + Sync>> {
            Ok(match *kind {
                Type::INT8 => Box::new(row.get::<_, Option<i64>>(place)?),
                Type::FLOAT8 => Box::new(row.get::<_, f64>(place)?),
                Type::BOOL => Box::new(row.get::<_, bool>(place)?),
                Type::TEXT => Box::new(row.get::<_, Option<String>>(place)?),
                Type::UUID => Box::new(Uuid::from_bytes(row.get(place)?)),
                _ => Box::new(row.get::<_, Vec<u8>>(place)?),
            })
        };
        let values: Vec<_> = types.iter().enumerate().map(value).collect::<Result<_, _>>()?;
        writer.as_mut().write_raw(values).await?;
    }
    Ok(writer.finish().await.map(drop)?)
}
