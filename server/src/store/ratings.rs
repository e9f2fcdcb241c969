//! Each player's rating at each game.

use rusqlite::{Connection, OptionalExtension};

use super::{Journal, StoreError};
use crate::engine::room::rating::{self, Rating};
use crate::protocol::{LeaderboardRow, Number, Player};

fn read(connection: &Connection, game: &str, player: &Player) -> Result<Rating, StoreError> {
    let sql = "SELECT rating, deviation, volatility FROM ratings WHERE game = ? AND player = ?";
    let found = connection
        .prepare_cached(sql)?
        .query_row((game, &player.id), |row| row.try_into())
        .optional()?;
    Ok(found
        .map(|(rating, deviation, volatility)| Rating { rating, deviation, volatility })
        .unwrap_or_default())
}

/// Runs in the transaction that stores the game's end, and so exactly once.
pub(super) fn apply(
    connection: &Connection,
    game: &str,
    places: &[(Player, usize)],
) -> Result<(), StoreError> {
    let seats =
        places.iter().map(|(player, place)| Ok((player, *place, read(connection, game, player)?)));
    let mut write = connection.prepare_cached(
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 1) ON CONFLICT DO UPDATE SET
         name = ?3, bot = ?4, rating = ?5, deviation = ?6, volatility = ?7, games = games + 1",
    )?;
    for (player, new) in rating::after_game(&seats.collect::<Result<Vec<_>, StoreError>>()?) {
        write.execute((
            game,
            &player.id,
            &player.name,
            player.bot,
            new.rating,
            new.deviation,
            new.volatility,
        ))?;
    }
    Ok(())
}

impl Journal {
    pub fn rating(&self, game: &str, player: &Player) -> Result<f64, StoreError> {
        Ok(read(&self.connection, game, player)?.rating)
    }

    pub fn leaderboard(&self, game: &str, limit: i64) -> Result<Vec<LeaderboardRow>, StoreError> {
        let mut best = self.connection.prepare_cached(
            "SELECT player, name, bot, rating, deviation, games FROM ratings
             WHERE game = ? ORDER BY rating DESC LIMIT ?",
        )?;
        let rows = best.query_map((game, limit), |row| {
            let (id, name, bot, rating, deviation, games): (_, _, _, _, _, u32) = row.try_into()?;
            let (rating, deviation) = (Number::new(rating), Number::new(deviation));
            Ok(LeaderboardRow {
                player: Player { id, name, bot },
                rating,
                deviation,
                games: games as usize,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}
