//! `learn`, `runtime` and `monitor`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::columns::{self, Column};
use crate::engine::decisions;
use crate::engine::worker::Worker;
use crate::files::{bad_input, read_text};
use crate::protocol::request::{Learn, Monitor, Runtime};
use crate::protocol::{Example, Limits, Message, Request, decode};
use crate::terminal;

#[derive(clap::Args)]
pub struct Input {
    /// The file to read; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the socket's reply
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct LearnArgs {
    #[command(flatten)]
    input: Input,
    /// The highest error rate allowed among accepted cases, such as 0.05
    #[arg(long)]
    risk: Option<f64>,
    /// How sure that promise must be [default: 0.95]
    #[arg(long)]
    confidence: Option<f64>,
    /// The CSV column with the model's scores
    #[arg(long, value_name = "NAME", default_value = "score")]
    score_column: String,
    /// The CSV column that says whether it was right
    #[arg(long, value_name = "NAME", default_value = "correct")]
    correct_column: String,
}

#[derive(clap::Args)]
pub struct MonitorArgs {
    #[command(flatten)]
    input: Input,
    /// The highest mean that is claimed, such as 0.05
    #[arg(long)]
    rate: Option<f64>,
    /// The chance of ever raising a false alarm [default: 0.05]
    #[arg(long)]
    alpha: Option<f64>,
    /// The CSV column with the outcomes
    #[arg(long, value_name = "NAME", default_value = "outcome")]
    column: String,
}

pub fn learn(args: LearnArgs) -> anyhow::Result<()> {
    let text = read_text(&args.input.file)?;
    let settings = [("risk", args.risk), ("confidence", args.confidence)];
    let Request::Learn(mut request) =
        request::<Learn>(&text, &args.input.file, "examples", &settings)?
    else {
        unreachable!()
    };
    if !is_json(&text) {
        let score =
            Column { name: &args.score_column, takes: "a number, such as 0.85", allows: |_| true };
        let correct = Column {
            name: &args.correct_column,
            takes: "1 or 0, or true or false",
            allows: |value| value == 0.0 || value == 1.0,
        };
        let rows = columns::read(&text, [score, correct])?;
        request.examples = rows
            .into_iter()
            .map(|[score, correct]| Example { score, correct: correct == 1.0 })
            .collect();
    }
    args.input.show(&decisions::learn(&request, &mut Worker::patient())?, terminal::write_learned)
}

pub fn monitor(args: MonitorArgs) -> anyhow::Result<()> {
    let text = read_text(&args.input.file)?;
    let settings = [("rate", args.rate), ("alpha", args.alpha)];
    let Request::Monitor(mut request) =
        request::<Monitor>(&text, &args.input.file, "outcomes", &settings)?
    else {
        unreachable!()
    };
    if !is_json(&text) {
        let outcome = Column {
            name: &args.column,
            takes: "a number from 0 to 1",
            allows: |value| (0.0..=1.0).contains(&value),
        };
        request.outcomes = columns::read(&text, [outcome])?.into_flattened();
    }
    args.input
        .show(&decisions::monitor(&request, &mut Worker::patient())?, terminal::write_monitored)
}

pub fn runtime(input: Input) -> anyhow::Result<()> {
    let Request::Runtime(request) =
        typed::<Runtime>(object(&read_text(&input.file)?, &input.file)?)?
    else {
        unreachable!()
    };
    input.show(&decisions::runtime(&request, &mut Worker::patient())?, terminal::write_decided)
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn object(text: &str, file: &Path) -> anyhow::Result<Map<String, Value>> {
    Ok(serde_json::from_str(text)
        .map_err(|error| bad_input(format_args!("{file:?} is not a JSON request: {error}")))?)
}

/// The file's request, or for a CSV file one whose `data` is still empty. The flags' `settings` win
/// over the file's, and the first of them is required.
fn request<M: Message>(
    text: &str,
    file: &Path,
    data: &str,
    settings: &[(&str, Option<f64>)],
) -> anyhow::Result<Request> {
    let mut fields = if is_json(text) {
        object(text, file)?
    } else {
        Map::from_iter([(data.into(), json!([]))])
    };
    fields.extend(settings.iter().filter_map(|&(name, value)| Some((name.into(), json!(value?)))));
    let (required, _) = settings[0];
    anyhow::ensure!(
        fields.contains_key(required),
        bad_input(format_args!("--{required} is required"))
    );
    typed::<M>(fields)
}

/// Reads the fields as the socket would, and so always gives a request of type `M`.
fn typed<M: Message>(mut fields: Map<String, Value>) -> anyhow::Result<Request> {
    let name = fields.entry("type").or_insert(M::TYPE.into());
    anyhow::ensure!(
        name == M::TYPE,
        bad_input(format_args!("this request's type is {name}, not {}", M::TYPE))
    );
    Ok(decode(&serde_json::to_vec(&fields)?, &Limits::default()).request?)
}

impl Input {
    fn show<R: Message + Serialize>(
        &self,
        reply: &R,
        write: fn(&mut dyn Write, &R) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        Ok(if self.json {
            super::print_reply(reply)
        } else {
            write(&mut anstream::stdout(), reply)
        }?)
    }
}
