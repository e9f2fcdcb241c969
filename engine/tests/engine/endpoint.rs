//! Slots, streams, cancelling, limits and panics.

use grounded_decision_engine::endpoint::SharedMemory;
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Limits, View};
use serde_json::{Value, json};

use crate::support::{Client, impatient, list, refusal};

/// Runners who fall into pits for ever.
fn endless() -> Value {
    json!({ "game": "dash", "agents": ["random"], "size": "256x6", "rules": { "pit_gap": 2, "players": 6 } })
}

#[test]
fn step_says_why_it_stopped() {
    let mut client = Client::lean();
    let mut step = |spec: Value, count: usize| {
        client.open(spec);
        let reply = client.ask(json!({ "type": "step", "count": count }));
        (list(&reply["turns"]).len(), reply["stopped"].as_str().unwrap().to_owned())
    };
    assert_eq!(step(json!({ "game": "tictactoe" }), 2), (2, "count".into()));
    assert_eq!(step(json!({ "game": "tictactoe" }), 99), (9, "over".into()));
    assert_eq!(step(json!({ "game": "tictactoe", "max_steps": 3 }), 99), (3, "over".into()));
    assert_eq!(step(json!({ "game": "tictactoe", "you": true }), 99), (0, "person".into()));
    assert_eq!(
        step(json!({ "game": "dash", "you": true, "you_play": "3" }), 99),
        (2, "person".into())
    );
}

#[test]
fn respond_plays_up_to_the_next_person() {
    let mut client = Client::lean();
    client.open(json!({ "game": "dash", "agents": ["you", "greedy", "greedy"] }));
    let turns =
        client.ask(json!({ "type": "submit", "move": "walk", "respond": true }))["turns"].take();
    assert_eq!(
        list(&turns).iter().map(|turn| turn["move"].clone()).collect::<Value>(),
        json!(["walk", "dash", "dash"])
    );
    client.submit("walk");
    assert_eq!(
        refusal(&client.try_ask(json!({ "type": "submit", "move": "walk" }))),
        "session not_your_turn"
    );
}

#[test]
fn a_guarded_illegal_move_is_a_proposal() {
    let mut client = Client::new();
    client.open(
        json!({ "game": "tictactoe", "agents": ["you", "you"], "guarded": true, "moves": ["1"] }),
    );
    let frame = client.submit("1")["frames"][0].take();
    assert_eq!(
        (&frame["decision"]["verdict"], &frame["decision"]["notation"]),
        (&json!("degrade"), &json!("5"))
    );
    let check = json!({ "name": "legal", "passed": false, "explanation": "The move is illegal: cell 1 is taken." });
    assert_eq!(frame["decision"]["checks"], json!([check]));
    let marks = json!([{ "row": 0, "column": 0, "overlay": "rejected" }, { "row": 1, "column": 1, "overlay": "chosen" }]);
    assert_eq!(frame["board"]["overlays"], marks);
}

#[test]
fn slots_are_independent_and_counted() {
    let mut client =
        Client::with(Limits { slots: 2, ..Limits::default() }, SharedMemory::default());
    let open = |slot: u64, game: &str| json!({ "type": "open", "slot": slot, "spec": { "game": game, "you": true } });
    assert_eq!(client.try_ask(open(5, "chess"))["code"], "spec");
    client.ask(open(0, "tictactoe"));
    client.ask(open(1 << 40, "connect4"));
    assert_eq!(refusal(&client.try_ask(open(1, "connect4"))), "limit slots slot");
    let reply = client.ask(json!({ "type": "submit", "slot": 1_u64 << 40, "move": "4" }));
    assert_eq!((&reply["slot"], &reply["position"]), (&json!(1_u64 << 40), &json!("4")));
    assert_eq!(client.frame()["index"], 0);
    client.ask(open(0, "connect4"));
}

#[test]
fn a_stream_carries_the_same_frames_in_bounded_replies() {
    let mut client = Client::new();
    client.open(endless());
    let whole = client.ask(json!({ "type": "step", "count": 120 }))["frames"].take();
    client.open(endless());
    let replies = client.send(br#"{"type":"step","id":4,"count":120,"stream":true}"#);
    let (last, partial) = replies.split_last().unwrap();
    assert!(
        partial.len() > 3
            && partial.iter().all(|reply| reply["partial"] == true && reply["id"] == 4)
    );
    assert_eq!((last.get("partial"), &last["stopped"]), (None, &json!("count")));
    assert!(replies.iter().all(|reply| reply.to_string().len() <= 256 << 10));
    assert!(replies.iter().flat_map(|reply| list(&reply["frames"])).eq(list(&whole)));
}

#[test]
fn an_unstreamed_reply_ends_before_16_mib() {
    let mut client = Client::new();
    client.open(endless());
    let reply = client.ask(json!({ "type": "step", "count": 10_000 }));
    assert_eq!(reply["stopped"], "size");
    assert!((15 << 20..=16 << 20).contains(&client.transcript[1].len()));
    assert_eq!(list(&reply["frames"]).last(), Some(&client.frame()));
}

#[test]
fn a_long_game_is_rebuilt_from_its_checkpoints() {
    let spec = json!({ "game": "dash", "agents": ["random"], "size": "40x6", "rules": { "pit_gap": 2, "players": 1 } });
    let mut client = Client::new();
    client.open(spec.clone());
    let frames = client.ask(json!({ "type": "step", "count": 1100 }))["frames"].take();
    let frames = list(&frames);

    // This one builds no panel on the way.
    let mut lean = Client::lean();
    lean.open(spec);
    lean.ask(json!({ "type": "step", "count": 1100 }));
    for index in [1100, 1, 255, 256, 257, 1024, 700, 701] {
        assert_eq!(
            lean.ask(json!({ "type": "frame", "index": index }))["frames"][0],
            frames[index - 1]
        );
    }
    for count in [76, 1, 600] {
        client.ask(json!({ "type": "undo", "count": count }));
    }
    assert_eq!(
        list(&client.ask(json!({ "type": "step", "count": 677 }))["frames"]),
        &frames[423..]
    );
}

#[test]
fn a_cancelled_request_keeps_what_was_finished() {
    let mut client = impatient(400);
    client.open(json!({ "game": "connect4" }));
    let reply = client.ask(json!({ "type": "step", "count": 42 }));
    assert_eq!(reply["stopped"], "cancelled");
    assert_eq!(list(&reply["frames"]).last(), Some(&client.frame()));

    let mut client = impatient(150);
    client.open(json!({ "game": "connect4" }));
    let reply = client.ask(json!({ "type": "analyse", "effort": "exact" }));
    assert_eq!(
        (&reply["stopped"], &reply["analysis"]["exact"]),
        (&json!("cancelled"), &json!(false))
    );
    assert_eq!(list(&reply["analysis"]["moves"]).len(), 7);

    let spec = json!({ "game": "connect4", "you": true, "guarded": true });
    assert_eq!(
        refusal(&client.try_ask(json!({ "type": "open", "spec": spec }))),
        "session cancelled"
    );
    assert_eq!(client.frame()["awaiting_input"], false);
}

/// A frame of this board is too much work to make without a checkpoint.
#[test]
fn a_move_is_taken_back_if_its_frame_is_cancelled() {
    let snake = |agent| json!({ "game": "snake", "size": "100x100", "agents": [agent] });
    for checkpoints in 1..6 {
        let mut client = Client::new();
        client.open(snake("random"));
        let calm = std::mem::replace(&mut client.runner, impatient(checkpoints).runner);
        let reply = client.ask(json!({ "type": "step", "count": 20 }));
        client.runner = calm;
        assert_eq!(reply["stopped"], "cancelled");
        assert_eq!(client.frame()["index"], list(&reply["frames"]).len());
    }
    let mut client = Client::new();
    client.open(snake("you"));
    let before = client.frame();
    let calm = std::mem::replace(&mut client.runner, impatient(0).runner);
    let submit = json!({ "type": "submit", "move": before["legal_moves"][0]["notation"] });
    assert_eq!(refusal(&client.try_ask(submit)), "session cancelled");
    client.runner = calm;
    assert_eq!(client.frame(), before);
}

#[test]
fn a_turn_with_very_many_moves_is_not_written_in_place() {
    for view in [View::Lean, View::Tensor] {
        let is_quick = |size| {
            let spec = json!({ "game": "minesweeper", "size": size, "agents": ["you"] });
            let (spec, limits) = (serde_json::from_value(spec).unwrap(), Limits::default());
            let session = session::open(REGISTRY, &spec, &limits, &mut Worker::patient()).unwrap();
            session.turn(0, view, &mut Worker::hasty()).is_ok()
        };
        assert_eq!(["30x16", "256x256"].map(is_quick), [true, false]);
    }
}

#[test]
fn an_import_has_a_most_games() {
    let import =
        |games| json!({ "type": "import", "format": "sgf", "text": "(;SZ[2])".repeat(games) });
    assert_eq!(list(&Client::new().ask(import(10_240))["games"]).len(), 10_240);
    let refused = Client::new().try_ask(import(10_241));
    assert!(refused["message"].as_str().unwrap().contains("too many games"), "{refused}");
}

#[test]
fn a_panic_is_an_internal_error_that_changes_nothing() {
    let mut client = Client::new();
    client.open(json!({ "game": "dash", "agents": ["you", "you", "you"] }));
    let before = client.submit("walk")["frames"][0].take();
    let spec = json!({ "game": "dash", "moves": ["crash"] });
    for request in
        [json!({ "type": "submit", "move": "crash" }), json!({ "type": "open", "spec": spec })]
    {
        let reply = client.try_ask(request);
        assert_eq!(refusal(&reply), "internal panic");
        assert_eq!(client.frame(), before);
    }
    assert_eq!(client.submit("walk")["frames"][0]["outcome"]["scores"], json!([1, 1, 0]));
}

#[test]
fn memory_is_limited_for_one_and_for_all_and_comes_back() {
    let (memory, limits) = (
        SharedMemory::default(),
        Limits { connection_memory: 200_000, total_memory: 300_000, ..Limits::default() },
    );
    let fill = || {
        let mut client = Client::with(limits.clone(), memory.clone());
        client.ask(json!({ "type": "hello", "view": "lean" }));
        client.open(endless());
        let mut told = json!(0);
        loop {
            let reply = client.try_ask(json!({ "type": "step", "count": 500 }));
            let Some(turns) = reply.get("turns") else {
                assert_eq!(client.frame()["index"], told);
                return (client, refusal(&reply));
            };
            told = list(turns).last().unwrap()["index"].clone();
        }
    };
    let ((mut first, own), (second, shared)) = (fill(), fill());
    assert_eq!((&*own, &*shared), ("limit connection_memory", "limit total_memory"));
    assert!((299_000..303_000).contains(&memory.bytes()));
    first.open(endless());
    assert!(memory.bytes() < 110_000);
    drop((first, second));
    assert_eq!(memory.bytes(), 0);
}

#[test]
fn a_short_spec_that_can_be_costly_to_refuse_is_not_read_in_place() {
    let grid = "role: surface\nid: a\nlayout: {route: /:col/:row, grid: {cols: 64, rows: 64}}";
    for spec in [
        json!({ "game": "minesweeper", "size": "3x3", "rules": { "mines": 1 }, "position": "2#2/###/###" }),
        json!({ "game": "snake", "position": "1,1 rdl 1,1" }),
        json!({ "game": "tabletop", "rules": { "package": grid } }),
    ] {
        let open = json!({ "type": "open", "spec": spec });
        assert_eq!(Client::new().try_ask(open.clone())["code"], "spec");
        assert_eq!(refusal(&impatient(0).try_ask(open)), "session cancelled", "{spec}");
    }
}
