//! `learn`, `runtime` and `monitor`, and the files that they read.

use serde_json::json;

use crate::Folder;

#[test]
fn a_csv_file_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let examples = json!([{ "score": 0.95, "correct": true }, { "score": 0.5, "correct": true }, { "score": -0.125, "correct": false }]);
    folder.write("request.json", json!({ "examples": examples, "risk": 0.9 }).to_string());
    let expected = folder.json("learn request.json");
    assert!(expected["threshold"].is_number());
    let utf16 = "\u{feff}score\tcorrect\r\n0.95\t1\r\n0.5\t1\r\n-0.125\t0\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let files = [
        b"score,correct\n0.95,1\n0.5,1\n-0.125,0".to_vec(),
        "\u{feff}Results, March\r\n\r\nID; Correct ;SCORE\r\n1;TRUE;0,95\r\n;;\r\n2;yes;50 %\r\n3;False;\u{2212}0,125\r\n\r\n".into(),
        b"note,score,correct,\r\"two\nlines\",\"0,95\",1.0,\rb,.5,Y,\rc,-1.25E-01,n,\r".to_vec(),
        utf16.collect(),
    ];
    for file in files {
        folder.write("data.csv", file);
        assert_eq!(folder.json("learn data.csv --risk 0.9"), expected);
    }
}

#[test]
fn a_file_that_could_be_misread_is_refused_with_its_line() {
    let folder = Folder::new();
    let cases = [
        ("learn --risk 0.1", "score,correct\n\n0.5,2\n", "line 3: correct takes 1 or 0"),
        ("learn --risk 0.1", "score,correct\r\n0.5,1\r\n,1\r\n", "line 3: score takes a number"),
        ("learn --risk 0.1", "score,correct\n\"1,234\",1\n", "line 2: score takes a number"),
        ("learn --risk 0.1", "score,correct\nNaN,1\n", "line 2"),
        (
            "learn --risk 0.1",
            "score,correct,note\n0.5,1,\"oops\n0.4,0,b\n",
            "line 2: a quote is never closed",
        ),
        ("learn --risk 0.1", "score,correct,Score\n", "two columns are named"),
        ("learn --risk 0.1", "p,ok\n0.5,1\n", "no row has a column named"),
        ("learn", "score,correct\n0.5,1\n", "--risk is required"),
        ("monitor --rate 0.1", "outcome\n0,5\n", "line 2: it has more cells"),
        (
            "monitor --rate 0.1 --column error",
            "Error\n0\n7\n",
            "line 3: error takes a number from 0 to 1",
        ),
        ("monitor", "{\"type\": \"learn\", \"rate\": 0.1}", "not monitor"),
        ("monitor --rate 0.1", "outcome\n", "no rows"),
        ("runtime", "{\"checks\": []}", "cases: this field is required"),
    ];
    for (line, contents, cause) in cases {
        folder.write("data", contents);
        let refused = folder.run(&format!("{line} data"));
        assert!(refused.code == 2 && refused.err.contains(cause), "{contents}: {}", refused.err);
    }
}

#[test]
fn users_text_stays_text_in_a_terminal() {
    let folder = Folder::new();
    let rule = json!({ "name": "a\u{1b}[2J\u{7}", "field": "b\r", "op": "==", "value": 1 });
    folder.write("request", json!({ "checks": [rule], "cases": [{ "proposal": {} }] }).to_string());
    let shown = folder.run("runtime request").out;
    assert!(
        shown.contains("abstain") && shown.contains("[2J") && !shown.contains(['\u{7}', '\r']),
        "{shown}"
    );
}
