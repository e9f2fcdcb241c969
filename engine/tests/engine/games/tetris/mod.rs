//! Tetris against a slow model, solution-finder's data, and figures worked out by hand.

mod agents;
mod declarations;
mod gate;
mod model;
mod odds;
mod perfect_clears;
mod real_time;
mod rules;
mod supply;

use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session::{self, Session};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use serde_json::{Value, json};

use crate::support::Client;

/// A spec with these fields, and a person in the seat unless they say otherwise.
fn spec(fields: Value) -> Value {
    let mut spec = json!({ "game": "tetris", "agents": ["you"] });
    spec.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    spec
}

/// A session with no protocol around it, for long games.
fn session(fields: Value) -> Box<dyn Session> {
    let spec = serde_json::from_value(spec(fields)).unwrap();
    session::open(REGISTRY, &spec, &Limits::default(), &mut Worker::patient()).unwrap()
}

fn opened(fields: Value) -> Client {
    let mut client = Client::lean();
    client.open(spec(fields));
    client
}

fn declared(supply: &str) -> Client {
    opened(json!({ "rules": { "supply": supply } }))
}

fn try_open(fields: Value) -> Value {
    Client::lean().try_ask(json!({ "type": "open", "spec": spec(fields) }))
}

fn try_submit(client: &mut Client, notation: &str) -> Value {
    client.try_ask(json!({ "type": "submit", "move": notation }))
}

fn position(client: &mut Client) -> String {
    client.ask(json!({ "type": "frame" }))["position"].as_str().unwrap().to_owned()
}

/// The word after `name` in a position, or nothing.
fn part<'p>(position: &'p str, name: &str) -> &'p str {
    position.split(' ').skip_while(|word| *word != name).nth(1).unwrap_or_default()
}

/// A declaration's keys for an explicit state, whose tokens have origins from 10.
fn state(pieces: &str, tail: &str) -> String {
    let token = |(place, kind)| format!("token(\"{kind}\", origin={})", 10 + place);
    let tokens: Vec<_> = pieces.chars().enumerate().map(token).collect();
    let (active, queue) = (&tokens[0], tokens[1..].join(", "));
    format!("active = {active}; queue = [{queue}]; cursor = 0; tail = {tail};")
}
