//! The rooms' logs.
//!
//! An append writes only its event. Where each busy room's log ends is kept in memory and written
//! out now and then; after a crash it is found again in the events since.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::index::{self, Tally};
use super::players;
use crate::engine::room::Millis;
use crate::store::{Append, MOST_AT_ONCE, Seek, StoreError, Tidings};

/// The `due` of a room that a running server holds.
const ATTENDED: Millis = -1;

#[derive(Clone, Copy)]
struct Head {
    number: i64,
    event: i64,
    length: i64,
    due: Option<Millis>,
}

pub(super) struct Journal {
    pub connection: Connection,
    /// Oldest first. They end with their connections, and so are not written down.
    pub seeks: Vec<Arc<Seek>>,
    /// Those that the `rooms` table may be behind on.
    heads: HashMap<Uuid, Head>,
    last_event: i64,
    /// Whether those two may be ahead of the database, after a transaction that failed.
    is_in_doubt: bool,
}

impl Journal {
    pub fn new(connection: Connection) -> Result<Self, StoreError> {
        // Whoever was in a room when the last server stopped has left it.
        connection.execute("UPDATE rooms SET due = 0 WHERE due = ?", [ATTENDED])?;
        Ok(Self {
            connection,
            seeks: Vec::new(),
            heads: HashMap::new(),
            last_event: 0,
            is_in_doubt: true,
        })
    }

    pub fn transaction<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.recover()?;
        self.run("BEGIN IMMEDIATE")?;
        let done = work(self).and_then(|done| self.run("COMMIT").map(|()| done));
        self.is_in_doubt = done.is_err();
        done
    }

    fn run(&self, sql: &str) -> Result<(), StoreError> {
        Ok(self.connection.prepare_cached(sql)?.execute([]).map(drop)?)
    }

    /// Makes memory agree with the database. It comes before any use of the heads.
    pub fn recover(&mut self) -> Result<(), StoreError> {
        if !self.is_in_doubt {
            return Ok(());
        }
        if !self.connection.is_autocommit() {
            self.run("ROLLBACK")?;
        }
        let mut unsettled = self.connection.prepare(
            "SELECT rooms.id, number, max(events.id), max(seq) + 1, due
             FROM events CROSS JOIN rooms ON number = room
             WHERE events.id > (SELECT settled FROM server) GROUP BY room",
        )?;
        let heads = unsettled.query_map([], |row| {
            let (id, number, event, length, due) = row.try_into()?;
            Ok((Uuid::from_bytes(id), Head { number, event, length, due }))
        })?;
        self.heads = heads.collect::<Result<_, _>>()?;
        let settled =
            self.connection.query_row("SELECT settled FROM server", [], |row| row.get(0))?;
        self.last_event = self.heads.values().map(|head| head.event).max().unwrap_or(settled);
        self.is_in_doubt = false;
        Ok(())
    }

    fn head(&self, room: Uuid) -> Result<Option<Head>, StoreError> {
        if let Some(&head) = self.heads.get(&room) {
            return Ok(Some(head));
        }
        let mut find = self
            .connection
            .prepare_cached("SELECT number, head, length, due FROM rooms WHERE id = ?")?;
        let found = find.query_row([room.as_bytes()], |row| row.try_into()).optional()?;
        Ok(found.map(|(number, event, length, due)| Head { number, event, length, due }))
    }

    /// False, with nothing written, if the log is not as long as the append expects or one of its
    /// seeks is gone. `tidings` has those of the transaction so far.
    pub fn append(
        &mut self,
        append: &Append,
        now: Millis,
        (tally, tidings): (&mut Tally, &mut Vec<Tidings>),
    ) -> Result<bool, StoreError> {
        let is_open = |id: &Uuid| {
            let takes_it =
                |told: &Tidings| matches!(told, Tidings::Matched { seek, .. } if seek == id);
            self.seeks.iter().any(|seek| seek.id == *id) && !tidings.iter().any(takes_it)
        };
        if append.lineage.is_broken() || !append.seeks.iter().all(is_open) {
            return Ok(false);
        }
        let (due, seq) =
            (if append.is_attended { Some(ATTENDED) } else { append.due }, append.seq as i64);
        let connection = &self.connection;
        let head = match self.head(append.room)? {
            Some(head) if head.length == seq => head,
            None if seq == 0 => {
                let mut insert =
                    connection.prepare_cached("INSERT INTO rooms VALUES (NULL, ?, 0, 0, ?)")?;
                Head {
                    number: insert.insert((append.room.as_bytes(), due))?,
                    event: 0,
                    length: 0,
                    due,
                }
            }
            _ => return Ok(false),
        };
        self.last_event += 1;
        let event = (self.last_event, head.number, seq, head.event, &append.entry);
        connection.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?)")?.execute(event)?;
        if due != head.due {
            self.set_due(head.number, due)?;
        }
        if let Some((state, previous)) = &append.state {
            let rate = || {
                players::rate(
                    connection,
                    &state.spec.game,
                    append.places.as_deref().unwrap_or_default(),
                )
            };
            let result = append
                .is_finish()
                .then(rate)
                .transpose()?
                .map(|ratings| (self.last_event, ratings));
            index::write(connection, (head.number, state), result, now, tally)?;
            tidings.push(Tidings::Listed(state.clone(), *previous));
        }
        if let Some(player) = &append.mention {
            connection
                .prepare_cached("INSERT OR IGNORE INTO mentions VALUES (?, ?)")?
                .execute((head.number, player))?;
        }
        self.rewrite(head, &append.rewritten)?;
        tidings
            .extend(append.seeks.iter().map(|&seek| Tidings::Matched { seek, room: append.room }));
        self.heads
            .insert(append.room, Head { event: self.last_event, length: seq + 1, due, ..head });
        append
            .successor
            .as_ref()
            .map_or(Ok(true), |successor| self.append(successor, now, (tally, tidings)))
    }

    /// Replaces entries, given oldest first, in the log that ends at `head`.
    fn rewrite(&self, head: Head, entries: &[(usize, Vec<u8>)]) -> Result<(), StoreError> {
        let (mut event, mut seq) = (head.event, head.length - 1);
        for (wanted, entry) in entries.iter().rev() {
            while seq > *wanted as i64 {
                let mut back =
                    self.connection.prepare_cached("SELECT previous FROM events WHERE id = ?")?;
                (event, seq) = (back.query_row([event], |row| row.get(0))?, seq - 1);
            }
            self.connection
                .prepare_cached("UPDATE events SET entry = ? WHERE id = ?")?
                .execute((entry, event))?;
        }
        Ok(())
    }

    fn set_due(&self, number: i64, due: Option<Millis>) -> Result<(), StoreError> {
        let mut update =
            self.connection.prepare_cached("UPDATE rooms SET due = ? WHERE number = ?")?;
        Ok(update.execute((due, number)).map(drop)?)
    }

    /// Writes the heads out, which bounds both their memory and the next start's work.
    pub fn settle(&mut self) -> Result<(), StoreError> {
        let mut update = self
            .connection
            .prepare_cached("UPDATE rooms SET head = ?, length = ? WHERE number = ?")?;
        for head in std::mem::take(&mut self.heads).into_values() {
            update.execute((head.event, head.length, head.number))?;
        }
        Ok(self.connection.execute("UPDATE server SET settled = ?", [self.last_event]).map(drop)?)
    }

    /// Deletes some of the rooms that ended before `time`. It must follow [`Self::settle`].
    pub fn purge(&mut self, time: Millis) -> Result<(), StoreError> {
        let mut ended = self
            .connection
            .prepare_cached("SELECT room FROM listings WHERE ended_at < ? LIMIT ?")?;
        let numbers: Vec<i64> =
            ended.query_map((time, MOST_AT_ONCE), |row| row.get(0))?.collect::<Result<_, _>>()?;
        let deletions = [
            "WITH RECURSIVE chain (id) AS (
               SELECT head FROM rooms WHERE number = ?1
               UNION ALL SELECT previous FROM chain JOIN events USING (id)
             ) DELETE FROM events WHERE id IN chain",
            "DELETE FROM members WHERE room = ?",
            "DELETE FROM mentions WHERE room = ?",
            "DELETE FROM listings WHERE room = ?",
            "DELETE FROM rooms WHERE number = ?",
        ];
        for number in numbers {
            for sql in deletions {
                self.connection.prepare_cached(sql)?.execute([number])?;
            }
        }
        Ok(())
    }

    pub fn entries(&mut self, room: Uuid, first: usize) -> Result<Vec<Vec<u8>>, StoreError> {
        self.recover()?;
        let mut chain = self.connection.prepare_cached(
            "WITH RECURSIVE chain (previous, entry) AS (
               SELECT previous, entry FROM events WHERE id = ?
               UNION ALL SELECT events.previous, events.entry FROM chain JOIN events ON id = chain.previous
             ) SELECT entry FROM chain",
        )?;
        let last = self.head(room)?.map(|head| head.event);
        let mut entries: Vec<_> =
            chain.query_map([last], |row| row.get(0))?.collect::<Result<_, _>>()?;
        entries.truncate(entries.len().saturating_sub(first));
        entries.reverse();
        Ok(entries)
    }

    pub fn due(&self, now: Millis) -> Result<Vec<Uuid>, StoreError> {
        let mut due = self.connection.prepare_cached(
            "SELECT id FROM rooms WHERE due BETWEEN 0 AND ? ORDER BY due LIMIT ?",
        )?;
        let ids = due.query_map((now, MOST_AT_ONCE), |row| row.get(0).map(Uuid::from_bytes))?;
        Ok(ids.collect::<Result<_, _>>()?)
    }

    pub fn reschedule(
        &mut self,
        room: Uuid,
        seq: usize,
        due: Option<Millis>,
    ) -> Result<(), StoreError> {
        self.recover()?;
        let is_outdated = |head: &Head| head.due != due && head.length as usize - 1 <= seq;
        let Some(head) = self.head(room)?.filter(is_outdated) else { return Ok(()) };
        self.set_due(head.number, due)?;
        self.heads.insert(room, Head { due, ..head });
        Ok(())
    }
}
