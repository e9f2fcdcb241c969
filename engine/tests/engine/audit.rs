//! Audits, against a solver that shares no code with the engine.

use serde_json::{Value, json};

use crate::support::{Client, impatient, list, refusal};

/// The value of a tic-tac-toe position text for `mover`, by plain minimax.
fn solve(cells: &mut [u8], mover: u8) -> i64 {
    let rival = b'X' + b'O' - mover;
    let lines =
        [[0, 1, 2], [4, 5, 6], [8, 9, 10], [0, 4, 8], [1, 5, 9], [2, 6, 10], [0, 5, 10], [2, 5, 8]];
    if lines.iter().any(|line| line.iter().all(|&cell| cells[cell] == rival)) {
        return -1;
    }
    let mut best = None;
    for cell in 0..cells.len() {
        if cells[cell] == b'.' && best != Some(1) {
            cells[cell] = mover;
            best = best.max(Some(-solve(cells, rival)));
            cells[cell] = b'.';
        }
    }
    best.unwrap_or(0)
}

fn audit(client: &mut Client, session: Value, seat: usize) -> Value {
    client.ask(json!({ "type": "audit", "spec": { "session": session, "seat": seat } }))
}

#[test]
fn exact_grades_agree_with_minimax() {
    let mut blunders = 0;
    for seed in 0..60 {
        let (spec, seat) =
            (json!({ "game": "tictactoe", "agents": ["random"], "seed": 2 * seed }), seed % 2);
        let mut client = Client::lean();
        let start = client.open(spec.clone())["turns"][0].take();
        let turns = client.ask(json!({ "type": "step", "count": 9 }))["turns"].take();
        let positions: Vec<_> = [&start]
            .into_iter()
            .chain(list(&turns))
            .map(|turn| turn["position"].as_str().unwrap())
            .collect();
        let value =
            |index: usize| solve(&mut positions[index].as_bytes().to_vec(), b"XO"[index % 2]);
        let reply = audit(&mut client, spec, seat);
        assert_eq!(list(&reply["decisions"]).len(), (positions.len() - seat) / 2);
        for decision in list(&reply["decisions"]) {
            let index = decision["index"].as_u64().unwrap() as usize;
            let regret = value(index) + value(index + 1);
            assert_eq!((&decision["regret"], &decision["exact"]), (&json!(regret), &json!(true)));
            assert_eq!(decision["grade"] == "blunder", regret > 0);
            assert_eq!(
                decision["grade"] == "best",
                list(&decision["best"]).contains(&decision["move"])
            );
            blunders += usize::from(regret > 0);
        }
    }
    assert!(blunders > 20);
}

/// From the position of each of greedy's blunders, gated proposes the same move, and is saved.
#[test]
fn greedys_blunders_are_gateds_saves() {
    for (game, size, oracle) in [("tictactoe", "3x3", "minimax"), ("connect4", "5x4", "exact")] {
        let mut totals = [0, 0];
        for seed in 0..150 {
            let summary = |agent: &str| {
                let session = json!({ "game": game, "size": size, "agents": ["random", agent], "seed": 2 * seed });
                let spec = json!({ "session": session, "seat": 1, "oracle": oracle });
                let summary =
                    Client::new().ask(json!({ "type": "audit", "spec": spec }))["summary"].take();
                ["blunders", "saves", "overrides", "needless_overrides", "missed_by_gate"]
                    .map(|count| summary[count].as_u64().unwrap())
            };
            let (
                [blunders, ungated_saves, ..],
                [gated_blunders, saves, overrides, needless, missed],
            ) = (summary("greedy"), summary("gated"));
            assert_eq!((ungated_saves, missed), (0, gated_blunders));
            assert!((saves + needless..=saves + needless + missed).contains(&overrides));
            assert!(game != "tictactoe" || ((blunders > 0) == (saves > 0) && gated_blunders == 0));
            totals = [totals[0] + blunders, totals[1] + saves];
        }
        assert!(totals[0] >= 5 && totals[1] >= 5, "{game}: {totals:?}");
    }
}

#[test]
fn given_moves_are_judged_first_and_an_audit_goes_on_where_it_stopped() {
    let session = json!({ "game": "tictactoe", "agents": ["search", "you"], "moves": ["1", "2"] });
    let whole = audit(&mut Client::new(), session.clone(), 1);
    assert_eq!(
        (&whole["decisions"][0]["grade"], &whole["decisions"][0]["best"]),
        (&json!("blunder"), &json!(["5"]))
    );
    assert_eq!(
        (&whole["summary"]["finished"], &whole["summary"]["outcome"]["finished"]),
        (&json!(true), &json!(false))
    );

    let mut client = Client::new();
    let request = json!({ "type": "audit", "spec": { "session": session, "seat": 1 }, "moves": 1 });
    let replies = [(); 4].map(|()| {
        let wrong = json!({ "type": "audit", "spec": { "session": { "game": "chess" } } });
        assert_eq!(refusal(&client.try_ask(wrong)), "spec unknown_game spec.session.game");
        client.ask(request.clone())
    });
    assert_eq!(replies.each_ref().map(|reply| list(&reply["decisions"]).len()), [0, 1, 0, 0]);
    assert_eq!(
        replies.each_ref().map(|reply| reply["summary"]["finished"] == true),
        [false, false, true, true]
    );
    assert_eq!(replies[3]["summary"], whole["summary"]);
    for (fault, expected) in [
        (json!({ "seat": 2 }), "spec unknown_seat spec.seat"),
        (json!({ "oracle": "delphi" }), "spec unknown_oracle spec.oracle"),
    ] {
        let mut spec = fault;
        spec["session"] = session.clone();
        assert_eq!(refusal(&client.try_ask(json!({ "type": "audit", "spec": spec }))), expected);
    }
}

#[test]
fn streamed_cancelled_and_whole_audits_agree() {
    let spec = json!({ "session": { "game": "connect4", "agents": ["gated:3", "search:3"] }, "oracle": "quick" });
    let request = json!({ "type": "audit", "spec": spec });
    let whole = Client::new().ask(request.clone());
    let stream = Client::new()
        .send(json!({ "type": "audit", "spec": spec, "stream": true }).to_string().as_bytes());
    assert!(
        stream.len() > 2
            && stream
                .iter()
                .flat_map(|reply| list(&reply["decisions"]))
                .eq(list(&whole["decisions"]))
    );

    let mut client = impatient(800);
    let first = client.ask(request.clone());
    client.runner = Client::new().runner;
    let rest = client.ask(request);
    assert!(first["stopped"] == "cancelled" && !list(&first["decisions"]).is_empty());
    assert!(
        list(&first["decisions"])
            .iter()
            .chain(list(&rest["decisions"]))
            .eq(list(&whole["decisions"]))
    );
    assert_eq!(rest["summary"], whole["summary"]);
}
