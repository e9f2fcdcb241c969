//! Who sits where.

use crate::agent::{Agent, Policy};
use crate::game::GameDef;
use crate::protocol::{Error, Limits, Regime, SessionSpec, Text, choices, quoted};
use crate::world::Mix;

/// The name that seats a person.
pub const PERSON: &str = "you";

/// A seat's occupant.
#[derive(Clone, Copy, Debug)]
pub enum Seat {
    /// Someone outside the engine, whose moves are submitted.
    Person {
        guarded: bool,
    },
    Agent(Agent),
}

impl Seat {
    pub fn name(self) -> Text {
        match self {
            Self::Person { .. } => PERSON.into(),
            Self::Agent(agent) => agent.name(),
        }
    }

    pub fn is_person(self) -> bool {
        matches!(self, Self::Person { .. })
    }

    pub fn is_gated(self) -> bool {
        match self {
            Self::Person { guarded } => guarded,
            Self::Agent(agent) => agent.def.gated,
        }
    }

    pub fn regime(self) -> Option<Regime> {
        match self {
            Self::Person { .. } => None,
            Self::Agent(agent) => agent.def.regime,
        }
    }
}

/// The agents' names when a spec gives none.
pub fn default_line_up(seats: usize) -> impl Iterator<Item = &'static str> {
    (0..seats).map(|seat| if seat == 0 { "grounded" } else { "search" })
}

pub(super) fn resolve(
    def: &GameDef,
    players: &[&str],
    world: Mix,
    spec: &SessionSpec,
    limits: &Limits,
) -> Result<Vec<Seat>, Error> {
    if let Some(count) = spec.players.filter(|count| count.count() != players.len()) {
        let message = format!("{} is for {} players, not {count}", def.name, players.len());
        return Err(Error::spec("players", "bad_rule", message));
    }
    let person = Seat::Person { guarded: spec.guarded };
    let is_person = |name: &str| name.trim().eq_ignore_ascii_case(PERSON);
    let read = |(place, name): (usize, &str)| {
        if is_person(name) {
            return Ok(person);
        }
        let refuse =
            |problem| Error::spec(format_args!("agents[{place}]"), "unknown_agent", problem);
        let agent = Agent::parse(def, name).map_err(refuse)?;
        if agent.def.policy == Policy::Clairvoyant && world.reacts() {
            let world = world.name();
            let message = format!("the world {world} answers each move, so it cannot be foreseen");
            return Err(Error::spec(format_args!("agents[{place}]"), "unforeseeable", message));
        }
        agent
            .within(limits)
            .map(Seat::Agent)
            .map_err(|error| error.at(format_args!("spec.agents[{place}]")))
    };
    let alone = matches!(spec.agents.as_slice(), [name] if is_person(name));
    let mut seats: Vec<Seat> = match spec.agents.as_slice() {
        names if names.is_empty() || alone => {
            default_line_up(players.len()).enumerate().map(read).collect::<Result<_, _>>()?
        }
        [name] => vec![read((0, name))?; players.len()],
        names if names.len() == players.len() => {
            names.iter().map(String::as_str).enumerate().map(read).collect::<Result<_, _>>()?
        }
        names => {
            let (game, sides, given) = (def.name, players.join(", "), names.len());
            let message =
                format!("{game} takes one agent for each of {sides}, or one for all, not {given}");
            return Err(Error::spec("agents", "seat_count", message));
        }
    };
    let chosen = spec.you_play.as_deref().map_or(Ok(0), |text| seat_named(players, text))?;
    if (spec.you || alone) && !seats.iter().any(|seat| seat.is_person()) {
        seats[chosen] = person;
    }
    Ok(seats)
}

fn seat_named(players: &[&str], text: &str) -> Result<usize, Error> {
    let by_name = players.iter().position(|player| player.eq_ignore_ascii_case(text.trim()));
    let by_number = || text.trim().parse::<usize>().ok()?.checked_sub(1);
    by_name.or_else(by_number).filter(|&seat| seat < players.len()).ok_or_else(|| {
        let (text, names, count) = (quoted(text), choices(players), players.len());
        let message = format!("there is no seat {text}; choose {names}, or 1 to {count}");
        Error::spec("you_play", "unknown_seat", message)
    })
}
