//! The lobby of a cluster: its lists, the changes to them, and the seeks.

use std::sync::Arc;

use tokio_postgres::Row;
use uuid::Uuid;

use super::Node;
use crate::store::listing::{MOST_PAGE_BYTES, MOST_SEEK_BYTES, STATUSES};
use crate::store::{Listing, Query, Scope, Seek, StoreError, Then, Tidings};

/// More changes than this at once are not told one by one.
const MOST_CHANGES: i64 = 10_000;

/// How far this node has told of the changes.
#[derive(Default)]
pub(super) struct Feed {
    told: i64,
    lease: Arc<()>,
}

impl Feed {
    fn is_followed(&self) -> bool {
        Arc::strong_count(&self.lease) > 1
    }
}

fn seek(row: &Row) -> Result<Arc<Seek>, StoreError> {
    let json: &[u8] = row.get("founding");
    let (id, terms, rating) = (row.get("id"), row.get("terms"), row.get("rating"));
    Ok(Arc::new(Seek {
        id,
        terms,
        rating,
        founding: serde_json::from_slice(json)?,
        bytes: json.len(),
    }))
}

impl Node {
    pub async fn list(self: Arc<Self>, query: Query, then: Then<Option<Listing>>) {
        let mut feed = if query.follows { Some(self.feed.lock().await) } else { None };
        let listing = self.attempt(async {
            let (mut listing, seen) = self.page(&query).await?;
            listing.seeks = self.listed_seeks(&query).await?;
            match &mut feed {
                Some(feed) => {
                    self.tell_changes(feed, seen).await?;
                    listing.lease = feed.lease.clone();
                }
                None => self.tell_changes(&mut *self.feed.lock().await, seen).await?,
            }
            Ok(listing)
        });
        let listing = listing.await;
        self.tell(Tidings::Done(Box::new(|| then(listing))));
    }

    /// With the number of the last change that it takes in.
    async fn page(&self, query: &Query) -> Result<(Listing, i64), StoreError> {
        let source = match (&query.scope, query.game) {
            (Scope::Member(_), _) => "members WHERE player = $1 AND game = coalesce($2, game)",
            (_, Some(_)) => "listings WHERE private = range.private AND game = $2",
            (_, None) => "listings WHERE private = range.private",
        };
        let sql = format!(
            "WITH given AS (SELECT $1::text, $2::text), found AS (
               SELECT room FROM unnest($3::bigint[], $4::boolean[]) AS range (status, private), LATERAL (
                 SELECT room FROM {source} AND status = range.status AND room < $5 ORDER BY room DESC LIMIT $6
               ) AS newest ORDER BY room DESC LIMIT $6
             ) SELECT last, room,
               CASE WHEN sum(length(state)) OVER (ORDER BY room DESC) - length(state) <= $7 THEN state END
             FROM counter LEFT JOIN (found JOIN listings USING (room)) ON true ORDER BY room DESC"
        );
        let (statuses, privacies): (Vec<_>, Vec<_>) = query.ranges().unzip();
        let (member, limit, bytes) =
            (query.member(), query.limit as i64 + 1, MOST_PAGE_BYTES as i64);
        let rows = self
            .reading
            .query(
                &sql,
                &[&member, &query.game, &statuses, &privacies, &query.before, &limit, &bytes],
            )
            .await?;
        let rooms = rows.iter().filter_map(|row| {
            Some((row.get::<_, Option<i64>>(1)?, || Ok(row.try_get::<_, &[u8]>(2)?)))
        });
        Ok((Listing::of(query, rooms)?, rows.first().map_or(0, |row| row.get(0))))
    }

    /// Tells the followers of any new changes.
    pub async fn feed_followers(&self) -> Result<(), StoreError> {
        let mut feed = self.feed.lock().await;
        if !feed.is_followed() {
            return Ok(());
        }
        let last = self.reading.query_one("SELECT last FROM counter", &[]).await?.get(0);
        self.tell_changes(&mut feed, last).await
    }

    async fn tell_changes(&self, feed: &mut Feed, last: i64) -> Result<(), StoreError> {
        if feed.is_followed() && last > feed.told {
            let sql = "SELECT previous, state FROM changes WHERE number > $1 AND number <= $2 ORDER BY number LIMIT $3";
            let rows = self.reading.query(sql, &[&feed.told, &last, &MOST_CHANGES]).await?;
            let listed = |row: &Row| {
                let state = Arc::new(serde_json::from_slice(row.get(1))?);
                Ok(Tidings::Listed(state, STATUSES[row.get::<_, i64>(0) as usize]))
            };
            _ = self.herald.send(match rows.len() as i64 == last - feed.told {
                true => rows.iter().map(listed).collect::<Result<_, StoreError>>()?,
                false => vec![Tidings::LobbyGap],
            });
        }
        feed.told = feed.told.max(last);
        Ok(())
    }

    async fn listed_seeks(&self, query: &Query) -> Result<Vec<Arc<Seek>>, StoreError> {
        let sql = "SELECT * FROM (
              SELECT *, sum(length(founding)) OVER (ORDER BY number) AS bytes FROM seeks
              WHERE room IS NULL AND game = coalesce($1, game) AND player = coalesce($2, player) AND (NOT private OR $3)
              ORDER BY number LIMIT $4
            ) AS open WHERE bytes <= $5 ORDER BY number";
        let sees_private = !matches!(query.scope, Scope::Public);
        let (member, limit, bytes) = (query.member(), query.limit as i64, MOST_SEEK_BYTES as i64);
        let rows =
            self.reading.query(sql, &[&query.game, &member, &sees_private, &limit, &bytes]).await?;
        rows.iter().map(seek).collect()
    }

    pub async fn seeks_on(&self, terms: &[u8]) -> Result<Vec<Arc<Seek>>, StoreError> {
        let sql = "SELECT * FROM seeks WHERE terms = $1 AND room IS NULL ORDER BY number";
        self.reading.query(sql, &[&terms]).await?.iter().map(seek).collect()
    }

    pub async fn put_seek(
        &self,
        Seek { id, terms, rating, founding, .. }: &Seek,
    ) -> Result<(), StoreError> {
        self.seeks.lock().insert(*id);
        let sql = "INSERT INTO seeks (id, node, terms, player, game, private, rating, founding)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
        let (player, game, json) =
            (&founding.creator.id, &founding.spec.game, serde_json::to_vec(founding)?);
        let private = founding.options.private;
        self.reading
            .query(sql, &[id, &self.id, terms, player, game, &private, rating, &json])
            .await
            .map(drop)
    }

    pub async fn drop_seek(&self, seek: Uuid) -> Result<Option<Uuid>, StoreError> {
        let dropped =
            self.reading.query("DELETE FROM seeks WHERE id = $1 RETURNING room", &[&seek]).await?;
        self.seeks.lock().remove(&seek);
        Ok(dropped.first().and_then(|row| row.get(0)))
    }

    /// Tells of this node's seeks that any node has matched.
    pub async fn tell_matches(&self) -> Result<(), StoreError> {
        if self.seeks.lock().is_empty() {
            return Ok(());
        }
        let sql = "SELECT id, room FROM seeks WHERE node = $1 AND room IS NOT NULL";
        for row in self.reading.query(sql, &[&self.id]).await? {
            self.tell(Tidings::Matched { seek: row.get(0), room: row.get(1) });
        }
        Ok(())
    }
}
