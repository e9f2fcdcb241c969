//! Choosing one move, for a person or an agent.

use std::borrow::Cow;

use super::Failure;
use crate::agent::Agent;
use crate::game::Game;
use crate::gate;
use crate::level::Level;
use crate::log::{Cursor, Decision, Source};
use crate::protocol::{Error, choices, quoted};
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::World;

/// The most legal moves that an error lists.
const MOVES_LISTED: usize = 30;
/// The longest text of a move or a position. The fullest tabletop needs about 440 KB.
const MOST_TEXT_BYTES: usize = 512 << 10;

/// Text as a game's parsers get it: trimmed, and short enough to be refused quickly.
pub(super) fn readable(text: &str) -> Result<&str, String> {
    if text.len() > MOST_TEXT_BYTES {
        return Err(format!("it is longer than the limit of {} KiB", MOST_TEXT_BYTES >> 10));
    }
    Ok(text.trim())
}

/// A position, and the seat that is to move in it.
pub(super) struct Standpoint<'a, G: Game> {
    pub game: &'a G,
    pub world: Option<&'a World>,
    pub at: &'a Cursor<G::State>,
    pub seat: usize,
}

impl<G: Game> Standpoint<'_, G> {
    #[inline]
    pub fn view(&self) -> Cow<'_, G::View> {
        self.game.view(&self.at.state, Some(self.seat))
    }

    pub fn read_move(&self, text: &str, must_be_legal: bool) -> Result<G::Move, Error> {
        let (game, view) = (self.game, self.view());
        let (reason, problem) = match readable(text).and_then(|text| game.parse_move(&view, text)) {
            Ok(named) if !must_be_legal || game.is_legal(&view, &named) => return Ok(named),
            Ok(named) => {
                let why = game.why_illegal(&view, &named);
                (game.illegal_reason(&view, &named), format!("is illegal: {why}"))
            }
            Err(problem) => ("unreadable_move", format!("is not a move: {problem}")),
        };
        let legal = game.move_list(&view);
        let offer = match legal.len() {
            ..=MOVES_LISTED => choices(legal.iter().map(|legal| game.notation(legal))),
            count => format!("one of {count} moves, such as {}", game.notation(&legal[0])),
        };
        Err(Error::session(reason, format!("{} {problem}; play {offer}", quoted(text))))
    }

    /// A person's move, which in a guarded seat is only a proposal.
    #[inline]
    pub fn persons_decision(
        &self,
        text: &str,
        guarded: bool,
        worker: &mut Worker,
    ) -> Result<Decision<G>, Failure> {
        worker.spend(text.len() as u64 / 8)?;
        Ok(self.proposal(self.read_move(text, !guarded)?, guarded, worker)?)
    }

    /// The same for a move that is known, and legal unless the seat is guarded.
    #[inline]
    pub fn proposal(
        &self,
        named: G::Move,
        guarded: bool,
        worker: &mut Worker,
    ) -> Result<Decision<G>, Interrupted> {
        if !guarded {
            return Ok(Decision::ungated(named, Source::Seat));
        }
        let (played, ruling) = gate::rule(self.game, &self.view(), named, Level::DEFAULT, worker)?;
        Ok(Decision { played, source: Source::Seat, ruling: Some(ruling) })
    }

    /// An agent's move, and whether it was chosen at random.
    #[inline(always)]
    pub fn agents_decision(
        &self,
        agent: Agent,
        seed: i64,
        worker: &mut Worker,
    ) -> Result<(Decision<G>, bool), Interrupted> {
        worker.spend(1)?;
        let rng = &mut Rng::keyed(seed + self.seat as i64, self.at.index());
        let future = || self.at.future(self.world.expect("a clairvoyant agent has a world"));
        let decision = agent.decide(self.game, &self.view(), future, rng, worker)?;
        Ok((decision, rng.has_chosen()))
    }
}
