//! Seats, moves, resuming, views and rematches.

use std::sync::Barrier;

use grounded_decision_tests::{Server, endless_game, move_request, shuttle};
use serde_json::{Value, json};

use super::{Disk, duel, list};

#[test]
fn everyone_gets_each_update_once_in_their_own_view() {
    let (disk, schema) = (Disk::new(), grounded_decision_schema::generate());
    let server = disk.serve();
    let (room, mut players) =
        server.started::<2>(duel("tictactoe"), json!({ "clock": { "initial_ms": 60_000 } }));
    let mut spectators = ["full", "delta"].map(|view| server.guest(view));
    spectators.iter_mut().for_each(|spectator| assert!(spectator.watch(&room)["seat"].is_null()));
    for (version, cell) in ["1", "4", "2", "5", "3"].into_iter().enumerate() {
        assert_eq!(players[version % 2].play(&room, version, cell)["turn"]["move"], cell);
    }
    players[1].ask(json!({ "type": "say", "room": room, "text": "<b>well played</b>" }));
    players[1].ask(json!({ "type": "ping" }));
    let replies =
        jsonschema::draft202012::new(&json!({ "$ref": "#/$defs/Reply", "$defs": schema["$defs"] }))
            .unwrap();
    for (place, member) in players.iter_mut().chain(&mut spectators).enumerate() {
        if place != 1 {
            member.wait_for(|push| push["said"]["text"] == "<b>well played</b>");
        }
        assert!(member.heard.iter().all(|message| replies.is_valid(message)), "{:?}", member.heard);
        let updates: Vec<_> =
            member.heard.iter().filter(|heard| heard["seq"].as_u64() > Some(2)).collect();
        assert!(
            updates.iter().map(|update| update["seq"].as_u64().unwrap()).eq(3..=8),
            "{updates:?}"
        );
        let moves = updates
            .iter()
            .filter(|update| update.get(["turn", "turn", "frame", "delta"][place]).is_some());
        let with_ids = updates.iter().filter(|update| update.get("id").is_some());
        assert_eq!((moves.count(), with_ids.count()), (5, [3, 3, 0, 0][place]));
        assert_eq!(
            (&updates[4]["state"]["ended_by"], &updates[4]["state"]["outcome"]["winner"]),
            (&json!("rules"), &json!(0))
        );
    }
}

#[test]
fn a_move_that_is_sent_again_is_played_once() {
    let (disk, spec) = (
        Disk::new(),
        json!({ "game": "2048", "agents": ["you"], "position": "0,0,0,2/2,2,2,2/0,0,0,0/0,0,0,0" }),
    );
    let server = disk.serve();
    let (room, [mut player]) = server.started(spec, json!({}));
    let mut spectator = server.guest("lean");
    spectator.watch(&room);
    player.client.send(move_request(&room, 0, "left"));
    let seen = spectator.wait_for(|push| push["version"] == 1);
    let mut returned = server.resume(&player);
    drop(player);
    assert!(list(&returned.join(&room)["turn"]["legal"]).contains(&json!("left")));
    let first = returned.play(&room, 0, "left");
    assert_eq!(
        (&first["seq"], &first["turn"]["position"]),
        (&seen["seq"], &seen["turn"]["position"])
    );
    assert_eq!(returned.refusal(move_request(&room, 0, "right")), "session stale");
    assert_eq!(returned.refusal(move_request(&room, 2, "left")), "session stale");

    let server = disk.restart(server);
    let mut returned = server.resume(&returned);
    assert_eq!(returned.play(&room, 0, "left"), first);
    assert_eq!(returned.join(&room)["moves"], json!(["left"]));
}

#[test]
fn a_move_for_the_version_before_a_takeback_is_stale() {
    let server = Server::start(&[]);
    let (room, [mut x, mut o]) = server.started(duel("tictactoe"), json!({}));
    x.play(&room, 0, "1");
    let offer = x.act(&room, "offer_takeback")["state"]["offer"]["id"].take();
    let taken_back =
        o.ask(json!({ "type": "act", "room": room, "action": "accept", "offer": offer }));
    assert_eq!((&taken_back["version"], &taken_back["turn"]["index"]), (&json!(2), &json!(0)));
    assert_eq!(
        [x.refusal(move_request(&room, 0, "5")), o.refusal(move_request(&room, 1, "5"))],
        ["session stale"; 2]
    );
    assert_eq!(x.join(&room)["seq"], taken_back["seq"]);
}

#[test]
fn a_second_socket_works_at_once_and_keeps_the_seat_present() {
    let server = Server::start(&[]);
    let (room, [first, mut opponent]) = server.started(duel("connect4"), json!({}));
    let mut second = server.resume(&first);
    assert_eq!((second.join(&room)["seat"].take(), &second.id), (json!(0), &first.id));
    second.play(&room, 0, "4");
    drop(first);
    grounded_decision_tests::eventually(|| server.metric("grounded_connections") == 2.0);
    opponent.play(&room, 1, "4");
    assert_eq!(opponent.join(&room)["state"]["seats"][0]["present"], true);
    drop(second);
    assert_eq!(opponent.wait_for(|push| push["state"]["seats"][0]["present"] == false)["seq"], 5);
}

#[test]
fn since_gives_what_was_missed() {
    let server = Server::start(&[]);
    let (room, mut players) = server.started::<2>(endless_game(), json!({}));
    let mut steady = server.guest("delta");
    let since = steady.watch(&room)["seq"].take();
    (0..6).for_each(|version| _ = players[version % 2].play(&room, version, shuttle(version)));
    let late = server.guest("delta").ask(json!({ "type": "watch", "room": room, "since": since }));
    assert_eq!(list(&late["missed"]), [(); 6].map(|()| steady.receive()));
}

#[test]
fn of_many_joins_at_once_each_seat_goes_to_one() {
    let disk = Disk::new();
    let (server, spec) = (
        disk.serve(),
        json!({ "game": "chinese_checkers", "players": 6, "agents": vec!["you"; 6] }),
    );
    let mut creator = server.guest("lean");
    let room = creator.ask(json!({ "type": "create", "spec": spec }))["room"].take();
    let (mut guests, line) = ([(); 9].map(|()| server.guest("lean")), Barrier::new(9));
    let replies = std::thread::scope(|scope| {
        let join = |guest: &mut grounded_decision_tests::Member| {
            line.wait();
            guest.try_ask(json!({ "type": "join", "room": room }))
        };
        guests
            .each_mut()
            .map(|guest| scope.spawn(move || join(guest)))
            .map(|thread| thread.join().unwrap())
    });
    let mut seats = Vec::from_iter(
        replies.iter().map(|reply| reply.get("seat").unwrap_or(&reply["reason"]).to_string()),
    );
    seats.sort();
    assert_eq!(seats.join(" "), r#""full" "full" "full" 0 1 2 3 4 5"#);
    let start = creator.wait_for(|push| push["state"]["status"] == "playing");
    assert_eq!(start["seq"], 6);
    for (guest, reply) in
        guests.iter_mut().zip(replies).filter(|(_, reply)| reply["type"] == "room")
    {
        let told = if reply["seq"] == 6 { reply } else { guest.wait_for(|push| push["seq"] == 6) };
        assert_eq!(told["state"]["seats"], start["state"]["seats"]);
    }
}

#[test]
fn leaving_before_the_start_frees_the_seat() {
    let server = Server::start(&[]);
    let [mut creator, mut early, mut late] = [(); 3].map(|()| server.guest("lean"));
    let room = creator.ask(json!({ "type": "create", "spec": duel("go") }))["room"].take();
    early.join(&room);
    assert_eq!(
        late.refusal(json!({ "type": "join", "room": room, "seat": 0 })),
        "session seat_taken"
    );
    assert_eq!(early.ask(json!({ "type": "leave", "room": room }))["type"], "done");
    assert_eq!(late.join(&room)["seat"], 0);
    early.ask(json!({ "type": "ping" }));
    assert!(early.pushes.is_empty());
}

#[test]
fn agents_move_by_themselves_and_a_guarded_player_has_a_gate() {
    let server = Server::start(&[]);
    let mut player = server.guest("full");
    let spec = json!({ "game": "connect4", "agents": ["you", "search:3"], "guarded": true, "position": "112233" });
    let room = player.ask(json!({ "type": "create", "spec": spec }))["room"].take();
    let legal = player.join(&room)["frame"]["legal_moves"].take();
    assert!(list(&legal).iter().all(|legal| legal["certified"].is_boolean()));
    assert!(player.play(&room, 0, "7")["frame"]["decision"]["verdict"].is_string());

    let room = player.ask(
        json!({ "type": "create", "spec": { "game": "tictactoe" }, "options": { "pace_ms": 0 } }),
    )["room"]
        .take();
    assert_eq!(
        player.wait_for(|push| push["room"] == room && push["state"]["status"] == "finished")["version"],
        9
    );
}

#[test]
fn a_rematch_is_pushed_to_every_reader_and_outlasts_a_restart() {
    let disk = Disk::new();
    let server = disk.serve();
    let (room, [mut x, mut o]) = server.started(duel("tictactoe"), json!({ "private": true }));
    let (mut spectator, first) = (server.guest("full"), x.join(&room));
    spectator.ask(json!({ "type": "watch", "room": room, "invite": first["watch_invite"] }));
    x.act(&room, "resign");
    x.act(&room, "offer_rematch");
    let next = o.act(&room, "offer_rematch")["state"]["next_room"].take();
    let snapshots = [&mut x, &mut o, &mut spectator]
        .map(|member| member.wait_for(|push| push["type"] == "room"));
    assert_eq!(
        snapshots.each_ref().map(|snapshot| json!([snapshot["room"], snapshot["seat"]])),
        [json!([next, 1]), json!([next, 0]), json!([next, null])]
    );
    assert!(
        snapshots[0]["invite"] == first["invite"]
            && snapshots[0]["state"]["commitment"] != first["state"]["commitment"]
    );
    o.play(&next, 0, "5");
    assert_eq!(disk.restart(server).resume(&x).join(&next)["moves"], json!(["5"]));
}

#[test]
fn room_requests_wait_for_hello_and_for_their_room_and_for_nothing_else() {
    let server = Server::start(&[]);
    let (room, [mut black, _white]) = server.started(endless_game(), json!({}));
    let (solving, [_x, _o]) = server
        .started(json!({ "game": "connect4", "size": "9x9", "agents": ["you", "you"] }), json!({}));
    let with_id = |id: i32, mut request: Value| {
        request["id"] = json!(id);
        format!("{request}\n")
    };
    black.ask(json!({ "type": "open", "spec": { "game": "connect4", "size": "9x9" } }));
    black.client.send(with_id(1, json!({ "type": "analyse", "effort": "exact" })));
    black.client.send(with_id(2, json!({ "type": "analyse", "room": solving, "effort": "exact" })));
    black.client.send(with_id(3, json!({ "type": "watch", "room": solving })));
    black.play(&room, 0, shuttle(0));
    black.client.send(with_id(4, json!({ "type": "cancel", "target": 2 })));
    let ids = [(); 3].map(|()| black.wait_for(|heard| heard.get("id").is_some())["id"].take());
    assert_eq!(ids, [4, 2, 3]);

    let mut client = server.connect();
    assert_eq!(client.ask(json!({ "type": "watch", "room": room }))["reason"], "no_hello");
    client.start_endless_analysis();
    client.send(
        with_id(2, json!({ "type": "hello" }))
            + &with_id(3, json!({ "type": "watch", "room": room })),
    );
    client.send(with_id(4, json!({ "type": "cancel", "target": 1 })));
    assert_eq!(
        [(); 4].map(|()| client.receive()["type"].take()),
        ["cancelled", "analysis", "welcome", "room"]
    );
}

#[test]
fn another_hello_changes_the_view_or_leaves_the_rooms() {
    let server = Server::start(&[]);
    let (room, [mut x, mut o]) = server.started(duel("tictactoe"), json!({}));
    assert_eq!(x.ask(json!({ "type": "hello", "view": "delta" }))["player"]["id"], x.id);
    assert!(x.wait_for(|push| push["type"] == "room")["frame"].is_object());
    assert!(x.play(&room, 0, "1")["delta"].is_object());
    x.ask(json!({ "type": "hello", "token": server.guest("lean").token }));
    o.wait_for(|push| push["state"]["seats"][0]["present"] == false);
    assert_eq!(
        x.refusal(json!({ "type": "act", "room": room, "action": "resign" })),
        "denied not_seated"
    );
}

#[test]
fn a_room_is_looked_into_as_a_slot_is() {
    let server = Server::start(&[]);
    let mut black = server.sign_in(json!({ "type": "hello", "name": "Ann \"A\"" }));
    let room =
        black.ask(
            json!({ "type": "create", "spec": duel("checkers"), "options": { "rated": true } }),
        )["room"]
            .take();
    black.join(&room);
    let mut white = server.guest("lean");
    white.join(&room);
    let first = black.join(&room)["frame"].take();
    let select =
        json!({ "type": "select", "room": room, "cell": first["legal_moves"][0]["cells"][0] });
    assert_eq!(
        [black.refusal(select.clone()), white.refusal(select)],
        ["", "session not_your_turn"]
    );
    black.play(&room, 0, "11-15");
    assert_eq!(black.ask(json!({ "type": "frame", "room": room, "index": 0 }))["frames"][0], first);
    assert_eq!(white.refusal(json!({ "type": "analyse", "room": room })), "denied rated");
    white.act(&room, "resign");
    assert_eq!(white.ask(json!({ "type": "analyse", "room": room }))["index"], 1);
    let text = white.ask(json!({ "type": "export", "room": room, "format": "pdn" }))["text"].take();
    assert!(text.as_str().unwrap().contains(r#"[Black "Ann \"A\""]"#), "{text}");
}
