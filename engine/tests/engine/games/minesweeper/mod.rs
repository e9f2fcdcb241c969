//! Minesweeper against a model that tries every layout.

mod gate;
mod model;
mod odds;
mod play;
mod strength;

use grounded_decision_engine::game::{Analyst, Appraisal, Chance, Inquiry, Next, Notation, Rules};
use grounded_decision_engine::games::minesweeper::{Click, DEF, Laying, Minesweeper, State};
use grounded_decision_engine::setup::Settings;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Effort, Limits};
use serde_json::{Value, json};

fn spec(size: &str, mines: usize) -> Value {
    json!({ "game": "minesweeper", "size": size, "rules": { "mines": mines }, "agents": ["you"] })
}

fn with(mut spec: Value, fields: Value) -> Value {
    spec.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    spec
}

/// The rules by themselves, in the random world.
fn rules(spec: Value) -> Minesweeper {
    let spec = serde_json::from_value(spec).unwrap();
    Minesweeper::new(&Settings::resolve(&DEF, &spec, &Limits::default()).unwrap()).unwrap()
}

fn click(game: &Minesweeper, state: &State, text: &str) -> Click {
    game.parse_move(&game.view(state, None), text).unwrap()
}

fn position(game: &Minesweeper, state: &State) -> String {
    game.position(&game.view(state, None))
}

/// A game whose mines are `layout`, as the world writes it, after its first click.
fn begun(game: &Minesweeper, first: &str, layout: &str) -> State {
    let mut state = game.start();
    let first = click(game, &state, first);
    game.play(&mut state, &first);
    assert_eq!(game.next(&state), Next::World);
    Laying::read(game, &state, layout).unwrap().apply(game, &mut state);
    state
}

fn analysis(game: &Minesweeper, state: &State) -> Appraisal<Click> {
    let (inquiry, mut last) = (Inquiry { effort: Effort::Quick, moves: true }, None);
    let report = &mut |better| last = Some(better);
    game.analyse(&game.view(state, None), inquiry, &mut Worker::patient(), report).unwrap();
    last.unwrap()
}
