//! Patches between arbitrary JSON values.

use grounded_decision_engine::rng::Rng;
use grounded_decision_protocol::Json;
use grounded_decision_protocol::patch::{Change, Operation, PatchError, diff};
use serde_json::{Map, Value, json};

use crate::support::list;

fn arbitrary(rng: &mut Rng, depth: usize) -> Value {
    const TEXTS: [&str; 9] = ["", "a", "b", "+", "0", "é😀", "\"\\", "\n", "],{"];
    let scalars = json!([
        null,
        true,
        false,
        0,
        1,
        1.0,
        -1,
        0.5,
        1e16,
        u64::MAX,
        i64::MIN,
        9007199254740991_i64
    ]);
    match rng.below(if depth == 0 { 3 } else { 6 }) {
        0 => rng.pick(list(&scalars)).clone(),
        1 => json!(rng.below(200) as i64 - 100),
        2 => json!(rng.pick(&TEXTS).repeat(1 + rng.below(12))),
        3 | 4 => (0..*rng.pick(&[0, 1, 3, 9, 20])).map(|_| arbitrary(rng, depth - 1)).collect(),
        _ => Map::from_iter(
            (0..rng.below(5)).map(|_| (rng.pick(&TEXTS).to_string(), arbitrary(rng, depth - 1))),
        )
        .into(),
    }
}

/// A relative of `value`, as one frame is of the next.
fn mutate(value: &mut Value, rng: &mut Rng) {
    match (rng.below(8), value) {
        (0, value) => *value = arbitrary(rng, 1),
        (1, Value::Array(items)) => items.insert(rng.below(items.len() + 1), arbitrary(rng, 1)),
        (2, Value::Array(items)) if !items.is_empty() => _ = items.remove(rng.below(items.len())),
        (3, Value::Array(items)) if !items.is_empty() => items.rotate_right(1),
        (_, Value::Array(items)) if !items.is_empty() => {
            let place = rng.below(items.len());
            mutate(&mut items[place], rng);
        }
        (_, Value::Object(fields)) => fields.values_mut().for_each(|field| mutate(field, rng)),
        (_, value) => *value = arbitrary(rng, 0),
    }
}

fn patch(old: &Value, new: &Value) -> Value {
    let (old, new, mut text) = (Json::of(old), Json::of(new), String::new());
    Change::write_all(&diff(old.root(), new.root()), &mut text);
    serde_json::from_str(&text).unwrap()
}

fn apply(mut value: Value, patch: Value) -> Result<Value, PatchError> {
    let operations: Vec<Operation> = serde_json::from_value(patch).unwrap();
    operations.into_iter().try_for_each(|operation| operation.apply(&mut value)).map(|()| value)
}

#[test]
fn patch_then_apply_is_the_identity() {
    let mut kinds = [0; 5];
    for case in 0..6000 {
        let rng = &mut Rng::keyed(6, case);
        let old = arbitrary(rng, 3);
        let mut new = if case % 4 == 0 { arbitrary(rng, 3) } else { old.clone() };
        (0..rng.below(6)).for_each(|_| mutate(&mut new, rng));
        let patch = patch(&old, &new);
        assert_eq!(list(&patch).is_empty(), old == new);
        for operation in list(&patch) {
            kinds[list(operation).len()] += 1;
            let inside = |other: &Value| {
                other[0] != operation[0] && list(&other[0]).starts_with(list(&operation[0]))
            };
            assert!(!list(&patch).iter().any(inside), "{patch}");
        }
        assert_eq!(apply(old.clone(), patch.clone()), Ok(new), "{old} {patch}");
    }
    assert!(kinds[2..].iter().all(|&count| count > 100), "sets, adds and splices: {kinds:?}");
}

#[test]
fn a_list_that_shifts_is_two_small_splices() {
    let body = |head: i32| json!({ "cells": Vec::from_iter((0..90).map(|back| json!({ "at": head - back }))) });
    assert_eq!(
        patch(&body(100), &body(101)),
        json!([[["cells"], 0, 0, [{ "at": 101 }]], [["cells"], 90, 1, []]])
    );
}

#[test]
fn an_operation_that_does_not_fit_is_refused() {
    use PatchError::{BadSplice, BadSum, Malformed, NoSuchPath, TooDeep};
    let cases = [
        (json!([["b"], 1]), NoSuchPath),
        (json!([["a", 1], 1]), NoSuchPath),
        (json!([["a", -1], 1]), NoSuchPath),
        (json!([["a", "0"], 1]), NoSuchPath),
        (json!([["a"], "+", 1]), BadSum),
        (json!([["a", 0], "+", i64::MAX]), BadSum),
        (json!([["a", 0], "+", 0.5]), Malformed),
        (json!([["a", 0], "-", 1]), Malformed),
        (json!([["a"], 1, 1, []]), BadSplice),
        (json!([["a"], 1, u64::MAX, []]), BadSplice),
        (json!([[], 0, 0, []]), BadSplice),
        (json!(["a", 1]), Malformed),
        (json!([vec![0; 129], 1]), TooDeep),
    ];
    for (operation, expected) in cases {
        assert_eq!(apply(json!({ "a": [1] }), json!([operation])), Err(expected), "{operation}");
    }
}
