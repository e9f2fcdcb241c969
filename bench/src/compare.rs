//! What a comparison costs besides its games, and how it uses a second core.

use std::process::{Command, Stdio};
use std::time::Instant;

use grounded_decision_tests::{Client, Server, binary};
use serde_json::{Value, json};

use crate::{quantile, verdict};

const ROUNDS: usize = 3;
const LEAST_SPEED_UP: f64 = 1.8;
const MOST_MICROS: f64 = 5.0;
const MILLION: usize = 1_000_000;

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

fn by_command(game: &str, agents: &str, games: usize, threads: usize) -> f64 {
    let line = format!("compare {game} --agents {agents} --games {games} --threads {threads}");
    seconds(|| {
        assert!(
            Command::new(binary())
                .args(line.split(' '))
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    })
}

/// Asks for a range of games, a hundred at a time.
fn ask(client: &mut Client, spec: &Value, games: std::ops::Range<usize>) -> f64 {
    seconds(|| {
        for from in games.step_by(100) {
            client.send(json!({ "type": "compare", "spec": spec, "games": Vec::from_iter(from..from + 100) }));
            assert!(client.read().into_data().starts_with(br#"{"type":"comparison""#));
        }
    })
}

fn by_socket(game: &str, agents: &str, games: usize, threads: usize) -> f64 {
    let server = Server::start(&["--threads", &threads.to_string()]);
    let spec = json!({ "game": game, "agents": Vec::from_iter(agents.split(',')), "games": games });
    ask(&mut server.connect(), &spec, 0..games)
}

pub fn run() {
    println!("A comparison, in seconds                       1 core  2 cores");
    type Route = fn(&str, &str, usize, usize) -> f64;
    let cases: [(&str, Route, &str, &str, usize); 3] = [
        ("command", by_command, "connect4", "gated:4,search:3", 200),
        ("socket", by_socket, "connect4", "gated:4,search:3", 200),
        ("command", by_command, "tictactoe", "random,random", MILLION),
    ];
    for (name, route, game, agents, games) in cases {
        let rounds =
            [(); ROUNDS].map(|()| [1, 2].map(|threads| route(game, agents, games, threads)));
        let [one, two] = [0, 1].map(|cores| quantile(&mut rounds.map(|round| round[cores]), 0.5));
        let (what, met) =
            (format!("{name} {game} {agents} x{games}"), verdict(one / two >= LEAST_SPEED_UP));
        println!("{what:45} {one:7.2} {two:8.2}  {:.2}x  {LEAST_SPEED_UP}x {met}", one / two);
        if games == MILLION {
            println!(
                "  a whole game, its own moves included, takes {one:.2} µs ({MOST_MICROS} µs {})",
                verdict(one < MOST_MICROS)
            );
        }
    }

    let server = Server::start(&[]);
    let (mut client, spec) = (
        server.connect(),
        json!({ "game": "tictactoe", "agents": ["random", "random"], "games": MILLION }),
    );
    let [first, _, last] = [0..50_000, 50_000..950_000, 950_000..MILLION]
        .map(|games| ask(&mut client, &spec, games) / 500.0 * 1e6);
    let (held, resident) =
        (server.metric("grounded_held_bytes") / f64::from(1 << 20), server.resident_kib() >> 10);
    println!(
        "A million tic-tac-toe games on one socket: {:.2} µs of server CPU each",
        server.cpu().as_secs_f64()
    );
    println!("  a reply of 100 takes {first:.0} µs at first and {last:.0} µs at the end");
    println!(
        "  {held:.0} MiB counted and {resident} MiB resident (256 MiB {})",
        verdict(resident < 256)
    );
}
