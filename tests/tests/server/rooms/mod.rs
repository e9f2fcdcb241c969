//! Rooms and the lobby.

mod access;
mod bounds;
mod commands;
mod durability;
mod lobby;
mod play;
mod time;

use grounded_decision_tests::Server;
use serde_json::{Value, json};

fn duel(game: &str) -> Value {
    json!({ "game": game, "agents": ["you", "you"] })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// A store's folder, which outlasts its servers.
struct Disk(tempfile::TempDir);

impl Disk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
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
