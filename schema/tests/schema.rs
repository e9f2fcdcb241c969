use grounded_decision_schema::{SCHEMA, Severity, changes, check_version, generate};
use serde_json::{Value, json};

use self::Severity::{Major, Minor};

const BASELINE: &str = include_str!("../protocol.baseline.schema.json");

#[test]
fn the_committed_schema_is_current() {
    let refresh = "cargo run -- schema > schema/protocol.schema.json";
    assert!(
        serde_json::from_str::<Value>(SCHEMA).ok() == Some(generate()),
        "it is stale: {refresh}"
    );
}

#[test]
fn the_version_covers_all_changes_since_the_baseline() {
    let baseline = serde_json::from_str(BASELINE).unwrap();
    assert!(jsonschema::draft202012::meta::is_valid(&baseline));
    check_version(&baseline, &generate()).unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn requests_are_closed_and_replies_are_open() {
    let validator = jsonschema::draft202012::new(&generate()).unwrap();
    assert!(validator.is_valid(&json!({ "type": "ping" })));
    assert!(validator.is_valid(&json!({ "type": "pong", "id": null, "extra": 1 })));
    assert!(!validator.is_valid(&json!({ "type": "ping", "extra": 1 })));
    assert!(!validator.is_valid(&json!({ "type": "pong" })));
}

fn sample() -> Value {
    let reference = |name: &str| json!({ "$ref": format!("#/$defs/{name}") });
    let record = json!({
        "description": "A record.",
        "type": "object",
        "properties": {
            "count": { "type": "integer", "minimum": 1, "maximum": 10, "default": 1 },
            "description": { "type": ["string", "null"] },
            "tags": { "type": "array", "items": { "type": "string", "enum": ["a", "b"] } },
            "both": { "anyOf": [reference("Both"), { "type": "null" }] },
        },
        "required": ["count"],
    });
    json!({ "version": "1.4.2", "$defs": {
        "Request": { "oneOf": [reference("Ask"), reference("Spare")] },
        "Reply": { "oneOf": [reference("Tell")] },
        "Ask": record,
        "Tell": record,
        "Both": { "type": "object", "properties": { "x": {}, "y": {} }, "required": ["x"] },
        "Spare": { "type": "object" },
    } })
}

/// The sample with one value under `$defs` set, or with null removed.
fn edited(path: &str, value: Value) -> Value {
    let (mut schema, (parent, key)) = (sample(), path.rsplit_once('/').unwrap());
    let parent = schema["$defs"].pointer_mut(parent).unwrap().as_object_mut().unwrap();
    match value {
        Value::Null => parent.remove(key),
        value => parent.insert(key.into(), value),
    };
    schema
}

macro_rules! rules {
    ($($name:ident: $path:literal = $value:tt => $severity:expr;)*) => {$(
        #[test]
        fn $name() {
            let found = changes(&sample(), &edited($path, json!($value)));
            assert_eq!(found.iter().map(|change| change.severity).max(), $severity, "{found:?}");
        }
    )*};
}

rules! {
    type_removed: "/Spare" = null => Some(Major);
    type_added: "/New" = {} => Some(Minor);
    property_removed: "/Tell/properties/tags" = null => Some(Major);
    property_named_like_a_keyword_removed: "/Ask/properties/description" = null => Some(Major);
    property_added: "/Ask/properties/new" = {} => Some(Minor);
    enum_value_removed: "/Tell/properties/tags/items/enum" = ["a"] => Some(Major);
    enum_value_added: "/Tell/properties/tags/items/enum" = ["a", "b", "c"] => Some(Minor);
    union_member_removed: "/Request/oneOf" = [{ "$ref": "#/$defs/Ask" }] => Some(Major);
    union_member_added: "/Reply/oneOf" = [{ "$ref": "#/$defs/Spare" }, { "$ref": "#/$defs/Tell" }] => Some(Minor);
    type_changed: "/Ask/properties/count/type" = "string" => Some(Major);
    item_type_changed: "/Tell/properties/tags/items/type" = "integer" => Some(Major);
    reply_made_nullable: "/Tell/properties/count/type" = ["integer", "null"] => Some(Major);
    default_changed: "/Ask/properties/count/default" = 2 => Some(Major);
    request_property_newly_required: "/Ask/required" = ["count", "tags"] => Some(Major);
    request_property_no_longer_required: "/Ask/required" = null => Some(Minor);
    reply_property_newly_required: "/Tell/required" = ["count", "tags"] => Some(Minor);
    reply_property_no_longer_required: "/Tell/required" = [] => Some(Major);
    shared_property_newly_required: "/Both/required" = ["x", "y"] => Some(Major);
    shared_property_no_longer_required: "/Both/required" = [] => Some(Major);
    request_minimum_raised: "/Ask/properties/count/minimum" = 2 => Some(Major);
    request_maximum_lowered: "/Ask/properties/count/maximum" = 9 => Some(Major);
    request_bound_added: "/Ask/properties/tags/maxItems" = 5 => Some(Major);
    request_closed: "/Ask/additionalProperties" = false => Some(Major);
    request_range_widened: "/Ask/properties/count/maximum" = 11 => Some(Minor);
    request_bound_removed: "/Ask/properties/count/minimum" = null => Some(Minor);
    reply_range_narrowed: "/Tell/properties/count/maximum" = 9 => Some(Minor);
    description_changed: "/Ask/description" = "Reworded." => None;
    description_added: "/Tell/properties/count/description" = "How many." => None;
    values_reordered: "/Tell/properties/tags/items/enum" = ["b", "a"] => None;
    types_reordered: "/Tell/properties/description/type" = ["null", "string"] => None;
}

#[test]
fn the_version_must_rise_as_far_as_the_change_needs_and_never_fall() {
    let versions = ["1.4.1", "1.4.2", "1.4.3", "1.5.0", "1.10.0", "2.0.0", "two"];
    let accepted = |mut schema: Value| {
        let mut passes = |version: &&str| {
            schema["version"] = json!(version);
            check_version(&sample(), &schema).is_ok()
        };
        versions.into_iter().filter(&mut passes).collect::<Vec<_>>()
    };
    assert_eq!(accepted(sample()), ["1.4.2", "1.4.3", "1.5.0", "1.10.0", "2.0.0"]);
    assert_eq!(accepted(edited("/New", json!({}))), ["1.5.0", "1.10.0", "2.0.0"]);
    assert_eq!(accepted(edited("/Spare", Value::Null)), ["2.0.0"]);
}
