//! The stores and replays that each version left in `tests/frozen`, which all later ones must open.
//!
//! Beside each store is what its server said of it. A later server may say more, but nothing else.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use grounded_decision_tests::{Member, PATIENCE, Postgres, Server, binary, eventually};
use serde_json::{Value, json};

use super::operators::{Site, moderate};
use super::{Disk, duel, list};

const SQLITE: &str = "rooms.sqlite";
const DUMP: &str = "postgres.sql";
const REPLAYS: [&str; 2] = ["room.gdr", "recorded.gdr"];
/// They depend on who is connected, or on how a version words things.
const PASSING_FIELDS: [&str; 7] =
    ["seq", "present", "absent_ms_left", "spectators", "running", "session", "reason"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("frozen")
}

/// A server that does not abort rooms for their age.
fn serve(site: &Site, store: &str) -> Server {
    let century = "3153600000";
    let flags = ["--store", store, "--max-waiting-seconds", century, "--max-idle-seconds", century];
    Server::start(&[&site.flags()[..], &flags].concat())
}

fn run(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(binary()).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_frozen_version_opens_whole_and_plays_on() {
    let current = root().join(env!("CARGO_PKG_VERSION"));
    if !current.exists() {
        freeze(&current);
        panic!("{current:?} was missing, and has been made; commit it");
    }
    for version in fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path()) {
        let (site, disk, postgres) = (Site::new(), Disk::folder(), Postgres::start());
        fs::copy(version.join(SQLITE), disk.0.path().join(SQLITE)).unwrap();
        postgres.query(&fs::read_to_string(version.join(DUMP)).unwrap());
        for (file, store) in [(SQLITE, disk.path()), (DUMP, &postgres.url)] {
            let said = fs::read(version.join(file).with_extension("json")).unwrap();
            check(&site, &serve(&site, store), &serde_json::from_slice(&said).unwrap());
        }
        for replay in REPLAYS {
            run(&version, &["replay-info", replay, "--verify"]);
            run(&version, &["audit", replay]);
        }
        let text = run(&version, &["export", REPLAYS[0]]);
        let parts = ["PB[First]", "RE[B+R]", ";B[cc];W[bd]"];
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

fn check(site: &Site, server: &Server, said: &Value) {
    let hello = |token| json!({ "type": "hello", "view": "lean", "token": token });
    assert_eq!(server.connect().ask(hello(&said["banned"]))["reason"], "banned");
    let mut players = [0, 1].map(|seat| server.sign_in(hello(&said["tokens"][seat])));
    let mut admin = site.admin(server);
    for (who, member) in [("to_admin", &mut admin), ("to_player", &mut players[0])] {
        for exchange in list(&said[who]) {
            assert_holds(&exchange[1], &member.ask(exchange[0].clone()), &exchange[0].to_string());
        }
    }
    for exchange in list(&said["to_player"]) {
        play_out(&mut players, &exchange[1]);
    }
    let results = admin.ask(json!({ "type": "results" }));
    assert_eq!(list(&results["results"]).len(), list(&said["to_player"]).len());
    let ranking = admin.ask(json!({ "type": "leaderboard", "game": "tictactoe" }));
    assert_eq!(list(&ranking["rows"]).len(), 2);
}

fn assert_holds(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(fields), _) => fields
            .iter()
            .filter(|(name, _)| !PASSING_FIELDS.contains(&name.as_str()))
            .for_each(|(name, old)| assert_holds(old, &new[name], &format!("{path}.{name}"))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_holds(old, new, path));
        }
        _ if path.ends_with(".clocks") => {
            let spent = old.as_u64().unwrap().abs_diff(new.as_u64().unwrap());
            assert!(u128::from(spent) < PATIENCE.as_millis(), "{path} was {old}, and is {new}");
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// Whoever is to move plays the first legal move, until the game is finished.
fn play_out(players: &mut [Member; 2], snapshot: &Value) {
    let room = &snapshot["room"];
    let join = json!({ "type": "join", "room": room, "invite": snapshot.get("invite") });
    eventually(|| {
        players.iter_mut().any(|player| {
            let now = player.try_ask(join.clone());
            let next =
                now["turn"]["legal"][0].as_str().filter(|_| now["state"]["status"] == "playing");
            if let Some(next) = next.filter(|_| now["turn"]["to_move"] == now["seat"]) {
                player.play(room, now["version"].as_u64().unwrap() as usize, next);
            }
            now["state"]["status"] == "finished"
        })
    });
}

/// Copies each store while it is being served, so that it opens as after a crash.
fn freeze(folder: &Path) {
    let (site, disk, postgres) = (Site::new(), Disk::folder(), Postgres::start());
    fs::create_dir_all(folder).unwrap();
    for (file, store) in [(SQLITE, disk.path()), (DUMP, &postgres.url)] {
        let server = serve(&site, store);
        let (said, _players) = populate(&site, &server);
        fs::write(folder.join(file).with_extension("json"), format!("{said}\n")).unwrap();
        if file == DUMP {
            fs::write(folder.join(DUMP), postgres.dump()).unwrap();
            continue;
        }
        run(folder, &["backup", "--store", store, "."]);
        fs::remove_file(folder.join("lock")).unwrap();
        let finished = said["to_player"][0][0]["room"].as_str().unwrap();
        let (_, replay) = server.download(&format!("/replays/{finished}.gdr"));
        fs::write(folder.join(REPLAYS[0]), replay).unwrap();
    }
    run(folder, &["record", "2048", "--max-steps", "12", "-o", REPLAYS[1]]);
}

/// Makes a room in each state, and gives what the server says of them.
fn populate(site: &Site, server: &Server) -> (Value, [Member; 2]) {
    let guest = |name| server.sign_in(json!({ "type": "hello", "view": "lean", "name": name }));
    let mut players = ["First", "Second"].map(guest);
    let mut start = |spec: Value, options: Value, persons: usize, moves: &[&str]| {
        let made = players[0].ask(json!({ "type": "create", "spec": spec, "options": options }));
        let room = made["room"].clone();
        players[..persons].iter_mut().for_each(|player| _ = player.join(&room));
        for (version, next) in moves.iter().enumerate() {
            players[version % persons].play(&room, version, next);
        }
        room
    };
    let go = json!({ "game": "go", "size": "5x5", "agents": ["you", "you"] });
    let clock = json!({ "initial_ms": 600_000, "increment_ms": 3_600_000 });
    let chance = json!({ "game": "2048", "agents": ["you"], "guarded": true, "max_steps": 12 });
    let cards = json!({ "game": "tabletop", "agents": ["you", "you"], "max_steps": 12 });
    let rooms = [
        start(go, json!({ "rated": true }), 2, &["C3", "B2"]),
        start(duel("tictactoe"), json!({ "rated": true, "clock": clock }), 2, &["5", "1", "9"]),
        start(json!({ "game": "connect4", "agents": ["you", "gated:1"] }), json!({}), 1, &["4"]),
        start(chance, json!({}), 1, &[]),
        start(cards, json!({}), 2, &["move /draw /hand/0"]),
        start(duel("connect4"), json!({ "private": true, "title": "Soirée" }), 1, &[]),
    ];
    let [finished, timed, with_agent, with_chance, ..] = &rooms;
    let [first, second] = &mut players;
    second.act(finished, "resign");
    second.ask(json!({ "type": "say", "room": timed, "text": "½–½?" }));
    second.act(timed, "offer_draw");
    eventually(|| first.watch(with_agent)["version"] == 2);
    for version in 0..4 {
        let next = first.watch(with_chance)["turn"]["legal"][0].take();
        first.play(with_chance, version, next.as_str().unwrap());
    }
    let (mut admin, banned) = (site.admin(server), guest("Banned"));
    admin.ask(moderate("ban", &banned.id));

    let lists = [
        json!({ "type": "rooms" }),
        json!({ "type": "results" }),
        json!({ "type": "leaderboard", "game": "go" }),
    ];
    let to_admin = lists.map(|request| exchange(&mut admin, request));
    let to_player = rooms.map(|room| exchange(first, json!({ "type": "watch", "room": room })));
    let (tokens, banned) = ([&first.token, &second.token], banned.token);
    let said =
        json!({ "tokens": tokens, "banned": banned, "to_admin": to_admin, "to_player": to_player });
    (said, players)
}

fn exchange(member: &mut Member, request: Value) -> [Value; 2] {
    [request.clone(), member.ask(request)]
}
