//! The protocol's JSON Schema: how it is generated, and what a change to it means for the version.
//! And the palette, which every front end shares as design tokens.

mod compatibility;
mod generate;
pub mod palette;
mod tokens;

pub use compatibility::{Change, Severity, VersionError, changes, check_version};
pub use generate::generate;
pub use tokens::tokens;

/// The committed schema. A test keeps it equal to [`generate`]'s.
pub const SCHEMA: &str = include_str!("../protocol.schema.json");

/// The committed tokens. A test keeps them equal to [`tokens`]'s.
pub const TOKENS: &str = include_str!("../tokens.json");

/// The name of the definition that a schema refers to.
fn referent(schema: &serde_json::Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}
