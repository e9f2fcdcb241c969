mod agents;
mod gate;
mod model;
mod rules;
mod sgf;

use grounded_decision_engine::games::go::Go;
use serde_json::{Value, json};

fn spec(side: usize, rules: Value) -> Value {
    json!({ "game": "go", "size": side.to_string(), "rules": rules, "agents": ["you", "you"] })
}

fn go(side: usize, rules: Value) -> Go {
    Go::from_spec(&serde_json::from_value(spec(side, rules)).unwrap()).unwrap()
}
