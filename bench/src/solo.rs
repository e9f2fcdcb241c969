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
fn move_cost(game: &str, mut spec: Value, agent: &str) -> f64 {
    let (started, worker, mut moves) = (Instant::now(), &mut Worker::patient(), 0);
    (spec["game"], spec["agents"]) = (json!(game), json!([agent]));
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
    println!("{:30}{}", "", agents.map(|agent| format!("{agent:>20}")).concat());
    let sized = |size: &str| json!({ "size": size });
    let boards = [
        ("snake", vec![sized("20x20"), sized("64x64")]),
        ("tetris", vec![sized("10x20")]),
        (
            "minesweeper",
            vec![sized("30x16"), json!({ "size": "80x60", "rules": { "mines": 990 } })],
        ),
        ("2048", vec![sized("4x4"), sized("8x8")]),
        ("breakout", vec![sized("20x20"), sized("64x64")]),
    ];
    for (game, specs) in boards {
        let each =
            |text: &dyn Fn(&Value) -> String| Vec::from_iter(specs.iter().map(text)).join(" / ");
        let cell = |agent| {
            format!("{:>20}", each(&|spec| format!("{:.2}", move_cost(game, spec.clone(), agent))))
        };
        let sizes = each(&|spec| spec["size"].as_str().unwrap().into());
        println!("{:30}{}", format!("{game} {sizes}"), agents.map(cell).concat());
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
