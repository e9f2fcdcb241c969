//! The lobby's lists: each room's latest state, by game, by status and by member.

use std::cmp::Reverse;
use std::collections::HashMap;

use rusqlite::Connection;
use uuid::Uuid;

use super::Journal;
use crate::engine::room::Millis;
use crate::protocol::{RatingChange, RoomState, RoomStatus};
use crate::store::listing::{MOST_SEEK_BYTES, members, number_of};
use crate::store::{Ended, Listing, Query, Scope, StoreError};

/// By player id, a change in the count of unfinished rooms.
pub(super) type Tally = HashMap<String, i64>;

/// `result` has the cursor and the ratings of a game that has just finished.
pub(super) fn write(
    connection: &Connection,
    (room, state): (i64, &RoomState),
    result: Option<(i64, Vec<RatingChange>)>,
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
        result.as_ref().map(|(cursor, _)| cursor),
        result.as_ref().map(|(_, ratings)| serde_json::to_string(ratings)).transpose()?,
    );
    let upsert = "INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        status = excluded.status, ended_at = coalesce(ended_at, excluded.ended_at), state = excluded.state,
        result = coalesce(result, excluded.result), ratings = coalesce(ratings, excluded.ratings)";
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
    pub fn list(&self, query: &Query) -> Result<Listing, StoreError> {
        let source = match (&query.scope, query.game) {
            (Scope::Member(_), _) => "members WHERE player = ?1 AND (?2 IS NULL OR game = ?2)",
            (_, Some(_)) => "listings WHERE private = ?3 AND game = ?2",
            (_, None) => "listings WHERE private = ?3",
        };
        let sql = format!(
            "SELECT room FROM {source} AND status = ?4 AND room < ?5 ORDER BY room DESC LIMIT ?6"
        );
        let (mut find, mut numbers) = (self.connection.prepare_cached(&sql)?, Vec::<i64>::new());
        for (status, private) in query.ranges() {
            let terms =
                (query.member(), query.game, private, status, query.before, query.limit as i64 + 1);
            numbers
                .extend(find.query_map(terms, |row| row.get(0))?.collect::<Result<Vec<i64>, _>>()?);
        }
        numbers.sort_by_key(|&number| Reverse(number));
        let read = |number: i64| -> Result<Vec<u8>, StoreError> {
            let mut read =
                self.connection.prepare_cached("SELECT state FROM listings WHERE room = ?")?;
            Ok(read.query_row([number], |row| row.get(0))?)
        };
        let listing =
            Listing::of(query, numbers.into_iter().map(|number| (number, move || read(number))))?;
        let seeks = self.seeks.iter().filter(|seek| query.covers_seek(seek)).take(query.limit);
        let seeks = seeks.scan(0, |bytes, seek| {
            *bytes += seek.bytes;
            (*bytes <= MOST_SEEK_BYTES).then(|| seek.clone())
        });
        Ok(Listing { seeks: seeks.collect(), ..listing })
    }

    pub fn results(&self, after: i64, limit: i64) -> Result<Vec<Ended>, StoreError> {
        let mut read = self.connection.prepare_cached(
            "SELECT result, id, ended_at, ratings FROM listings CROSS JOIN rooms ON number = room
             WHERE result > ? ORDER BY result LIMIT ?",
        )?;
        let ended = |row: &rusqlite::Row| {
            let (cursor, id, at, ratings): (_, _, _, String) = row.try_into()?;
            Ok(Ended {
                cursor,
                room: Uuid::from_bytes(id),
                at,
                ratings: serde_json::from_str(&ratings)?,
            })
        };
        read.query_and_then((after, limit), ended)?.collect()
    }
}
