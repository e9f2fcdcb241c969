//! `import` and `export`, for any game that has a file format.

use std::collections::BTreeMap;

use crate::game::{Record, RecordFormat};
use crate::protocol::{
    EndedBy, Error, ErrorCode, FileFormat, ImportedGame, Limits, Outcome, SessionSpec, choices,
};
use crate::session::{self, Failure, Session};
use crate::setup::{self, Registry};
use crate::worker::{Interrupted, Worker};

/// What even an empty game counts for, so that a file of very many is refused soon.
const LEAST_GAME_BYTES: usize = 1536;
/// How far into a text its format is looked for.
const OPENING_BYTES: usize = 256 << 10;

pub fn formats(registry: Registry) -> impl Iterator<Item = &'static RecordFormat> + Clone {
    registry.iter().filter_map(|def| def.records)
}

/// The format that was `named`, or else the one that `text` looks like.
pub fn choose_format(
    registry: Registry,
    named: Option<FileFormat>,
    text: &str,
) -> Result<&'static RecordFormat, Error> {
    if named == Some(FileFormat::Gdr) {
        let message = "a replay holds frames, so it is read as it is and not imported";
        return Err(Error::new(ErrorCode::Spec, "bad_format", message).at("format"));
    }
    let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
    let fits = |format: &&RecordFormat| {
        named.map_or_else(|| (format.recognises)(opening), |named| named.name() == format.name)
    };
    formats(registry).find(fits).ok_or_else(|| {
        let names = choices(formats(registry).map(|format| format.name));
        Error::unusable(
            "text",
            format!("this does not look like {names}; name its format to learn why"),
        )
    })
}

/// Every game of a file. Those that have a spec are known to open. `most_bytes` bounds their size.
pub fn import(
    registry: Registry,
    format: &RecordFormat,
    text: &str,
    limits: &Limits,
    most_bytes: usize,
    worker: &mut Worker,
) -> Result<Vec<ImportedGame>, Failure> {
    let too_many =
        || Error::unusable("text", "it holds too many games for one reply; send it in parts");
    if (format.has_more_than)(text, most_bytes / LEAST_GAME_BYTES, worker)? {
        return Err(too_many().into());
    }
    let (mut games, mut bytes) = (Vec::new(), 0);
    let read = (format.read)(text, worker, &mut |game| {
        bytes += serde_json::to_vec(&game).map_or(0, |json| json.len()).max(LEAST_GAME_BYTES);
        games.push(game);
        if bytes > most_bytes { Err(Interrupted) } else { Ok(()) }
    });
    if bytes > most_bytes {
        return Err(too_many().into());
    }
    read?;
    if games.is_empty() {
        return Err(
            Error::unusable("text", format!("there is no {} game in it", format.name)).into()
        );
    }
    for game in &mut games {
        match game.spec.as_ref().map(|spec| session::open(registry, spec, limits, worker)) {
            Some(Err(Failure::Refused(error))) => {
                (game.spec, game.problem) = (None, Some(error.message))
            }
            Some(Err(interrupted)) => return Err(interrupted),
            Some(Ok(_)) | None => {}
        }
    }
    Ok(games)
}

/// The format of a spec's game, which must be the one `named`, if any is.
pub fn format_of(
    registry: Registry,
    spec: &SessionSpec,
    named: Option<FileFormat>,
) -> Result<&'static RecordFormat, Error> {
    let def = setup::find(registry, &spec.game)?;
    def.records.filter(|own| named.is_none_or(|named| named.name() == own.name)).ok_or_else(|| {
        let message = match def.records {
            Some(own) => format!("{} is exported as {} or gdr", def.name, own.name),
            None => format!("{} is exported only as gdr", def.name),
        };
        Error::new(ErrorCode::Spec, "bad_format", message).at("format")
    })
}

/// The session that was opened from `spec`, as a file. `players` names the seats that `tags` do not.
pub fn export(
    format: &RecordFormat,
    spec: &SessionSpec,
    session: &dyn Session,
    (outcome, ended_by): (&Outcome, Option<EndedBy>),
    players: impl IntoIterator<Item = impl ToString>,
    mut tags: BTreeMap<String, String>,
) -> String {
    for (&tag, player) in format.player_tags.iter().zip(players) {
        tags.entry(tag.into()).or_insert_with(|| player.to_string());
    }
    let spec = &SessionSpec { moves: session.moves(), ..spec.clone() };
    // Outside a room, only a bot's forfeit gives a result that the moves do not.
    let is_forfeit = outcome.finished && !session.outcome().finished;
    let ended_by = ended_by.or(is_forfeit.then_some(EndedBy::Absence));
    (format.write)(&Record { spec, outcome, ended_by, tags: &tags })
}
