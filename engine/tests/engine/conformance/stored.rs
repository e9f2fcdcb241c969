//! A game as patches, as a replay, and as a room's log gives back exactly its frames.

use base64::Engine;
use grounded_decision_engine::replay::{self, Replay};
use grounded_decision_engine::session::{self, LoggedMove, Mover};
use grounded_decision_engine::setup;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::patch::Delta;
use grounded_decision_protocol::{Limits, SessionSpec};
use serde_json::{Value, json};

use super::{play_through, specs};
use crate::support::{Client, GAMES, list};

/// The notation of what the person proposed for this frame, if a person moved.
fn persons_move(frames: &[Value], index: usize) -> Option<&Value> {
    let decision = &frames[index]["decision"];
    let proposed =
        if decision["proposal"].is_null() { &decision["move"] } else { &decision["proposal"] };
    let offered = list(&frames[index - 1]["legal_moves"]).iter();
    offered
        .into_iter()
        .find(|legal| legal["description"] == *proposed)
        .map(|legal| &legal["notation"])
}

#[test]
fn deltas_give_exactly_the_full_views_frames() {
    for spec in specs() {
        let (_, frames) = play_through(&mut Client::new(), &spec);
        let mut client = Client::new();
        client.ask(json!({ "type": "hello", "view": "delta" }));
        let mut frame = client.open(spec.clone())["frames"][0].take();
        for index in 1..frames.len() {
            let request = match persons_move(&frames, index) {
                Some(notation) => json!({ "type": "submit", "move": notation }),
                None => json!({ "type": "step" }),
            };
            // Now and then the move is taken back and played again.
            if index % 9 == 0 {
                client.ask(request.clone());
                frame = client.ask(json!({ "type": "undo" }))["frames"][0].take();
            }
            let delta: Delta =
                serde_json::from_value(client.ask(request)["deltas"][0].take()).unwrap();
            delta.apply(&mut frame).unwrap();
            assert_eq!(frame, frames[index], "{spec}");
        }
    }
}

#[test]
fn an_export_holds_the_frames_and_reproduces() {
    for spec in specs() {
        let mut client = Client::new();
        let (session, frames) = play_through(&mut client, &spec);
        let exported = client.ask(json!({ "type": "export", "format": "gdr" }));
        let file =
            base64::engine::general_purpose::STANDARD.decode(exported["base64"].as_str().unwrap());
        let replay = Replay::decode(&file.unwrap()).unwrap();
        let mut stored = replay.frames(0);
        assert!(std::iter::from_fn(|| stored.advance().unwrap().cloned()).eq(frames), "{spec}");
        assert_eq!((replay.verify(), &replay.header.session), (Ok(()), &session), "{spec}");
        let hash = replay::reproduce(&GAMES, &replay.header, &mut Worker::patient()).unwrap();
        assert_eq!(hash, replay.header.content_hash, "{spec}");
    }
}

/// The second session has the spec with its defaults filled in, as a room has.
#[test]
fn logged_moves_give_the_same_frames_from_their_text() {
    let (limits, worker) = (Limits::default(), &mut Worker::patient());
    for spec in specs() {
        let (_, frames) = play_through(&mut Client::new(), &spec);
        let given: SessionSpec = serde_json::from_value(spec.clone()).unwrap();
        let filled = setup::filled(&GAMES, &given, &limits).unwrap();
        assert_eq!(setup::filled(&GAMES, &filled, &limits).unwrap(), filled);
        let mut session = session::open(&GAMES, &filled, &limits, worker).unwrap();
        for index in 1..frames.len() {
            let person = persons_move(&frames, index)
                .map(|text| Mover::Person(text.as_str().unwrap().into()));
            let logged =
                session.pending(person.unwrap_or(Mover::Agent)).unwrap().decide(worker).unwrap();
            let stored: LoggedMove =
                serde_json::from_str(&serde_json::to_string(&logged).unwrap()).unwrap();
            session.recall(&stored).unwrap();
            assert_eq!(json!(session.frame(index, worker).unwrap()), frames[index], "{spec}");
        }
    }
}
