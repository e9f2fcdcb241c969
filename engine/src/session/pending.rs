//! Moves that are chosen away from their session, and kept as text.
//!
//! A room goes on serving its readers while an agent thinks, and stores the result in a form that
//! needs no agent, gate or world to be played again.

use serde::{Deserialize, Serialize};

use super::Failure;
use super::frames::told;
use super::standpoint::Standpoint;
use crate::game::{Chance, Game};
use crate::gate::Ruling;
use crate::log::{Cursor, Decision, Source};
use crate::protocol::{Error, MoveDecision, Text};
use crate::setup::Seat;
use crate::worker::Worker;
use crate::world::World;

/// Who chooses a move. An exported replay's log has one for each move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Mover {
    /// The agent in the seat.
    Agent,
    /// The person in the seat, who sent this text.
    Person(String),
    /// This agent, in place of that person.
    StandIn { agent: String },
}

/// A move as a room's store holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedMove {
    #[serde(rename = "move")]
    pub notation: Text,
    /// What the person sent or the agent proposed, if that is other text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<String>,
    /// The chance outcomes that followed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<String>,
    /// Left out for an unguarded person, of whose move there is nothing more to tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub told: Option<Box<MoveDecision>>,
}

impl LoggedMove {
    /// What was put forward, whatever was played.
    pub fn sent(&self) -> &str {
        self.proposal.as_deref().unwrap_or(&self.notation)
    }

    pub(super) fn decision<G: Game>(&self, from: &Standpoint<G>) -> Result<Decision<G>, Error> {
        let played = from.read_move(&self.notation, true)?;
        let ruling = self.told.as_ref().and_then(|told| told.verdict).map(|verdict| {
            Ok(Ruling::without_evidence(from.read_move(self.sent(), false)?, verdict))
        });
        Ok(Decision { played, source: Source::Seat, ruling: ruling.transpose()? })
    }
}

/// A move that is still to be chosen, with all that this takes.
pub trait PendingMove: Send {
    fn decide(&self, worker: &mut Worker) -> Result<LoggedMove, Failure>;
}

pub(super) struct Pending<G: Game> {
    pub game: G,
    pub world: Option<World>,
    pub at: Cursor<G::State>,
    pub seed: i64,
    pub occupant: Seat,
    /// Empty for an agent.
    pub text: String,
}

impl<G: Game> PendingMove for Pending<G> {
    fn decide(&self, worker: &mut Worker) -> Result<LoggedMove, Failure> {
        let (game, seat) = (&self.game, self.at.mover(&self.game));
        let from = Standpoint { game, world: self.world.as_ref(), at: &self.at, seat };
        let (decision, proposal) = match self.occupant {
            Seat::Person { guarded } => {
                (from.persons_decision(&self.text, guarded, worker)?, self.text.trim().into())
            }
            Seat::Agent(agent) => {
                let (decision, _) = from.agents_decision(agent, self.seed, worker)?;
                let proposal = game.notation(decision.overridden().unwrap_or(&decision.played));
                (decision, proposal)
            }
        };
        let mut chances = Vec::new();
        if let Some(world) = &self.world {
            let note = |chance: &G::Chance, state: &_| chances.push(chance.write(game, state));
            self.at.future(world).play_noting(game, &decision.played, worker, note)?;
        }
        let notation = game.notation(&decision.played);
        let is_plain = matches!(self.occupant, Seat::Person { guarded: false });
        Ok(LoggedMove {
            proposal: (proposal != notation).then(|| proposal.into_owned()),
            notation,
            chances,
            told: (!is_plain)
                .then(|| told(game, seat, self.occupant, &from.view(), &decision).into()),
        })
    }
}
