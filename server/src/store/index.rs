//! The lobby's lists: each room's latest state, by game, by status and by member.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use rusqlite::Connection;

use super::{Journal, StoreError};
use crate::engine::room::Millis;
use crate::protocol::{RoomState, RoomStatus};

/// In the order of their stored numbers.
const STATUSES: [RoomStatus; 4] =
    [RoomStatus::Waiting, RoomStatus::Playing, RoomStatus::Finished, RoomStatus::Aborted];
/// A page ends early once its states take this much.
const MOST_PAGE_BYTES: usize = 4 << 20;

/// By player id, a change in the count of unfinished rooms.
pub(super) type Tally = HashMap<String, i64>;

/// Which rooms to list.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub game: Option<&'static str>,
    pub status: Option<RoomStatus>,
    /// With a player's id, that player's rooms; or else the public ones.
    pub member: Option<String>,
    /// Only rooms with a lower number.
    pub before: i64,
    pub limit: usize,
}

impl Query {
    /// Whether a room is one of those asked for, or was one while it had the status `previous`.
    pub fn covers(&self, room: &RoomState, previous: RoomStatus) -> bool {
        self.game.is_none_or(|game| game == room.spec.game)
            && self.status.is_none_or(|status| [room.status, previous].contains(&status))
            && self
                .member
                .as_ref()
                .map_or(!room.options.private, |id| members(room).contains(&**id))
    }
}

/// One page of rooms, newest first.
pub(crate) struct Listing {
    pub rooms: Vec<RoomState>,
    /// The `before` of the next page.
    pub next: Option<i64>,
}

fn members(room: &RoomState) -> BTreeSet<&str> {
    let players = room.seats.iter().filter_map(|seat| seat.player.as_ref());
    players.chain([&room.creator]).map(|player| &*player.id).collect()
}

fn number_of(status: RoomStatus) -> i64 {
    STATUSES.iter().position(|&own| own == status).expect("all are listed") as i64
}

pub(super) fn write(
    connection: &Connection,
    room: i64,
    state: &RoomState,
    now: Millis,
    tally: &mut Tally,
) -> Result<(), StoreError> {
    let (game, status, is_over) =
        (&state.spec.game, number_of(state.status), state.status.is_over());
    let listing = (
        room,
        game,
        status,
        state.options.private,
        is_over.then_some(now),
        serde_json::to_vec(state)?,
    );
    let upsert = "INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        status = excluded.status, ended_at = coalesce(ended_at, excluded.ended_at), state = excluded.state";
    connection.prepare_cached(upsert)?.execute(listing)?;

    let mut stored = connection
        .prepare_cached("SELECT player, status FROM members WHERE room = ? ORDER BY player")?;
    let old: Vec<(String, i64)> =
        stored.query_map([room], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let new = members(state);
    if old
        .iter()
        .map(|(player, status)| (&**player, *status))
        .eq(new.iter().map(|&player| (player, status)))
    {
        return Ok(());
    }
    connection.prepare_cached("DELETE FROM members WHERE room = ?")?.execute([room])?;
    for (player, status) in old {
        *tally.entry(player).or_default() -= i64::from(status < number_of(RoomStatus::Finished));
    }
    for player in new {
        connection
            .prepare_cached("INSERT INTO members VALUES (?, ?, ?, ?)")?
            .execute((room, player, game, status))?;
        *tally.entry(player.into()).or_default() += i64::from(!is_over);
    }
    Ok(())
}

/// The counts from which tallies go on.
pub(super) fn open_rooms(connection: &Connection) -> Result<HashMap<String, u64>, StoreError> {
    let mut count = connection
        .prepare("SELECT player, count(*) FROM members WHERE status < ? GROUP BY player")?;
    let counts = count.query_map([number_of(RoomStatus::Finished)], |row| {
        Ok((row.get(0)?, row.get::<_, u32>(1)?.into()))
    })?;
    Ok(counts.collect::<Result<_, _>>()?)
}

impl Journal {
    /// Each status is one range of an index, so the cost does not grow with the rooms stored.
    pub fn list(&self, query: &Query) -> Result<Listing, StoreError> {
        let source = match (&query.member, query.game) {
            (Some(_), _) => "members WHERE player = ?1 AND (?2 IS NULL OR game = ?2)",
            (None, Some(_)) => "listings WHERE NOT private AND game = ?2",
            (None, None) => "listings WHERE NOT private",
        };
        let sql = format!(
            "SELECT room FROM {source} AND status = ?3 AND room < ?4 ORDER BY room DESC LIMIT ?5"
        );
        let (mut find, mut numbers) = (self.connection.prepare_cached(&sql)?, Vec::<i64>::new());
        for status in STATUSES
            .into_iter()
            .filter(|&status| query.status.is_none_or(|wanted| wanted == status))
        {
            let terms = (
                &query.member,
                query.game,
                number_of(status),
                query.before,
                query.limit as i64 + 1,
            );
            numbers
                .extend(find.query_map(terms, |row| row.get(0))?.collect::<Result<Vec<i64>, _>>()?);
        }
        numbers.sort_by_key(|&number| Reverse(number));

        let mut read =
            self.connection.prepare_cached("SELECT state FROM listings WHERE room = ?")?;
        let (mut rooms, mut bytes) = (Vec::new(), 0);
        for number in &numbers {
            if rooms.len() == query.limit || bytes > MOST_PAGE_BYTES {
                return Ok(Listing { next: Some(number + 1), rooms });
            }
            let state: Vec<u8> = read.query_row([number], |row| row.get(0))?;
            bytes += state.len();
            rooms.push(serde_json::from_slice(&state)?);
        }
        Ok(Listing { rooms, next: None })
    }
}
