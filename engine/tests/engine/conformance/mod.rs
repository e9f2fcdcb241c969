//! What every game must do. The suite knows a game only through the protocol, so a new one joins it
//! by joining the registry.

mod frames;
mod limits;
mod mangled;
mod secrets;
mod stored;
mod tensor;

use std::cell::Cell;

use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::{Interrupted, Worker};
use serde_json::{Value, json};

use crate::support::{Client, list, refusal};

/// The most moves that the suite plays in one game.
const MOVES: usize = 48;

/// Every game, or those that `GROUNDED_ONLY_GAMES` names between commas.
fn games() -> Vec<Value> {
    let mut games =
        list(&Client::new().ask(json!({ "type": "describe" }))["catalogue"]["games"]).to_vec();
    if let Ok(names) = std::env::var("GROUNDED_ONLY_GAMES") {
        games.retain(|game| names.split(',').any(|name| game["name"] == name));
        assert!(!games.is_empty(), "GROUNDED_ONLY_GAMES names no game");
    }
    games
}

fn with(spec: &Value, fields: Value) -> Value {
    let mut spec = spec.clone();
    spec.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    spec
}

/// A spec for each size, rule value and world that the catalogue offers.
fn offered_specs(game: &Value) -> Vec<Value> {
    let mut settings = vec![json!({})];
    settings.extend(list(&game["sizes"]).iter().map(|size| json!({ "size": size["name"] })));
    let mut largest = Value::Null;
    for offer in list(&game["size_offers"]) {
        let (rule, mut rules) = (&offer["rule"], json!({}));
        if let Some(option) = offer["option"].as_str().filter(|option| !option.is_empty()) {
            rules[option] = offer["value"].clone();
        }
        let ends = ["minimum", "maximum"]
            .map(|end| json!(format!("{}x{}", rule["width"][end], rule["height"][end])));
        let sizes = list(&rule["usual"]).iter().chain([&rule["default"]]).chain(&ends);
        settings.extend(sizes.map(|size| json!({ "size": size, "rules": rules })));
        largest = ends[1].clone();
    }
    for rule in list(&game["rules"]) {
        let mut values = list(&rule["choices"]).to_vec();
        match rule["kind"].as_str().unwrap() {
            "switch" => values.extend([json!(true), json!(false)]),
            // With no fixed default it depends on the size, and its most may need the largest.
            "int" if rule["default"] == "" => {
                values.push(rule["span"]["minimum"].clone());
                let most = json!({ rule["name"].as_str().unwrap(): rule["span"]["maximum"] });
                settings.push(json!({ "size": largest, "rules": most }));
            }
            "int" if values.is_empty() => {
                values.extend(["minimum", "maximum"].map(|end| rule["span"][end].clone()))
            }
            _ => {}
        }
        values.extend((rule["default"] != "").then(|| rule["default"].clone()));
        values.extend((rule["zero_is_off"] == true).then_some(Value::Null));
        settings.extend(
            values
                .into_iter()
                .map(|value| json!({ "rules": { rule["name"].as_str().unwrap(): value } })),
        );
    }
    for world in list(&game["worlds"]).iter().map(|world| world["name"].as_str().unwrap()) {
        settings.extend([json!({ "world": world }), json!({ "world": format!("{world}:0.5") })]);
    }
    settings
        .into_iter()
        .map(|setting| with(&setting, json!({ "game": game["name"], "max_steps": MOVES })))
        .collect()
}

/// Each agent against itself, at a low level if it has levels.
fn line_ups(game: &Value) -> Vec<Value> {
    let line_up = |agent: &Value| {
        let name = agent["name"].as_str().unwrap();
        let name = if agent["has_levels"] == true { format!("{name}:2") } else { name.to_owned() };
        json!({ "game": game["name"], "agents": [name], "seed": 11, "max_steps": MOVES })
    };
    list(&game["agents"]).iter().map(line_up).collect()
}

/// Agents' games of every kind: every line-up, every setting, and a person with and without a guard.
fn specs() -> Vec<Value> {
    let specs_of = |game: &Value| {
        let base =
            json!({ "game": game["name"], "agents": ["gated:1"], "you": true, "max_steps": 14 });
        let people = [false, true].map(|guarded| with(&base, json!({ "guarded": guarded })));
        let settings = offered_specs(game)
            .into_iter()
            .map(|spec| with(&spec, json!({ "agents": ["gated:1"] })));
        line_ups(game).into_iter().chain(settings).chain(people).collect::<Vec<_>>()
    };
    games().iter().flat_map(specs_of).collect()
}

/// Plays a spec to its end, with people moving at random. Gives the session's info, and every frame
/// or turn.
fn play_through(client: &mut Client, spec: &Value) -> (Value, Vec<Value>) {
    let opened = client.open(spec.clone());
    let shown = |reply: &Value| list(reply.get("frames").unwrap_or(&reply["turns"])).to_vec();
    let mut positions = shown(&opened);
    while let Some(last) = positions.last().filter(|last| !last["to_move"].is_null()) {
        let legal = list(last.get("legal_moves").unwrap_or(&last["legal"]));
        let reply = match legal {
            [] => client.ask(json!({ "type": "step", "count": 5 })),
            _ => {
                let chosen = Rng::keyed(3, positions.len()).pick(legal);
                client.submit(chosen.get("notation").unwrap_or(chosen).clone())
            }
        };
        positions.extend(shown(&reply));
    }
    (opened["session"].clone(), positions)
}

#[test]
fn frames_keep_every_rule() {
    for spec in specs() {
        let (session, played) = play_through(&mut Client::new(), &spec);
        frames::check(
            &serde_json::from_value(session).unwrap(),
            &serde_json::from_value::<Vec<_>>(played.into()).unwrap(),
        );
    }
}

#[test]
fn every_default_line_up_finishes_its_game() {
    for game in games() {
        let (mut client, spec) = (Client::lean(), json!({ "game": game["name"] }));
        let session = client.open(spec.clone())["session"].take();
        // A lone agent plays for thousands of moves, so it gets less time for each.
        let is_alone = list(&game["players"]).len() == 1;
        let agents = if is_alone { json!(["grounded:2"]) } else { json!([]) };
        let spec = with(&spec, json!({ "agents": agents, "max_steps": 50_000 }));
        let turns = play_through(&mut client, &spec).1;
        let seated = |field| {
            list(&session["seats"]).iter().map(|seat| seat[field].clone()).collect::<Value>()
        };
        assert_eq!(
            (seated("agent"), seated("player")),
            (game["default_agents"].clone(), game["players"].clone())
        );
        assert_eq!(turns.last().unwrap()["outcome"]["finished"], true, "{}", game["name"]);
    }
}

#[test]
fn a_spec_repeats_itself_byte_for_byte_however_it_is_interrupted() {
    for spec in specs() {
        let (mut calm, mut harried) = (Client::new(), Client::new());
        let mut patience = 0;
        harried.runner = Box::new(move |job| {
            let left = Cell::new(patience);
            let checkpoint =
                || if left.replace(left.get().max(1) - 1) == 0 { Err(Interrupted) } else { Ok(()) };
            patience =
                if job.run(&mut Worker::new(&checkpoint)).is_ok() { 0 } else { 4 * patience + 1 };
        });
        play_through(&mut calm, &spec);
        play_through(&mut harried, &spec);
        assert!(calm.transcript == harried.transcript, "{spec}");
    }
}

#[test]
fn the_seed_changes_the_game() {
    for game in games() {
        let moves = |seed: i64| {
            let spec = json!({ "game": game["name"], "agents": ["random"], "seed": seed, "max_steps": MOVES });
            play_through(&mut Client::lean(), &spec).1
        };
        assert_ne!(moves(1), moves(100));
    }
}

#[test]
fn lean_and_full_agree() {
    for spec in specs() {
        let mut full = Client::new();
        let (session, frames) = play_through(&mut full, &spec);
        let (lean_session, turns) = play_through(&mut Client::lean(), &spec);
        assert_eq!((session, frames.len()), (lean_session, turns.len()));
        for (frame, turn) in frames.iter().zip(turns) {
            let mut expected = json!({
                "index": frame["index"],
                "to_move": frame["to_move"],
                "move": frame["decision"]["notation"],
                "verdict": frame["decision"]["verdict"],
                "position": full.ask(json!({ "type": "frame", "index": frame["index"] }))["position"],
                "legal": list(&frame["legal_moves"]).iter().map(|legal| &legal["notation"]).collect::<Vec<_>>(),
                "scores": frame["outcome"]["scores"],
            });
            if frame["to_move"].is_null() {
                expected["outcome"] = frame["outcome"].clone();
            }
            assert_eq!(turn, expected, "{spec}");
        }
    }
}

#[test]
fn frame_and_undo_give_back_what_was_sent() {
    for spec in specs() {
        let mut client = Client::new();
        let (_, frames) = play_through(&mut client, &spec);
        for (index, frame) in frames.iter().enumerate().rev().step_by(3) {
            assert_eq!(
                &client.ask(json!({ "type": "frame", "index": index }))["frames"][0],
                frame,
                "{spec}"
            );
        }
        let (last, middle) = (frames.len() - 1, (frames.len() / 2).max(1) - 1);
        if last == 0 {
            continue;
        }
        let undone = client.ask(json!({ "type": "undo", "count": last - middle }));
        assert_eq!(undone["frames"], json!([frames[middle]]), "{spec}");
        let again = client.ask(json!({ "type": "step", "count": MOVES }));
        assert!(frames[middle + 1..].starts_with(list(&again["frames"])), "{spec}");
    }
}

/// Sessions with a person in every seat, at a few points of a random game.
fn peoples_positions() -> Vec<(Value, Value)> {
    let mut found = Vec::new();
    for game in games() {
        let people = vec!["you"; list(&game["players"]).len()];
        let spec = json!({ "game": game["name"], "agents": people, "max_steps": MOVES });
        let moves: Vec<_> = play_through(&mut Client::lean(), &spec).1[1..]
            .iter()
            .map(|turn| turn["move"].clone())
            .collect();
        for played in [0, moves.len() / 2, moves.len() - 1] {
            found.push((game.clone(), with(&spec, json!({ "moves": moves[..played] }))));
        }
    }
    found
}

#[test]
fn notations_read_back() {
    for (_, spec) in peoples_positions() {
        let mut client = Client::new();
        let frame = client.open(spec.clone())["frames"][0].take();
        assert_eq!(frame["index"], list(&spec["moves"]).len());
        for legal in list(&frame["legal_moves"]) {
            let notation = legal["notation"].as_str().unwrap();
            let description = legal["description"].as_str().unwrap();
            for typed in [
                notation,
                &format!(" {} \n", notation.to_uppercase()),
                &notation.to_lowercase(),
                description,
            ] {
                let after = client.submit(typed)["frames"][0].take();
                let played = (
                    &after["decision"]["notation"],
                    &after["decision"]["move"],
                    &after["move_cells"],
                );
                assert_eq!(
                    played,
                    (&legal["notation"], &legal["description"], &legal["cells"]),
                    "{spec}"
                );
                client.ask(json!({ "type": "undo" }));
            }
        }
        for nonsense in ["", "💥", "-1", "999999999999999999999999", "I would play 1, or rather 99"]
        {
            let reply = client.try_ask(json!({ "type": "submit", "move": nonsense }));
            assert_eq!(refusal(&reply), "session unreadable_move", "{spec} {nonsense}");
        }
        assert_eq!(client.frame(), frame);
    }
}

#[test]
fn positions_read_back_where_nothing_is_hidden() {
    for (_, spec) in peoples_positions().iter().filter(|(game, _)| list(&game["worlds"]).is_empty())
    {
        let turn = Client::lean().open(spec.clone())["turns"][0].take();
        let position = turn["position"].as_str().unwrap();
        for typed in [position.to_owned(), format!(" {}\r\n", position.to_lowercase())] {
            let reopened =
                Client::lean().open(with(spec, json!({ "moves": [], "position": typed })));
            assert_eq!(reopened["turns"][0], with(&turn, json!({ "index": 0, "move": null })));
        }
    }
}

#[test]
fn certified_foretells_the_verdict() {
    for (_, spec) in peoples_positions() {
        let mut client = Client::new();
        let frame = client.open(with(&spec, json!({ "guarded": true })))["frames"][0].take();
        let legal = list(&frame["legal_moves"]);
        for proposal in legal.iter().step_by(legal.len().div_ceil(9)) {
            let decision =
                client.submit(proposal["notation"].clone())["frames"][0]["decision"].take();
            let played =
                legal.iter().find(|legal| legal["notation"] == decision["notation"]).unwrap();
            let expected = match (
                &proposal["certified"],
                legal.iter().any(|legal| legal["certified"] == true),
            ) {
                (Value::Bool(true), _) => "act",
                (_, true) => "degrade",
                (_, false) => "abstain",
            };
            assert_eq!(decision["verdict"], expected, "{spec}");
            assert_eq!(played["certified"], expected != "abstain", "{spec}");
            client.ask(json!({ "type": "undo" }));
        }
    }
}

#[test]
fn select_finds_the_moves_of_each_piece() {
    for (_, spec) in peoples_positions() {
        let mut client = Client::new();
        let frame = client.open(spec)["frames"][0].take();
        for legal in list(&frame["legal_moves"]) {
            let cell = legal["cells"].get(0).cloned().unwrap_or(json!({ "row": 0, "column": 0 }));
            let reply = client.try_ask(json!({ "type": "select", "cell": cell }));
            let leaves_cell =
                |other: &Value| matches!(list(&other["cells"]), [origin, _, ..] if *origin == cell);
            match list(&legal["cells"]) {
                [_, .., target] => {
                    assert!(list(&reply["selection"]["moves"]).contains(legal), "{reply}");
                    let is_target = |mark: &Value| {
                        (&mark["row"], &mark["column"]) == (&target["row"], &target["column"])
                    };
                    assert!(list(&reply["selection"]["overlays"]).iter().any(is_target), "{reply}");
                }
                // On a tabletop, a piece that can be turned can often be moved too.
                _ if list(&frame["legal_moves"]).iter().any(leaves_cell) => {}
                _ => assert_eq!(refusal(&reply), "session no_moves cell"),
            }
        }
    }
}

#[test]
fn analysis_ranks_the_legal_moves() {
    for (_, spec) in peoples_positions() {
        let mut client = Client::new();
        let frame = client.open(spec.clone())["frames"][0].take();
        let analysis = client.ask(json!({ "type": "analyse" }))["analysis"].take();
        let (rated, legal) = (list(&analysis["moves"]), list(&frame["legal_moves"]));
        assert!(
            rated
                .iter()
                .all(|rated| legal.iter().any(|legal| legal["notation"] == rated["notation"])),
            "{spec}"
        );
        let values: Vec<f64> = rated.iter().map(|rated| rated["value"].as_f64().unwrap()).collect();
        assert!(
            values.is_sorted_by(|a, b| a >= b) && values.iter().all(|value| value.abs() <= 1.0),
            "{analysis}"
        );
        assert_eq!(rated[0]["best"], true);
        assert_eq!(
            client.ask(json!({ "type": "analyse", "moves": false }))["analysis"]["moves"],
            json!([])
        );
        assert_eq!(client.frame(), frame);
    }
}
