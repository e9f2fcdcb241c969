//! From a spec to its seats, rules and world.

use serde_json::{Value, json};

use crate::support::{Client, list, refusal};

#[test]
fn line_ups_fill_the_seats() {
    let cases = [
        (json!({}), "grounded search search"),
        (json!({ "agents": ["Gated:3"] }), "gated:3 gated:3 gated:3"),
        (json!({ "agents": ["you"] }), "you search search"),
        (json!({ "agents": ["you"], "you_play": "GOLD" }), "grounded you search"),
        (json!({ "agents": ["random"], "you": true, "you_play": "3" }), "random random you"),
        (json!({ "agents": ["random", "you", "greedy"], "you": true }), "random you greedy"),
        (
            json!({ "players": 6, "agents": ["random"] }),
            "random random random random random random",
        ),
        (json!({ "rules": { "players": 1 }, "agents": ["you"] }), "you"),
    ];
    for (mut spec, expected) in cases {
        spec["game"] = json!("Dash");
        let seats = Client::new().open(spec)["session"]["seats"].take();
        let agents: Vec<_> =
            list(&seats).iter().map(|seat| seat["agent"].as_str().unwrap()).collect();
        assert_eq!(agents.join(" "), expected);
    }
}

#[test]
fn a_bad_spec_is_refused_with_its_path() {
    let cases = [
        ("dash", json!({ "agents": ["random", "random"] }), "seat_count spec.agents"),
        ("dash", json!({ "agents": ["you", "you", "clever"] }), "unknown_agent spec.agents[2]"),
        ("dash", json!({ "agents": ["search:10"] }), "unknown_agent spec.agents[0]"),
        ("dash", json!({ "agents": ["random:3"] }), "unknown_agent spec.agents[0]"),
        ("dash", json!({ "you": true, "you_play": "4" }), "unknown_seat spec.you_play"),
        ("dash", json!({ "you": true, "you_play": "0" }), "unknown_seat spec.you_play"),
        ("dash", json!({ "players": 7 }), "bad_rule spec.players"),
        ("dash", json!({ "players": 2, "rules": { "players": 4 } }), "bad_rule spec.players"),
        ("dash", json!({ "until_length": 5 }), "unknown_rule spec.until_length"),
        ("dash", json!({ "rules": { "pit_gap": 2.5 } }), "bad_rule spec.rules.pit_gap"),
        ("dash", json!({ "rules": { "mines": 2 } }), "unknown_rule spec.rules.mines"),
        ("dash", json!({ "world": "kind" }), "bad_world spec.world"),
        ("dash", json!({ "world": "evil:1.5" }), "bad_world spec.world"),
        ("dash", json!({ "world": "evil:NaN" }), "bad_world spec.world"),
        ("dash", json!({ "size": "big" }), "bad_size spec.size"),
        (
            "dash",
            json!({ "moves": ["walk", "fly"], "guarded": true }),
            "illegal_move spec.moves[1]",
        ),
        ("dash", json!({ "moves": ["walk", "walk"], "max_steps": 1 }), "game_over spec.moves[1]"),
        ("tictactoe", json!({ "world": "random" }), "bad_world spec.world"),
        ("tictactoe", json!({ "players": 3 }), "bad_rule spec.players"),
        ("tictactoe", json!({ "size": "4x4" }), "bad_size spec.size"),
        ("tictactoe", json!({ "position": "XX./.../..." }), "bad_position spec.position"),
        ("connect4", json!({ "position": "1111111" }), "bad_position spec.position"),
        ("connect4", json!({ "position": "12121212" }), "bad_position spec.position"),
        ("connect4", json!({ "position": "48" }), "bad_position spec.position"),
    ];
    for (game, mut spec, expected) in cases {
        spec["game"] = json!(game);
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec }));
        assert_eq!(refusal(&reply), format!("spec {expected}"), "{reply}");
    }
}

/// The cards that the first runner is dealt, by dashing alone down a lane with no pits.
fn cards(mut spec: Value) -> Vec<u64> {
    spec["game"] = json!("dash");
    (spec["size"], spec["agents"]) = (json!("MARATHON"), json!(["greedy"]));
    spec["rules"] = json!({ "players": 1, "pit_gap": null });
    let mut client = Client::lean();
    client.open(spec);
    let turns = client.ask(json!({ "type": "step", "count": 80 }))["turns"].take();
    let places: Vec<_> =
        list(&turns).iter().map(|turn| turn["scores"][0].as_u64().unwrap()).collect();
    places.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn the_world_follows_its_mode_share_seed_and_salt() {
    let random = cards(json!({}));
    assert_eq!(cards(json!({ "world": "adversarial:0" })), random);
    assert_ne!(cards(json!({ "seed": 1 })), random);
    assert_ne!(cards(json!({ "salt": "pepper" })), random);
    assert!(cards(json!({ "world": "EVIL" })).iter().all(|&card| card == 2));
    let threes = |cards: &[u64]| cards.iter().filter(|&&card| card == 3).count();
    let mixed = threes(&cards(json!({ "world": "adversarial:0.5" })));
    assert!(0 < mixed && mixed < threes(&random));
}

#[test]
fn a_bet_on_the_odds_is_flagged_in_a_hostile_world() {
    for (agent, world, flagged) in
        [("search", "evil", true), ("search", "random", false), ("gated", "evil", false)]
    {
        let opened =
            Client::new().open(json!({ "game": "dash", "agents": [agent], "world": world }));
        assert_eq!(opened["frames"][0]["assumption"] != "", flagged, "{agent} in {world}");
    }
}

#[test]
fn a_client_sees_only_its_own_card() {
    let known = |spec: Value| {
        let position = Client::new().open(spec)["position"].take();
        position.as_str().unwrap().split_once("] ").unwrap().1.to_owned()
    };
    assert_eq!(known(json!({ "game": "dash", "world": "evil" })), "[0, 0, 0]");
    assert_eq!(
        known(json!({ "game": "dash", "world": "evil", "you": true, "you_play": "2" })),
        "[0, 2, 0]"
    );
}
