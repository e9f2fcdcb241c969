//! Connections to PostgreSQL, and bringing its format up to date.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use deadpool_postgres::{Manager, Object, Pool, PoolError};
use tokio::time::timeout;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, Row, Transaction};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::store::{StoreError, draw_key};

/// The one at index n takes format n to format n + 1. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema_1.sql")];
/// Held while the tables are made, so that nodes may start together: `GDRS`.
const MIGRATION_LOCK: i64 = 0x4744_5253;
const CONNECT_TIME: Duration = Duration::from_secs(3);

pub(super) type Params<'a> = &'a [&'a (dyn ToSql + Sync)];

/// A `postgres://` URL. It is shown without its user and password.
#[derive(Clone)]
pub struct DatabaseUrl(Box<Config>);

impl FromStr for DatabaseUrl {
    type Err = &'static str;

    /// The error does not repeat any of the text, which may hold a password.
    fn from_str(text: &str) -> Result<Self, &'static str> {
        let expected = "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with each @, : or / \
            in the password written as %40, %3A or %2F";
        let text = text.trim();
        let is_plain = text.matches('@').count() <= 1 && text.starts_with("postgres");
        let mut config: Config = text.parse().ok().filter(|_| is_plain).ok_or(expected)?;
        // Elsewhere the certificate is checked. A local server's is usually self-signed.
        let is_local =
            |host: &Host| !matches!(host, Host::Tcp(name) if !crate::origin::is_loopback(name));
        if config.get_ssl_mode() == SslMode::Prefer && config.get_hosts().iter().all(is_local) {
            config.ssl_mode(SslMode::Disable);
        }
        let options = config.get_options().unwrap_or_default();
        let options = format!("{options} -c search_path=grounded_decision -c jit=off");
        config.options(options).application_name("grounded-decision").connect_timeout(CONNECT_TIME);
        Ok(Self(config.into()))
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let host = match self.0.get_hosts().first() {
            Some(Host::Tcp(name)) => name,
            _ => "",
        };
        let port = self.0.get_ports().first().unwrap_or(&5432);
        let shown = format!("postgres://{host}:{port}/{}", self.0.get_dbname().unwrap_or_default());
        shown.fmt(formatter)
    }
}

/// Some connections, and how long a statement on one may take.
#[derive(Clone)]
pub(super) struct Database {
    pool: Pool,
    patience: Duration,
}

impl Database {
    pub fn new(url: &DatabaseUrl, connections: usize, patience: Duration) -> Self {
        let tls = MakeRustlsConnect::new(crate::tls::client_config());
        let pool = Pool::builder(Manager::new(*url.0.clone(), tls)).max_size(connections).build();
        Self { pool: pool.expect("only a timeout needs a runtime to be named"), patience }
    }

    pub async fn connection(&self) -> Result<Object, StoreError> {
        match timeout(self.patience, self.pool.get()).await {
            Ok(Ok(connection)) => Ok(connection),
            Ok(Err(PoolError::Backend(error))) => Err(error.into()),
            _ => Err(StoreError::Silent),
        }
    }

    /// One autocommitted statement, so a node that freezes holds no lock.
    pub async fn query(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>, StoreError> {
        let connection = self.connection().await?;
        let run = async { connection.query(&connection.prepare_cached(sql).await?, params).await };
        let Ok(rows) = timeout(self.patience, run).await else {
            // It may never answer, so the pool must not hand it out again.
            drop(Object::take(connection));
            return Err(StoreError::Silent);
        };
        Ok(rows?)
    }

    /// For a statement that always gives one row.
    pub async fn query_one(&self, sql: &str, params: Params<'_>) -> Result<Row, StoreError> {
        self.query(sql, params).await?.pop().ok_or(StoreError::Silent)
    }
}

/// Makes or migrates the tables. True if there were none.
pub(super) async fn prepare(transaction: &Transaction<'_>) -> Result<bool, StoreError> {
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&MIGRATION_LOCK]).await?;
    let found =
        "SELECT to_regnamespace('grounded_decision') IS NULL, to_regclass('server') IS NULL";
    let found = transaction.query_one(found, &[]).await?;
    let (lacks_schema, is_new) = (found.get(0), found.get(1));
    if lacks_schema {
        transaction.batch_execute("CREATE SCHEMA grounded_decision").await?;
    }
    let format = match is_new {
        true => 0,
        false => {
            transaction.query_one("SELECT format FROM server", &[]).await?.get::<_, i32>(0) as usize
        }
    };
    let known = MIGRATIONS.len();
    for migration in MIGRATIONS.get(format..).ok_or(StoreError::Newer { found: format, known })? {
        transaction.batch_execute(migration).await?;
    }
    if is_new {
        let insert = "INSERT INTO server (format, signing_key, heartbeat) VALUES (0, $1, millis())";
        transaction.execute(insert, &[&draw_key()?.as_slice()]).await?;
    }
    transaction
        .execute("UPDATE server SET format = $1 WHERE format <> $1", &[&(known as i32)])
        .await?;
    Ok(is_new)
}
