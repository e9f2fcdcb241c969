//! The `supply` request, against worked examples and against counting every order of a bag.

use std::collections::BTreeMap;

use grounded_decision_engine::game::{Finding, Question};
use grounded_decision_engine::worker::Worker;
use serde_json::{Value, json};

use super::{declared, opened, part, position, session, state};
use crate::support::{Client, list, refusal};

fn odds(client: &mut Client, depth: usize) -> Value {
    client.ask(json!({ "type": "supply", "depth": depth }))["pieces"].take()
}

fn evenly(kinds: &str) -> Value {
    kinds.chars().map(|kind| (kind.to_string(), json!(format!("1/{}", kinds.len())))).collect()
}

fn sourced(keys: &str, source: &str) -> String {
    format!("config {{ rule = from_source; {keys} }} supply({source});")
}

#[test]
fn a_remainder_is_dealt_before_the_next_bag() {
    let rules =
        json!({ "supply": "config { start = remainder(\"SZ\", epoch=2); see = view(next=0); }" });
    let mut client = opened(json!({ "rules": rules, "position": ".......... active T" }));
    assert_eq!(odds(&mut client, 3), json!([evenly("SZ"), evenly("SZ"), evenly("IOTSZJL")]));
    client.submit("N1");
    let other = if part(&position(&mut client), "active") == "S" { "Z" } else { "S" };
    assert_eq!(odds(&mut client, 2), json!([{ other: "1" }, evenly("IOTSZJL")]));

    let mut game = session(json!({ "rules": rules, "moves": ["N1", "N1"] }));
    let stats = |index| game.frame(index, &mut Worker::patient()).unwrap().panel.stats.unwrap();
    assert_eq!(
        [0, 1, 2].map(stats).map(|stats| stats.get("bag").unwrap().to_string()),
        ["2", "2", "3"]
    );
}

#[test]
fn weights_count_in_a_bag_and_in_a_pool() {
    let (fresh, after_o) = (json!({ "I": "1/5", "O": "4/5" }), json!({ "I": "1/3", "O": "2/3" }));
    for (order, second) in [("bag", &after_o), ("pool", &fresh)] {
        let source = format!("{order}(\"IOO\", weights=[1,2,2])");
        let rules = json!({ "supply": sourced("", &source), "preview": 0 });
        let mut client = opened(json!({ "rules": rules, "position": ".......... active T" }));
        assert_eq!(odds(&mut client, 1)[0], fresh);
        let keys = format!("see = view(next=0); {}", state("O", "pending"));
        assert_eq!(odds(&mut declared(&sourced(&keys, &source)), 1)[0], *second);

        let first = |seed| session(json!({ "rules": rules, "seed": seed })).position(0);
        let count = (0..2000).filter(|&seed| part(&first(seed), "active") == "I").count();
        assert!((340..460).contains(&count), "{count}");
    }
}

#[test]
fn six_pieces_tell_the_seventh_only_if_the_bag_is_known() {
    let seventh = |bag| {
        let keys = format!("see = view(bag={bag}); {}", state("IOTSZJ", "pending"));
        odds(&mut declared(&format!("config {{ {keys} }}")), 6)[5].take()
    };
    assert_eq!(seventh("known"), json!({ "L": "1" }));
    let expected = json!({
        "I": "23/156", "O": "31/312", "T": "1/12", "S": "23/312", "Z": "5/78", "J": "5/104", "L": "151/312"
    });
    assert_eq!(seventh("hidden"), expected);
}

#[test]
fn a_supply_that_ends_says_so() {
    let mut client = declared(&sourced("see = view(next=0);", "take(3, pool(\"SZ\"))"));
    assert_eq!(odds(&mut client, 3), json!([evenly("SZ"), evenly("SZ"), { "ended": "1" }]));
    let mut client = declared(&sourced("see = view(next=1);", "queue(\"IOT\")"));
    assert_eq!(odds(&mut client, 3), json!([{ "O": "1" }, { "T": "1" }, { "ended": "1" }]));
}

#[test]
fn odds_that_are_too_costly_are_refused() {
    let heavy =
        "bag(\"IOTSZJLIO\", weights=[999983, 99991, 9973, 997, 97, 7, 524287, 8191, 65537])";
    for source in ["bag(\"IOTSZJLIOTSZJLIOT\")", heavy] {
        let mut client = declared(&sourced("see = view(next=0);", source));
        let reply = client.try_ask(json!({ "type": "supply", "depth": 14 }));
        assert_eq!(refusal(&reply), "session unsupported_state");
    }
    odds(&mut declared(&sourced("see = view(bag=hidden);", "bag(\"IOTSZJLIOTSZJLIO\")")), 14);
}

const BAG: [(char, f64); 4] = [('I', 1.0), ('O', 2.0), ('O', 3.0), ('T', 1.0)];

/// The chance that draws from [`BAG`], with these tokens left, fit a pattern in which `?` is any.
fn chance(left: &[(char, f64)], pattern: &[char]) -> f64 {
    let Some((&wanted, rest)) = pattern.split_first() else { return 1.0 };
    let left = if left.is_empty() { &BAG } else { left };
    let total: f64 = left.iter().map(|token| token.1).sum();
    let fitting = (0..left.len()).filter(|&place| wanted == '?' || wanted == left[place].0);
    let after = |place: usize| chance(&[&left[..place], &left[place + 1..]].concat(), rest);
    fitting.map(|place| left[place].1 / total * after(place)).sum()
}

#[test]
fn odds_match_a_sum_over_every_order_of_the_bag() {
    for (seed, bag, memory) in
        (0..24).map(|n| (n, ["known", "hidden"][n % 2], ["history", "current"][n / 2 % 2]))
    {
        let keys = format!("see = view(next=1, bag={bag}, memory={memory});");
        let supply = sourced(&keys, "bag(\"IOOT\", weights=[1, 2, 3, 1])");
        let (mut client, mut past) =
            (opened(json!({ "seed": seed, "rules": { "supply": supply } })), String::new());
        for _ in 0..5 {
            let now = position(&mut client);
            let seen = format!("{past}{}{}", part(&now, "active"), part(&now, "next"));
            let weigh = |tail: &str| -> f64 {
                let pattern = |offset| {
                    format!("{}{seen}{tail}", "?".repeat(offset)).chars().collect::<Vec<_>>()
                };
                (0..if bag == "known" { 1 } else { 4 })
                    .map(|offset| chance(&BAG, &pattern(offset)))
                    .sum()
            };
            for (skipped, told) in list(&odds(&mut client, 4))[1..].iter().enumerate() {
                for kind in ["I", "O", "T"] {
                    let fraction = told[kind].as_str().unwrap_or("0");
                    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
                    let told = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
                    let expected = weigh(&format!("{}{kind}", "?".repeat(skipped))) / weigh("");
                    assert!((told - expected).abs() < 1e-9, "{bag} {memory} {seen} {kind}");
                }
            }
            past += if memory == "history" { part(&now, "active") } else { "?" };
            client.submit("N1");
        }
    }
}

#[test]
fn a_long_history_reveals_a_hidden_bag() {
    let [known, hidden] = ["known", "hidden"].map(|bag| {
        let supply = format!("config {{ see = view(bag={bag}); }}");
        let mut game = session(json!({ "agents": ["search:1"], "rules": { "supply": supply } }));
        let odds_later = |_| -> Vec<BTreeMap<_, _>> {
            game.step(3, &mut Worker::patient()).unwrap();
            let answer = game.answer(Question::Supply { depth: 14 }, &mut Worker::patient());
            let Finding::Supply { pieces, .. } = answer.unwrap() else { panic!("no supply") };
            pieces
        };
        (0..100).map(odds_later).collect::<Vec<_>>()
    });
    assert!(known[0] != hidden[0] && known[50..] == hidden[50..]);
}
