//! The agents' strength, the analysis and audits.

use std::sync::Arc;

use grounded_decision_engine::audit::Audit;
use grounded_decision_engine::compare::{Bout, Plan};
use grounded_decision_engine::game::Inquiry;
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{AuditSummary, Effort, Limits};
use serde_json::json;

use super::model::Model;
use super::{open, played};

/// The mean of the compared metric.
fn mean_steps(agent: &str, size: &str, games: usize) -> f64 {
    let spec =
        json!({ "game": "snake", "agents": [agent], "size": size, "games": games, "seed": 7 });
    let plan =
        Plan::new(REGISTRY, serde_json::from_value(spec).unwrap(), &Limits::default(), |_| None);
    let plan = Arc::new(plan.unwrap());
    let steps =
        |index| Bout::play(&plan, index, &mut Worker::patient()).ok().unwrap().values[0].get();
    (0..games).map(steps).sum::<f64>() / games as f64
}

#[test]
fn every_careful_agent_fills_every_shape_of_board_in_every_world() {
    for (width, height) in (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height))) {
        for agent in ["gated", "search:1", "grounded:3"] {
            for world in ["random", "adversarial"] {
                let size = format!("{width}x{height}");
                let spec =
                    json!({ "size": size, "agents": [agent], "world": world, "max_steps": 20_000 });
                let session = played(spec.clone());
                assert!(
                    Model::read(width, height, &session.position(session.index())).is_full(),
                    "{spec}"
                );
                assert!(agent == "gated" || session.counters().overrides == 0, "{spec}");
            }
        }
    }
}

#[test]
fn more_knowledge_takes_fewer_steps() {
    let agents = ["clairvoyant:3", "grounded:3", "gated", "greedy"];
    let steps = agents.map(|agent| mean_steps(agent, "12x12", 10));
    assert!(steps.is_sorted_by(|a, b| a < b), "{steps:?}");
    assert_eq!(steps[3], 1_000_000.0, "a game that is lost counts as max_steps");
}

#[test]
#[ignore = "plays a million moves"]
fn grounded_fills_30x30_in_fewer_steps_than_the_best_published_mean() {
    assert!(mean_steps("grounded", "30x30", 24) < 47_918.0);
}

#[test]
fn a_game_that_is_resumed_on_the_way_to_an_apple_goes_on_the_same() {
    for agent in ["search:4", "clairvoyant:3"] {
        let spec = json!({ "size": "8x8", "agents": [agent], "seed": 4 });
        let moves = played(spec.clone()).moves();
        for count in (1..moves.len()).step_by(37) {
            let mut resumed = spec.clone();
            resumed["moves"] = json!(moves[..count]);
            assert_eq!(played(resumed).moves(), moves, "{agent} from {count}");
        }
    }
}

#[test]
fn the_largest_boards_are_played_within_the_budget() {
    for (agent, size) in [("grounded", "256x256"), ("gated", "255x255"), ("grounded", "2x256")] {
        let (mut session, worker) =
            (open(json!({ "size": size, "agents": [agent] })), &mut Worker::patient());
        for _ in 0..3_000 {
            let before = worker.spent();
            session.step(1, worker).unwrap();
            assert!(worker.spent() - before < 200_000, "{agent} on {size}");
        }
        assert!(session.outcome().scores[0].get() > 6.0, "{agent} on {size}");
    }
}

#[test]
fn proved_traps_and_wins_are_real() {
    let (mut traps, mut wins) = (0, 0);
    for seed in 0..40 {
        let session = played(json!({ "size": "6x6", "agents": ["greedy"], "seed": seed }));
        for index in session.index().saturating_sub(12)..session.index() {
            let (inquiry, mut moves) = (Inquiry { effort: Effort::Quick, moves: true }, Vec::new());
            session
                .analyse(index, inquiry, &mut Worker::patient(), &mut |found| moves = found.moves)
                .unwrap();
            let position = session.position(index);
            for rated in moves.iter().filter(|rated| rated.exact) {
                let next = Model::read(6, 6, &position).after(&rated.notation);
                let score = rated.score.unwrap().get();
                if score > 0.0 {
                    assert!(next.unwrap().lasts(40), "{position}");
                    wins += 1;
                } else if let Some(next) = next {
                    let moves = (score + 37.0) as usize;
                    assert!(next.lasts(moves - 1) && !next.lasts(moves), "{position}");
                    traps += 1;
                }
            }
        }
    }
    assert!(traps > 50 && wins > 50, "{traps} {wins}");
}

fn audit(agent: &str, seed: usize) -> AuditSummary {
    let spec =
        json!({ "session": { "game": "snake", "size": "8x8", "agents": [agent], "seed": seed } });
    let (spec, worker) = (serde_json::from_value(spec).unwrap(), &mut Worker::patient());
    let mut audit = Audit::open(REGISTRY, spec, &Limits::default(), worker).ok().unwrap();
    while !audit.is_finished() {
        audit.advance(worker).unwrap();
    }
    audit.summary()
}

#[test]
fn an_audit_finds_greedys_blunders_and_counts_the_gates_saves() {
    let mut saves = 0;
    for seed in 0..5 {
        let (greedy, gated) = (audit("greedy", seed), audit("gated", seed));
        assert!(greedy.blunders > 0, "{greedy:?}");
        assert_eq!((gated.blunders, gated.lapses, gated.judged), (0, 0, gated.decisions));
        saves += gated.saves;
    }
    assert!(saves >= 5, "{saves}");
}
