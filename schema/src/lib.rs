//! The protocol's JSON Schema: how it is generated, and what a change to it means for the version.

mod compatibility;
mod generate;

pub use compatibility::{Change, Severity, VersionError, changes, check_version};
pub use generate::generate;

/// The committed schema. A test keeps it equal to [`generate`]'s.
pub const SCHEMA: &str = include_str!("../protocol.schema.json");

/// The name of the definition that a schema refers to.
fn referent(schema: &serde_json::Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}
