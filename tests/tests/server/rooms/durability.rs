//! Crashes, a full disk, and the store's folder.

use std::process::Command;
use std::time::Duration;

use grounded_decision_tests::{
    Member, Server, binary, endless_game, eventually, move_request, shuttle,
};
use serde_json::{Value, json};

use super::{Disk, list};

/// A room, and how many of its moves have been acknowledged.
struct Game {
    room: Value,
    players: [Member; 2],
    acknowledged: usize,
}

impl Game {
    fn new(server: &Server) -> Self {
        let (room, players) =
            server.started(endless_game(), json!({ "clock": { "initial_ms": 86_400_000 } }));
        Self { room, players, acknowledged: 0 }
    }

    /// The reply to the next move, or nothing if the server dies first.
    fn try_move(&mut self) -> Option<Value> {
        let (version, socket) =
            (self.acknowledged, &mut self.players[self.acknowledged % 2].client.0);
        socket.send(move_request(&self.room, version, shuttle(version)).to_string().into()).ok()?;
        loop {
            let Ok(reply) = serde_json::from_slice::<Value>(&socket.read().ok()?.into_data())
            else {
                continue;
            };
            if reply.get("id").is_some() {
                self.acknowledged += usize::from(reply["version"] == version + 1);
                return Some(reply);
            }
        }
    }

    /// Returns after a crash, and sends the move that had no reply again.
    fn resume(&mut self, server: &Server) {
        self.players = self.players.each_ref().map(|player| server.resume(player));
        let [found, other] = self.players.each_mut().map(|player| player.join(&self.room));
        let (stored, acknowledged) =
            (found["version"].as_u64().unwrap() as usize, self.acknowledged);
        assert!(
            [acknowledged, acknowledged + 1].contains(&stored),
            "{stored} stored, {acknowledged} acknowledged"
        );
        assert_eq!(
            (&found["turn"]["index"], &other["turn"]["to_move"]),
            (&json!(stored), &json!(stored % 2))
        );
        assert!(
            list(&found["moves"]).iter().eq((stored.saturating_sub(1000)..stored).map(shuttle))
        );
        assert_eq!(self.try_move().unwrap()["turn"]["index"], acknowledged + 1);
    }
}

/// Set `GROUNDED_CRASH_ROUNDS` for a longer run.
#[test]
fn no_acknowledged_move_is_lost_or_doubled_by_a_kill() {
    let rounds =
        std::env::var("GROUNDED_CRASH_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    let disk = Disk::new();
    let mut server = disk.serve();
    let mut games = [(); 12].map(|()| Game::new(&server));
    for round in 0..rounds {
        std::thread::scope(|scope| {
            for game in &mut games {
                scope.spawn(|| {
                    while game
                        .try_move()
                        .inspect(|reply| assert_eq!(reply["type"], "update", "{reply}"))
                        .is_some()
                    {}
                });
            }
            std::thread::sleep(Duration::from_micros(round * 7919 % 150_000));
            drop(server);
        });
        server = disk.serve();
        games.iter_mut().for_each(|game| game.resume(&server));
    }
    println!(
        "{} moves over {rounds} kills",
        games.iter().map(|game| game.acknowledged).sum::<usize>()
    );
}

/// A limit on the size of files makes writes fail as a full disk does, and needs no privileges.
#[cfg(target_os = "linux")]
#[test]
fn with_the_disk_full_moves_are_refused_and_go_on_once_there_is_room() {
    let disk = Disk::folder();
    let script = r#"trap '' XFSZ; exec "$0" serve --listen 127.0.0.1:0 --store "$1""#;
    let server =
        Server::run(Command::new("sh").args(["-c", script]).arg(binary()).arg(disk.path()));
    let set_room = |bytes| {
        rlimit::prlimit(
            server.process.id() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap()
    };
    let mut games = [(); 3].map(|()| Game::new(&server));
    for _ in 0..2 {
        set_room(std::fs::metadata(disk.0.path().join("rooms.sqlite-wal")).unwrap().len() + 50_000);
        for game in &mut games {
            let refusal =
                std::iter::from_fn(|| game.try_move()).find(|reply| reply["type"] == "error");
            assert_eq!(refusal.unwrap()["reason"], "retry");
        }
        set_room(0);
        eventually(|| server.get("/readyz", &[]).0 == 503);
        assert_eq!(
            server.guest("lean").refusal(json!({ "type": "create", "spec": endless_game() })),
            "session retry"
        );
        assert_eq!(server.guest("lean").watch(&games[0].room)["version"], games[0].acknowledged);
        set_room(rlimit::INFINITY);
        for game in &mut games {
            eventually(|| game.try_move().unwrap()["type"] == "update");
            (0..4).for_each(|_| assert_eq!(game.try_move().unwrap()["type"], "update"));
        }
    }
    let server = disk.restart(server);
    games.iter_mut().for_each(|game| game.resume(&server));
    let database = rusqlite::Connection::open(disk.0.path().join("rooms.sqlite")).unwrap();
    assert_eq!(
        database
            .pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0))
            .unwrap(),
        "ok"
    );
}

#[cfg(unix)]
#[test]
fn a_stop_closes_with_1001_and_counts_as_nobodys_absence() {
    let disk = Disk::new();
    let mut server = disk.serve();
    let mut game = Game::new(&server);
    game.try_move();
    let (strict, _players) =
        server.started::<2>(endless_game(), json!({ "on_absence": "forfeit", "absence_ms": 1 }));
    assert!(Command::new("kill").arg(server.process.id().to_string()).status().unwrap().success());
    let closed =
        std::iter::repeat_with(|| game.players[0].client.read()).find(|message| message.is_close());
    assert!(format!("{closed:?}").contains("Away"), "{closed:?}");
    assert!(server.process.wait().unwrap().success());
    let server = disk.serve();
    game.resume(&server);
    let mut guest = server.guest("lean");
    // Neither came back in time, and neither left before the other.
    eventually(|| guest.watch(&strict)["state"]["status"] == "aborted");
}

pub(super) fn failure(arguments: &[&str]) -> String {
    let output = Command::new(binary())
        .env("GROUNDED_LISTEN", "127.0.0.1:0")
        .args(arguments)
        .output()
        .unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_store_that_is_in_use_newer_or_foreign_is_refused_untouched() {
    let disk = Disk::folder();
    let (file, serve) = (disk.0.path().join("rooms.sqlite"), ["serve", "--store", disk.path()]);
    let server = disk.serve();
    assert!(failure(&serve).contains("another server is using it"));
    drop(server);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
    for (change, cause) in [
        ("PRAGMA user_version = 99", "in format 99"),
        ("PRAGMA application_id = 5", "some other program's"),
    ] {
        rusqlite::Connection::open(&file).unwrap().execute_batch(change).unwrap();
        let before = std::fs::read(&file).unwrap();
        assert!(failure(&serve).contains(cause));
        assert!(std::fs::read(&file).unwrap() == before);
    }
}

#[test]
fn a_damaged_room_does_not_take_others_with_it() {
    let disk = Disk::folder();
    let server = disk.serve();
    let [damaged, mut sound] = [(); 2].map(|()| Game::new(&server));
    drop(server);
    let database = rusqlite::Connection::open(disk.0.path().join("rooms.sqlite")).unwrap();
    database.execute("UPDATE events SET entry = x'00' WHERE room = 1 AND seq = 1", []).unwrap();
    let server = disk.serve();
    assert_eq!(
        server.guest("lean").refusal(json!({ "type": "watch", "room": damaged.room })),
        "internal damaged"
    );
    sound.resume(&server);
}

#[test]
fn a_backup_taken_during_play_serves_the_same_rooms() {
    let (disk, copies) = (Disk::folder(), Disk::folder());
    let server = disk.serve();
    let (mut resting, mut busy) = (Game::new(&server), Game::new(&server));
    (0..5).for_each(|_| _ = resting.try_move());
    let copy = format!("{}/monday", copies.path());
    let mut backup = Command::new(binary())
        .args(["backup", "--store", disk.path(), &copy])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while backup.try_wait().unwrap().is_none() {
        assert_eq!(busy.try_move().unwrap()["type"], "update");
    }
    assert!(backup.wait().unwrap().success());
    assert!(failure(&["backup", "--store", disk.path(), &copy]).contains("already"));
    assert!(
        failure(&["backup", "--store", copies.path(), &copy]).contains("holds no rooms.sqlite")
    );
    let restored = Server::start(&["--store", &copy]);
    resting.resume(&restored);
    assert!(
        restored.guest("lean").watch(&busy.room)["version"].as_u64()
            <= Some(busy.acknowledged as u64)
    );

    drop(server);
    std::fs::remove_file(disk.0.path().join("rooms.sqlite")).unwrap();
    assert!(failure(&["backup", "--store", &copy, disk.path()]).contains("rooms.sqlite-wal"));
}
