//! The gate beyond games: [`learn`] when to trust a model, [`runtime`] to run it behind checks, and
//! [`monitor`] to watch that the promise holds. All three are deterministic and keep no state.

mod learn;
mod monitor;
mod runtime;

pub use learn::learn;
pub use monitor::monitor;
pub use runtime::runtime;

use crate::protocol::{Error, Number};

/// Checks a setting that is a chance, and neither impossible nor certain.
fn check_chance(name: &str, chance: f64) -> Result<(), Error> {
    const LEAST: f64 = 1e-9;
    if (LEAST..=1.0 - LEAST).contains(&chance) {
        return Ok(());
    }
    Err(Error::unusable(name, format!("{name} must be between 0 and 1, not {chance:?}")))
}

fn percent(share: f64) -> String {
    format!("{}%", Number::new(100.0 * share))
}
