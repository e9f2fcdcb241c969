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
mod metrics;
mod origin;
mod page;
mod pool;
mod rooms;
mod socket;
mod stdio;
mod store;
mod transport;

use std::num::NonZeroUsize;
use std::sync::Arc;

use grounded_decision_engine as engine;
use grounded_decision_protocol as protocol;

pub use listener::{serve, serve_metrics};
pub use origin::{Origin, OriginError, Origins};
pub use stdio::serve_stdio;
pub use store::{StoreError, StoreOptions, backup};

use crate::driver::Driver;
use crate::engine::endpoint::{Endpoint, SharedMemory};
use crate::engine::setup::Registry;
use crate::identity::Identity;
use crate::metrics::Metrics;
use crate::pool::{Payer, Pool, Share};
use crate::protocol::Limits;
use crate::rooms::Rooms;
use crate::store::Store;

/// What all of a process's connections share.
pub struct Host {
    registry: Registry,
    limits: Limits,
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
    pub fn start(
        registry: Registry,
        limits: Limits,
        cores: NonZeroUsize,
        store: &StoreOptions,
    ) -> Result<Arc<Self>, StoreError> {
        let store = Store::open(store, &limits)?;
        let host = Arc::new(Self {
            registry,
            pool: Pool::new(cores, &limits),
            payer: Payer::new(Share::default(), cores.get()),
            downloads: tokio::sync::Semaphore::new(cores.get()),
            rooms: Rooms::new(&limits),
            limits,
            cores,
            memory: SharedMemory::default(),
            metrics: Metrics::new(),
            identity: Identity::new(&store.key),
            store,
        });
        tokio::spawn(rooms::sweep(host.clone()));
        Ok(host)
    }

    /// Blocks until all that was recorded is stored, and closes the store.
    pub fn stop(&self) {
        self.store.close();
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::new(self.registry, self.limits.clone(), self.memory.clone(), self.cores)
    }
}
