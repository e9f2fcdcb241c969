//! Reading packages, and naming their mistakes.

use serde_json::json;

use super::{Game, WORKSHOP};

/// The first package in the manual.
fn manual_package() -> &'static str {
    let manual = include_str!("../../../../../docs/tabletop.md");
    manual.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap()
}

pub const ROADS: &str = r#"role: part
type: tile
id: road
size: [45, 45]
facing: [face, back]
---
role: surface
type: board
id: main
layout:
  - {route: /draw, facing: [back]}
  - route: /grid/:col/:row
    grid: {cols: 11, rows: 11, cell: [45, 45], origin: [0, 0]}
    facing: [face]
---
role: setup
id: standard
surfaces: [main]
zones:
  - {path: "/grid/*/*", accepts: [tile], max: 2}
place:
  - {path: /draw, part: road, count: 8, shuffle: true}
"#;

#[test]
fn a_grid_expands_to_positioned_paths() {
    let mut game = Game::open(ROADS);
    let stacks = game.table(None).stacks;
    let centre = stacks.iter().find(|stack| stack.path == "/grid/5/5").unwrap();
    assert_eq!((stacks.len(), centre.x.get(), centre.y.get()), (122, 225.0, 225.0));
    assert!(stacks[0].y.get() >= 11.0 * 45.0, "a route with no position is clear of the grid");
    assert_eq!(game.reason("move /draw /grid/11/0"), "unknown_path");
}

#[test]
fn each_mistake_is_named_by_document_line_and_key() {
    let twin = "role: part\ntype: tile\nid: river\n";
    let (with_twin, odd_twin) =
        (format!("true}}\n---\n{twin}"), format!("true}}\n---\n{twin}facing: [face]"));
    let mistakes = [
        ("[45, 45]\n", "45: 45\n", "bad_yaml", "1, line 4"),
        (
            "[face, back]",
            "&both [face, back]\nlabel: *both",
            "bad_yaml",
            "1, line 6, key \"label\"",
        ),
        ("id: road", "id: !include other.yaml", "bad_yaml", "1, line 3, key \"id\""),
        ("---\nrole: surface", "role: surface", "duplicate_key", "1, line 6, key \"role\""),
        ("role: surface", "role: board", "unknown_role", "2, line 7, key \"role\""),
        ("size:", "sise:", "unknown_key", "1, line 4, key \"sise\""),
        ("rows: 11", "roes: 11", "unknown_key", "2, line 13, key \"roes\""),
        ("type: tile\n", "", "missing_key", "1, line 1: the key \"type\""),
        ("[45, 45]\n", "[45, nan]\n", "bad_value", "1, line 4, key \"size\""),
        ("id: road", "id: road\ncolor: #fff", "bad_value", "1, line 4, key \"color\""),
        ("id: road", "id: road\nlabel: \"\\e[2J\"", "bad_value", "1, line 4, key \"label\""),
        ("[back]", "[upside]", "unknown_facing", "2, line 11, key \"facing\""),
        ("[back]", "[]", "empty_facing", "2, line 11, key \"facing\""),
        ("[main]", "[side]", "unknown_reference", "3, line 18, key \"surfaces\""),
        ("[tile]", "[tyle]", "unknown_reference", "3, line 20, key \"accepts\""),
        ("/grid/*/*", "/grid/*", "unknown_reference", "3, line 20, key \"path\""),
        ("path: /draw", "path: /deck", "unknown_reference", "3, line 22, key \"path\""),
        ("id: road", "id: [road, Road]", "duplicate_id", "1, line 3, key \"id\""),
        (
            "true}\n",
            "true}\n---\nrole: setup\nid: standard",
            "duplicate_id",
            "4, line 25, key \"id\"",
        ),
        ("route: /draw", "route: /grid/1/1", "duplicate_path", "2, line 12, key \"route\""),
        ("cols: 11, rows: 11", "cols: 64, rows: 64", "package_limit", "2, line 13, key \"grid\""),
        ("count: 8", "count: 4097", "package_limit", "3, line 22, key \"count\""),
        ("count: 8", "facing: face", "illegal_start", "3, line 22, key \"facing\""),
        ("max: 2", "min: 1", "illegal_start", "3, line 20, key \"min\""),
        ("path: /draw", "path: /grid/0/0", "illegal_start", "3, line 22, key \"count\""),
        ("true}\n", &odd_twin, "leaks_identity", "4, line 27, key \"facing\""),
    ];
    let by_id = (
        ROADS.replace("true}\n", &with_twin).replace("[tile]", "[road]"),
        "leaks_identity",
        "3, line 20",
    );
    let edited =
        mistakes.map(|(old, new, reason, place)| (ROADS.replacen(old, new, 1), reason, place));
    for (package, reason, place) in edited.into_iter().chain([by_id]) {
        let error = Game::try_open(&package, json!({})).err().expect(place);
        assert_eq!(
            (&*error.reason, error.path.as_deref()),
            (reason, Some("spec.rules.package")),
            "{error}"
        );
        assert!(error.message.contains(&format!("document {place}")), "{place}: {error}");
    }
}

#[test]
fn faults_of_the_whole_package_are_refused() {
    let long = format!("{ROADS}#{}", "-".repeat(256 << 10));
    let deep = format!("role: {}", "[".repeat(100_000));
    let no_setup = ROADS.split("role: setup").next().unwrap();
    let faults = [
        (&*long, "package_limit"),
        (&deep, "bad_yaml"),
        (no_setup, "no_setup"),
        ("game.yaml", "unknown_package"),
    ];
    for (package, reason) in faults {
        assert_eq!(Game::try_open(package, json!({})).err().unwrap().reason, reason);
    }
}

#[test]
fn parts_that_never_lie_hidden_may_differ() {
    let kings = "role: part\ntype: man\nid: king\nfacing: [standing]\n---\nrole: part\ntype: man\nid: pawn\nfacing: [face]\n---\n";
    Game::open(&format!("{kings}{}", ROADS.replace("[tile]", "[tile, king]")));
}

#[test]
fn a_package_reads_the_same_however_it_was_saved() {
    let saved = [
        ROADS.replace('\n', "\r\n"),
        ROADS.replace('\n', "\r"),
        ROADS.replace('\n', "  \n\n"),
        format!("\u{feff}---\n# Roads\n{ROADS}---\n"),
        ROADS.replace(' ', "\u{a0}"),
        ROADS.to_uppercase(),
    ];
    let clean = Game::open(ROADS).frame(Some(0));
    for package in saved {
        assert_eq!(Game::open(&package).frame(Some(0)), clean, "{package}");
    }
}

#[test]
fn the_rule_setup_picks_one_and_absent_seats_have_no_hands() {
    let package =
        format!("{WORKSHOP}---\nrole: setup\nid: Short\nplace: [{{path: /discard, part: 4}}]");
    let with_setup = |setup: &str| Game::try_open(&package, json!({ "rules": { "setup": setup } }));
    assert_eq!(with_setup("short").unwrap().ids(None, "/discard"), "4");
    assert_eq!(with_setup("long").err().unwrap().path.unwrap(), "spec.rules.setup");
    let mut game = Game::open(&package);
    assert_eq!(game.reason("move /draw /hand/3"), "unknown_path");
    assert_eq!(game.table(None).stacks.iter().map(|stack| stack.pieces.len()).sum::<usize>(), 8);
}

#[test]
fn the_bundled_deck_has_each_card_once() {
    let ids = Game::open(" Cards ").play("move /draw /discard 52").ids(None, "/discard");
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    let deck = ["S", "H", "D", "C"].map(|suit| ranks.map(|rank| format!("{rank}{suit}"))).concat();
    assert!(deck.iter().all(|card| ids.split(' ').any(|id| id == card)));
    assert_ne!(ids, deck.join(" "));
}

#[test]
fn the_manuals_package_can_be_played() {
    let mut game = Game::open(manual_package());
    game.play("move /draw /hand/0 2; move /bank /row/1; move /hand/0@0 /discard");
    assert!(!game.ids(None, "/discard").contains('?'));
}
