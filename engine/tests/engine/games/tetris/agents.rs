//! The agents, the worlds and the audit.

use grounded_decision_engine::session::Session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Outcome;
use serde_json::{Value, json};

use super::{part, session, spec, state};
use crate::support::Client;

fn outcome(fields: Value) -> Outcome {
    let mut game = session(fields);
    game.step(usize::MAX, &mut Worker::patient()).unwrap();
    game.outcome()
}

/// The pieces in the order that they were dealt, over this many moves.
fn dealt(agent: &str, world: &str, moves: usize) -> String {
    let rules = json!({ "hold": false });
    let mut game = session(json!({ "agents": [agent], "world": world, "seed": 8, "rules": rules }));
    game.step(moves, &mut Worker::patient()).unwrap();
    (0..=game.index()).map(|index| part(&game.position(index), "active").to_owned()).collect()
}

#[test]
fn a_seed_deals_the_same_pieces_whoever_plays() {
    let pieces = dealt("grounded:2", "random", 27);
    assert!("IOTSZJL".chars().all(|kind| pieces[..7].contains(kind)), "{pieces}");
    for agent in ["random", "greedy", "gated", "search:3", "clairvoyant:2"] {
        let own = dealt(agent, "random", 27);
        assert!(own.len() > 5 && pieces.starts_with(&own), "{agent}");
    }
    // Hold changes which piece is played, but not which is dealt.
    let mut game = session(json!({ "agents": ["search:2"], "seed": 8 }));
    game.step(20, &mut Worker::patient()).unwrap();
    assert!(game.moves().contains(&"hold".to_owned()));
    assert!(pieces.contains(part(&game.position(20), "next")));
}

#[test]
fn hostile_worlds_deal_what_hurts() {
    let pieces = dealt("search:1", "sz", 40);
    assert!(
        pieces.contains('S') && pieces.contains('Z') && pieces.replace(['S', 'Z'], "").is_empty()
    );
    // A shaft wants an I, and a floor of steps has no place for an O.
    let rows = "#.#.#.#.../#########./#########./#########./#########.";
    for seed in 0..20 {
        let rules = json!({ "preview": 0 });
        let game =
            session(json!({ "world": "evil", "seed": seed, "position": rows, "rules": rules }));
        assert!("OSZ".contains(part(&game.position(0), "active")));
    }
}

#[test]
fn the_default_game_ends_in_every_world_and_mode() {
    for (world, mode) in [("sz", "placement"), ("adversarial", "placement"), ("sz", "realtime")] {
        let rules = json!({ "mode": mode });
        let fields =
            json!({ "agents": ["grounded:2"], "world": world, "rules": rules, "max_steps": 9000 });
        assert!(outcome(fields).finished, "{world} {mode}");
    }
}

#[test]
fn lanes_mostly_reach_the_goal_with_only_s_and_z() {
    let wins = |agent| {
        let play = |seed| outcome(json!({ "agents": [agent], "world": "sz", "seed": seed }));
        (0..10).filter_map(|seed| play(seed).winner).count()
    };
    let [careful, in_lanes] = ["search:1", "search:2"].map(wins);
    assert!(careful < 2 && in_lanes > 5, "{careful} and {in_lanes}");
}

#[test]
fn higher_levels_score_more() {
    let total = |agent: &str| -> f64 {
        let play =
            |seed| outcome(json!({ "agents": [agent], "seed": seed, "rules": { "lines": 60 } }));
        (0..3)
            .map(play)
            .inspect(|end| assert_eq!(end.winner, Some(0)))
            .map(|end| end.scores[0].get())
            .sum()
    };
    let totals = ["search:1", "search:2", "search:4"].map(total);
    assert!(totals.is_sorted(), "{totals:?}");
}

#[test]
fn agents_finish_the_game_in_real_time_and_with_pieces_hidden() {
    for (agent, rules) in [
        ("grounded", json!({ "mode": "realtime", "level": 15, "lines": 30 })),
        ("clairvoyant:3", json!({ "mode": "realtime", "lines": 20 })),
        ("clairvoyant:2", json!({ "preview": 0, "lines": 30 })),
        ("grounded:2", json!({ "preview": 0, "lines": 30 })),
        ("search:2", json!({ "supply": "config { see = view(active=false); }", "lines": 10 })),
        ("search:2", json!({ "supply": "config { see = view(reveal=host); }", "lines": 30 })),
    ] {
        assert_eq!(
            outcome(json!({ "agents": [agent], "rules": rules })).winner,
            Some(0),
            "{rules}"
        );
    }
    for agent in ["random", "greedy", "gated", "grounded", "clairvoyant"] {
        let rules = json!({ "supply": format!("config {{ {} }}", state("IOT", "end")) });
        assert_eq!(
            outcome(json!({ "agents": [agent], "rules": rules })).reason,
            "the supply ended"
        );
    }
}

fn outlast(pieces: usize) {
    for agent in ["search:1", "grounded:1"] {
        let mut game =
            session(json!({ "agents": [agent], "rules": { "lines": 0 }, "seed": 2_000_003 }));
        let lines = |game: &dyn Session| {
            part(&game.position(game.index()), "lines").parse::<usize>().unwrap()
        };
        while 10 * lines(&*game) < 4 * pieces {
            game.step(1000, &mut Worker::patient()).unwrap();
            assert!(!game.outcome().finished, "{agent} topped out at move {}", game.index());
        }
    }
}

#[test]
fn level_one_lasts() {
    outlast(3_000);
}

#[test]
#[ignore = "takes about a minute"]
fn level_one_lasts_a_million_pieces() {
    outlast(1_000_000);
}

#[test]
fn an_audit_finds_greedys_blunders_and_counts_the_gates_saves() {
    let audit = |agent: &str, seed: usize| {
        let position = ["###.##.###", "##.####.##", "#.##.###.#"].repeat(6).join("/");
        let fields =
            json!({ "agents": [agent], "seed": seed, "position": position, "max_steps": 20 });
        let request = json!({ "type": "audit", "spec": { "session": spec(fields) } });
        Client::lean().ask(request)["summary"].take()
    };
    let total = |agent: &str, count: &str| -> u64 {
        (0..4).map(|seed| audit(agent, seed)[count].as_u64().unwrap()).sum()
    };
    assert!(total("greedy", "blunders") > 0 && total("gated", "saves") > 0);
}
