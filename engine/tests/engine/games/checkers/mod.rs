mod agents;
mod model;
mod pdn;
mod rules;

use serde_json::{Value, json};

use crate::support::Client;

/// Black's one move is 6x15x22x29.
const TRIPLE_JUMP: &str = "B:W10,18,25,32:B1,6";
/// Black's man can reach 18 through 9 or through 11.
const TWO_ROUTES: &str = "B:W6,7,14,15,32:B2";

/// Two people at `position`.
fn seated(position: &str) -> Client {
    let mut client = Client::new();
    client.open(people(position));
    client
}

fn people(position: &str) -> Value {
    json!({ "game": "checkers", "agents": ["you", "you"], "position": position })
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}
