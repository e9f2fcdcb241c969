//! Outside bots, here as shell scripts.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::Folder;

/// Plays the first legal move, after `on_turn` has had its say.
fn bot(on_turn: &str) -> String {
    format!(
        r#"while read -r line; do
  echo "$line" >> heard-$$
  case "$line" in *'"type":"turn"'*)
    {on_turn}
    move=${{line#*'"legal":["'}}; echo "${{move%%'"'*}}";;
  esac
done"#
    )
}

/// The bot's four games against `random`.
fn games(script: &str, options: &str) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("my bot.sh", script);
    let bot = r#"--agent "mine=cmd:sh 'my bot.sh'""#;
    folder.json(&format!("compare tictactoe {bot} --games 4 --threads 1 --results out {options}"));
    folder.read("out").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_bot_hears_start_turns_and_end_but_no_secret() {
    let folder = Folder::new();
    folder.write("bot.sh", bot(""));
    folder.json(
        "compare connect4 --agents 'cmd:sh bot.sh,greedy' --games 6 --threads 1 --results out",
    );
    let logs = std::fs::read_dir(folder.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let logs: Vec<_> = logs.filter(|name| name.starts_with("heard")).collect();
    assert_eq!(logs.len(), 2, "one process for each seat");

    let heard: Vec<Value> =
        folder.read(&logs[0]).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (start, turn, end) =
        (&heard[0], &heard[1], heard.iter().find(|line| line["type"] == "end").unwrap());
    let game: Value = serde_json::from_str(
        folder.read("out").lines().nth(start["seat"].as_u64().unwrap() as usize).unwrap(),
    )
    .unwrap();
    assert_eq!(
        (start["spec"].get("seed"), start["spec"].get("salt"), &start["spec"]["game"]),
        (None, None, &json!("connect4"))
    );
    assert!(start["seed"].is_u64() && start["seed"] != game["spec"]["seed"]);
    let moves = game["spec"]["moves"].as_array().unwrap();
    assert_eq!(
        (&turn["moves"], &turn["time_ms"]),
        (&json!(moves[..turn["index"].as_u64().unwrap() as usize]), &json!(10_000))
    );
    assert_eq!((&end["outcome"], &game["moves"]), (&game["outcome"], &json!(moves.len())));
}

#[test]
fn a_faulty_bot_loses_with_the_reason_and_the_run_goes_on() {
    let faults = [
        ("exit 3", "", "it ended (exit status: 3)"),
        ("sleep 600", "--move-time 0.2", "it did not answer within 0.2 s"),
        ("echo 5; continue", "", "cell 5 is taken"),
        ("echo I play 5, or rather 10", "", "is not a move"),
        ("yes | tr -d '\\n'", "", "too long"),
    ];
    for (fault, options, reason) in faults {
        for (seat, game) in
            games(&bot(fault), &format!("--agents random {options}")).iter().enumerate()
        {
            assert_eq!(game["outcome"]["winner"], 1 - seat % 2, "{game}");
            assert!(game["outcome"]["reason"].as_str().unwrap().contains(reason), "{game}");
        }
    }
}

#[test]
fn behind_the_gate_illegal_moves_are_replaced() {
    for (seat, game) in
        games(&bot("echo 5; continue"), "--agents gated:mine,random").iter().enumerate()
    {
        assert!(
            game["outcome"]["winner"] != 1 - seat % 2 && game["overrides"][seat % 2] != 0,
            "{game}"
        );
    }
}

#[test]
fn a_bot_may_exit_after_each_game() {
    let script = bot("").replace("  esac", "  *'\"type\":\"end\"'*) sleep 0.1; exit;;\n  esac");
    assert_eq!(games(&script, "--agents random"), games(&bot(""), "--agents random"));
}

#[test]
fn a_bot_that_cannot_start_stops_the_run() {
    let refused = Folder::new().run("compare tictactoe --agents cmd:./absent,random");
    assert!(
        refused.code == 2 && refused.err.contains("cannot run \"./absent\""),
        "{}",
        refused.err
    );
}

#[test]
fn a_gtp_engine_is_told_the_game_again_after_an_override() {
    let folder = Folder::new();
    folder.write("engine.sh", r#"while read -r line; do echo "$line" >> heard; case "$line" in genmove*) printf '= 2\n\n';; *) printf '=\n\n';; esac; done"#);
    let played = folder
        .run("play tictactoe --agents 'greedy,gated:gtp:sh engine.sh' --max-steps 4 --view json")
        .out;
    let moves: Vec<_> = played
        .lines()
        .filter_map(|line| {
            Some(
                serde_json::from_str::<Value>(line).ok()?["decision"]["notation"]
                    .as_str()?
                    .to_owned(),
            )
        })
        .collect();
    let setting_up = "boardsize 3\nclear_board\nplay B 5\n";
    assert_eq!(
        folder.read("heard"),
        format!(
            "{setting_up}genmove W\n{setting_up}play W {}\nplay B {}\ngenmove W\n",
            moves[1], moves[2]
        )
    );
}

#[test]
fn a_gtp_engine_is_told_the_komi_and_the_stones_that_start_the_game() {
    let folder = Folder::new();
    folder.write(
        "engine.sh",
        r#"while read -r line; do echo "$line" >> heard; printf '= pass\n\n'; done"#,
    );
    folder.run("play go --handicap 2 --komi 0.5 --agents 'greedy,gtp:sh engine.sh' --max-steps 1");
    assert_eq!(
        folder.read("heard"),
        "boardsize 9\nclear_board\nkomi 0.5\nplay B G7\nplay B C3\ngenmove W\n"
    );
}
