use grounded_decision_schema::{TOKENS, generate, tokens};
use serde_json::Value;

#[test]
fn the_committed_tokens_are_current() {
    let refresh = "cargo run -- schema --tokens > schema/tokens.json";
    assert!(
        serde_json::from_str::<Value>(TOKENS).ok() == Some(tokens()),
        "they are stale: {refresh}"
    );
}

/// As WCAG 2.2 defines it.
fn contrast(first: &Value, second: &Value) -> f64 {
    let [first, second] = [first, second].map(|colour| {
        let channel = |at: usize| {
            f64::from(u8::from_str_radix(&colour.as_str().unwrap()[at..at + 2], 16).unwrap())
                / 255.0
        };
        let [r, g, b] = [1, 3, 5]
            .map(channel)
            .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    });
    first.max(second) / first.min(second)
}

#[test]
fn every_kind_and_overlay_has_a_glyph_and_stands_out_in_both_themes() {
    // The lightest grey that is known to reach 4.5 on white.
    assert_eq!((contrast(&"#767676".into(), &"#ffffff".into()) * 100.0).round(), 454.0);
    let (tokens, schema) = (tokens(), generate());
    for theme in ["dark", "light"].map(|name| &tokens["themes"][name]) {
        let mut foregrounds = Vec::from_iter(theme["clues"].as_array().unwrap());
        foregrounds.extend(
            theme["gradients"]
                .as_object()
                .unwrap()
                .values()
                .flat_map(|stops| stops.as_array().unwrap()),
        );
        for (definition, glyphs, colours) in
            [("CellKind", "cells", "cells"), ("Overlay", "overlays", "marks")]
        {
            for name in schema["$defs"][definition]["enum"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(Value::as_str)
            {
                assert!(
                    tokens["glyphs"][glyphs][name].is_string() && theme[glyphs][name].is_string(),
                    "{name}"
                );
                foregrounds.push(&theme[colours][name]);
            }
        }
        foregrounds
            .iter()
            .for_each(|colour| assert!(contrast(colour, &theme["board"]) >= 3.0, "{colour}"));
    }
}
