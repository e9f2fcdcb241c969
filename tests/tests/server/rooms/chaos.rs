//! Three nodes carry rated games while they, the bus and the database fail in turn. A checker then goes
//! over all that the clients saw.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use grounded_decision_tests::tungstenite::{self, Message, WebSocket};
use grounded_decision_tests::{Cluster, PATIENCE, Server, move_request, signal};
use serde_json::{Value, json};

use super::list;
use super::operators::Site;

/// A client tries another node after this long without a message.
const SILENCE: Duration = Duration::from_secs(3);
/// It waits longer for its snapshot. Each `join` makes work for a node, so clients that all gave up
/// on slow ones would keep them slow, and never get to move.
const JOINING: Duration = Duration::from_secs(15);
const THINKING: Duration = Duration::from_millis(400);

/// One player, who moves to the next node whenever its own fails it.
struct Player<'a> {
    room: Value,
    token: String,
    node: usize,
    addresses: &'a Mutex<Vec<String>>,
    is_ending: &'a AtomicBool,
    has_failed: &'a AtomicBool,
    /// The highest version that it has seen.
    version: &'a AtomicUsize,
    /// The messages of each of its connections.
    heard: Vec<Vec<Value>>,
    /// By the version that it answered, each move that was acknowledged.
    acknowledged: BTreeMap<usize, String>,
    unanswered: Option<(usize, String)>,
}

impl Player<'_> {
    fn play(&mut self) {
        let _stop_on_failure = StopOnPanic(self.has_failed);
        while self.visit().is_none() && !self.has_failed.load(Relaxed) {
            self.node += 1;
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// `None` if the node failed before the game was over.
    fn visit(&mut self) -> Option<()> {
        let address = self.addresses.lock().unwrap()[self.node % 3].clone();
        let stream = TcpStream::connect(&address).ok()?;
        stream.set_read_timeout(Some(SILENCE)).unwrap();
        let mut socket = tungstenite::client(format!("ws://{address}/ws"), stream).ok()?.0;
        socket.get_ref().set_read_timeout(Some(JOINING)).unwrap();
        let send = |socket: &mut WebSocket<_>, request: Value| {
            socket.send(request.to_string().into()).ok()
        };
        send(&mut socket, json!({ "type": "hello", "view": "lean", "token": self.token }))?;
        send(&mut socket, json!({ "type": "join", "room": self.room }))?;
        self.heard.push(Vec::new());
        let (mut legal, mut is_sent, mut is_on) = (Vec::new(), false, false);
        loop {
            let read = socket.read().ok().filter(|_| !self.has_failed.load(Relaxed))?;
            let Message::Text(text) = read else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if let Some(turn) = message.get("turn") {
                let version = message["version"].as_u64().unwrap() as usize;
                if self.version.fetch_max(version, Relaxed) <= version {
                    legal = list(&turn["legal"]).to_vec();
                }
            }
            match (message["type"].as_str().unwrap(), message["id"].is_number()) {
                ("room", _) => socket.get_ref().set_read_timeout(Some(SILENCE)).unwrap(),
                ("update", true) => {
                    self.acknowledged.extend(self.unanswered.take().inspect(|_| is_sent = false))
                }
                ("error", is_move) => {
                    assert!(
                        message["reason"] == "retry" || self.is_ending.load(Relaxed),
                        "{message}"
                    );
                    std::thread::sleep(Duration::from_millis(200));
                    is_sent = is_move.then_some(false)?;
                }
                _ => {}
            }
            is_on |= message["state"]["status"] == "playing";
            let is_over = message["state"]["status"] == "finished";
            self.heard.last_mut().unwrap().push(message);
            if is_over {
                return Some(());
            }
            if is_on && !legal.is_empty() && self.unanswered.is_none() {
                if self.is_ending.load(Relaxed) {
                    send(
                        &mut socket,
                        json!({ "type": "act", "room": self.room, "action": "resign" }),
                    )?;
                    continue;
                }
                std::thread::sleep(THINKING);
                // A choice that depends on the time would differ in a fork.
                let micros = std::time::UNIX_EPOCH.elapsed().unwrap().subsec_micros() as usize;
                let chosen = std::mem::take(&mut legal);
                self.unanswered = Some((
                    self.version.load(Relaxed),
                    chosen[micros % (chosen.len() - 1)].as_str().unwrap().into(),
                ));
            }
            if let Some((version, notation)) = self.unanswered.as_ref().filter(|_| !is_sent) {
                let mut request = move_request(&self.room, *version, notation);
                request["id"] = json!(1);
                is_sent = send(&mut socket, request).map(|()| true)?;
            }
        }
    }
}

/// Lets the players go, so that a test that fails does not hang.
struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Relaxed);
    }
}

/// Holds each player's record against the stored result.
fn check(players: &[Player], result: &Value) {
    let (moves, mut by_seq) = (list(&result["moves"]), BTreeMap::new());
    for player in players {
        for (&version, notation) in &player.acknowledged {
            assert_eq!(moves[version], **notation, "an acknowledged move was lost");
        }
        for connection in &player.heard {
            let mut last = None;
            for message in connection.iter().filter(|message| message.get("seq").is_some()) {
                let (seq, version) = (
                    message["seq"].as_u64().unwrap(),
                    message["version"].as_u64().unwrap() as usize,
                );
                assert_eq!(*by_seq.entry(seq).or_insert(version), version, "a fork");
                if let Some(turn) = message.get("turn").filter(|_| version > 0) {
                    assert_eq!(
                        (&turn["index"], &turn["move"]),
                        (&json!(version), &moves[version - 1]),
                        "a fork"
                    );
                }
                let is_repeat = message["id"].is_number() && Some(seq) <= last;
                if message["type"] == "update" && !is_repeat {
                    assert_eq!(Some(seq - 1), last, "a gap, or an update that came twice");
                }
                last = last.max(Some(seq));
            }
        }
    }
    let sent = players.iter().flat_map(|player| {
        player.acknowledged.keys().chain(player.unanswered.iter().map(|(version, _)| version))
    });
    let mut sent = Vec::from_iter(sent.copied().filter(|&version| version < moves.len()));
    sent.sort();
    assert_eq!(sent, Vec::from_iter(0..moves.len()), "a move was doubled");
}

/// Set `GROUNDED_CHAOS_ROOMS` for another number of rooms.
#[test]
fn no_failure_loses_doubles_or_forks_a_move_or_a_rating() {
    let rooms = std::env::var("GROUNDED_CHAOS_ROOMS").map_or(200, |rooms| rooms.parse().unwrap());
    let (mut cluster, site) = (Cluster::start(), Site::new());
    let start = |cluster: &Cluster| {
        let mut node = cluster.node(&site.flags());
        let (log, address) = (node.log.take().unwrap(), node.address.clone());
        // The harness shows these if the test fails.
        std::thread::spawn(move || {
            log.lines().map_while(Result::ok).for_each(|line| eprintln!("{address}: {line}"))
        });
        node
    };
    let mut nodes: Vec<Server> = Vec::from_iter((0..3).map(|_| start(&cluster)));
    let addresses = Mutex::new(Vec::from_iter(nodes.iter().map(|node| node.address.clone())));
    let (is_ending, versions) =
        (AtomicBool::new(false), Vec::from_iter((0..2 * rooms).map(|_| AtomicUsize::new(0))));
    let has_failed = AtomicBool::new(false);
    // Few players share the rooms, so that nodes rate the same ones at once.
    let mut guests = Vec::from_iter((0..10).map(|_| nodes[0].guest("lean")));
    let mut players = Vec::new();
    for number in 0..rooms {
        let spec = json!({ "game": "go", "size": "19x19", "agents": ["you", "you"] });
        let options =
            json!({ "rated": true, "clock": { "initial_ms": 3_600_000 }, "absence_ms": 600_000 });
        let room =
            guests[0].ask(json!({ "type": "create", "spec": spec, "options": options }))["room"]
                .take();
        guests[0].ask(json!({ "type": "leave", "room": room }));
        players.extend((0..2).map(|seat| Player {
            room: room.clone(),
            token: guests[(number + seat) % guests.len()].token.clone(),
            node: number + seat,
            addresses: &addresses,
            is_ending: &is_ending,
            has_failed: &has_failed,
            version: &versions[2 * number + seat],
            heard: Vec::new(),
            acknowledged: BTreeMap::new(),
            unanswered: None,
        }));
    }
    let room_ids = Vec::from_iter(players.iter().map(|player| player.room.to_string()));
    let play_goes_on = |after: &str| {
        let (since, before) =
            (Instant::now(), Vec::from_iter(versions.iter().map(|version| version.load(Relaxed))));
        let is_stalled = |&player: &usize| versions[player].load(Relaxed) < before[player] + 2;
        let stalled = || (0..versions.len()).filter(is_stalled);
        while let Some(first) = stalled().next() {
            assert!(!has_failed.load(Relaxed), "{after}: a player failed");
            assert!(
                since.elapsed() < PATIENCE,
                "{after}: {} players are stalled, the first in the room {}",
                stalled().count(),
                room_ids[first]
            );
            std::thread::sleep(Duration::from_millis(1));
        }
        println!("{after}: every player saw two more moves within {:.1?}", since.elapsed());
    };
    std::thread::scope(|scope| {
        players.iter_mut().for_each(|player| _ = scope.spawn(|| player.play()));
        let _stop_on_failure = StopOnPanic(&has_failed);
        play_goes_on("the start");
        for (place, node) in nodes[..2].iter_mut().enumerate() {
            node.process.kill().unwrap();
            play_goes_on("a node's death");
            *node = start(&cluster);
            addresses.lock().unwrap()[place] = node.address.clone();
        }
        signal(&nodes[2].process, "STOP");
        play_goes_on("a node's freezing");
        signal(&nodes[2].process, "CONT");
        play_goes_on("its return");
        cluster.nats.crash();
        play_goes_on("the bus's death");
        cluster.nats.recover();
        play_goes_on("its return");
        cluster.postgres.crash();
        cluster.postgres.recover();
        play_goes_on("the database's restart");
        is_ending.store(true, Relaxed);
        std::thread::sleep(THINKING);
        nodes[0].process.kill().unwrap();
    });

    let mut admin = site.admin(&nodes[1]);
    let results = admin.ask(json!({ "type": "results", "limit": 1000 }))["results"].take();
    let mut ratings = BTreeMap::<&str, (&Value, usize)>::new();
    let unrated = json!(1500);
    assert_eq!(list(&results).len(), rooms);
    for result in list(&results) {
        check(players.chunks(2).find(|pair| pair[0].room == result["room"]).unwrap(), result);
        for change in list(&result["ratings"]) {
            let (rating, games) =
                ratings.entry(change["player"].as_str().unwrap()).or_insert((&unrated, 0));
            assert_eq!(change["before"], **rating, "a rating was lost, or applied twice");
            (*rating, *games) = (&change["after"], *games + 1);
        }
    }
    let rows = admin.ask(json!({ "type": "leaderboard", "game": "go" }))["rows"].take();
    let stored = list(&rows).iter().map(|row| {
        (
            row["player"]["id"].as_str().unwrap(),
            (&row["rating"], row["games"].as_u64().unwrap() as usize),
        )
    });
    assert_eq!(BTreeMap::from_iter(stored), ratings);
    assert_eq!(ratings.values().map(|(_, games)| games).sum::<usize>(), 2 * rooms);
    println!(
        "{} moves",
        list(&results).iter().map(|result| list(&result["moves"]).len()).sum::<usize>()
    );
}
