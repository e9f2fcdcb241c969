//! Derives the schema from the protocol's types.

use grounded_decision_protocol::{Id, Lesson, Reply, Request, VERSION};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

/// Which way a message travels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Request,
    Reply,
}

/// The schema of every message, in draft 2020-12.
pub fn generate() -> Value {
    let (mut requests, mut replies) = (side(Side::Request), side(Side::Reply));
    // A type that travels both ways is closed in a request and open in a reply, so it needs two
    // names. The side where it is at home keeps the plain one.
    let differs =
        |name: &&String| replies.get(*name).is_some_and(|reply| *reply != requests[*name]);
    for name in requests.keys().filter(differs).cloned().collect::<Vec<_>>() {
        match &*name {
            "SessionSpec" => rename(&mut replies, &name, "Output"),
            _ => rename(&mut requests, &name, "Input"),
        }
    }
    let definitions: Map<_, _> = requests.into_iter().chain(replies).collect();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "grounded-decision protocol",
        "description": "Every message between a client and the server.",
        "version": VERSION,
        "oneOf": [{ "$ref": "#/$defs/Request" }, { "$ref": "#/$defs/Reply" }],
        "$defs": definitions,
    })
}

fn rename(definitions: &mut Map<String, Value>, name: &str, suffix: &str) {
    let moved = definitions.remove(name).expect("the name is defined");
    definitions.insert(format!("{name}{suffix}"), moved);
    let mut pending: Vec<&mut Value> = definitions.values_mut().collect();
    while let Some(value) = pending.pop() {
        if crate::referent(value) == Some(name) {
            value["$ref"] = format!("#/$defs/{name}{suffix}").into();
        }
        match value {
            Value::Object(fields) => pending.extend(fields.values_mut()),
            Value::Array(items) => pending.extend(items),
            _ => {}
        }
    }
}

/// One side's messages, their union, and all the types that they use.
fn side(side: Side) -> Map<String, Value> {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tidy));
    let (union, description, names, settings) = match side {
        Side::Request => {
            ("Request", "What a client sends.", Request::TYPES, settings.for_deserialize())
        }
        Side::Reply => ("Reply", "What the server sends.", Reply::TYPES, settings.for_serialize()),
    };
    let generator = &mut SchemaGenerator::new(settings);
    let members = match side {
        Side::Request => Request::schemas(generator),
        Side::Reply => Reply::schemas(generator),
    };
    if side == Side::Request {
        generator.subschema_for::<Lesson>();
    }
    let mut id = generator.subschema_for::<Option<Id>>();
    let about =
        if side == Side::Request { "Repeated in the reply." } else { "The request's, or null." };
    id.insert("description".into(), about.into());

    let mut definitions = generator.take_definitions(true);
    if side == Side::Reply {
        for definition in definitions.values_mut().filter_map(Value::as_object_mut) {
            definition
                .retain(|keyword, value| keyword != "additionalProperties" || *value != false);
        }
    }
    for (name, member) in names.iter().zip(&members) {
        let message =
            &mut definitions[crate::referent(member.as_value()).expect("messages are named")];
        message["properties"]["type"] = json!({ "type": "string", "const": name });
        message["properties"]["id"] = id.clone().into();
        let may_lack_id = side == Side::Request || Reply::PUSHED.contains(name);
        let shared = if may_lack_id { &["type"][..] } else { &["type", "id"] };
        let own = message["required"].as_array().cloned().unwrap_or_default();
        message["required"] = shared.iter().map(|&field| Value::from(field)).chain(own).collect();
    }
    definitions.insert(union.into(), json!({ "description": description, "oneOf": members }));
    definitions
}

/// Removes what Rust leaves in a schema: integer widths, wrapped comments, and enums split up by
/// whether their values have comments.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    let Some(Value::Array(members)) = schema.get("oneOf") else { return };
    let mut description =
        schema.get("description").and_then(Value::as_str).unwrap_or("").to_owned();
    let mut values = Vec::new();
    for member in members {
        match (&member["enum"], &member["const"], member["description"].as_str()) {
            (Value::Array(plain), ..) => values.extend_from_slice(plain),
            (_, Value::String(value), Some(meaning)) => {
                description += &format!(" `{value}`: {}", meaning.replace('\n', " "));
                values.push(value.as_str().into());
            }
            _ => return,
        }
    }
    *schema =
        schemars::json_schema!({ "description": description, "type": "string", "enum": values });
}
