//! Very many rooms at once, one room with very many spectators, and a store with very many games.

use std::path::Path;
use std::time::{Duration, Instant};

use grounded_decision_tests::{Member, Server, endless_game, move_request, shuttle};
use serde_json::{Value, json};

use crate::{durable_server, quantile, scratch_folder};

const ROOMS: usize = 10_000;
const SPECTATORS: usize = 5000;
const MOVES: usize = 20;
/// The stored games are doubled this often.
const DOUBLINGS: usize = 10;
const STORED: usize = 1000;

fn serve(folder: &Path) -> Server {
    durable_server(folder, Duration::from_secs(600))
}

/// Reads up to the update with this version, keeping nothing.
fn await_version(member: &mut Member, version: usize) {
    while member.client.receive()["version"] != version {}
}

/// Makes rooms side by side, so that they share the store's commits.
fn started_rooms(server: &Server, count: usize, spec: &Value) -> Vec<(Value, [Member; 2])> {
    let mut rooms = Vec::new();
    while rooms.len() < count {
        let mut pairs = Vec::from_iter(
            (rooms.len()..count).take(250).map(|_| [(); 2].map(|()| server.guest("lean"))),
        );
        pairs
            .iter_mut()
            .for_each(|[first, _]| first.client.send(json!({ "type": "create", "spec": spec })));
        let ids = Vec::from_iter(
            pairs.iter_mut().map(|[first, _]| first.client.receive()["room"].take()),
        );
        for seat in 0..2 {
            let join = |(pair, room): (&mut [Member; 2], _)| {
                pair[seat].client.send(json!({ "type": "join", "room": room }))
            };
            pairs.iter_mut().zip(&ids).for_each(join);
            pairs.iter_mut().for_each(|pair| assert_eq!(pair[seat].client.receive()["seat"], seat));
        }
        rooms.extend(ids.into_iter().zip(pairs));
    }
    rooms
}

fn play_everywhere(rooms: &mut [(Value, [Member; 2])], version: usize, notation: &str) {
    rooms.iter_mut().for_each(|(room, players)| {
        players[version % 2].client.send(move_request(room, version, notation))
    });
    rooms
        .iter_mut()
        .flat_map(|(_, players)| players)
        .for_each(|player| await_version(player, version + 1));
}

fn many_rooms() {
    let files = rlimit::Resource::NOFILE.get_soft().unwrap() as usize;
    let (folder, count) = (scratch_folder(), ROOMS.min((files - 64) / 2));
    let server = serve(folder.path());
    let mut rooms = started_rooms(&server, count, &endless_game());
    let (cpu, started) = (server.cpu(), Instant::now());
    (0..MOVES).for_each(|version| play_everywhere(&mut rooms, version, shuttle(version)));
    let (moves, cpu) = ((count * MOVES) as f64, server.cpu() - cpu);
    println!(
        "{count} rooms on {} connections (the limit on open files is {files}), durable: {:.0} moves a second, {:.1} µs of CPU each, {} MiB",
        2 * count,
        moves / started.elapsed().as_secs_f64(),
        cpu.as_secs_f64() * 1e6 / moves,
        server.resident_kib() >> 10,
    );
}

fn many_spectators() {
    let folder = scratch_folder();
    let server = serve(folder.path());
    let mut rooms = started_rooms(&server, 1, &endless_game());
    let watch = |_| {
        let mut spectator = server.guest("full");
        spectator.client.ask(json!({ "type": "watch", "room": rooms[0].0 }));
        spectator
    };
    let (mut spectators, cpu) = (Vec::from_iter((0..SPECTATORS).map(watch)), server.cpu());
    let reach_all = |version| {
        let started = Instant::now();
        play_everywhere(&mut rooms, version, shuttle(version));
        spectators.iter_mut().for_each(|spectator| assert!(spectator.client.read().len() > 1000));
        started.elapsed().as_secs_f64() * 1e3
    };
    let median = quantile(&mut Vec::from_iter((0..MOVES).map(reach_all)), 0.5);
    let each = (server.cpu() - cpu).as_secs_f64() * 1e6 / (MOVES * SPECTATORS) as f64;
    println!(
        "{SPECTATORS} spectators of one room, full view: a move reaches all in {median:.0} ms, at {each:.1} µs of CPU each"
    );
}

/// Copies every stored room under a new id. Playing a million games would take many minutes.
fn double(folder: &Path) {
    let doubling = "
        PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000;
        CREATE TEMP TABLE shift AS SELECT (SELECT max(number) FROM rooms) AS r, (SELECT max(id) FROM events) AS e;
        INSERT INTO rooms SELECT number + r, randomblob(16), head + e, length, due FROM rooms, shift;
        INSERT INTO events SELECT id + e, room + r, seq, iif(previous, previous + e, 0), entry FROM events, shift;
        INSERT INTO listings SELECT room + r, game, status, private, ended_at, state, result + e, ratings FROM listings, shift;
        INSERT INTO members SELECT room + r, player, game, status FROM members, shift;
        UPDATE server SET settled = (SELECT max(id) FROM events);";
    rusqlite::Connection::open(folder.join("rooms.sqlite"))
        .unwrap()
        .execute_batch(doubling)
        .unwrap();
}

fn time_store(folder: &Path, games: usize, player: &Member) {
    let millis = |work: &mut dyn FnMut()| {
        let time = |_| {
            let started = Instant::now();
            work();
            started.elapsed().as_secs_f64() * 1e3
        };
        quantile(&mut Vec::from_iter((0..9).map(time)), 0.5)
    };
    let start = millis(&mut || drop(serve(folder)));
    let server = serve(folder);
    let mut player = server.resume(player);
    let queries = [
        json!({}),
        json!({ "game": "tictactoe", "status": "finished" }),
        json!({ "status": "waiting" }),
        json!({ "mine": true, "limit": 1 }),
    ];
    let lists = queries.map(|mut query| {
        query["type"] = json!("rooms");
        format!("{:12.2}", millis(&mut || _ = player.client.ask(&query)))
    });
    println!("{games:9}{start:12.1}{}", lists.concat());
}

fn many_games() {
    let folder = scratch_folder();
    let server = serve(folder.path());
    let mut rooms =
        started_rooms(&server, STORED, &json!({ "game": "tictactoe", "agents": ["you", "you"] }));
    ["1", "4", "2", "5", "3"]
        .into_iter()
        .enumerate()
        .for_each(|(version, cell)| play_everywhere(&mut rooms, version, cell));
    let (_, [player, _]) = rooms.remove(0);
    player.client.0.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
    drop(rooms);
    grounded_decision_tests::eventually(|| server.metric("grounded_rooms") == 0.0);
    drop(server);
    println!("Start-up, and `rooms` with four filters, in ms, by the finished games stored");
    println!("    games    start-up         all    finished     waiting        mine");
    time_store(folder.path(), STORED, &player);
    (0..DOUBLINGS).for_each(|_| double(folder.path()));
    time_store(folder.path(), STORED << DOUBLINGS, &player);
}

pub fn run() {
    many_rooms();
    many_spectators();
    many_games();
}
