//! A client of an in-process endpoint, and other people's test data.

mod dash;
pub mod fuzz;
#[path = "../../../../examples/nim/mod.rs"]
mod nim;

use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use grounded_decision_engine::endpoint::{Answer, Endpoint, Job, Response, SharedMemory};
use grounded_decision_engine::game::GameDef;
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::{Interrupted, Worker};
use grounded_decision_protocol::reply::Done;
use grounded_decision_protocol::{Limits, Request, decode};
use jsonschema::Validator;
use serde_json::{Value, json};

/// Every registered game, one that uses what they do not, and the manual's example.
pub static GAMES: LazyLock<Vec<&GameDef>> =
    LazyLock::new(|| REGISTRY.iter().copied().chain([&dash::DEF, &nim::DEF]).collect());

static REPLIES: LazyLock<Validator> = LazyLock::new(|| validator("Reply"));

pub fn validator(definition: &str) -> Validator {
    let schema = grounded_decision_schema::generate();
    let root = json!({ "$ref": format!("#/$defs/{definition}"), "$defs": schema["$defs"] });
    jsonschema::draft202012::new(&root).unwrap()
}

/// Checks every reply against the schema.
pub struct Client {
    pub endpoint: Endpoint,
    limits: Limits,
    /// Every reply so far, as it was sent.
    pub transcript: Vec<String>,
    /// How jobs are run.
    pub runner: Box<dyn FnMut(&mut Job)>,
}

impl Client {
    pub fn new() -> Self {
        Self::with(Limits::default(), SharedMemory::default())
    }

    pub fn with(limits: Limits, memory: SharedMemory) -> Self {
        Self {
            endpoint: Endpoint::new(&GAMES, limits.clone(), memory, 3.try_into().unwrap()),
            limits,
            transcript: Vec::new(),
            runner: Box::new(|job| job.run(&mut Worker::patient()).unwrap()),
        }
    }

    pub fn lean() -> Self {
        let mut client = Self::new();
        client.ask(json!({ "type": "hello", "view": "lean" }));
        client
    }

    /// All the replies to one request.
    pub fn send(&mut self, text: &[u8]) -> Vec<Value> {
        let (received, known) = (decode(text, &self.limits), self.transcript.len());
        let mut answer: Answer = match received.request {
            // A server answers `hello`. All that the engine hears of it is the view.
            Ok(Request::Hello(hello)) => {
                self.endpoint.set_view(hello.view);
                Response::new(received.id, &Done {}).into()
            }
            Ok(request) => self.endpoint.handle(received.id, request),
            Err(error) => Response::error(received.id, &error).into(),
        };
        let mut jobs = std::collections::VecDeque::new();
        loop {
            self.transcript
                .extend(answer.reply.map(|reply| String::from_utf8(reply.json).unwrap()));
            jobs.extend(answer.jobs);
            let Some(mut job) = jobs.pop_front() else { break };
            (self.runner)(&mut job);
            answer = self.endpoint.collect(job);
        }
        let checked = |text: &String| {
            let reply = serde_json::from_str(text).unwrap();
            assert!(REPLIES.is_valid(&reply), "the schema refuses {text}");
            reply
        };
        self.transcript[known..].iter().map(checked).collect()
    }

    /// The one reply to a request, which may be an error.
    pub fn try_ask(&mut self, request: Value) -> Value {
        let [reply] = self.send(request.to_string().as_bytes()).try_into().unwrap();
        reply
    }

    pub fn ask(&mut self, request: Value) -> Value {
        let reply = self.try_ask(request.clone());
        assert_ne!(reply["type"], "error", "{request} got {reply}");
        reply
    }

    pub fn open(&mut self, spec: Value) -> Value {
        self.ask(json!({ "type": "open", "spec": spec }))
    }

    pub fn submit(&mut self, notation: impl Into<Value>) -> Value {
        self.ask(json!({ "type": "submit", "move": notation.into() }))
    }

    pub fn frame(&mut self) -> Value {
        self.ask(json!({ "type": "frame" }))["frames"][0].take()
    }
}

/// A client whose jobs are cancelled after this many checkpoints.
pub fn impatient(checkpoints: u32) -> Client {
    let mut client = Client::new();
    let passed = std::cell::Cell::new(0);
    client.runner = Box::new(move |job| {
        let checkpoint = || {
            if passed.replace(passed.get() + 1) < checkpoints { Ok(()) } else { Err(Interrupted) }
        };
        if job.run(&mut Worker::new(&checkpoint)).is_err() {
            job.cancel();
        }
    });
    client
}

pub fn uniform(rng: &mut Rng) -> f64 {
    (rng.bits() >> 11) as f64 / (1_u64 << 53) as f64
}

/// The share of seeded runs in which something happens. It is printed, for `--nocapture`.
pub fn rate(what: &str, runs: usize, mut happens: impl FnMut(&mut Rng) -> bool) -> f64 {
    let share =
        (0..runs).filter(|&run| happens(&mut Rng::keyed(42, run))).count() as f64 / runs as f64;
    println!("{what}: {share:.3}");
    share
}

/// A JSON array's items.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// An error's code, reason and path, with spaces between them.
pub fn refusal(reply: &Value) -> String {
    let parts = ["code", "reason", "path"].map(|field| reply[field].as_str().unwrap_or_default());
    parts.join(" ").trim().to_owned()
}

/// A file of other people's test data; see docs/testing.md. Says so if it is absent.
pub fn data(name: &str) -> Option<String> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("GROUNDED_TEST_DATA").map_or_else(beside, PathBuf::from).join(name);
    // Written directly, since the test runner hides what a passing test prints.
    let skip = |error: &_| _ = writeln!(std::io::stderr(), "SKIPPED a check: {name}: {error}");
    std::fs::read_to_string(path).inspect_err(skip).ok()
}
