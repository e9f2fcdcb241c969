//! A person's keys in a real-time game, between one tick and the next.

use std::collections::VecDeque;

use crate::protocol::{Error, RealtimeControls, Text};
use crate::session::Session;

/// The moves that may wait for their ticks.
const MOST_WAITING: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Inputs(VecDeque<Text>);

impl Inputs {
    /// Queues a move. Whether it is legal is decided at its tick.
    pub fn push(
        &mut self,
        text: &str,
        session: &dyn Session,
        controls: &RealtimeControls,
    ) -> Result<(), Error> {
        let notation = session.read_move(text, false)?;
        // A held key repeats, and its repeats must not keep a turn waiting.
        let before = self.0.back().cloned().or_else(|| last_move(session));
        if controls.repeat_last && before.is_some_and(|before| before == notation) {
            return Ok(());
        }
        if self.0.len() == MOST_WAITING {
            let message = format!("{MOST_WAITING} moves are waiting already; this one was dropped");
            return Err(Error::session("queue_full", message));
        }
        self.0.push_back(notation);
        Ok(())
    }

    /// The move for this tick of the person who is to move. A queued move that is illegal by now is
    /// passed over.
    pub fn take(&mut self, session: &dyn Session, controls: &RealtimeControls) -> String {
        let repeated = controls.repeat_last.then(|| last_move(session)).flatten();
        let queued = std::iter::from_fn(|| self.0.pop_front());
        let mut wanted = queued.chain(repeated).chain(controls.idle_move.clone());
        let legal = wanted.find_map(|text| session.read_move(&text, true).ok());
        legal.unwrap_or_else(|| session.first_legal_move()).into()
    }
}

fn last_move(session: &dyn Session) -> Option<Text> {
    session.moves_from(session.index().checked_sub(1)?).pop().map(Text::from)
}
