//! Server CPU for one `submit`, beside the floor.
//!
//! Every connection plays both sides of random games. The `open` that starts each game is sent too,
//! and its cost is spread over that game's moves.

use std::time::{Duration, Instant};

use grounded_decision_tests::tungstenite::Message;
use grounded_decision_tests::{Client, Server};
use serde_json::json;

use crate::{floor, quantile, verdict};

const CONNECTIONS: usize = 100;
const ROUNDS: usize = 3;
const ROUND_TIME: Duration = Duration::from_millis(1500);

/// Requests that play 500 random games, and the share of them that are submits.
fn script(server: &Server, game: &str) -> (Vec<Message>, f64) {
    let (mut client, mut requests) = (server.connect(), Vec::new());
    client.ask(json!({ "type": "hello", "view": "lean" }));
    for seed in 0..500 {
        client.open(json!({ "game": game, "agents": ["random"], "seed": seed }));
        let turns = client.ask(json!({ "type": "step", "count": 10_000 }))["turns"].take();
        requests.push(
            json!({ "type": "open", "id": 1, "spec": { "game": game, "agents": ["you", "you"] } }),
        );
        let submit = |turn: &serde_json::Value| json!({ "type": "submit", "id": turn["index"], "move": turn["move"] });
        requests.extend(turns.as_array().unwrap().iter().map(submit));
    }
    let submits = 1.0 - 500.0 / requests.len() as f64;
    (requests.iter().map(|request| Message::text(request.to_string())).collect(), submits)
}

struct Load<'a> {
    script: &'a [Message],
    in_flight: usize,
    /// The messages that reach a connection for each one that it sends.
    fan_out: usize,
}

impl Load<'_> {
    /// Microseconds of server CPU for a request, and bytes in a reply.
    fn measure(&self, server: &Server, mut clients: Vec<Client>) -> (f64, usize) {
        let (mut sent, mut bytes) = (0, 0);
        let (started, cpu_before) = (Instant::now(), server.cpu());
        while started.elapsed() < ROUND_TIME {
            for client in &mut clients {
                for place in sent..sent + self.in_flight {
                    client.0.write(self.script[place % self.script.len()].clone()).unwrap();
                }
                client.0.flush().unwrap();
            }
            for client in &mut clients {
                for _ in 0..self.in_flight * self.fan_out {
                    let reply = client.read().into_data();
                    assert!(!reply.starts_with(br#"{"type":"error""#), "{reply:?}");
                    bytes += reply.len();
                }
            }
            sent += self.in_flight;
        }
        let requests = sent * clients.len();
        (
            (server.cpu() - cpu_before).as_secs_f64() * 1e6 / requests as f64,
            bytes / (requests * self.fan_out),
        )
    }
}

/// The median cost of our submit, the relay's move and the echo's, and the size of a reply.
fn compare(game: &str, view: &str, in_flight: usize) -> ([f64; 3], usize) {
    let server = Server::start(&[]);
    let (script, submits) = script(&server, game);
    let load = |fan_out| Load { script: &script, in_flight, fan_out };
    let greeted = |_| {
        let mut client = server.connect();
        client.ask(json!({ "type": "hello", "view": view }));
        client
    };
    let (mut samples, mut reply_bytes) = ([const { Vec::new() }; 3], 0);
    for _ in 0..ROUNDS {
        let ours;
        (ours, reply_bytes) = load(1).measure(&server, (0..CONNECTIONS).map(greeted).collect());
        let floor = floor::start(reply_bytes);
        let pairs =
            (0..CONNECTIONS).map(|player| floor.connect_to(&format!("/relay/{}", player / 2)));
        let (relay, _) = load(2).measure(&floor, pairs.collect());
        let (echo, _) =
            load(1).measure(&floor, (0..CONNECTIONS).map(|_| floor.connect_to("/echo")).collect());
        samples.iter_mut().zip([ours / submits, relay, echo]).for_each(|(all, one)| all.push(one));
    }
    (samples.map(|mut all| quantile(&mut all, 0.5)), reply_bytes)
}

pub fn run() {
    println!("Server CPU for a submit, in µs, on {CONNECTIONS} connections");
    println!("game       view  in flight  bytes   ours  floor  ratio  target       echo  ratio");
    for (in_flight, view, most) in
        [(32, "lean", Some(2.0)), (32, "full", Some(4.0)), (1, "lean", None), (1, "full", None)]
    {
        for game in ["tictactoe", "connect4"] {
            let ([ours, relay, echo], bytes) = compare(game, view, in_flight);
            let (ratio, to_echo) = (ours / relay, ours / echo);
            let target =
                most.map(|most| format!("{most}x {}", verdict(ratio <= most))).unwrap_or_default();
            println!(
                "{game:10} {view} {in_flight:10} {bytes:6} {ours:6.2} {relay:6.2} {ratio:5.2}x  {target:10} {echo:6.2} {to_echo:5.2}x"
            );
        }
    }
}
