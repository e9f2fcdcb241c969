//! What the server counts, in the form that Prometheus reads.

use std::sync::atomic::AtomicU64;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use crate::engine::endpoint::Response;
use crate::protocol::Request;

type Labelled<T> = Family<[(&'static str, T); 1], Counter>;

pub(crate) struct Metrics {
    registry: Registry,
    connections: Gauge,
    jobs: Gauge,
    memory: Gauge,
    rooms: Gauge,
    tasks: Gauge,
    /// In the order of `Request::TYPES`.
    requests: Vec<Counter>,
    errors: Labelled<String>,
    pub job_seconds: Counter<f64, AtomicU64>,
}

/// One connection's requests by type. Cores would fight over a shared counter for each request.
pub(crate) struct RequestTally([u32; Request::TYPES.len()]);

impl Default for RequestTally {
    fn default() -> Self {
        Self([0; _])
    }
}

impl RequestTally {
    pub fn count(&mut self, request: &Request) {
        self.0[request.type_index()] += 1;
    }
}

/// Counts as one in a gauge for as long as it lives.
pub(crate) struct Counted<'m>(&'m Gauge);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("grounded");
        let mut gauge = |name, help| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        };
        let connections = gauge("connections", "Open WebSocket connections");
        let jobs = gauge("jobs", "Jobs that are running or waiting for a core");
        let memory = gauge("held_bytes", "Memory held for sessions, rooms and queued messages");
        let rooms = gauge("rooms", "Rooms in memory");
        let tasks = gauge("tasks", "Tasks of the runtime: connections, rooms' timers and the like");

        let (by_type, errors) = (Labelled::<&str>::default(), Labelled::default());
        let counter = |&name| by_type.get_or_create_owned(&[("type", name)]);
        let requests = Request::TYPES.iter().map(counter).collect();
        let job_seconds = Counter::default();
        registry.register("requests", "Well-formed requests received", by_type);
        registry.register("errors", "Error replies sent", errors.clone());
        registry.register(
            "job_seconds",
            "Time that jobs have spent on a core",
            job_seconds.clone(),
        );
        Self { registry, connections, jobs, memory, rooms, tasks, requests, errors, job_seconds }
    }

    pub fn connection(&self) -> Counted<'_> {
        self.connections.inc();
        Counted(&self.connections)
    }

    pub fn job(&self) -> Counted<'_> {
        self.jobs.inc();
        Counted(&self.jobs)
    }

    /// Adds a connection's tally to the totals, and clears it.
    pub fn post(&self, tally: &mut RequestTally) {
        let counts = self.requests.iter().zip(std::mem::take(tally).0);
        counts
            .filter(|&(_, count)| count > 0)
            .for_each(|(total, count)| _ = total.inc_by(count.into()));
    }

    pub fn count_reply(&self, reply: &Response) {
        if let Some(code) = reply.error {
            self.errors.get_or_create(&[("code", format!("{code:?}").to_lowercase())]).inc();
        }
    }

    pub fn text(&self, held_bytes: u64, rooms: usize) -> String {
        self.rooms.set(rooms as i64);
        self.tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as i64);
        self.memory.set(held_bytes.try_into().unwrap_or(i64::MAX));
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a string cannot fail");
        text
    }
}
