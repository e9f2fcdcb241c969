//! A card room tells each reader no more than that reader may see.

use grounded_decision_tests::{Server, move_request};
use serde_json::{Value, json};

use super::access::blank_out_identities;

const PACKAGE: &str = "
role: part
type: card
id: [ace, king, queen, jack, ten]
---
role: surface
id: main
layout:
  - {route: /draw, facing: [back]}
  - {route: /discard, facing: [face]}
  - {route: /hand/0, owner: 0, facing: [face]}
  - {route: /hand/1, owner: 1, facing: [face]}
  - {route: /hand/2, owner: 2, facing: [face]}
---
role: setup
id: standard
place: [{path: /draw, part: card, shuffle: true}]
";

/// Each seat's turn. Counting the deck from its bottom, seat 0 sees the cards 1, 3 and 4, seat 1
/// sees 3 and 4, seat 2 sees 2 and 3, and a spectator sees 3.
const TURNS: [&str; 3] = [
    "move /draw /hand/0; move /draw /hand/1; move /draw /hand/2; peek /draw; show /hand/0 1; claim /hand/0 ace; pass",
    "observe /hand/0; move /hand/1 /discard; pass",
    "observe /hand/2; convert /hand/2 counter n=1; move /hand/2 /draw; shuffle /draw; pass",
];

fn spec(salt: usize) -> Value {
    let rules = json!({ "package": PACKAGE, "players": 3, "loops": "report" });
    let salt = format!("secret-{salt}");
    json!({ "game": "tabletop", "agents": ["you", "you", "you"], "rules": rules, "seed": 1, "salt": salt })
}

/// All that each seat and then a spectator is sent, pushes apart from replies.
fn everything_told(server: &Server, salt: usize) -> [String; 4] {
    let mut members = ["full", "delta", "lean", "full"].map(|view| server.guest(view));
    let room = members[0].ask(json!({ "type": "create", "spec": spec(salt) }))["room"].take();
    members[..3].iter_mut().for_each(|member| _ = member.join(&room));
    members[3].watch(&room);
    let mut version = 0;
    for (seat, turn) in TURNS.iter().enumerate() {
        for text in turn.split(';') {
            for probe in ["observe /draw@0", "turn /draw face", "move /draw /discard tap"] {
                assert_ne!(members[seat].refusal(move_request(&room, version, probe)), "");
            }
            members[seat]
                .ask(json!({ "type": "select", "room": room, "cell": { "row": 0, "column": 0 } }));
            members[seat].play(&room, version, text);
            version += 1;
            for member in &mut members {
                member.ask(json!({ "type": "view", "room": room }));
                member.ask(json!({ "type": "frame", "room": room }));
            }
        }
    }
    // All stay connected until the last has asked, since a departure is pushed to the others.
    members.each_mut().map(|member| {
        member.ask(json!({ "type": "watch", "room": room, "since": 0 }));
        member.try_ask(json!({ "type": "analyse", "room": room }));
        assert_eq!(
            member.refusal(json!({ "type": "export", "room": room, "format": "gdr" })),
            "denied hidden"
        );
        let (replies, pushes): (Vec<_>, Vec<_>) =
            member.heard.iter().partition(|heard| heard["id"] == 7);
        let mut told = json!([replies, pushes]);
        blank_out_identities(&mut told);
        told.to_string()
    })
}

#[test]
fn swapping_two_cards_changes_only_what_those_who_see_them_are_sent() {
    let server = Server::start(&[]);
    let mut dealer = server.guest("lean");
    let mut deck = |salt: usize| {
        let mut spec = spec(salt);
        spec["moves"] = json!(["move /draw /discard 5"]);
        let turn = dealer.ask(json!({ "type": "open", "spec": spec }))["turns"][0].take();
        let (_, cards) = turn["position"].as_str().unwrap().split_once('=').unwrap();
        Vec::from_iter(cards.split(',').map(str::to_owned))
    };
    let (first_deck, first) = (deck(0), everything_told(&server, 0));
    assert!(first[3].contains("role: surface") && !first[3].contains("secret-"));
    for ((one, other), notices) in [
        ((0, 2), [false, false, true, false]),
        ((0, 1), [true, false, false, false]),
        ((1, 4), [true, true, false, false]),
    ] {
        let mut swapped = first_deck.clone();
        swapped.swap(one, other);
        let second = everything_told(&server, (1..).find(|&salt| deck(salt) == swapped).unwrap());
        assert_eq!([0, 1, 2, 3].map(|reader| first[reader] != second[reader]), notices);
    }
}
