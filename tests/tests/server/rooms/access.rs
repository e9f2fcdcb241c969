//! Who may do and see what.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use grounded_decision_tests::{Server, move_request};
use serde_json::{Value, json};

use super::{duel, list};

#[test]
fn nobody_moves_or_acts_for_another_seat() {
    let server = Server::start(&[]);
    let (room, [mut x, mut o]) = server.started(duel("tictactoe"), json!({}));
    let mut spectator = server.guest("lean");
    spectator.watch(&room);
    assert_eq!(o.refusal(move_request(&room, 0, "1")), "session not_your_turn");
    assert_eq!(
        o.refusal(json!({ "type": "join", "room": room, "seat": 0 })),
        "session already_seated"
    );
    assert_eq!(spectator.refusal(move_request(&room, 0, "1")), "denied not_seated");
    assert_eq!(
        spectator.refusal(json!({ "type": "input", "room": room, "move": "1" })),
        "denied not_seated"
    );
    for action in [
        "resign",
        "abort",
        "offer_draw",
        "offer_takeback",
        "offer_rematch",
        "accept",
        "decline",
        "fill",
    ] {
        assert!(
            spectator
                .refusal(json!({ "type": "act", "room": room, "action": action, "offer": 1 }))
                .starts_with("denied"),
            "{action}"
        );
    }
    x.play(&room, 0, "1");
    assert_eq!(o.refusal(move_request(&room, 0, "1")), "session stale");
    assert_eq!(x.join(&room)["seq"], 3);
    for unknown in ["", "nowhere", "00000000-0000-4000-8000-000000000000"] {
        assert_eq!(x.refusal(json!({ "type": "join", "room": unknown })), "session no_room");
    }
}

#[test]
fn a_private_room_needs_its_invite_for_everything() {
    let server = Server::start(&[]);
    let [mut creator, mut stranger, mut follower] = [(); 3].map(|()| server.guest("lean"));
    follower.ask(json!({ "type": "rooms", "follow": true }));
    let made = creator
        .ask(json!({ "type": "create", "spec": duel("checkers"), "options": { "private": true } }));
    let (room, file) = (&made["room"], format!("/replays/{}.gdr", made["room"].as_str().unwrap()));
    let requests = [
        json!({ "type": "join" }),
        json!({ "type": "join", "invite": made["watch_invite"] }),
        json!({ "type": "watch" }),
        json!({ "type": "watch", "invite": room }),
        json!({ "type": "frame" }),
        json!({ "type": "analyse" }),
        json!({ "type": "supply", "depth": 1 }),
        json!({ "type": "select", "cell": { "row": 0, "column": 0 } }),
        json!({ "type": "export", "format": "gdr" }),
        json!({ "type": "export", "format": "pdn" }),
    ];
    for mut request in requests {
        request["room"] = room.clone();
        assert_eq!(stranger.refusal(request.clone()), "denied no_invite", "{request}");
    }
    assert_eq!(
        stranger.refusal(json!({ "type": "say", "room": room, "text": "hi" })),
        "denied not_entered"
    );
    let watch_invite = made["watch_invite"].as_str().unwrap();
    let status = |query: &str| server.download(&format!("{file}{query}")).0;
    assert_eq!(
        [status(""), status("?invite="), status(&format!("?invite={watch_invite}"))],
        [403, 403, 200]
    );
    assert_eq!(server.download("/replays/00000000-0000-4000-8000-000000000000.gdr").0, 404);
    for (member, mine, count) in
        [(&mut stranger, true, 0), (&mut follower, false, 0), (&mut creator, true, 1)]
    {
        assert_eq!(
            list(&member.ask(json!({ "type": "rooms", "mine": mine }))["rooms"]).len(),
            count
        );
    }
    assert!(follower.pushes.is_empty());

    let seen = stranger.ask(json!({ "type": "watch", "room": room, "invite": watch_invite }));
    assert!(!seen.to_string().contains(made["invite"].as_str().unwrap()));
    stranger.ask(json!({ "type": "frame", "room": room }));
    assert_eq!(stranger.refusal(json!({ "type": "join", "room": room })), "denied no_invite");
    stranger.ask(json!({ "type": "join", "room": room, "invite": made["invite"] }));
    assert_eq!(server.resume(&stranger).join(room)["seat"], 0);
}

#[test]
fn only_this_stores_own_tokens_sign_in() {
    let server = Server::start(&[]);
    let (victim, own) = (server.guest("lean"), server.guest("lean"));
    let [header, _, signature]: [&str; 3] =
        Vec::from_iter(own.token.split('.')).try_into().unwrap();
    let part = |value: Value| URL_SAFE_NO_PAD.encode(value.to_string());
    let claims = part(json!({ "sub": victim.id, "name": "x", "bot": false }));
    let forged = [
        format!("{header}.{claims}.{signature}"),
        format!("{header}.{claims}."),
        format!("{}.{claims}.", part(json!({ "alg": "none", "typ": "JWT" }))),
        format!("{}.{claims}.{signature}", part(json!({ "alg": "RS256", "typ": "JWT" }))),
        Server::start(&[]).guest("lean").token,
        victim.id.clone(),
        String::new(),
    ];
    for token in forged {
        let mut client = server.connect();
        let reply = client.ask(json!({ "type": "hello", "token": token }));
        assert_eq!(
            (&reply["code"], &reply["reason"]),
            (&json!("denied"), &json!("bad_token")),
            "{token}"
        );
        assert_eq!(client.ask(json!({ "type": "rooms" }))["reason"], "no_hello");
    }
}

#[test]
fn a_token_keeps_its_name_and_its_mark_as_a_bot() {
    let server = Server::start(&[]);
    let bot = server.sign_in(json!({ "type": "hello", "name": " Deep <Thought> ", "bot": true }));
    let again = server.connect().ask(json!({ "type": "hello", "token": bot.token }));
    assert_eq!(again["player"], json!({ "id": bot.id, "name": "Deep <Thought>", "bot": true }));
    assert!(bot.id.starts_with("g:") && again["token"] == bot.token);
    for (field, value, reason) in [
        ("name", "a\nb", "bad_field"),
        ("name", &"x".repeat(41), "bad_field"),
        ("version", "2.0.0", "bad_version"),
    ] {
        let reply = server.connect().ask(json!({ "type": "hello", field: value }));
        assert_eq!((&reply["reason"], &reply["path"]), (&json!(reason), &json!(field)));
    }
}

#[test]
fn no_token_or_invite_reaches_the_log_or_another_player() {
    let mut server = Server::start(&["--log", "trace"]);
    let mut log = server.log.take().unwrap();
    let reading = std::thread::spawn(move || std::io::read_to_string(&mut log).unwrap());
    let (room, [mut x, mut o]) = server.started(duel("tictactoe"), json!({ "private": true }));
    let invite = x.join(&room)["invite"].as_str().unwrap().to_owned();
    assert_eq!(
        server.download(&format!("/replays/{}.gdr?invite={invite}", room.as_str().unwrap())).0,
        200
    );
    o.join(&room);
    drop(server);
    let log = reading.join().unwrap();
    assert!(log.contains("/replays/") && !log.contains(&invite) && !log.contains(&x.token));
    assert!(!json!(o.heard).to_string().contains(&x.token));
}

/// Everything that a player and a spectator can get out of a room before and after one move.
fn everything_told(server: &Server, spec: &Value, salt: &str) -> (String, String) {
    let mut spec = spec.clone();
    spec["salt"] = json!(salt);
    let (room, [mut player]) = server.started(spec, json!({}));
    let mut members = [server.guest("full"), server.guest("delta")];
    let legal = player.join(&room)["turn"]["legal"].take();
    player.play(&room, 0, legal[0].as_str().unwrap());
    let mut positions = String::new();
    for member in members.iter_mut().chain([&mut player]) {
        member.ask(json!({ "type": "watch", "room": room, "since": 0 }));
        assert_eq!(
            member.refusal(json!({ "type": "export", "room": room, "format": "gdr" })),
            "denied hidden"
        );
        member.try_ask(move_request(&room, 1, "nonsense"));
        member.try_ask(json!({ "type": "supply", "room": room, "depth": 14 }));
        member.ask(json!({ "type": "analyse", "room": room }));
        positions = [0, 1]
            .map(|index| {
                member.ask(json!({ "type": "frame", "room": room, "index": index }))["position"]
                    .to_string()
            })
            .concat();
    }
    assert_eq!(server.download(&format!("/replays/{}.gdr", room.as_str().unwrap())).0, 403);
    let mut told = json!([members[0].heard, members[1].heard, player.heard]);
    assert!(!told.to_string().contains(salt));
    blank_out_identities(&mut told);
    (positions, told.to_string())
}

pub fn blank_out_identities(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(blank_out_identities),
        Value::Object(fields) => {
            fields.retain(|name, value| {
                let is_identity =
                    ["room", "commitment", "created_at", "creator"].contains(&name.as_str());
                !(is_identity
                    || (name == "id" && value.is_string())
                    || (name == "player" && value.is_object()))
            });
            fields.values_mut().for_each(blank_out_identities);
        }
        _ => {}
    }
}

#[test]
fn rooms_that_look_the_same_tell_the_same_whatever_is_hidden() {
    let server = Server::start(&[]);
    let specs = [
        json!({ "game": "minesweeper", "size": "4x4", "rules": { "mines": 5 } }),
        json!({ "game": "2048", "position": "2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0" }),
        json!({ "game": "tetris", "size": null, "rules": { "preview": 0, "hold": false } }),
    ];
    for mut spec in specs {
        (spec["agents"], spec["seed"], spec["guarded"]) = (json!(["you"]), json!(1), json!(true));
        let mut seen = std::collections::BTreeMap::new();
        let twins = (0..200).find_map(|salt| {
            let (positions, told) = everything_told(&server, &spec, &format!("secret-{salt}-"));
            seen.insert(positions, told.clone()).zip(Some(told))
        });
        let (first, second) = twins.expect("two salts look alike");
        assert!(first == second, "{spec}");
    }
}
