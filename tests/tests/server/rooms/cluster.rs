//! Several nodes on one PostgreSQL and one NATS.

use std::io::Read;
use std::process::Command;
use std::time::{Duration, Instant};

use grounded_decision_tests::{
    Cluster, Member, PASSWORD, Postgres, Server, binary, endless_game, eventually, free_port,
    move_request, shuttle, signal,
};
use serde_json::{Value, json};

use super::durability::failure;
use super::operators::{Site, finish_game, moderate};
use super::{Disk, duel, list};

/// A room that has started, with a player on each of two nodes.
fn across(nodes: [&Server; 2], spec: Value, options: Value) -> (Value, [Member; 2]) {
    let mut players = nodes.map(|node| node.guest("lean"));
    let room =
        players[0].ask(json!({ "type": "create", "spec": spec, "options": options }))["room"]
            .take();
    players.iter_mut().for_each(|player| _ = player.join(&room));
    (room, players)
}

#[test]
fn the_lobby_seeks_ratings_and_bans_are_shared() {
    let (cluster, site) = (Cluster::start(), Site::new());
    let [one, two] = [(); 2].map(|()| cluster.node(&site.flags()));
    let (mut follower, mut admin) = (two.guest("lean"), site.admin(&two));
    follower.ask(json!({ "type": "rooms", "follow": true }));
    let mut players = [one.guest("lean"), two.guest("lean")];
    let seek =
        json!({ "type": "seek", "spec": { "game": "tictactoe" }, "options": { "rated": true } });
    players[0].ask(seek.clone());
    assert_eq!(admin.ask(json!({ "type": "rooms" }))["seeks"][0]["player"]["id"], players[0].id);
    players[1].ask(seek);
    let met = players.each_mut().map(|player| player.wait_for(|push| push["type"] == "room"));
    let room = &met[0]["room"];
    assert_eq!(*room, met[1]["room"]);
    follower.wait_for(|push| push["room"]["status"] == "playing");
    players.rotate_left(met[0]["seat"].as_u64().unwrap() as usize);
    // Each moves as soon as the other has its reply, which may be before its own node has heard.
    for (version, cell) in ["1", "4", "2", "5", "3"].into_iter().enumerate() {
        players[version % 2].play(room, version, cell);
    }
    follower.wait_for(|push| push["room"]["status"] == "finished");
    let rows =
        one.guest("lean").ask(json!({ "type": "leaderboard", "game": "tictactoe" }))["rows"].take();
    assert_eq!((&rows[0]["player"]["id"], &rows[0]["games"]), (&json!(players[0].id), &json!(1)));
    players.iter_mut().for_each(|player| _ = player.act(room, "offer_rematch"));
    let rematches = players
        .each_mut()
        .map(|player| player.wait_for(|push| push["type"] == "room" && push["room"] != *room));
    assert_eq!(rematches[0]["room"], rematches[1]["room"]);

    let mut abuser = one.guest("lean");
    admin.ask(moderate("ban", &abuser.id));
    assert_eq!(abuser.client.close_code(), 1008);
}

#[test]
fn joins_at_once_on_three_nodes_take_different_seats() {
    let cluster = Cluster::start();
    let nodes = [(); 3].map(|()| cluster.node(&[]));
    let spec = json!({ "game": "chinese_checkers", "players": 6, "agents": vec!["you"; 6] });
    let room = nodes[0].guest("lean").ask(json!({ "type": "create", "spec": spec }))["room"].take();
    let mut guests = Vec::from_iter(nodes.iter().cycle().take(9).map(|node| node.guest("lean")));
    guests
        .iter_mut()
        .for_each(|guest| guest.client.send(json!({ "type": "join", "id": 1, "room": room })));
    let replies = guests.iter_mut().map(|guest| guest.wait_for(|reply| reply["id"] == 1));
    let mut seats = Vec::from_iter(
        replies.map(|reply| reply.get("seat").unwrap_or(&reply["reason"]).to_string()),
    );
    seats.sort();
    assert_eq!(seats.join(" "), r#""full" "full" "full" 0 1 2 3 4 5"#);
    assert_eq!(nodes[1].guest("lean").watch(&room)["state"]["status"], "playing");
}

#[test]
fn a_player_is_present_while_any_node_has_them() {
    let cluster = Cluster::start();
    let [one, two, three] = [(); 3].map(|()| cluster.node(&[]));
    let (room, [first, mut second]) = across([&one, &two], endless_game(), json!({}));
    let mut twin = three.resume(&first);
    twin.join(&room);
    drop(first);
    eventually(|| cluster.postgres.query("SELECT count(*) FROM presence") == "2");
    twin.play(&room, 0, shuttle(0));
    second.wait_for(|push| push["version"] == 1);
    assert!(second.heard.iter().all(|heard| heard["state"]["seats"][0]["present"] != false));
    drop(three);
    second.wait_for(|push| push["state"]["seats"][0]["present"] == false);
}

#[test]
fn agents_and_clocks_go_on_when_their_node_dies() {
    let cluster = Cluster::start();
    let [doomed, other] = [(); 2].map(|()| cluster.node(&[]));
    let spec = json!({ "game": "go", "size": "19x19", "agents": ["random"] });
    let (mut maker, mut watcher) = (doomed.guest("lean"), other.guest("lean"));
    let show =
        maker.ask(json!({ "type": "create", "spec": spec, "options": { "pace_ms": 50 } }))["room"]
            .take();
    maker.wait_for(|push| push["version"] == 2);
    watcher.watch(&show);
    let (timed, mut players) =
        doomed.started::<2>(endless_game(), json!({ "clock": { "initial_ms": 2000 } }));
    (0..2).for_each(|version| _ = players[version].play(&timed, version, shuttle(version)));
    drop(doomed);
    let last = other.guest("lean").watch(&show)["version"].as_u64().unwrap();
    watcher.wait_for(|push| push["version"].as_u64() > Some(last + 2));
    // Nobody enters that room, so a sweeper must find it.
    let finished = json!({ "type": "rooms", "status": "finished", "game": "checkers" });
    eventually(|| watcher.ask(finished.clone())["rooms"][0]["ended_by"] == "time");
}

#[test]
fn while_the_database_is_away_moves_are_refused_and_no_time_is_charged() {
    let mut cluster = Cluster::start();
    let nodes = [(); 2].map(|()| cluster.node(&[]));
    let options = json!({ "clock": { "initial_ms": 6000 }, "absence_ms": 6000 });
    let (room, mut players) = across(nodes.each_ref(), endless_game(), options);
    (0..2).for_each(|version| _ = players[version].play(&room, version, shuttle(version)));
    let since = Instant::now();
    cluster.postgres.crash();
    let [mut first, second] = players;
    assert_eq!(first.refusal(move_request(&room, 2, shuttle(2))), "session retry");
    drop(second);
    eventually(|| nodes.iter().all(|node| node.get("/readyz", &[]).0 == 503));
    assert_eq!(
        nodes[1].guest("lean").refusal(json!({ "type": "create", "spec": duel("go") })),
        "session retry"
    );
    assert_eq!(nodes[0].get("/healthz", &[]).0, 200);
    std::thread::sleep(Duration::from_secs(7).saturating_sub(since.elapsed()));
    cluster.postgres.recover();
    eventually(|| first.refusal(move_request(&room, 2, shuttle(2))).is_empty());
    let found = first.join(&room);
    assert_eq!((&found["state"]["status"], &found["version"]), (&json!("playing"), &json!(3)));
    assert!(first.heard.iter().all(|heard| heard["reason"] != "room_lost"));
    first.wait_for(|push| push["state"]["status"] == "finished");
}

#[test]
fn a_node_that_was_frozen_returns_with_its_players_and_seeks() {
    let cluster = Cluster::start();
    let [frozen, other] = [(); 2].map(|()| cluster.node(&[]));
    let (room, [mut first, mut second]) = across([&other, &frozen], endless_game(), json!({}));
    let seek = json!({ "type": "seek", "spec": { "game": "go" } });
    second.ask(seek.clone());
    signal(&frozen.process, "STOP");
    first.wait_for(|push| push["state"]["status"] == "playing");
    first.wait_for(|push| push["state"]["seats"][1]["present"] == false);
    first.play(&room, 0, shuttle(0));
    assert_eq!(first.ask(json!({ "type": "rooms" }))["seeks"], json!([]));
    signal(&frozen.process, "CONT");
    first.wait_for(|push| push["state"]["seats"][1]["present"] == true);
    second.wait_for(|push| push["version"] == 1);
    first.ask(seek);
    second.wait_for(|push| push["state"]["spec"]["game"] == "go");
}

#[test]
fn no_password_reaches_a_log_an_error_or_the_help() {
    let mut cluster = Cluster::start();
    let mut node = cluster.node(&["--log", "trace"]);
    let mut log = node.log.take().unwrap();
    let reader = std::thread::spawn(move || {
        let mut text = String::new();
        log.read_to_string(&mut text).map(|_| text).unwrap()
    });
    finish_game(&node, true);
    cluster.nats.crash();
    cluster.postgres.crash();
    eventually(|| node.get("/readyz", &[]).0 == 503);
    drop(node);
    let (store, bus) = (&cluster.postgres.url, &cluster.nats.url);
    let help = Command::new(binary())
        .args(["serve", "--help"])
        .envs([("GROUNDED_STORE", store), ("GROUNDED_BUS", bus)])
        .output();
    let closed = free_port();
    let told = [
        (reader.join().unwrap(), "cannot write to the store"),
        (String::from_utf8(help.unwrap().stdout).unwrap(), "GROUNDED_BUS"),
        (failure(&["serve", "--store", store]), "refused"),
        (
            failure(&[
                "serve",
                "--store",
                &format!("postgres://me:{}@127.0.0.1:{closed}/x", PASSWORD[1]),
            ]),
            "%40",
        ),
        (
            failure(&["serve", "--store", &format!("mysql://me:{}@127.0.0.1/x", PASSWORD[0])]),
            "expected postgres",
        ),
        (failure(&["serve", "--store", store, "--bus", &format!("{bus}x")]), "expected nats"),
        (failure(&["serve", "--store", "memory", "--bus", bus]), "--bus needs"),
        (failure(&["backup", "--store", store, "copy"]), "pg_dump"),
    ];
    for (text, expected) in told {
        assert!(text.contains(expected) && !text.contains("hunter2"), "{text}");
    }
}

#[test]
fn a_migrated_store_serves_the_same_players_rooms_and_results() {
    let (site, disk, postgres) = (Site::new(), Disk::folder(), Postgres::start());
    let serve = |store: &str| Server::start(&[site.flags(), ["--store", store]].concat());
    let before = serve(disk.path());
    let (_, [_, banned]) = finish_game(&before, true);
    site.admin(&before).ask(moderate("ban", &banned.id));
    let (room, mut players) = before.started::<2>(
        endless_game(),
        json!({ "private": true, "clock": { "initial_ms": 60_000 } }),
    );
    (0..3).for_each(|version| _ = players[version % 2].play(&room, version, shuttle(version)));
    let lists = |server: &Server| {
        let requests =
            [json!({ "type": "results" }), json!({ "type": "leaderboard", "game": "tictactoe" })];
        requests.map(|request| site.admin(server).ask(request))
    };
    let (listed, migrate) = (lists(&before), ["migrate", "--store", disk.path(), &postgres.url]);
    assert!(failure(&migrate).contains("another server is using it"));
    drop(before);
    let copied = Command::new(binary()).args(migrate).output().unwrap();
    assert!(copied.stdout.starts_with(b"Copied 2 rooms"), "{copied:?}");
    assert!(failure(&migrate).contains("a store there already"));

    let after = serve(&postgres.url);
    assert_eq!(lists(&after), listed);
    assert_eq!(
        after.connect().ask(json!({ "type": "hello", "token": banned.token }))["reason"],
        "banned"
    );
    let mut second = after.resume(&players[1]);
    assert_eq!(list(&second.ask(json!({ "type": "rooms", "mine": true }))["rooms"]).len(), 1);
    assert_eq!(second.play(&room, 3, shuttle(3))["version"], 4);
    let next = finish_game(&after, false).0;
    let cursor = &listed[0]["results"][0]["cursor"];
    assert_eq!(
        site.admin(&after).ask(json!({ "type": "results", "after": cursor }))["results"][0]["room"],
        next
    );

    postgres.query("UPDATE server SET format = 99");
    assert!(failure(&["serve", "--store", &postgres.url]).contains("in format 99"));
}
