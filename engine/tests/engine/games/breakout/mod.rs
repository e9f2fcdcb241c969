mod agents;
mod gate;
mod model;
mod picture;
mod rules;

use grounded_decision_engine::game::{Chance, Next, Rules};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::games::breakout::{Breakout, DEF, Position, Spin};
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::{self, Session};
use grounded_decision_engine::setup::Settings;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use serde_json::{Value, json};

use self::model::Field;

/// The defaults.
const USUAL: Field = Field {
    width: 20,
    height: 20,
    brick_rows: 5,
    paddle_width: 4,
    paddle_speed: 32,
    ball_speed: 3,
    epsilon: 4,
    lives: 3,
    stall_returns: 10,
};

/// Spin can beat this paddle.
const TROUBLED: Field = Field { epsilon: 32, paddle_speed: 12, ball_speed: 4, ..USUAL };

impl Field {
    /// Any field of up to `side` cells each way, at any speed.
    fn random(rng: &mut Rng, side: i32) -> Self {
        let mut between =
            |least: i32, most: i32| least + rng.below((most - least + 1) as usize) as i32;
        let (width, height) = (between(6, side), between(8, side));
        Self {
            width,
            height,
            brick_rows: between(1, (height - height / 8 - 4).min(14)),
            paddle_width: between(2, (width - 1).min(8)),
            paddle_speed: (4 << between(0, 4)) + between(0, 4),
            ball_speed: between(1, 16),
            epsilon: between(0, 64) >> between(0, 4),
            lives: between(1, 3),
            stall_returns: 2 * between(0, 3),
        }
    }

    /// Its spec, with further fields.
    fn spec(self, mut spec: Value) -> Value {
        spec["game"] = "breakout".into();
        spec["size"] = format!("{}x{}", self.width, self.height).into();
        spec["rules"] = json!({
            "brick_rows": self.brick_rows,
            "paddle_width": self.paddle_width,
            "paddle_speed": self.paddle_speed,
            "ball_speed": self.ball_speed,
            "epsilon": self.epsilon,
            "lives": self.lives,
            "stall_returns": self.stall_returns,
        });
        spec
    }

    fn game(self) -> Breakout {
        let spec = serde_json::from_value(self.spec(json!({}))).unwrap();
        Breakout::new(&Settings::resolve(&DEF, &spec, &Limits::default()).unwrap()).unwrap()
    }
}

fn open(spec: Value) -> Box<dyn Session> {
    let spec = serde_json::from_value(spec).unwrap();
    session::open(REGISTRY, &spec, &Limits::default(), &mut Worker::patient()).unwrap()
}

/// Takes the world's turn, if it has one.
fn add_spin(game: &Breakout, position: &mut Position, spin: i32) {
    if game.next(position) == Next::World {
        Spin::read(game, position, &spin.to_string()).unwrap().apply(game, position);
    }
}
