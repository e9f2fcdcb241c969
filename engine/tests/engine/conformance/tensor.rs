//! The tensor view and `batch`, against the lean view and each other.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use grounded_decision_engine::rng::Rng;
use serde_json::{Value, json};

use super::{games, offered_specs, with};
use crate::support::{Client, impatient, list, refusal};

fn learner() -> Client {
    let mut client = Client::new();
    client.ask(json!({ "type": "hello", "view": "tensor" }));
    client
}

fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(|number| number.as_f64().unwrap()).collect()
}

fn bytes(text: &Value) -> Vec<u8> {
    STANDARD.decode(text.as_str().unwrap()).unwrap()
}

fn floats(text: &Value) -> Vec<f32> {
    bytes(text).as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect()
}

/// Every setting of every game that has a space, with a person in each seat.
fn specs() -> Vec<Value> {
    let with_people = |spec: Value| {
        let session = learner().open(spec.clone())["session"].take();
        let people = vec!["you"; list(&session["seats"]).len()];
        let cells = ["rows", "columns"].map(|side| session["space"][side].as_u64());
        (cells[0]? * cells[1]? < 4000)
            .then(|| with(&spec, json!({ "agents": people, "max_steps": 24 })))
    };
    games().iter().flat_map(offered_specs).filter_map(with_people).collect()
}

#[test]
fn an_action_plays_its_move_and_means_the_same_in_every_position() {
    let specs = specs();
    for game in games() {
        let has_space = specs.iter().any(|spec| spec["game"] == game["name"]);
        let has_no_numbers =
            ["game42", "tabletop", "dash"].iter().any(|name| game["name"] == *name);
        assert_ne!(has_space, has_no_numbers, "{}", game["name"]);
    }
    for spec in specs {
        let (mut by_action, mut by_text, mut batched) = (learner(), Client::lean(), Client::lean());
        let mut opened = by_action.open(spec.clone());
        let (space, mut turn) = (opened["session"]["space"].take(), opened["turns"][0].take());
        let size = |field: &str| space[field].as_u64().unwrap() as usize;
        let mut lean = by_text.open(spec.clone())["turns"][0].take();
        batched.open(spec.clone());
        let (mut meanings, mut action) = (BTreeMap::new(), Value::Null);
        let mut earned = numbers(&turn["scores"]).first().copied().unwrap_or_default();
        loop {
            let (grid, extra) = (numbers(&turn["grid"]), numbers(&turn["extra"]));
            assert_eq!(
                (grid.len(), extra.len()),
                (size("rows") * size("columns"), list(&space["extra"]).len())
            );
            assert!(grid.iter().all(|&code| code < list(&space["codes"]).len() as f64), "{spec}");
            assert!(extra.iter().all(|extra| extra.abs() <= 1.0), "{spec}");
            assert_eq!((&turn["position"], &turn["legal"]), (&lean["position"], &lean["legal"]));
            let actions =
                Vec::from_iter(numbers(&turn["actions"]).into_iter().map(|action| action as usize));
            assert_eq!(BTreeSet::from_iter(&actions).len(), list(&turn["legal"]).len(), "{spec}");
            for (action, legal) in actions.iter().zip(list(&turn["legal"])) {
                // A placement's text begins with the piece that happens to be active.
                let text = legal.as_str().unwrap();
                let is_placement = spec["game"] == "tetris" && text.contains(',');
                let meaning = text[usize::from(is_placement)..].to_owned();
                assert_eq!(*meanings.entry(*action).or_insert(meaning.clone()), meaning, "{spec}");
            }

            let batch = batched.ask(json!({ "type": "batch", "actions": [action] }));
            let mask = bytes(&batch["masks"]);
            let set = (0..8 * mask.len()).filter(|bit| mask[bit / 8] >> (bit % 8) & 1 == 1);
            assert_eq!(BTreeSet::from_iter(set), BTreeSet::from_iter(actions.iter().copied()));
            assert_eq!(mask.len(), size("actions").div_ceil(8));
            assert!(bytes(&batch["grids"]).into_iter().map(f64::from).eq(grid), "{spec}");
            for (packed, listed) in [("extras", "extra"), ("rewards", "rewards")] {
                let listed = numbers(&turn[listed]).into_iter().map(|number| number as f32);
                assert_eq!(floats(&batch[packed]), Vec::from_iter(listed), "{spec}");
            }
            assert_eq!(batch["ended"].get(0).map(|ended| &ended["outcome"]), turn.get("outcome"));
            if let [reward] = *numbers(&turn["rewards"]) {
                earned += reward;
                assert_eq!([earned], *numbers(&turn["scores"]), "{spec}");
            }
            if actions.is_empty() {
                break;
            }
            let place =
                Rng::keyed(5, turn["index"].as_u64().unwrap() as usize).below(actions.len());
            (action, lean) = (
                json!(actions[place]),
                by_text.submit(turn["legal"][place].clone())["turns"][0].take(),
            );
            turn = by_action.ask(json!({ "type": "submit", "action": action }))["turns"][0].take();
        }
    }
}

#[test]
fn a_grid_is_seen_from_the_movers_side_and_a_win_pays_one() {
    let mut client = learner();
    let spec = json!({ "game": "tictactoe", "agents": ["you", "you"], "moves": ["1", "4", "2"] });
    assert_eq!(client.open(spec)["turns"][0]["grid"], json!([2, 2, 0, 1, 0, 0, 0, 0, 0]));
    let others = client.ask(json!({ "type": "batch", "actions": [null], "seat": 0 }));
    assert_eq!(
        (bytes(&others["grids"]), bytes(&others["masks"])),
        (vec![1, 1, 0, 2, 0, 0, 0, 0, 0], vec![0, 0])
    );
    assert_eq!(client.submit("5")["turns"][0]["rewards"], json!([0, 0]));
    assert_eq!(client.submit("3")["turns"][0]["rewards"], json!([1, -1]));
}

#[test]
fn a_chord_is_no_action() {
    let position = "1########/".to_owned() + &["#########"; 8].join("/");
    let spec = json!({ "game": "minesweeper", "size": "beginner", "you": true, "position": position, "moves": ["f 2,2"] });
    let lean = Client::lean().open(spec.clone())["turns"][0].take();
    let turn = learner().open(spec)["turns"][0].take();
    assert_eq!(
        [&lean["legal"], &turn["legal"], &turn["actions"]].map(|moves| list(moves).len()),
        [81, 80, 80]
    );
}

#[test]
fn a_batch_that_fails_changes_no_game() {
    let open = |client: &mut Client, slot: usize, game: &str| {
        let spec = json!({ "game": game, "agents": ["you", "search:7"], "guarded": true });
        client.ask(json!({ "type": "open", "slot": slot, "spec": spec }));
    };
    let mut client = Client::lean();
    [(0, "tictactoe"), (1, "tictactoe"), (2, "connect4")]
        .into_iter()
        .for_each(|(slot, game)| open(&mut client, slot, game));
    let before = client.frame();
    for (request, expected) in [
        (json!({ "actions": [4, 9] }), "session illegal_move actions[1]"),
        (json!({ "actions": [4, 4, 4] }), "session mixed_batch"),
        (json!({ "actions": [4, 4], "slot": 2 }), "session no_session"),
        (json!({ "actions": [4], "seat": 1 }), "session unknown_seat seat"),
        (json!({ "actions": [] }), "message bad_field actions"),
        (json!({ "type": "submit" }), "message bad_field move"),
        (json!({ "type": "submit", "move": "5", "action": 4 }), "message bad_field move"),
    ] {
        let request = with(&json!({ "type": "batch" }), request);
        assert_eq!(refusal(&client.try_ask(request)), expected);
        assert_eq!(client.frame(), before);
    }
    client.runner = impatient(40).runner;
    let cut_short = client.try_ask(json!({ "type": "batch", "actions": [3], "slot": 2 }));
    client.runner = Client::new().runner;
    let index = client.ask(json!({ "type": "frame", "slot": 2 }))["frames"][0]["index"].take();
    assert_eq!((&*refusal(&cut_short), index), ("session cancelled", json!(0)));
}
