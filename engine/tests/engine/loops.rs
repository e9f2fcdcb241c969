//! The rule `loops`: resolving against a witness, and finding repeats in real games.

use grounded_decision_engine::loops::{Proof, Refusal, resolve};
use grounded_decision_engine::rng::Rng;
use grounded_decision_protocol::{Loop, LoopKind, LoopPhase};
use serde_json::{Value, json};

use crate::support::{Client, list, refusal};

const DETECTED: Loop =
    Loop { kind: LoopKind::Mandatory, phase: LoopPhase::Detected, resolver: 1, iterations: 0 };

/// Each side can only jump between its two cells.
const TWO_CELLS_EACH: &str = "x#./####/#####/####/o#. x";
const JUMPS: [&str; 4] = ["a1-a3", "e1-e3", "a3-a1", "e3-e1"];

fn open(client: &mut Client, loops: &str, agents: &str, moves: &[&str]) -> Value {
    let spec = json!({ "game": "hexxagon", "size": "3", "position": TWO_CELLS_EACH,
        "rules": { "loops": loops }, "agents": [agents, agents], "moves": moves });
    client.open(spec)["frames"][0].take()
}

fn refused(client: &mut Client, text: &str) -> String {
    refusal(&client.try_ask(json!({ "type": "submit", "move": text })))
}

#[test]
fn a_witness_must_join_its_endpoints_by_whole_iterations() {
    let add_one = |found, seat, (before, after), count, witness: &[i32]| {
        resolve(found, seat, Proof { before, after, count, witness }, |a, b| a + 1 == *b)
    };
    let ended = |iterations| Loop { phase: LoopPhase::Ended, iterations, ..DETECTED };
    for (ends, count, witness, expected) in [
        ((5, 7), 2, &[5, 6, 7][..], Ok(ended(2))),
        ((5, 7), 2, &[5, 9, 7], Err("witness_step")),
        ((5, 7), 2, &[5, 7], Err("witness_length")),
        ((5, 7), 2, &[4, 5, 6], Err("witness_endpoint")),
        ((5, 5), 0, &[5], Ok(ended(0))),
        ((5, 7), 0, &[5], Err("witness_endpoint")),
        ((5, 7), 10_001, &[], Err("count_limit")),
    ] {
        let resolved = add_one(Some(DETECTED), 1, ends, count, witness);
        assert_eq!(resolved.map_err(Refusal::reason), expected, "{witness:?}");
    }
    assert_eq!(add_one(Some(DETECTED), 1, (5, 8), 2, &[5, 6, 8]), Err(Refusal::WitnessStep(1)));
    assert_eq!(add_one(Some(DETECTED), 0, (5, 5), 0, &[5]).unwrap_err().reason(), "not_resolver");
    for found in [None, Some(ended(0)), Some(Loop { kind: LoopKind::Optional, ..DETECTED })] {
        assert_eq!(add_one(found, 1, (5, 5), 0, &[5]), Err(Refusal::NoLoop));
    }
}

#[test]
fn the_resolver_of_a_mandatory_loop_must_give_a_count_which_draws() {
    let client = &mut Client::new();
    assert_eq!(open(client, "end", "you", &JUMPS[..3]).get("loop"), Some(&Value::Null));
    assert_eq!(refused(client, "loop 1"), "session no_loop");

    let detected = client.submit(JUMPS[3])["frames"][0].take();
    assert_eq!(detected["loop"], json!(Loop { resolver: 0, ..DETECTED }));
    assert_eq!(list(&detected["legal_moves"]).len(), 1);
    for (text, reason) in [
        (JUMPS[0], "illegal_move"),
        ("loop 10001", "count_limit"),
        ("loop 99999999999999999999999", "count_limit"),
        ("loop -1", "unreadable_move"),
        ("loop", "unreadable_move"),
    ] {
        assert_eq!(refused(client, text), format!("session {reason}"));
    }
    let ended = client.submit("LOOP  10000")["frames"][0].take();
    assert_eq!(
        json!([ended["loop"], ended["outcome"]["finished"], ended["outcome"]["winner"]]),
        json!([{ "kind": "mandatory", "phase": "ended", "resolver": 0, "iterations": 10_000 }, true, null])
    );
    assert_eq!(ended["board"]["cells"], detected["board"]["cells"]);
    assert_eq!(client.ask(json!({ "type": "undo" }))["frames"][0], detected);
}

#[test]
fn every_agent_picks_no_iterations() {
    for agent in ["random", "greedy", "search", "gated", "grounded"] {
        let client = &mut Client::new();
        open(client, "end", agent, &[]);
        let frames = client.ask(json!({ "type": "step", "count": 9 }))["frames"].take();
        let moves = list(&frames).iter().map(|frame| frame["decision"]["notation"].clone());
        assert_eq!(Value::from_iter(moves), json!([&JUMPS[..], &["loop 0"]].concat()), "{agent}");
    }
}

#[test]
fn a_reported_loop_goes_on_and_one_that_is_off_is_not_mentioned() {
    let client = &mut Client::new();
    assert_eq!(open(client, "report", "you", &JUMPS.repeat(3))["loop"]["kind"], "mandatory");
    assert_eq!(refused(client, "loop 0"), "session no_loop");
    client.submit(JUMPS[0]);
    assert_eq!(open(client, "off", "you", &JUMPS).get("loop"), None);
}

#[test]
fn an_optional_loop_cannot_be_resolved_and_draws_at_its_third_occurrence() {
    for (game, rules, position, cycle) in [
        (
            "checkers",
            json!({ "repetition": false }),
            "B:WK32:BK1",
            ["1-5", "32-28", "5-1", "28-32"],
        ),
        ("hexxagon", json!({}), "x#./####/#####/.###/o#. x", JUMPS),
    ] {
        let client = &mut Client::new();
        let mut spec = json!({ "game": game, "rules": rules, "position": position,
            "agents": ["you", "you"], "moves": &cycle.repeat(2)[..7] });
        spec["rules"]["loops"] = "end".into();
        spec["size"] = json!((game == "hexxagon").then_some("3"));
        assert_eq!(client.open(spec)["frames"][0]["loop"]["kind"], "optional");
        assert_eq!(refused(client, "loop 0"), "session no_loop");
        let outcome = client.submit(cycle[3])["frames"][0]["outcome"].take();
        assert_eq!(json!([outcome["finished"], outcome["winner"]]), json!([true, null]));
    }
}

/// The oracle compares boards, and counts the legal moves in between.
#[test]
fn report_finds_exactly_the_repeats_and_changes_nothing_else() {
    for mut spec in [
        json!({ "game": "checkers", "position": "B:WK32,K29:BK1,12" }),
        json!({ "game": "hexxagon", "size": "3", "position": "x#./####/##.##/####/o#. x" }),
        json!({ "game": "chinese_checkers" }),
    ] {
        let (mut plain, mut watched, rng) = (Client::new(), Client::new(), &mut Rng::keyed(1, 0));
        (spec["agents"], spec["max_steps"]) = (json!(["you", "you"]), 40.into());
        let mut frames = vec![plain.open(spec.clone())["frames"][0].take()];
        spec["rules"] = json!({ "loops": "report" });
        watched.open(spec.clone());
        let mut repeats = 0;
        while let Some(last) = frames.last().filter(|last| last["awaiting_input"] == true) {
            // Taking a move back, mostly, is what makes positions repeat.
            let (legal, own) = (list(&last["legal_moves"]), &frames[frames.len().max(2) - 2]);
            let back = legal.iter().find(|legal| {
                let (route, came) = (list(&legal["cells"]), list(&own["move_cells"]));
                route.first() == came.last() && route.last() == came.first()
            });
            let chosen = back.filter(|_| rng.chance(0.8)).unwrap_or_else(|| rng.pick(legal));
            let [now, mut told] = [&mut plain, &mut watched]
                .map(|client| client.submit(chosen["notation"].clone())["frames"][0].take());
            let found = told.as_object_mut().unwrap().remove("loop").unwrap();
            assert_eq!(told, now);
            let since = frames.iter().rposition(|earlier| {
                earlier["board"]["cells"] == now["board"]["cells"]
                    && earlier["to_move"] == now["to_move"]
            });
            let kind = since.map(|since| {
                let is_forced =
                    frames[since..].iter().all(|it| list(&it["legal_moves"]).len() == 1);
                if is_forced { "mandatory" } else { "optional" }
            });
            if !now["to_move"].is_null() {
                assert_eq!(found["kind"], json!(kind), "{spec}");
                repeats += usize::from(kind.is_some());
            }
            frames.push(now);
        }
        assert!(repeats > 0, "{spec}");
    }
}
