//! The delta view beside the full one, and a replay of a million moves.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use grounded_decision_tests::{Server, binary};
use serde_json::{Value, json};

use crate::verdict;

/// The bytes and the server's CPU in µs for one move, over games with the first `games` seeds.
fn cost(server: &Server, view: &str, spec: &Value, games: usize) -> [f64; 2] {
    let (mut client, mut spec) = (server.connect(), spec.clone());
    client.ask(json!({ "type": "hello", "view": view }));
    let (mut bytes, mut moves, cpu) = (0, 0, server.cpu());
    for seed in 0..games {
        spec["seed"] = json!(5000 + 2 * seed);
        client.open(spec.clone());
        client.send(json!({ "type": "step", "count": 10_000, "stream": true }));
        loop {
            let reply = client.read().into_text().unwrap();
            bytes += reply.len();
            if reply[reply.len() - 30..].contains("\"stopped\"") {
                break;
            }
        }
        moves += client.ask(json!({ "type": "frame" }))["frames"][0]["index"].as_u64().unwrap();
    }
    [bytes as f64, (server.cpu() - cpu).as_secs_f64() * 1e6].map(|total| total / moves as f64)
}

fn views() {
    println!(
        "An agent's move in the full view and the delta view. The agent is a cheap one, so that it hides little."
    );
    println!("                     bytes   delta                      CPU µs   delta");
    let server = Server::start(&[]);
    for (game, size, agent, games) in [
        ("snake", "20x20", "gated:1", 4),
        ("go", "19", "greedy", 100),
        ("minesweeper", "expert", "gated:1", 150),
    ] {
        let spec = json!({ "game": game, "size": size, "agents": [agent] });
        let [[bytes, cpu], [delta_bytes, delta_cpu]] =
            ["full", "delta"].map(|view| cost(&server, view, &spec, games));
        let (share, ratio) = (delta_bytes / bytes, delta_cpu / cpu);
        println!(
            "{:19}{bytes:7.0} {delta_bytes:7.0} {:5.1}%, 20% {:7} {cpu:7.1} {delta_cpu:7.1} {ratio:5.2}x, 3x {}",
            format!("{game} {size}"),
            100.0 * share,
            verdict(share <= 0.2),
            verdict(ratio <= 3.0),
        );
    }
}

/// Runs a command, and prints its time and the most memory that it was seen to hold.
fn watch(what: &str, arguments: &[&str]) {
    let (started, mut peak) = (Instant::now(), 0);
    let mut child = Command::new(binary()).args(arguments).stdout(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kib = status
            .split_once("VmHWM:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        peak = kib.unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    println!("{what:20}{:6.1} s {:5} MiB", started.elapsed().as_secs_f64(), peak >> 10);
}

fn long_game() {
    println!("A million moves of two kings in checkers");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.gdr");
    let file = file.to_str().unwrap();
    let game = "record checkers --agents search:2 --position B:WK32:BK1 --repetition false --quiet-plies 0 --max-steps 1000000 -o";
    watch("record", &Vec::from_iter(game.split(' ').chain([file])));
    watch("verify", &["replay-info", "--verify", file]);
    watch("show the last frame", &["replay", "--from", "1000000", file]);
    println!(
        "the file takes {:.1} MiB",
        std::fs::metadata(file).unwrap().len() as f64 / f64::from(1 << 20)
    );
}

pub fn run() {
    views();
    long_game();
}
