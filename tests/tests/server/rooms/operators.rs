//! What an operator sets up, and what an admin may do. Tokens from another library are tested in
//! python/tests.

use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use grounded_decision_tests::tungstenite::{self, client::IntoClientRequest};
use grounded_decision_tests::{Client, Member, Server, binary, eventually};
use serde_json::{Value, json};

use super::durability::failure;
use super::{Disk, duel, list};

/// An operator's site, which has a secret.
pub(super) struct Site(tempfile::NamedTempFile);

impl Site {
    pub fn new() -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "a secret of more than thirty-two bytes\n").unwrap();
        Self(file)
    }

    pub fn flags(&self) -> [&str; 2] {
        ["--jwt-secret-file", self.0.path().to_str().unwrap()]
    }

    fn serve(&self, disk: &Disk, arguments: &[&str]) -> Server {
        Server::start(&[&self.flags(), &["--store", disk.path()], arguments].concat())
    }

    pub fn hello(&self, arguments: &[&str]) -> Value {
        let token = Command::new(binary()).arg("token").args(self.flags()).args(arguments).output();
        let token = String::from_utf8(token.unwrap().stdout).unwrap();
        json!({ "type": "hello", "view": "lean", "token": token })
    }

    pub fn admin(&self, server: &Server) -> Member {
        server.sign_in(self.hello(&["boss", "--admin"]))
    }
}

pub(super) fn moderate(action: &str, player: &str) -> Value {
    json!({ "type": "moderate", "action": action, "player": player })
}

/// Plays a game that the first seat wins, and gives its room and players.
pub(super) fn finish_game(server: &Server, rated: bool) -> (Value, [Member; 2]) {
    let (room, mut players) = server.started(duel("tictactoe"), json!({ "rated": rated }));
    for (version, cell) in ["1", "4", "2", "5", "3"].into_iter().enumerate() {
        players[version % 2].play(&room, version, cell);
    }
    (room, players)
}

#[test]
fn only_an_admin_moderates_reads_results_and_sees_private_rooms() {
    let (site, disk) = (Site::new(), Disk::new());
    let server = site.serve(&disk, &[]);
    let (room, [mut first, _]) = server.started(duel("go"), json!({ "private": true }));
    let close = json!({ "type": "moderate", "action": "close_room", "room": room });
    let mut demoted = site.admin(&server);
    demoted.ask(site.hello(&["boss"]));
    for mut other in [server.guest("lean"), server.sign_in(site.hello(&["user"])), demoted] {
        for request in [moderate("ban", &first.id), close.clone(), json!({ "type": "results" })] {
            assert_eq!(other.refusal(request), "denied not_admin");
        }
        assert_eq!(other.refusal(json!({ "type": "watch", "room": room })), "denied no_invite");
        assert_eq!(other.ask(json!({ "type": "rooms" }))["rooms"], json!([]));
    }
    let mut admin = site.admin(&server);
    assert_eq!(admin.ask(json!({ "type": "rooms" }))["rooms"][0]["id"], room);
    assert_eq!(admin.watch(&room).get("invite"), None);
    assert_eq!(admin.refusal(json!({ "type": "join", "room": room })), "denied no_invite");
    for (mistake, field) in [
        (moderate("ban", "Guest 1234"), "player"),
        (moderate("close_room", &first.id), "room"),
        (
            json!({ "type": "moderate", "action": "mute", "player": first.id, "until": 1_800_000_000 }),
            "until",
        ),
    ] {
        assert_eq!(admin.try_ask(mistake)["path"], field);
    }
    admin.ask(close.clone());
    admin.ask(close);
    first.wait_for(|push| push["state"]["outcome"]["reason"] == "a moderator closed the room");
}

#[test]
fn a_ban_closes_sockets_and_outlasts_a_restart_and_a_mute_silences() {
    let (site, disk) = (Site::new(), Disk::new());
    let server = site.serve(&disk, &[]);
    let (room, [abuser, mut loud]) = server.started(duel("go"), json!({}));
    let (mut idle, mut admin) = (server.resume(&abuser), site.admin(&server));
    admin.ask(moderate("ban", &abuser.id));
    admin.ask(moderate("mute", &loud.id));
    assert_eq!(idle.client.close_code(), 1008);
    loud.wait_for(|push| push["state"]["seats"][0]["present"] == false);
    drop(server);

    let server = site.serve(&disk, &[]);
    let hello = json!({ "type": "hello", "token": abuser.token });
    let say = json!({ "type": "say", "room": room, "text": "hi" });
    assert_eq!(server.connect().ask(&hello)["reason"], "banned");
    let (mut loud, mut admin) = (server.resume(&loud), site.admin(&server));
    assert_eq!(loud.refusal(say.clone()), "denied muted");
    admin.ask(moderate("unban", &loud.id));
    loud.ask(say);
    let soon = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64 + 2000;
    admin.ask(json!({ "type": "moderate", "action": "ban", "player": abuser.id, "until": soon }));
    eventually(|| server.connect().ask(&hello)["type"] == "welcome");
}

#[test]
fn an_erased_name_and_its_words_are_nowhere_left() {
    let (site, disk) = (Site::new(), Disk::new());
    let server = site.serve(&disk, &[]);
    let mut leaver = server.sign_in(site.hello(&["7", "--name", "Forgettable"]));
    let (watched, [mut other, _]) = server.started(duel("go"), json!({}));
    let options = json!({ "rated": true, "title": "Forgettable's game" });
    let own =
        leaver.ask(json!({ "type": "create", "spec": duel("go"), "options": options }))["room"]
            .take();
    let left = other.ask(json!({ "type": "create", "spec": duel("go") }))["room"].take();
    leaver.join(&own);
    other.join(&own);
    leaver.watch(&watched);
    leaver.join(&left);
    for room in [&own, &watched] {
        leaver.ask(json!({ "type": "say", "room": room, "text": "Forgettable words" }));
    }
    leaver.ask(json!({ "type": "leave", "room": left }));
    other.ask(json!({ "type": "say", "room": own, "text": "these stay" }));
    leaver.act(&own, "resign");
    let all_told = |server: &Server| {
        let mut admin = site.admin(server);
        let lists = ["rooms", "results"].map(|list| json!({ "type": list }));
        let logs = [&own, &watched, &left]
            .map(|room| json!({ "type": "watch", "room": room, "since": 0 }));
        let requests =
            lists.into_iter().chain(logs).chain([json!({ "type": "leaderboard", "game": "go" })]);
        Vec::from_iter(requests.map(|request| admin.ask(request).to_string()))
    };
    assert!(all_told(&server).iter().all(|told| told.contains("Forgettable")));
    site.admin(&server).ask(moderate("erase", &leaver.id));
    let afresh = other.wait_for(|push| push["type"] == "room" && push["room"] == own);
    assert_eq!(
        list(&afresh["chat"]).iter().map(|line| &line["text"]).collect::<Vec<_>>(),
        ["these stay"]
    );
    assert!(!all_told(&server).concat().contains("Forgettable"));
    for file in std::fs::read_dir(disk.0.path()).unwrap().map(|file| file.unwrap().path()) {
        let bytes = std::fs::read(&file).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("Forgettable"), "{file:?}");
    }
    drop(server);
    let told = all_told(&site.serve(&disk, &[])).concat();
    assert!(!told.contains("Forgettable") && told.contains("these stay"));
}

#[test]
fn results_resume_across_a_restart_with_none_missed_or_doubled() {
    let (site, disk) = (Site::new(), Disk::new());
    let (mut played, mut heard) = (Vec::new(), Vec::<Value>::new());
    for _ in 0..3 {
        let server = site.serve(&disk, &[]);
        played.extend([true, false, false].map(|rated| finish_game(&server, rated).0));
        let (mut admin, after) =
            (site.admin(&server), heard.last().map(|result| result["cursor"].clone()));
        let first =
            admin.ask(json!({ "type": "results", "after": after, "follow": true, "limit": 2 }));
        heard.extend_from_slice(list(&first["results"]));
        let (aborted, mut players) = server.started::<2>(duel("go"), json!({}));
        players[0].act(&aborted, "abort");
        played.push(finish_game(&server, false).0);
        while heard.len() < played.len() {
            heard.extend_from_slice(list(&admin.receive()["results"]));
        }
        assert!(heard.iter().map(|result| &result["room"]).eq(&played));
        played.push(finish_game(&server, false).0);
    }
    let [rated, unrated, ..] = heard.as_slice() else { unreachable!() };
    assert_eq!(
        (&rated["moves"], &rated["outcome"]["winner"]),
        (&json!(["1", "4", "2", "5", "3"]), &json!(0))
    );
    assert_eq!(
        (&rated["ratings"][0]["player"], &unrated["ratings"]),
        (&rated["players"][0]["id"], &json!([]))
    );
    assert!(rated["ratings"][0]["after"].as_f64() > rated["ratings"][0]["before"].as_f64());
    assert!(
        rated["created_at"].as_u64() <= rated["ended_at"].as_u64()
            && rated["spec"]["salt"].is_string()
    );
}

#[test]
fn with_guests_off_nothing_is_answered_before_a_sites_token() {
    let (site, disk) = (Site::new(), Disk::new());
    let (room, [guest, _]) = finish_game(&site.serve(&disk, &[]), false);
    let server = site.serve(&disk, &["--guests", "off"]);
    let mut client = server.connect();
    for name in ["ping", "describe", "hello", "rooms"] {
        assert_eq!(client.ask(json!({ "type": name }))["reason"], "no_guests");
    }
    assert_eq!(client.ask(json!({ "type": "hello", "token": guest.token }))["reason"], "no_guests");
    assert_eq!(server.download(&format!("/replays/{}.gdr", room.as_str().unwrap())).0, 403);
    let replies =
        [site.hello(&["7", "--name", "Seven"]), json!({ "type": "hello", "name": "Other" })]
            .map(|hello| client.ask(hello));
    assert_eq!(replies[1]["player"], json!({ "id": "u:7", "name": "Seven", "bot": false }));
    assert_eq!(
        (&replies[0]["token"], &client.ask(json!({ "type": "ping" }))["type"]),
        (&replies[1]["token"], &json!("pong"))
    );
    assert!(failure(&["serve", "--guests", "off"]).contains("nobody could sign in"));
}

#[test]
fn the_offer_binds_all_but_an_admin() {
    let (site, disk) = (Site::new(), Disk::new());
    let server = site
        .serve(&disk, &["--allow", "rooms,Compare", "--games", "GO,connect4", "--max-level", "2"]);
    let (mut guest, mut admin) = (server.guest("lean"), site.admin(&server));
    let create = |spec: Value| json!({ "type": "create", "spec": spec });
    let made = guest.ask(create(json!({ "game": "go", "you": true })));
    assert_eq!(made["state"]["spec"]["agents"], json!(["you", "search:2"]));
    let compare =
        |agent| json!({ "type": "compare", "spec": { "game": "go", "agents": [agent, "random"] } });
    guest.ask(compare("search:2"));
    for (request, refusal) in [
        (json!({ "type": "open", "spec": duel("go") }), "denied not_allowed"),
        (json!({ "type": "analyse", "room": made["room"] }), "denied not_allowed"),
        (create(duel("checkers")), "spec unknown_game"),
        (json!({ "type": "seek", "spec": duel("checkers") }), "spec unknown_game"),
        (create(json!({ "game": "go", "agents": ["you", "gated:3"] })), "limit level"),
        (compare("search"), "limit level"),
    ] {
        assert_eq!(
            (guest.refusal(request.clone()), admin.refusal(request)),
            (refusal.into(), String::new())
        );
    }
    assert_eq!(list(&guest.ask(json!({ "type": "describe" }))["catalogue"]["games"]).len(), 2);
}

#[test]
fn behind_a_trusted_proxy_limits_count_the_forwarded_address() {
    let connect = |server: &Server, forwarded: &str| {
        let mut request = server.url().into_client_request().unwrap();
        request.headers_mut().insert("X-Forwarded-For", forwarded.parse().unwrap());
        Client(tungstenite::client(request, server.tcp()).unwrap().0)
    };
    for (proxy, expected) in [("127.0.0.1", "error"), ("192.0.2.0/24", "pong")] {
        let server =
            Server::start(&["--trusted-proxy", proxy, "--max-connections-per-address", "1"]);
        let mut clients = ["198.51.100.1", "198.51.100.2", "127.0.0.1, 198.51.100.1"].map(|from| {
            let mut client = connect(&server, from);
            (client.ask(json!({ "type": "ping" }))["type"].take(), client)
        });
        assert_eq!(clients.each_mut().map(|(reply, _)| reply.take()), ["pong", "pong", expected]);
    }
}

#[test]
fn a_public_urls_path_serves_the_page_and_the_socket() {
    let server = Server::start(&["--public-url", "https://example.org/games/"]);
    let status = |path| server.get(path, &[("Host", "example.org")]).0;
    assert_eq!(
        ["/games", "/games/", "/games/client/board.js", "/", "/other/"].map(status),
        [307, 200, 200, 200, 404]
    );
    assert_eq!(server.connect_to("/games/ws").ask(json!({ "type": "ping" }))["type"], "pong");
}
