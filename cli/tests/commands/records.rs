//! `import`, `export`, and audits of PDN and SGF files.

use serde_json::{Value, json};

use crate::{Folder, json_lines, run};

/// The second game's third move is illegal.
const PDN: &str = "\
[Black \"North\"]\n[White \"South\"]\n1. 11-15 24-19 2. 15x24 28x19 *\n
[Black \"East\"]\n1. 11-15 24-19 2. 9-13 *\n
[Black \"South\"]\n[White \"North\"]\n1. 9-14 *\n";

fn moves(imported: &Value) -> Value {
    imported["games"].as_array().unwrap().iter().map(|game| game["spec"]["moves"].clone()).collect()
}

#[test]
fn a_broken_game_is_named_and_the_others_are_read() {
    let folder = Folder::new();
    folder.write("match.txt", PDN);
    let imported = folder.json("import match.txt");
    assert_eq!(moves(&imported), json!([["11-15", "24-19", "15x24", "28x19"], null, ["9-14"]]));
    let request = json!({ "type": "import", "text": PDN }).to_string();
    assert_eq!(json_lines(&run("serve --stdio", &request)), [imported]);

    let audited = folder.run("audit match.txt --player north --json");
    assert!(audited.err.contains("game 2") && audited.err.contains("9-13"), "{}", audited.err);
    let total = &json_lines(&audited)[0]["totals"][0];
    assert_eq!((&total["games"], &total["summary"]["decisions"]), (&json!(2), &json!(2)));
    assert_eq!(folder.json("audit match.txt --game 3")["info"]["agent"], "South");
}

#[test]
fn saved_games_go_out_and_come_back() {
    for (game, format, first) in
        [("checkers", "pdn", "Black"), ("go --size 5 --komi 0.5", "sgf", "PB")]
    {
        let folder = Folder::new();
        folder.json(&format!(
            "compare {game} --agents random,greedy --games 2 --save games --results results"
        ));
        assert_eq!(folder.run(&format!("export games -o all.{format}")).code, 0);
        assert_eq!(
            folder.run(&format!("export games -o all.{format}")).code,
            1,
            "it overwrote a file"
        );
        let imported = folder.json(&format!("import all.{format}"));
        for result in
            folder.read("results").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
        {
            let read = &imported["games"][result["index"].as_u64().unwrap() as usize];
            assert_eq!(read["spec"]["moves"].as_array().unwrap().len(), result["moves"]);
            assert_eq!(read["tags"][first], result["agents"][0]);
        }
        assert_eq!(
            folder.run(&format!("export all.{format}")).out,
            folder.read(&format!("all.{format}"))
        );
    }
}

#[test]
fn an_sgf_result_says_how_a_game_was_given_up() {
    let folder = Folder::new();
    folder.json("compare go --size 5 --agents cmd:true,random --games 2 --save games");
    let text = folder.run("export games").out;
    assert!(text.contains("RE[W+F]") && text.contains("RE[B+F]"), "{text}");
}

#[test]
fn a_session_exports_only_in_its_games_format() {
    let requests = [
        json!({ "type": "open", "spec": { "game": "go", "size": "7", "moves": ["d4"], "agents": ["you", "gated:2"] } }),
        json!({ "type": "export", "format": "pdn" }),
        json!({ "type": "export", "format": "sgf" }),
        json!({ "type": "import", "text": "Dear diary" }),
    ];
    let replies =
        json_lines(&run("serve --stdio", &requests.map(|request| format!("{request}\n")).concat()));
    assert_eq!(
        (&replies[1]["reason"], &replies[3]["reason"]),
        (&json!("bad_format"), &json!("bad_data"))
    );
    let text = replies[2]["text"].as_str().unwrap();
    assert!(
        ["SZ[7]", "PW[gated:2]", ";B[dd]"]
            .iter()
            .all(|part| text.replace("\\:", ":").contains(part)),
        "{text}"
    );
}
