//! The panel, and the recent past that it shows.
//!
//! A panel depends on the last [`MEMORY`] moves alone. So any frame can be rebuilt from a short
//! stretch of the log, and a session pays nothing for panels until one is asked for.

use std::collections::VecDeque;

use crate::game::{Change, Game, Progress};
use crate::log::{Cursor, Match};
use crate::protocol::{CellKind, EventLine, Number, Panel, Sparkline, StandingRow};
use crate::worker::{Interrupted, Worker};

/// The moves after which an event leaves the panel.
const MEMORY: usize = 128;
/// The values in a standing's history or a sparkline.
const HISTORY: usize = 16;
pub(super) const EVENT_ROWS: usize = 4;

/// Follows a log, keeping what a frame needs of the past.
pub(super) struct Chronicle<G: Game> {
    /// One move behind `now`, or level with it before the first move that was followed.
    pub before: Cursor<G::State>,
    pub now: Cursor<G::State>,
    /// Newest first.
    events: VecDeque<EventLine>,
    /// By seat, oldest first.
    progress: Vec<VecDeque<Number>>,
}

impl<G: Game> Chronicle<G> {
    /// The chronicle at `index`: `known` brought forward if it is near, or else a new one. It
    /// leaves `known` in place only if it is interrupted.
    pub fn reach(
        known: &mut Option<Box<Self>>,
        log: &Match<G>,
        index: usize,
        worker: &mut Worker,
    ) -> Result<Box<Self>, Interrupted> {
        let earliest = index.saturating_sub(MEMORY);
        known.take_if(|known| !(earliest..=index).contains(&known.now.index()));
        let reached = known.as_ref().map_or(earliest, |known| known.now.index());
        worker.spend(4 * (index - reached) as u64)?;
        let mut chronicle = known.take().unwrap_or_else(|| Box::new(Self::new(log, earliest)));
        while chronicle.now.index() < index {
            chronicle.advance(log);
            // Earlier values would only be pushed out again.
            if chronicle.now.index() + HISTORY > index {
                chronicle.note_progress(log.game());
            }
        }
        Ok(chronicle)
    }

    fn new(log: &Match<G>, index: usize) -> Self {
        let now = log.at(index).into_owned();
        let progress = vec![VecDeque::new(); log.game().players().len()];
        let mut chronicle = Self { before: now.clone(), now, events: VecDeque::new(), progress };
        chronicle.note_progress(log.game());
        chronicle
    }

    fn advance(&mut self, log: &Match<G>) {
        let game = log.game();
        if self.now.index() + 1 == log.head().index() {
            // A copy costs less than the frame will, and a move may cost more.
            self.before = std::mem::replace(&mut self.now, log.head().clone());
        } else {
            if self.before.index() < self.now.index() {
                log.advance(&mut self.before);
            }
            log.advance(&mut self.now);
        }

        let number = self.now.index();
        let event = game.event(&Change {
            seat: self.before.mover(game),
            before: &game.view(&self.before.state, None),
            played: &log.decision_into(number).expect("the move was just replayed").played,
            after: &game.view(&self.now.state, None),
        });
        self.events.retain(|line| line.number + MEMORY > number);
        if let Some(event) = event {
            self.events.truncate(EVENT_ROWS - 1);
            let (text, size, big) = (event.text, event.size, event.big);
            self.events.push_front(EventLine { number, text, size, big });
        }
    }

    fn note_progress(&mut self, game: &G) {
        let view = game.view(&self.now.state, None);
        for (seat, history) in self.progress.iter_mut().enumerate() {
            if history.len() == HISTORY {
                history.pop_front();
            }
            history.push_back(game.progress(&view, seat));
        }
    }

    /// The last move's event.
    pub fn event(&self) -> Option<EventLine> {
        self.events.front().filter(|line| line.number == self.now.index()).cloned()
    }

    pub fn panel(&self, game: &G, view: &G::View) -> Panel {
        let values = |seat: usize| Vec::from_iter(self.progress[seat].iter().copied());
        let (standings, sparkline) = match game.progress_style() {
            Progress::Sparkline { label } => {
                (Vec::new(), Some(Sparkline { label: label.into(), values: values(0) }))
            }
            Progress::Standings { unit, maximum, shared } => {
                let row = |(seat, &name): (usize, &&'static str)| {
                    let history = values(seat);
                    let value = history[history.len() - 1];
                    let (name, kind) = (name.into(), CellKind::PIECES[seat]);
                    let text = format!("{value} {unit}").into();
                    StandingRow { seat, name, kind, value, maximum, text, history, shared }
                };
                (game.players().iter().enumerate().map(row).collect(), None)
            }
        };
        let (counters, events) = (self.now.counters, self.events.iter().cloned().collect());
        Panel { counters, stats: Some(game.stats(view)), standings, events, sparkline }
    }

    /// The most memory that a chronicle of `game` holds, roughly.
    pub fn bytes(game: &G) -> usize {
        2 * game.state_bytes()
            + EVENT_ROWS * 128
            + game.players().len() * HISTORY * size_of::<Number>()
    }
}
