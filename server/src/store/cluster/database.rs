//! Connections to PostgreSQL, and bringing its format up to date.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use deadpool_postgres::{Manager, Object, Pool, PoolError};
use tokio::time::timeout;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, Row, Transaction};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::store::{StoreError, draw_key};

/// The one at index n takes format n to format n + 1. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema_1.sql")];
/// Held while the tables are made, so that nodes may start together: `GDRS`.
const MIGRATION_LOCK: i64 = 0x4744_5253;
const CONNECT_TIME: Duration = Duration::from_secs(3);
/// Our statements rely on these, whatever the database's own defaults are.
const SETTINGS: &str =
    r"-c search_path=grounded_decision -c jit=off -c default_transaction_isolation=read\ committed";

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
        let unknown = "an option after the ? is not supported; sslmode is disable, prefer, require or \
            verify-full, and SSL_CERT_FILE takes the place of sslrootcert";
        // The driver does not know libpq's name for what its `require` does here.
        let text = text.trim().replace("sslmode=verify-full", "sslmode=require");
        if text.matches('@').count() > 1 || !text.starts_with("postgres") {
            return Err(expected);
        }
        let has_good_start =
            text.rsplit_once('?').is_some_and(|(start, _)| start.parse::<Config>().is_ok());
        let mut config: Config =
            text.parse().map_err(|_| if has_good_start { unknown } else { expected })?;
        // Elsewhere the certificate is checked. A local server's is usually self-signed.
        let is_local =
            |host: &Host| !matches!(host, Host::Tcp(name) if !crate::origin::is_loopback(name));
        if config.get_ssl_mode() == SslMode::Prefer
            && config.get_hosts().iter().all(is_local)
            && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
        {
            config.ssl_mode(SslMode::Disable);
        }
        config.application_name("grounded-decision").connect_timeout(CONNECT_TIME);
        // Of several hosts, the driver would take the first that answers, even a standby.
        config.target_session_attrs(TargetSessionAttrs::ReadWrite);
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
        let (mut config, given) = (*url.0.clone(), url.0.get_options().unwrap_or_default());
        // A statement goes on after its connection has closed, and each new try would add another.
        config.options(format!("{given} {SETTINGS} -c statement_timeout={}", patience.as_millis()));
        let tls = MakeRustlsConnect::new(crate::tls::client_config());
        let pool = Pool::builder(Manager::new(config, tls)).max_size(connections).build();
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
        let error = match timeout(self.patience, run).await {
            Ok(Err(error)) if error.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => {
                error.into()
            }
            Ok(rows) => return Ok(rows?),
            Err(_) => StoreError::Silent,
        };
        // It may never answer, or is no longer to the primary, so the pool must not hand it out again.
        drop(Object::take(connection));
        Err(error)
    }

    /// For a statement that always gives one row.
    pub async fn query_one(&self, sql: &str, params: Params<'_>) -> Result<Row, StoreError> {
        self.query(sql, params).await?.pop().ok_or(StoreError::Silent)
    }
}

/// Makes or migrates the tables, and lifts the transaction's time limit. True if there were none.
pub(super) async fn prepare(transaction: &Transaction<'_>) -> Result<bool, StoreError> {
    let encoding: String = transaction.query_one("SHOW server_encoding", &[]).await?.get(0);
    if !["UTF8", "SQL_ASCII"].contains(&&*encoding) {
        return Err(StoreError::Encoding(encoding));
    }
    transaction.batch_execute("SET LOCAL statement_timeout = 0").await?;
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

#[cfg(test)]
mod tests {
    use grounded_decision_tests::{Postgres, eventually};

    use super::*;

    #[test]
    fn a_url_decides_on_tls_as_documented() {
        let mode = |url: &str| url.parse().map(|url: DatabaseUrl| url.0.get_ssl_mode());
        for (url, expected) in [
            ("postgres://me@localhost/games", SslMode::Disable),
            ("postgres://me@db.example/games", SslMode::Prefer),
            ("postgres://me@localhost/games?hostaddr=192.0.2.1", SslMode::Prefer),
            ("postgresql://me:why?@localhost/games?sslmode=verify-full", SslMode::Require),
        ] {
            assert_eq!(mode(url), Ok(expected), "{url}");
        }
        let refusal = mode("postgres://me@db.example/games?sslrootcert=ca.pem").unwrap_err();
        assert!(refusal.contains("SSL_CERT_FILE"));
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_connection_is_fit_for_our_statements_and_leaves_none_running() {
        let postgres = Postgres::start();
        let open = |url: &str| Database::new(&url.parse().unwrap(), 1, Duration::from_secs(3));
        postgres.query("ALTER DATABASE postgres SET default_transaction_isolation = serializable");
        let database = open(&postgres.url);
        let isolation = database.query_one("SHOW transaction_isolation", &[]).await.unwrap();
        assert_eq!(isolation.get::<_, &str>(0), "read committed");

        // As when the primary is demoted, and its name passes to another.
        database.query("SET default_transaction_read_only = on", &[]).await.unwrap();
        let write = "CREATE TABLE public.written ()";
        assert!(database.query(write, &[]).await.is_err());
        database.query(write, &[]).await.unwrap();
        let standby = open(&format!("{}?options=-cdefault_transaction_read_only=on", postgres.url));
        assert!(standby.connection().await.unwrap_err().to_string().contains("allow writes"));

        assert!(database.query("SELECT pg_sleep(600)", &[]).await.is_err());
        let sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
        eventually(|| postgres.query(sleeping) == "0");

        postgres.query("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'");
        let latin = open(&format!("{}?dbname=latin", postgres.url));
        let mut connection = latin.connection().await.unwrap();
        let refusal = prepare(&connection.transaction().await.unwrap()).await.unwrap_err();
        assert!(refusal.to_string().contains("its encoding is LATIN1"));
    }
}
