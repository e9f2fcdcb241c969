//! Twenty minutes of badly behaved clients, and what they do to the server and to a player.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use grounded_decision_tests::{Client, Server, endless_game, move_request, shuttle};
use serde_json::json;

use crate::{durable_server, floor, quantile, scratch_folder, verdict};

const PERIODS: u32 = 10;
const MOST_SLOWDOWN: f64 = 3.0;
/// Short, so that the server must reap many generations of sockets.
const SILENCE: Duration = Duration::from_secs(10);

/// The echo is an idle process of its own, so it shows what busy cores alone cost a round trip.
const TRIPS: [&str; 3] = ["a move in a session", "a move in a room", "an echo"];
const ECHO_BYTES: usize = 3000;

/// Each is played again and again, on a thread of its own.
const NUISANCES: [fn(&Server); 6] =
    [read_slowly, watch_without_reading, leave_half_open, flood, abandon_work, abandon_rooms];

fn read_slowly(server: &Server) {
    let mut clients = [(); 4].map(|()| server.connect());
    for client in &mut clients {
        client.open(json!({ "game": "snake", "agents": ["gated:1"] }));
        client.send(json!({ "type": "step", "count": 10_000, "stream": true }));
    }
    for _ in 0..50 {
        sleep(Duration::from_millis(100));
        clients.iter_mut().for_each(|client| drop(client.read()));
    }
}

fn watch_without_reading(server: &Server) {
    let (room, mut players) = server.started::<2>(endless_game(), json!({}));
    let mut spectators = [(); 8].map(|()| server.guest("full"));
    spectators.iter_mut().for_each(|spectator| drop(spectator.watch(&room)));
    for version in 0..1000 {
        players[version % 2].play(&room, version, shuttle(version));
        sleep(Duration::from_millis(5));
    }
}

fn leave_half_open(server: &Server) {
    let pair = |_| {
        let mut unfinished = server.tcp();
        unfinished.write_all(b"GET /ws HTTP/1.1\r\nHost: ").unwrap();
        sleep(Duration::from_millis(20));
        (unfinished, server.connect())
    };
    let _held = Vec::from_iter((0..100).map(pair));
    sleep(2 * SILENCE);
}

fn flood(server: &Server) {
    let mut client = server.connect();
    let open = json!({ "type": "open", "spec": { "game": "go", "size": "19" } }).to_string();
    let burst = [r#"{"type": "ping"}"#, "not JSON", r#"{"type": "submit", "move": "?"}"#, &open];
    for _ in 0..20 {
        burst.iter().cycle().take(1000).for_each(|line| client.0.write((*line).into()).unwrap());
        client.0.flush().unwrap();
        (0..1000).for_each(|_| drop(client.read()));
        sleep(Duration::from_millis(100));
    }
}

fn abandon_work(server: &Server) {
    let [mut analyst, mut comparer] = [(); 2].map(|()| server.connect());
    analyst.start_endless_analysis();
    let spec = json!({ "game": "connect4", "agents": ["grounded:6", "search:6"] });
    comparer.send(json!({ "type": "compare", "spec": spec, "games": Vec::from_iter(0..100) }));
    sleep(Duration::from_secs(1));
}

fn abandon_rooms(server: &Server) {
    let clock = json!({ "clock": { "initial_ms": 5000 } });
    let (room, mut players) = server.started::<2>(endless_game(), clock);
    players[0].play(&room, 0, shuttle(0));
    server.guest("lean").ask(json!({ "type": "create", "spec": endless_game() }));
    sleep(Duration::from_millis(100));
}

fn round_trip(client: &mut Client, request: String) -> f64 {
    // A player who has been idle, as players are, has to wake the server's thread.
    sleep(Duration::from_millis(2));
    let started = Instant::now();
    client.send(request);
    let reply = client.read().into_text().unwrap();
    assert!(!reply.starts_with(r#"{"type":"error""#), "{reply}");
    started.elapsed().as_secs_f64() * 1e3
}

/// The median and 99th percentile in ms, for each of [`TRIPS`].
fn play_well(server: &Server, time: Duration) -> [[f64; 2]; 3] {
    let floor = floor::start(ECHO_BYTES);
    let mut echo = floor.connect_to("/echo");
    let (started, mut samples) = (Instant::now(), TRIPS.map(|_| Vec::new()));
    while started.elapsed() < time {
        let (room, mut players) = server.started::<2>(endless_game(), json!({}));
        players[0].wait_for(|push| push["state"]["status"] == "playing");
        let mut alone = server.connect();
        alone.open(endless_game());
        for version in 0..200 {
            let submit = json!({ "type": "submit", "move": shuttle(version) });
            samples[0].push(round_trip(&mut alone, submit.to_string()));
            let request = move_request(&room, version, shuttle(version)).to_string();
            samples[1].push(round_trip(&mut players[version % 2].client, request));
            players[1 - version % 2].client.read();
            samples[2].push(round_trip(&mut echo, submit.to_string()));
        }
    }
    samples.map(|mut samples| [0.5, 0.99].map(|share| quantile(&mut samples, share)))
}

/// Prints a row, and gives its 99th percentiles.
fn report(server: &Server, name: &str, latencies: [[f64; 2]; 3]) -> [f64; 3] {
    let files = std::fs::read_dir(format!("/proc/{}/fd", server.process.id())).unwrap().count();
    let times = latencies.map(|[median, slow]| format!("{median:9.2} /{slow:6.2}")).concat();
    println!("{name:10}{:6}{files:7}{times}", server.resident_kib() >> 10);
    latencies.map(|[_, slow]| slow)
}

pub fn run(seconds: u64) {
    let (folder, period) = (scratch_folder(), Duration::from_secs(seconds) / PERIODS);
    let server = &durable_server(folder.path(), SILENCE);
    println!("Round trips in ms, as median / 99th percentile");
    println!("seconds      MiB  files     in a session        in a room          an echo");
    let quiet = report(server, "quiet", play_well(server, period / 4));
    let (is_over, mut worst) = (&AtomicBool::new(false), [0.0_f64; 3]);
    thread::scope(|scope| {
        for nuisance in NUISANCES {
            scope.spawn(move || {
                while !is_over.load(Ordering::Relaxed) {
                    nuisance(server);
                }
            });
        }
        let periods = scope.spawn(|| {
            for count in 1..=PERIODS {
                let name = (period * count).as_secs().to_string();
                let slow = report(server, &name, play_well(server, period));
                worst = [0, 1, 2].map(|kind| worst[kind].max(slow[kind]));
            }
        });
        let outcome = periods.join();
        is_over.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
    sleep(SILENCE);
    report(server, "after", play_well(server, period / 4));
    for (kind, name) in TRIPS.into_iter().enumerate() {
        let ratio = worst[kind] / quiet[kind];
        let target = format!(": {MOST_SLOWDOWN}x {}", verdict(ratio <= MOST_SLOWDOWN));
        println!(
            "The worst p99 of {name} is {ratio:.1}x the quiet one{}",
            if kind < 2 { &target } else { "" }
        );
    }
}
