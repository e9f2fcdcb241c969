//! A signed-in connection, which keeps pushes apart from replies.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::{Client, Server};

pub struct Member {
    pub client: Client,
    pub id: String,
    pub token: String,
    /// Those that came while a reply was awaited.
    pub pushes: VecDeque<Value>,
    /// Every message so far.
    pub heard: Vec<Value>,
}

impl Server {
    /// A new guest.
    pub fn guest(&self, view: &str) -> Member {
        self.sign_in(json!({ "type": "hello", "view": view }))
    }

    /// The same player on a new connection, in the lean view.
    pub fn resume(&self, member: &Member) -> Member {
        self.sign_in(json!({ "type": "hello", "view": "lean", "token": member.token }))
    }

    pub fn sign_in(&self, hello: Value) -> Member {
        let mut client = self.connect();
        let welcome = client.ask(hello);
        let text = |value: &Value| value.as_str().unwrap_or_else(|| panic!("{welcome}")).to_owned();
        let (id, token) = (text(&welcome["player"]["id"]), text(&welcome["token"]));
        Member { client, id, token, pushes: VecDeque::new(), heard: Vec::new() }
    }

    /// A room that has started, with a new guest in each person's seat, in the lean view. The first
    /// is its creator.
    pub fn started<const N: usize>(&self, spec: Value, options: Value) -> (Value, [Member; N]) {
        let mut members = [(); N].map(|()| self.guest("lean"));
        let made = members[0].ask(json!({ "type": "create", "spec": spec, "options": options }));
        for member in &mut members {
            member
                .ask(json!({ "type": "join", "room": made["room"], "invite": made.get("invite") }));
        }
        (made["room"].clone(), members)
    }
}

impl Member {
    pub fn receive(&mut self) -> Value {
        self.heard.push(self.client.receive());
        self.heard[self.heard.len() - 1].clone()
    }

    /// The reply, which may be an error.
    pub fn try_ask(&mut self, mut request: Value) -> Value {
        request["id"] = json!(7);
        self.client.send(request);
        loop {
            match self.receive() {
                reply if reply["id"] == 7 => return reply,
                push => self.pushes.push_back(push),
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        let reply = self.try_ask(request.clone());
        assert_ne!(reply["type"], "error", "{request} got {reply}");
        reply
    }

    /// The code and reason of the error that the request gets, or nothing.
    pub fn refusal(&mut self, request: Value) -> String {
        let reply = self.try_ask(request);
        let parts = ["code", "reason"].map(|field| reply[field].as_str().unwrap_or_default());
        parts.join(" ").trim().into()
    }

    /// The first push that fits. Those before it are passed over.
    pub fn wait_for(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let push = self.pushes.pop_front().unwrap_or_else(|| self.receive());
            if fits(&push) {
                return push;
            }
        }
    }

    #[track_caller]
    pub fn join(&mut self, room: &Value) -> Value {
        self.ask(json!({ "type": "join", "room": room }))
    }

    #[track_caller]
    pub fn watch(&mut self, room: &Value) -> Value {
        self.ask(json!({ "type": "watch", "room": room }))
    }

    #[track_caller]
    pub fn play(&mut self, room: &Value, version: usize, notation: &str) -> Value {
        self.ask(move_request(room, version, notation))
    }

    #[track_caller]
    pub fn act(&mut self, room: &Value, action: &str) -> Value {
        self.ask(json!({ "type": "act", "room": room, "action": action }))
    }
}

pub fn move_request(room: &Value, version: usize, notation: &str) -> Value {
    json!({ "type": "move", "room": room, "version": version, "move": notation })
}

/// Two kings that go to and fro for ever, with the moves of [`shuttle`].
pub fn endless_game() -> Value {
    let rules = json!({ "repetition": false, "quiet_plies": null });
    json!({ "game": "checkers", "agents": ["you", "you"], "position": "B:WK32:BK1", "rules": rules })
}

pub fn shuttle(version: usize) -> &'static str {
    ["1-5", "32-28", "5-1", "28-32"][version % 4]
}
