//! Every option that the catalogue offers, at its limits and past them.

use serde_json::{Value, json};

use super::{games, line_ups, offered_specs, with};
use crate::support::{Client, list};

/// The whole numbers just outside a span.
fn neighbours(span: &Value) -> impl Iterator<Item = i64> {
    let [least, most] = ["minimum", "maximum"].map(|end| span[end].as_i64());
    least.map(|least| least - 1).into_iter().chain(most.map(|most| most + 1))
}

/// Settings just past each limit and far past it, each with the field that is to blame.
fn refused_settings(game: &Value) -> Vec<(Value, String)> {
    let mut sizes = Vec::from(["0x0", "-1x-1", "257x257", "4294967304x8"].map(String::from));
    for rule in list(&game["size_offers"]).iter().take(1).map(|offer| &offer["rule"]) {
        let (width, height) = (&rule["width"], &rule["height"]);
        sizes.extend(neighbours(width).map(|width| format!("{width}x{}", height["minimum"])));
        sizes.extend(neighbours(height).map(|height| format!("{}x{height}", width["minimum"])));
    }
    let mut refused =
        Vec::from_iter(sizes.iter().map(|size| (json!({ "size": size }), "size".to_owned())));
    for rule in list(&game["rules"]).iter().filter(|rule| rule["kind"] != "text") {
        let name = rule["name"].as_str().unwrap();
        let near = neighbours(&rule["span"]).filter(|&int| int != 0 || rule["zero_is_off"] != true);
        let far = [json!(-1), json!((1_i64 << 32) + 2), json!(2.5), json!("nonsense")];
        let setting = |value| (json!({ "rules": { name: value } }), format!("rules.{name}"));
        refused.extend(near.map(Value::from).chain(far).map(setting));
    }
    for world in list(&game["worlds"]).iter().map(|world| world["name"].as_str().unwrap()) {
        let setting = |share| (json!({ "world": format!("{world}:{share}") }), "world".to_owned());
        refused.extend(["-0.1", "1.01", "nan"].map(setting));
    }
    refused
}

#[test]
fn settings_past_the_offer_are_refused() {
    for game in games() {
        for (setting, field) in refused_settings(&game) {
            let spec = with(&setting, json!({ "game": game["name"] }));
            let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec }));
            let expected = (&json!("spec"), &json!(format!("spec.{field}")));
            assert_eq!((&reply["code"], &reply["path"]), expected, "{spec}");
        }
    }
}

#[test]
fn every_agent_plays_and_analysis_answers_under_every_setting() {
    for game in games() {
        for setting in offered_specs(&game) {
            let mut client = Client::lean();
            for line_up in line_ups(&game) {
                let spec = with(&line_up, setting.clone());
                let opened = client.try_ask(json!({ "type": "open", "spec": spec }));
                if opened["reason"] != "unforeseeable" {
                    assert_eq!(opened["type"], "turns", "{spec} got {opened}");
                    let stepped = client.try_ask(json!({ "type": "step", "count": 2 }));
                    assert_eq!(stepped["type"], "turns", "{spec} got {stepped}");
                }
            }
            let analysed = client.try_ask(json!({ "type": "analyse", "moves": false }));
            assert_eq!(analysed["type"], "analysis", "{setting} got {analysed}");
        }
    }
}
