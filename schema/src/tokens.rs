//! The design tokens: the palette as JSON, with a light theme that is derived from the dark one.

use grounded_decision_protocol::{CellKind, Overlay};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::palette::{self, BOARD, CLUES, Colour, MATERIALS};

const LIGHT_BOARD: Colour = Colour::hex(0xf6f4ef);
/// WCAG 2.2's least contrast for graphics.
const LEAST_CONTRAST: f64 = 3.0;

/// The tokens document.
pub fn tokens() -> Value {
    let glyphs = json!({
        "cells": by_name(|kind| palette::cell(kind).0.to_string()),
        "overlays": by_name(|overlay| String::from_iter(palette::overlay(overlay).signs)),
    });
    let dark = theme(BOARD, |colour| colour, |colour| colour);
    json!({ "glyphs": glyphs, "themes": { "dark": dark, "light": theme(LIGHT_BOARD, darkened, lightened) } })
}

fn theme(
    board: Colour,
    foreground: fn(Colour) -> Colour,
    background: fn(Colour) -> Colour,
) -> Value {
    let all =
        |colours: &[Colour]| Vec::from_iter(colours.iter().map(|&colour| css(foreground(colour))));
    let material = |(name, colour): (&str, Colour)| {
        // Wood and stones are the same in any light.
        let is_surface = ["covered", "revealed"].contains(&name);
        (name.to_owned(), css(if is_surface { background(colour) } else { colour }).into())
    };
    json!({
        "board": css(board),
        "cells": by_name(|kind| css(foreground(palette::cell(kind).1))),
        "overlays": by_name(|overlay| css(background(palette::overlay(overlay).background))),
        "marks": by_name(|overlay: Overlay| css(foreground(palette::overlay(overlay).outline))),
        "gradients": {
            "snake_body": all(palette::gradient(CellKind::SnakeBody)),
            "tile": all(palette::gradient(CellKind::Tile)),
            "brick": all(palette::gradient(CellKind::Brick)),
        },
        "clues": all(&CLUES),
        "materials": Map::from_iter(MATERIALS.map(material)),
    })
}

/// An entry for each value of one of the protocol's enums.
fn by_name<T: JsonSchema + DeserializeOwned>(entry: impl Fn(T) -> String) -> Map<String, Value> {
    let names = crate::generate()["$defs"][&*T::schema_name()]["enum"].take();
    let names = names.as_array().into_iter().flatten();
    let named =
        |name: &Value| Some((name.as_str()?.to_owned(), entry(T::deserialize(name).ok()?).into()));
    names.filter_map(named).collect()
}

fn css(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn luminance(Colour(channels): Colour) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    channels
        .map(linear)
        .iter()
        .zip([0.2126, 0.7152, 0.0722])
        .map(|(light, weight)| light * weight)
        .sum()
}

/// With just enough black to stand out on the light board.
fn darkened(colour: Colour) -> Colour {
    let stands_out = |&dark: &Colour| {
        (luminance(LIGHT_BOARD) + 0.05) / (luminance(dark) + 0.05) >= LEAST_CONTRAST
    };
    let black = Colour::hex(0);
    (0..20).map(|step| colour.mix(black, f64::from(step) / 20.0)).find(stands_out).unwrap_or(black)
}

/// As far from the light board as it was from the dark one, so that a faint one stays faint.
fn lightened(colour: Colour) -> Colour {
    let strength = (luminance(colour) - luminance(BOARD)).max(0.0).sqrt();
    LIGHT_BOARD.mix(colour, 0.04 + 1.2 * strength)
}
