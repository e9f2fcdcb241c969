//! What is kept about players: their ratings, and their sanctions.

use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::{Journal, database};
use crate::engine::room::ERASED_NAME;
use crate::protocol::{LeaderboardRow, Player, RatingChange};
use crate::store::ratings::{self, Rerated, Standing};
use crate::store::{Sanction, Sanctions, StoreError, now};

pub(super) fn standing(
    connection: &Connection,
    game: &str,
    player: &str,
) -> Result<Standing, StoreError> {
    let mut read = connection.prepare_cached(
        "SELECT rating, deviation, volatility, games FROM ratings WHERE game = ? AND player = ?",
    )?;
    let found = read.query_row((game, player), |row| row.try_into()).optional()?;
    Ok(found.unwrap_or_else(ratings::unrated))
}

/// Runs in the transaction that stores the game's end, and so exactly once.
pub(super) fn rate(
    connection: &Connection,
    game: &str,
    places: &[(Player, usize)],
) -> Result<Vec<RatingChange>, StoreError> {
    let standings = places.iter().map(|(player, _)| standing(connection, game, &player.id));
    let (rows, changes) = ratings::rerate(places, &standings.collect::<Result<Vec<_>, _>>()?);
    let mut write =
        connection.prepare_cached("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
    for Rerated { player: Player { id, name, bot }, rating, deviation, volatility, games } in rows {
        write.execute((game, id, name, bot, rating, deviation, volatility, games))?;
    }
    Ok(changes)
}

impl Journal {
    pub fn leaderboard(&self, game: &str, limit: i64) -> Result<Vec<LeaderboardRow>, StoreError> {
        let mut best = self.connection.prepare_cached(
            "SELECT player, name, bot, rating, deviation, games FROM ratings
             WHERE game = ? ORDER BY rating DESC, player LIMIT ?",
        )?;
        let rows =
            best.query_map((game, limit), |row| row.try_into().map(ratings::leaderboard_row))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn unname(&self, player: &str) -> Result<Vec<Uuid>, StoreError> {
        self.connection
            .execute("UPDATE ratings SET name = ? WHERE player = ?", [ERASED_NAME, player])?;
        // An erasure ends with this call too.
        database::empty_log(&self.connection)?;
        let mut find = self.connection.prepare(
            "SELECT id FROM rooms WHERE number IN (
               SELECT room FROM members WHERE status IN (0, 1, 2, 3) AND player = ?1
               UNION SELECT room FROM mentions WHERE player = ?1)",
        )?;
        let rooms = find.query_map([player], |row| row.get(0).map(Uuid::from_bytes))?;
        Ok(rooms.collect::<Result<_, _>>()?)
    }

    pub fn sanction(&self, player: &str, change: Sanction) -> Result<(), StoreError> {
        self.connection.execute(
            "INSERT INTO sanctions VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET
             banned_until = coalesce(?2, banned_until), muted_until = coalesce(?3, muted_until)",
            (player, change.banned_until, change.muted_until),
        )?;
        Ok(())
    }

    pub fn sanctions(&self) -> Result<Sanctions, StoreError> {
        let mut read = self
            .connection
            .prepare("SELECT * FROM sanctions WHERE banned_until > ?1 OR muted_until > ?1")?;
        let rows = read.query_map([now()], |row| {
            let (player, banned_until, muted_until) = row.try_into()?;
            Ok((player, Sanction { banned_until, muted_until }))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}
