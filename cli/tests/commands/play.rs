//! `play`, `analyse`, `perft`, and what all commands share.

use serde_json::json;

use crate::{command, finish, json_lines, run};

#[test]
fn the_json_view_is_a_projection_of_the_sockets_frames() {
    let lines = json_lines(&run(
        "play connect4 --agents greedy,gated:3 --seed -15 --size 6x5 --view json",
        "",
    ));
    let spec =
        json!({ "game": "connect4", "agents": ["greedy", "gated:3"], "seed": -15, "size": "6x5" });
    let requests = format!(
        "{}\n{}\n",
        json!({ "type": "open", "spec": spec }),
        json!({ "type": "step", "count": 99 })
    );
    let frames = json_lines(&run("serve --stdio", &requests))[1]["frames"].take();
    let frames = frames.as_array().unwrap();

    let start = json!({ "type": "start", "game": "connect4", "players": ["X", "O"], "agents": spec["agents"], "world": null });
    let steps = frames.iter().enumerate().map(|(index, frame)| {
        json!({ "type": "step", "index": index, "decision": frame["decision"], "stats": frame["panel"]["stats"] })
    });
    let last = frames.last().unwrap();
    let overrides = &last["panel"]["counters"]["overrides"];
    let summary = json!({ "moves": frames.len(), "overrides": overrides, "cut_off": false, "outcome": last["outcome"] });
    let end = json!({ "type": "end", "summary": summary });
    assert_eq!(lines, [start].into_iter().chain(steps).chain([end]).collect::<Vec<_>>());
}

#[test]
fn a_person_can_play_err_and_take_back() {
    let typed = "\u{feff}5\r\n\r\n5\r\nten\r\nUNDO\r\n1\r\n4\r\nhint\r\n2\r\n5\r\n3";
    let played = run("play tictactoe --agents you,you --view quiet", typed);
    assert_eq!(
        (played.code, &*played.out),
        (0, "X wins with the top row (moves: 5, overrides: 0)\n")
    );
    for said in ["cell 5 is taken", "\"ten\" is not a move", "With best play X wins"] {
        assert!(played.err.contains(said), "{}", played.err);
    }
}

#[test]
fn an_override_is_drawn_with_its_evidence() {
    let drawn =
        run("play tictactoe --agents you,you --guarded --position X../.../...", "2\nquit\n").out;
    let expected = "\
1. O (you) plays 5 (centre) in place of 2 (top)  degrade
  ✓ legal: The rules allow the move.
  ✗ keeps_value: With best play O loses after this move, but draws after another.
   X !2! 3     X ━━━━━━────── 4 open lines
   4 >O< 6     O ━━━━━━━━──── 5 open lines
   7  8  9     empty 7
";
    assert!(drawn.contains(expected), "{drawn}");
}

#[test]
fn colour_obeys_the_environment() {
    let is_coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        finish(command("play tictactoe").envs(variables), "").out.contains('\u{1b}')
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured),
        [false, true, false]
    );
}

#[test]
fn a_bad_spec_exits_with_2_in_the_sockets_words() {
    let cases = [
        ("play chess", json!({ "game": "chess" })),
        ("play connect4 --agents clever", json!({ "game": "connect4", "agents": ["clever"] })),
        ("analyse connect4 --size 3x3", json!({ "game": "connect4", "size": "3x3" })),
        ("perft connect4 3 --position 8", json!({ "game": "connect4", "position": "8" })),
    ];
    for (line, spec) in cases {
        let refused = run(line, "");
        let reply = &json_lines(&run(
            "serve --stdio",
            &json!({ "type": "open", "spec": spec }).to_string(),
        ))[0];
        assert_eq!((refused.code, &*refused.out), (2, ""));
        assert_eq!(refused.err, format!("error: {}\n", reply["message"].as_str().unwrap()));
    }
}

#[test]
fn perft_counts_the_sequences() {
    // No game ends before its seventh move, and only 7 sequences would overfill a column by then.
    assert_eq!(run("perft connect4 7", "").out, format!("{}\n", 7_u32.pow(7) - 7));
    assert_eq!(run("perft tictactoe 3 --position X../.O./...", "").out, format!("{}\n", 7 * 6 * 5));
    assert_eq!(run("perft tictactoe 0", "").out, "1\n");
}

#[test]
fn analyse_prints_a_table_or_the_sockets_reply() {
    let table = run("analyse connect4 --position 445566 --effort EXACT --no-moves", "").out;
    assert!(table.contains("With best play X wins in 1 ply."), "{table}");
    let reply = &json_lines(&run("analyse tictactoe --moves 1 2 --json", ""))[0];
    assert_eq!((&reply["index"], &reply["analysis"]["value"]), (&json!(2), &json!(1)));
}

#[test]
fn the_catalogue_can_be_read() {
    assert!(run("play --list", "").out.contains("Connect Four"));
    assert!(run("play tictactoe --explain", "").out.contains("keeps_value"));
    assert!(run("completions bash", "").out.contains("--max-slots"));
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    for line in
        ["schema", "completions zsh", "play connect4", "play connect4 --view json", "play --list"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = finish(command(line).stdout(writer), "");
        assert_eq!((ended.code, &*ended.err), (0, ""), "{line}");
    }
}

#[test]
fn each_games_page_of_the_manual_is_current() {
    let catalogue =
        json_lines(&run("serve --stdio", r#"{"type":"describe"}"#))[0]["catalogue"].take();
    for game in catalogue["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        let line = format!("play {name} --explain --markdown");
        let page = std::fs::read_to_string(format!(
            "{}/../docs/games/{name}.md",
            env!("CARGO_MANIFEST_DIR")
        ));
        assert!(
            page.ok() == Some(run(&line, "").out),
            "it is stale: cargo run -- {line} > docs/games/{name}.md"
        );
    }
}
