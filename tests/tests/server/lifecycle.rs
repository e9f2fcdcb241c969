//! How connections, and the server, come to an end.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use grounded_decision_tests::tungstenite::Message;
use grounded_decision_tests::{PATIENCE, Server, eventually, signal};
use serde_json::json;

#[test]
fn a_signal_answers_work_in_hand_and_closes_with_1001() {
    for name in ["TERM", "INT"] {
        let mut server = Server::start(&[]);
        let (mut idle, mut busy, _unfinished) = (server.connect(), server.connect(), server.tcp());
        busy.start_endless_analysis();
        eventually(|| server.metric("grounded_jobs") == 1.0);
        // Nobody reads its log any more, which must not keep it from stopping.
        server.log = None;
        signal(&server.process, name);
        assert_eq!(busy.receive()["stopped"], "cancelled");
        assert_eq!((busy.close_code(), idle.close_code()), (1001, 1001));
        assert!(server.process.wait().unwrap().success());
    }
}

#[test]
fn a_clients_ping_and_close_are_each_echoed_once() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.0.send(Message::Ping("anyone?".into())).unwrap();
    assert_eq!(client.0.read().unwrap(), Message::Pong("anyone?".into()));
    client.0.close(None).unwrap();
    assert!(client.0.read().unwrap().is_close());
}

#[test]
fn pings_keep_a_thinking_client_and_a_silent_one_is_dropped() {
    let server = Server::start(&["--max-silence-seconds", "2"]);
    let (mut thinking, _silent) = (server.connect(), server.connect());
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(5) {
        assert!(thinking.0.read().unwrap().is_ping());
        thinking.0.flush().unwrap();
    }
    assert_eq!(thinking.ask(json!({ "type": "ping" }))["type"], "pong");
    eventually(|| {
        thinking.ask(json!({ "type": "ping" }));
        server.metric("grounded_connections") == 1.0
    });
}

#[test]
fn time_in_which_the_server_does_not_read_is_not_silence() {
    let server = Server::start(&["--max-silence-seconds", "1", "--max-analyse-seconds", "3"]);
    let mut client = server.connect();
    client.start_endless_analysis();
    client.send("{\"type\":\"hello\"}\n".repeat(5000));
    // Its pongs wait behind the backlog.
    assert_eq!(client.receive()["reason"], "analyse_seconds");
    assert_eq!(client.receive()["type"], "welcome");
}

#[test]
fn an_unfinished_handshake_is_dropped() {
    let server = Server::start(&["--max-handshake-seconds", "1"]);
    for sent in ["", "GET /ws HTTP/1.1\r\nHost: localhost\r\n"] {
        let mut stream = server.tcp();
        stream.write_all(sent.as_bytes()).unwrap();
        assert!(stream.read_to_end(&mut Vec::new()).is_ok(), "it was left open");
    }
}

#[test]
fn a_connection_past_the_limit_is_told_why() {
    let server = Server::start(&["--max-connections", "2"]);
    let admitted = [server.connect(), server.connect()];
    let mut late = server.connect();
    let reply = late.receive();
    assert_eq!((&reply["code"], &reply["reason"]), (&json!("limit"), &json!("connections")));
    assert_eq!(late.close_code(), 1013);
    assert_eq!((server.get("/healthz", &[]).0, server.get("/readyz", &[]).0), (200, 503));
    drop(admitted);
    eventually(|| server.get("/readyz", &[]).0 == 200);
}

#[test]
fn a_crowd_that_comes_while_the_server_is_busy_waits_to_be_accepted() {
    let server = Server::start(&[]);
    signal(&server.process, "STOP");
    for _ in 0..500 {
        TcpStream::connect_timeout(&server.address.parse().unwrap(), PATIENCE).unwrap();
    }
    signal(&server.process, "CONT");
    assert_eq!(server.get("/healthz", &[]).0, 200);
}
