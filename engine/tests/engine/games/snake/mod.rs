//! Snake, against a slow model of its rules and of cycles through the board.

mod agents;
mod gate;
mod model;
mod rules;

use grounded_decision_engine::game::{Chance, Next, Rules};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::games::snake::{Apple, Direction, Grid, Position, Snake};
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::{self, Session};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use serde_json::Value;

fn game(width: usize, height: usize) -> Snake {
    Snake::new(Grid { width, height }, None, None)
}

fn open(mut spec: Value) -> Box<dyn Session> {
    spec["game"] = "snake".into();
    let spec = serde_json::from_value(spec).unwrap();
    session::open(REGISTRY, &spec, &Limits::default(), &mut Worker::patient()).ok().unwrap()
}

/// An agent's whole game.
fn played(spec: Value) -> Box<dyn Session> {
    let mut session = open(spec);
    session.step(usize::MAX, &mut Worker::patient()).unwrap();
    session
}

fn certified(game: &Snake, position: &Position) -> Vec<Direction> {
    let (moves, worker) = (game.move_list(position), &mut Worker::patient());
    let passes =
        grounded_decision_engine::gate::certify(game, position, &moves, Level::DEFAULT, worker);
    moves.into_iter().zip(passes.unwrap()).filter(|pair| pair.1).map(|pair| pair.0).collect()
}

/// Drops an apple at random, if one is due.
fn feed(game: &Snake, grid: Grid, position: &mut Position, rng: &mut Rng) {
    if game.next(position) == Next::World {
        let free: Vec<_> = grid.cells().filter(|&cell| position.is_free(cell)).collect();
        Apple(*rng.pick(&free)).apply(game, position);
    }
}
