//! The games for one player: what a move costs as the board grows, and a real-time tick.

use std::time::{Duration, Instant};

use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use grounded_decision_tests::Server;
use serde_json::{Value, json};

use crate::{quantile, verdict};

const TIME: Duration = Duration::from_secs(1);
const TICKS: usize = 5000;

/// The mean µs of a move with no frame, over as many games as fit the time.
fn move_cost(mut spec: Value, agent: &str) -> f64 {
    let (started, worker, mut moves) = (Instant::now(), &mut Worker::patient(), 0);
    spec["agents"] = json!([agent]);
    while started.elapsed() < TIME {
        spec["seed"] = json!(5000 + moves);
        let spec = serde_json::from_value(spec.clone()).unwrap();
        let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
        while session.mover().is_some() && started.elapsed() < TIME {
            session.step(16, worker).unwrap();
        }
        moves += session.index();
    }
    started.elapsed().as_secs_f64() * 1e6 / moves as f64
}

fn growth() {
    let agents = ["greedy", "gated:1", "grounded"];
    println!("A move with no frame, in µs: at the usual size / at a large one");
    println!("{:38}{}", "", agents.map(|agent| format!("{agent:>20}")).concat());
    let boards = [
        ("snake", [("20x20", json!({})), ("64x64", json!({}))]),
        ("tetris", [("10x20", json!({})), ("10x20", json!({}))]),
        ("minesweeper", [("30x16", json!({ "mines": 99 })), ("80x60", json!({ "mines": 990 }))]),
        ("2048", [("4x4", json!({})), ("8x8", json!({}))]),
        ("breakout", [("20x20", json!({})), ("64x64", json!({}))]),
    ];
    for (game, sizes) in boards {
        let cell = |agent| {
            let [usual, large] = sizes.each_ref().map(|(size, rules)| {
                move_cost(json!({ "game": game, "size": size, "rules": rules }), agent)
            });
            format!("{:>20}", format!("{usual:.2} / {large:.2}"))
        };
        println!(
            "{:38}{}",
            format!("{game} {} / {}", sizes[0].0, sizes[1].0),
            agents.map(cell).concat()
        );
    }
}

/// A guarded person plays an agent's moves. Each tick is timed from the request to its frame.
fn ticks() {
    println!(
        "A guarded real-time tick with its full frame, over the socket, in ms: median / 99th percentile"
    );
    let server = Server::start(&[]);
    let (mut client, mut agent) = (server.connect(), server.connect());
    agent.ask(json!({ "type": "hello", "view": "lean" }));
    for (game, rules) in [
        ("snake", json!({ "mode": "realtime" })),
        ("tetris", json!({ "mode": "realtime" })),
        ("breakout", json!({})),
    ] {
        let mut times = Vec::new();
        while times.len() < TICKS {
            let spec = |agent| json!({ "game": game, "rules": rules, "agents": [agent], "guarded": true, "seed": 5000 + times.len() });
            agent.open(spec("grounded:1"));
            client.open(spec("you"));
            let turns = agent.ask(json!({ "type": "step", "count": TICKS }))["turns"].take();
            for turn in turns.as_array().unwrap() {
                let (request, started) =
                    (json!({ "type": "submit", "move": turn["move"] }).to_string(), Instant::now());
                client.send(request);
                let reply = client.read().into_text().unwrap();
                times.push(started.elapsed().as_secs_f64() * 1e3);
                assert!(reply.starts_with(r#"{"type":"frames""#), "{reply}");
            }
        }
        let [median, slow] = [0.5, 0.99].map(|share| quantile(&mut times, share));
        println!("{game:10}{median:6.2} / {slow:.2}  1 ms {}", verdict(slow < 1.0));
    }
}

pub fn run() {
    growth();
    ticks();
}
