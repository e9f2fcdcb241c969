//! RFC 6455's rules for frames and for closing, in bytes that no library has written.

use std::io::{Read, Write};

use grounded_decision_tests::{Server, eventually};
use serde_json::json;

const FINAL: u8 = 0x80;
const MORE: u8 = 0;
const TEXT: u8 = 1;
const CLOSE: u8 = FINAL | 8;
const PING: u8 = FINAL | 9;
const PONG: u8 = FINAL | 10;

fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let length = match u16::try_from(payload.len()).unwrap() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [&[0x80 | 126][..], &long.to_be_bytes()].concat(),
    };
    let mask = [1, 2, 3, 4];
    let masked = payload.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask);
    [first].into_iter().chain(length).chain(mask).chain(masked).collect()
}

fn close(code: u16, reason: &[u8]) -> Vec<u8> {
    frame(CLOSE, &[&code.to_be_bytes(), reason].concat())
}

/// Sends the bytes right behind a handshake, and gives the response's head and all that follows it.
fn exchange(server: &Server, version: u8, bytes: &[u8]) -> (String, Vec<u8>) {
    let (mut stream, mut response) = (server.tcp(), Vec::new());
    let handshake = format!(
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\n\
         Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: {version}\r\n\r\n"
    );
    stream.write_all(&[handshake.as_bytes(), bytes].concat()).unwrap();
    stream.read_to_end(&mut response).unwrap();
    let rest =
        response.split_off(response.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(response).unwrap(), rest)
}

#[test]
fn the_handshake_gives_the_rfcs_own_example_or_names_its_version() {
    let server = Server::start(&["--max-handshake-seconds", "2"]);
    let (accepted, _) = exchange(&server, 13, &close(1000, b""));
    assert!(accepted.contains(" 101 ") && accepted.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    let (refused, _) = exchange(&server, 8, &[]);
    assert!(refused.contains(" 400 ") && refused.contains("sec-websocket-version: 13"));
}

#[test]
fn a_breach_or_a_close_gets_one_close_frame_with_its_code() {
    let server = Server::start(&[]);
    let cases = [
        ("no mask", vec![FINAL | TEXT, 0], 1002),
        ("a reserved bit", frame(FINAL | 0x40 | TEXT, b""), 1002),
        ("a reserved opcode", frame(FINAL | 3, b""), 1002),
        ("a reserved control", frame(FINAL | 11, b""), 1002),
        ("a long ping", frame(PING, &[0; 126]), 1002),
        ("a ping in fragments", frame(PING & !FINAL, b""), 1002),
        ("nothing to continue", frame(FINAL | MORE, b""), 1002),
        ("a message within another", [frame(TEXT, b"{"), frame(FINAL | TEXT, b"}")].concat(), 1002),
        ("half a character", [frame(TEXT, b"\xc3"), frame(FINAL | MORE, b"")].concat(), 1007),
        ("half a code", frame(CLOSE, &[3]), 1002),
        ("a code that is never sent", close(1005, b""), 1002),
        ("a reason that is not text", close(1000, b"\xff"), 1007),
        ("a private code", close(4321, b"bye"), 4321),
        ("a ping after the close", [close(1001, b""), frame(PING, b"")].concat(), 1001),
    ];
    for (name, bytes, code) in cases {
        let (_, got) = exchange(&server, 13, &bytes);
        let read = (got[0], usize::from(got[1]), u16::from_be_bytes([got[2], got[3]]));
        assert_eq!(read, (CLOSE, got.len() - 2, code), "{name}");
    }
}

#[test]
fn a_message_may_be_cut_anywhere_and_have_controls_between_its_fragments() {
    let server = Server::start(&[]);
    let frames = [
        frame(TEXT, &[b' '; 10_000]),
        frame(PING, b"one"),
        frame(MORE, br#"{"type":"#),
        frame(PONG, b"unasked"),
        frame(PING, b"two"),
        frame(FINAL | MORE, br#""ping"}"#),
        frame(CLOSE, b""),
    ];
    let (_, got) = exchange(&server, 13, &frames.concat());
    let reply = got.strip_prefix(b"\x8a\x03one\x8a\x03two\x81").unwrap();
    let reply =
        serde_json::from_slice::<serde_json::Value>(&reply.strip_suffix(b"\x88\0").unwrap()[1..]);
    assert_eq!(reply.unwrap()["type"], "pong");

    // The server has waited for input, with part of a message, each time that it answers.
    let mut client = server.connect();
    let large =
        frame(FINAL | TEXT, format!("{:10000}", json!({ "type": "ping" }).to_string()).as_bytes());
    for cut in [0, 1, 7, 8, 9, 5000] {
        client.0.get_mut().write_all(&[&large, &large[..cut]].concat()).unwrap();
        assert_eq!(client.receive()["type"], "pong");
        client.0.get_mut().write_all(&large[cut..]).unwrap();
        assert_eq!(client.receive()["type"], "pong");
    }
}

#[test]
fn an_idle_connection_keeps_nothing_of_a_large_message() {
    let server = Server::start(&[]);
    let ping = format!("{}{{\"type\":\"ping\"}}", " ".repeat(1 << 20));
    let before = server.resident_kib();
    let _idle = [(); 64].map(|()| {
        let mut client = server.connect();
        assert_eq!(client.ask(&ping)["type"], "pong");
        client
    });
    let grown = server.resident_kib().saturating_sub(before);
    assert!(grown < 40 << 10, "{grown} KiB");
}

#[test]
fn a_message_that_is_still_arriving_counts_towards_the_memory_limit() {
    let server = Server::start(&["--max-total-memory", "1MiB"]);
    let begun = |fragments: usize| {
        let mut client = server.connect();
        for first in [TEXT].into_iter().chain(vec![MORE; fragments - 1]) {
            client.0.get_mut().write_all(&frame(first, &[b' '; 50_000])).unwrap();
        }
        client
    };
    let mut within = begun(15);
    eventually(|| server.metric("grounded_held_bytes") >= 750_000.0);
    let mut beyond = begun(15);
    assert_eq!(beyond.receive()["reason"], "total_memory");
    assert_eq!(beyond.close_code(), 1013);
    within.0.get_mut().write_all(&frame(FINAL | MORE, br#"{"type":"ping"}"#)).unwrap();
    assert_eq!(within.receive()["type"], "pong");
    eventually(|| server.metric("grounded_held_bytes") == 0.0);
}
