//! The HTTP routes, and who may connect.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use grounded_decision_tests::tungstenite::client::{IntoClientRequest, client};
use grounded_decision_tests::{PATIENCE, Server, binary};
use serde_json::json;

#[test]
fn the_routes_answer_and_metrics_stay_on_their_own_port() {
    let server = Server::start(&[]);
    let paths = ["/", "/healthz", "/readyz", "/metrics", "/ws"];
    assert_eq!(paths.map(|path| server.get(path, &[]).0), [200, 200, 200, 404, 400]);
    let printed = Command::new(binary()).arg("schema").output().unwrap().stdout;
    assert!(server.get("/schema.json", &[]).1.as_bytes() == printed);
    server.connect().ask(json!({ "type": "describe" }));
    assert_eq!(server.metric("grounded_requests_total{type=\"describe\"}"), 1.0);
}

#[test]
fn a_foreign_page_cannot_connect() {
    let server = Server::start(&["--allow-origin", "https://friend.example"]);
    let connects = |origin: &str| {
        let mut request = server.url().into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        client(request, server.tcp()).is_ok()
    };
    let origins =
        ["http://localhost:5173", "https://friend.example", "https://stranger.example", "null"];
    assert_eq!(origins.map(connects), [true, true, false, false]);
}

#[test]
fn a_foreign_host_is_refused_until_it_is_named() {
    let mut command = Command::new(binary());
    let variables =
        [("GROUNDED_LISTEN", "127.0.0.1:0"), ("GROUNDED_PUBLIC_URL", "https://play.example/")];
    let server = Server::run(command.arg("serve").envs(variables));
    let (status, message) = server.get("/ws", &[("Host", "rebound.example:8787")]);
    assert!(status == 403 && message.contains("--public-url"), "{message}");
    assert_eq!(server.get("/healthz", &[("Host", "Play.example")]).0, 200);
}

#[test]
fn a_port_in_use_is_a_failure_that_names_it() {
    let server = Server::start(&[]);
    let output = Command::new(binary())
        .args(["serve", "--store", "memory", "--listen", &server.address])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains(&server.address));
}

#[test]
fn a_request_that_never_ends_is_dropped_on_either_port() {
    let server = Server::start(&["--max-handshake-seconds", "1"]);
    let begun = [&server.address, server.metrics_address.as_ref().unwrap()].map(|address| {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(b"GET /metrics HTTP/1.1\r\nHost: ").unwrap();
        stream
    });
    for mut stream in begun {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}
