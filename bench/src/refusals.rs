//! How long the worst requests that fit in a message take to be refused.

use std::time::Instant;

use grounded_decision_engine::rng::Rng;
use grounded_decision_tests::{Server, endless_game, shuttle};
use serde_json::{Value, json};

use crate::{quantile, verdict};

const MOST_MILLIS: f64 = 100.0;
/// Just under the limit on a message.
const BYTES: usize = 4_150_000;

/// A number on every fourth cell of the largest board, and far too few mines for them.
fn entangled_minefield() -> Value {
    const SIDE: usize = 256;
    let is_number = |row: usize, column: usize| (row | column).is_multiple_of(2);
    let is_mine =
        |row, column| !is_number(row, column) && Rng::keyed(row as i64, column).chance(0.4);
    let near = |line: usize| line.saturating_sub(1)..SIDE.min(line + 2);
    let symbol = |row, column| {
        let around = near(row).flat_map(|row| near(column).filter(move |&at| is_mine(row, at)));
        if is_number(row, column) { around.count().to_string() } else { "#".into() }
    };
    let rows = (0..SIDE).map(|row| String::from_iter((0..SIDE).map(|column| symbol(row, column))));
    let position = Vec::from_iter(rows).join("/");
    json!({ "game": "minesweeper", "size": "256x256", "rules": { "mines": 13_000 }, "position": position })
}

fn cases() -> [(&'static str, Value); 8] {
    let import = |part: &str, format: Option<&str>| json!({ "type": "import", "format": format, "text": part.repeat(BYTES / part.len()) });
    let open = |spec| json!({ "type": "open", "spec": spec });
    let rules = Value::from_iter((0..BYTES / 12).map(|rule| (format!("r{rule}"), 1)));
    let mut long_game = endless_game();
    long_game["moves"] = (0..BYTES / 30 * 4).map(shuttle).chain(["9-9"]).collect();
    [
        ("too many SGF games", import("(;SZ[25]AB[aa];W[cc])", None)),
        ("too many PDN games", import("1. 11-15 * ", None)),
        ("brackets in no format", import("(", None)),
        ("brackets as PDN", import("(", Some("pdn"))),
        ("brackets as SGF", import("(", Some("sgf"))),
        ("too many rules", open(json!({ "game": "go", "rules": rules }))),
        ("an entangled minefield", open(entangled_minefield())),
        ("a last move that is illegal", open(long_game)),
    ]
}

pub fn run() {
    println!("A refusal over the socket, in ms: the median of five");
    let server = Server::start(&[]);
    let mut client = server.connect();
    for (name, request) in cases() {
        let request = request.to_string();
        let mut times = [(); 5].map(|()| {
            let (started, reply) = (Instant::now(), client.ask(&request));
            assert!(reply["type"] == "error" && reply["reason"] != "request_bytes", "{name}");
            started.elapsed().as_secs_f64() * 1e3
        });
        let millis = quantile(&mut times, 0.5);
        println!("{name:30}{millis:5.0}  {MOST_MILLIS} ms {}", verdict(millis < MOST_MILLIS));
    }
}
