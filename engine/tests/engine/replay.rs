//! `.gdr` files: sound, damaged, and made to do harm. The conformance suite has every game's own.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::replay::{self, Recording, Replay};
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Json, Limits, SessionSpec};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::fuzz::{mangled, rounds};
use crate::support::{Client, refusal};

fn record(spec: Value, interval: usize) -> Vec<u8> {
    let (spec, worker): (SessionSpec, _) =
        (serde_json::from_value(spec).unwrap(), &mut Worker::patient());
    let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
    let recording =
        Recording { keyframe_interval: interval.try_into().unwrap(), ..Recording::of(&spec) };
    replay::record(&mut *session, &recording, worker).unwrap().encode(worker).unwrap()
}

fn checkers() -> Vec<u8> {
    record(json!({ "game": "checkers", "agents": ["random"], "seed": 3, "max_steps": 21 }), 8)
}

fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut out = GzEncoder::new(Vec::new(), Compression::fast());
    out.write_all(text.as_ref()).unwrap();
    out.finish().unwrap()
}

fn text_of(file: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

fn lines_of(file: &[u8]) -> Vec<Value> {
    text_of(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn file_of(lines: &[Value]) -> Vec<u8> {
    gzip(String::from_iter(lines.iter().map(|line| format!("{line}\n"))))
}

fn frames(replay: &Replay, first: usize) -> Vec<Value> {
    let mut frames = replay.frames(first);
    std::iter::from_fn(|| frames.advance().unwrap().cloned()).collect()
}

fn fault(file: &[u8]) -> String {
    Replay::decode(file).and_then(|replay| replay.verify()).unwrap_err().to_string()
}

/// Gives the header the hash of the frames as they now are.
fn rehashed(mut lines: Vec<Value>) -> Vec<u8> {
    let mut hash = Sha256::new();
    for frame in frames(&Replay::decode(&file_of(&lines)).unwrap(), 0) {
        hash.update(format!("{}\n", Json::canonical(&frame).text()));
    }
    let digits = String::from_iter(hash.finalize().iter().map(|byte| format!("{byte:02x}")));
    lines[0]["content_hash"] = json!(format!("sha256:{digits}"));
    file_of(&lines)
}

#[test]
fn the_frames_are_the_same_at_any_interval_and_from_any_start() {
    // Long enough for its tracks to be held in several chunks.
    let spec = json!({ "game": "chinese_checkers", "agents": ["random"], "rules": { "stall_plies": 1000 }, "max_steps": 700 });
    let whole = Replay::decode(&record(spec.clone(), 1)).unwrap();
    let expected = frames(&whole, 0);
    assert_eq!(expected.len(), 701);
    for interval in [7, 256, 100_000] {
        let replay = Replay::decode(&record(spec.clone(), interval)).unwrap();
        assert_eq!(
            (replay.verify(), &replay.header.content_hash),
            (Ok(()), &whole.header.content_hash)
        );
        for first in [0, 1, 255, 256, 257, 600, 700, 701] {
            assert!(frames(&replay, first) == expected[first..], "every {interval}, from {first}");
        }
    }
}

#[test]
fn a_seek_uses_nothing_before_its_keyframe() {
    let mut lines = lines_of(&checkers());
    let expected = frames(&Replay::decode(&checkers()).unwrap(), 17);
    (lines[1]["k"], lines[2]["k"]) = (json!({}), json!({}));
    assert_eq!(frames(&Replay::decode(&file_of(&lines)).unwrap(), 17), expected);
}

#[test]
fn a_file_is_gzip_at_its_best_with_no_name_or_time() {
    assert_eq!(checkers()[..9], [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 2]);
}

#[test]
fn every_truncation_and_every_flipped_byte_is_found() {
    let file = record(json!({ "game": "tictactoe", "agents": ["random"], "max_steps": 2 }), 4);
    for length in 0..file.len() {
        let expected = if length < 2 { "not gzip" } else { "cut short" };
        assert!(fault(&file[..length]).contains(expected), "{length}: {}", fault(&file[..length]));
    }
    // Gzip's own fields for the time and the system say nothing of the text.
    for place in (0..4).chain(10..file.len()) {
        let mut flipped = file.clone();
        flipped[place] ^= 0xff;
        let fault = fault(&flipped);
        assert!(
            ["not gzip", "damaged", "cut short"].iter().any(|cause| fault.contains(cause)),
            "{place}: {fault}"
        );
    }
}

#[test]
fn an_edited_file_is_refused_with_the_cause() {
    type Edit = fn(&mut Vec<Value>);
    let cases: [(Edit, &str); 16] = [
        (|lines| lines[2]["k"]["board"]["cells"][0][0] = json!("king_1"), "content_hash"),
        (|lines| lines[0]["outcome"]["winner"] = json!(1), "outcome is not the last frame's"),
        (
            |lines| lines[0]["frame_count"] = json!(23),
            "line 1: frame_count is 23, but the file has changes for only 22",
        ),
        (|lines| lines[0]["frame_count"] = json!(21), "frame 21 changes, but frame_count is 21"),
        (|lines| lines[0]["frame_count"] = json!(1_u64 << 52), "keyframes, but the file has 3"),
        (|lines| lines[0]["frame_count"] = json!(0), "line 1: the header is wrong: frame_count"),
        (
            |lines| lines[0]["keyframe_interval"] = json!(0),
            "line 1: the header is wrong: keyframe_interval",
        ),
        (|lines| lines[0]["keyframe_interval"] = json!(7), "but it is a keyframe"),
        (|lines| lines[0]["format_version"] = json!(3), "line 1: the file is in format 3"),
        (|lines| lines[0]["format_version"] = json!("2"), "format_version must be a whole number"),
        (|lines| lines[0] = json!([]), "line 1: this is no .gdr replay"),
        (|lines| _ = lines.remove(3), "needs 3 keyframes, but the file has 2"),
        (|lines| lines.swap(3, 4), "line 5: keyframes come before"),
        (|lines| lines[4] = json!({ "x": 1 }), "line 5: this is no keyframe, channel"),
        (
            |lines| lines[4]["c"] = json!(["nothing"]),
            "line 5: frame 1: an operation's path leads to nothing",
        ),
        (
            |lines| lines[4]["o"][0][1] = json!([1]),
            "line 5: frame 1: an operation is [path, value]",
        ),
    ];
    for (edit, expected) in cases {
        let mut lines = lines_of(&checkers());
        edit(&mut lines);
        let fault = fault(&file_of(&lines));
        assert!(fault.contains(expected), "{expected}: {fault}");
    }
}

#[test]
fn an_arrow_from_an_empty_cell_is_found() {
    let mut lines = lines_of(&checkers());
    lines[2]["k"]["arrows"][0]["cells"][0] = json!({ "row": 0, "column": 0 });
    assert!(fault(&rehashed(lines)).starts_with("frame 8 has an arrow"));
}

#[test]
fn unknown_fields_and_cell_kinds_open_and_verify() {
    let text = text_of(&checkers())
        .replace("\"dark\"", "\"marsh\"")
        .replace(r#"{"k":{"#, r#"{"new":1,"k":{"zoom":[1.0,1e-07],"#);
    let mut lines = lines_of(&gzip(text));
    (lines[0]["author"], lines[0]["spec"]["new"]) = (json!("x"), json!(true));
    assert_eq!(Replay::decode(&rehashed(lines)).unwrap().verify(), Ok(()));
}

#[test]
fn line_ends_and_blank_lines_change_nothing() {
    let text = text_of(&checkers());
    for text in [text.replace('\n', "\r\n"), text.replace('\n', "\n\n"), text.trim_end().into()] {
        assert_eq!(Replay::decode(&gzip(text)).unwrap().verify(), Ok(()));
    }
}

#[test]
fn a_file_that_expands_without_bound_is_refused() {
    let header = text_of(&checkers()).lines().next().unwrap().to_owned() + "\n";
    let blanks = gzip(vec![b' '; 16 << 20]);
    assert!(
        fault(&[gzip(&header), blanks.repeat(65)].concat())
            .contains("expands past the limit of 1 GiB")
    );
    let endless_text = [gzip(header + r#"{"k":{"a":""#), blanks.repeat(3)].concat();
    assert!(fault(&endless_text).starts_with("line 2: a value passes the limit of 32 MiB"));

    let mut lines = lines_of(&checkers());
    *lines.last_mut().unwrap() = json!({ "t": [[1, vec![json!([1, []]); 200_000]]] });
    assert!(fault(&file_of(&lines)).contains("frame 1 grows past the limit"));
}

#[test]
fn no_mangled_file_makes_the_reader_panic_or_pass_other_frames() {
    let file = record(
        json!({ "game": "connect4", "size": "4x4", "agents": ["random"], "max_steps": 5 }),
        4,
    );
    let (text, expected) = (text_of(&file), frames(&Replay::decode(&file).unwrap(), 0));
    let mut unpatchable = 0;
    for mut rng in rounds(1500) {
        let text = mangled(&[&text], &mut rng);
        let Ok(replay) = Replay::decode(&gzip(&text)) else { continue };
        match replay.verify() {
            Ok(()) => assert!(frames(&replay, 0) == expected, "{text}"),
            Err(error) => unpatchable += usize::from(error.to_string().contains("operation")),
        }
    }
    assert!(unpatchable > 10, "only {unpatchable} files got as far as a bad operation");
}

#[test]
fn an_export_past_the_limit_is_refused() {
    let mut client =
        Client::with(Limits { replay_bytes: 5000, ..Limits::default() }, Default::default());
    client.open(json!({ "game": "tictactoe", "agents": ["random"] }));
    assert!(client.ask(json!({ "type": "export", "format": "gdr" }))["base64"].is_string());
    client.ask(json!({ "type": "step", "count": 9 }));
    assert_eq!(
        refusal(&client.try_ask(json!({ "type": "export", "format": "gdr" }))),
        "limit replay_bytes"
    );
}
