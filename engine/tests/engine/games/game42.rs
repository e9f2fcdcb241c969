//! The Game of 42 against its published vector and seal, and against a model of its table of events.

use grounded_decision_engine::games::{REGISTRY, game42};
use grounded_decision_engine::replay::{self, Recording, Replay};
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Limits, SessionSpec};
use serde_json::{Value, json};

use crate::support::{Client, list, refusal};

const SEAL: &str = "bb44e3391b8a4d3cdcf1d0af9625f6af259893ebea8e2e59939cdfaa6a05897f";
const AXES: [&str; 6] = ["compute", "connection", "delegation", "protection", "memory", "value"];
const STATIONS: [&str; 7] =
    ["head", "head-heart", "head-hands", "hands", "heart-hands", "heart", "head-heart-hands"];
const HEAD_STARTED: [&str; 3] = ["ignite compute", "propose compute.head", "start compute.head"];

fn after(moves: &[&str]) -> Client {
    let mut client = Client::new();
    client.open(json!({ "game": "game42", "agents": ["you", "you"], "moves": moves }));
    client
}

fn stats(client: &mut Client) -> Value {
    client.frame()["panel"]["stats"].take()
}

fn rejection(client: &mut Client, text: &str) -> String {
    let mut frame = client.submit(text)["frames"][0].take();
    frame["panel"]["stats"]["last_rejection"].take().as_str().unwrap().into()
}

/// Every frame after the first.
fn played_by(agent: &str) -> Vec<Value> {
    let (mut client, mut frames) = (Client::new(), Vec::<Value>::new());
    client.open(json!({ "game": "game42", "agents": [agent], "players": 3 }));
    while frames.last().is_none_or(|last| !last["to_move"].is_null()) {
        frames
            .extend_from_slice(list(&client.ask(json!({ "type": "step", "count": 50 }))["frames"]));
    }
    frames
}

fn published_vector() -> Value {
    json!({ "vrcId": "x", "slotId": "compute.head", "axisId": "compute", "polarity": "+",
        "proverb": "i advise the seeing so the building can begin",
        "issuedAt": "2026-06-27T00:00:00Z" })
}

#[test]
fn the_published_vector_has_its_hash_and_fails_the_gate() {
    let vector = published_vector();
    let hash = "4cdab0eb939a89c0dc1d479aa3da06914c0b3989955d38359911674a98c48f60";
    assert_eq!(game42::hash(&vector), hash);
    let told = rejection(&mut after(&HEAD_STARTED), &format!("verify compute.head {vector}"));
    assert_eq!(told, "integrity: for compute.head, the credential has no candidate.did");
}

/// The hash is Python's, from `json.dumps` with sorted keys and no escapes.
#[test]
fn a_hash_sorts_at_every_depth_and_drops_keys_only_at_the_top() {
    let object = json!({ "z": { "seal": "é\n", "a": [true, null] }, "kappa": "", "gameId": "",
        "seal": "", "b": "🐟" });
    assert_eq!(
        game42::hash(&object),
        "df1aa27b8271839decd840668530bee6d0b3e726eeeae7bde0bc01bee4a35b7b"
    );
}

#[test]
fn a_credential_passes_only_when_it_is_whole_and_fits() {
    let mut sound = published_vector();
    (sound["candidate"], sound["root"]) =
        (json!({ "did": "did:seat:2" }), json!({ "did": "did:a:b" }));
    sound["kappa"] = game42::hash(&sound).into();
    let mut client = after(&HEAD_STARTED);
    for (key, value, fault) in [
        ("vrcId", json!(null), "no vrcId"),
        ("slotId", json!("compute.hands"), "not this slot"),
        ("axisId", json!("value"), "not this axis"),
        ("candidate", json!({ "did": "did:seat:1" }), "another candidate"),
        ("root", json!("did:a:b"), "no root.did"),
        ("polarity", json!("+-"), "polarity"),
        ("proverb", json!(""), "no proverb"),
        ("proverb", json!("Élan"), "lower case"),
        ("issuedAt", json!(true), "no issuedAt"),
        ("notes", json!([{ "age": 3.5 }]), "a number"),
        ("polarity", json!("-"), "not its hash"),
    ] {
        let mut flawed = sound.clone();
        flawed[key] = value;
        let told = rejection(&mut client, &format!("verify compute.head {flawed}"));
        assert!(told.starts_with("integrity") && told.contains(fault), "{told}");
    }
    let saved = format!("\u{feff}{sound:#}\n").replace('\n', "\r\n");
    client.submit(format!("verify compute.head {saved}"));
    let position = client.ask(json!({ "type": "frame", "index": 15 }))["position"].take();
    let label = sound["kappa"].as_str().unwrap();
    assert_eq!(position, format!("turn=2 compute compute.head=verified,{label}"));
}

#[test]
fn a_verified_head_starts_the_building_and_counts_once_sealed() {
    let mut client = after(&HEAD_STARTED);
    client.submit("verify compute.head");
    let verified = stats(&mut client);
    assert_eq!((&verified["compute"], &verified["p"]), (&json!("building"), &json!(0)));
    client.submit("seal compute.head");
    assert_eq!(client.frame()["outcome"]["scores"], json!([0.0238, 0.0238]));
}

#[test]
fn a_rejection_spends_the_turn_and_changes_no_slot() {
    let mut client =
        after(&["ignite compute", "propose compute.head-heart", "start compute.head-heart"]);
    for (text, reason) in [
        ("verify compute.head-heart {}", "fill_order"),
        ("verify value.head-heart-hands {}", "guide_too_early"),
    ] {
        let before = client.frame();
        assert!(rejection(&mut client, text).starts_with(reason));
        let after = client.frame();
        assert_eq!(after["board"]["details"], before["board"]["details"]);
        assert_ne!(after["to_move"], before["to_move"]);
        assert!(after["event"]["text"].as_str().unwrap().contains(reason));
    }
}

#[test]
fn an_unmet_need_or_unknown_name_is_refused_with_its_cause() {
    let mut client = after(&[&HEAD_STARTED[..], &["propose compute.hands did:a:B"]].concat());
    let (before, long) = (client.frame(), format!("verify compute.head {{\"a\":\"{:5000}\"}}", ""));
    for (text, reason, cause) in [
        ("ignite compute", "illegal", "already"),
        ("propose value.head", "illegal", "dormant"),
        ("propose compute.heart", "illegal", "needs a candidate"),
        ("start compute.hands did:a:b", "illegal", "another candidate"),
        ("start compute.hands did:a:B", "illegal", "compute.head must be verified"),
        ("verify compute.hands", "illegal", "proposed, not in_progress"),
        ("ignite fire", "unreadable", "no axis"),
        ("seal compute.foot", "unreadable", "no station"),
        ("seal compute.head now", "unreadable", "left over"),
        ("propose compute.heart did:a:\u{1b}[2J", "unreadable", "not a DID"),
        ("verify compute.head [1]", "unreadable", "not a JSON object"),
        (&long, "unreadable", "at most 4096"),
        ("HEPTAD_ADVANCE compute locked", "unreadable", "only the game"),
        ("BOARD_SEAL 00", "unreadable", "only the game"),
    ] {
        let reply = client.try_ask(json!({ "type": "submit", "move": text }));
        assert_eq!(refusal(&reply), format!("session {reason}_move"));
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
    assert_eq!(client.frame(), before);
}

#[test]
fn a_position_that_no_game_reaches_is_refused() {
    let label = "0".repeat(64);
    for position in [
        "turn=3",
        "compute.head=proposed,did:a:b",
        "compute compute.hands=in_progress,did:a:b",
        "compute compute.head=verified,00",
        &format!("compute compute.head-heart=sealed,{label}"),
        &format!("compute compute.head=sealed,{label} compute.head=verified,{label}"),
    ] {
        let spec = json!({ "game": "game42", "position": position });
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": spec }));
        assert_eq!(refusal(&reply), "spec bad_position spec.position", "{position}");
    }
}

#[test]
fn the_shortest_game_gives_the_stated_seal_and_so_does_its_log_alone() {
    let frames = played_by("search");
    let events = String::from_iter(frames.iter().map(|it| it["event"]["text"].as_str().unwrap()));
    let emitted = ["HEPTAD_ADVANCE", "BOARD_SEAL"].map(|name| events.matches(name).count());
    assert_eq!((frames.len(), emitted), (174, [30, 1]));
    let [last_but_one, last] = [172, 173].map(|index| &frames[index]["panel"]["stats"]);
    assert_eq!(
        json!([last_but_one["p"], last_but_one["board"], last_but_one["seal"]]),
        json!([0.9762, "assembling", ""])
    );
    assert_eq!(json!([last["board"], last["seal"]]), json!(["sealed", SEAL]));
    assert_eq!(frames[173]["outcome"]["winner"], Value::Null);

    for frames in [&frames, &played_by("greedy")] {
        let log = frames.iter().map(|frame| frame["decision"]["notation"].as_str().unwrap());
        let mut client = after(&Vec::from_iter(log));
        let replayed = stats(&mut client);
        assert_eq!(replayed, frames.last().unwrap()["panel"]["stats"]);
        assert_eq!(replayed["seal"], SEAL);
        let late = client.try_ask(json!({ "type": "submit", "move": "ignite value" }));
        assert_eq!(refusal(&late), "session game_over");
    }
}

#[test]
fn the_gate_wastes_no_move_and_falls_back_to_the_lowest_fill_order() {
    let gated = played_by("gated");
    assert_eq!(gated.len(), 174);
    assert!(gated[173]["panel"]["counters"]["overrides"].as_u64() > Some(10));

    let mut client = Client::new();
    let position = format!("compute compute.head=sealed,{}", "0".repeat(64));
    client.open(json!({ "game": "game42", "you": true, "guarded": true, "position": position }));
    let decision = client.submit("verify compute.head-heart-hands")["frames"][0]["decision"].take();
    assert_eq!(decision["notation"], "ignite connection");
    assert_eq!(
        json!([decision["checks"][1]["name"], decision["checks"][1]["passed"]]),
        json!(["guide_last", false])
    );
}

#[test]
fn analysis_counts_the_moves_that_a_retreat_wastes() {
    let analysis = after(&HEAD_STARTED).ask(json!({ "type": "analyse" }))["analysis"].take();
    let worst = list(&analysis["moves"]).last().unwrap();
    assert_eq!(
        json!([analysis["score"], worst["notation"], worst["score"], worst["value"]]),
        json!([-171, "abandon compute.head", -174, 0.25])
    );
}

#[test]
fn verifying_a_replay_works_out_the_seal_again() {
    let worker = &mut Worker::patient();
    let spec = |position: &str| -> SessionSpec {
        serde_json::from_value(json!({ "game": "game42", "position": position })).unwrap()
    };
    let [played, claimed] =
        ["0", "1"].map(|digit| spec(&format!("value value.head=sealed,{}", digit.repeat(64))));
    let mut recorded = |header: &SessionSpec| -> Replay {
        let mut session = session::open(REGISTRY, &played, &Limits::default(), worker).unwrap();
        replay::record(&mut *session, &Recording::of(header), worker).unwrap()
    };
    assert_eq!(recorded(&played).verify(), Ok(()));
    assert!(recorded(&claimed).verify().unwrap_err().to_string().contains("do not give the seal"));
}

/// One heptad by the table of events, with stages from 0 (empty) to 4 (sealed). False if illegal.
fn model(heptad: &mut Option<[u8; 7]>, verb: &str, station: usize) -> bool {
    let Some(stages) = heptad else {
        *heptad = (verb == "ignite").then_some([0; 7]);
        return verb == "ignite" || (verb, station) == ("verify", 6);
    };
    let all_reach = |count: usize, stage: u8| stages[..count].iter().all(|&own| own >= stage);
    stages[station] = match (verb, stages[station]) {
        ("verify", same) if station == 6 && !all_reach(6, 3) => same,
        ("propose", 0) => 1,
        ("start", 1) if all_reach([0, 0, 0, 1, 1, 1, 6][station], 3) => 2,
        ("verify", 2) => 2 + u8::from(all_reach(station, 3)),
        ("seal", 3) if station < 6 || all_reach(6, 4) => 4,
        ("withdraw", 1) | ("abandon", 2) => 0,
        _ => return false,
    };
    true
}

#[test]
fn random_events_follow_the_table_and_nothing_regresses_from_verified() {
    let verbs = ["ignite", "propose", "start", "verify", "seal", "abandon", "withdraw"];
    for seed in 0..2 {
        let (rng, worker) = (&mut Rng::keyed(seed, 0), &mut Worker::patient());
        let spec = serde_json::from_value(json!({ "game": "game42", "players": 1, "you": true }));
        let mut game = session::open(REGISTRY, &spec.unwrap(), &Limits::default(), worker).unwrap();
        let mut heptads = [None; 6];
        while heptads != [Some([4; 7]); 6] {
            let (verb, axis, station) = (*rng.pick(&verbs), rng.below(6), rng.below(7));
            let slot = format!("{}.{}", AXES[axis], STATIONS[station]);
            let text = match verb {
                "ignite" => format!("ignite {}", AXES[axis]),
                "propose" => format!("propose {slot} did:demo:candidate:{slot}"),
                _ => format!("{verb} {slot}"),
            };
            let before = game.position(game.index());
            let is_legal = game.submit(&text, worker).is_ok();
            let now = game.position(game.index());
            assert_eq!(is_legal, model(&mut heptads[axis], verb, station), "{text} in {before}");
            assert!(is_legal || now == before);
            let stage = heptads[axis].map_or(0, |stages| usize::from(stages[station]));
            let shown = ["proposed", "in_progress", "verified", "sealed"]
                .iter()
                .position(|name| now.contains(&format!("{slot}={name}")));
            assert_eq!(shown, stage.checked_sub(1), "{text} in {before}");
            for done in before.split(' ').filter(|word| word.contains("ed,") && !word.contains(':'))
            {
                assert!(now.contains(done) || now.contains(&done.replace("verified", "sealed")));
            }
        }
        assert!(game.outcome().reason.ends_with(SEAL));
    }
}
