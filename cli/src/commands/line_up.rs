//! Opens a session whose seats may hold outside bots.

use crate::bots::Roster;
use crate::engine::games::REGISTRY;
use crate::engine::session::Session;
use crate::engine::setup::{self, PERSON, Seat};
use crate::engine::worker::Worker;
use crate::protocol::{Limits, SessionSpec, Text};

pub struct LineUp {
    pub session: Box<dyn Session>,
    /// It calls each bot `you`.
    pub spec: SessionSpec,
    /// The occupants, by seat.
    pub names: Vec<Text>,
}

impl LineUp {
    /// Seats the roster's agents, as `spec.agents` would.
    pub fn open(mut spec: SessionSpec, roster: &Roster) -> anyhow::Result<Self> {
        // Any agent can hold a bot's place while the seats are worked out.
        let placeholder = |name: &String| {
            if roster.seat(name).is_some() { "random".into() } else { name.clone() }
        };
        spec.agents = roster.names.iter().map(placeholder).collect();
        let (game, mut setup) = setup::resolve(REGISTRY, &spec, &Limits::default())?;
        let mut names: Vec<_> = setup.seats.iter().map(|seat| seat.name()).collect();
        for ((seat, name), given) in
            setup.seats.iter_mut().zip(&mut names).zip(roster.names.iter().cycle())
        {
            if let (Seat::Agent(_), Some(bot)) = (*seat, roster.seat(given)) {
                (*seat, *name) = (bot, given.clone().into());
            }
        }
        spec.agents = setup.seats.iter().map(|seat| seat.name().into()).collect();
        Ok(Self { session: game.open(setup, &spec, &mut Worker::patient())?, spec, names })
    }

    /// Whether the seat to move is the user's.
    pub fn awaits_user(&self) -> bool {
        self.session.mover().is_some_and(|seat| self.names[seat] == PERSON)
    }
}
