//! Slides, scores, new tiles, settings, positions and pictures.

use std::collections::BTreeMap;

use grounded_decision_engine::game::{Chance, Next, Notation, Rules};
use grounded_decision_engine::games::twenty48::Spawn;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use serde_json::{Value, json};

use super::model::{MOVES, Rows};
use super::{board, game, open, played_out, spec};
use crate::support::{Client, list, refusal};

#[test]
fn slides_agree_with_the_model_at_every_size() {
    for (width, height) in (2..=8).flat_map(|width| (2..=8).map(move |height| (width, height))) {
        let game = game(&format!("{width}x{height}"), json!({ "target": 0 }));
        for index in 0..120 {
            let (rng, area) = (&mut Rng::keyed(1, index), width * height);
            let (gaps, kinds) = (rng.below(area) * (index % 2), 1 + rng.below(area - 1));
            let rows = Rows::random(width, height, gaps, kinds, rng);
            let state = game.parse_position(&rows.text()).unwrap();
            let legal = game.move_list(&state);
            assert_eq!(
                Vec::from_iter(legal.iter().map(|legal| game.notation(legal))),
                rows.legal()
            );
            for direction in legal {
                let (mut after, (expected, points)) =
                    (state, rows.slid(&game.notation(&direction)));
                game.play(&mut after, &direction);
                assert_eq!(game.position(&after), expected.text());
                assert_eq!(game.scores(&after)[0].get(), points as f64);
            }
        }
    }
}

#[test]
fn whole_games_agree_with_the_model_in_every_world() {
    for size in ["2x2", "2x7", "3x3", "4x4", "5x3"] {
        for (seed, world) in ["random", "evil", "adversarial:0.3"].into_iter().enumerate() {
            let session = played_out(
                json!({ "size": size, "world": world, "seed": seed, "agents": ["greedy"] }),
            );
            let (mut rows, mut score) = (Rows::read(&session.position(0)), 0);
            assert_eq!(rows.0.iter().flatten().filter(|&&tile| tile > 0).count(), 2);
            for (index, name) in session.moves().iter().enumerate() {
                let (slid, points) = rows.slid(name);
                assert!(slid != rows && MOVES.iter().all(|other| rows.slid(other).1 <= points));
                (rows, score) = (Rows::read(&session.position(index + 1)), score + points);
                assert!(slid.spawns().iter().any(|(next, _)| *next == rows));
            }
            let outcome = session.outcome();
            assert!(outcome.finished && outcome.winner.is_none() && rows.legal().is_empty());
            assert_eq!(outcome.scores[0].get(), score as f64);
            assert!(outcome.reason.ends_with(&format!(" {}", rows.largest())));
        }
    }
}

#[test]
fn new_tiles_keep_to_the_odds() {
    const DRAWS: usize = 10_000;
    let mut counts = BTreeMap::new();
    for seed in 0..DRAWS {
        let fields =
            json!({ "size": "3x2", "position": "0,8,0/0,0,8", "moves": ["a"], "seed": seed });
        *counts.entry(board(&*open(fields))).or_insert(0.0) += 1.0;
    }
    for (next, odds) in Rows::read("8,0,0/8,0,0").spawns() {
        let expected = odds * DRAWS as f64;
        assert!((counts[&next] - expected).abs() < 4.0 * expected.sqrt(), "{counts:?}");
    }
}

#[test]
fn the_largest_tiles_merge() {
    let empty = |width: usize, rows: usize| format!("/{}", vec!["0"; width].join(",")).repeat(rows);
    for (size, half, rest) in [
        ("4x4", 1_u128 << 15, format!("0,0{}", empty(4, 3))),
        ("4x4", 1 << 16, format!("0,0{}", empty(4, 3))),
        ("8x8", 1 << 64, format!("0,0,0,0,0,0{}", empty(8, 7))),
    ] {
        for agent in ["greedy", "grounded:3", "clairvoyant:2"] {
            let position = format!("{half},{half},{rest}");
            let session = played_out(
                json!({ "size": size, "position": position, "agents": [agent], "max_steps": 12 }),
            );
            assert_eq!(board(&*session).largest(), 2 * half, "{agent} from {position}");
            assert!(session.outcome().scores[0].get() >= 2.0 * half as f64);
        }
    }
}

#[test]
fn the_target_ends_the_game_before_another_tile() {
    for (size, rules, position, last) in [
        ("3x4", json!({}), "1024,1024,2/0,0,0/0,0,0/0,0,0", "2048,2,0/0,0,0/0,0,0/0,0,0"),
        ("2x2", json!({}), "16,16/2,0", "32,0/2,0"),
        ("2x2", json!({ "target": 8 }), "4,4/2,0", "8,0/2,0"),
    ] {
        let session =
            open(json!({ "size": size, "rules": rules, "position": position, "moves": ["left"] }));
        assert_eq!((session.outcome().winner, &*session.position(1)), (Some(0), last));
        let reopened = open(json!({ "size": size, "rules": rules, "position": last }));
        assert_eq!(reopened.outcome().reason, session.outcome().reason);
    }
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let target =
        |tile: i64| (json!({ "size": "3x3", "rules": { "target": tile } }), "rules.target");
    let position = |text: &str| (json!({ "size": "2x2", "position": text }), "position");
    let huge = 1_u128 << 127;
    for ((fields, path), cause) in [
        (target(100), "power of two"),
        (target(2048), "no tile above 1024"),
        (position("2,0"), "2 rows, not 1"),
        (position("2,0/2,0,0"), "row 2 needs 2 cells, not 3"),
        (position("2,0/3,0"), "not a tile"),
        (position("2,0/1,0"), "not a tile"),
        (position("2,0/-2,0"), "not a tile"),
        (position("32,32/0,0"), "60 at most"),
        (position(&format!("{huge},{huge}/0,0")), "60 at most"),
    ] {
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec(fields) }));
        assert_eq!(reply["path"], format!("spec.{path}"));
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn positions_are_read_in_any_spacing_and_an_empty_one_is_the_start() {
    let read = |text: &str| open(json!({ "size": "2x2", "position": text })).position(0);
    for text in [" 2 , 0 / 16,4 ", "2 0\r\n16\t4\r\n"] {
        assert_eq!(read(text), "2,0/16,4");
    }
    assert_eq!(read("0,0/0,0"), open(json!({ "size": "2x2" })).position(0));
}

#[test]
fn a_move_that_changes_nothing_is_refused() {
    let mut client = Client::new();
    client.open(spec(json!({ "size": "2x2", "position": "2,4/0,0", "you": true })));
    for key in ["W", "a", "right"] {
        let reply = client.try_ask(json!({ "type": "submit", "move": key }));
        assert_eq!(refusal(&reply), "session illegal_move");
    }
    assert_eq!(client.submit("S")["frames"][0]["decision"]["notation"], "down");
}

#[test]
fn only_a_tile_that_could_come_is_read() {
    let game = game("3x2", json!({}));
    let mut state = game.parse_position("0,0,8/0,0,0").unwrap();
    assert_eq!(Spawn::read(&game, &state, "2@2,2"), None);
    let left = game.parse_move(&state, "left").unwrap();
    game.play(&mut state, &left);
    for text in ["", "2@1,1", "8@1,2", "2@1,4", "2@3,1", "2@0,1", "2@9,9", "2@1,2 ", "２@1,2"] {
        assert_eq!(Spawn::read(&game, &state, text), None, "{text}");
    }
    let spawn = Spawn::read(&game, &state, "4@2,3").unwrap();
    assert_eq!(spawn.write(&game, &state), "4@2,3");
    spawn.apply(&game, &mut state);
    assert_eq!((&*game.position(&state), game.next(&state)), ("8,0,0/0,0,4", Next::Seat(0)));
}

/// The tiles that a two-row picture shows.
fn shown(board: &Value) -> String {
    let mut rows = Rows(vec![vec![0; list(&board["cells"][0]).len()]; 2]);
    for note in list(&board["details"]) {
        let [row, column] = ["row", "column"].map(|axis| note[axis].as_u64().unwrap() as usize);
        assert_eq!(board["cells"][row][column], "tile");
        rows.0[row][column] = note["label"].as_str().unwrap().parse().unwrap();
    }
    rows.text()
}

#[test]
fn stills_show_the_slide_and_then_the_merges() {
    let mut session =
        open(json!({ "size": "4x2", "position": "64,0,64,4/2,2,2,0", "moves": ["right"] }));
    let frame = json!(session.frame(1, &mut Worker::patient()).unwrap());
    let stills = Vec::from_iter(list(&frame["transition"]).iter().map(|still| &still["board"]));
    let pictures = Vec::from_iter(stills.iter().copied().map(shown));
    assert_eq!(pictures, ["0,64,64,4/0,2,2,2", "0,0,128,4/0,0,2,4"]);
    let changed = |row, column| json!({ "row": row, "column": column, "overlay": "changed" });
    assert_eq!(stills[1]["overlays"], json!([changed(0, 2), changed(1, 3)]));
    let order = |place: usize| stills[1]["details"][place]["order"].as_f64().unwrap();
    assert!(order(2) < order(1) && order(1) < order(0) && order(1) == order(3));
    assert_eq!(shown(&frame["board"]), session.position(1));
    assert_eq!(
        frame["event"],
        json!({ "number": 1, "text": "right makes 128", "size": 2, "big": true })
    );
}
