//! Listing, following, seeks and ratings.

use std::collections::BTreeSet;

use grounded_decision_tests::{Member, Server};
use serde_json::{Value, json};

use super::{Disk, duel, list};

fn create(member: &mut Member, game: &str) -> Value {
    member.ask(json!({ "type": "create", "spec": duel(game) }))["room"].take()
}

fn ids(reply: &Value) -> Vec<Value> {
    list(&reply["rooms"]).iter().map(|room| room["id"].clone()).collect()
}

#[test]
fn following_while_rooms_are_made_misses_and_doubles_none() {
    const ROOMS: usize = 120;
    let disk = Disk::new();
    for server in [disk.serve(), Server::start(&[])] {
        let mut followers = [(); 8].map(|()| server.guest("lean"));
        let made: BTreeSet<String> = std::thread::scope(|scope| {
            let make = || {
                let mut maker = server.guest("lean");
                Vec::from_iter((0..ROOMS / 3).map(|_| create(&mut maker, "go").to_string()))
            };
            let makers = [(); 3].map(|()| scope.spawn(make));
            for follower in &mut followers {
                std::thread::sleep(std::time::Duration::from_millis(10));
                follower.ask(json!({ "type": "rooms", "follow": true, "limit": 1000 }));
            }
            makers.into_iter().flat_map(|maker| maker.join().unwrap()).collect()
        });
        for mut follower in followers {
            // Its reply comes after every push for what was stored before it.
            follower.ask(json!({ "type": "rooms", "limit": 1 }));
            let pushed = follower.pushes.iter().map(|push| push["room"]["id"].clone());
            let told = Vec::from_iter(
                ids(&follower.heard[0]).into_iter().chain(pushed).map(|id| id.to_string()),
            );
            assert_eq!((told.len(), BTreeSet::from_iter(told)), (ROOMS, made.clone()));
        }
    }
}

#[test]
fn rooms_are_filtered_and_paged_newest_first() {
    let server = Server::start(&[]);
    let [mut first, mut second] = [(); 2].map(|()| server.guest("lean"));
    let rooms = ["go", "connect4", "go", "go"].map(|game| create(&mut first, game));
    first.act(&rooms[2], "abort");
    second.join(&rooms[0]);
    second.watch(&rooms[1]);
    let mut listed = |mut query: Value| {
        query["type"] = json!("rooms");
        let reply = second.ask(query);
        (
            Vec::from_iter(
                ids(&reply).iter().map(|id| rooms.iter().position(|room| room == id).unwrap()),
            ),
            reply,
        )
    };
    assert_eq!(listed(json!({ "game": "GO" })).0, [3, 2, 0]);
    assert_eq!(listed(json!({ "game": "go", "status": "waiting" })).0, [3, 0]);
    assert_eq!(listed(json!({ "mine": true })).0, [0]);
    let (page, reply) = listed(json!({ "limit": 3 }));
    assert_eq!((page, &reply["rooms"][2]["spectators"]), (vec![3, 2, 1], &json!(2)));
    let (page, reply) = listed(json!({ "limit": 3, "after": reply["next"] }));
    assert_eq!((page, &reply["next"]), (vec![0], &Value::Null));
    assert_eq!(second.refusal(json!({ "type": "rooms", "game": "chess" })), "spec unknown_game");
    assert_eq!(second.refusal(json!({ "type": "rooms", "after": "x" })), "message bad_field");
}

#[test]
fn a_follower_hears_of_a_room_until_it_leaves_the_filter() {
    let server = Server::start(&[]);
    let mut follower = server.guest("lean");
    follower.ask(json!({ "type": "rooms", "follow": true, "game": "go", "status": "waiting" }));
    let (room, [mut black, _white]) = server.started(duel("go"), json!({}));
    create(&mut black, "connect4");
    black.act(&room, "resign");
    follower.ask(json!({ "type": "rooms" }));
    follower.ask(json!({ "type": "leave", "room": "lobby" }));
    create(&mut black, "go");
    follower.ask(json!({ "type": "rooms" }));
    assert!(
        follower
            .pushes
            .iter()
            .map(|push| &push["room"]["status"])
            .eq(["waiting", "waiting", "playing"])
    );
}

#[test]
fn seeks_meet_when_their_settings_are_equal_after_defaults() {
    let server = Server::start(&[]);
    let [mut first, mut other, mut second] = [(); 3].map(|()| server.guest("lean"));
    let seek =
        |spec: Value, options: Value| json!({ "type": "seek", "spec": spec, "options": options });
    first.ask(seek(json!({ "game": "go", "seed": 4 }), json!({ "title": "Anyone?" })));
    let mut twin = server.resume(&first);
    twin.ask(seek(json!({ "game": "go" }), json!({})));
    other.ask(seek(json!({ "game": "go", "size": "13" }), json!({})));
    other.ask(seek(
        json!({ "game": "go", "rules": { "komi": 6.5 } }),
        json!({ "first_move_ms": 0 }),
    ));
    std::thread::sleep(std::time::Duration::from_millis(400));
    let seeks = second.ask(json!({ "type": "rooms" }))["seeks"].take();
    assert!(
        list(&seeks)
            .iter()
            .map(|seek| &seek["player"]["id"])
            .eq([&first.id, &first.id, &other.id].map(String::as_str))
    );

    second.ask(seek(json!({ "game": "Go", "size": "9x9", "agents": ["you", "you"], "rules": { "ko": "positional" } }), json!({})));
    let rooms =
        [&mut first, &mut second].map(|member| member.wait_for(|push| push["type"] == "room"));
    assert!(rooms[0]["room"] == rooms[1]["room"] && rooms[0]["seat"] != rooms[1]["seat"]);
    assert_eq!(
        (
            &rooms[0]["state"]["options"]["first_move_ms"],
            first.join(&rooms[0]["room"])["state"]["status"].take()
        ),
        (&json!(30_000), json!("playing"))
    );

    // A listed seek is met by sending it back.
    second.ask(seek(seeks[2]["spec"].clone(), seeks[2]["options"].clone()));
    other.wait_for(|push| push["type"] == "room");
    other.ask(seek(json!({ "game": "hexxagon" }), json!({})));
    other.ask(json!({ "type": "unseek" }));
    drop(twin);
    grounded_decision_tests::eventually(|| {
        second.ask(json!({ "type": "rooms" }))["seeks"] == json!([])
    });
    assert_eq!(
        second.refusal(seek(json!({ "game": "go", "agents": ["random"] }), json!({}))),
        "spec no_seat"
    );
    assert_eq!(
        second.refusal(seek(json!({ "game": "go", "position": "x" }), json!({}))),
        "spec bad_position"
    );
}

#[test]
fn ratings_are_applied_once_and_nearer_ones_meet() {
    let disk = Disk::new();
    let (server, rated) = (disk.serve(), json!({ "rated": true }));
    let [(winner, loser), (other_winner, other_loser)] = [(); 2].map(|()| {
        let (room, [mut loser, mut winner]) = server.started(duel("connect4"), rated.clone());
        loser.act(&room, "resign");
        winner.ask(json!({ "type": "say", "room": room, "text": "thanks" }));
        (winner, loser)
    });
    let (room, [mut person]) =
        server.started(json!({ "game": "go", "agents": ["you", "greedy"] }), rated.clone());
    person.act(&room, "resign");
    let (room, [mut aborting, _]) = server.started(duel("connect4"), rated.clone());
    aborting.act(&room, "abort");

    let server = disk.restart(server);
    let mut players =
        [&winner, &loser, &other_loser, &other_winner].map(|player| server.resume(player));
    let rows = players[0].ask(json!({ "type": "leaderboard", "game": "connect4" }))["rows"].take();
    // Glicko-2's values for a first game between two newcomers.
    let rounded = |row: &Value| {
        ["rating", "deviation", "games"].map(|field| row[field].as_f64().unwrap().round() as i32)
    };
    assert!(
        list(&rows).iter().map(rounded).eq([
            [1662, 290, 1],
            [1662, 290, 1],
            [1338, 290, 1],
            [1338, 290, 1]
        ]),
        "{rows}"
    );
    let best =
        players[0].ask(json!({ "type": "leaderboard", "game": "go", "limit": 1 }))["rows"].take();
    assert_eq!(
        (list(&best).len(), &best[0]["player"]),
        (1, &json!({ "id": "a:greedy", "name": "greedy", "bot": true }))
    );

    // On a busy machine the four may not fall into one gathering.
    let met = |_| {
        players.iter_mut().for_each(|player| {
            player.client.send(json!({ "type": "seek", "spec": { "game": "connect4" } }))
        });
        let rooms = players
            .each_mut()
            .map(|player| player.wait_for(|push| push["type"] == "room")["room"].take());
        rooms[0] == rooms[3] && rooms[1] == rooms[2]
    };
    assert!((0..6).map(met).filter(|&is_by_rating| is_by_rating).count() >= 5);
}
