//! The engine's tests, in one binary so that they link once.

mod bad_input;
mod conformance;
mod endpoint;
mod games;
mod setup;
mod support;
