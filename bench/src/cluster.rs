//! What a move costs a cluster's nodes, its database and its bus.

use std::time::{Duration, Instant};

use grounded_decision_tests::{Cluster, Member, Server, endless_game, move_request, shuttle};
use serde_json::{Value, json};

use crate::quantile;

const ROUNDS: usize = 3;
const WARM_UP: Duration = Duration::from_secs(1);
const MEASURED: Duration = Duration::from_secs(3);

/// A room whose two players are on different nodes.
struct Table {
    room: Value,
    players: [Member; 2],
}

/// The CPU time of a process's threads, and of its children's.
fn cpu(process: u32) -> Duration {
    let threads =
        std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let of_thread = |thread: std::fs::DirEntry| {
        let read = |name| std::fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        let own = read("schedstat").split(' ').next().and_then(|nanos| nanos.parse().ok());
        let children =
            read("children").split_whitespace().map(|child| cpu(child.parse().unwrap())).sum();
        Duration::from_nanos(own.unwrap_or(0)) + children
    };
    threads.map(of_thread).sum()
}

/// Has every room make one move after another, and gives the ms that each wave of them took.
fn play(tables: &mut [Table], version: &mut usize, span: Duration) -> Vec<f64> {
    let (began, mut waves) = (Instant::now(), Vec::new());
    while began.elapsed() < span {
        let sent_at = Instant::now();
        for Table { room, players } in tables.iter_mut() {
            players[*version % 2].client.send(move_request(room, *version, shuttle(*version)));
        }
        *version += 1;
        for player in tables.iter_mut().flat_map(|table| &mut table.players) {
            while player.client.receive()["version"] != *version {}
        }
        waves.push(sent_at.elapsed().as_secs_f64() * 1e3);
    }
    waves
}

fn measure(cluster: &Cluster, busy: &[Server; 2], rooms: usize, idle_nodes: usize) -> [f64; 6] {
    let idle = Vec::from_iter((0..idle_nodes).map(|_| cluster.node(&[])));
    let seat = |_| {
        let mut players = busy.each_ref().map(|node| node.guest("lean"));
        let room =
            players[0].ask(json!({ "type": "create", "spec": endless_game() }))["room"].take();
        players.iter_mut().for_each(|player| _ = player.join(&room));
        Table { room, players }
    };
    let (mut tables, mut version) = (Vec::from_iter((0..rooms).map(seat)), 0);
    let spent = || {
        let of_nodes = |nodes: &[Server]| nodes.iter().map(|node| cpu(node.process.id())).sum();
        [
            of_nodes(busy),
            cpu(cluster.postgres.process.id()),
            cpu(cluster.nats.process.id()),
            of_nodes(&idle),
        ]
    };
    play(&mut tables, &mut version, WARM_UP);
    let (before, mut waves, after) = (spent(), play(&mut tables, &mut version, MEASURED), spent());
    let moves = (waves.len() * rooms) as f64;
    let [nodes, database, bus, idle] = std::array::from_fn(|part| {
        after[part].saturating_sub(before[part]).as_secs_f64() * 1e6 / moves
    });
    [nodes, database, bus, idle, moves / MEASURED.as_secs_f64(), quantile(&mut waves, 0.5)]
}

pub fn run() {
    let cluster = Cluster::start();
    let busy = [(); 2].map(|()| cluster.node(&[]));
    let cases = [(1, 0), (200, 0), (200, 6)];
    let rounds =
        [(); ROUNDS].map(|()| cases.map(|(rooms, idle)| measure(&cluster, &busy, rooms, idle)));
    println!("CPU µs a move, with each room's players on two nodes");
    println!(
        "rooms  idle nodes  both nodes  PostgreSQL        NATS  idle nodes     moves/s     wave ms"
    );
    for (case, (rooms, idle)) in cases.into_iter().enumerate() {
        let median = |figure: usize| {
            let mut values = rounds.map(|round| round[case][figure]);
            format!("{:12.1}", quantile(&mut values, 0.5))
        };
        println!("{rooms:5}{idle:12}{}", String::from_iter((0..6).map(median)));
    }
    let sizes = "SELECT pg_total_relation_size('events') / count(*) FROM events";
    println!("A stored move takes {} bytes.", cluster.postgres.query(sizes));
}
