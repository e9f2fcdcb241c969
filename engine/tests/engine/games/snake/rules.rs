//! Moves, apples, texts and the picture.

use grounded_decision_engine::game::{Agents, Chance, Next, Notation, Picture, Rules};
use grounded_decision_engine::games::snake::{Apple, Grid};
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use serde_json::json;

use super::model::Model;
use super::{feed, game, open, played};
use crate::support::{Client, list, refusal};

#[test]
fn moves_texts_and_pictures_agree_with_the_model() {
    let mut endings = std::collections::BTreeSet::new();
    for seed in 0..600 {
        let rng = &mut Rng::keyed(1, seed);
        let grid @ Grid { width, height } =
            Grid { width: 2 + rng.below(6), height: 2 + rng.below(6) };
        let game = game(width, height);
        let mut position = game.start();
        feed(&game, grid, &mut position, rng);
        while game.next(&position) != Next::Over {
            let text = game.position(&position);
            let model = Model::read(width, height, &text);
            assert_eq!(game.position(&game.parse_position(&text).unwrap()), text);
            let path = game.board(&position).paths.remove(0).cells;
            let path = path.iter().map(|point| (point.row as i32 + 1, point.column as i32 + 1));
            assert!(path.eq(model.body.iter().copied()), "{text}");
            let legal: Vec<_> =
                game.move_list(&position).iter().map(|way| game.notation(way)).collect();
            assert!(
                legal.len() == 3 && model.legal().iter().all(|&name| legal.contains(&name.into()))
            );

            let chosen = if rng.chance(0.05) {
                game.random_move(&position, rng)
            } else {
                game.greedy(&position, rng)
            };
            game.play(&mut position, &chosen);
            let after = position
                .crash()
                .is_none()
                .then(|| Model::read(width, height, &game.position(&position)));
            assert_eq!(after, model.after(&game.notation(&chosen)), "{text}");
            feed(&game, grid, &mut position, rng);
        }
        endings.insert(game.ending(&position).reason);
    }
    assert!(endings.iter().eq(["filled the board", "hit itself", "hit the wall"]));
}

#[test]
fn the_cell_that_the_tail_leaves_is_free_and_a_reversal_is_not() {
    let mut client = Client::lean();
    let spec = |position| json!({ "game": "snake", "size": "4x4", "agents": ["you"], "position": position });
    client.open(spec("1,1 rdl 4,4"));
    assert_eq!(client.submit("S")["turns"][0]["position"], "2,1 urd 4,4");
    client.open(spec("1,1 rdld 4,4"));
    assert_eq!(client.submit("down")["turns"][0]["outcome"]["reason"], "hit itself");
    client.open(spec(" 1 , 2  L  4,4\r\n"));
    let reply = client.try_ask(json!({ "type": "submit", "move": "a" }));
    assert!(refusal(&reply).starts_with("session illegal_move"), "{reply}");
}

#[test]
fn bad_positions_are_refused_by_their_cause() {
    for (position, cause) in [
        ("", "give the head"),
        ("2,2 3,3", "give the head"),
        ("0,1 r", "is not a row,column from 1,1 to 4,5"),
        ("1,1 r 5,1", "is not a row,column"),
        ("1,1 ré", "is not u, d, l or r"),
        ("1,1 ru", "leaves the board at 1,2"),
        ("1,1 rdlu", "crosses itself at 1,1"),
        ("1,1 rr 1,3", "under the snake"),
    ] {
        let spec = json!({ "game": "snake", "size": "5x4", "position": position });
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec }));
        assert_eq!(refusal(&reply), "spec bad_position spec.position");
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_stored_apple_must_be_due_and_on_a_free_cell() {
    let game = game(256, 3);
    let mut position = game.parse_position("1,1 rr").unwrap();
    for text in ["1,2", "0,5", "4,1", "1,257", "", "3", "-1,4", "2,2,2"] {
        assert!(Apple::read(&game, &position, text).is_none(), "{text}");
    }
    let apple = Apple::read(&game, &position, "3,256").unwrap();
    assert_eq!(apple.write(&game, &position), "3,256");
    apple.apply(&game, &mut position);
    assert!(Apple::read(&game, &position, "2,2").is_none());
}

#[test]
fn apples_fall_evenly_or_as_badly_as_they_can() {
    let apples = |world: &'static str, position: &'static str| {
        (0..900).map(move |seed| {
            let spec = json!({ "size": "4x3", "world": world, "position": position, "seed": seed });
            Model::read(4, 3, &open(spec).position(0))
        })
    };
    let mut counts = std::collections::BTreeMap::new();
    apples("random", "2,3 ll").for_each(|model| *counts.entry(model.apple).or_insert(0) += 1);
    assert!(
        counts.len() == 9 && counts.values().all(|count| (65..135).contains(count)),
        "{counts:?}"
    );
    for model in apples("evil", "2,3 ll").take(20) {
        assert!(model.reachable().last().unwrap().contains(&model.apple.unwrap()));
    }
    assert!(apples("adversarial", "1,3 ldl").take(20).all(|model| model.apple == Some((1, 1))));
}

#[test]
fn until_length_ends_the_game_early() {
    let outcome = played(json!({ "size": "8x8", "until_length": 12 })).outcome();
    assert_eq!((outcome.winner, &*outcome.reason), (Some(0), "reached length 12"));
    let outcome = played(json!({ "size": "4x4", "until_length": 99 })).outcome();
    assert_eq!((outcome.winner, &*outcome.reason), (Some(0), "filled the board"));
}

#[test]
fn real_time_has_keys_and_an_idle_move_for_any_heading() {
    assert!(open(json!({})).info().controls.is_none());
    for (position, heading) in [(None, "right"), (Some("5,5 rr"), "left")] {
        let spec = json!({ "game": "snake", "you": true, "rules": { "mode": "realtime" }, "position": position });
        let mut client = Client::lean();
        let controls = client.open(spec)["session"]["controls"].take();
        assert_eq!(controls["repeat_last"], true);
        let keys = list(&controls["keys"]);
        for (key, notation) in [("ArrowUp", "up"), ("a", "left"), ("s", "down"), ("d", "right")] {
            assert!(
                keys.iter().any(|binding| binding["key"] == key && binding["move"] == notation)
            );
        }
        assert_eq!(client.submit(controls["idle_move"].clone())["turns"][0]["move"], heading);
    }
}

#[test]
fn the_largest_board_has_walls_on_its_far_sides() {
    for name in ["right", "down"] {
        let position = if name == "right" { "256,256 l 1,1" } else { "256,256 u 1,1" };
        let mut session =
            open(json!({ "size": "256x256", "agents": ["you"], "position": position }));
        assert!(session.submit(name, &mut Worker::patient()).is_ok());
        assert_eq!(session.outcome().reason, "hit the wall");
    }
}
