//! The rooms' logs.
//!
//! An append writes only its event. Where each busy room's log ends is kept in memory and written
//! out now and then; after a crash it is found again in the events since.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::index::Tally;
use super::{Append, StoreError, index, ratings};
use crate::engine::room::Millis;

/// The `due` of a room that a running server holds.
const ATTENDED: Millis = -1;
/// The most rooms that one sweep loads, or one purge deletes.
const MOST_AT_ONCE: u32 = 500;

#[derive(Clone, Copy)]
struct Head {
    number: i64,
    event: i64,
    length: i64,
    due: Option<Millis>,
}

pub(crate) struct Journal {
    pub(super) connection: Connection,
    /// Those that the `rooms` table may be behind on.
    heads: HashMap<Uuid, Head>,
    last_event: i64,
    /// Whether those two may be ahead of the database, after a transaction that failed.
    is_in_doubt: bool,
}

impl Journal {
    pub(super) fn new(connection: Connection) -> Result<Self, StoreError> {
        // Whoever was in a room when the last server stopped has left it.
        connection.execute("UPDATE rooms SET due = 0 WHERE due = ?", [ATTENDED])?;
        Ok(Self { connection, heads: HashMap::new(), last_event: 0, is_in_doubt: true })
    }

    pub(super) fn transaction<T>(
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
    pub(super) fn recover(&mut self) -> Result<(), StoreError> {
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

    /// False, with nothing written, if the log is not as long as the append expects.
    pub(super) fn append(
        &mut self,
        append: &Append,
        now: Millis,
        tally: &mut Tally,
    ) -> Result<bool, StoreError> {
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
        if let Some(state) = &append.state {
            index::write(connection, head.number, state, now, tally)?;
            append
                .places
                .iter()
                .try_for_each(|places| ratings::apply(connection, &state.spec.game, places))?;
        }
        self.heads
            .insert(append.room, Head { event: self.last_event, length: seq + 1, due, ..head });
        append.successor.as_ref().map_or(Ok(true), |successor| self.append(successor, now, tally))
    }

    fn set_due(&self, number: i64, due: Option<Millis>) -> Result<(), StoreError> {
        let mut update =
            self.connection.prepare_cached("UPDATE rooms SET due = ? WHERE number = ?")?;
        Ok(update.execute((due, number)).map(drop)?)
    }

    /// Writes the heads out, which bounds both their memory and the next start's work.
    pub(super) fn settle(&mut self) -> Result<(), StoreError> {
        let mut update = self
            .connection
            .prepare_cached("UPDATE rooms SET head = ?, length = ? WHERE number = ?")?;
        for head in std::mem::take(&mut self.heads).into_values() {
            update.execute((head.event, head.length, head.number))?;
        }
        Ok(self.connection.execute("UPDATE server SET settled = ?", [self.last_event]).map(drop)?)
    }

    /// Deletes some of the rooms that ended before `time`. It must follow [`Self::settle`].
    pub(super) fn purge(&mut self, time: Millis) -> Result<(), StoreError> {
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

    /// A room's entries, oldest first. There are none if there is no such room.
    pub fn entries(&mut self, room: Uuid) -> Result<Vec<Vec<u8>>, StoreError> {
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
        entries.reverse();
        Ok(entries)
    }

    /// Some of the rooms in which a timer has run out.
    pub fn due(&self, now: Millis) -> Result<Vec<Uuid>, StoreError> {
        let mut due = self.connection.prepare_cached(
            "SELECT id FROM rooms WHERE due BETWEEN 0 AND ? ORDER BY due LIMIT ?",
        )?;
        let ids = due.query_map((now, MOST_AT_ONCE), |row| row.get(0).map(Uuid::from_bytes))?;
        Ok(ids.collect::<Result<_, _>>()?)
    }

    /// Sets when a room is due, unless its log has grown past the event `seq` meanwhile.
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
