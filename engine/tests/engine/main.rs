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
mod setup;
mod statistics;
mod support;
