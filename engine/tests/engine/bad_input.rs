//! A bad request gets an error that names the cause, and changes nothing.

use serde_json::{Value, json};

use crate::support::fuzz::{mangled, rounds};
use crate::support::{Client, impatient, refusal, validator};

#[test]
fn each_fault_is_named_and_the_session_stays() {
    let nested = |depth| {
        format!(r#"{{"type":"step","id":7,"count":{}{}}}"#, "[".repeat(depth), "]".repeat(depth))
    };
    let long_key = format!(r#"{{"type":"ping","id":7,"{}":1}}"#, "k".repeat(100_000));
    let long_move = format!(r#"{{"type":"submit","id":7,"move":"{}"}}"#, "é".repeat(100_000));
    let huge = ",".repeat(600_000);
    let huge_move = format!(r#"{{"type":"submit","id":7,"move":"{huge}"}}"#);
    let huge_position =
        format!(r#"{{"type":"open","id":7,"spec":{{"game":"snake","position":"{huge}"}}}}"#);
    let with_rules = |count| {
        let rules = Value::from_iter((0..count).map(|rule| (format!("r{rule}"), 1)));
        json!({ "type": "open", "id": 7, "spec": { "game": "go", "rules": rules } }).to_string()
    };
    let cases: &[(&str, &str, &str)] = &[
        (r#"{"type":"ping","type":"step"}"#, "message bad_json", "duplicate field `type`"),
        (r#"{"id":7,"salt":{"type":"ping"}}"#, "message unknown_type type", "no type"),
        ("nonsense", "message bad_json", "one JSON object"),
        (r#"{"type":"step""#, "message bad_json", "EOF"),
        (r#"["step",7]"#, "message bad_json", "expected an object"),
        (r#"{"type":"ping"} {"type":"ping"}"#, "message bad_json", "trailing"),
        (r#"{"type":"step","count":NaN}"#, "message bad_json", "column 24"),
        (r#"{"id":7}"#, "message unknown_type type", "choose hello, describe"),
        (r#"{"id":7,"type":"jump"}"#, "message unknown_type type", r#"no request "jump""#),
        (r#"{"id":7,"type":4}"#, "message bad_field type", "expected a string"),
        (r#"{"type":"ping","id":"a"}"#, "message bad_field id", "whole number"),
        (r#"{"type":"ping","id":9007199254740992}"#, "message bad_field id", "9007199254740991"),
        (r#"{"type":"ping","id":7,"extra":1}"#, "message bad_field extra", "unknown field"),
        (r#"{"type":"submit","id":7}"#, "message bad_field move", "move or action"),
        (r#"{"type":"submit","id":7,"move":5}"#, "message bad_field move", "expected a string"),
        (
            r#"{"type":"submit","id":7,"move":"1","move":"2"}"#,
            "message bad_field",
            "duplicate field `move`",
        ),
        (r#"{"type":"step","id":7,"count":0}"#, "message bad_field count", "1 to 10000"),
        (r#"{"type":"step","id":7,"count":10001}"#, "message bad_field count", "1 to 10000"),
        (r#"{"type":"step","id":7,"count":1.5}"#, "message bad_field count", "whole number"),
        (r#"{"type":"step","id":7,"count":1e999}"#, "message bad_field count", "out of range"),
        (r#"{"type":"step","id":7,"slot":-1}"#, "message bad_field slot", "from 0"),
        (
            r#"{"type":"select","id":7,"cell":[1,1]}"#,
            "message bad_field cell",
            "expected an object",
        ),
        (
            r#"{"type":"select","id":7,"cell":{"row":1}}"#,
            "message bad_field cell.column",
            "required",
        ),
        (
            r#"{"type":"analyse","id":7,"effort":"hard"}"#,
            "message bad_field effort",
            "`quick`, `deep`, `exact`",
        ),
        (
            r#"{"type":"hello","id":7,"view":{"lean":null}}"#,
            "message bad_field view",
            "expected a string",
        ),
        (
            r#"{"type":"open","id":7,"spec":["connect4"]}"#,
            "message bad_field spec",
            "expected an object",
        ),
        (
            r#"{"type":"open","id":7,"spec":{"game":"connect4","sede":1}}"#,
            "message bad_field spec.sede",
            "`seed`",
        ),
        (
            r#"{"type":"open","id":7,"spec":{"game":"connect4","seed":123456789012345678901234567890}}"#,
            "message bad_field spec.seed",
            "whole number",
        ),
        (
            r#"{"type":"open","id":7,"spec":{"game":"connect4","agents":["you",3]}}"#,
            "message bad_field spec.agents[1]",
            "string",
        ),
        (
            r#"{"type":"open","id":7,"spec":{"game":"connect4","rules":{"mines":[]}}}"#,
            "message bad_field spec.rules.mines",
            "a number or text",
        ),
        (
            r#"{"type":"open","id":7,"spec":{"game":"\u001b[2Jchess"}}"#,
            "spec unknown_game spec.game",
            "tictactoe",
        ),
        (
            r#"{"type":"submit","id":7,"move":"5"}"#,
            "session illegal_move",
            "cell 5 is taken; play 1, 2, 3, 4, 6",
        ),
        (r#"{"type":"submit","id":7,"move":"1","slot":3}"#, "session no_session", "slot 3"),
        (r#"{"type":"undo","id":7,"count":2}"#, "session nothing_to_undo count", "at move 1"),
        (r#"{"type":"frame","id":7,"index":2}"#, "session no_frame index", "0 to 1"),
        (&nested(63), "message bad_field count", "sequence"),
        (&nested(64), "limit nesting", "64"),
        (&nested(1_000_000), "limit nesting", "64"),
        (&with_rules(64), "spec unknown_rule spec.rules.r0", "komi"),
        (&with_rules(65), "message bad_field spec.rules", "at most 64 rules"),
        (&long_move, "session unreadable_move", "1 to 9"),
        (&huge_move, "session unreadable_move", "512 KiB"),
        (&huge_position, "spec bad_position spec.position", "512 KiB"),
    ];
    let mut client = Client::new();
    let before =
        client.open(json!({ "game": "tictactoe", "agents": ["you", "you"], "moves": ["5"] }));
    for &(request, expected, cause) in cases {
        let [reply] = &client.send(request.as_bytes())[..] else { panic!("one reply") };
        let message = reply["message"].as_str().unwrap();
        assert_eq!(refusal(reply), expected, "{message}");
        assert!(message.contains(cause) && !message.contains(char::is_control), "{message}");
        assert_eq!(
            reply["id"],
            if request.contains(r#""id":7"#) { json!(7) } else { Value::Null },
            "{message}"
        );
    }
    assert_eq!(refusal(&client.send(b"{\"type\":\"ping\xff\"}")[0]), "message bad_json");
    client.send(long_key.as_bytes());
    assert!(client.transcript[1..].iter().all(|reply| reply.len() < 2000));
    assert_eq!(client.ask(json!({ "type": "frame" })), before);
}

/// Requests with most of their fields.
fn samples() -> Vec<Value> {
    vec![
        json!({ "type": "hello", "id": 1, "view": "lean", "token": "t", "name": "n" }),
        json!({ "type": "open", "slot": 0, "spec": {
            "game": "dash", "agents": ["you"], "world": "random", "seed": 1, "size": "9x6", "players": 2, "rules": { "pit_gap": 3 },
            "you": true, "you_play": "1", "guarded": true, "max_steps": 9, "moves": ["walk"], "salt": "s",
        } }),
        json!({ "type": "step", "count": 2, "stream": false }),
        json!({ "type": "submit", "move": "walk", "respond": true }),
        json!({ "type": "select", "cell": { "row": 0, "column": 0 } }),
        json!({ "type": "analyse", "effort": "deep", "moves": false }),
        json!({ "type": "compare", "games": [0], "results": [], "stream": false, "spec": {
            "game": "dash", "agents": ["random", "gated"], "games": 4, "opening_plies": 1, "max_steps": 9,
            "sprt": { "elo0": 0, "elo1": 5, "alpha": 0.1 },
        } }),
        json!({ "type": "audit", "moves": 2, "spec": { "session": { "game": "dash" }, "seat": 0 } }),
        json!({ "type": "learn", "examples": [], "risk": 0.1, "confidence": 0.9 }),
        json!({ "type": "runtime", "checks": [], "cases": [] }),
        json!({ "type": "monitor", "outcomes": [1], "rate": 0.5, "state": {
            "rate": 0.5, "alpha": 0.05, "count": 2, "sum": 1, "alarm_at": null,
        } }),
        json!({ "type": "import", "text": "1. 11-15", "format": "pdn" }),
        json!({ "type": "export", "format": "sgf" }),
        json!({ "type": "undo", "count": 1 }),
        json!({ "type": "frame", "index": 0 }),
        json!({ "type": "cancel", "target": 1 }),
    ]
}

/// The validator is another implementation of the same rules.
#[test]
fn the_server_and_the_schema_agree_on_what_is_malformed() {
    let samples = samples();
    let oddities = json!([null, true, 0, -1, 2.0, 2.5, 10_001, 1_u64 << 53, "", "step", "deep", [], ["x"], [1], {}, { "a": 1 }]);
    let (schema, mut client) = (validator("Request"), Client::new());
    for mut rng in rounds(8000) {
        let mut request = rng.pick(&samples).clone();
        let mut place = &mut request;
        while place.as_object().is_some_and(|object| !object.is_empty()) && rng.below(8) > 0 {
            let keys: Vec<String> =
                place.as_object().unwrap().keys().cloned().chain(["id".into()]).collect();
            place = &mut place[rng.pick(&keys)];
        }
        *place = rng.pick(oddities.as_array().unwrap()).clone();
        let reply = client.try_ask(request.clone());
        assert_ne!(reply["code"], "internal", "{request}");
        let is_huge_rule = request["spec"]["rules"].to_string().contains("9007199254740992");
        // The schema does not say that one of `move` and `action` is needed.
        let lacks_move = request["type"] == "submit" && request["move"].is_null();
        assert_eq!(
            reply["code"] == "message",
            !schema.is_valid(&request) || is_huge_rule || lacks_move,
            "{request} got {reply}"
        );
    }
}

#[test]
fn a_mangled_request_is_answered_and_a_refused_one_changes_nothing() {
    let samples = Vec::from_iter(samples().iter().map(Value::to_string));
    for mut rng in rounds(3000) {
        // A mangled count may ask for hours of work.
        let mut client = impatient(100);
        let before = client.open(json!({ "game": "dash", "agents": ["you"] }));
        let request = mangled(&samples, &mut rng);
        let reply = client.send(request.as_bytes()).pop().expect(&request);
        assert_ne!(reply["code"], "internal", "{request} got {reply}");
        if reply["type"] == "error" {
            assert_eq!(client.ask(json!({ "type": "frame" })), before, "{request}");
        }
    }
}
