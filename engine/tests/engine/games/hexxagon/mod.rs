mod model;

use std::collections::BTreeSet;

use grounded_decision_engine::game::{Analyst, Inquiry, Notation, Rules};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::games::hexxagon::{Narrow, Variant};
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::Session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_engine::{gate, session};
use grounded_decision_protocol::{Effort, Layout, Limits, Verdict};
use serde_json::{Value, json};

use self::model::{Model, WON};
use crate::support::{Client, data, list, refusal};

/// The gate's, as the catalogue states it.
const MARGIN: i32 = 3;

/// Two people play, unless `fields` says otherwise.
fn spec(fields: Value) -> Value {
    let mut spec = json!({ "game": "hexxagon", "agents": ["you", "you"] });
    spec.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    spec
}

fn open(fields: Value) -> Box<dyn Session> {
    let spec = serde_json::from_value(spec(fields)).unwrap();
    session::open(REGISTRY, &spec, &Limits::default(), &mut Worker::patient()).unwrap()
}

fn classic(side: usize, stall_plies: u16) -> (Narrow, Model) {
    let (board, start, holes) = ("classic", "corners", "");
    let variant = Variant { side, board, start, holes, layout: Layout::Flat, stall_plies };
    (Narrow::new(variant).unwrap(), Model::new(side, board, start, holes, stall_plies))
}

#[test]
fn perft_matches_another_programs() {
    let Some(table) = data("hexxagon/perft.tsv") else { return };
    for row in table.lines().skip(1) {
        let [name, rows, counts] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let session = open(json!({ "position": format!("{rows} x") }));
        assert_eq!(name == "original", session.position(0) == open(json!({})).position(0));
        for (count, depth) in counts.split(' ').zip(1..) {
            let found = session.perft(depth, &mut Worker::patient()).unwrap();
            assert_eq!(found.to_string(), count, "{name} at depth {depth}");
        }
    }
}

#[test]
fn random_games_agree_with_the_model_at_every_side_and_variant() {
    let (mut reasons, mut passes, mut seed) = (String::new(), 0, 0);
    for (side, board) in
        (3..=9).flat_map(|side| ["classic", "plain", "donut"].map(|board| (side, board)))
    {
        let games = if (side, board) == (3, "donut") {
            0
        } else if side < 5 {
            40
        } else {
            4
        };
        for game in 0..games {
            let (start, holes) = (["corners", "ring"][game % 2], ["", "b2,c4,d2"][game / 2 % 2]);
            let stall_plies = [100, 30, 6][seed % 3];
            let rules = json!({ "board": board, "start": start, "holes": holes, "stall_plies": stall_plies });
            let fields = json!({ "size": side.to_string(), "rules": rules });
            let mut watched = fields.clone();
            (watched["agents"], watched["seed"]) = (json!(["random"]), json!(2 * seed));
            let (mut random, mut people) = (open(watched), open(fields));
            random.step(usize::MAX, &mut Worker::patient()).unwrap();
            seed += 1;

            let mut model = Model::new(side, board, start, holes, stall_plies);
            for (index, played) in random.moves().iter().enumerate() {
                let (turn, moves) = (people.lean_turn(index), model.moves());
                assert_eq!(turn.position, model.position());
                let names: Vec<_> = moves.iter().map(|&step| model.notation(step)).collect();
                assert_eq!(turn.legal.len(), names.len(), "{}", turn.position);
                let legal: BTreeSet<_> = turn.legal.iter().map(|legal| &**legal).collect();
                assert_eq!(legal, names.iter().map(|name| &**name).collect());
                model = model.after(moves[names.iter().position(|name| name == played).unwrap()]);
                people.submit(played, &mut Worker::patient()).unwrap();
                passes += usize::from(played == "pass");
            }
            let (outcome, counts) = (people.outcome(), [model.count(0), model.count(1)]);
            assert!(outcome.finished && model.moves().is_empty());
            assert_eq!(people.position(people.index()), model.position());
            assert_eq!(json!(outcome.scores), json!(counts));
            assert_eq!(outcome.winner, (0..2).find(|&seat| counts[seat] > counts[1 - seat]));
            reasons += &outcome.reason;
        }
    }
    assert!(passes > 0);
    for cause in ["wipe-out", "board full", "without a clone", "a draw"] {
        assert!(reasons.contains(cause), "{cause}");
    }
}

#[test]
fn a_game_ends_when_neither_side_can_reach_the_last_cell() {
    let mut session = open(json!({ "size": "3", "position": "xo./####/#####/####/##. o" }));
    session.submit("a3", &mut Worker::patient()).unwrap();
    assert_eq!(session.outcome().reason, "Pearl wins 2 to 1, with neither side able to move");
}

#[test]
fn random_moves_are_equally_likely() {
    let (game, _) = classic(5, 100);
    let (state, rng) = (game.start(), &mut Rng::keyed(1, 0));
    let drawn: Vec<_> = (0..24_000).map(|_| game.random_move(&state, rng)).collect();
    for legal in game.move_list(&state) {
        assert!((880..1120).contains(&drawn.iter().filter(|&&one| one == legal).count()));
    }
}

fn numbers(text: &str) -> Vec<i32> {
    text.split([' ', ',', '.']).filter_map(|word| word.parse().ok()).collect()
}

/// The hostile proposer offers the move that does worst against the best reply.
#[test]
fn the_gates_evidence_is_true_and_its_guarantee_holds() {
    let mut seen = BTreeSet::new();
    for seed in 0..48 {
        let (side, level) = [(3, 1), (3, 3), (3, 3), (4, 3), (4, 1), (5, 1)][seed / 2 % 6];
        let (game, mut model) = classic(side, [100, 3, 8, 100][seed / 12]);
        let (mut state, rng) = (game.start(), &mut Rng::keyed(9, seed));
        let rule = |state: &_, text: &str| {
            let (proposal, level) = (game.parse_move(state, text).unwrap(), Level::new(level));
            gate::rule(&game, state, proposal, level.unwrap(), &mut Worker::patient()).unwrap()
        };
        while let moves @ [_, ..] = &*model.moves() {
            let harm = |&&step: &&_| if seed % 2 == 0 { -model.forces(step, 2) } else { 0 };
            let proposed = *rng.best_by_key(moves, harm).unwrap();
            let (played, ruling) = rule(&state, &model.notation(proposed));
            let name = game.notation(&played);
            let step = *moves.iter().find(|&&step| model.notation(step) == name).unwrap();

            // The move played states the survey's depth, or else how soon every move loses.
            let depth = numbers(&rule(&state, &name).1.checks(&game, &state)[1].explanation)[0];
            if depth <= 2 || (depth <= 4 && (side == 3 || moves.len() < 16)) {
                let best = moves.iter().map(|&step| model.forces(step, depth)).max().unwrap();
                let passes =
                    |score| score > WON / 2 || (score > -WON / 2 && score >= best - MARGIN);
                let (own, chosen) = (model.forces(proposed, depth), model.forces(step, depth));
                let verdict = match (passes(own), passes(best)) {
                    (true, _) => Verdict::Act,
                    (_, true) => Verdict::Degrade,
                    _ => Verdict::Abstain,
                };
                assert_eq!(ruling.verdict, verdict, "{}", model.position());
                assert_eq!(chosen, if passes(own) { own } else { best });
                let stated = match () {
                    _ if own.abs() > WON / 2 => vec![WON - own.abs()],
                    _ if best > WON / 2 => vec![WON - best],
                    _ if own == best => vec![own, depth],
                    _ => vec![own, depth, best, MARGIN],
                };
                let checks = ruling.checks(&game, &state);
                assert_eq!(numbers(&checks.last().unwrap().explanation), stated, "{checks:?}");
                seen.insert(format!("{verdict:?} {depth}"));
            }
            game.play(&mut state, &played);
            model = model.after(step);
        }
    }
    for case in ["Act 2", "Act 4", "Degrade 2", "Degrade 4", "Abstain 2", "Abstain 4"] {
        assert!(seen.contains(case), "{case}");
    }
}

#[test]
fn analysis_calls_exact_only_what_the_model_confirms() {
    let (mut proofs, mut estimates) = (0, 0);
    for seed in 0..24 {
        let (game, mut model) = classic(3, 100);
        let (rng, mut line) = (&mut Rng::keyed(4, seed), Vec::new());
        while let moves @ [_, ..] = &*model.moves() {
            line.push(model.clone());
            model = model.after(*rng.pick(moves));
        }
        let model = &line[line.len().saturating_sub(1 + seed % 6)];
        let state = game.parse_position(&model.position()).unwrap();
        let (inquiry, mut rated) = (Inquiry { effort: Effort::Quick, moves: true }, Vec::new());
        game.analyse(&state, inquiry, &mut Worker::patient(), &mut |found| rated = found.moves)
            .unwrap();
        for step in model.moves() {
            let rated =
                rated.iter().find(|rated| game.notation(&rated.candidate) == model.notation(step));
            let rating = rated.unwrap().rating;
            let score = rating.score.unwrap() as i32;
            if rating.exact && WON - score.abs() <= 6 {
                assert_eq!(model.forces(step, WON - score.abs()), score, "{}", model.position());
                proofs += 1;
            } else if !rating.exact {
                assert!(model.forces(step, 2).abs() < WON / 2, "{}", model.position());
                estimates += 1;
            }
        }
    }
    assert!(proofs > 20 && estimates > 20, "{proofs} {estimates}");
}

#[test]
fn either_of_two_pieces_can_be_picked_for_one_clone() {
    let fields = json!({ "size": "3", "position": "xx./..../..o../..../..o", "rules": { "layout": "pointy" } });
    let at = |row: usize, column: usize| json!({ "row": row, "column": column });
    let mut client = Client::new();
    let frame = client.open(spec(fields.clone()))["frames"][0].take();
    let to_b2 = |legal: &&Value| legal["cells"][1] == at(1, 1);
    assert_eq!(list(&frame["legal_moves"]).iter().filter(to_b2).count(), 1);
    for (column, near, far) in [(0, 2, 4), (1, 3, 4)] {
        let selection =
            client.ask(json!({ "type": "select", "cell": at(0, column) }))["selection"].take();
        let marked = |overlay| {
            list(&selection["overlays"]).iter().filter(|mark| mark["overlay"] == overlay).count()
        };
        assert_eq!((marked("target_near"), marked("target_far")), (near, far));
        let notation = &list(&selection["moves"]).iter().find(to_b2).unwrap()["notation"];
        let after = client.submit(notation.clone())["frames"][0].take();
        assert_eq!(after["arrows"][0]["cells"], json!([at(0, column), at(1, 1)]));
        assert_eq!(after["event"]["text"], "Ruby clones to b2 and turns 1");
        assert_eq!(after["board"]["cells"][2][2], "piece_0");
        assert_eq!(after["transition"][0]["board"]["cells"][2][2], "piece_1");
        client.ask(json!({ "type": "undo" }));

        let mut session = spec(fields.clone());
        session["moves"] = json!([notation]);
        let audit = Client::new()
            .ask(json!({ "type": "audit", "spec": { "session": session, "seat": 0 } }));
        assert_ne!(audit["decisions"][0]["grade"], "unknown");
    }
}

#[test]
fn both_layouts_draw_the_position_text() {
    for layout in ["flat", "pointy"] {
        let mut session = open(json!({ "rules": { "layout": layout }, "moves": ["a1-c3", "b5"] }));
        let board = json!(session.frame(2, &mut Worker::patient()).unwrap().board);
        assert_eq!(
            (&board["layout"], &board["offsets"]),
            (&json!(layout), &json!([4, 3, 2, 1, 0, 1, 2, 3, 4]))
        );
        for (line, text) in session.position(2).trim_end_matches(" x").split('/').enumerate() {
            for place in 0..9 {
                let (row, column) = if layout == "flat" { (place, line) } else { (line, place) };
                let kind = text.chars().nth(place).and_then(|symbol| "xo.#".find(symbol));
                let kind =
                    kind.map_or("void", |kind| ["piece_0", "piece_1", "empty", "wall"][kind]);
                assert_eq!(board["cells"][row][column], kind);
            }
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    let holes = |holes: &str| json!({ "size": "3", "rules": { "holes": holes } });
    let position = |position: &str| json!({ "size": "3", "position": position });
    let played = |text: &str| json!({ "moves": [text] });
    for (fields, expected, cause) in [
        (json!({ "size": "3", "rules": { "board": "donut" } }), "bad_size size", "donut"),
        (holes("b2, a1"), "bad_rule rules.holes", "a piece starts there"),
        (holes("b5"), "bad_rule rules.holes", "b1 to b4"),
        (holes("é1"), "bad_rule rules.holes", "a letter from a to e"),
        (holes("a2 b1 b2 b4 c3 c4 d1 d2 d4 e2"), "bad_rule rules.holes", "neither side"),
        (position("x../..../....o"), "bad_position position", "5 rows"),
        (position("x../..../..../..../..o"), "bad_position position", "row c needs 5"),
        (position("x../.é../...../..../..o"), "bad_position position", "b2 must be"),
        (position(".../..../...../..../..."), "bad_position position", "no piece"),
        (position("x../..../...../..../..o y"), "bad_position position", "x or o"),
        (played("pass"), "illegal_move moves[0]", "may not pass"),
        (played("a5-a4"), "illegal_move moves[0]", "no piece on a5"),
        (played("a1-a4"), "illegal_move moves[0]", "more than two"),
        (played("a1-a1"), "illegal_move moves[0]", "taken"),
        (played("e4"), "illegal_move moves[0]", "a hole"),
        (played("c3"), "illegal_move moves[0]", "no piece next to"),
        (played("a0"), "unreadable_move moves[0]", "a1 to a5"),
    ] {
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec(fields) }));
        assert_eq!(refusal(&reply), format!("spec {}", expected.replace(' ', " spec.")));
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn moves_are_read_in_any_spacing() {
    for text in ["A1 - C3", "a1c3", "a 1 c 3", "a1,c3", "Jump from a1 to c3"] {
        assert_eq!(open(json!({ "moves": [text] })).moves(), ["a1-c3"]);
    }
}
