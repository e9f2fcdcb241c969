use grounded_decision_engine::audit::Audit;
use grounded_decision_engine::compare::{Bout, Plan};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session::{self, Session};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use serde_json::{Value, json};

use super::spec;
use crate::support::{Client, list};

/// Black has the left and White the right, with a dead stone on each side.
const DEAD_STONES: &str = "...XO../.O.XO../...XO../XXXXOOO/...XO../...XO.X/...XO..";

fn played_out(spec: Value) -> Box<dyn Session> {
    let (spec, worker) = (serde_json::from_value(spec).unwrap(), &mut Worker::patient());
    let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
    session.step(usize::MAX, worker).unwrap();
    session
}

#[test]
fn each_agent_beats_the_one_below() {
    for (agents, games, least) in [
        (["grounded:4", "greedy"], 10, 10.0),
        (["gated:3", "greedy"], 100, 62.0),
        (["search:3", "search:1"], 30, 22.0),
    ] {
        let spec = json!({ "game": "go", "agents": agents, "games": games, "seed": 77 });
        let spec = serde_json::from_value(spec).unwrap();
        let plan = Plan::new(REGISTRY, spec, &Limits::default(), |_| None).unwrap();
        let points = |index| {
            let game = Bout::play(&plan, index, &mut Worker::patient()).unwrap();
            game.values[usize::from(game.agents[1] == agents[0])].get()
        };
        let total: f64 = (0..games).map(points).sum();
        assert!(total >= least, "{agents:?}: {total} of {games}");
    }
}

#[test]
fn agents_finish_on_the_smallest_boards_and_the_largest() {
    for (side, seeds) in [(2, 20), (3, 20), (4, 10), (25, 1)] {
        for agents in [["grounded:3", "search:3"], ["greedy", "gated:1"]] {
            for seed in 0..seeds {
                let size = side.to_string();
                let spec = json!({ "game": "go", "size": size, "agents": agents, "seed": seed, "max_steps": 3000 });
                assert!(played_out(spec.clone()).outcome().finished, "{spec}");
            }
        }
    }
}

#[test]
fn dead_stones_are_captured_before_the_passes() {
    for agent in ["greedy", "search", "grounded"] {
        let position = format!("{DEAD_STONES} X");
        let spec = json!({ "game": "go", "size": "7", "agents": [agent], "position": position, "rules": { "komi": 0.5 } });
        let session = played_out(spec);
        let is_captured = |place: usize| {
            let mut positions = (0..=session.index()).map(|index| session.position(index));
            positions.any(|text| text.as_bytes()[place] == b'.')
        };
        assert!(is_captured(9) && is_captured(46), "{agent}: {:?}", session.moves());
    }
}

#[test]
fn analysis_knows_dead_stones_and_the_vital_point() {
    let analysed = |position: &str, komi: f64| {
        let (mut client, mut spec) = (Client::lean(), spec(7, json!({ "komi": komi })));
        spec["position"] = position.into();
        client.open(spec);
        client.ask(json!({ "type": "analyse" }))["analysis"].take()
    };
    for (mover, sign) in [("X", 1.0), ("O", -1.0)] {
        let analysis = analysed(&format!("{DEAD_STONES} {mover}"), 0.5);
        for heat in list(&analysis["heat"]) {
            let side = if heat["column"].as_u64() < Some(4) { 1.0 } else { -1.0 };
            assert!(heat["value"].as_f64().unwrap() * side * sign > 0.3, "{heat}");
        }
        assert!(analysis["value"].as_f64().unwrap() * sign > 0.6 && analysis["exact"] == false);
    }
    // White's three points in a row make two eyes or one, and that decides the game.
    for mover in ["X", "O"] {
        let rows = "...OX.X/OOOOXX./XXXXX.X/XXXXXXX/OOOOOOO/O.O.O.O/OOOOOOO";
        let analysis = analysed(&format!("{rows} {mover}"), 0.5);
        assert_eq!(analysis["moves"][0]["notation"], "B7", "{analysis}");
        assert!(analysis["value"].as_f64().unwrap() > 0.8, "{analysis}");
    }
}

#[test]
fn an_audit_finds_greedy_blunders_and_gated_saves() {
    let summary = |agent: &str, seed: usize| {
        let session =
            json!({ "game": "go", "size": "5", "agents": [agent, "greedy"], "seed": seed });
        let spec = serde_json::from_value(json!({ "session": session, "seat": 0 })).unwrap();
        let worker = &mut Worker::patient();
        let mut audit = Audit::open(REGISTRY, spec, &Limits::default(), worker).unwrap();
        while !audit.is_finished() {
            audit.advance(worker).unwrap();
        }
        audit.summary()
    };
    assert!((0..8).any(|seed| summary("greedy", seed).blunders > 0));
    assert!((0..8).any(|seed| summary("gated", seed).saves > 0));
}
