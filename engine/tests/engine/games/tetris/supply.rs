//! Hold, the end of a supply, and what the viewer is shown.

use grounded_decision_engine::game::{Chance, Next, Rules};
use grounded_decision_engine::games::tetris::supply::{Action, Contract, Options, Refusal, Supply};
use grounded_decision_engine::games::tetris::{DEF, Kind, Tetris};
use grounded_decision_engine::setup::Settings;
use grounded_decision_engine::world::Mix;
use grounded_decision_protocol::Limits;
use serde_json::{Value, json};

use super::{declared, opened, part, position, spec, state, try_open, try_submit};
use crate::support::{Client, list, refusal};

/// An active I and a queue of one O, with this slot.
fn example(slot: &str, tail: &str) -> String {
    format!("config {{ hold = {slot}; {} }}", state("IO", tail))
}

fn supply(text: &str) -> (Contract, Supply) {
    let contract = Contract::resolve(text, Options::default()).unwrap();
    let supply = Supply::new(&contract);
    (contract, supply)
}

/// The active token, the held one and the cursor.
fn told(supply: &Supply) -> String {
    let tokens = [supply.active(), supply.held()].into_iter().flatten();
    let tokens: Vec<_> = tokens.map(|token| format!("{}{}", token.kind, token.origin)).collect();
    format!("{} at {}", tokens.join(" "), supply.cursor())
}

#[test]
fn an_empty_slot_consumes_one_entry_and_failures_change_nothing() {
    for (tail, exhausted) in [("end", Refusal::SupplyEnded), ("pending", Refusal::NeedsSupply)] {
        let (contract, mut supply) = supply(&example("slot(initial=empty, deny=[\"T\"])", tail));
        assert_eq!(supply.act(&contract, Action::Hold), Ok(()));
        assert_eq!(supply.act(&contract, Action::Hold), Err(Refusal::HoldUsedThisTurn));
        assert_eq!(supply.act(&contract, Action::Lock), Err(exhausted));
        assert_eq!(supply.act(&contract, Action::Hold), Err(Refusal::HoldUsedThisTurn));
        assert_eq!(told(&supply), "O11 I10 at 1");
    }
}

#[test]
fn an_occupied_slot_swaps_and_only_the_active_kind_can_be_denied() {
    let slot = |deny| format!("slot(initial=token(\"T\", origin=9), deny=[\"{deny}\"])");
    let (contract, mut swapped) = supply(&example(&slot('T'), "pending"));
    assert_eq!(swapped.act(&contract, Action::Hold), Ok(()));
    assert_eq!(told(&swapped), "T9 I10 at 0");
    [Kind::S, Kind::Z].into_iter().for_each(|kind| swapped.append(kind));
    assert!(swapped.queue().map(|token| token.origin).eq(11..=13));

    let (contract, mut denied) = supply(&example(&slot('I'), "end"));
    assert_eq!(denied.act(&contract, Action::Hold), Err(Refusal::HoldPolicyDenied));
    assert_eq!(told(&denied), "I10 T9 at 0");
}

#[test]
fn hold_errors_come_in_their_order_and_never_bar_a_placement() {
    let lone = format!("config {{ {} }}", state("I", "end"));
    for (text, reason) in [
        (example("none()", "end"), "hold_unavailable"),
        (example("slot(initial=empty, used=true, allowed=false)", "end"), "hold_used_this_turn"),
        (example("slot(initial=empty, allowed=false)", "end"), "hold_policy_denied"),
        (example("slot(initial=empty, deny=[\"I\"])", "end"), "hold_policy_denied"),
        (lone, "supply_ended"),
    ] {
        let mut client = declared(&text);
        let before = client.frame();
        assert_eq!(refusal(&try_submit(&mut client, "hold")), format!("session {reason}"));
        assert!(
            client.frame() == before
                && list(&before["legal_moves"]).iter().all(|legal| legal["notation"] != "hold")
        );
        client.submit("IN1,1");
    }
    let mut used = declared("config { hold = slot(initial=empty, used=true); }");
    assert_eq!(try_submit(&mut used, "hold")["reason"], "hold_used_this_turn");
    used.submit("N1");
    used.submit("hold");
}

#[test]
fn an_ended_supply_finishes_the_game_and_a_pending_one_goes_on() {
    for (tail, reason) in [("end", json!("the supply ended")), ("pending", Value::Null)] {
        let mut client = declared(&example("slot(initial=empty)", tail));
        client.submit("hold");
        assert!(position(&mut client).contains("active O hold I used"));
        assert_eq!(client.submit("ON1,1")["turns"][0]["outcome"]["reason"], reason);
    }
    let mut client = declared("config { rule = from_source; } supply(take(2, queue(\"LJT\")));");
    assert!(position(&mut client).contains("active L next J "));
    client.submit("N1");
    assert_eq!(client.submit("N5")["turns"][0]["outcome"]["finished"], true);
}

#[test]
fn the_state_after_a_hold_can_be_declared() {
    let text = "config { hold = slot(initial=token(\"I\", origin=10), used=true); \
        active = token(\"O\", origin=11); queue = [token(\"O\", origin=11)]; cursor = 1; tail = end; }";
    assert_eq!(told(&supply(text).1), "O11 I10 at 1");
    assert!(position(&mut declared(text)).contains("active O hold I used lines"));
}

#[test]
fn previews_advance_when_the_view_says() {
    for (reveal, expected) in [
        ("supply", ["OT", "TS", "SZ", "SZ"]),
        ("lock", ["OT", "T", "SZ", "SZ"]),
        ("host", ["OT", "T", "", "SZ"]),
    ] {
        let keys = format!("see = view(next=2, reveal={reveal}); {}", state("IOTSZJL", "end"));
        let mut client = declared(&format!("config {{ {keys} }}"));
        let mut shown = vec![part(&position(&mut client), "next").to_owned()];
        for played in ["hold", "N1", "reveal"] {
            let is_refused = try_submit(&mut client, played)["type"] == "error";
            assert_eq!(is_refused, played == "reveal" && reveal != "host");
            shown.push(part(&position(&mut client), "next").to_owned());
        }
        assert_eq!(shown, expected);
    }
}

/// All that a guarded person is told before the first lock.
fn transcript(keys: &str) -> Vec<String> {
    let mut client = Client::new();
    let rules = json!({ "supply": format!("config {{ {keys} }}") });
    client.open(spec(
        json!({ "rules": rules, "guarded": true, "position": (["####..####"; 17].join("/")) }),
    ));
    for request in ["analyse", "frame"] {
        client.ask(json!({ "type": request }));
    }
    client.ask(json!({ "type": "supply", "depth": 14 }));
    try_submit(&mut client, "nonsense");
    client.transcript
}

#[test]
fn what_the_view_hides_changes_no_reply() {
    let slot = |kind| format!("hold = slot(initial=token(\"{kind}\", origin=1));");
    for (see, secrets) in [
        ("next=1", [state("IOTS", "end"), state("IOLJ", "end")]),
        ("active=false, next=1", [state("IOT", "pending"), state("SOZ", "pending")]),
        ("hold=false, next=1", ["I", "S"].map(|kind| slot(kind) + &state("TO", "pending"))),
        (
            "bag=hidden, next=1",
            ["IO", "IOT"]
                .map(|left| format!("start = remainder(\"{left}\"); {}", state("IO", "pending"))),
        ),
    ] {
        let [one, other] = secrets.map(|keys| transcript(&format!("see = view({see}); {keys}")));
        assert!(one == other, "{see}");
    }
    let [one, other] = ["IOTS", "IOLJ"].map(|pieces| transcript(&state(pieces, "end")));
    assert!(one != other);
}

#[test]
fn a_hidden_piece_is_dropped_blind_and_a_hidden_slot_is_covered() {
    let keys = format!("see = view(active=false, hold=false, next=0); {}", state("TIO", "end"));
    let mut client = declared(&format!("config {{ {keys} }}"));
    assert_eq!(try_submit(&mut client, "TN1,1")["reason"], "unreadable_move");
    client.submit("hold");
    client.submit("N10");
    assert_eq!(position(&mut client), "......IIII active ? hold ? lines 0 score 0");
}

#[test]
fn a_declaration_must_agree_with_the_other_settings() {
    let conflict = "spec config_conflict spec.rules.supply";
    for (keys, rules, world, is_fine) in [
        ("see = view(next=3);", json!({ "preview": 3 }), "random", true),
        ("see = view(next=3);", json!({ "preview": 5 }), "random", false),
        ("see = all();", json!({ "preview": 5 }), "random", false),
        ("hold = none();", json!({ "hold": false }), "sz", true),
        ("hold = none();", json!({ "hold": true }), "random", false),
        ("hold = slot(initial=empty);", json!({ "hold": false }), "random", false),
        ("rule = seven_bag();", json!({}), "sz:0", true),
        ("rule = seven_bag();", json!({}), "sz:0.1", false),
        (&state("IO", "end"), json!({}), "adversarial", false),
        ("see = view(active=false);", json!({ "mode": "realtime" }), "random", false),
    ] {
        let mut rules = rules;
        rules["supply"] = format!("config {{ {keys} }}").into();
        let reply = try_open(json!({ "rules": rules, "world": world }));
        assert_eq!(refusal(&reply), if is_fine { "" } else { conflict }, "{rules} {world}");
    }
    let mut hostile = opened(json!({ "world": "sz:0.5" }));
    let reply = hostile.try_ask(json!({ "type": "supply", "depth": 1 }));
    assert_eq!(refusal(&reply), "session unsupported_state");
}

#[test]
fn a_stored_deal_is_read_only_if_it_could_come_next() {
    type Deal = <Tetris as Rules>::Chance;
    let accepted = |supply: &str, mode, share, texts: &str| {
        let spec = serde_json::from_value(spec(json!({ "rules": { "supply": supply } }))).unwrap();
        let mut settings = Settings::resolve(&DEF, &spec, &Limits::default()).unwrap();
        settings.world = Mix { mode, share };
        let game = Tetris::new(&settings).unwrap();
        let (mut state, mut accepted) = (game.start(), Vec::new());
        for text in texts.split(' ') {
            assert_eq!(game.next(&state), Next::World);
            if let Some(deal) = Deal::read(&game, &state, text) {
                accepted.push(deal.write(&game, &state));
                deal.apply(&game, &mut state);
            }
        }
        accepted.join(" ")
    };
    assert_eq!(accepted("", "random", 1.0, "T T !S t  T1 é O"), "T O");
    assert_eq!(accepted("", "sz", 1.0, "T !T !S !S"), "!S !S");
    assert_eq!(accepted("", "sz", 0.5, "S !S S !I"), "S !S");
    let bag = "config { rule = from_source; } supply(bag(\"IOO\", weights=[1, 2, 3]));";
    assert_eq!(accepted(bag, "random", 1.0, "O O3 O3 O2 I O3"), "O3 O2 I O3");
}
