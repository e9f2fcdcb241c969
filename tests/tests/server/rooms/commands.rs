//! The commands that deal with rooms: `bot`, and those that read a room's replay.

use std::process::{Child, Command, Stdio};

use grounded_decision_tests::{Member, Server, binary, eventually};
use serde_json::{Value, json};

use super::{Disk, list};

struct Bot(Child);

impl Bot {
    fn start(server: &Server, arguments: &[&str]) -> Self {
        let mut command = Command::new(binary());
        command.args(["bot", "--url", &server.url(), "--game", "tictactoe"]).args(arguments);
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Waits until just `count` rooms have a bot waiting in them.
fn open_rooms(member: &mut Member, count: usize) -> Vec<Value> {
    let mut rooms = Vec::new();
    eventually(|| {
        let has_bot = |room: &&Value| {
            list(&room["seats"])
                .iter()
                .any(|seat| seat["player"]["bot"] == true && seat["present"] == true)
        };
        let waiting = member.ask(json!({ "type": "rooms", "status": "waiting" }));
        rooms =
            list(&waiting["rooms"]).iter().filter(has_bot).map(|room| room["id"].clone()).collect();
        rooms.len() == count
    });
    rooms
}

/// Plays the first legal move each time, up to `moves` of them. Gives the last message.
fn play_on(member: &mut Member, room: &Value, moves: usize) -> Value {
    let mut latest = member.join(room);
    member.pushes.clear();
    for _ in 0..moves {
        let is_over = |heard: &Value| heard["state"]["outcome"].is_object();
        if !is_over(&latest) && latest["turn"]["legal"][0].is_null() {
            latest = member.wait_for(|push| is_over(push) || push["turn"]["legal"][0].is_string());
        }
        if is_over(&latest) {
            break;
        }
        latest = member.play(
            room,
            latest["version"].as_u64().unwrap() as usize,
            latest["turn"]["legal"][0].as_str().unwrap(),
        );
    }
    latest
}

#[test]
fn a_bot_keeps_rooms_open_and_plays_across_a_restart() {
    let disk = Disk::new();
    let server = disk.serve();
    let _bot = Bot::start(&server, &["--concurrent", "2", "--rated", "grounded"]);
    let mut person = server.guest("lean");
    let room = open_rooms(&mut person, 2).remove(0);
    play_on(&mut person, &room, 1);
    let address = server.address.clone();
    drop(server);
    let server = Server::run(Command::new(binary()).args([
        "serve",
        "--listen",
        &address,
        "--store",
        disk.path(),
    ]));
    let mut person = server.resume(&person);
    let state = play_on(&mut person, &room, 9)["state"].take();
    assert_eq!(
        state["seats"][state["outcome"]["winner"].as_u64().unwrap() as usize]["player"]["name"],
        "grounded"
    );
    assert!(!open_rooms(&mut person, 2).contains(&room));
    assert_eq!(
        person.ask(json!({ "type": "leaderboard", "game": "tictactoe" }))["rows"][0]["player"]["bot"],
        true
    );
}

#[cfg(unix)]
#[test]
fn a_program_plays_as_a_bot_and_resigns_if_it_fails() {
    let example = format!("cmd:python3 '{}/../examples/bot.py'", env!("CARGO_MANIFEST_DIR"));
    for (agent, ended_by) in
        [(&*example, "rules"), ("cmd:sh -c 'read a; read b; echo 99; read c'", "resign")]
    {
        let server = Server::start(&[]);
        let (mut bot, mut person) = (Bot::start(&server, &[agent]), server.guest("lean"));
        let room = open_rooms(&mut person, 1).remove(0);
        assert_eq!(play_on(&mut person, &room, 9)["state"]["ended_by"], ended_by);
        open_rooms(&mut person, 1);
        assert!(Command::new("kill").arg(bot.0.id().to_string()).status().unwrap().success());
        assert!(bot.0.wait().unwrap().success());
        eventually(|| {
            person.ask(json!({ "type": "rooms", "status": "waiting" }))["rooms"] == json!([])
        });
    }
}

#[test]
fn a_finished_rooms_replay_verifies_reproduces_and_is_audited() {
    let (server, folder) = (Server::start(&[]), Disk::folder());
    let spec = json!({ "game": "2048", "size": "2x2", "agents": ["you"], "guarded": true });
    let (room, [mut player]) =
        server.started(spec, json!({ "on_absence": "agent", "absence_ms": 0, "pace_ms": 0 }));
    play_on(&mut player, &room, 2);
    let mut spectator = server.guest("lean");
    spectator.watch(&room);
    drop(player);
    let state = spectator.wait_for(|push| push["state"]["status"] == "finished")["state"].take();
    let (status, replay) = server.download(&format!("/replays/{}.gdr", room.as_str().unwrap()));
    let file = format!("{}/room.gdr", folder.path());
    std::fs::write(&file, replay).unwrap();
    let run = |arguments: &[&str]| {
        let output = Command::new(binary()).args(arguments).arg(&file).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let (info, name) = (
        run(&["replay-info", "--verify", "--reproduce"]),
        state["creator"]["name"].as_str().unwrap(),
    );
    assert!(status == 200 && info.contains("reproduced") && info.contains(name), "{info}");
    let shown = run(&["replay"]);
    assert!(shown.contains("(you) plays") && shown.contains("(grounded) plays"), "{shown}");
    assert_eq!(
        serde_json::from_str::<Value>(&run(&["audit", "--json"])).unwrap()["info"]["agent"],
        name
    );
}
