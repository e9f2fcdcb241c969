//! `serve --stdio`.

use std::io::Write;
use std::process::{Command, Stdio};

use grounded_decision_tests::{Server, binary};
use serde_json::{Value, json};

fn converse(arguments: &[&str], input: &str) -> Vec<String> {
    let mut command = Command::new(binary());
    command.args(["serve", "--stdio"]).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn it_speaks_the_sockets_very_bytes_and_finishes_after_its_input_ends() {
    let open = json!({ "type": "open", "spec": { "game": "connect4", "agents": ["grounded:3", "gated"] } });
    let input =
        format!("\u{feff}{open}\r\n\r\nnonsense\n{}", json!({ "type": "step", "count": 42 }));
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.send(&input);
    let replies = [(); 3].map(|()| client.read().into_text().unwrap().to_string());
    assert_eq!(converse(&[], &input), replies);
}

#[test]
fn an_oversized_line_is_refused_and_the_next_one_runs() {
    let hello = |bytes: usize| format!("{:bytes$}\n", r#"{"type":"hello"}"#);
    let replies =
        converse(&["--max-request-bytes", "100"], &[100, 101, 1000, 16].map(hello).concat());
    let reasons =
        replies.iter().map(|reply| serde_json::from_str::<Value>(reply).unwrap()["reason"].take());
    assert_eq!(reasons.collect::<Value>(), json!([null, "request_bytes", "request_bytes", null]));
}
