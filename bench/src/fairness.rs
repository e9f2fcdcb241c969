//! What a player notices of other connections' long work.

use std::time::{Duration, Instant};

use grounded_decision_tests::{Server, eventually};
use serde_json::json;

use crate::{quantile, verdict};

const ANALYSTS: usize = 4;
const SUBMITS: usize = 2000;
const MOST_P99_MS: f64 = 5.0;
const MOST_FREEING_MS: f64 = 100.0;

/// The median and 99th percentile of a submit's round trip, in milliseconds.
fn submit_latency(server: &Server, opponent: &str, respond: bool) -> [f64; 2] {
    let mut player = server.connect();
    let mut round_trip = |_| {
        player.open(json!({ "game": "connect4", "agents": ["you", opponent] }));
        // A player who has been idle, as players are, has to wake the server's thread.
        std::thread::sleep(Duration::from_millis(1));
        let started = Instant::now();
        let reply = player.ask(json!({ "type": "submit", "move": "4", "respond": respond }));
        assert_eq!(reply["type"], "frames");
        started.elapsed().as_secs_f64() * 1e3
    };
    let mut samples: Vec<_> = (0..SUBMITS).map(&mut round_trip).collect();
    [0.5, 0.99].map(|share| quantile(&mut samples, share))
}

/// Prints a row for a plain move, and one for a move that needs a core for its answer.
fn measure(server: &Server, load: &str) {
    for (name, opponent, respond) in
        [("plain", "you", false), ("answered by gated:3", "gated:3", true)]
    {
        let [p50, p99] = submit_latency(server, opponent, respond);
        println!(
            "{load:18} {name:20} {p50:5.2} {p99:5.2}  {MOST_P99_MS} ms {}",
            verdict(p99 < MOST_P99_MS)
        );
    }
}

pub fn run() {
    let server = Server::start(&[]);
    println!("A submit's round trip, in ms              p50   p99");
    measure(&server, "a quiet server");

    let mut comparer = server.connect();
    let spec = json!({ "game": "connect4", "agents": ["grounded:6", "search:6"] });
    comparer.send(json!({ "type": "compare", "spec": spec, "games": Vec::from_iter(0..100) }));
    measure(&server, "a comparison");
    assert!(server.metric("grounded_jobs") > 0.0, "the comparison ended too soon");
    drop(comparer);

    let mut analysts: Vec<_> = (0..ANALYSTS).map(|_| server.connect()).collect();
    analysts.iter_mut().for_each(|client| client.start_endless_analysis());
    measure(&server, &format!("{ANALYSTS} exact analyses"));

    assert_eq!(server.metric("grounded_jobs"), ANALYSTS as f64);
    let closed = Instant::now();
    drop(analysts);
    eventually(|| server.metric("grounded_jobs") == 0.0);
    let (freed, cpu) = (closed.elapsed().as_secs_f64() * 1e3, server.cpu());
    std::thread::sleep(Duration::from_secs(1));
    let (met, after) = (verdict(freed < MOST_FREEING_MS), (server.cpu() - cpu).as_millis());
    println!(
        "Closing them ends their jobs in {freed:.1} ms ({MOST_FREEING_MS} ms {met}); the next second takes {after} ms of CPU"
    );
}
