//! The physics and the texts.

use grounded_decision_engine::game::{Agents, Chance, Next, Notation, Rules};
use grounded_decision_engine::games::breakout::{Breakout, Position, Shift, Spin};
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use serde_json::json;

use super::model::{Field, Model, Tick};
use super::{USUAL, add_spin, open};
use crate::support::{Client, refusal};

/// Plays games on all kinds of fields, mostly well, beside the model. `check` gets both after
/// each tick.
pub fn play_beside_model(games: usize, mut check: impl FnMut(&Breakout, &Model, Tick, &Position)) {
    let (level, worker) = (Level::new(1).unwrap(), &mut Worker::patient());
    for index in 0..games {
        let rng = &mut Rng::keyed(1, index);
        let field = Field::random(rng, if index % 10 == 0 { 64 } else { 16 });
        let (game, mut model) = (field.game(), Model::new(field));
        let mut position = game.start();
        for _ in 0..400 {
            let shift = match rng.below(8) {
                0 => game.random_move(&position, rng),
                _ => game.search(&position, level, rng, worker).unwrap().0,
            };
            game.play(&mut position, &shift);
            let tick = model.tick(shift as i32);
            if tick == Tick::Returned {
                let spin = rng.below(2 * field.epsilon as usize + 1) as i32 - field.epsilon;
                add_spin(&game, &mut position, spin);
                model.spin(spin);
            }
            check(&game, &model, tick, &position);
            if game.next(&position) == Next::Over {
                break;
            }
        }
    }
}

/// The model's ball takes every step and tests every brick, so it can pass through nothing.
#[test]
fn the_ball_goes_where_the_model_says_at_any_speed() {
    let mut seen = [0; 4];
    play_beside_model(300, |game, model, tick, position| {
        assert_eq!(game.position(position), model.text(), "{:?}", model.field);
        assert_eq!(game.next(position) == Next::Over, model.lives == 0 || tick == Tick::Cleared);
        seen[tick as usize] += 1;
    });
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn a_position_reads_back_and_plays_on_alike() {
    play_beside_model(60, |game, _, _, position| {
        let text = game.position(position);
        let read = game.parse_position(&format!(" {}\r\n", text.to_uppercase())).unwrap();
        assert_eq!(game.position(&read), text);
        if game.next(position) != Next::Over {
            let level = Level::new(1).unwrap();
            let chosen = |position| {
                game.search(position, level, &mut Rng::keyed(0, 0), &mut Worker::patient())
                    .unwrap()
                    .0
            };
            assert_eq!(chosen(&read), chosen(position), "{text}");
        }
    });
}

#[test]
fn the_defaults_are_the_usual_field() {
    let played = |spec| {
        let mut session = open(spec);
        session.step(600, &mut Worker::patient()).unwrap();
        session.position(600)
    };
    assert_eq!(played(json!({ "game": "breakout" })), played(USUAL.spec(json!({}))));
}

#[test]
fn the_paddle_steers_by_where_the_ball_meets_it() {
    let game = Field { brick_rows: 1, epsilon: 0, ..USUAL }.game();
    // The paddle covers 2048 to 3072, and the ball is 128 wide.
    for (x, expected) in [
        (1920, "lives 2"),
        (1921, "drift -47 going up"),
        (2208, "drift -24 going up"),
        (2496, "drift 0 going up"),
        (3071, "drift 47 going up"),
        (3072, "lives 2"),
    ] {
        let mut position = game.parse_position(&format!("########## x {x} y 4704")).unwrap();
        game.play(&mut position, &Shift::Stay);
        assert!(game.position(&position).contains(expected), "{}", game.position(&position));
    }
}

#[test]
fn only_a_spin_that_is_due_and_allowed_is_read() {
    let game = USUAL.game();
    let mut position = game.start();
    assert_eq!(Spin::read(&game, &position, "0"), None);
    while game.next(&position) != Next::World {
        game.play(&mut position, &Shift::Stay);
    }
    for text in ["-4", "0", "4"] {
        assert_eq!(Spin::read(&game, &position, text).unwrap().write(&game, &position), text);
    }
    for text in ["5", "-5", "", "1.0", "left", "99999999999"] {
        assert_eq!(Spin::read(&game, &position, text), None, "{text}");
    }
}

#[test]
fn bad_positions_and_settings_name_their_cause() {
    let refused = |field: Field, position: Option<&str>| {
        let spec = field.spec(json!({ "position": position }));
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec }));
        format!("{} {}", refusal(&reply), reply["message"])
    };
    let small = Field { width: 6, height: 8, brick_rows: 1, paddle_width: 2, ..USUAL };
    for (text, cause) in [
        ("", "1 row of 3"),
        ("###/###", "1 row of 3"),
        ("#é", "1 row of 3"),
        ("### x", "x is from 0 to 1408"),
        ("### x 1409", "x is from 0 to 1408"),
        ("### y 33", "multiple of 32"),
        ("### y 160", "inside a brick"),
        ("### y 1664", "is going up"),
        ("### going sideways", "up or down"),
        ("### paddle 5", "from -4 to 4"),
        ("### idle 10", "from 0 to 9"),
        ("### lives 1 lives 2", "twice"),
        ("### speed 1", "is not one of"),
    ] {
        let error = refused(small, Some(text));
        assert!(error.starts_with("spec bad_position") && error.contains(cause), "{error}");
    }
    for (field, cause) in [
        (Field { paddle_width: 6, ..small }, "paddle_width is at most 5"),
        (Field { brick_rows: 4, ..small }, "brick_rows is at most 3"),
    ] {
        let error = refused(field, None);
        assert!(error.starts_with("spec bad_rule spec.rules.") && error.contains(cause), "{error}");
    }
}
