//! Mangled text is refused and changes nothing, or else gives a game that can be played on.

use grounded_decision_engine::rng::Rng;
use serde_json::{Value, json};

use super::{games, offered_specs, play_through, with};
use crate::support::fuzz::{mangled, rounds};
use crate::support::{Client, list};

const WORKSHOP: &str = include_str!("../games/tabletop/workshop.yaml");

/// Forms that no session writes by itself, each after its game and its rule, field or format.
const TYPED: &[(&str, &str, &str)] = &[
    (
        "checkers",
        "pdn",
        r#"[FEN "W:W21-24,K30:B1-5,K9."] 1... 22-18! {a} (1... 21-17 $2) 2. 9-14 *"#,
    ),
    ("go", "sgf", r"(;SZ[9:9]HA[2]RU[NZ]AB[aa:bc]AE[ab]PL[W]C[a\]b];W[cd](;B[tt];W[])(;B[ff]))"),
    ("go", "komi", "-6.25"),
    ("hexxagon", "holes", "c3,e5, d4"),
    ("tabletop", "package", WORKSHOP),
    ("tabletop", "package", include_str!("../../../src/games/tabletop/bundled/tiles.yaml")),
    ("tabletop", "move", "move /draw /hand/0 2 face"),
    ("tabletop", "move", "shuffle /draw"),
    ("tabletop", "move", "peek #3"),
    ("tabletop", "move", "show /hand/0@0 1"),
    ("tabletop", "move", "claim /draw AS"),
    ("tabletop", "move", "convert /draw counter points=2"),
    ("game42", "move", "propose compute.head did:web:example.org"),
    ("game42", "move", r#"verify compute.head {"root":{"did":"did:a:1"},"polarity":"+"}"#),
];

fn typed(game: &Value, field: &Value) -> Vec<String> {
    let forms = TYPED.iter().filter(|form| game["name"] == form.0 && field == form.1);
    forms.map(|form| form.2.to_owned()).collect()
}

fn texts<'v>(values: impl IntoIterator<Item = &'v Value>) -> Vec<String> {
    values.into_iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// The reply, unless it is a refusal.
fn attempt(client: &mut Client, request: Value, about: &Value) -> Option<Value> {
    let reply = client.try_ask(request.clone());
    assert_ne!(reply["code"], "internal", "{about} {request} got {reply}");
    assert!(reply["message"].as_str().is_none_or(|message| message.len() < 2000), "{reply}");
    (reply["type"] != "error").then_some(reply)
}

/// Whether the spec opens. If it does, agents must be able to play on.
fn opens(spec: &Value, rng: &mut Rng) -> bool {
    let agent = rng.pick(&["random", "gated:1", "grounded:1"]);
    let (client, spec) = (&mut Client::new(), with(spec, json!({ "agents": [agent] })));
    let is_open = attempt(client, json!({ "type": "open", "spec": spec }), &spec).is_some();
    let stepped = attempt(client, json!({ "type": "step", "count": 2 }), &spec);
    assert_eq!(stepped.is_some(), is_open, "{spec}");
    is_open
}

/// A short random game under each small setting on offer, as its spec for people and its turns.
fn random_games(game: &Value) -> Vec<(Value, Vec<Value>)> {
    let played = |spec: Value| {
        let agents = with(&spec, json!({ "agents": ["random"], "max_steps": 24 }));
        let (session, turns) = play_through(&mut Client::lean(), &agents);
        let is_small = turns[0]["position"].as_str().unwrap().len() < 2000;
        let people = vec!["you"; list(&session["seats"]).len()];
        is_small.then(|| (with(&spec, json!({ "agents": people })), turns))
    };
    offered_specs(game).into_iter().filter_map(played).collect()
}

#[test]
fn moves() {
    for game in games() {
        let (played, mut accepted) = (random_games(&game), 0);
        for mut rng in rounds(40) {
            let (spec, turns) = rng.pick(&played);
            let mut moves = texts(turns.iter().map(|turn| &turn["move"]));
            moves.truncate(rng.below(turns.len() - 1));
            let spec = with(spec, json!({ "moves": moves, "guarded": rng.chance(0.2) }));
            let client = &mut Client::lean();
            let before = client.open(spec.clone())["turns"].take();
            let frame = client.frame();
            let legal = rng.pick(list(&frame["legal_moves"]));
            let own = texts([&legal["notation"], &legal["description"]]);
            let samples = [own, moves.pop().into_iter().collect(), typed(&game, &json!("move"))];
            let samples = samples.concat();
            for _ in 0..10 {
                let submit = json!({ "type": "submit", "move": mangled(&samples, &mut rng) });
                if attempt(client, submit, &spec).is_some() {
                    assert!(attempt(client, json!({ "type": "frame" }), &spec).is_some());
                    assert_eq!(client.ask(json!({ "type": "undo" }))["turns"], before, "{spec}");
                    accepted += 1;
                }
            }
            assert_eq!(client.frame(), frame, "{spec}");
        }
        assert!(accepted > 0, "{}", game["name"]);
    }
}

fn mangle_positions(spec: &Value, samples: &[String], rng: &mut Rng) -> usize {
    usize::from(opens(&with(spec, json!({ "position": mangled(samples, rng) })), rng))
}

#[test]
fn positions() {
    for game in games() {
        let played = random_games(&game);
        let accepted = rounds(300).map(|mut rng| {
            let (spec, turns) = rng.pick(&played);
            mangle_positions(spec, &texts(turns.iter().map(|turn| &turn["position"])), &mut rng)
        });
        let accepted: usize = accepted.sum();
        // What a client sees of these hides too much to start from.
        assert!(accepted > 0 || game["name"] == "tabletop" || game["name"] == "dash", "{game}");
    }
}

#[test]
fn tabletop_positions_that_name_every_piece() {
    let spec = json!({ "game": "tabletop", "rules": { "package": WORKSHOP } });
    let samples = ["0 /draw=1:back,2:back /hand/0=3,4 /play=5,6 /heap=coin:tap,coin:tap".into()];
    let accepted = rounds(300).map(|mut rng| mangle_positions(&spec, &samples, &mut rng));
    assert!(accepted.sum::<usize>() > 0);
}

#[test]
fn rules_given_as_text() {
    for game in games() {
        for rule in list(&game["rules"]).iter().map(|rule| &rule["name"]) {
            let samples = typed(&game, rule);
            if samples.is_empty() {
                continue;
            }
            let accepted = rounds(600).map(|mut rng| {
                let rules = json!({ rule.as_str().unwrap(): mangled(&samples, &mut rng) });
                usize::from(opens(&json!({ "game": game["name"], "rules": rules }), &mut rng))
            });
            assert!(accepted.sum::<usize>() > 0, "{rule}");
        }
    }
}

#[test]
fn records() {
    for game in games().iter().filter(|game| game["record_format"].is_string()) {
        let format = &game["record_format"];
        let exported = |(spec, turns): &(Value, Vec<Value>)| {
            let (client, moves) = (&mut Client::lean(), turns.iter().map(|turn| &turn["move"]));
            client.open(with(spec, json!({ "moves": texts(moves) })));
            client.ask(json!({ "type": "export", "format": format }))["text"].take()
        };
        let files = Vec::from_iter(random_games(game).iter().map(exported));
        let (samples, mut accepted) = ([texts(&files), typed(game, format)], 0);
        for mut rng in rounds(600) {
            let (client, text) =
                (&mut Client::lean(), json!(mangled(rng.pick(&samples).as_slice(), &mut rng)));
            let import = json!({ "type": "import", "format": format, "text": text });
            let Some(imported) = attempt(client, import, format) else { continue };
            for spec in list(&imported["games"]).iter().take(3).map(|game| &game["spec"]) {
                if !spec.is_null() {
                    let open = json!({ "type": "open", "spec": spec });
                    assert!(attempt(client, open, &text).is_some(), "{text} gives {spec}");
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 0, "{format}");
    }
}
