//! Declarations as people type them, right and wrong.

use grounded_decision_engine::games::tetris::supply::{Contract, Options};
use serde_json::json;

use super::{declared, opened, state, try_open};
use crate::support::fuzz::{mangled, rounds};
use crate::support::refusal;

const FULL: &str = r#"tessembly "document-v1";
config {
  rule = from_source;
  start = remainder("IO", epoch=4);
  see = view(active=true, next=3, hold=true, memory=current, reveal=lock, bag=known);
  hold = slot(initial=token("T", origin=9), used=true, allowed=true, deny=["I", "S"]);
  active = token("I", origin=10);
  queue = [token("O", origin=11)];
  cursor = 0;
  tail = pending;
}
supply(take(40, bag("IOO", weights=[1, 2, 2])));
"#;

fn reported(text: &str) -> String {
    let reply = declared(text).ask(json!({ "type": "supply", "depth": 1 }));
    reply["declaration"].as_str().unwrap().to_owned()
}

#[test]
fn the_way_it_is_typed_makes_no_difference() {
    for typed in [
        FULL.to_owned(),
        format!("\u{feff}{}", FULL.replace('\n', "\r\n")),
        FULL.replace('\n', " // a comment; with \"marks\" }\r"),
        FULL.replace('\n', "\n\n\t").replace(' ', "\u{a0}"),
        FULL.replace(['\n', ' '], "").replace("2]", "2,]"),
        FULL.to_uppercase().replace("DOCUMENT-V1", "document-v1"),
        FULL.to_lowercase(),
    ] {
        assert_eq!(reported(&typed), FULL, "{typed}");
    }
}

#[test]
fn absent_keys_are_filled_from_the_other_rules() {
    let usual = "config {\n  rule = seven_bag();\n  start = boundary();\n  see = view(active=true, \
        next=5, hold=true, memory=history, reveal=supply, bag=known);\n  \
        hold = slot(initial=empty, used=false, allowed=true, deny=[]);\n}\n";
    for text in ["", "\u{feff}\r\n// nothing", "config {}", usual] {
        assert_eq!(reported(text), usual);
    }
    let mut client = opened(json!({ "rules": { "preview": 2, "hold": false } }));
    let text = client.ask(json!({ "type": "supply", "depth": 1 }))["declaration"].to_string();
    assert!(text.contains("next=2") && text.contains("hold = none();"), "{text}");
}

#[test]
fn each_mistake_has_its_reason_and_its_line() {
    let config = |keys: &str| format!("\u{feff}// first\r\nconfig {{\r\n{keys}\r\n}}");
    let source = |source: &str| format!("config {{ rule = from_source; }}\n\nsupply({source});");
    let two = state("IO", "end");
    for (text, reason, cause) in [
        (config("rule = from_source;"), "config_required", "supply(…)"),
        ("\n\nsupply(bag(\"I\"));".to_owned(), "config_required", "from_source"),
        (
            source("bag(\"I\")").replace("from_source", "seven_bag()"),
            "config_conflict",
            "from_source",
        ),
        (config("see = all(); SEE = all();"), "config_conflict", "see is set twice"),
        (config("see = view(next=1, next=1);"), "config_conflict", "next twice"),
        ("config {}\n\nconfig {}".to_owned(), "config_conflict", "config is given twice"),
        (
            config("see = view(active=false); hold = slot(empty, deny=[\"T\"]);"),
            "config_conflict",
            "deny",
        ),
        (config("colour = red;"), "unknown_config_key", "colour"),
        (config("see = see-7;"), "invalid_setting", "ambiguous"),
        ("\n\nsee-7;".to_owned(), "invalid_setting", "ambiguous"),
        (config("see = view(memory=long);"), "invalid_setting", "history or current"),
        (config("see = view(next=2, true);"), "invalid_setting", "go first"),
        (config("see = view(depth=2);"), "invalid_setting", "no argument"),
        (config("rule = seven_bag(7);"), "invalid_setting", "no arguments"),
        (config("see = all()"), "invalid_setting", "expected \";\""),
        (config("start = remainder(\"SZ);"), "invalid_setting", "closing quote"),
        (config("start = remainder(“SZ”);"), "invalid_setting", "“SZ”"),
        (source("bag(\"\")"), "invalid_setting", "at least one"),
        (config("start = remainder(\"SS\");"), "invalid_seven_bag_remainder", "once"),
        (source("bag(\"IO\", weights=[1])"), "weight_count", "2 and not 1"),
        (source("pool(\"IO\", weights=[1, 0])"), "invalid_weight", "from 1"),
        (source("pool(\"IO\", weights=[-1, 1.5])"), "invalid_weight", "from 1"),
        (config("hold = slot(used=true);"), "hold_initial_required", "initial"),
        (config("hold = slot(initial=token(\"T\"));"), "origin_required", "origin"),
        (config(&two.replace("11", "10")), "duplicate_origin", "10"),
        (config(&format!("{two} hold = slot(token(\"O\", 11));")), "duplicate_origin", "11"),
        (config(&two.replace("= 0", "= 2")), "invalid_cursor", "0 to"),
        (config("cursor = 0; tail = end;"), "state_required", "active or queue"),
        (config("see = view(next=257);"), "view_limit", "256"),
        (source("take(99999999999999999999999, bag(\"I\"))"), "draw_limit", "256"),
        (source(&format!("queue(\"{}\")", "I".repeat(257))), "draw_limit", "256"),
        (config(&state(&"I".repeat(258), "end")), "draw_limit", "256"),
        (config(&state("IOI", "end")), "illegal_supply", "piece 3"),
        (config(&format!("start = remainder(\"SZ\"); {two}")), "illegal_supply", "piece 1"),
        (source("bag(\"IOX\")"), "unsupported_feature", "custom kinds"),
        (source("P3P3"), "unsupported_feature", "p3p3"),
        (source("shuffle(\"IO\")"), "unsupported_feature", "shuffle"),
        ("\n\nsolve(4);".to_owned(), "unsupported_feature", "solve"),
        (config(&format!("see = {}", "[".repeat(60_000))), "invalid_setting", "nested"),
        (source(&"take(1, ".repeat(5_000)), "invalid_setting", "nested"),
    ] {
        let reply = try_open(json!({ "rules": { "supply": text } }));
        let message = reply["message"].as_str().unwrap_or_default();
        assert_eq!(refusal(&reply), format!("spec {reason} spec.rules.supply"), "{text}");
        assert!(message.starts_with("supply, line 3: ") && message.contains(cause), "{message}");
    }
    let reply = try_open(json!({ "rules": { "supply": "(".repeat(3_000_000) } }));
    assert!(reply["message"].as_str().unwrap().contains("at most 65536 bytes"));
}

#[test]
fn a_mangled_declaration_is_refused_or_can_be_played() {
    let mut accepted = 0;
    let others = [
        r#"config { rule = from_source; see = all(); hold = none(); } supply(queue("IOT"));"#,
        "config { start = boundary(); see = view(next=1, reveal=host, bag=hidden); }",
    ];
    for mut rng in rounds(4000) {
        let text = mangled(&[FULL, FULL, others[0], others[1]], &mut rng);
        if let Ok(contract) = Contract::resolve(&text, Options::default()) {
            assert_eq!(reported(&contract.report()), reported(&text));
            let mut client = opened(json!({ "agents": ["gated:1"], "rules": { "supply": text } }));
            client.ask(json!({ "type": "step", "count": 2 }));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
