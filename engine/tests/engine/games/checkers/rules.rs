use std::collections::BTreeSet;

use grounded_decision_engine::game::{Next, Notation, Rules};
use grounded_decision_engine::games::checkers::Checkers;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use serde_json::{Value, json};

use super::model::{Model, name};
use super::{TRIPLE_JUMP, TWO_ROUTES, people, seated, text};
use crate::support::{Client, GAMES, data, list, refusal};

fn perft(position: Option<&str>, depth: usize) -> String {
    let rules = json!({ "repetition": false, "quiet_plies": 0 });
    let spec = json!({ "game": "checkers", "position": position, "rules": rules });
    let (spec, worker) = (serde_json::from_value(spec).unwrap(), &mut Worker::patient());
    let session = session::open(&GAMES, &spec, &Limits::default(), worker).unwrap();
    session.perft(depth, worker).unwrap().to_string()
}

fn check_perft_from_the_start(depths: std::ops::RangeInclusive<usize>) {
    let Some(table) = data("checkers/perft_start.tsv") else { return };
    for depth in depths {
        let row = table.lines().nth(depth).unwrap();
        assert_eq!(perft(None, depth), row.split('\t').nth(1).unwrap(), "depth {depth}");
    }
}

#[test]
fn perft_matches_oeis_a133046() {
    check_perft_from_the_start(1..=10);
}

/// From depth 12, two routes may take the same pieces.
#[test]
#[ignore = "takes about ten seconds"]
fn deep_perft_matches_oeis_a133046() {
    check_perft_from_the_start(11..=12);
}

#[test]
fn perft_matches_other_programs_in_set_positions() {
    let Some(table) = data("checkers/perft_fen.tsv") else { return };
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        for (depth, expected) in (1..).zip(fields[1].split(' ')) {
            assert_eq!(perft(Some(fields[0]), depth), expected, "{row}");
        }
    }
}

#[test]
fn random_games_agree_with_the_model_move_for_move() {
    let mut endings = BTreeSet::new();
    for seed in 0..1200 {
        let (repetition, quiet_plies) = [(true, 80), (true, 0), (false, 12), (false, 0)][seed % 4];
        let (game, rng) = (Checkers { repetition, quiet_plies }, &mut Rng::keyed(5, seed));
        let (mut state, mut model) = (game.start(), Model::new(repetition, quiet_plies));
        while !model.moves().is_empty() && !model.is_drawn() {
            assert_eq!(game.next(&state), Next::Seat(model.mover));
            let mut legal = Vec::from_iter(game.move_list(&state).iter().map(|m| m.to_string()));
            let mut expected = Vec::from_iter(model.moves().iter().map(|route| name(route)));
            legal.sort();
            expected.sort();
            assert_eq!(legal, expected, "{}", model.fen());

            let played = game.random_move(&state, rng);
            assert_eq!(game.parse_move(&state, &game.notation(&played)), Ok(played));
            game.play(&mut state, &played);
            model = model.after(&model.route(&game.notation(&played)));
            assert_eq!(game.position(&state), model.fen());
        }
        assert_eq!(game.next(&state), Next::Over);
        let ending = game.ending(&state);
        assert_eq!(ending.winner, model.moves().is_empty().then_some(1 - model.mover));
        assert_eq!(game.position(&game.parse_position(&model.fen()).unwrap()), model.fen());
        endings.insert(ending.reason);
    }
    for kind in ["no pieces", "no move", "third time", "12 plies"] {
        assert!(endings.iter().any(|reason| reason.contains(kind)), "{kind}: {endings:?}");
    }
}

#[test]
fn kings_that_shuffle_draw_on_the_very_ply() {
    let shuffle = ["1-5", "32-28", "5-1", "28-32"];
    for (rules, plies) in [(json!({}), 8), (json!({ "repetition": false }), 80)] {
        let mut spec = people("B:WK32:BK1");
        spec["rules"] = rules;
        spec["moves"] = shuffle.into_iter().cycle().take(plies - 1).collect();
        let mut client = Client::lean();
        client.open(spec);
        let outcome = client.submit("28-32")["turns"][0]["outcome"].take();
        assert_eq!((&outcome["finished"], &outcome["winner"]), (&json!(true), &Value::Null));
    }
}

fn refused(position: &str, typed: &str) -> (String, String) {
    let reply = seated(position).try_ask(json!({ "type": "submit", "move": typed }));
    (refusal(&reply), text(&reply["message"]).to_owned())
}

#[test]
fn an_illegal_move_is_told_why() {
    for (position, typed, why) in [
        (TRIPLE_JUMP, "6x15", "the whole move is 6x15x22x29"),
        (TRIPLE_JUMP, "6x15x22", "the whole move is 6x15x22x29"),
        (TRIPLE_JUMP, "1-5", "Black has a capture"),
        (TRIPLE_JUMP, "10-7", "Black has no piece on 10"),
        ("B:W32:B1,6", "1-6", "square 6 is occupied"),
        ("B:W32:B1,6", "6-2", "only moves forwards"),
        ("B:W32:B1,6", "6x15", "cannot go that way"),
        ("B:W32:B5", "5-12", "cannot go that way"),
        ("B:W26,27:B22", "22x31x24", "crowning ends the move"),
    ] {
        let (refusal, message) = refused(position, typed);
        assert!(refusal == "session illegal_move" && message.contains(why), "{message}");
    }
}

#[test]
fn a_short_form_is_read_only_if_it_names_one_move() {
    for typed in ["6x29", "6-29", "6 X 15 x 22 X 29", "06-15-22-29", "6 22  29"] {
        let frame = seated(TRIPLE_JUMP).submit(typed)["frames"][0].take();
        assert_eq!(frame["decision"]["notation"], "6x15x22x29");
    }
    let (refusal, message) = refused(TWO_ROUTES, "2x18");
    assert_eq!(refusal, "session unreadable_move");
    assert!(message.contains("it could be 2x9x18 or 2x11x18"), "{message}");
    for typed in ["6", "6-", "6--29", "0-4", "6-33", "6-+29", "1-2-3-4-5-6-7-8-9-10-11"] {
        assert_eq!(refused(TRIPLE_JUMP, typed).0, "session unreadable_move", "{typed}");
    }
}

#[test]
fn a_king_can_take_nine_pieces_or_circle_back() {
    for (position, typed, after) in [
        ("B:W6,7,14,15:BK2", "2x9x18x11x2", "W:W:BK2"),
        ("B:W6,7,8,14,15,16,22,23,24:BK1", "1x10x3x12x19x10x17x26x19x28", "W:W:BK28"),
    ] {
        let mut client = seated(position);
        client.submit(typed);
        assert_eq!(client.ask(json!({ "type": "frame" }))["position"], after);
    }
}

#[test]
fn positions_are_read_in_every_form_and_bad_ones_are_named() {
    let open =
        |position| Client::lean().try_ask(json!({ "type": "open", "spec": people(position) }));
    assert_eq!(open("w : b1-3, k9 : wk30,21.")["turns"][0]["position"], "W:W21,K30:B1,2,3,K9");
    assert_eq!(open("B:W2,30:B1,29")["turns"][0]["position"], "B:WK2,30:B1,K29");
    assert_eq!(open("W:W:B1")["turns"][0]["outcome"]["winner"], 0);
    for (position, cause) in [
        ("", "give the side to move"),
        ("X:W21:B1", "give the side to move"),
        ("B:W21:W22", "give the side to move"),
        ("B:W21:B1:B2", "give the side to move"),
        ("B:W33:B1", "\"33\" is not a square"),
        ("B:W24-21:B1", "\"24-21\" is not a square"),
        ("B:W21:B1,K21", "square 21 is given twice"),
        ("B:W21:B1-13", "more than 12 pieces"),
        ("B:W:B1", "White has just moved"),
    ] {
        let reply = open(position);
        assert_eq!(refusal(&reply), "spec bad_position spec.position");
        assert!(text(&reply["message"]).contains(cause), "{reply}");
    }
}

#[test]
fn a_capture_is_drawn_jump_by_jump() {
    let frame = seated(TRIPLE_JUMP).submit("6x29")["frames"][0].take();
    let count = |board: &Value, kind: &str| {
        list(&board["cells"]).iter().flat_map(list).filter(|cell| *cell == kind).count()
    };
    let stills = list(&frame["transition"]).iter().map(|still| count(&still["board"], "piece_1"));
    assert_eq!(Vec::from_iter(stills), [4, 3, 2]);
    let board = &frame["board"];
    assert_eq!((&board["cells"][7][0], count(board, "piece_1")), (&json!("king_0"), 1));
    assert_eq!(board["labels"][0], json!({ "row": 0, "column": 3, "text": "2" }));
    let changed = list(&board["overlays"]).iter().filter(|mark| mark["overlay"] == "changed");
    let changed: Value = changed.map(|mark| json!([mark["row"], mark["column"]])).collect();
    assert_eq!(changed, json!([[2, 3], [4, 3], [6, 1]]));
    assert_eq!(list(&frame["arrows"][0]["cells"]).len(), 4);
    assert_eq!(frame["event"]["text"], "Black takes 3 with 6x15x22x29 and crowns");
}
