//! Serves the engine over WebSocket or standard input and output.
//!
//! Each connection has a task, whose driver feeds one endpoint. Quick requests are answered on
//! that task; the rest run on a pool that shares the cores fairly. Rooms are shared between
//! connections, and kept in a store.

mod admission;
mod driver;
mod http;
mod identity;
mod listener;
mod logins;
mod metrics;
mod origin;
mod page;
mod policy;
mod pool;
mod rooms;
mod socket;
mod stdio;
mod store;
mod tls;
mod transport;
mod watched;

use std::num::NonZeroUsize;
use std::sync::Arc;

use grounded_decision_engine as engine;
use grounded_decision_protocol as protocol;

pub use ipnet::IpNet;
pub use listener::{Frontage, listen, serve, serve_metrics};
pub use logins::{Logins, sign_token};
pub use origin::{Origin, OriginError, Origins, PublicUrl};
pub use policy::{Access, Feature, Policy};
pub use stdio::serve_stdio;
pub use store::{BusUrl, DatabaseUrl, Place, StoreError, StoreOptions, backup, migrate};
pub use tls::{Tls, client_config};
pub use watched::FileError;

use crate::driver::Driver;
use crate::engine::endpoint::{Endpoint, SharedMemory};
use crate::engine::setup::Registry;
use crate::identity::Identity;
use crate::metrics::Metrics;
use crate::pool::{Payer, Pool, Share};
use crate::protocol::{Error, Limit, Limits};
use crate::rooms::Rooms;
use crate::store::Store;

/// What all of a process's connections share.
pub struct Host {
    registry: Registry,
    limits: Arc<Limits>,
    admins_limits: Arc<Limits>,
    policy: Policy,
    cores: NonZeroUsize,
    memory: SharedMemory,
    pool: Pool,
    /// For work that is no connection's.
    payer: Payer,
    /// The replays that may be made for HTTP at once.
    downloads: tokio::sync::Semaphore,
    metrics: Metrics,
    store: Store,
    identity: Identity,
    rooms: Rooms,
}

impl Host {
    /// Opens the store, and starts a host that searches on at most `cores` cores at a time. It needs
    /// tokio's multi-threaded runtime.
    pub async fn start(
        registry: Registry,
        limits: Limits,
        cores: NonZeroUsize,
        store: &StoreOptions,
        Access { logins, allows_guests, policy }: Access,
    ) -> Result<Arc<Self>, StoreError> {
        let (store, mut tidings) = Store::open(store, &limits).await?;
        let host = Arc::new(Self {
            registry,
            pool: Pool::new(cores, &limits),
            payer: Payer::new(Share::default(), cores.get()),
            downloads: tokio::sync::Semaphore::new(cores.get()),
            rooms: Rooms::new(&limits),
            admins_limits: Limits { level: Limits::default().level, ..limits.clone() }.into(),
            limits: limits.into(),
            policy,
            cores,
            memory: SharedMemory::default(),
            metrics: Metrics::new(),
            identity: Identity::new(&store.key, logins, allows_guests),
            store,
        });
        // The bans must hold before anyone comes.
        rooms::tidings::take(&host, tidings.recv().await.unwrap_or_default());
        tokio::spawn(rooms::tidings::relay(host.clone(), tidings));
        tokio::spawn(rooms::sweep(host.clone()));
        Ok(host)
    }

    /// Waits until all that was recorded is stored, and closes the store.
    pub async fn stop(&self) {
        self.store.close().await;
    }

    /// The games and the limits for a client.
    fn offer(&self, is_admin: bool) -> (Registry, &Arc<Limits>) {
        if is_admin {
            (self.registry, &self.admins_limits)
        } else {
            (self.policy.games, &self.limits)
        }
    }

    fn has_memory(&self) -> bool {
        self.memory.bytes() < self.limits.total_memory
    }

    fn check_memory(&self, purpose: &str) -> Result<(), Error> {
        let refusal = || {
            self.limits.exceeded(
                Limit::TotalMemory,
                format_args!("the server has no memory for {purpose}"),
            )
        };
        self.has_memory().then_some(()).ok_or_else(refusal)
    }

    fn endpoint(&self, games: Registry) -> Endpoint {
        Endpoint::new(games, self.limits.clone(), self.memory.clone(), self.cores)
    }
}
