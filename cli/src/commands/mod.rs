//! One module for each command.

pub mod access;
pub mod analyse;
pub mod audit;
pub mod bot;
pub mod compare;
pub mod decisions;
mod explain;
mod keyboard;
mod line_up;
pub mod mcp;
pub mod perft;
pub mod play;
mod prompt;
pub mod records;
pub mod replays;
pub mod serve;
pub mod store;

use std::io::{self, Write};

use serde::Serialize;

use crate::engine::games::REGISTRY;
use crate::engine::session::{self, Failure, Session};
use crate::engine::worker::Worker;
use crate::protocol::{Limits, Message, SessionSpec, encode};

pub fn open(spec: &SessionSpec) -> Result<Box<dyn Session>, Failure> {
    session::open(REGISTRY, spec, &Limits::default(), &mut Worker::patient())
}

/// Prints a reply as the socket would send it.
fn print_reply(reply: &(impl Message + Serialize)) -> io::Result<()> {
    let mut line = encode(None, reply);
    line.push(b'\n');
    io::stdout().write_all(&line)
}

/// Does `work` for each item on a thread of its own, and gives the results in order.
fn on_threads<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.into_iter().map(|item| scope.spawn(|| work(item))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
