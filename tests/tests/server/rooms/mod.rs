//! Rooms and the lobby.

mod access;
mod bounds;
mod chaos;
mod cluster;
mod commands;
mod durability;
mod frozen;
mod keys;
mod lobby;
mod operators;
mod play;
mod tabletop;
mod time;

use grounded_decision_tests::{Postgres, Server, database};
use serde_json::{Value, json};

fn duel(game: &str) -> Value {
    json!({ "game": game, "agents": ["you", "you"] })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// A store that outlasts its servers.
struct Disk(tempfile::TempDir, Option<Postgres>);

impl Disk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), database())
    }

    /// For what only the embedded store does.
    fn folder() -> Self {
        Self(tempfile::tempdir().unwrap(), None)
    }

    fn path(&self) -> &str {
        self.1.as_ref().map_or(self.0.path().to_str().unwrap(), |database| &database.url)
    }

    fn serve(&self) -> Server {
        Server::start(&["--store", self.path()])
    }

    /// Kills the server without warning, and starts another.
    fn restart(&self, server: Server) -> Server {
        drop(server);
        self.serve()
    }
}
