//! Starts the real binary and talks to it over loopback, for the tests and the benchmarks.
//!
//! Everything here panics on failure, and a server is killed when its handle is dropped.

mod member;
mod services;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
pub use tungstenite;
use tungstenite::{Message, WebSocket};

pub use crate::member::{Member, endless_game, move_request, shuttle};
pub use crate::services::{Cluster, Nats, PASSWORD, Postgres, free_port, signal};

/// How long anything may take before it counts as hung. It is no speed target.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The binary under test: `GROUNDED_BIN`, or the one that cargo built beside this program.
pub fn binary() -> PathBuf {
    std::env::var_os("GROUNDED_BIN").map(PathBuf::from).unwrap_or_else(|| {
        let program = std::env::current_exe().unwrap();
        let folder = program
            .ancestors()
            .skip(1)
            .find(|folder| !folder.ends_with("deps") && !folder.ends_with("examples"))
            .unwrap();
        folder.join("grounded-decision").with_extension(std::env::consts::EXE_EXTENSION)
    })
}

/// Waits until `condition` holds.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A database for a test's rooms, if `GROUNDED_TEST_POSTGRES` asks for the tests to run on one.
pub fn database() -> Option<Postgres> {
    std::env::var_os("GROUNDED_TEST_POSTGRES").map(|_| Postgres::start())
}

/// A running server.
pub struct Server {
    pub process: Child,
    pub address: String,
    pub metrics_address: Option<String>,
    /// Kept open, so that the server can go on logging.
    pub log: Option<BufReader<ChildStderr>>,
    _database: Option<Postgres>,
}

impl Server {
    /// Runs `serve` on free ports, with these further arguments.
    pub fn start(arguments: &[&str]) -> Self {
        let ports = ["serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0"];
        let database = (!arguments.contains(&"--store")).then(database).flatten();
        let store = database.iter().flat_map(|database| ["--store", &database.url]);
        let mut server = Self::run(Command::new(binary()).args(ports).args(store).args(arguments));
        (server.metrics_address, server._database) =
            (server.log.as_mut().map(address_in), database);
        server
    }

    /// Runs any program whose first line is `listening on http://ADDRESS`. A store that its arguments
    /// do not name is in memory.
    pub fn run(command: &mut Command) -> Self {
        let mut process = command
            .env("GROUNDED_STORE", "memory")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let address = address_in(&mut BufReader::new(process.stdout.take().unwrap()));
        let log = process.stderr.take().map(BufReader::new);
        Self { process, address, metrics_address: None, log, _database: None }
    }

    pub fn url(&self) -> String {
        format!("ws://{}/ws", self.address)
    }

    pub fn connect(&self) -> Client {
        self.connect_to("/ws")
    }

    pub fn connect_to(&self, path: &str) -> Client {
        let url = format!("ws://{}{path}", self.address);
        let config = tungstenite::protocol::WebSocketConfig::default().read_buffer_size(16 << 10);
        Client(tungstenite::client::client_with_config(url, self.tcp(), Some(config)).unwrap().0)
    }

    pub fn tcp(&self) -> TcpStream {
        tcp(&self.address)
    }

    /// The status and body of a GET. `headers` may replace `Host`.
    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> (u16, String) {
        let (status, body) = get(&self.address, path, headers);
        (status, String::from_utf8(body).unwrap())
    }

    pub fn download(&self, path: &str) -> (u16, Vec<u8>) {
        get(&self.address, path, &[])
    }

    /// The value of a metric, such as `grounded_jobs`.
    pub fn metric(&self, name: &str) -> f64 {
        let text =
            String::from_utf8(get(self.metrics_address.as_ref().unwrap(), "/metrics", &[]).1)
                .unwrap();
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }

    /// The CPU time used so far, to 10 ms. Linux only, as is [`Self::resident_kib`].
    pub fn cpu(&self) -> Duration {
        let stat = self.proc_file("stat");
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        Duration::from_millis(
            10 * fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>(),
        )
    }

    pub fn resident_kib(&self) -> u64 {
        let status = self.proc_file("status");
        status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    fn proc_file(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.process.id())).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn address_in(output: &mut impl BufRead) -> String {
    let line = output.lines().map(Result::unwrap).find(|line| line.contains("http://"));
    let (_, url) = line
        .as_ref()
        .and_then(|line| line.split_once("http://"))
        .expect("the server did not start");
    url.trim_end().trim_end_matches("/metrics").to_owned()
}

fn tcp(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

fn get(address: &str, path: &str, headers: &[(&str, &str)]) -> (u16, Vec<u8>) {
    let mut request = format!("GET {path} HTTP/1.1\r\nConnection: close\r\n");
    if headers.iter().all(|(name, _)| *name != "Host") {
        request += &format!("Host: {address}\r\n");
    }
    request.extend(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
    let (mut stream, mut response) = (tcp(address), Vec::new());
    stream.write_all(format!("{request}\r\n").as_bytes()).unwrap();
    stream.read_to_end(&mut response).unwrap();
    let body = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
    (str::from_utf8(&response[9..12]).unwrap().parse().unwrap(), response.split_off(body))
}

/// One connection.
pub struct Client(pub WebSocket<TcpStream>);

impl Client {
    pub fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message that is not a ping or pong.
    pub fn read(&mut self) -> Message {
        let started = Instant::now();
        loop {
            match self.0.read().unwrap() {
                Message::Ping(_) | Message::Pong(_) => {
                    assert!(started.elapsed() < PATIENCE, "only pings came")
                }
                message => return message,
            }
        }
    }

    pub fn receive(&mut self) -> Value {
        match self.read() {
            Message::Text(text) => serde_json::from_str(&text).unwrap(),
            other => panic!("expected a reply, not {other:?}"),
        }
    }

    pub fn ask(&mut self, request: impl ToString) -> Value {
        self.send(request);
        self.receive()
    }

    pub fn open(&mut self, spec: Value) -> Value {
        let reply = self.ask(json!({ "type": "open", "spec": spec }));
        assert_ne!(reply["type"], "error", "{reply}");
        reply
    }

    /// Starts a solve, with id 1, that would take far longer than any test.
    pub fn start_endless_analysis(&mut self) {
        self.open(json!({ "game": "connect4", "size": "9x9" }));
        self.send(json!({ "type": "analyse", "id": 1, "effort": "exact" }));
    }

    /// The code that the server closes with, which must be its next message.
    pub fn close_code(&mut self) -> u16 {
        match self.read() {
            Message::Close(Some(frame)) => frame.code.into(),
            other => panic!("expected a close, not {other:?}"),
        }
    }
}
