//! Resident memory for one idle connection.

use grounded_decision_tests::{Client, Server};
use serde_json::json;

use crate::{floor, verdict};

const CONNECTIONS: usize = 5000;
const MOST_KIB: f64 = 14.0;

fn kib_each(server: &Server, connect: impl Fn() -> Client) -> f64 {
    let before = server.resident_kib();
    let _clients: Vec<_> = (0..CONNECTIONS).map(|_| connect()).collect();
    (server.resident_kib() - before) as f64 / CONNECTIONS as f64
}

pub fn run() {
    println!("Memory for an idle connection, in KiB, over {CONNECTIONS} connections");
    for view in ["lean", "full"] {
        let server = Server::start(&[]);
        let ours = kib_each(&server, || {
            let mut client = server.connect();
            client.ask(json!({ "type": "hello", "view": view }));
            client.open(json!({ "game": "connect4", "agents": ["you", "greedy"] }));
            client.ask(json!({ "type": "submit", "move": "4", "respond": true }));
            client
        });
        println!(
            "Connect Four after two moves, {view}  {ours:5.1}  {MOST_KIB} KiB {}",
            verdict(ours <= MOST_KIB)
        );
    }
    let floor = floor::start(300);
    let bare = kib_each(&floor, || {
        let mut client = floor.connect_to("/echo");
        client.send("");
        client.read();
        client
    });
    println!("the floor, with no session          {bare:5.1}");
}
