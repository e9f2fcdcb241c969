//! Games, agents, the gate, sessions, and the [`Endpoint`](endpoint::Endpoint) that answers one
//! client.
//!
//! The engine is pure: it has no I/O, thread, clock or global randomness. Long work borrows a
//! [`Worker`](worker::Worker), through which the caller can pause or stop it.

pub mod agent;
pub mod audit;
mod bits;
pub mod catalogue;
pub mod compare;
pub mod decisions;
pub mod endpoint;
pub mod game;
pub mod games;
pub mod gate;
pub mod inputs;
pub mod level;
pub mod log;
pub mod loops;
mod perft;
pub mod prose;
pub mod records;
pub mod replay;
pub mod rng;
pub mod room;
pub mod search;
pub mod session;
pub mod setup;
pub mod statistics;
pub mod worker;
pub mod world;

use grounded_decision_protocol as protocol;
