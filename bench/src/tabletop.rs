//! The tabletop at its size limits: 4,096 paths and 4,096 pieces, each of its own part.

use std::time::Instant;

use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Limits;
use serde_json::json;

use crate::{quantile, verdict};

const ROUNDS: usize = 200;
const TARGET_MICROS: f64 = 1000.0;
/// They leave the table as they found it, but for the order of the cards.
const OPERATIONS: [&str; 10] = [
    "move /draw /grid/64/62",
    "move /grid/64/62 /draw",
    "move /draw /grid/64/62 4096",
    "move /grid/64/62 /draw 4096",
    "shuffle /draw",
    "peek /draw@2000",
    "observe /draw@2000",
    "claim /draw c7",
    "convert /draw counter n=1",
    "pass",
];

fn package() -> String {
    let ids = Vec::from_iter((0..4096).map(|card| format!("c{card}"))).join(", ");
    let package = format!(
        "{{role: part, type: card, id: [{ids}]}}\n---\n\
         {{role: surface, id: main, layout: [{{route: /draw, facing: back}}, \
         {{route: '/grid/:col/:row', facing: face, grid: {{cols: 65, rows: 63}}}}]}}\n---\n\
         {{role: setup, id: full, zones: [{{path: '/grid/*/*', accepts: card}}], \
         place: [{{path: /draw, part: card, shuffle: true}}]}}\n"
    );
    format!("{package}#{}", "-".repeat((256 << 10) - 1 - package.len()))
}

fn micros<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64() * 1e6)
}

pub fn run() {
    let spec =
        json!({ "game": "tabletop", "agents": ["you", "you"], "rules": { "package": package() } });
    let (spec, worker) = (serde_json::from_value(spec).unwrap(), &mut Worker::patient());
    let (mut session, load) =
        micros(|| session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap());
    println!("The tabletop at its limits, in µs, before the frame: median, 99th percentile");
    let mut times = OPERATIONS.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (text, times) in OPERATIONS.iter().zip(&mut times) {
            times.push(micros(|| session.submit(text, worker).unwrap()).1);
        }
    }
    for (text, times) in OPERATIONS.iter().zip(&mut times) {
        let (median, tail) = (quantile(times, 0.5), quantile(times, 0.99));
        println!("{text:30}{median:8.0}{tail:8.0}  {}", verdict(median < TARGET_MICROS));
    }
    session.frame(session.index(), worker).unwrap();
    session.submit("pass", worker).unwrap();
    let frame = micros(|| session.frame(session.index(), worker).unwrap()).1;
    println!("Loading takes {:.1} ms, and a frame {:.1} ms.", load / 1e3, frame / 1e3);
}
