//! Founding, seats, offers, chat, results and secrets.

use grounded_decision_engine::room::rating::{Rating, after_game};
use grounded_decision_engine::room::{Awaited, Event, Founding, Purpose};
use grounded_decision_protocol::Action::{
    Abort, Accept, Decline, Fill, OfferDraw, OfferRematch, OfferTakeback, Resign,
};
use grounded_decision_protocol::{Error, View};
use serde_json::{Value, json};

use super::{SALT, Table, duel, player, secrets};
use crate::support::{list, refusal};

fn why<T>(result: Result<T, Error>) -> String {
    result.err().map(|error| refusal(&json!(error))).unwrap_or_default()
}

fn three() -> Value {
    json!({ "game": "dash", "players": 3, "agents": ["you", "you", "you"] })
}

#[test]
fn bad_settings_are_refused_with_their_path() {
    let with = |field: &str, value: Value| {
        let mut spec = duel("connect4");
        spec[field] = value;
        spec
    };
    let rated = || json!({ "rated": true });
    let cases = [
        (with("seed", json!(0)), rated(), "spec rated spec.seed"),
        (with("salt", json!("")), rated(), "spec rated spec.salt"),
        (with("position", json!("4")), rated(), "spec rated spec.position"),
        (with("moves", json!(["4"])), rated(), "spec rated spec.moves"),
        (with("max_steps", json!(5)), rated(), "spec rated spec.max_steps"),
        (with("guarded", json!(true)), rated(), "spec rated spec.guarded"),
        (json!({ "game": "2048", "agents": ["you"] }), rated(), "spec bad_option options.rated"),
        (with("moves", json!(["9"])), json!({}), "spec unreadable_move spec.moves[0]"),
        (with("position", json!("1212121")), json!({}), "spec game_over spec"),
        (with("salt", json!("x".repeat(512 << 10))), json!({}), "limit room_spec_bytes spec"),
        (duel("go"), json!({ "clock": {} }), "spec bad_option options.clock"),
        (
            duel("go"),
            json!({ "clock": { "initial_ms": 1, "per_move_ms": 1 } }),
            "spec bad_option options.clock",
        ),
        (
            json!({ "game": "breakout", "you": true }),
            json!({ "clock": { "per_move_ms": 1 } }),
            "spec bad_option options.clock",
        ),
        (
            duel("go"),
            json!({ "reserved": [null, null, "g:1"] }),
            "spec bad_option options.reserved[2]",
        ),
        (duel("go"), json!({ "reserved": ["g:1", "g:1"] }), "spec bad_option options.reserved[1]"),
        (
            json!({ "game": "go" }),
            json!({ "reserved": ["g:1"] }),
            "spec bad_option options.reserved[0]",
        ),
        (duel("go"), json!({ "title": "x".repeat(101) }), "message bad_field options.title"),
        (duel("go"), json!({ "title": "a\u{1b}[2J" }), "message bad_field options.title"),
        (
            json!({ "game": "dash", "players": 2, "agents": ["you", "clairvoyant"] }),
            json!({}),
            "spec clairvoyant spec.agents",
        ),
    ];
    for (spec, options, expected) in cases {
        assert_eq!(why(Table::try_new(spec, options.clone())), expected, "{options}");
    }
}

#[test]
fn a_seed_is_drawn_only_if_none_is_given() {
    let seed = |spec| Table::try_new(spec, json!({})).unwrap().state()["spec"]["seed"].take();
    assert_eq!([seed(json!({ "game": "go" })), seed(json!({ "game": "go", "seed": 0 }))], [77, 0]);
}

#[test]
fn seats_follow_invites_and_reservations() {
    let mut table =
        Table::try_new(three(), json!({ "private": true, "reserved": [null, null, "g:5"] }))
            .unwrap();
    let mut join = |who, seat, invite| {
        let seating = table.room.join(&player(who), seat, invite)?;
        seating.into_iter().for_each(|event| table.record(event));
        Ok(table.room.seat_of(&player(who)).unwrap())
    };
    for invite in [None, Some(""), Some("to watch")] {
        assert_eq!(why(join(1, None, invite)), "denied no_invite invite");
    }
    assert_eq!(why(join(1, Some(2), Some("to sit"))), "session seat_taken seat");
    assert_eq!(why(join(1, Some(3), Some("to sit"))), "session unknown_seat seat");
    assert_eq!(
        [join(5, None, Some("to sit")), join(5, None, None), join(0, None, None)],
        [Ok(2), Ok(2), Ok(0)]
    );
    assert_eq!(why(join(5, Some(1), None)), "session already_seated seat");
    assert_eq!(join(1, None, Some("to sit")), Ok(1));
    assert_eq!(why(join(2, None, Some("to sit"))), "session full");
    assert_eq!(
        [why(table.room.admit(None, Some("to watch"))), why(table.room.admit(None, None))],
        ["", "denied no_invite invite"]
    );
    assert_eq!(
        [table.snapshot(1).get("invite"), table.snapshot(7).get("invite")],
        [Some(&json!("to sit")), None]
    );
    assert!(!table.state().to_string().contains("to sit"));
}

#[test]
fn only_the_creator_fills_or_closes_a_waiting_room() {
    let mut table = Table::try_new(three(), json!({})).unwrap();
    table.record(table.room.join(&player(1), Some(1), None).unwrap().unwrap());
    assert_eq!([why(table.act(1, Fill)), why(table.act(1, Abort))], ["denied not_creator"; 2]);
    assert_eq!(why(table.play_lagging(1, "walk", 0)), "session not_started");
    table.act(0, Fill).unwrap();
    let state = table.state();
    assert_eq!(
        (&state["status"], &state["spec"]["agents"]),
        (&json!("playing"), &json!(["grounded", "you", "search"]))
    );
    assert!(table.step() && !table.step());
    assert_eq!(why(table.act(0, Abort)), "denied not_seated");
    table.play(1, "walk");
    assert_eq!(why(table.act(1, Abort)), "session too_late");
}

#[test]
fn there_is_one_offer_at_a_time_and_the_recipients_move_clears_it() {
    let mut table = Table::started(duel("connect4"), json!({}));
    assert_eq!(why(table.act(0, OfferTakeback)), "session nothing_to_undo");
    assert_eq!(why(table.act(0, OfferRematch)), "session not_over");
    table.act(0, OfferDraw).unwrap();
    let first = table.state()["offer"]["id"].as_u64().unwrap() as usize;
    assert_eq!(why(table.act(0, Accept)), "session own_offer");
    table.play(0, "4");
    assert_eq!(why(table.act(0, OfferTakeback)), "session offer_open");
    table.play(1, "4");
    assert!(table.update(None, View::Lean)["state"].get("offer").unwrap().is_null());
    table.act(0, OfferDraw).unwrap();
    assert_eq!(
        why(table.room.act(&player(1), (Accept, Some(first)), String::new)),
        "session stale offer"
    );
    table.act(1, Decline).unwrap();
    table.act(0, OfferTakeback).unwrap();
    table.act(1, Accept).unwrap();
    assert_eq!((table.snapshot(0)["moves"].take(), table.room.version()), (json!([]), 3));
    table.act(1, OfferDraw).unwrap();
    table.act(0, OfferDraw).unwrap();
    let state = table.state();
    assert_eq!(
        json!([state["ended_by"], state["outcome"]["finished"], state["outcome"]["winner"]]),
        json!(["agreement", true, null])
    );
}

#[test]
fn an_agent_grants_a_takeback_and_no_draw_and_a_rated_room_neither() {
    let spec = json!({ "game": "connect4", "agents": ["you", "greedy"] });
    for (is_rated, expected, moves) in [(false, "", 0), (true, "session rated", 2)] {
        let mut table = Table::started(spec.clone(), json!({ "rated": is_rated }));
        table.play(0, "4");
        table.step();
        assert_eq!(
            [why(table.act(0, OfferDraw)), why(table.act(0, OfferTakeback))],
            ["session no_draw", expected]
        );
        assert_eq!(list(&table.snapshot(0)["moves"]).len(), moves);
    }
}

#[test]
fn an_agent_plays_on_for_whoever_gives_up_who_is_placed_last() {
    let mut table = Table::started(three(), json!({ "rated": true }));
    table.act(0, Resign).unwrap();
    assert_eq!(why(table.play_lagging(0, "walk", 0)), "session game_over");
    while table.step() {
        assert_eq!(table.update(None, View::Full)["frame"]["decision"]["agent"], "grounded");
        (1..3).for_each(|who| _ = table.play_lagging(who, "walk", 0));
    }
    let outcome = table.state()["outcome"].take();
    assert_eq!(table.snapshot(1)["turn"]["outcome"]["winner"], 0, "the agent got home first");
    assert_eq!((&outcome["placings"], &outcome["winner"]), (&json!([3, 1, 1]), &Value::Null));
    assert_eq!(
        table.room.rated_places().unwrap(),
        [(player(0), 3), (player(1), 1), (player(2), 1)]
    );

    let mut table = Table::started(three(), json!({}));
    [2, 0].into_iter().for_each(|who| table.act(who, Resign).unwrap());
    let outcome = table.state()["outcome"].take();
    assert_eq!((&outcome["placings"], &outcome["winner"]), (&json!([2, 1, 3]), &json!(1)));
}

#[test]
fn a_rematch_keeps_the_settings_rotates_the_seats_and_draws_a_salt() {
    let spec =
        json!({ "game": "dash", "players": 3, "agents": ["you", "you", "greedy"], "salt": "mine" });
    let mut table =
        Table::started(spec, json!({ "private": true, "title": "Friday", "reserved": ["g:0"] }));
    table.act(0, Abort).unwrap();
    table.act(1, OfferRematch).unwrap();
    assert_eq!(table.room.next_room(), None);
    table.act(0, Accept).unwrap();
    assert_eq!(table.room.next_room(), Some("next"));
    assert_eq!(why(table.act(0, OfferRematch)), "session rematched");
    let founding = table.room.rematch(grounded_decision_engine::room::Secrets {
        invites: Default::default(),
        ..secrets()
    });
    assert_eq!(founding.spec.salt.as_deref(), Some(SALT));
    let next = Table::of(founding).unwrap().snapshot(0);
    let (state, options) = (&next["state"], &next["state"]["options"]);
    assert_eq!(
        json!([
            next["seat"],
            next["invite"],
            state["spec"]["agents"],
            options["title"],
            options["reserved"]
        ]),
        json!([1, "to sit", ["greedy", "you", "you"], "Friday", [null, "g:0", null]])
    );
}

#[test]
fn players_do_not_hear_spectators_during_play() {
    let mut table = Table::started(duel("connect4"), json!({}));
    assert_eq!(why(table.room.say(&player(7), "hi", false)), "denied not_entered");
    for text in [" ", "a\nb", &"é".repeat(501)] {
        assert_eq!(why(table.room.say(&player(0), text, true)), "message bad_field text");
    }
    table.record(table.room.say(&player(0), &"é".repeat(500), true).unwrap());
    (0..60).for_each(|_| table.record(table.room.say(&player(7), "play 4", true).unwrap()));
    assert_eq!(
        table.update(Some(0), View::Full),
        json!({ "type": "update", "room": "r", "seq": 63, "version": 0 })
    );
    assert_eq!(table.update(None, View::Full)["said"]["text"], "play 4");
    let lines = |table: &mut Table, who| list(&table.snapshot(who)["chat"]).len();
    assert_eq!([lines(&mut table, 1), lines(&mut table, 7)], [1, 50]);
    assert!(!table.snapshot_since(1, View::Lean, Some(0)).to_string().contains("play 4"));
    table.act(0, Resign).unwrap();
    assert_eq!(lines(&mut table, 1), 50);
}

#[test]
fn missed_is_left_out_when_the_gap_is_too_long() {
    let mut table = Table::started(duel("connect4"), json!({}));
    (0..255).for_each(|_| table.record(table.room.say(&player(0), "hi", true).unwrap()));
    let mut missed = |since| {
        table
            .snapshot_since(0, View::Lean, Some(since))
            .get("missed")
            .map(|missed| list(missed).len())
    };
    assert_eq!([missed(257), missed(1), missed(0), missed(258)], [Some(0), Some(256), None, None]);
}

#[test]
fn each_reader_gets_only_their_own_seats_knowledge() {
    let mut table = Table::started(
        json!({ "game": "dash", "players": 2, "agents": ["you", "you"] }),
        json!({}),
    );
    let turns = [0, 1, 7].map(|who| table.snapshot(who)["turn"].take());
    assert_eq!(turns.each_ref().map(|turn| list(&turn["legal"]).len()), [2, 0, 0]);
    assert!(
        turns[0]["position"] != turns[1]["position"]
            && turns[1]["position"] != turns[2]["position"]
    );
    let copy = |table: &Table, seat, purpose| why(table.room.copy_for(seat, purpose));
    assert_eq!(
        [Some(0), Some(1), None].map(|seat| copy(&table, seat, Purpose::Analyse)),
        ["", "denied hidden", "denied hidden"]
    );
    assert_eq!(copy(&table, Some(0), Purpose::Export), "denied hidden");
    table.act(0, Resign).unwrap();
    assert_eq!(copy(&table, None, Purpose::Export), "");
}

#[test]
fn the_salt_is_committed_to_and_then_revealed() {
    let mut table =
        Table::started(json!({ "game": "2048", "agents": ["you"], "salt": "abc" }), json!({}));
    // The SHA-256 of "abc", from FIPS 180-2.
    assert_eq!(
        table.state()["commitment"],
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    );
    assert!(!table.snapshot_since(0, View::Full, Some(0)).to_string().contains("abc"));
    table.act(0, Resign).unwrap();
    assert_eq!(table.state()["salt"], "abc");
}

/// A world that drew otherwise stands in for one that a later version has changed.
#[test]
fn a_stored_game_does_not_ask_its_world_again() {
    let mut table =
        Table::started(json!({ "game": "2048", "agents": ["gated:1"], "moves": [] }), json!({}));
    (0..30).for_each(|_| _ = table.step());
    let entries: Vec<String> = (0..=30)
        .map(|seq| String::from_utf8_lossy(table.room.entry(seq)).replace(SALT, "other"))
        .collect();
    let (_, Event::Founded(founding)): (i64, _) = serde_json::from_str(&entries[0]).unwrap() else {
        panic!()
    };
    let mut fresh = Table::of(Founding { chances: Vec::new(), ..*founding.clone() }).unwrap();
    let mut restored = Table::of(*founding).unwrap();
    assert_ne!(fresh.snapshot(0)["turn"], restored.snapshot(0)["turn"]);
    entries[1..]
        .iter()
        .for_each(|entry| restored.record(serde_json::from_str::<(i64, _)>(entry).unwrap().1));
    assert_eq!(
        restored.snapshot_since(0, View::Full, None)["frame"],
        table.snapshot_since(0, View::Full, None)["frame"]
    );
}

#[test]
fn two_keys_in_one_tick_are_two_turns_and_never_a_reversal() {
    let spec = json!({ "game": "snake", "agents": ["you"], "rules": { "mode": "realtime" } });
    let mut table = Table::started(spec, json!({}));
    let mut ticks = |keys: &[&str], count: usize| {
        let refusals =
            Vec::from_iter(keys.iter().map(|key| why(table.room.input(&player(0), key))));
        (0..count).for_each(|_| assert!(table.step()));
        let moves = table.snapshot(0)["moves"].take();
        (json!(list(&moves)[list(&moves).len() - count..]), refusals.concat())
    };
    assert_eq!(ticks(&[], 1), (json!(["right"]), String::new()));
    assert_eq!(ticks(&["up", "left"], 3).0, json!(["up", "left", "left"]));
    assert_eq!(
        ticks(&["left", "left", "left", "right", "W"], 2),
        (json!(["up", "up"]), String::new())
    );
    assert_eq!(
        ticks(&["right", "down", "right", "up"], 4),
        (json!(["right", "down", "right", "right"]), "session queue_full".into())
    );
    assert_eq!(ticks(&["sideways"], 0).1, "session unreadable_move");
    assert_eq!(why(table.play_lagging(0, "up", 0)), "session real_time");
    table.record(Event::Departed { seat: 0 });
    assert_eq!(table.room.awaited(), Awaited::Nothing);
}

/// The worked example of Glickman's "Example of the Glicko-2 system", as one game of four.
#[test]
fn ratings_follow_the_published_example() {
    let players = [0, 1, 2, 3].map(player);
    let seats = [(2, 1500.0, 200.0), (3, 1400.0, 30.0), (1, 1550.0, 100.0), (1, 1700.0, 300.0)];
    let seats = players.iter().zip(seats).map(|(player, (place, rating, deviation))| {
        (player, place, Rating { rating, deviation, volatility: 0.06 })
    });
    let (_, new) = after_game(&Vec::from_iter(seats))[0];
    assert!(
        (new.rating - 1464.06).abs() < 0.02 && (new.deviation - 151.52).abs() < 0.02,
        "{new:?}"
    );
    assert!(
        after_game(&[(&players[0], 1, Rating::new()), (&players[0], 2, Rating::new())]).is_empty()
    );
}
