//! How messages are framed, ordered and refused.

use grounded_decision_tests::Server;
use grounded_decision_tests::tungstenite::Message;
use grounded_decision_tests::tungstenite::protocol::frame::Frame;
use grounded_decision_tests::tungstenite::protocol::frame::coding::{Data, OpCode};
use serde_json::{Value, json};

#[test]
fn a_person_plays_a_whole_game_against_the_gate() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    let mut frame =
        client.open(json!({ "game": "connect4", "agents": ["you", "gated"] }))["frames"][0].take();
    while frame["awaiting_input"] == true {
        let request = json!({ "type": "submit", "move": frame["legal_moves"][0]["notation"], "respond": true });
        frame = client.ask(request)["frames"].as_array_mut().unwrap().pop().unwrap();
    }
    assert_eq!(
        (&frame["outcome"]["winner"], &frame["decision"]["verdict"]),
        (&json!(1), &json!("act"))
    );
}

#[test]
fn a_message_holds_one_object_or_one_on_each_line() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    let open = json!({ "type": "open", "id": 1, "spec": { "game": "tictactoe" } });
    assert_eq!(client.ask(format!("{open:#}"))["type"], "frames");
    let lines = "\r\n{\"type\":\"step\",\"id\":2}\r\n\r\n{oops\n{\"type\":\"frame\",\"id\":3}\n";
    client.0.send(Message::binary(lines)).unwrap();
    let replies =
        [(); 3].map(|()| client.receive()).map(|reply| json!([reply["id"], reply["type"]]));
    assert_eq!(json!(replies), json!([[2, "frames"], [null, "error"], [3, "frames"]]));
}

#[test]
fn pipelined_requests_are_answered_in_order_whether_or_not_they_search() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    let request = |id: usize| match id % 4 {
        0 => {
            json!({ "id": id, "type": "open", "spec": { "game": "connect4", "agents": ["search:2"] } })
        }
        1 => json!({ "id": id, "type": "step" }),
        2 => json!({ "id": id, "type": "nonsense" }),
        _ => json!({ "id": id, "type": "undo" }),
    };
    (0..400).for_each(|id| client.send(request(id)));
    for id in 0..400 {
        let reply = client.receive();
        assert_eq!((&reply["id"], reply["type"] == "error"), (&json!(id), id % 4 == 2));
    }
}

#[test]
fn a_reply_longer_than_a_burst_arrives_whole() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.open(json!({ "game": "go", "size": "19x19", "agents": ["greedy"] }));
    client.send(json!({ "type": "step", "count": 81 }));
    let text = client.read().into_text().unwrap();
    assert!(text.len() > 128 << 10, "{}", text.len());
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["stopped"], "count");
}

#[test]
fn an_oversized_message_gets_an_error_and_then_a_close() {
    let server = Server::start(&[]);
    let padded = |bytes: usize| format!("{}{{\"type\":\"ping\"}}", " ".repeat(bytes - 15));
    for bytes in [(4 << 20) + 1, 40 << 20] {
        let mut client = server.connect();
        assert_eq!(client.ask(padded(4 << 20))["type"], "pong");
        let reply = client.ask(padded(bytes));
        assert_eq!((&reply["code"], &reply["reason"]), (&json!("limit"), &json!("request_bytes")));
        assert_eq!(client.close_code(), 1009);
    }
}

#[test]
fn bytes_that_are_not_text_are_an_error_in_binary_and_a_violation_in_text() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.0.send(Message::binary(vec![0xff])).unwrap();
    assert_eq!(client.receive()["reason"], "bad_json");
    client
        .0
        .send(Message::Frame(Frame::message(vec![0xff], OpCode::Data(Data::Text), true)))
        .unwrap();
    assert_eq!(client.close_code(), 1007);
}

#[test]
fn welcome_lists_the_limits_that_were_set() {
    let server = Server::start(&["--max-board-side", "6"]);
    let mut client = server.connect();
    let welcome = client.ask(json!({ "type": "hello", "version": "1.11.0" }));
    assert_eq!(
        (&welcome["limits"]["board_side"], &welcome["limits"]["slots"]),
        (&json!(6), &json!(1024))
    );
    assert_eq!(
        client.ask(json!({ "type": "open", "spec": { "game": "connect4" } }))["reason"],
        "board_side"
    );
}
