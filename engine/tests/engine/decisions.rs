//! `learn`, `runtime` and `monitor`.

use grounded_decision_engine::decisions::{learn, monitor};
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Example;
use grounded_decision_protocol::reply::Monitored;
use grounded_decision_protocol::request::{Learn, Monitor};
use serde_json::{Value, json};

use crate::support::{Client, list, rate, refusal, uniform};

/// The threshold learned from uniform scores, each wrong with the chance that `error` gives.
fn threshold(count: usize, error: fn(f64) -> f64, rng: &mut Rng) -> Option<f64> {
    let example = |_| {
        let score = uniform(rng);
        Example { score, correct: !rng.chance(error(score)) }
    };
    let request = Learn { examples: (0..count).map(example).collect(), risk: 0.1, confidence: 0.9 };
    learn(&request, &mut Worker::patient()).unwrap().threshold
}

#[test]
fn learn_breaks_its_promise_no_more_often_than_it_says() {
    // Above a threshold t, the first model errs at (1 - t) / 4, so the best threshold is 0.6.
    let sloped = |score| (1.0 - score) / 2.0;
    let broken = rate("learn too low on a slope, stated 0.1", 300, |rng| {
        threshold(2000, sloped, rng).is_some_and(|found| found < 0.6)
    });
    let fooled = rate("learn fooled by a flat 10.1%, stated 0.1", 300, |rng| {
        threshold(500, |_| 0.101, rng).is_some()
    });
    let useful = rate("learn within 0.15 of the best threshold", 300, |rng| {
        threshold(2000, sloped, rng).is_some_and(|found| found < 0.75)
    });
    assert!(broken <= 0.1 && fooled <= 0.1 && useful > 0.7);
}

#[test]
fn learn_says_how_many_more_examples_it_needs() {
    let ask = |count: usize, wrong: usize| {
        let examples: Vec<_> =
            (0..count).map(|place| json!({ "score": 0.5, "correct": place >= wrong })).collect();
        Client::new().ask(json!({ "type": "learn", "examples": examples, "risk": 0.05 }))
    };
    // The "rule of 59": 0.95 to that power is the first below 0.05.
    assert_eq!((&ask(59, 0)["threshold"], &ask(58, 0)["threshold"]), (&json!(0.5), &Value::Null));
    assert!(ask(20, 0)["explanation"].as_str().unwrap().contains("About 39 more"));
    assert!(ask(100, 20)["explanation"].as_str().unwrap().contains("would not help"));
    // A printed table's one-sided 95% limit for 1 in 100.
    assert_eq!(ask(100, 1)["bound"], 0.0466);
}

fn watch(count: usize, mut outcome: impl FnMut() -> f64) -> Monitored {
    let request = Monitor {
        outcomes: (0..count).map(|_| outcome()).collect(),
        rate: 0.1,
        alpha: 0.05,
        state: None,
    };
    monitor(&request, &mut Worker::patient()).unwrap()
}

#[test]
fn monitor_keeps_its_false_alarm_rate_and_is_quick() {
    let coin = |chance, count, rng: &mut Rng| watch(count, || f64::from(rng.chance(chance)));
    assert!(
        rate("monitor false alarms in 3000 outcomes, stated 0.05", 1500, |rng| coin(
            0.1, 3000, rng
        )
        .alarm_at
        .is_some())
            <= 0.055
    );
    assert!(
        rate("monitor false alarms on shares", 200, |rng| watch(1000, || uniform(rng) / 5.0)
            .alarm_at
            .is_some())
            <= 0.05
    );
    // No test can expect fewer than ln(20) / KL(0.2, 0.1) = 67 outcomes.
    let delay = (0..500)
        .map(|run| coin(0.2, 2000, &mut Rng::keyed(5, run)).alarm_at.unwrap())
        .sum::<usize>()
        / 500;
    println!("monitor's mean delay when the rate doubles: {delay}");
    assert!((67..135).contains(&delay));

    let ever_missed = rate("monitor's interval ever missing, stated 0.05", 200, |rng| {
        let mut state = None;
        (0..100).any(|_| {
            let outcomes = (0..5).map(|_| f64::from(rng.chance(0.3))).collect();
            let reply = monitor(
                &Monitor { outcomes, rate: 0.1, alpha: 0.05, state },
                &mut Worker::patient(),
            )
            .unwrap();
            state = Some(reply.state);
            !(reply.low.get()..=reply.high.get()).contains(&0.3)
        })
    });
    assert!(ever_missed <= 0.05);
}

#[test]
fn a_stream_in_pieces_is_the_stream_whole() {
    let (outcomes, mut client) =
        (Vec::from_iter((0..300).map(|place| uniform(&mut Rng::keyed(2, place)))), Client::new());
    let mut ask = |outcomes: &[f64], state: &Value| {
        client.ask(json!({ "type": "monitor", "outcomes": outcomes, "rate": 0.3, "state": state }))
    };
    let (whole, mut last, mut trace) =
        (ask(&outcomes, &Value::Null), ask(&[], &Value::Null), Vec::new());
    for piece in outcomes.chunks(17) {
        last = ask(piece, &last["state"]);
        trace.extend_from_slice(list(&last["trace"]));
    }
    last["trace"] = trace.into();
    assert!(last == whole && whole["alarm_at"].is_u64());
}

#[test]
fn runtime_acts_degrades_and_abstains() {
    let checks = json!([
        { "name": "funded", "field": "amount", "op": "<=", "fact": "balance" },
        { "name": "known", "field": "currency", "op": "in", "value": ["EUR", "USD"] },
        { "name": "not_a_test", "field": "test", "op": "!=", "value": true },
    ]);
    let pay = |amount: Value, currency: &str| json!({ "amount": amount, "currency": currency, "test": false });
    let facts = json!({ "balance": 10 });
    let cases = json!([
        { "proposal": pay(json!(10.0), "EUR"), "facts": facts },
        { "proposal": pay(json!(10.000001), "EUR"), "facts": facts, "fallbacks": [pay(json!(1), "eur"), pay(json!(2), "USD"), pay(json!(3), "USD")] },
        { "proposal": { "amount": "5", "test": 0 }, "facts": facts, "fallbacks": [pay(json!(11), "USD")] },
        { "proposal": pay(json!(1), "EUR") },
    ]);
    let reply = Client::new().ask(json!({ "type": "runtime", "checks": checks, "cases": cases }));
    let gist = |decision: &Value| {
        let passed: Value =
            list(&decision["checks"]).iter().map(|check| check["passed"].clone()).collect();
        json!([decision["verdict"], decision["action"]["amount"], passed, decision["lapse"] != ""])
    };
    let expected = json!([
        ["act", 10, [true, true, true], false],
        ["degrade", 2, [false, true, true], false],
        ["abstain", null, [false, false, false], true],
        ["abstain", null, [false, true, true], true],
    ]);
    assert_eq!(list(&reply["decisions"]).iter().map(gist).collect::<Value>(), expected);
    assert_eq!(
        reply["decisions"][1]["checks"][0]["explanation"],
        "amount is 10.000001, which is not at most 10 (balance)."
    );
    assert_eq!(reply["counters"], json!({ "moves": 4, "acts": 1, "overrides": 3, "ungated": 0 }));
}

#[test]
fn unusable_settings_and_data_are_named() {
    let rule = |mut rule: Value| {
        (rule["name"], rule["field"]) = (json!("n"), json!("f"));
        json!({ "type": "runtime", "checks": [rule], "cases": [] })
    };
    let state = |rate: f64, sum: f64| json!({ "rate": rate, "alpha": 0.05, "count": 3, "sum": sum, "alarm_at": null });
    let examples = json!([{ "score": 1, "correct": true }]);
    let cases = [
        (json!({ "type": "learn", "examples": [], "risk": 0.1 }), "examples"),
        (json!({ "type": "learn", "examples": examples, "risk": 5 }), "risk"),
        (
            json!({ "type": "learn", "examples": examples, "risk": 0.1, "confidence": 1 }),
            "confidence",
        ),
        (json!({ "type": "monitor", "outcomes": [0, 1.5], "rate": 0.1 }), "outcomes[1]"),
        (json!({ "type": "monitor", "outcomes": [], "rate": 0 }), "rate"),
        (
            json!({ "type": "monitor", "outcomes": [], "rate": 0.1, "state": state(0.2, 1.0) }),
            "state",
        ),
        (
            json!({ "type": "monitor", "outcomes": [], "rate": 0.1, "state": state(0.1, 4.0) }),
            "state",
        ),
        (json!({ "type": "runtime", "checks": [], "cases": [] }), "checks"),
        (rule(json!({ "op": "==" })), "checks[0].value"),
        (rule(json!({ "op": "==", "value": 1, "fact": "g" })), "checks[0].value"),
        (rule(json!({ "op": "in", "value": 1 })), "checks[0].value"),
        (rule(json!({ "op": "<", "value": "a" })), "checks[0].value"),
    ];
    for (request, path) in cases {
        assert_eq!(refusal(&Client::new().try_ask(request)), format!("spec bad_data {path}"));
    }
}
