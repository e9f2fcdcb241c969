use std::collections::BTreeMap;

use grounded_decision_engine::game::{Notation, Rules};
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Verdict;
use serde_json::json;

use super::go;
use super::model::{Model, other};

const KOMI: f64 = 0.5;

fn fills_eye(model: &Model, point: usize) -> bool {
    let diagonals: Vec<_> = model.around(point, [(1, 1), (1, -1), (-1, 1), (-1, -1)]).collect();
    let spoilers = diagonals.iter().filter(|&&at| model.cells[at] == other(model.mover)).count();
    let is_sound = |at| model.cells[at] == model.mover && model.liberties(at).len() > 1;
    model.neighbours(point).all(is_sound) && spoilers <= usize::from(diagonals.len() == 4)
}

/// Whether the mover captures `prey` by ataris alone. Its owner answers in every way there is.
fn is_caught(model: &Model, prey: usize, depth: usize) -> bool {
    let liberties = model.liberties(prey);
    let succeeds = |next: Model| {
        let mut answers = (0..next.cells.len()).filter_map(|point| next.tried(point));
        next.cells[prey] == b'.'
            || (next.liberties(prey).len() == 1
                && answers.all(|next| is_caught(&next, prey, depth - 1)))
    };
    depth > 0
        && liberties.len() <= 2
        && liberties.iter().filter_map(|&at| model.tried(at)).any(succeeds)
}

fn is_sacrifice(after: &Model, stone: usize) -> bool {
    let ((group, touching), liberties) = (after.region(stone), after.liberties(stone));
    let is_rival = |at: usize| after.cells[at] == after.mover;
    let mut beyond = liberties.iter().flat_map(|&liberty| after.neighbours(liberty));
    let is_shut_in =
        beyond.all(|at| is_rival(at) || group.contains(&at) || liberties.contains(&at));
    touching.iter().any(|&at| is_rival(at) && after.liberties(at).len() <= 2)
        && (group.len() == 1 || (group.len() <= 6 && is_shut_in))
}

/// The promise that a move breaks, if any.
fn fault(model: &Model, played: Option<usize>) -> Option<&'static str> {
    let Some(point) = played else {
        let black_lead = model.area(b'X') - model.area(b'O') - KOMI;
        return ((black_lead > 0.0) != (model.mover == b'X')).then_some("losing pass");
    };
    if fills_eye(model, point) {
        return Some("eye");
    }
    let Some(after) = model.tried(point) else { return Some("suicide") };
    let (size, liberties) = (after.region(point).0.len(), after.liberties(point).len());
    let is_lost = (size > 1 || liberties == 1) && is_caught(&after, point, 20);
    (is_lost && !is_sacrifice(&after, point)).then_some(if liberties == 1 {
        "atari"
    } else {
        "ladder"
    })
}

#[test]
fn the_gate_keeps_its_promises_against_random_and_hostile_proposers() {
    let mut refusals = BTreeMap::new();
    for seed in 0..24 {
        let (side, is_hostile, suicide) = (4 + seed % 3, seed % 2 == 1, seed % 4 > 1);
        let game = go(side, json!({ "komi": KOMI, "suicide": suicide }));
        let (mut state, mut model) = (game.start(), Model::new(side, "positional", suicide));
        let (rng, level) = (&mut Rng::keyed(8, seed), Level::new(1).unwrap());
        while model.passes < 2 {
            let (legal, points) = (game.move_list(&state), model.moves());
            let faults: Vec<_> = points.iter().map(|&point| fault(&model, point)).collect();
            let worker = &mut Worker::patient();
            let certified = gate::certify(&game, &state, &legal, level, worker).unwrap();
            assert!(
                faults.iter().map(Option::is_none).eq(certified),
                "{} {faults:?}",
                model.text()
            );

            let harm = |&place: &usize| is_hostile && faults[place].is_some();
            let proposed = rng.best_by_key(0..legal.len(), harm).unwrap();
            let (played, ruling) =
                gate::rule(&game, &state, legal[proposed], level, worker).unwrap();
            let place = legal.iter().position(|&legal| legal == played).unwrap();
            let is_hopeless = faults.iter().all(Option::is_some);
            assert_eq!(faults[place].is_some(), is_hopeless);
            assert_eq!(ruling.lapse(&game, &state).is_empty(), !is_hopeless);
            assert_eq!(ruling.verdict == Verdict::Act, faults[proposed].is_none());
            *refusals.entry(faults[proposed]).or_insert(0) += 1;
            model.play(points[place]);
            game.play(&mut state, &played);
        }
    }
    assert_eq!(refusals.len(), 6, "{refusals:?}");
}

#[test]
fn a_ladder_is_read_across_the_board_and_a_breaker_is_seen() {
    let game = go(25, json!({}));
    for (breaker, verdict, words) in
        [("A1", Verdict::Degrade, "captures it in a ladder"), ("W4", Verdict::Act, "no ladder")]
    {
        let mut state = game.start();
        for notation in ["C23", "C24", breaker, "B23", "pass", "D23", "pass", "B22"] {
            let played = game.parse_move(&state, notation).unwrap();
            game.play(&mut state, &played);
        }
        let escape = game.parse_move(&state, "C22").unwrap();
        let (_, ruling) =
            gate::rule(&game, &state, escape, Level::new(1).unwrap(), &mut Worker::patient())
                .unwrap();
        let explanation = &ruling.checks(&game, &state)[2].explanation;
        assert!(ruling.verdict == verdict && explanation.contains(words), "{explanation}");
    }
}
