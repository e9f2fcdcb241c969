//! `audit`, of new games and saved ones.

use serde_json::json;

use crate::{Folder, json_lines, run};

#[test]
fn the_command_prints_the_sockets_reply() {
    let spec = json!({ "session": { "game": "tictactoe", "agents": ["random", "gated"], "seed": 4 }, "seat": 1 });
    let reply =
        &json_lines(&run("serve --stdio", &json!({ "type": "audit", "spec": spec }).to_string()))
            [0];
    assert_eq!(
        &Folder::new().json("audit tictactoe --agents random,gated --seed 4 --seat 1"),
        reply
    );
}

#[test]
fn each_blunder_comes_with_a_command_that_opens_its_position() {
    let folder = Folder::new();
    folder.write("game.json", "\u{feff}{\r\n\"game\": \"connect4\", \"size\": \"5x4\", \"agents\": [\"you\", \"you\"],\r\n\"moves\": [\"3\", \"3\", \"2\", \"2\"]}");
    let shown = folder.run("audit game.json --seat 1").out;
    let command =
        shown.lines().rev().find_map(|line| line.strip_prefix("  grounded-decision ")).unwrap();
    assert_eq!(command, "play connect4 --size 5x4 --you-play O --position 332");
    assert!(folder.run(command).out.contains("·  X  X  ·  ·"));
}

#[test]
fn a_folder_is_totalled_by_player_with_the_gates_saves() {
    let folder = Folder::new();
    let table = folder
        .json("compare tictactoe --agents random,greedy,gated --games 200 --save games")["table"]
        .take();
    assert_eq!(std::fs::read_dir(folder.path("games")).unwrap().count(), 600);
    let row = |agent: &str| {
        table["rows"].as_array().unwrap().iter().find(|row| row["agent"] == agent).unwrap().clone()
    };

    let gated = folder.json("audit games --player GATED")["totals"][0].take();
    assert_eq!((&gated["games"], &gated["summary"]["blunders"]), (&json!(400), &json!(0)));
    assert!(
        gated["summary"]["saves"] == row("gated")["overrides"] && gated["summary"]["saves"] != 0
    );

    // Tic-tac-toe starts drawn, so every loss needs a blunder.
    let lost = folder.json("audit games --player random --lost");
    assert_eq!(lost["totals"][0]["games"], row("random")["losses"]);
    assert!(
        lost["audits"]
            .as_array()
            .unwrap()
            .iter()
            .all(|game| game["audit"]["summary"]["blunders"] != 0)
    );

    let refused = folder.run("audit games --player nobody");
    assert!(
        refused.code == 2 && refused.err.contains("gated, greedy or random"),
        "{}",
        refused.err
    );
}
