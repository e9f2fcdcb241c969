//! Long work: cancelling it, limiting it, and keeping it out of other clients' way.

use std::io::ErrorKind;
use std::time::Duration;

use grounded_decision_tests::tungstenite::{Error, Message};
use grounded_decision_tests::{Server, eventually};
use serde_json::json;

#[test]
fn ping_and_cancel_overtake_work_and_reach_waiting_requests() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.start_endless_analysis();
    client.send(json!({ "type": "step", "id": 2, "count": 81 }));
    client.send(json!({ "type": "frame", "id": 3 }));
    assert_eq!(client.ask(json!({ "type": "ping", "id": 4 })), json!({ "type": "pong", "id": 4 }));
    for (target, found) in [(9, false), (2, true), (1, true)] {
        assert_eq!(client.ask(json!({ "type": "cancel", "target": target }))["found"], found);
    }
    let [analysis, step, frame] = [(); 3].map(|()| client.receive());
    assert_eq!((&analysis["id"], &analysis["stopped"]), (&json!(1), &json!("cancelled")));
    assert_eq!((&step["frames"], &step["stopped"]), (&json!([]), &json!("cancelled")));
    assert_eq!(frame["frames"][0]["index"], 0);
    assert_eq!(client.ask(json!({ "type": "cancel", "target": 1 }))["found"], false);
}

#[test]
fn a_stream_sends_slow_moves_as_they_are_made() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.open(json!({ "game": "connect4", "size": "9x9", "agents": ["search:7"] }));
    let first = client.ask(json!({ "type": "step", "id": 1, "count": 81, "stream": true }));
    assert_eq!((&first["partial"], first["frames"].as_array().unwrap().len()), (&json!(true), 1));
    client.send(json!({ "type": "cancel", "target": 1 }));
    let (mut told, mut stopped) = (1, None);
    while stopped.is_none() {
        let reply = client.receive();
        told += reply["frames"].as_array().map_or(0, Vec::len);
        stopped = reply.get("stopped").cloned();
    }
    assert_eq!(stopped.unwrap(), "cancelled");
    assert_eq!(client.ask(json!({ "type": "frame" }))["frames"][0]["index"], told);
}

#[test]
fn analyses_past_the_cap_neither_block_a_player_nor_outlive_their_connections() {
    let server = Server::start(&["--threads", "1"]);
    let mut analysts: Vec<_> = (0..7).map(|_| server.connect()).collect();
    analysts.iter_mut().for_each(|client| client.start_endless_analysis());
    eventually(|| server.metric("grounded_jobs") == 7.0);

    let spec = json!({ "game": "connect4", "agents": ["gated"], "seed": 5 });
    let play = |server: &Server| {
        let mut player = server.connect();
        player.open(spec.clone());
        player.ask(json!({ "type": "step", "count": 42 }))
    };
    assert_eq!(play(&server), play(&Server::start(&[])));

    drop(analysts);
    eventually(|| {
        ["grounded_jobs", "grounded_connections", "grounded_held_bytes"]
            .map(|name| server.metric(name))
            == [0.0; 3]
    });
}

#[test]
fn an_analysis_that_runs_out_of_time_is_refused() {
    let server = Server::start(&["--max-analyse-seconds", "1"]);
    let mut client = server.connect();
    client.start_endless_analysis();
    let reply = client.receive();
    assert_eq!((&reply["code"], &reply["reason"]), (&json!("limit"), &json!("analyse_seconds")));
    assert_eq!(client.ask(json!({ "type": "frame" }))["type"], "frames");
    assert_eq!(server.metric("grounded_errors_total{code=\"limit\"}"), 1.0);
}

#[test]
fn a_client_that_never_reads_is_stalled_and_loses_nothing() {
    let server = Server::start(&[]);
    let mut flooder = server.connect();
    flooder.0.get_ref().set_write_timeout(Some(Duration::from_secs(1))).unwrap();
    flooder.open(json!({ "game": "tictactoe" }));
    let request = Message::text(format!("{{\"type\":\"frame\"{:1000}}}", ""));
    let is_blocked =
        |sent| matches!(sent, Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock);
    let sent = (1..200_000)
        .find(|_| is_blocked(flooder.0.send(request.clone())))
        .expect("it is never slowed");
    assert!(server.metric("grounded_held_bytes") < 2e6);
    assert_eq!(server.connect().ask(json!({ "type": "ping" }))["type"], "pong");
    for answered in 1..=sent {
        if answered == sent {
            flooder.0.flush().unwrap();
        }
        assert!(flooder.read().into_text().unwrap().starts_with(r#"{"type":"frames""#));
    }
}
