//! A node's heartbeat, by which it learns of outages, dead nodes and sanctions.

use std::time::Duration;

use tokio::time::Instant;

use super::Node;
use crate::engine::room::Millis;
use crate::store::uptime::{self, LONGEST_GAP, OUTAGES_REMEMBERED};
use crate::store::{StoreError, Tidings, now};

const BEAT: Duration = Duration::from_secs(1);
/// How soon a node tries again while the database is away.
const RETRY: Duration = Duration::from_millis(200);
/// A node is dropped once the others have gone on without it for this long.
const LAPSE: Millis = 2000;

pub(super) struct Heart {
    pub next_beat: Instant,
    failing_since: Option<Millis>,
    /// The store's counts of lapses and of changes to the sanctions, as last seen.
    seen: Option<(i64, i64)>,
    /// Until the rooms have been told.
    was_dropped: bool,
}

impl Heart {
    pub async fn start(node: &Node) -> Result<Self, StoreError> {
        let mut heart =
            Self { next_beat: Instant::now(), failing_since: None, seen: None, was_dropped: false };
        heart.try_beat(node).await.map(|()| heart)
    }

    pub async fn beat(&mut self, node: &Node) {
        if let Err(error) = self.try_beat(node).await {
            self.fail(node, &error);
        }
    }

    pub fn fail(&mut self, node: &Node, error: &StoreError) {
        node.facts.uptime.note_failure(error);
        self.failing_since.get_or_insert(now());
        self.next_beat = Instant::now() + RETRY;
    }

    async fn try_beat(&mut self, node: &Node) -> Result<(), StoreError> {
        let (database, uptime) = (&node.writing, &node.facts.uptime);
        let terms = (self.failing_since.unwrap_or(0), LONGEST_GAP, LAPSE);
        let beat = "SELECT * FROM beat($1, $2, $3, $4)";
        let beat = database.query_one(beat, &[&node.id, &terms.0, &terms.1, &terms.2]).await?;
        let (at, (lapses, sanctions)) = (beat.get(0), (beat.get(2), beat.get(3)));
        self.was_dropped |= beat.get::<_, bool>(1);

        let asked_at = now();
        uptime::synchronise(asked_at, database.query_one("SELECT millis()", &[]).await?.get(0));
        let outages =
            "SELECT began, ended FROM outages WHERE ended > $1 ORDER BY ended DESC LIMIT $2";
        let outages =
            database.query(outages, &[&uptime.latest_outage_end(), &OUTAGES_REMEMBERED]).await?;
        outages.iter().rev().for_each(|outage| uptime.note_outage((outage.get(0), outage.get(1))));
        if self.seen.is_none_or(|(_, known)| known != sanctions) {
            node.tell_sanctions().await?;
        }
        let crowded = Vec::from_iter(node.facts.open_rooms.lock().keys().cloned());
        node.count_open_rooms(crowded).await?;

        uptime.note_commit(at);
        if self.failing_since.take().is_some() {
            tracing::info!("the store works again");
        }
        let is_own = std::mem::take(&mut self.was_dropped);
        if self
            .seen
            .replace((lapses, sanctions))
            .is_some_and(|(known, _)| is_own || known != lapses)
        {
            node.tell(Tidings::Lapsed { is_own });
        }
        self.next_beat = Instant::now() + BEAT;
        Ok(())
    }

    /// Has the next heartbeat of any other node drop this one.
    pub async fn stop(node: &Node) {
        let stop = "UPDATE nodes SET heartbeat = 0 WHERE id = $1";
        node.attempt(node.writing.query(stop, &[&node.id])).await;
    }
}
