//! The time that an agent takes for a move.

use std::time::Instant;

use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session::{self, Waiting};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Id, Limits, SessionSpec};

use crate::quantile;

/// The milliseconds of each move in games of the agent against itself.
fn move_times(game: &str, agent: &str, moves: usize) -> Vec<f64> {
    let (mut times, worker) = (Vec::new(), &mut Worker::patient());
    while times.len() < moves {
        let seed = Id::new(2 * times.len()).unwrap();
        let spec = SessionSpec {
            game: game.into(),
            agents: vec![agent.into()],
            seed,
            ..SessionSpec::default()
        };
        let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
        while session.waiting() == Waiting::Agent && times.len() < moves {
            let started = Instant::now();
            session.step(1, worker).unwrap();
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
    }
    times
}

pub fn run() {
    let agents = [
        ("grounded:1", 400),
        ("grounded:3", 400),
        ("gated", 120),
        ("grounded", 120),
        ("grounded:7", 20),
        ("grounded:9", 3),
    ];
    println!("Time for a move, in ms: median / 95th percentile");
    println!("{:18}{}", "", agents.map(|(agent, _)| format!("{agent:>18}")).concat());
    for def in REGISTRY {
        let cells = agents.map(|(agent, moves)| {
            let mut times = move_times(def.name, agent, moves);
            let [median, slow] = [0.5, 0.95].map(|share| quantile(&mut times, share));
            format!("{:>18}", format!("{median:.3} / {slow:.3}"))
        });
        println!("{:18}{}", def.name, cells.concat());
    }
}
