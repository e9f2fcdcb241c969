//! Placements, scoring, endings, notation and the picture.

use std::collections::BTreeSet;

use grounded_decision_engine::games::tetris::{Kind, Piece, Turn};
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use serde_json::{Value, json};

use super::model::{KINDS, Pose, Well, cells_of};
use super::{opened, part, position, session, spec, try_open, try_submit};
use crate::support::{Client, data, list, refusal};

#[test]
fn kicks_match_solution_finders() {
    let Some(table) = data("tetris/srs.properties") else { return };
    let rows: Vec<_> = table.lines().filter_map(|line| line.split_once('=')).collect();
    // The file measures from the cell that a piece turns about: this one, facing north.
    let pivot = |piece: Piece| {
        let place = usize::from(piece.kind != Kind::O && piece.kind != Kind::Z);
        piece.cells()[place]
    };
    assert_eq!(rows.len(), 56);
    for &(name, kicks) in &rows {
        let shared = rows.iter().find(|row| Some(row.0) == kicks.strip_prefix('&'));
        let numbers = shared.map_or(kicks, |row| row.1).replace(['@', ' ', '('], "");
        let numbers: Vec<i8> =
            numbers.split_terminator([',', ')']).map(|number| number.parse().unwrap()).collect();
        let [from, to] = [2, 3].map(|place| "NESW".find(&name[place..=place]).unwrap() as u8);
        let kind = Kind::from_letter(name.chars().next().unwrap()).unwrap();
        let piece = Piece { kind, facing: from, x: 4, y: 9 };
        let turn = if to == (from + 1) % 4 { Turn::Clockwise } else { Turn::Anticlockwise };
        let shifts =
            piece.kicks(turn).map(pivot).map(|(x, y)| [x - pivot(piece).0, y - pivot(piece).1]);
        let mut shifts: Vec<_> = shifts.collect();
        shifts.dedup();
        assert_eq!(shifts.concat(), numbers, "{name}");
    }
}

#[test]
fn placements_spins_and_clears_match_the_model() {
    let mut spins = [0; 3];
    for case in 0..500 {
        let rng = &mut Rng::keyed(1, case);
        let (height, share) = (1 + rng.below(23), *rng.pick(&[0.15, 0.3, 0.45, 0.6, 0.9]));
        let (rows, kind) = (Well::rubble(rng, height, share), *rng.pick(b"IOTTTTSZJL") as char);
        let position = format!("{rows} active {kind} next O");
        let mut game =
            session(json!({ "position": position, "rules": { "hold": false, "preview": 1 } }));
        let (well, legal) = (Well::read(&rows), game.lean_turn(0).legal);
        let expected = well.placements(kind);
        let found: BTreeSet<_> = legal.iter().map(|notation| cells_of(notation)).collect();
        assert!(found.iter().eq(expected.keys()) && found.len() == legal.len(), "{position}");
        for notation in &legal {
            game.submit(notation, &mut Worker::patient()).unwrap();
            let (turn, spin) = (game.lean_turn(1), expected[&cells_of(notation)]);
            game.rewind(0);
            let Some((after, lines)) = well.after(cells_of(notation)) else {
                assert!(turn.outcome.unwrap().reason.starts_with("lock out"));
                continue;
            };
            let points =
                [[0, 100, 300, 500, 800], [100, 200, 400, 0, 0], [400, 800, 1200, 1600, 0]];
            assert_eq!(Well::read(&turn.position), after);
            assert_eq!(turn.outcome.is_some(), !after.fits(Pose::entering('O')));
            if after.filled() > 0 {
                assert_eq!(turn.scores, [points[spin][lines].into()], "{position} {notation}");
            }
            spins[spin] += 1;
        }
    }
    assert!(spins.iter().all(|&count| count > 30), "{spins:?}");
}

/// The score and the event after each move.
fn scored(position: &str, rules: Value, moves: &[&str]) -> Vec<String> {
    let mut client = Client::new();
    client.open(spec(json!({ "position": position, "rules": rules })));
    let play = |notation: &&str| {
        let frame = client.submit(*notation)["frames"][0].take();
        format!(
            "{} {}",
            frame["outcome"]["scores"][0],
            frame["event"]["text"].as_str().unwrap_or("")
        )
    };
    moves.iter().map(play).collect()
}

#[test]
fn back_to_back_combos_perfect_clears_and_levels_score_by_the_guideline() {
    let well = ["#########."; 8].join("/");
    assert_eq!(
        scored(&format!("{well} active I next I"), json!({ "level": 2 }), &["IE10,1", "IE10,1"]),
        [
            "1600 tetris: 1600 points",
            "10500 back-to-back tetris, combo 1, perfect clear: 8900 points"
        ]
    );
    let position = "##......../#...######/##.#######/#######.## active T lines 19 streak 2";
    assert_eq!(
        scored(position, json!({}), &["TS2,2"]),
        ["2600 T-spin double, combo 2: 2600 points"]
    );
}

#[test]
fn the_goal_wins_and_a_game_without_one_goes_on() {
    for (lines, winner) in [(json!(1), json!(0)), (json!(0), Value::Null)] {
        let fields = json!({ "position": "######.... active I", "rules": { "lines": lines } });
        let turn = opened(fields).submit("n7")["turns"][0].take();
        assert_eq!((&turn["outcome"]["winner"], turn["to_move"].is_null()), (&winner, lines == 1));
    }
}

#[test]
fn a_placement_is_read_in_many_forms_and_refused_with_its_cause() {
    let fields = json!({ "position": "###......./.......... active S next T" });
    for typed in ["SN5,1", "s n 5 1", "SS5,1", "north 5", "N5", "S  South, Column 5, Row 1"] {
        assert_eq!(opened(fields.clone()).submit(typed)["turns"][0]["move"], "SN5,1", "{typed}");
    }
    for (typed, reason, cause) in [
        ("TN5,1", "illegal_move", "the active piece is S"),
        ("SN1,2", "illegal_move", "in the way"),
        ("SN5,9", "illegal_move", "holds the piece up"),
        ("left", "illegal_move", "realtime"),
        ("reveal", "illegal_move", "no preview"),
        ("SN9,1", "unreadable_move", "stick out"),
        ("SN11,1", "unreadable_move", "columns are numbered"),
        ("SN5,1,1", "unreadable_move", "such as"),
        ("é5", "unreadable_move", "such as"),
    ] {
        let reply = try_submit(&mut opened(fields.clone()), typed);
        assert!(
            reply["reason"] == reason && reply["message"].to_string().contains(cause),
            "{reply}"
        );
    }
    let mut sealed = opened(json!({ "position": "#########./....#####. active I" }));
    assert!(try_submit(&mut sealed, "IN1,1")["message"].to_string().contains("no shifts"));
}

#[test]
fn positions_read_back_and_bad_ones_are_refused() {
    for mode in ["placement", "realtime"] {
        let rules = json!({ "mode": mode });
        let mut game = session(json!({ "agents": ["search:2"], "rules": rules }));
        game.step(150, &mut Worker::patient()).unwrap();
        for text in (0..150).map(|index| game.position(index)) {
            let typed = format!(" {}\r\n", text.to_lowercase());
            assert_eq!(session(json!({ "position": typed, "rules": rules })).position(0), text);
        }
    }
    let (row, tall) = ("..........", ["#........."; 25].join("/"));
    for (text, cause) in [
        (String::new(), "10 cells"),
        (tall, "at most 24"),
        ("##########".to_owned(), "is full"),
        ("....x.....".to_owned(), "a cell is"),
        (format!("{row} next T"), "active is missing"),
        (format!("{row} active T next IOTSZJ"), "more pieces"),
        (format!("{row} active TE1,5"), "only in real time"),
        (format!("{row} active ?"), "hidden"),
        (format!("{row} lines 150"), "0 to 149"),
        (format!("{row} b2b b2b"), "twice"),
        (format!("{row} score"), "needs a value"),
    ] {
        let reply = try_open(json!({ "position": text }));
        assert_eq!(refusal(&reply), "spec bad_position spec.position");
        assert!(reply["message"].to_string().contains(cause), "{reply}");
    }
}

#[test]
fn every_bag_has_each_kind_once() {
    let dealt = position(&mut opened(json!({ "rules": { "supply": "config { see = all(); }" } })));
    let pieces = format!("{}{}", part(&dealt, "active"), part(&dealt, "next"));
    assert_eq!(pieces.len(), 257);
    let bags = pieces.as_bytes().chunks_exact(7);
    assert!(bags.clone().all(|bag| KINDS.bytes().all(|kind| bag.contains(&kind))));
    assert!(bags.collect::<BTreeSet<_>>().len() > 30);
}

/// A board's rows, with a letter for each cell.
fn sketch(board: &Value) -> Vec<String> {
    let letter = |cell: &Value| match cell.as_str().unwrap() {
        "void" => ' ',
        "empty" => '.',
        "wall" => '|',
        "ghost" => '+',
        "brick" => '#',
        block => block.chars().last().unwrap(),
    };
    list(&board["cells"]).iter().map(|row| list(row).iter().map(letter).collect()).collect()
}

#[test]
fn the_board_has_the_slot_the_previews_the_ghost_and_stills() {
    let mut client = Client::new();
    let fields =
        json!({ "position": "###....### active I hold T next SO", "rules": { "preview": 2 } });
    let rows = sketch(&client.open(spec(fields))["frames"][0]["board"]);
    let expected = [
        "     ...iiii...     ",
        ".t..|..........|.ss.",
        "ttt.|..........|ss..",
        "    |..........|    ",
        "    |..........|.oo.",
        "    |..........|.oo.",
    ];
    assert_eq!(rows[3..9], expected);
    assert_eq!(rows[23], "    |###++++###|    ");
    let stills = client.submit("IN4,1")["frames"][0]["transition"].take();
    let floors: Vec<_> =
        list(&stills).iter().map(|still| sketch(&still["board"]).remove(23)).collect();
    assert_eq!(floors, ["    |###iiii###|    ", "    |..........|    "]);
}
