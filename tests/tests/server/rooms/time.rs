//! The server's own timers. The engine's tests have the arithmetic.

use std::process::Command;
use std::time::{Duration, Instant};

use grounded_decision_tests::{Server, binary, endless_game, eventually, shuttle};
use serde_json::{Value, json};

use super::{Disk, duel, list};

/// The room as the lobby has it, which does not load it.
fn listed(server: &Server) -> Value {
    server.guest("lean").ask(json!({ "type": "rooms" }))["rooms"][0].take()
}

#[test]
fn a_flag_falls_in_a_room_that_has_left_memory() {
    let disk = Disk::new();
    let (server, options) = (
        disk.serve(),
        json!({ "clock": { "initial_ms": 1500 }, "on_absence": "wait", "rated": true }),
    );
    let (room, mut players) = server.started::<2>(duel("connect4"), options);
    (0..2).for_each(|version| _ = players[version].play(&room, version, "4"));
    drop(players);
    eventually(|| server.metric("grounded_rooms") == 0.0);
    eventually(|| listed(&server)["ended_by"] == "time");
    let rows =
        server.guest("lean").ask(json!({ "type": "leaderboard", "game": "connect4" }))["rows"]
            .take();
    assert_eq!(rows[0]["player"], listed(&server)["seats"][1]["player"]);
}

#[test]
fn no_clock_runs_while_the_server_is_down() {
    let disk = Disk::new();
    let server = disk.serve();
    let (room, mut players) =
        server.started::<2>(endless_game(), json!({ "clock": { "initial_ms": 600_000 } }));
    let last = (0..3)
        .map(|version| players[version % 2].play(&room, version, shuttle(version)))
        .last()
        .unwrap();
    let acknowledged = Instant::now();
    drop(server);
    let served_on = acknowledged.elapsed();
    std::thread::sleep(Duration::from_millis(1500));
    let server = disk.serve();
    std::thread::sleep(Duration::from_millis(500));
    let paused = server.guest("lean").watch(&room);
    let lost = last["clocks"][1].as_u64().unwrap() - paused["clocks"][1].as_u64().unwrap();
    assert!(
        paused["running"].is_null() && u128::from(lost) <= served_on.as_millis() + 100,
        "{paused}"
    );
    for player in &players {
        let resumed = server.resume(player).join(&room);
        assert_eq!(
            json!([resumed["version"], resumed["turn"]["to_move"], resumed["running"]]),
            json!([3, 1, 1])
        );
    }
}

#[test]
fn delayed_pongs_earn_only_the_capped_credit() {
    let server = Server::start(&[]);
    let (room, [mut black, mut white]) =
        server.started(endless_game(), json!({ "clock": { "initial_ms": 600_000 } }));
    let mut charged = Vec::new();
    for version in (0..8).step_by(2) {
        // A client answers a ping only as it reads, so this one is late by the sleep.
        black.client.send(json!({ "type": "join", "room": room }));
        std::thread::sleep(Duration::from_millis(800));
        black.ask(json!({ "type": "ping" }));
        black.ask(json!({ "type": "ping" }));
        charged.push(
            600_000 - black.play(&room, version, shuttle(version))["clocks"][0].as_u64().unwrap(),
        );
        white.play(&room, version + 1, shuttle(version + 1));
    }
    // Three timed moves of 800 ms, less the quota of 1000 and its two gains.
    assert!(charged[3] >= 3 * 800 - 1200 - 3, "{charged:?}");
}

#[test]
fn one_of_six_who_vanishes_is_counted_down_and_replaced() {
    let disk = Disk::new();
    let (server, spec) = (
        disk.serve(),
        json!({ "game": "chinese_checkers", "players": 6, "agents": vec!["you"; 6] }),
    );
    let (room, [first, mut second, _others @ ..]) =
        server.started::<6>(spec, json!({ "on_absence": "forfeit", "absence_ms": 300 }));
    drop(first);
    let counting = second.wait_for(|push| push["state"]["seats"][0]["present"] == false);
    assert!(
        counting["state"]["seats"][0]["absent_ms_left"].as_u64().is_some_and(|left| left <= 300)
    );
    assert_eq!(second.receive()["state"]["seats"][0]["agent"], "grounded");
    assert_eq!(second.receive()["turn"]["to_move"], 1);
    let stored = disk.restart(server).guest("full").watch(&room);
    assert_eq!(
        (&stored["state"]["seats"][0]["agent"], &stored["frame"]["decision"]["agent"]),
        (&json!("grounded"), &json!("grounded"))
    );
}

#[test]
fn a_silent_socket_makes_its_player_absent_and_does_not_end_the_game() {
    let server = Server::start(&["--max-silence-seconds", "1"]);
    let (room, [silent, mut thinking]) = server.started(duel("go"), json!({}));
    let noticed = thinking.wait_for(|push| push["state"]["seats"][0]["present"] == false);
    assert_eq!(
        (&noticed["state"]["status"], &noticed["state"]["seats"][1]["present"]),
        (&json!("playing"), &json!(true))
    );
    server.resume(&silent).play(&room, 0, "E5");
}

#[test]
fn a_real_time_room_ticks_and_pauses_while_its_player_is_away() {
    let server = Server::start(&[]);
    let (room, [mut player]) =
        server.started(json!({ "game": "breakout", "agents": ["you"] }), json!({}));
    assert_eq!(player.wait_for(|push| push["version"] == 2)["turn"]["move"], "stay");
    player.ask(json!({ "type": "input", "room": room, "move": "left" }));
    player.wait_for(|push| push["turn"]["move"] == "left");
    assert_eq!(player.wait_for(|push| push["turn"].is_object())["turn"]["move"], "stay");
    let mut spectator = server.guest("lean");
    spectator.watch(&room);
    player.ask(json!({ "type": "leave", "room": room }));
    let paused = spectator.wait_for(|push| push["state"]["seats"][0]["present"] == false);
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(server.guest("lean").watch(&room)["version"], paused["version"]);
    player.join(&room);
    spectator.wait_for(|push| push["version"].as_u64() > paused["version"].as_u64());
}

#[test]
fn rooms_expire_and_are_then_deleted_if_asked() {
    let disk = Disk::new();
    let server = Server::start(&[
        "--store",
        disk.path(),
        "--max-waiting-seconds",
        "1",
        "--keep-days",
        "0.00001",
    ]);
    let room =
        server.guest("lean").ask(json!({ "type": "create", "spec": duel("go") }))["room"].take();
    eventually(|| listed(&server)["outcome"]["reason"] == "the game never started");
    let (kept, [_player]) = server.started(json!({ "game": "2048", "agents": ["you"] }), json!({}));
    let mut guest = server.guest("lean");
    eventually(|| list(&guest.ask(json!({ "type": "rooms" }))["rooms"]).len() == 1);
    let server = disk.restart(server);
    let mut guest = server.guest("lean");
    assert_eq!(
        [room, kept].map(|room| guest.refusal(json!({ "type": "watch", "room": room }))),
        ["session no_room", ""]
    );
}

#[test]
fn the_systems_clock_is_followed_forwards_but_stops_no_game_when_it_is_set_back() {
    const DAY_MS: i64 = 24 * 60 * 60 * 1000;
    let offset = tempfile::NamedTempFile::new().unwrap();
    let set_clock = |days: &str| std::fs::write(&offset, days).unwrap();
    set_clock("+0d");
    let server = Server::run(
        Command::new(binary())
            .args(["serve", "--listen", "127.0.0.1:0"])
            .env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1")
            .env("FAKETIME_TIMESTAMP_FILE", offset.path())
            .envs([("FAKETIME_NO_CACHE", "1"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]),
    );
    let mut member = server.guest("lean");
    let mut create = |agent| {
        let spec = json!({ "game": "tictactoe", "agents": [agent, agent] });
        member.try_ask(json!({ "type": "create", "spec": spec }))["state"]["created_at"].as_i64()
    };
    let at_first = create("you").unwrap();
    set_clock("+2d");
    eventually(|| {
        std::thread::sleep(Duration::from_millis(200));
        create("you") > Some(at_first + DAY_MS)
    });

    let spec = json!({ "game": "snake", "agents": ["gated:1"] });
    member.ask(json!({ "type": "create", "spec": spec, "options": { "pace_ms": 20 } }));
    set_clock("+0d");
    member.wait_for(|push| push["version"] == 10);
}
