//! Keeps a node abreast of the others.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::task::AbortHandle;
use uuid::Uuid;

use super::{Bus, Node};
use crate::store::{MOST_AT_ONCE, News, StoreError, Tidings, now};

const ROUND: Duration = Duration::from_millis(200);
/// The bus may drop a message, so the logs' lengths are checked this often even while it works.
const ROUNDS_PER_CHECK: u64 = 10;
const ROUNDS_PER_TIDYING: u64 = 25;

/// A node's interest in a room.
pub(crate) struct Listening {
    node: Arc<Node>,
    room: Uuid,
    subscription: Option<AbortHandle>,
}

impl Listening {
    pub(super) fn new(node: &Arc<Node>, room: Uuid) -> Self {
        node.rooms.lock().insert(room);
        let subscribe = |bus: &Bus| {
            let node = node.clone();
            let hear = move |news| node.tell(Tidings::Heard(room, news));
            tokio::spawn(bus.follow(room, hear)).abort_handle()
        };
        Self { node: node.clone(), room, subscription: node.bus.as_ref().map(subscribe) }
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.node.rooms.lock().remove(&self.room);
        if let Some(subscription) = &self.subscription {
            subscription.abort();
        }
    }
}

impl Node {
    pub async fn watch(self: Arc<Self>) {
        for round in 1_u64.. {
            tokio::time::sleep(ROUND).await;
            self.attempt(self.feed_followers()).await;
            self.attempt(self.tell_matches()).await;
            if round % ROUNDS_PER_CHECK == 0 || !self.bus.as_ref().is_some_and(Bus::is_connected) {
                self.attempt(self.tell_lengths()).await;
            }
            if round % ROUNDS_PER_TIDYING == 0 {
                self.attempt(self.tidy()).await;
            }
        }
    }

    async fn tell_lengths(&self) -> Result<(), StoreError> {
        let rooms = Vec::from_iter(self.rooms.lock().iter().copied());
        if rooms.is_empty() {
            return Ok(());
        }
        let rows = self
            .reading
            .query("SELECT id, length FROM rooms WHERE id = ANY($1)", &[&rooms])
            .await?;
        let heard = rows.iter().map(|row| {
            let first = row.get::<_, i64>(1) as usize;
            Tidings::Heard(row.get(0), News { first, entries: VecDeque::new() })
        });
        _ = self.herald.send(heard.collect());
        Ok(())
    }

    pub async fn tidy(&self) -> Result<(), StoreError> {
        let sql = "SELECT tidy($1, $2), sum(pg_total_relation_size(oid))::bigint FROM pg_class
            WHERE relnamespace = 'grounded_decision'::regnamespace AND relkind = 'r'";
        let row =
            self.reading.query_one(sql, &[&self.options.kept_since(now()), &MOST_AT_ONCE]).await?;
        self.facts.is_full.store(row.get::<_, i64>(1) as u64 > self.limits.store, Relaxed);
        Ok(())
    }
}
