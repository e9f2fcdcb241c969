//! 2048, against a slow model.

mod agents;
mod gate;
mod model;
mod rules;

use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::games::twenty48::Twenty48;
use grounded_decision_engine::session::{self, Session};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Limits, SessionSpec};
use serde_json::{Value, json};

use self::model::Rows;

/// A spec for a game with no target, unless `fields` gives one.
fn spec(fields: Value) -> Value {
    let mut spec = json!({ "game": "2048", "rules": { "target": 0 } });
    spec.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    spec
}

fn typed(fields: Value) -> SessionSpec {
    serde_json::from_value(spec(fields)).unwrap()
}

fn game(size: &str, rules: Value) -> Twenty48 {
    Twenty48::from_spec(&typed(json!({ "size": size, "rules": rules }))).unwrap()
}

fn open(fields: Value) -> Box<dyn Session> {
    session::open(REGISTRY, &typed(fields), &Limits::default(), &mut Worker::patient()).unwrap()
}

fn played_out(fields: Value) -> Box<dyn Session> {
    let mut session = open(fields);
    session.step(usize::MAX, &mut Worker::patient()).unwrap();
    session
}

fn board(session: &dyn Session) -> Rows {
    Rows::read(&session.position(session.index()))
}
