//! The agents' results, and what an audit makes of their moves.

use grounded_decision_engine::audit::Audit;
use grounded_decision_engine::compare::{Bout, Plan};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{AuditSummary, Limits};
use serde_json::{Value, json};

use super::with;

fn win_rate(agent: &str, fields: Value) -> f64 {
    let spec = with(json!({ "game": "minesweeper", "agents": [agent], "seed": 7_000_000 }), fields);
    let spec = serde_json::from_value(spec).unwrap();
    let plan = Plan::new(REGISTRY, spec, &Limits::default(), |_| None).unwrap();
    let worker = &mut Worker::patient();
    let is_won =
        |&index: &usize| Bout::play(&plan, index, worker).unwrap().outcome.winner.is_some();
    (0..plan.total()).filter(is_won).count() as f64 / plan.total() as f64
}

#[test]
fn the_agents_rank_as_their_names_suggest() {
    let agents = ["random", "greedy", "gated", "grounded", "clairvoyant"];
    let rates =
        agents.map(|agent| win_rate(agent, json!({ "size": "intermediate", "games": 400 })));
    assert!(rates.is_sorted_by(|weaker, stronger| weaker < stronger), "{rates:?}");
    // Strong solvers win a little over 77% of these.
    assert!((0.72..0.85).contains(&rates[3]) && rates[4] == 1.0, "{rates:?}");
}

#[test]
fn the_largest_board_is_played_to_its_end() {
    let rules = json!({ "mines": 5_000, "first_click": "opening" });
    assert!(win_rate("grounded", json!({ "size": "256x256", "games": 3, "rules": rules })) > 0.0);
}

#[test]
#[ignore = "plays 40,000 expert games"]
fn expert_boards_are_won_nearly_as_often_as_the_best_known() {
    for (first_click, least) in [("safe", 0.40), ("opening", 0.53)] {
        let rules = json!({ "first_click": first_click });
        let rate =
            win_rate("grounded", json!({ "size": "expert", "games": 20_000, "rules": rules }));
        println!("{first_click}: {rate}");
        assert!(rate >= least);
    }
}

fn audits(agent: &str) -> Vec<AuditSummary> {
    let audit = |seed| {
        let rules = json!({ "mines": 20, "first_click": "opening" });
        let session =
            json!({ "game": "minesweeper", "agents": [agent], "seed": seed, "rules": rules });
        let spec = serde_json::from_value(json!({ "session": session })).unwrap();
        let worker = &mut Worker::patient();
        let mut audit = Audit::open(REGISTRY, spec, &Limits::default(), worker).unwrap();
        while !audit.is_finished() {
            audit.advance(worker).unwrap();
        }
        audit.summary()
    };
    (0..40).map(audit).collect()
}

#[test]
fn an_audit_finds_the_blunders_of_greedy_and_the_saves_of_the_gate() {
    let (greedy, gated) = (audits("greedy"), audits("gated"));
    assert!(greedy.iter().map(|summary| summary.blunders).sum::<usize>() >= 5);
    assert!(gated.iter().map(|summary| summary.saves).sum::<usize>() >= 5);
    assert!(gated.iter().all(|summary| summary.missed_by_gate == 0));
}
