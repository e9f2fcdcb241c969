//! What rooms may cost the server.

use std::mem::MaybeUninit;
use std::net::SocketAddr;

use grounded_decision_tests::{Server, eventually};
use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};

use super::{Disk, duel};

#[test]
fn a_spectator_who_stops_reading_gets_a_snapshot_and_holds_up_nobody() {
    let server = Server::start(&[]);
    let [mut steady, mut stalled] = ["lean", "full"].map(|view| server.guest(view));
    let spec = json!({ "game": "breakout", "size": "64x64", "agents": ["gated"] });
    let rooms =
        [(); 4].map(|()| steady.ask(json!({ "type": "create", "spec": spec }))["room"].take());
    rooms.iter().for_each(|room| _ = stalled.watch(room));
    let frame_bytes = stalled.heard[0].to_string().len() as u64;
    // Several times what the system's buffers and the server's own can take.
    let version = (32 << 20) / (4 * frame_bytes);
    steady.wait_for(|push| push["version"].as_u64() > Some(version));
    assert!(server.metric("grounded_held_bytes") < f64::from(8 << 20));

    let of_first = |message: &Value| message["room"] == rooms[0];
    let snapshot = stalled.wait_for(|push| of_first(push) && push["type"] == "room");
    assert_eq!(stalled.wait_for(of_first)["seq"], snapshot["seq"].as_u64().unwrap() + 1);
    let updates = stalled.heard.iter().filter(|heard| of_first(heard) && heard["type"] == "update");
    assert!((updates.count() as u64) < snapshot["seq"].as_u64().unwrap() / 2);
}

#[test]
fn abandoned_rooms_leave_nothing_behind() {
    let disk = Disk::new();
    let server = disk.serve();
    let levels = || {
        ["rooms", "tasks", "jobs", "held_bytes"]
            .map(|name| server.metric(&format!("grounded_{name}")))
    };
    let mut before = levels();
    // A node opens up to five connections to PostgreSQL as it needs them, and each keeps a task.
    before[1] += 5.0;
    let specs = [
        duel("go"),
        json!({ "game": "connect4", "size": "9x9", "agents": ["search:9"] }),
        json!({ "game": "breakout", "agents": ["greedy"] }),
    ];
    let mut makers = [(); 40].map(|()| server.guest("lean"));
    for maker in &mut makers {
        let create = |number: usize| {
            format!(
                "{}\n",
                json!({ "type": "create", "spec": specs[if number < 2 { number + 1 } else { 0 }] })
            )
        };
        maker.client.send(String::from_iter((0..50).map(create)));
    }
    for maker in &mut makers {
        (0..50).for_each(|_| _ = maker.wait_for(|heard| heard["type"] == "room"));
    }
    assert_eq!(levels()[0], 2000.0);
    drop(makers);
    eventually(|| levels().iter().zip(before).all(|(&now, before)| now <= before));
}

#[test]
fn each_limit_is_refused_by_its_name() {
    let limits = [
        "--max-rooms",
        "2",
        "--max-player-rooms",
        "3",
        "--max-chat-per-minute",
        "2",
        "--max-room-spec-bytes",
        "1KiB",
    ];
    let disk = Disk::new();
    let server = Server::start(&[&limits[..], &["--store", disk.path()]].concat());
    let (mut member, create) =
        (server.guest("lean"), json!({ "type": "create", "spec": duel("go") }));
    let others = server.guest("lean").ask(create.clone())["room"].take();
    let rooms = [(); 2].map(|()| member.ask(create.clone())["room"].take());
    assert_eq!(
        [
            member.refusal(create.clone()),
            member.refusal(json!({ "type": "watch", "room": others }))
        ],
        ["limit rooms"; 2]
    );
    member.join(&rooms[0]);
    let say = json!({ "type": "say", "room": rooms[0], "text": "hi" });
    assert_eq!([(); 3].map(|()| member.refusal(say.clone())), ["", "", "limit chat_per_minute"]);
    server.resume(&member).ask(create.clone());

    drop(server);
    let server = Server::start(&[&limits[..], &["--store", disk.path()]].concat());
    let mut member = server.resume(&member);
    assert_eq!(
        [member.refusal(create.clone()), member.refusal(json!({ "type": "join", "room": others }))],
        ["limit player_rooms"; 2]
    );
    member.act(&rooms[1], "abort");
    member.ask(create);
    let long = json!({ "type": "create", "spec": { "game": "go", "salt": "x".repeat(1024) } });
    assert_eq!(server.guest("lean").refusal(long), "limit room_spec_bytes");
}

#[test]
fn past_the_stores_limit_no_room_is_made_but_games_go_on() {
    let disk = Disk::new();
    let server = disk.serve();
    let (room, [black, _white]) = server.started(duel("go"), json!({}));
    drop(server);
    let server = Server::start(&["--store", disk.path(), "--max-store", "1KiB"]);
    let mut black = server.resume(&black);
    assert_eq!(black.refusal(json!({ "type": "create", "spec": duel("go") })), "limit store");
    black.play(&room, 0, "E5");
}

#[test]
fn a_replay_counts_as_memory_until_its_download_ends() {
    let server = Server::start(&[]);
    let spec = json!({ "game": "minesweeper", "size": "256x256", "agents": ["you"] });
    let (room, [mut player]) = server.started(spec, json!({}));
    player.act(&room, "abort");
    let path = format!("/replays/{}.gdr", room.as_str().unwrap());
    let half_the_file = server.download(&path).1.len() as f64 / 2.0;
    let held = || server.metric("grounded_held_bytes");
    let threshold = held() + half_the_file;

    // With small segments, the system's own buffers take little of the file.
    let reader = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    reader.set_recv_buffer_size(1024).and(reader.set_tcp_mss(200)).unwrap();
    reader.connect(&server.address.parse::<SocketAddr>().unwrap().into()).unwrap();
    reader.send(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
    reader.peek(&mut [MaybeUninit::uninit()]).unwrap();
    assert!(held() > threshold);
    drop(reader);
    eventually(|| held() < threshold);
}
