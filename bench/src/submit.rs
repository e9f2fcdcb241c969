//! Server CPU for one `submit`, beside the floor.
//!
//! Every connection opens a few games, each in its own slot, and then plays both sides of them at
//! random. The two phases are timed apart. The floor gets the same submits, and answers with
//! messages as long as ours.

use std::time::{Duration, Instant};

use grounded_decision_tests::tungstenite::Message;
use grounded_decision_tests::{Client, Server};
use serde_json::{Value, json};

use crate::{floor, quantile, verdict};

const CONNECTIONS: usize = 100;
/// The submits that a connection sends between two rounds of opening games.
const SUBMITS: usize = 512;
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_millis(700);

/// The requests that open random games, and those that play them.
fn script(server: &Server, game: &str, round: usize) -> [Vec<Message>; 2] {
    let (mut client, mut opens, mut submits) = (server.connect(), Vec::new(), Vec::new());
    client.ask(json!({ "type": "hello", "view": "lean" }));
    while submits.len() < SUBMITS {
        let slot = opens.len();
        client.open(json!({ "game": game, "agents": ["random"], "seed": 1000 * round + 2 * slot }));
        let turns = client.ask(json!({ "type": "step", "count": 10_000 }))["turns"].take();
        let spec = json!({ "game": game, "agents": ["you", "you"] });
        opens.push(json!({ "type": "open", "id": 0, "slot": slot, "spec": spec }));
        let submit = |turn: &Value| json!({ "type": "submit", "id": turn["index"], "slot": slot, "move": turn["move"] });
        submits.extend(turns.as_array().unwrap().iter().map(submit));
    }
    submits.truncate(SUBMITS);
    [opens, submits]
        .map(|requests| requests.iter().map(|request| Message::text(request.to_string())).collect())
}

/// What a number of requests cost a server.
#[derive(Clone, Copy, Default)]
struct Cost {
    cpu: Duration,
    requests: usize,
    reply_bytes: usize,
}

impl Cost {
    fn micros_each(self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.requests as f64
    }
}

struct Load<'a> {
    server: &'a Server,
    clients: Vec<Client>,
    in_flight: usize,
    /// The messages that reach a connection for each one that it sends.
    fan_out: usize,
}

impl Load<'_> {
    /// Sends each phase's requests on every connection, again and again, and gives each one's cost.
    fn measure<const PHASES: usize>(mut self, phases: [&[Message]; PHASES]) -> [Cost; PHASES] {
        let (started, mut costs) = (Instant::now(), [Cost::default(); PHASES]);
        while started.elapsed() < ROUND_TIME {
            for (requests, cost) in phases.iter().zip(&mut costs) {
                let before = self.server.cpu();
                cost.reply_bytes += requests
                    .chunks(self.in_flight)
                    .map(|burst| self.exchange(burst))
                    .sum::<usize>();
                cost.cpu += self.server.cpu() - before;
                cost.requests += requests.len() * self.clients.len();
            }
        }
        costs
    }

    /// Gives the bytes that came back.
    fn exchange(&mut self, burst: &[Message]) -> usize {
        for client in &mut self.clients {
            burst.iter().for_each(|request| client.0.write(request.clone()).unwrap());
            client.0.flush().unwrap();
        }
        let mut bytes = 0;
        for client in &mut self.clients {
            for _ in 0..burst.len() * self.fan_out {
                let reply = client.read().into_data();
                assert!(!reply.starts_with(br#"{"type":"error""#), "{reply:?}");
                bytes += reply.len();
            }
        }
        bytes
    }
}

/// Medians of: the bytes in a reply, then the microseconds of our open, our submit, the relay's
/// move and the echo's.
fn compare(game: &str, view: &str, in_flight: usize) -> [f64; 5] {
    let server = Server::start(&[]);
    let round = |round| {
        let [opens, submits] = script(&server, game, round);
        let greeted = |_| {
            let mut client = server.connect();
            client.ask(json!({ "type": "hello", "view": view }));
            client
        };
        let clients = (0..CONNECTIONS).map(greeted).collect();
        let [open, submit] =
            Load { server: &server, clients, in_flight, fan_out: 1 }.measure([&opens, &submits]);
        let bytes = submit.reply_bytes / submit.requests;
        let floor = floor::start(bytes);
        let on_floor = |fan_out, path: fn(usize) -> String| {
            let clients = (0..CONNECTIONS).map(|player| floor.connect_to(&path(player))).collect();
            Load { server: &floor, clients, in_flight, fan_out }.measure([&submits])[0]
                .micros_each()
        };
        let relay = on_floor(2, |player| format!("/relay/{}", player / 2));
        [
            bytes as f64,
            open.micros_each(),
            submit.micros_each(),
            relay,
            on_floor(1, |_| "/echo".into()),
        ]
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    std::array::from_fn(|figure| {
        quantile(&mut rounds.iter().map(|round| round[figure]).collect::<Vec<_>>(), 0.5)
    })
}

pub fn run() {
    println!("Server CPU for a request, in µs, on {CONNECTIONS} connections");
    println!("game       view  in flight  bytes   open  submit  floor  ratio  target       echo");
    for (in_flight, view, most) in
        [(32, "lean", Some(2.0)), (32, "full", Some(4.0)), (1, "lean", None), (1, "full", None)]
    {
        for game in ["tictactoe", "connect4"] {
            let [bytes, open, submit, relay, echo] = compare(game, view, in_flight);
            let ratio = submit / relay;
            let target =
                most.map(|most| format!("{most}x {}", verdict(ratio <= most))).unwrap_or_default();
            println!(
                "{game:10} {view} {in_flight:10} {bytes:6} {open:6.2} {submit:7.2} {relay:6.2} {ratio:5.2}x  {target:10} {echo:6.2}"
            );
        }
    }
}
