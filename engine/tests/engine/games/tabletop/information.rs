//! Facts, grants, claims and conversions.

use grounded_decision_engine::game::{Finding, Question};
use grounded_decision_engine::session::Viewer;
use grounded_decision_engine::worker::Worker;
use serde_json::{Value, json};

use super::{Game, WORKSHOP};
use crate::support::{Client, refusal};

impl Game {
    pub fn view(&mut self, viewer: Option<usize>) -> Value {
        self.0.view_as(Viewer::Reader(viewer));
        let finding = self.0.answer(Question::View, &mut Worker::patient()).unwrap();
        let Finding::View { snapshot, facts, observations, claims } = finding else { panic!() };
        json!({ "snapshot": snapshot, "facts": facts, "observations": observations, "claims": claims })
    }
}

/// The card 4 is in the first seat's hand, and the object id is its.
fn holding_a_four() -> (Game, u64) {
    let mut game = Game::open(WORKSHOP);
    let object =
        game.play("move /draw /store/0 2; move /draw /hand/0").stack(None, "/hand/0")[0].object;
    (game, object)
}

#[test]
fn a_fact_is_for_its_viewers_and_its_snapshot_but_an_observation_stays() {
    let (mut game, object) = holding_a_four();
    let fact = |game: &mut Game, viewer| game.view(viewer)["facts"][object.to_string()].take();
    assert_eq!(
        [Some(0), Some(1), None].map(|viewer| fact(&mut game, viewer)),
        [json!(4), json!(null), json!(null)]
    );
    game.play(&format!("observe #{object}; move /hand/0 /draw"));
    assert!(fact(&mut game, Some(0)).is_null());
    let memory = json!([{ "snapshot": 2, "fact": object, "piece": "/hand/0@0", "value": 4 }]);
    assert_eq!(game.view(Some(0))["observations"], memory);
    assert_eq!(game.view(Some(1))["observations"], json!([]));

    // Stale, unknown and forbidden.
    let errors = [&format!("#{object}"), "#999", "/nowhere", "/draw"].map(|piece| {
        let error = game.try_play(&format!("observe {piece}")).unwrap_err();
        (error.reason, error.message.replace(piece, ""))
    });
    assert!(
        errors.iter().all(|error| *error == errors[0] && error.0 == "not_visible"),
        "{errors:?}"
    );
}

#[test]
fn a_bluff_is_recorded_unless_the_fact_is_open() {
    let (mut game, object) = holding_a_four();
    let facts = game.view(Some(0))["facts"].take();
    let claim =
        json!([{ "snapshot": 2, "speaker": 0, "fact": object, "piece": "/hand/0@0", "value": 7 }]);
    assert_eq!(game.play("claim /hand/0 7").view(None)["claims"], claim);
    assert_eq!(game.view(Some(0))["facts"], facts);
    game.play("show /hand/0 1; claim /hand/0 7; show /hand/0 2");
    assert_eq!(game.reason("claim /hand/0 7"), "false_open_claim");
    assert_eq!(game.play("claim /hand/0 4").ids(None, "/hand/0"), "4");
}

#[test]
fn a_grant_is_for_one_seat_and_does_not_come_back() {
    let mut game = Game::open(WORKSHOP);
    let seen = |game: &mut Game| {
        [Some(0), Some(1), Some(2), None].map(|viewer| game.ids(viewer, "/store/0"))
    };
    game.play("move /draw /store/0; peek /store/0; show /store/0 2");
    assert_eq!(seen(&mut game), ["6", "?", "6", "?"]);
    game.play("move /store/0 /store/1; move /store/1 /store/0");
    assert_eq!(seen(&mut game), ["?"; 4]);
}

#[test]
fn a_conversion_survives_only_the_moves_of_its_mode() {
    for (mode, from, to, survives) in [
        ("counter", "/store/0", "/store/1", true),
        ("counter", "/store/0", "/play", false),
        ("counter", "/won/a", "/won/b", false),
        ("objective", "/won/a", "/won/b", true),
        ("objective", "/won/a", "/play", false),
        ("objective", "/store/0", "/store/1", false),
    ] {
        let mut game = Game::open(WORKSHOP);
        game.play(&format!("move /draw {from} face; convert {from} {mode} agenda=2"));
        let before = game.stack(None, from).remove(0);
        let after = game.play(&format!("move {from} {to}")).stack(None, to).remove(0);
        let properties = if survives { json!({ "agenda": 2 }) } else { json!({ "points": 1 }) };
        assert_eq!(json!(after.part.unwrap().properties), properties, "{mode} {from} {to}");
        assert_eq!(after.conversion.is_some(), survives);
        assert_eq!(after.object == before.object, survives && mode == "counter");
        let record = json!({ "object": before.object, "mode": mode, "successor": after.object });
        assert_eq!(
            json!(game.table(None).retired),
            json!(Vec::from_iter((!survives).then_some(record)))
        );
    }
}

#[test]
fn nothing_is_followed_through_a_shuffle() {
    let (mut told, mut places) = (Vec::new(), [0; 6]);
    for seed in 0..120 {
        let mut game = Game::try_open(WORKSHOP, json!({ "seed": seed })).unwrap();
        game.play("peek /draw; observe /draw; claim /draw 6; convert /draw counter; shuffle /draw");
        told.push([Some(0), Some(1), None].map(|viewer| (game.frame(viewer), game.view(viewer))));
        assert!(
            game.stack(Some(0), "/draw")
                .iter()
                .all(|piece| piece.object > 8 && piece.part.is_none())
        );
        let order = game.play("move /draw /discard 6").ids(None, "/discard");
        places[order.find('6').unwrap() / 2] += 1;
    }
    assert!(told.iter().all(|other| *other == told[0]));
    assert!(places.iter().all(|count| (8..=34).contains(count)), "{places:?}");
}

#[test]
fn view_is_a_request_of_this_game_alone() {
    let mut client = Client::new();
    client.open(json!({ "game": "tabletop", "you": true, "moves": ["move /draw /hand/0 3", "move /draw /hand/1"] }));
    let view = client.ask(json!({ "type": "view" }));
    assert_eq!((&view["snapshot"], view["facts"].as_object().unwrap().len()), (&json!(2), 3));
    client.open(json!({ "game": "tetris" }));
    assert_eq!(refusal(&client.try_ask(json!({ "type": "view" }))), "session wrong_game");
}
