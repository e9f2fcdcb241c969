//! The gate's guarantee, and the adversary's.

use std::collections::BTreeSet;

use grounded_decision_engine::game::{Notation, Rules};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::{self, Session, Waiting};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Limits, Verdict};
use serde_json::{Value, json};

use super::model::{Model, members, open_cells, risk, showing};
use super::{analysis, click, rules, spec, with};
use crate::support::{Client, list};

fn open(spec: Value) -> Box<dyn Session> {
    let spec = serde_json::from_value(spec).unwrap();
    session::open(REGISTRY, &spec, &Limits::default(), &mut Worker::patient()).unwrap()
}

/// Every unfinished position that play can reach.
fn positions(model: &Model) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for &layout in &model.layouts {
        let safe = model.all() & !layout;
        let is_reachable = |&open: &u32| open & layout == 0 && model.spread(layout, open) == open;
        found.extend((1..safe).filter(is_reachable).map(|open| model.position(layout, open)));
    }
    found
}

#[test]
fn every_position_of_small_boards_is_judged_as_brute_force_judges_it() {
    let worker = &mut Worker::patient();
    for (width, height, mines) in [(3, 3, 1), (3, 3, 2), (3, 3, 4), (5, 2, 3), (2, 5, 2), (4, 3, 3)]
    {
        let model = Model::new(width, height, mines);
        let game = rules(spec(&model.size(), mines));
        for position in positions(&model) {
            let (state, fitting) =
                (game.parse_position(&position).unwrap(), model.fitting(&position));
            let (view, safe) = (game.view(&state, None), model.safe_cells(&position, &fitting));
            let covered = members(showing(&position, "#"));
            let moves: Vec<_> =
                covered.clone().map(|cell| click(&game, &state, &model.name(cell))).collect();
            assert_eq!(game.move_list(&view), moves);
            let certified = gate::certify(&game, &view, &moves, Level::DEFAULT, worker).unwrap();
            let heat = analysis(&game, &state).heat;
            for (place, cell) in covered.enumerate() {
                assert_eq!(certified[place], safe >> cell & 1 == 1, "{position}");
                assert!(
                    (heat[place].value.get() - risk(&fitting, cell)).abs() < 6e-5,
                    "{position}"
                );
            }
        }
    }
}

/// Flags what is safe, chords on those false flags, and otherwise opens the likeliest mine.
fn hostile_move(model: &Model, session: &dyn Session, rng: &mut Rng) -> String {
    let turn = session.lean_turn(session.index());
    let fitting = model.fitting(&turn.position);
    let unflagged = members(showing(&turn.position, "#"));
    let odds = |&cell: &usize| (risk(&fitting, cell) * 1e6) as i64;
    let chords: Vec<_> = turn.legal.iter().filter(|legal| legal.starts_with('c')).collect();
    let proposal = match rng.below(4) {
        0 | 1 if !chords.is_empty() => Some(rng.pick(&chords).to_string()),
        0..=2 => rng
            .best_by_key(unflagged, |cell| -odds(cell))
            .map(|cell| format!("f {}", model.name(cell))),
        _ => rng.best_by_key(unflagged, odds).map(|cell| model.name(cell)),
    };
    proposal.unwrap_or_else(|| turn.legal[0].to_string())
}

/// Any action on any cell, legal or not.
fn random_move(model: &Model, _: &dyn Session, rng: &mut Rng) -> String {
    format!("{}{}", rng.pick(&["", "", "f ", "c "]), model.name(rng.below(model.area)))
}

#[test]
fn no_proposer_gets_a_mine_opened_while_a_cell_is_safe() {
    let worker = &mut Worker::patient();
    let (mut fatal_chords_refused, mut chords_passed, mut wins, mut losses) = (0, 0, 0, 0);
    for (width, height, mines, first_click) in [(5, 4, 4, "safe"), (6, 4, 4, "opening")] {
        let model = Model::new(width, height, mines);
        for seed in 0..360 {
            let world = ["random", "adversarial", "evil:0.3"][seed % 3];
            let rules = json!({ "mines": mines, "first_click": first_click });
            let fields = json!({ "world": world, "seed": seed, "guarded": true, "rules": rules });
            let mut session = open(with(spec(&model.size(), mines), fields));
            let (propose, rng) = ([hostile_move, random_move][seed % 2], &mut Rng::keyed(1, seed));
            while session.waiting() == Waiting::Person {
                let (index, proposal) = (session.index(), propose(&model, &*session, rng));
                let before = session.position(index);
                session.submit(&proposal, worker).unwrap();
                let (played, after) = (session.played(index), session.position(index + 1));
                let fitting = model.fitting(&before);
                let is_first = open_cells(&before) == 0;
                let safe = if is_first { model.all() } else { model.safe_cells(&before, &fitting) };
                let opened = model.targets(&before, &played.notation);
                let outcome = session.outcome();
                let is_lost = outcome.finished && outcome.winner.is_none();
                if played.verdict == Some(Verdict::Abstain) {
                    let cell = opened.trailing_zeros() as usize;
                    let lapse = session.frame(index + 1, worker).unwrap().decision.unwrap().lapse;
                    let stated = lapse.split('%').next().unwrap().rsplit(' ').next().unwrap();
                    let stated = stated.parse::<f64>().unwrap() / 100.0;
                    assert!((stated - risk(&fitting, cell)).abs() < 6e-5, "{before} {lapse}");
                    assert!(safe == 0 && stated < 1.0 && (is_lost || world != "adversarial"));
                } else {
                    assert!(opened & !safe == 0 && !is_lost, "{before} {proposal} {seed}");
                }
                if outcome.finished {
                    let shown = showing(&after, "*");
                    assert!(fitting.contains(&shown) && (shown & opened != 0) == is_lost);
                    *if is_lost { &mut losses } else { &mut wins } += 1;
                }
                if proposal.starts_with('c') {
                    let is_fatal = |cell| risk(&fitting, cell) == 1.0;
                    chords_passed += usize::from(played.notation == proposal);
                    fatal_chords_refused +=
                        usize::from(members(model.targets(&before, &proposal)).any(is_fatal));
                }
            }
        }
    }
    let met = [fatal_chords_refused, chords_passed, wins, losses];
    assert!(met.iter().all(|&count| count > 20), "{met:?}");
}

#[test]
fn the_adversary_strikes_just_where_the_numbers_allow() {
    let (model, worker) = (Model::new(5, 4, 3), &mut Worker::patient());
    for seed in 0..60 {
        let fields =
            json!({ "world": "adversarial", "seed": seed, "moves": [model.name(seed % 20)] });
        let mut session = open(with(spec("5x4", 3), fields));
        while session.waiting() == Waiting::Person {
            let (index, position) = (session.index(), session.position(session.index()));
            let safe = model.safe_cells(&position, &model.fitting(&position));
            for cell in members(showing(&position, "#")) {
                session.submit(&model.name(cell), worker).unwrap();
                let is_lost = session.outcome().finished && session.outcome().winner.is_none();
                assert_eq!(is_lost, safe >> cell & 1 == 0, "{position} {cell}");
                session.rewind(index);
            }
            let Some(cell) = members(safe).next() else { break };
            session.submit(&model.name(cell), worker).unwrap();
        }
    }
}

#[test]
fn layouts_that_look_the_same_are_told_in_the_same_bytes() {
    let start = "01####/01####/12####/######/######";
    for world in ["random", "adversarial:0.5"] {
        let (mut told, mut layouts) = (BTreeSet::new(), BTreeSet::new());
        for salt in 0..6 {
            let fields = json!({ "position": start, "guarded": true, "world": world, "salt": salt.to_string() });
            let mut client = Client::new();
            client.open(with(spec("6x5", 8), fields.clone()));
            client.submit("f 1,3");
            client.ask(json!({ "type": "analyse" }));
            let mut transcript = client.transcript.clone();
            transcript.push(client.submit("5,6")["frames"][0]["decision"].to_string());
            told.insert(transcript);

            let fields = with(fields, json!({ "agents": ["random"], "guarded": false }));
            let mut session = open(with(spec("6x5", 8), fields));
            session.step(usize::MAX, &mut Worker::patient()).unwrap();
            layouts.insert(showing(&session.position(session.index()), "*"));
        }
        assert_eq!((told.len(), layouts.len()), (1, 6));
    }
}

#[test]
fn a_safe_cell_is_opened_under_a_false_flag() {
    let fields = json!({ "position": "1#F/11#", "guarded": true });
    let mut client = Client::new();
    let frame = client.open(with(spec("3x2", 1), fields))["frames"][0].take();
    let certified = list(&frame["legal_moves"]).iter().filter(|legal| legal["certified"] == true);
    assert!(certified.map(|legal| &legal["notation"]).eq(["1,3", "2,3"].iter()));
    let decision = client.submit("c 2,2")["frames"][0]["decision"].take();
    assert_eq!(decision["verdict"], "degrade");
    assert_eq!(
        decision["checks"][1]["explanation"],
        "A cell that it opens is a mine in 100% of the layouts that fit."
    );
}
