//! Strength, analysis and audits.

use std::collections::BTreeMap;

use grounded_decision_engine::compare::{Bout, Plan};
use grounded_decision_engine::game::{Agents, Notation};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Limits, Outcome};
use serde_json::{Value, json};

use super::model::Rows;
use super::{game, played_out, spec};
use crate::support::{Client, list};

fn outcomes(agent: &str, size: &str, target: u32, games: usize) -> Vec<Outcome> {
    let fields = json!({
        "agents": [agent], "size": size, "rules": { "target": target }, "games": games, "seed": 2_000_000,
    });
    let spec = serde_json::from_value(spec(fields)).unwrap();
    let plan = Plan::new(REGISTRY, spec, &Limits::default(), |_| None).unwrap();
    let worker = &mut Worker::patient();
    (0..games).map(|index| Bout::play(&plan, index, worker).unwrap().outcome).collect()
}

fn wins(agent: &str, size: &str, target: u32, games: usize) -> usize {
    outcomes(agent, size, target, games).iter().filter(|outcome| outcome.winner.is_some()).count()
}

#[test]
fn each_agent_outscores_the_one_before() {
    let totals = ["random", "greedy", "gated", "grounded:3", "clairvoyant:3"].map(|agent| {
        outcomes(agent, "3x3", 0, 8).iter().map(|outcome| outcome.scores[0].get()).sum::<f64>()
    });
    assert!(totals.is_sorted_by(|weaker, stronger| weaker < stronger), "{totals:?}");
}

#[test]
fn a_low_level_wins_on_4x4_and_larger_boards() {
    assert!(wins("grounded:2", "4x4", 2048, 10) >= 9);
    assert_eq!(wins("grounded:2", "6x5", 2048, 1), 1);
}

#[test]
#[ignore = "takes about a quarter of an hour"]
fn level_4_mostly_reaches_16384() {
    let largest = |outcome: &Outcome| outcome.reason.rsplit(' ').next().unwrap().parse().unwrap();
    let tiles: Vec<u32> = outcomes("grounded:4", "4x4", 0, 40).iter().map(largest).collect();
    let reached = |tile| tiles.iter().filter(|&&largest| largest >= tile).count();
    assert!(reached(8192) >= 36 && reached(16384) >= 20, "{tiles:?}");
}

/// The chance of making `target` after a move, with perfect play.
fn winning_chance(moved: Rows, target: u128, known: &mut BTreeMap<Rows, f64>) -> f64 {
    if moved.largest() >= target {
        return 1.0;
    }
    if let Some(&chance) = known.get(&moved) {
        return chance;
    }
    let mut chance = 0.0;
    for (next, odds) in moved.spawns() {
        let with = |name| winning_chance(next.slid(name).0, target, known);
        chance += odds * next.legal().into_iter().map(with).fold(0.0, f64::max);
    }
    known.insert(moved, chance);
    chance
}

/// On 2x2 the search sees every line to its end, so its scores are odds.
#[test]
fn the_expectimax_finds_the_true_odds_on_2x2() {
    let (game, known, mut client) =
        (game("2x2", json!({ "target": 16 })), &mut BTreeMap::new(), Client::lean());
    for rows in Rows::reachable(2, 2, 16).iter().filter(|rows| !rows.legal().is_empty()) {
        let mut chance = |name: &str| winning_chance(rows.slid(name).0, 16, known);
        let fields = json!({ "size": "2x2", "rules": { "target": 16 }, "position": rows.text() });
        client.open(spec(fields));
        let analysis = client.ask(json!({ "type": "analyse" }))["analysis"].take();
        for rated in list(&analysis["moves"]) {
            let odds = chance(rated["notation"].as_str().unwrap());
            let error = (rated["score"].as_f64().unwrap() - (200.0 * odds - 100.0)).abs();
            assert!(error <= if rated["exact"] == true { 0.0 } else { 2.0 }, "{rated} {odds}");
        }
        let state = game.parse_position(&rows.text()).unwrap();
        let (rng, worker) = (&mut Rng::keyed(0, 0), &mut Worker::patient());
        let (chosen, _) = game.search(&state, Level::DEFAULT, rng, worker).unwrap();
        let best = rows.legal().into_iter().map(&mut chance).fold(0.0, f64::max);
        assert!(chance(&game.notation(&chosen)) > best - 0.01, "{rows:?}");
    }
}

#[test]
fn analysis_favours_no_corner() {
    let rating = |position: &str, name: &str| {
        let mut client = Client::lean();
        client.open(spec(json!({ "position": position })));
        let best = client.ask(json!({ "type": "analyse" }))["analysis"]["moves"][0].take();
        assert_eq!(best["notation"], name);
        best["score"].clone()
    };
    assert_eq!(
        rating("512,128,128,4/8,16,2,8/2,4,0,0/0,0,0,0", "left"),
        rating("0,0,0,0/0,0,4,2/8,2,16,8/4,128,128,512", "right"),
    );
}

#[test]
fn an_audit_finds_greedys_blunders_and_gateds_saves() {
    let total = |agent: &str, field: &str| -> u64 {
        let count = |seed: i64| {
            let whole = played_out(json!({ "agents": [agent], "seed": seed }));
            let position = whole.position(whole.index() - 12);
            let session = spec(json!({ "agents": [agent], "position": position, "max_steps": 16 }));
            let reply: Value =
                Client::lean().ask(json!({ "type": "audit", "spec": { "session": session } }));
            reply["summary"][field].as_u64().unwrap()
        };
        (0..6).map(count).sum()
    };
    assert!(total("greedy", "blunders") >= 2);
    assert!(total("gated", "saves") >= 2);
}
