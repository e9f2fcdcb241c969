//! What is hidden stays hidden: games that have looked the same so far get the same bytes.

use std::collections::BTreeMap;

use grounded_decision_engine::rng::Rng;
use serde_json::{Value, json};

use super::{games, with};
use crate::support::{Client, list};

const SALTS: usize = 400;
const MOVES: usize = 3;
/// Pairs of games compared in full, for each spec and number of moves.
const PAIRS: usize = 3;

/// Small boards, on which different secrets often look alike.
fn small_specs(game: &Value) -> Vec<Value> {
    let rule = &game["size_offers"][0]["rule"];
    let side = |side: &str| rule[side]["minimum"].as_i64().unwrap().max(4);
    let size = (!rule.is_null()).then(|| format!("{}x{}", side("width"), side("height")));
    let spec = json!({ "game": game["name"], "size": size, "agents": ["you"], "guarded": true });
    let worlds = list(&game["worlds"]).iter().map(|world| world["name"].as_str().unwrap());
    worlds.map(|world| with(&spec, json!({ "world": format!("{world}:0.5") }))).collect()
}

/// Plays moves that depend only on what is offered. Gives them, and every turn seen.
fn glimpse(client: &mut Client, spec: &Value) -> (Vec<Value>, Vec<String>) {
    let mut turn = client.open(with(spec, json!({ "guarded": false })))["turns"][0].take();
    let (mut moves, mut seen) = (Vec::new(), vec![turn.to_string()]);
    while moves.len() < MOVES && !list(&turn["legal"]).is_empty() {
        moves.push(Rng::keyed(5, moves.len()).pick(list(&turn["legal"])).clone());
        turn = client.submit(moves[moves.len() - 1].clone())["turns"][0].take();
        seen.push(turn.to_string());
    }
    (moves, seen)
}

/// All that a guarded person can learn in a position, without moving on from it.
fn everything_told(spec: &Value) -> Vec<String> {
    let mut client = Client::new();
    let frame = client.open(spec.clone())["frames"][0].take();
    client.ask(json!({ "type": "analyse" }));
    client.try_ask(json!({ "type": "supply", "depth": 9 }));
    client.try_ask(json!({ "type": "submit", "move": "nonsense" }));
    let mut told = client.transcript.clone();
    for legal in list(&frame["legal_moves"]).iter().take(4) {
        told.push(client.submit(legal["notation"].clone())["frames"][0]["decision"].to_string());
        client.ask(json!({ "type": "undo" }));
    }
    told
}

#[test]
fn games_that_look_the_same_are_told_in_the_same_bytes() {
    let solo = |game: &Value| list(&game["players"]).len() == 1;
    for spec in games().into_iter().filter(solo).flat_map(|game| small_specs(&game)) {
        let (mut client, mut first_seen) = (Client::lean(), BTreeMap::new());
        let mut compared = [0; MOVES + 1];
        for salt in 0..SALTS {
            let salted = with(&spec, json!({ "salt": salt.to_string() }));
            let (moves, seen) = glimpse(&mut client, &salted);
            for played in 0..seen.len() {
                let this = with(&salted, json!({ "moves": moves[..played] }));
                let twin = first_seen.entry(seen[..=played].to_vec()).or_insert(this.clone());
                if *twin != this && compared[played] < PAIRS {
                    compared[played] += 1;
                    assert_eq!(everything_told(twin), everything_told(&this), "{twin} {this}");
                }
            }
        }
        assert!(compared.iter().sum::<usize>() >= PAIRS, "no two games of {spec} looked alike");
    }
}
