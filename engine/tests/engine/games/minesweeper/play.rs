//! The rules, the notation, the settings and the picture.

use grounded_decision_engine::game::{Chance, Next, Notation, Rules};
use grounded_decision_engine::games::minesweeper::Laying;
use grounded_decision_engine::rng::Rng;
use serde_json::{Value, json};

use super::model::{Model, members, open_cells, showing};
use super::{begun, click, position, rules, spec, with};
use crate::support::{Client, list, refusal};

#[test]
fn random_games_follow_the_model() {
    let (model, game) = (Model::new(6, 5, 4), rules(spec("6x5", 4)));
    let (mut chords, mut wins) = (0, 0);
    for round in 0..1500 {
        let rng = &mut Rng::keyed(6, round);
        let layout = *rng.pick(&model.layouts);
        let first = *rng.pick(&Vec::from_iter(members(model.all() & !layout)));
        let mut state = begun(&game, &model.name(first), &model.written(layout));
        let (mut open, mut flags, mut is_lost) = (model.spread(layout, 1 << first), 0, false);
        while !is_lost && open | layout != model.all() {
            let shown = position(&game, &state);
            assert_eq!(shown.replace('F', "#"), model.position(layout, open));
            assert_eq!((showing(&shown, "F"), game.next(&state)), (flags, Next::Seat(0)));
            let (cell, action) = (rng.below(30), *rng.pick(&["", "f ", "f ", "c ", "c ", "c "]));
            let text = format!("{action}{}", model.name(cell));
            let (played, targets) = (click(&game, &state, &text), model.targets(&shown, &text));
            let (is_open, number) = (open >> cell & 1 == 1, model.number(layout, cell));
            let is_legal = match action {
                "c " => is_open && model.number(flags, cell) == number && targets != 0,
                _ => !is_open,
            };
            let view = game.view(&state, None);
            assert_eq!(game.is_legal(&view, &played), is_legal, "{shown} {text}");
            assert_eq!(game.move_list(&view).contains(&played), is_legal && action != "f ");
            if is_legal {
                game.play(&mut state, &played);
                (open, is_lost) =
                    (model.spread(layout, open | targets & !layout), targets & layout != 0);
                flags = (flags ^ u32::from(action == "f ") << cell) & !open;
                chords += usize::from(action == "c ");
            }
        }
        let shown = position(&game, &state);
        assert_eq!((open_cells(&shown), showing(&shown, "*")), (open, layout));
        assert_eq!(
            (game.next(&state), game.ending(&state).winner.is_none()),
            (Next::Over, is_lost)
        );
        wins += usize::from(!is_lost);
    }
    assert!(chords > 100 && wins > 10, "{chords} {wins}");
}

#[test]
fn a_stored_layout_is_read_only_if_the_world_could_have_laid_it() {
    let model = Model::new(5, 3, 3);
    let game =
        rules(with(spec("5x3", 3), json!({ "rules": { "mines": 3, "first_click": "opening" } })));
    let mut first = game.start();
    assert_eq!(Laying::read(&game, &first, "0070"), None);
    let corner = click(&game, &first, "1,1");
    game.play(&mut first, &corner);
    let given = "1####/##2##/#####";
    let later = game.parse_position(given).unwrap();
    let fitting = model.fitting(given);
    for layout in 0..1 << 16 {
        let text = model.written(layout);
        let is_opening = layout.count_ones() == 3 && layout & 0b1000_0000_0110_0011 == 0;
        for (state, is_allowed) in [(&first, is_opening), (&later, fitting.contains(&layout))] {
            let rewritten = Laying::read(&game, state, &text).map(|read| read.write(&game, state));
            assert_eq!(rewritten.as_ref(), is_allowed.then_some(&text));
        }
    }
    for nonsense in ["", "keep", "007", "00700", "007g", "💥"] {
        assert_eq!(Laying::read(&game, &first, nonsense), None);
    }
}

#[test]
fn sizes_bring_their_usual_mines() {
    for (size, mines) in [("beginner", 10), ("intermediate", 40), ("Expert", 99), ("2x2", 1)] {
        let opened = Client::new().open(json!({ "game": "minesweeper", "size": size }));
        assert_eq!(opened["frames"][0]["panel"]["stats"]["mines"], mines);
    }
}

#[test]
fn the_fullest_boards_are_won_by_their_first_click() {
    for (first_click, mines) in [("safe", 80), ("opening", 72)] {
        let rules = json!({ "mines": mines, "first_click": first_click });
        let opened =
            Client::new().open(with(spec("9x9", 0), json!({ "rules": rules, "moves": ["5,5"] })));
        assert_eq!(opened["frames"][0]["outcome"]["winner"], 0);
    }
}

#[test]
fn impossible_settings_and_positions_are_refused_with_the_cause() {
    let opening = |size, rules: Value| {
        with(spec(size, 0), json!({ "rules": with(rules, json!({ "first_click": "opening" })) }))
    };
    let at = |size, mines, position| with(spec(size, mines), json!({ "position": position }));
    for (spec, path, cause) in [
        (spec("9x9", 81), "rules.mines", "room for 80 mines, not 81"),
        (spec("9x9", 0), "rules.mines", "1 to 65535"),
        (opening("9x9", json!({ "mines": 73 })), "rules.mines", "room for 72 mines"),
        (opening("3x3", json!({})), "rules.first_click", "room for 0 mines"),
        (at("3x2", 1, "###/##"), "position", "rows 1 and 2 differ"),
        (at("3x2", 1, "##/##"), "position", "it is 2x2, but size is 3x2"),
        (at("3x2", 1, "##9/###"), "position", "not '9'"),
        (at("3x2", 1, "1*#/###"), "position", "game is over"),
        (at("3x2", 4, "4##/###"), "position", "the 4 at 1,1 does not fit"),
        (at("3x2", 1, "2##/###"), "position", "at least 2 mines, but mines is 1"),
        (at("3x2", 4, "1##/###"), "position", "at most 3 mines, but mines is 4"),
    ] {
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec }));
        assert_eq!(
            (&reply["code"], &reply["path"]),
            (&json!("spec"), &json!(format!("spec.{path}")))
        );
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn moves_are_read_in_any_case_and_spacing_and_refused_with_the_cause() {
    let mut client = Client::lean();
    client.open(with(spec("4x3", 2), json!({ "position": " 0 1 # #\r\n0 1 f #\r\n0 1 1 #\r\n" })));
    for (typed, read) in
        [("F1,4", "f 1,4"), (" unflag  2 , 3", "f 2,3"), ("OPEN 1 3", "1,3"), ("C\t1,2", "c 1,2")]
    {
        assert_eq!(client.submit(typed)["turns"][0]["move"], read);
        client.ask(json!({ "type": "undo" }));
    }
    for (typed, reason, cause) in [
        ("4,1", "unreadable_move", "rows are numbered 1 to 3"),
        ("1,0", "unreadable_move", "columns are numbered 1 to 4"),
        ("x 1,3", "unreadable_move", "row,column"),
        ("f 1,2", "illegal_move", "1,2 is open already"),
        ("c 1,1", "illegal_move", "shows none"),
    ] {
        let reply = client.try_ask(json!({ "type": "submit", "move": typed }));
        assert_eq!(refusal(&reply), format!("session {reason}"));
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_cascade_is_drawn_spreading_from_the_click() {
    let mut client = Client::new();
    client.open(with(
        spec("16x16", 12),
        json!({ "rules": { "mines": 12, "first_click": "opening" } }),
    ));
    let frame = client.submit("8,8")["frames"][0].take();
    let revealed = |board: &Value| {
        list(&board["cells"]).iter().flat_map(list).filter(|kind| *kind == "revealed").count()
    };
    let boards = list(&frame["transition"]).iter().map(|still| &still["board"]);
    let counts: Vec<_> = boards.chain([&frame["board"]]).map(revealed).collect();
    assert!(counts.len() == 3 && counts.is_sorted_by(|earlier, later| earlier < later));
    assert_eq!(frame["event"]["size"], counts[2]);
    assert_eq!(list(&frame["board"]["overlays"]).len(), counts[2]);

    let position = client.ask(json!({ "type": "frame" }))["position"].take();
    let numbers = position.as_str().unwrap().chars().filter(|symbol| ('1'..='8').contains(symbol));
    let labels =
        list(&frame["board"]["details"]).iter().map(|note| note["label"].as_str().unwrap());
    assert_eq!(String::from_iter(labels), String::from_iter(numbers));
}
