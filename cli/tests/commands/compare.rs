//! `compare`: threads, resuming and stopping early.

use crate::Folder;

const LINE: &str = "compare connect4 --agents gated:2,greedy,random --games 41 --seed 3";

#[test]
fn the_table_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for line in [LINE, "compare connect4 --agents gated:2,greedy --sprt -5,20"] {
        let [one, many] =
            [1, 5].map(|threads| folder.run(&format!("{line} --threads {threads} --json")).out);
        assert_eq!(one, many);
    }
}

#[test]
fn a_sequential_test_stops_early() {
    let shown = Folder::new().run("compare tictactoe --agents random,gated --sprt 0,50").out;
    assert!(shown.contains(" of 100000 games") && shown.contains("H0 accepted"), "{shown}");
}

#[test]
fn a_run_resumes_from_its_results_even_after_half_a_line() {
    let folder = Folder::new();
    let (line, expected) = (format!("{LINE} --results games.jsonl"), folder.json(LINE));
    assert_eq!(folder.json(&line), expected);
    let whole = folder.read("games.jsonl");
    let first_lines = whole.lines().take(20).collect::<Vec<_>>().join("\r\n");
    for kept in [&whole[..5000], &format!("\u{feff}{first_lines}"), &whole] {
        folder.write("games.jsonl", kept);
        assert_eq!(folder.json(&line), expected);
        assert_eq!(folder.read("games.jsonl").lines().count(), 123);
    }
}

#[test]
fn a_file_of_anything_else_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.json("compare connect4 --agents gated:2,greedy,random --games 2 --results games.jsonl");
    for contents in [&*folder.read("games.jsonl"), "my only copy", "{\"notes\": ["] {
        folder.write("games.jsonl", contents);
        let refused = folder.run(&format!("{LINE} --results games.jsonl"));
        assert!(refused.code == 2 && refused.err.contains("line 1"), "{}", refused.err);
        assert_eq!(folder.read("games.jsonl"), contents);
    }
}
