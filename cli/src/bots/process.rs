//! A bot's process, spoken to in lines. Its standard error is ours.

use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::time::timeout;

use crate::files::bad_input;
use crate::protocol::{Error, quoted};

const MOST_LINE_BYTES: u64 = 64 << 10;
/// How long a bot has to exit once one of its pipes has closed.
const EXIT_TIME: Duration = Duration::from_millis(500);

/// Errors here are what the bot did wrong. It is killed when this is dropped, with its children.
pub(super) struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
    has_ended: bool,
    #[cfg(unix)]
    group: Option<rustix::process::Pid>,
}

impl Process {
    pub fn start(words: &[String]) -> Result<Self, Error> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn().map_err(|error| {
            bad_input(format_args!("cannot run {}: {error}", quoted(&words[0])))
        })?;
        Ok(Self {
            output: BufReader::new(child.stdout.take().expect("it is piped")),
            has_ended: false,
            #[cfg(unix)]
            group: child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)),
            child,
        })
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub async fn write_line(&mut self, line: impl ToString) -> Result<(), String> {
        let input = self.child.stdin.as_mut().ok_or("it has closed its input")?;
        match input.write_all((line.to_string() + "\n").as_bytes()).await {
            Ok(()) => Ok(()),
            Err(_) => Err(self.ending().await),
        }
    }

    /// The next line that is not blank.
    pub async fn read_line(&mut self) -> Result<String, String> {
        loop {
            let mut line = Vec::new();
            match (&mut self.output).take(MOST_LINE_BYTES).read_until(b'\n', &mut line).await {
                Ok(0) | Err(_) => return Err(self.ending().await),
                Ok(read) if read as u64 == MOST_LINE_BYTES => {
                    return Err("it wrote a line that is too long".into());
                }
                Ok(_) => {}
            }
            let text = encoding_rs::UTF_8.decode(&line).0;
            if !text.trim().is_empty() {
                return Ok(text.trim().to_owned());
            }
        }
    }

    async fn ending(&mut self) -> String {
        self.has_ended = true;
        match timeout(EXIT_TIME, self.child.wait()).await {
            Ok(Ok(status)) => format!("it ended ({status})"),
            _ => "it closed a pipe".into(),
        }
    }

    /// Closes its input, and gives it a moment to save whatever it keeps.
    pub async fn finish(mut self) {
        self.ending().await;
    }
}

#[cfg(unix)]
impl Drop for Process {
    fn drop(&mut self) {
        // It fails when nothing is left of the group.
        _ = self
            .group
            .map(|group| rustix::process::kill_process_group(group, rustix::process::Signal::KILL));
    }
}
