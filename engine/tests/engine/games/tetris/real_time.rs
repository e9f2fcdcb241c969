//! Keys, gravity and the lock delay.

use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use serde_json::json;

use super::model::{KINDS, Pose, Well, cells_of};
use super::{part, session, spec};
use crate::support::{Client, list};

/// The position after each key.
fn pressed(position: &str, level: u32, keys: &[&str]) -> Vec<String> {
    let rules = json!({ "mode": "realtime", "level": level });
    let game = session(json!({ "position": position, "rules": rules, "moves": keys }));
    (1..=keys.len()).map(|index| game.position(index)).collect()
}

#[test]
fn gravity_follows_the_guideline_and_a_piece_rests_for_the_lock_delay() {
    for level in 1..=15 {
        let seconds_a_row = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        let positions = pressed(
            ".......... active O next T",
            level,
            &["wait"; 420][..(400.0 * seconds_a_row) as usize + 15],
        );
        let landed = positions.iter().position(|text| part(text, "active") == "ON5,1").unwrap();
        let locked = positions.iter().position(|text| text.starts_with("....OO")).unwrap();
        assert!(((landed + 1) as f64 - 20.0 * seconds_a_row / 0.05).abs() < 1.5, "level {level}");
        assert_eq!(locked - landed, 9);
    }
}

#[test]
fn drops_score_by_the_row_and_only_a_last_turn_is_a_spin() {
    let positions = pressed(".......... active T", 1, &["down", "down", "drop"]);
    assert_eq!(part(&positions[2], "score"), (2 + 2 * 18).to_string());
    let slot = "##......../#...######/##.#######/#######.##";
    let score = |active: &str, keys: &[&str]| {
        let positions = pressed(&format!("{slot} active {active}"), 1, keys);
        part(positions.last().unwrap(), "score").to_owned()
    };
    assert_eq!([score("TE3,2", &["cw", "drop"]), score("TS2,2", &["drop"])], ["1200", "300"]);
}

#[test]
fn keys_move_a_piece_as_in_the_model_and_cannot_keep_it_for_ever() {
    for case in 0..300 {
        let rng = &mut Rng::keyed(2, case);
        let (rows, kind) = (Well::rubble(rng, 19, 0.25), *rng.pick(KINDS.as_bytes()) as char);
        let rules = json!({ "mode": "realtime", "lock_delay": 30 });
        let mut game =
            session(json!({ "position": format!("{rows} active {kind}"), "rules": rules }));
        let (well, mut pose) = (Well::read(&rows), Pose::entering(kind));
        for tick in 1.. {
            let key = *rng.pick(&["left", "right", "cw", "ccw", "cw", "down"]);
            let moved = match key {
                "cw" | "ccw" => well.turn(pose, key == "cw").map_or(pose, |turned| turned.1),
                "down" => pose.moved(0, -1),
                _ => pose.moved(if key == "left" { -1 } else { 1 }, 0),
            };
            pose = if well.fits(moved) { moved } else { pose };
            if tick % 20 == 0 && well.fits(pose.moved(0, -1)) {
                pose = pose.moved(0, -1);
            }
            game.submit(key, &mut Worker::patient()).unwrap();
            let position = game.position(tick);
            if Well::read(&position) != well {
                assert!(tick >= 30);
                break;
            }
            assert_eq!(cells_of(part(&position, "active")), pose.cells(), "{position}");
            assert!(tick < 30 * 24);
        }
    }
}

#[test]
fn each_bound_key_plays_a_legal_move() {
    let mut client = Client::new();
    let reply = client.open(spec(json!({ "rules": { "mode": "realtime" } })));
    let (controls, legal) =
        (&reply["session"]["controls"], list(&reply["frames"][0]["legal_moves"]));
    let bound =
        list(&controls["keys"]).iter().map(|key| &key["move"]).chain([&controls["idle_move"]]);
    assert!(bound.clone().all(|bound| legal.iter().any(|legal| legal["notation"] == *bound)));
    for legal in legal {
        assert!(bound.clone().any(|bound| legal["notation"] == *bound));
        let decision = client.submit(legal["description"].clone())["frames"][0]["decision"].take();
        assert_eq!(decision["notation"], legal["notation"]);
    }
    assert_eq!(reply["session"]["panel"]["checks"], json!(["legal", "survives", "reachable"]));
}
