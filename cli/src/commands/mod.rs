//! One module for each command.

pub mod analyse;
mod explain;
pub mod perft;
pub mod play;
mod prompt;
pub mod serve;

use crate::engine::games::REGISTRY;
use crate::engine::session::{self, Failure, Session};
use crate::engine::worker::Worker;
use crate::protocol::{Limits, SessionSpec};

fn open(spec: &SessionSpec) -> Result<Box<dyn Session>, Failure> {
    session::open(REGISTRY, spec, &Limits::default(), &mut Worker::patient())
}
