//! The statements about one room or one player.

use std::collections::HashMap;

use tokio_postgres::Row;
use uuid::Uuid;

use super::{Node, Roll};
use crate::engine::room::{ERASED_NAME, Millis};
use crate::protocol::LeaderboardRow;
use crate::store::ratings::{self, Standing};
use crate::store::{Ended, MOST_AT_ONCE, Sanction, StoreError, Tidings, now};

/// How long a node has to deal with a room that is due, before another may try.
const CLAIM: Millis = 2000;

impl Node {
    pub async fn entries(&self, room: Uuid, first: usize) -> Result<Vec<Vec<u8>>, StoreError> {
        let sql = "SELECT entry FROM events
            WHERE room = (SELECT number FROM rooms WHERE id = $1) AND seq >= $2 ORDER BY seq";
        let rows = self.reading.query(sql, &[&room, &(first as i64)]).await?;
        Ok(rows.iter().map(|row| row.get(0)).collect())
    }

    /// A room that a player is in needs no sweeper, since that player's node holds it.
    pub async fn claim_due(&self) -> Result<Vec<Uuid>, StoreError> {
        let sql = "WITH claimed AS (
              UPDATE rooms SET due = CASE WHEN NOT EXISTS (SELECT FROM presence WHERE room = id) THEN $2::bigint END
              WHERE number = ANY(ARRAY(
                SELECT number FROM rooms WHERE due <= $1 ORDER BY due LIMIT $3 FOR UPDATE SKIP LOCKED))
              RETURNING id, due
            ) SELECT id FROM claimed WHERE due IS NOT NULL";
        let rows = self.reading.query(sql, &[&now(), &(now() + CLAIM), &MOST_AT_ONCE]).await?;
        Ok(rows.iter().map(|row| row.get(0)).collect())
    }

    pub async fn reschedule(
        &self,
        room: Uuid,
        seq: usize,
        due: Option<Millis>,
    ) -> Result<(), StoreError> {
        let sql = "UPDATE rooms SET due = $3 WHERE id = $1 AND length - 1 <= $2";
        let seq = i64::try_from(seq).unwrap_or(i64::MAX);
        self.reading.query(sql, &[&room, &seq, &due]).await.map(drop)
    }

    pub async fn rolls(&self, rooms: Vec<Uuid>) -> Result<HashMap<Uuid, Roll>, StoreError> {
        if rooms.is_empty() {
            return Ok(HashMap::new());
        }
        let sql = "SELECT asked,
              (SELECT coalesce(bit_or(seats), 0) FROM presence WHERE room = asked AND node <> $2),
              coalesce((SELECT length FROM rooms WHERE id = asked), 0)
            FROM unnest($1::uuid[]) AS asked";
        let roll = |row: &Row| {
            let (seats, length): (i64, i64) = (row.get(1), row.get(2));
            (row.get(0), Roll { seats: seats as u64, length: length as usize })
        };
        Ok(self.writing.query(sql, &[&rooms, &self.id]).await?.iter().map(roll).collect())
    }

    /// Finds those who are at the limit as a node starts.
    pub async fn find_crowded(&self) -> Result<(), StoreError> {
        let sql =
            "SELECT player FROM members WHERE status < 2 GROUP BY player HAVING count(*) >= $1";
        let rows = self.reading.query(sql, &[&(self.limits.player_rooms as i64)]).await?;
        self.count_open_rooms(rows.iter().map(|row| row.get(0)).collect()).await
    }

    /// Keeps the counts of just those players who are at the limit.
    pub async fn count_open_rooms(&self, players: Vec<String>) -> Result<(), StoreError> {
        if players.is_empty() {
            return Ok(());
        }
        let sql = "SELECT asked, (SELECT count(*) FROM members WHERE player = asked AND status < 2)
            FROM unnest($1::text[]) AS asked";
        let rows = self.writing.query(sql, &[&players]).await?;
        let mut open_rooms = self.facts.open_rooms.lock();
        open_rooms.extend(rows.iter().map(|row| (row.get(0), row.get::<_, i64>(1) as u64)));
        open_rooms.retain(|_, count| *count >= self.limits.player_rooms);
        Ok(())
    }

    /// One for each pair of a game and a player's id.
    pub async fn standings(&self, asked: &[(&str, &str)]) -> Result<Vec<Standing>, StoreError> {
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let (games, players): (Vec<&str>, Vec<&str>) = asked.iter().copied().unzip();
        let sql = "SELECT rating, deviation, volatility, games
            FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (game, player, place)
            LEFT JOIN ratings USING (game, player) ORDER BY place";
        let standing = |row: &Row| match row.get(0) {
            Some(rating) => (rating, row.get(1), row.get(2), row.get(3)),
            None => ratings::unrated(),
        };
        Ok(self.reading.query(sql, &[&games, &players]).await?.iter().map(standing).collect())
    }

    pub async fn leaderboard(
        &self,
        game: &str,
        limit: i64,
    ) -> Result<Vec<LeaderboardRow>, StoreError> {
        let sql = "SELECT player, name, bot, rating, deviation, games FROM ratings
            WHERE game = $1 ORDER BY rating DESC, player COLLATE \"C\" LIMIT $2";
        let row = |row: &Row| {
            ratings::leaderboard_row((
                row.get(0),
                row.get(1),
                row.get(2),
                row.get(3),
                row.get(4),
                row.get(5),
            ))
        };
        Ok(self.reading.query(sql, &[&game, &limit]).await?.iter().map(row).collect())
    }

    pub async fn results(&self, after: i64, limit: i64) -> Result<Vec<Ended>, StoreError> {
        let sql = "SELECT result, (SELECT id FROM rooms WHERE number = room), ended_at, ratings
            FROM listings WHERE result > $1 ORDER BY result LIMIT $2";
        let ended = |row: &Row| {
            let ratings = serde_json::from_str(row.get(3))?;
            Ok(Ended { cursor: row.get(0), room: row.get(1), at: row.get(2), ratings })
        };
        self.reading.query(sql, &[&after, &limit]).await?.iter().map(ended).collect()
    }

    pub async fn unname(&self, player: &str) -> Result<Vec<Uuid>, StoreError> {
        let sql = "WITH renamed AS (UPDATE ratings SET name = $2 WHERE player = $1)
            SELECT id FROM rooms WHERE number IN (
              SELECT room FROM members WHERE player = $1 UNION SELECT room FROM mentions WHERE player = $1)";
        let rows = self.reading.query(sql, &[&player, &ERASED_NAME]).await?;
        Ok(rows.iter().map(|row| row.get(0)).collect())
    }

    pub async fn sanction(&self, player: &str, change: Sanction) -> Result<(), StoreError> {
        let sql = "WITH counted AS (UPDATE server SET sanctions = sanctions + 1)
            INSERT INTO sanctions VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE SET
              banned_until = coalesce($2, sanctions.banned_until), muted_until = coalesce($3, sanctions.muted_until)";
        self.reading.query(sql, &[&player, &change.banned_until, &change.muted_until]).await?;
        self.tell_sanctions().await
    }

    pub async fn tell_sanctions(&self) -> Result<(), StoreError> {
        let _turn = self.sanctions.lock().await;
        let sql = "SELECT * FROM sanctions WHERE banned_until > $1 OR muted_until > $1";
        let sanction = |row: &Row| {
            (row.get(0), Sanction { banned_until: row.get(1), muted_until: row.get(2) })
        };
        let rows = self.reading.query(sql, &[&now()]).await?;
        self.tell(Tidings::Sanctions(rows.iter().map(sanction).collect()));
        Ok(())
    }
}
