//! Comparisons across threads and servers.

use std::process::{Command, Stdio};

use grounded_decision_tests::{Server, binary, eventually};
use serde_json::{Value, json};

fn spec() -> Value {
    json!({ "game": "connect4", "agents": ["gated:4", "search:3"], "games": 100 })
}

fn request(games: impl IntoIterator<Item = usize>, results: &Value) -> Value {
    json!({ "type": "compare", "spec": spec(), "games": Vec::from_iter(games), "results": results })
}

fn table_on_one_thread() -> String {
    Server::start(&["--threads", "1"]).connect().ask(request(0..100, &json!([])))["table"]
        .to_string()
}

#[test]
fn shuffled_requests_and_traded_results_give_the_same_table() {
    let (expected, none) = (table_on_one_thread(), json!([]));
    let [mut doomed, survivor] = [(); 2].map(|()| Server::start(&["--threads", "3"]));
    let (mut first, mut second) = (doomed.connect(), survivor.connect());
    let shuffled = |part: usize| (10 * part..10 * part + 10).map(|place| place * 37 % 100);
    let mut traded = none.clone();
    for part in 0..3 {
        traded = first.ask(request(shuffled(2 * part), &traded))["games"].take();
        traded = second.ask(request(shuffled(2 * part + 1), &traded))["games"].take();
    }
    first.send(request(shuffled(6), &traded));
    doomed.process.kill().unwrap();
    let tables: Vec<_> = (6..10)
        .map(|part| second.ask(request(shuffled(part), &none))["table"].to_string())
        .collect();
    assert_eq!(tables[3], expected);
}

#[test]
fn the_command_spreads_games_over_servers_and_outlives_one() {
    let [mut doomed, survivor] = [(); 2].map(|()| Server::start(&["--threads", "1"]));
    let servers = format!("{},http://{}", doomed.url(), survivor.address);
    let arguments =
        ["compare", "connect4", "--agents", "gated:4,search:3", "--json", "--servers", &servers];
    let command = || {
        Command::new(binary())
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let running = command();
    eventually(|| doomed.metric("grounded_job_seconds_total") > 0.0);
    doomed.process.kill().unwrap();
    let output = running.wait_with_output().unwrap();
    assert!(
        output.status.success() && String::from_utf8(output.stderr).unwrap().contains("dropping")
    );
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["table"].to_string(),
        table_on_one_thread()
    );

    drop(survivor);
    assert_eq!(command().wait_with_output().unwrap().status.code(), Some(1));
}

#[test]
fn one_comparison_takes_every_core_and_a_cancel_frees_them() {
    let server = Server::start(&["--threads", "3"]);
    let mut client = server.connect();
    let spec = json!({ "game": "connect4", "agents": ["search:9"], "size": "9x9" });
    client.send(json!({ "type": "compare", "id": 1, "spec": spec, "games": Vec::from_iter(0..100), "stream": true }));
    eventually(|| server.metric("grounded_jobs") == 3.0);
    assert_eq!(client.ask(json!({ "type": "cancel", "target": 1 }))["found"], true);
    let reply = client.receive();
    assert_eq!(
        (&reply["stopped"], &reply["games"], server.metric("grounded_jobs")),
        (&json!("cancelled"), &json!([]), 0.0)
    );
}
