//! Serves the engine over WebSocket or standard input and output.
//!
//! Each connection has a task, whose driver feeds one endpoint. Quick requests are answered on
//! that task; the rest run on a pool that shares the cores fairly.

mod admission;
mod driver;
mod http;
mod listener;
mod metrics;
mod origin;
mod pool;
mod socket;
mod stdio;
mod transport;

use std::num::NonZeroUsize;
use std::sync::Arc;

use grounded_decision_engine as engine;
use grounded_decision_protocol as protocol;

pub use listener::{serve, serve_metrics};
pub use origin::{Origin, OriginError, Origins};
pub use stdio::serve_stdio;

use crate::driver::Driver;
use crate::engine::endpoint::SharedMemory;
use crate::engine::setup::Registry;
use crate::metrics::Metrics;
use crate::pool::Pool;
use crate::protocol::Limits;

/// What all of a process's connections share.
pub struct Host {
    registry: Registry,
    limits: Limits,
    cores: NonZeroUsize,
    memory: SharedMemory,
    pool: Pool,
    metrics: Metrics,
}

impl Host {
    /// A host that searches on at most `cores` cores at a time.
    pub fn new(registry: Registry, limits: Limits, cores: NonZeroUsize) -> Arc<Self> {
        Arc::new(Self {
            registry,
            pool: Pool::new(cores, &limits),
            limits,
            cores,
            memory: SharedMemory::default(),
            metrics: Metrics::new(),
        })
    }
}
