//! The agents' strength, and audits of them.

use grounded_decision_engine::audit::Audit;
use grounded_decision_engine::compare::{Bout, Plan};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{AuditSummary, ComparedGame, Limits};
use serde_json::json;

use super::model::Field;
use super::{TROUBLED, USUAL};

fn play(field: Field, agent: &str, world: &str, games: usize) -> Vec<ComparedGame> {
    let spec = field
        .spec(json!({ "agents": [agent], "world": world, "games": games, "max_steps": 50_000 }));
    let spec = serde_json::from_value(spec).unwrap();
    let plan = Plan::new(REGISTRY, spec, &Limits::default(), |_| None).unwrap();
    (0..games).map(|index| Bout::play(&plan, index, &mut Worker::patient()).unwrap()).collect()
}

fn is_flawless(game: &ComparedGame) -> bool {
    game.outcome.reason == "cleared the wall, 0 balls lost"
}

#[test]
fn aim_and_foresight_each_clear_the_wall_sooner() {
    let [gated, grounded, clairvoyant] = ["gated", "grounded", "clairvoyant:4"].map(|agent| {
        let games = play(USUAL, agent, "random", 10);
        assert!(games.iter().all(is_flawless), "{agent}");
        games.iter().map(|game| game.values[0].get()).sum::<f64>()
    });
    assert!(
        grounded < 0.8 * gated && clairvoyant < 0.9 * grounded,
        "{gated} {grounded} {clairvoyant}"
    );
}

#[test]
fn grounded_never_loops_even_with_no_spin_and_no_crumbling() {
    for (width, height) in [(6, 8), (7, 30), (12, 14), (20, 20), (31, 28)] {
        let (brick_rows, paddle_width) = (height / 4, (width / 5).max(2));
        let field = Field {
            width,
            height,
            brick_rows,
            paddle_width,
            epsilon: 0,
            stall_returns: 0,
            ..USUAL
        };
        for agent in ["grounded:1", "grounded"] {
            assert!(play(field, agent, "random", 2).iter().all(is_flawless), "{agent} {field:?}");
        }
    }
}

#[test]
fn crumbling_ends_a_game_in_which_the_adversary_shields_the_bricks() {
    let field = Field { width: 12, height: 14, brick_rows: 1, epsilon: 64, ..USUAL };
    let outcome = |field| play(field, "gated", "adversarial", 1).remove(0).outcome;
    assert!(outcome(Field { stall_returns: 0, ..field }).cut_off);
    assert_eq!(outcome(field).winner, Some(0));
}

fn audit(field: Field, agent: &str) -> AuditSummary {
    let spec = json!({ "session": field.spec(json!({ "agents": [agent], "seed": 1 })) });
    let (spec, worker) = (serde_json::from_value(spec).unwrap(), &mut Worker::patient());
    let mut audit = Audit::open(REGISTRY, spec, &Limits::default(), worker).unwrap();
    while !audit.is_finished() {
        audit.advance(worker).unwrap();
    }
    audit.summary()
}

#[test]
fn an_audit_finds_the_blunders_of_greedy_and_the_saves_of_the_gate() {
    let (greedy, gated) = (audit(USUAL, "greedy"), audit(USUAL, "gated"));
    let lost = format!(", {} ball", greedy.blunders);
    assert!(greedy.blunders > 0 && greedy.outcome.reason.contains(&lost), "{greedy:?}");
    assert_eq!((gated.blunders, gated.saves, gated.judged), (0, gated.overrides, gated.decisions));
    assert!(gated.saves > 0);
}

#[test]
#[ignore = "takes some seconds"]
fn an_audit_of_a_troubled_game_finds_no_blunder_past_the_gate() {
    let gated = audit(TROUBLED, "gated");
    assert!(gated.saves > 0 && gated.lapses > 0 && gated.missed_by_gate == 0, "{gated:?}");
}
