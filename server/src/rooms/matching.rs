//! Makes rooms for the seeks that can meet. In a cluster any node may, and each seek is met once.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::draw_secrets;
use super::publishing::latest_append;
use crate::engine::endpoint::Urgency;
use crate::engine::rng::Rng;
use crate::engine::room::Room;
use crate::engine::worker::Worker;
use crate::protocol::RoomStatus;
use crate::store::{Append, Seek, Stored, now};
use crate::{Host, pool};

/// Seeks gather for this long, since ratings can only be compared among several.
const GATHERING: Duration = Duration::from_millis(200);

/// Has the seeks on these terms matched soon.
pub(super) fn schedule(host: &Arc<Host>, terms: Vec<u8>) {
    if !host.rooms.unmatched_terms.lock().insert(terms.clone()) {
        return;
    }
    let host = host.clone();
    tokio::spawn(async move {
        tokio::time::sleep(GATHERING).await;
        host.rooms.unmatched_terms.lock().remove(&terms);
        if match_all(&host, terms.clone()).await.is_none() {
            schedule(&host, terms);
        }
    });
}

/// `None` if the store failed, or one of the seeks went meanwhile.
async fn match_all(host: &Arc<Host>, terms: Vec<u8>) -> Option<()> {
    let seeks = host.store.seeks(terms).await?;
    let seated = parties(&seeks).into_iter().map(|party| seat(host, party));
    futures_util::future::join_all(seated).await.into_iter().collect()
}

/// Serves the longest waiting first, each with the other players whose ratings are nearest.
fn parties(seeks: &[Arc<Seek>]) -> Vec<Vec<&Seek>> {
    let (mut parties, mut waiting) = (Vec::new(), Vec::from_iter(seeks.iter().map(Arc::as_ref)));
    while let Some(&first) = waiting.first() {
        let (mut party, mut players) = (vec![first], HashSet::from([&first.founding.creator.id]));
        let gap = |seek: &Seek| (seek.rating - first.rating).abs();
        while party.len() < first.founding.person_seats().count() {
            let others = waiting.iter().filter(|seek| !players.contains(&seek.founding.creator.id));
            // Too few players are left, for this seek and so for all the rest.
            let Some(&nearest) = others.min_by(|a, b| gap(a).total_cmp(&gap(b))) else {
                return parties;
            };
            players.insert(&nearest.founding.creator.id);
            party.push(nearest);
        }
        waiting.retain(|seek| party.iter().all(|met| met.id != seek.id));
        parties.push(party);
    }
    parties
}

async fn seat(host: &Arc<Host>, party: Vec<&Seek>) -> Option<()> {
    let mut founding = Box::new(party[0].founding.clone());
    let mut seats: Vec<_> = founding.person_seats().collect();
    Rng::keyed(draw_secrets().seed.get(), 0).shuffle(&mut seats);
    for (seat, seek) in seats.into_iter().zip(&party) {
        founding.players[seat] = Some(seek.founding.creator.clone());
    }
    let (id, registry) = (Uuid::new_v4(), host.registry);
    let found = move |worker: &mut Worker| {
        Room::found(registry, id.to_string(), founding.clone(), now(), worker)
    };
    let room =
        pool::attempt(host, None, Urgency::Live, CancellationToken::new(), found).await.ok()?;
    let (seeks, (sender, stored)) =
        (party.iter().map(|seek| seek.id).collect(), oneshot::channel());
    let append = Append { seeks, ..latest_append(host, id, &room, (RoomStatus::Waiting, 0)) };
    host.store.append(append, Box::new(|stored| _ = sender.send(stored)));
    (stored.await == Ok(Stored::Yes)).then_some(())
}
