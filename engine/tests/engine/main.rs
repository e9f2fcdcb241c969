//! The engine's tests, in one binary so that they link once.

mod audit;
mod bad_input;
mod compare;
mod conformance;
mod decisions;
mod endpoint;
mod games;
mod loops;
mod patch;
mod replay;
mod room;
mod specs;
mod statistics;
mod support;

// The manual's example is written to be copied into the engine, so it finds these under `crate`.
use grounded_decision_engine::{agent, game, level, prose, rng, search, setup, worker};
use grounded_decision_protocol as protocol;
