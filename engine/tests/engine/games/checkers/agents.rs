use grounded_decision_engine::game::{Notation, Rules};
use grounded_decision_engine::games::checkers::Checkers;
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Verdict;
use serde_json::{Value, json};

use super::model::{Model, name};
use super::{people, seated, text};
use crate::support::{Client, list};

/// A lead that only a win gives.
const WIN: i32 = 99;
/// The deepest claims that the model checks.
const CHECKED_PLIES: i32 = 6;

fn numbers(sentence: &str) -> Vec<i32> {
    sentence.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// Whether the opponent can force a net gain of `pieces` after a move.
fn concedes(model: &Model, notation: &str, pieces: i32, plies: i32) -> bool {
    let after = model.after(&model.route(notation));
    after.can_force(after.mover, pieces - model.lead(), plies - 1)
}

/// The pieces and the plies of the harm that a sentence states.
fn harm(sentence: &str) -> (i32, i32) {
    match *numbers(sentence) {
        [pieces, plies] => (pieces, plies),
        [plies] if sentence.contains("cannot") => (1, plies),
        [plies] => (WIN, plies),
        _ => panic!("{sentence}"),
    }
}

/// Every other proposer is hostile: it gives a piece away whenever it can.
#[test]
fn the_gates_evidence_is_true_and_its_guarantee_holds() {
    let mut checked = Vec::new();
    for seed in 0..18 {
        let quiet_plies = [30, 3][seed / 12];
        let (game, rng) = (Checkers { repetition: true, quiet_plies }, &mut Rng::keyed(9, seed));
        let (mut state, mut model) = (game.start(), Model::new(true, quiet_plies));
        let level = Level::new([1, 2, 3][seed % 3]).unwrap();
        while !model.moves().is_empty() && !model.is_drawn() {
            let legal = Vec::from_iter(model.moves().iter().map(|route| name(route)));
            let tempts = |legal: &&String| seed % 2 == 0 && concedes(&model, legal, 1, 2);
            let proposed = rng.best_by_key(&legal, tempts).unwrap();
            let mut propose = |notation: &str| {
                let proposal = game.parse_move(&state, notation).unwrap();
                let (played, ruling) =
                    gate::rule(&game, &state, proposal, level, &mut Worker::patient()).unwrap();
                let check = &ruling.checks(&game, &state)[1];
                let (pieces, plies) = harm(&check.explanation);
                if plies <= CHECKED_PLIES {
                    let is_harmed = concedes(&model, notation, pieces, plies);
                    assert_eq!(is_harmed, !check.passed, "{} {notation} {check:?}", model.fen());
                    checked.push(ruling.verdict);
                }
                (played, ruling)
            };
            let (played, ruling) = propose(proposed);
            let chosen = game.notation(&played);
            if ruling.verdict == Verdict::Degrade {
                assert_eq!(propose(&chosen).1.verdict, Verdict::Act);
            }
            if ruling.verdict == Verdict::Abstain {
                let (pieces, plies) = harm(&ruling.lapse(&game, &state));
                let is_true = || legal.iter().all(|legal| concedes(&model, legal, pieces, plies));
                assert!(plies > CHECKED_PLIES || is_true(), "{}", model.fen());
            }
            game.play(&mut state, &played);
            model = model.after(&model.route(&chosen));
        }
    }
    for verdict in [Verdict::Act, Verdict::Degrade, Verdict::Abstain] {
        assert!(checked.iter().filter(|&&seen| seen == verdict).count() > 20, "{verdict:?}");
    }
}

#[test]
fn a_sacrifice_passes_but_a_gift_does_not() {
    // 14-18 gives one man and takes two.
    let mut spec = people("B:W22,24,32:B6,10,14");
    spec["guarded"] = json!(true);
    for (proposal, verdict) in [("14-18", "act"), ("14-17", "degrade")] {
        let mut client = Client::lean();
        client.open(spec.clone());
        assert_eq!(client.submit(proposal)["turns"][0]["verdict"], verdict);
    }
}

#[test]
fn what_analysis_calls_exact_is_true() {
    let mut proofs = 0;
    for seed in 0..25 {
        let mut client = Client::lean();
        client.open(json!({ "game": "checkers", "agents": ["random"], "seed": seed }));
        let turns = client.ask(json!({ "type": "step", "count": 500 }))["turns"].take();
        let turns = &list(&turns)[..list(&turns).len() - 2 - seed % 2];
        let moves = Vec::from_iter(turns.iter().map(|turn| text(&turn["move"])));
        let play = |model: Model, played: &&str| model.after(&model.route(played));
        let model = moves.iter().fold(Model::new(true, 80), play);

        client.open(json!({ "game": "checkers", "moves": moves }));
        let analysis = client.ask(json!({ "type": "analyse" }))["analysis"].take();
        for rated in list(&analysis["moves"]).iter().filter(|rated| rated["exact"] == true) {
            let after = play(model.clone(), &text(&rated["notation"]));
            let winner = if rated["value"] == 1 { model.mover } else { after.mover };
            match *numbers(text(&rated["note"])) {
                [] => assert!(after.is_drawn()),
                [plies @ ..=CHECKED_PLIES] => {
                    assert!(after.can_force(winner, WIN, plies - 1), "{} {rated}", model.fen());
                    proofs += 1;
                }
                _ => {}
            }
        }
    }
    assert!(proofs > 20, "{proofs}");
    let start = seated("B:W21-32:B1-12").ask(json!({ "type": "analyse" }))["analysis"].take();
    assert!(list(&start["moves"]).iter().chain([&start]).all(|rated| rated["exact"] == false));
}

#[test]
fn giving_a_man_away_from_a_level_position_is_a_blunder() {
    for (position, played, grade) in [
        ("B:W21,22,26,27,30,31:B1,2,3,4,7,14", "14-17", "blunder"),
        ("W:W22,27,32:B2,6,13", "22-17", "blunder"),
        ("B:W21-32:B1-12", "11-15", "sound"),
    ] {
        let mut session = people(position);
        session["moves"] = json!([played]);
        let spec = json!({ "session": session, "seat": usize::from(position.starts_with('W')) });
        let reply = Client::new().ask(json!({ "type": "audit", "spec": spec, "moves": 1 }));
        let judged = &reply["decisions"][0];
        let is_sound = judged["grade"] == "best" || judged["grade"] == "good";
        assert_eq!(if is_sound { "sound" } else { text(&judged["grade"]) }, grade, "{judged}");
    }
}

/// A known win that takes a long chase into the double corner, with the draw rules against it.
#[test]
fn two_kings_beat_one() {
    for position in ["B:WK32:BK1,K5", "W:WK29,K4:BK1"] {
        let mut client = Client::lean();
        client.open(json!({ "game": "checkers", "position": position }));
        let turns = client.ask(json!({ "type": "step", "count": 100 }))["turns"].take();
        let winner = &list(&turns).last().unwrap()["outcome"]["winner"];
        assert_eq!(*winner, Value::from(usize::from(position.starts_with('W'))));
    }
}
