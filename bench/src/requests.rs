//! Every game through every request, view and command, to find the slowest.

use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime};

use grounded_decision_tests::{Client, Server, binary};
use serde_json::{Value, json};

use crate::{quantile, scratch_folder};

const MOVES: usize = 200;
const REPEATS: usize = 9;
const VIEWS: [&str; 4] = ["lean", "tensor", "delta", "full"];

/// A game at one size, and `greedy`'s moves in it.
struct Sample {
    name: String,
    /// With a person in every seat.
    spec: Value,
    moves: Vec<Value>,
}

/// Each game at its usual size and at its largest.
fn samples(server: &Server, seed: u64) -> Vec<Sample> {
    let mut client = server.guest("lean").client;
    let catalogue = client.ask(json!({ "type": "describe" }))["catalogue"].take();
    let mut samples = Vec::new();
    for game in catalogue["games"].as_array().unwrap() {
        let largest = game["size_offers"].get(0).map(|offer| &offer["rule"]);
        let largest = largest
            .map(|rule| format!("{}x{}", rule["width"]["maximum"], rule["height"]["maximum"]));
        for size in [None].into_iter().chain(largest.map(Some)) {
            let name =
                format!("{} {}", game["name"].as_str().unwrap(), size.as_deref().unwrap_or(""));
            let mut spec = json!({ "game": game["name"], "size": size, "seed": seed });
            spec["agents"] = json!(["greedy"]);
            client.open(spec.clone());
            let turns = client.ask(json!({ "type": "step", "count": MOVES }))["turns"].take();
            let moves = turns.as_array().unwrap().iter().map(|turn| turn["move"].clone()).collect();
            spec["agents"] = json!(vec!["you"; game["players"].as_array().unwrap().len()]);
            samples.push(Sample { name, spec, moves });
        }
    }
    samples
}

/// The median round trip in µs, or none if the game refuses such a request.
fn median(client: &mut Client, requests: impl IntoIterator<Item = Value>) -> Option<f64> {
    let time = |request: Value| {
        let (request, started) = (request.to_string(), Instant::now());
        client.send(request);
        let reply = client.read().into_text().unwrap();
        let micros = started.elapsed().as_secs_f64() * 1e6;
        (!reply.starts_with(r#"{"type":"error""#)).then_some(micros)
    };
    Some(quantile(&mut requests.into_iter().map(time).collect::<Option<Vec<_>>>()?, 0.5))
}

fn time_requests(server: &Server, Sample { spec, moves, .. }: &Sample) -> Vec<Option<f64>> {
    let mut client = server.connect();
    let repeated = |request: Value| vec![request; REPEATS];
    let open = json!({ "type": "open", "spec": spec });
    let mut times = vec![median(&mut client, repeated(json!({ "type": "ping" })))];
    times.push(median(&mut client, repeated(open.clone())));
    for view in VIEWS {
        client.ask(json!({ "type": "hello", "view": view }));
        let submits = moves.iter().map(|notation| json!({ "type": "submit", "move": notation }));
        times.push(median(&mut client, [open.clone()]).and_then(|_| median(&mut client, submits)));
    }
    let frames =
        (0..moves.len()).step_by(7).map(|index| json!({ "type": "frame", "index": index }));
    times.push(median(&mut client, frames));
    times.push(median(&mut client, repeated(json!({ "type": "export", "format": "gdr" }))));
    times.push(median(
        &mut client,
        moves.iter().skip(moves.len() / 2).map(|_| json!({ "type": "undo" })),
    ));
    times.push(median(&mut client, [json!({ "type": "analyse" })]));

    let mut host = server.guest("lean");
    let mut spec = spec.clone();
    spec["agents"].as_array_mut().unwrap()[1..].fill(json!("random"));
    let create = json!({ "type": "create", "spec": spec });
    times.push(median(&mut host.client, repeated(create)));
    times
}

fn time_commands(spec: &Value) -> Vec<Option<f64>> {
    let folder = scratch_folder();
    let size = spec["size"].as_str().map_or(String::new(), |size| format!("--size {size}"));
    let game = format!("{} {size} --seed {}", spec["game"].as_str().unwrap(), spec["seed"]);
    let played = format!("{game} --agents greedy --max-steps {MOVES}");
    let commands = [
        format!("play {played}"),
        format!("record {played} --output game.gdr"),
        "replay-info game.gdr".into(),
        format!("analyse {game}"),
        format!("compare {game} --agents greedy,random --max-steps {MOVES} --games 20"),
    ];
    let time = |line: String| {
        let (mut command, started) = (Command::new(binary()), Instant::now());
        command.args(line.split_whitespace()).current_dir(&folder).stdin(Stdio::null());
        command.output().unwrap().status.success().then(|| started.elapsed().as_secs_f64() * 1e3)
    };
    commands.map(time).into()
}

fn table(samples: &[Sample], columns: &[&str], time: impl Fn(&Sample) -> Vec<Option<f64>>) {
    println!("{:22}{}", "", String::from_iter(columns.iter().map(|name| format!("{name:>12}"))));
    for sample in samples {
        let cell =
            |time: Option<f64>| time.map_or(format!("{:>12}", "-"), |time| format!("{time:12.0}"));
        println!("{:22}{}", sample.name, String::from_iter(time(sample).into_iter().map(cell)));
    }
}

pub fn run() {
    let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let server = Server::start(&[]);
    let samples = samples(&server, seed);
    println!("Median round trips in µs, over {MOVES} moves of `greedy` at most; seed {seed}");
    let others = ["frame", "export", "undo", "analyse", "create"];
    let columns = [&["ping", "open"][..], &VIEWS, &others].concat();
    table(&samples, &columns, |sample| time_requests(&server, sample));
    println!("Whole commands, in ms");
    let columns = ["play", "record", "replay-info", "analyse", "compare"];
    table(&samples, &columns, |sample| time_commands(&sample.spec));
}
