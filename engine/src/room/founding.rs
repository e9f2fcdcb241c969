//! What a room is made from, and what it may not be made from.

use serde::{Deserialize, Serialize};

use super::Room;
use crate::protocol::{
    Clock, Error, ErrorCode, Id, Int, Limit, Limits, OnAbsence, Player, Regime, RoomOptions,
    RoomSpec, SessionSpec, one_line,
};
use crate::setup::{self, PERSON, Registry, RuleValues, Seat};

const MOST_TITLE_CHARACTERS: usize = 100;
const MOST_ID_BYTES: usize = 256;

/// What the server draws for a new room.
pub struct Secrets {
    pub seed: Id,
    pub salt: String,
    /// For a seat, and for watching.
    pub invites: [String; 2],
}

/// A room's settings, with nothing left to defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Founding {
    pub spec: SessionSpec,
    /// Whether the seed was chosen, and so holds for a rematch too.
    pub has_seed: bool,
    pub options: RoomOptions,
    pub creator: Player,
    /// Only a private room has them.
    pub invites: Option<[String; 2]>,
    /// By seat, those who sit from the start.
    pub players: Vec<Option<Player>>,
    /// The chance outcomes before the first move in the room.
    pub chances: Vec<String>,
}

impl Founding {
    /// Checks all but the spec's `position` and `moves`, which [`Room::found`] reads.
    pub fn new(
        registry: Registry,
        limits: &Limits,
        (RoomSpec { spec, has_seed }, options): (RoomSpec, RoomOptions),
        creator: Player,
        secrets: Secrets,
    ) -> Result<Self, Error> {
        let spec_bytes = serde_json::to_vec(&spec).map_or(0, |json| json.len());
        if spec_bytes as u64 > limits.room_spec_bytes {
            return Err(limits.exceeded(Limit::RoomSpecBytes, "the spec is too large").at("spec"));
        }
        let mut spec = setup::filled(registry, &spec, limits)?;
        let (game, setup) = setup::resolve(registry, &spec, limits)?;
        let seats = &setup.seats;
        let has_person = seats.iter().any(|seat| seat.is_person());
        if has_person && seats.iter().any(|seat| seat.regime() == Some(Regime::Clairvoyant)) {
            let message = "a clairvoyant agent would give away the future to the person beside it";
            return Err(Error::spec("agents", "clairvoyant", message));
        }
        if options.rated {
            check_rated(&spec, has_seed, seats)?;
        }
        let options = filled(options, seats, game.is_real_time())?;
        spec.seed = if has_seed { spec.seed } else { secrets.seed };
        spec.salt.get_or_insert(secrets.salt);
        let invites = options.private.then_some(secrets.invites);
        let players = vec![None; seats.len()];
        Ok(Self { spec, has_seed, options, creator, invites, players, chances: Vec::new() })
    }

    pub fn person_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&seat| self.spec.agents[seat] == PERSON)
    }

    /// The spec as others may see it. With `is_sealed` it also lacks the rules that are documents in
    /// a game with chance, since they may spell out what is to come.
    pub fn public_spec(&self, registry: Registry, is_sealed: bool) -> SessionSpec {
        let mut spec = SessionSpec { salt: None, ..self.spec.clone() };
        let def =
            setup::find(registry, &spec.game).ok().filter(|_| is_sealed && spec.world.is_some());
        for rule in def.iter().flat_map(|def| def.rules) {
            if matches!(rule.values, RuleValues::Verbatim { .. }) {
                spec.rules.remove(rule.name);
            }
        }
        spec
    }
}

impl Room {
    /// The same game again, with everyone one seat further on.
    pub fn rematch(&self, secrets: Secrets) -> Founding {
        let mut next = Founding { chances: Vec::new(), ..Founding::clone(&self.founding) };
        next.players = self.chairs.iter().map(|chair| chair.player.clone()).collect();
        next.players.rotate_right(1);
        next.spec.agents.rotate_right(1);
        let reserved = &mut next.options.reserved;
        if !reserved.is_empty() {
            reserved.resize(next.players.len(), None);
            reserved.rotate_right(1);
        }
        next.spec.seed = if next.has_seed { next.spec.seed } else { secrets.seed };
        next.spec.salt = Some(secrets.salt);
        next
    }
}

fn check_rated(spec: &SessionSpec, has_seed: bool, seats: &[Seat]) -> Result<(), Error> {
    let chosen = [
        ("guarded", seats.iter().any(|seat| seat.is_person() && seat.is_gated())),
        ("seed", has_seed),
        ("salt", spec.salt.is_some()),
        ("position", spec.position.is_some()),
        ("moves", !spec.moves.is_empty()),
        ("max_steps", spec.max_steps.is_some()),
    ];
    if let Some((field, _)) = chosen.into_iter().find(|&(_, is_chosen)| is_chosen) {
        return Err(Error::spec(field, "rated", format!("a rated room does not take {field}")));
    }
    if seats.len() < 2 {
        return Err(bad_option("rated", "a rating needs an opponent, and this game has one seat"));
    }
    Ok(())
}

fn filled(
    mut options: RoomOptions,
    seats: &[Seat],
    is_real_time: bool,
) -> Result<RoomOptions, Error> {
    if let Some(title) = options.title.take().filter(|title| !title.trim().is_empty()) {
        options.title = Some(one_line(&title, MOST_TITLE_CHARACTERS, "options.title")?.into());
    }
    for (seat, id) in options.reserved.iter().enumerate() {
        let problem = match (seats.get(seat), id) {
            (None, _) => format!("the game has only {} seats", seats.len()),
            (Some(Seat::Agent(_)), Some(_)) => format!("seat {seat} is an agent's"),
            (_, Some(id)) if id.len() > MOST_ID_BYTES => "this is no player's id".into(),
            (_, Some(_)) if options.reserved[..seat].contains(id) => {
                "a player takes one seat".into()
            }
            _ => continue,
        };
        return Err(bad_option(format_args!("reserved[{seat}]"), problem));
    }
    match &mut options.clock {
        Some(_) if is_real_time => {
            return Err(bad_option("clock", "a real-time game has no clock"));
        }
        Some(Clock { initial_ms: Some(_), increment_ms, per_move_ms: None }) => {
            increment_ms.get_or_insert_default();
        }
        None | Some(Clock { initial_ms: None, increment_ms: None, per_move_ms: Some(_) }) => {}
        Some(_) => {
            let message =
                "a clock has initial_ms with an optional increment_ms, or else per_move_ms";
            return Err(bad_option("clock", message));
        }
    }
    let on_absence = if options.clock.is_some() { OnAbsence::Forfeit } else { OnAbsence::Wait };
    options.on_absence.get_or_insert(on_absence);
    options.first_move_ms = options.first_move_ms.filter(|&millis| millis > Int::default());
    Ok(options)
}

fn bad_option(field: impl std::fmt::Display, message: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Spec, "bad_option", message).at(format_args!("options.{field}"))
}
