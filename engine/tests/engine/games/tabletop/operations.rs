//! Moving, turning and ending.

use grounded_decision_protocol::table::Facing;
use serde_json::json;

use super::packages::ROADS;
use super::{Game, WORKSHOP};
use crate::support::{Client, list, refusal};

#[test]
fn only_a_facing_that_part_and_zone_share_is_legal() {
    let mut game = Game::open(WORKSHOP);
    game.play("move /draw /discard; move /draw /play; move /draw /store/0");
    let mut legal = |path| game.stack(None, path).remove(0).facings;
    assert_eq!([legal("/discard"), legal("/play")], [[Facing::Face]; 2]);
    assert_eq!(legal("/store/0"), [Facing::Face, Facing::Back, Facing::Standing]);
    assert_eq!(game.reason("turn /discard back"), "facing_forbidden");
    assert_eq!(game.reason("turn /play tap"), "facing_unsupported");
    assert_eq!(game.stack(None, "/store/0")[0].facing, Facing::Back, "it keeps its own");
    game.play("turn /store/0 standing; turn /store/0 face; turn /store/0 back");
}

#[test]
fn a_meeple_rests_on_a_tile_and_a_third_piece_does_not() {
    let meeple = "role: part\ntype: meeple\nid: red\nfacing: [face]\n---\n";
    let package = format!("{meeple}{ROADS}  - {{path: /grid/0/0, part: red}}")
        .replace("[tile]", "[tile, meeple]");
    let mut game = Game::open(&package);
    assert_eq!(game.play("move /draw /grid/5/5").stack(None, "/draw").len(), 7);
    assert_eq!(game.stack(None, "/grid/5/5")[0].facing, Facing::Face);
    assert_eq!(game.play("move /grid/0/0 /grid/5/5").ids(None, "/grid/5/5"), "road red");
    assert_eq!(game.reason("move /draw /grid/5/5"), "zone_full");
}

#[test]
fn each_refusal_has_its_reason() {
    let mut game = Game::open(WORKSHOP);
    game.play("move /draw /hand/1");
    for (text, reason) in [
        ("move /nowhere /draw", "unknown_path"),
        ("shuffle /nowhere", "unknown_path"),
        ("move /draw /play 6", "not_enough_parts"),
        ("peek /draw@18446744073709551615", "not_enough_parts"),
        ("move /draw@1 /play", "not_on_top"),
        ("move /heap /discard", "no_legal_facing"),
        ("move /heap /hand/2", "not_accepted"),
        ("move /draw /store/1 3", "zone_full"),
        ("move /heap /play 2", "zone_minimum"),
        ("move /hand/1 /play", "not_owner"),
        ("peek /hand/1", "not_owner"),
        ("show /hand/1 0", "not_owner"),
        ("shuffle /hand/1", "not_owner"),
        ("show /draw 3", "unknown_seat"),
        ("move /draw /play 0", "unreadable_move"),
        ("convert /draw counter a=1 A=2", "unreadable_move"),
        ("claim /draw \u{1b}[2J", "unreadable_move"),
    ] {
        assert_eq!(game.reason(text), reason, "{text}");
    }
}

#[test]
fn pieces_keep_their_order_and_any_leaves_a_hand() {
    let mut game = Game::open(WORKSHOP);
    assert_eq!(game.play("MOVE /Draw /hand/0 4").ids(Some(0), "/hand/0"), "3 4 5 6");
    assert_eq!(game.play("move /hand/0@1 /discard 2").ids(None, "/discard"), "4 5");
    assert_eq!(game.play("move /hand/0@0 /hand/0").ids(Some(0), "/hand/0"), "6 3");
}

#[test]
fn the_game_ends_when_every_seat_in_turn_agrees() {
    let mut game = Game::open(WORKSHOP);
    assert_eq!(game.play("pass; end; end").table(None).agreed, [1, 2]);
    assert_eq!(game.play("peek /draw; end; end").0.mover(), Some(2));
    let outcome = game.play("end").0.outcome();
    assert_eq!((outcome.finished, outcome.winner), (true, None));
}

#[test]
fn select_gives_the_moves_that_the_list_has_no_room_for() {
    let package = ROADS.replace("11", "40").replace("route: /draw,", "route: /draw, free: true,");
    let mut client = Client::new();
    let spec = json!({ "game": "tabletop", "you": true, "rules": { "package": package } });
    let frame = client.open(spec)["frames"][0].take();
    assert_eq!(list(&frame["legal_moves"]).len(), 1024);
    let cell = &frame["table"]["stacks"][0]["cell"];
    let mut select =
        |index| client.try_ask(json!({ "type": "select", "cell": cell, "index": index }));
    assert_eq!(refusal(&select(8)), "session no_moves cell");
    let moves = select(3)["selection"]["moves"].take();
    assert_eq!(
        (list(&moves).len(), &moves[1599]["notation"]),
        (1600, &json!("move /draw@3 /grid/39/39"))
    );
}

#[test]
fn a_position_must_fit_the_setup() {
    let open = |position: &str| Game::try_open(WORKSHOP, json!({ "position": position }));
    let position = "1 /discard=6,5,4 /heap=coin:tap,coin:standing /hand/1=1,2 /hand/2=3";
    let mut game = open(position).unwrap();
    assert_eq!(
        (game.ids(Some(1), "/hand/1"), game.0.position(0)),
        ("1 2".into(), position.replace("=3", "=?card"))
    );
    for (old, new) in
        [("=3", "=2"), (",4", ""), ("6,", "6:back,"), ("2 /hand/2=", "2,"), ("/heap", "/won/a")]
    {
        assert_eq!(open(&position.replace(old, new)).err().unwrap().reason, "bad_position");
    }
}

#[test]
fn a_repeat_is_found_from_the_moves_and_not_from_hidden_faces() {
    let repeats = |moves: &str| {
        let mut game = Game::try_open(ROADS, json!({ "rules": { "loops": "report" } })).unwrap();
        game.play(moves).frame(None).repeat.unwrap().is_some()
    };
    assert!(repeats("pass; pass; pass"));
    assert!(repeats("move /draw /grid/0/0; move /grid/0/0 /draw"));
    assert!(!repeats("move /draw /grid/0/0; move /draw /grid/0/0; move /grid/0/0 /draw 2"));
    assert!(!repeats("shuffle /draw"));
    assert!(!repeats("claim /draw road; claim /draw road"));
}
