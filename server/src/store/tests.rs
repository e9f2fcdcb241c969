//! One suite, for both stores.

use grounded_decision_tests::Postgres;
use serde_json::json;
use tokio::sync::oneshot;

use super::*;
use crate::engine::games::REGISTRY;
use crate::engine::room::{Founding, Room, Secrets};
use crate::engine::worker::Worker;

/// A store, and all but the results that it has told.
struct Subject {
    store: Store,
    told: Arc<Mutex<Vec<Tidings>>>,
}

fn player(id: &str) -> Player {
    Player { id: id.into(), name: format!("name of {id}"), bot: false }
}

fn founding(game: &str, private: bool) -> Founding {
    let asked =
        serde_json::from_value(json!([{ "game": game, "you": true }, { "private": private }]));
    let secrets =
        Secrets { seed: Default::default(), salt: "s".into(), invites: Default::default() };
    Founding::new(REGISTRY, &Limits::default(), asked.unwrap(), player("g:maker"), secrets).unwrap()
}

fn event(room: Uuid, seq: usize, entry: &str) -> Append {
    Append { room, seq, entry: entry.into(), ..Append::default() }
}

fn listed(append: Append, (game, private): (&str, bool), status: RoomStatus) -> Append {
    let room = Room::found(
        REGISTRY,
        append.room.to_string(),
        founding(game, private).into(),
        0,
        &mut Worker::patient(),
    );
    Append {
        state: Some((
            RoomState { status, ..room.unwrap().state(0, 0) }.into(),
            RoomStatus::Waiting,
        )),
        ..append
    }
}

impl Subject {
    async fn open(place: Place) -> Self {
        let limits = Limits { player_rooms: 1, ..Limits::default() };
        let (store, mut batches) =
            Store::open(&StoreOptions { place, keep_days: None }, &limits).await.unwrap();
        let told = Arc::<Mutex<Vec<_>>>::default();
        let kept = told.clone();
        tokio::spawn(async move {
            while let Some(batch) = batches.recv().await {
                for tidings in batch {
                    if let Tidings::Done(then) = tidings {
                        then()
                    } else {
                        kept.lock().push(tidings)
                    }
                }
            }
        });
        Self { store, told }
    }

    /// Queues them all before it waits for any.
    async fn append(&self, appends: impl IntoIterator<Item = Append>) -> Vec<bool> {
        let queue = |append| {
            let (sender, stored) = oneshot::channel();
            self.store.append(append, Box::new(|stored| _ = sender.send(stored)));
            async { stored.await.unwrap() == Stored::Yes }
        };
        futures_util::future::join_all(Vec::from_iter(appends.into_iter().map(queue))).await
    }

    async fn log(&self, room: Uuid, first: usize) -> String {
        String::from_utf8(self.store.entries(room, first).await.unwrap().join(&b' ')).unwrap()
    }

    async fn list(&self, query: Query) -> Listing {
        let (sender, listing) = oneshot::channel();
        self.store.list(query, Box::new(|listing| _ = sender.send(listing)));
        listing.await.unwrap().unwrap()
    }
}

fn query(scope: Scope) -> Query {
    Query { game: None, status: None, scope, before: i64::MAX, limit: 50, follows: false }
}

async fn a_log_never_forks(it: &Subject) {
    let [room, next, other] = [(); 3].map(|()| Uuid::new_v4());
    assert_eq!(it.append([event(room, 1, "early")]).await, [false]);
    assert_eq!(it.append([event(room, 0, "a\0"), event(other, 0, "z")]).await, [true, true]);
    assert_eq!(it.append([event(room, 1, "b")]).await, [true]);
    let lineage = Lineage::default();
    let stale = |seq| Append { lineage: lineage.clone(), ..event(room, seq, "stale") };
    assert_eq!(it.append([stale(1), stale(2), event(other, 1, "y")]).await, [false, false, true]);
    assert_eq!(it.append([stale(2), event(other, 0, "again")]).await, [false, false]);
    let rematch =
        |seq| Append { successor: Some(event(next, 0, "n").into()), ..event(room, seq, "c") };
    assert_eq!(
        (it.append([rematch(1)]).await, it.log(next, 0).await),
        (vec![false], String::new())
    );
    assert_eq!((it.append([rematch(2)]).await, it.log(next, 0).await), (vec![true], "n".into()));
    assert_eq!(
        [it.log(room, 0).await, it.log(room, 2).await, it.log(room, 3).await],
        ["a\0 b c", "c", ""]
    );

    let rewritten = vec![(0, b"A".to_vec()), (2, b"C".to_vec())];
    it.append([Append { rewritten, mention: Some("g:heckler".into()), ..event(room, 3, "d") }])
        .await;
    assert_eq!(it.log(room, 0).await, "A b C d");
    assert_eq!(it.store.unname("g:heckler".into()).await.unwrap(), [room]);
}

async fn only_unattended_rooms_fall_due(it: &Subject) {
    let rooms = [(); 4].map(|()| Uuid::new_v4());
    let timers = [(1, false), (1, true), (now() + 600_000, false), (1, false)];
    let timed =
        |(&room, (due, is_attended))| Append { due: Some(due), is_attended, ..event(room, 0, "") };
    it.append(rooms.iter().zip(timers).map(timed)).await;
    it.append([event(rooms[3], 1, "")]).await;
    assert_eq!(it.store.due().await.unwrap(), rooms[..1]);
}

async fn lists_are_filtered_paged_and_followed(it: &Subject) {
    let follower = it.list(Query { follows: true, ..query(Scope::Public) }).await;
    let kinds = [("go", false), ("connect4", false), ("go", true), ("go", false)];
    let rooms = kinds.map(|_| Uuid::new_v4());
    for (room, kind) in rooms.into_iter().zip(kinds) {
        it.append([listed(event(room, 0, ""), kind, RoomStatus::Waiting)]).await;
    }
    assert_eq!(it.store.open_rooms(&player("g:maker")), 4);
    it.append([listed(event(rooms[0], 1, ""), kinds[0], RoomStatus::Aborted)]).await;
    assert_eq!(it.store.open_rooms(&player("g:maker")), 3);
    let place = |id: &str| rooms.iter().position(|room| room.to_string() == id).unwrap();
    let places =
        |listing: Listing| Vec::from_iter(listing.rooms.iter().map(|room| place(&room.id)));
    let first = it.list(Query { limit: 2, follows: true, ..query(Scope::Public) }).await;
    let changes = it
        .told
        .lock()
        .drain(..)
        .filter_map(|told| match told {
            Tidings::Listed(state, _) => Some(place(&state.id)),
            _ => None,
        })
        .collect::<Vec<_>>();
    assert_eq!((follower.rooms.len(), changes), (0, vec![0, 1, 2, 3, 0]));
    let second = it.list(Query { before: first.next.unwrap(), ..query(Scope::Public) }).await;
    assert_eq!((second.next, places(first), places(second)), (None, vec![3, 1], vec![0]));
    for (query, expected) in [
        (query(Scope::All), &[3, 2, 1, 0][..]),
        (Query { game: Some("go"), ..query(Scope::Public) }, &[3, 0]),
        (
            Query {
                game: Some("go"),
                status: Some(RoomStatus::Waiting),
                ..query(Scope::Member("g:maker".into()))
            },
            &[3, 2],
        ),
        (query(Scope::Member("g:other".into())), &[]),
    ] {
        assert_eq!(places(it.list(query).await), expected);
    }
}

async fn each_result_is_rated_once(it: &Subject) {
    let rooms = [(); 3].map(|()| Uuid::new_v4());
    let finish = |room| {
        let places = Some(vec![(player("g:winner"), 1), (player("g:loser"), 2)]);
        listed(Append { places, ..event(room, 1, "") }, ("go", false), RoomStatus::Finished)
    };
    it.append(rooms.map(|room| event(room, 0, ""))).await;
    assert_eq!(it.append(rooms.map(finish)).await, [true; 3]);
    assert_eq!(it.append([finish(rooms[0])]).await, [false]);
    let results = it.store.results(0, 10).await.unwrap();
    assert!(results.iter().map(|ended| ended.room).eq(rooms));
    // Glicko-2's figure for a first win between two new players.
    let winners = Vec::from_iter(results.iter().map(|ended| &ended.ratings[0]));
    assert_eq!((winners[0].before.get(), winners[0].after.get().round()), (1500.0, 1662.0));
    assert!(winners.windows(2).all(|pair| pair[0].after == pair[1].before));
    assert_eq!(it.store.results(results[0].cursor, 1).await.unwrap()[0].room, rooms[1]);
    it.store.unname("g:loser".into()).await.unwrap();
    let rows = it.store.leaderboard("go", 9).await.unwrap();
    assert!(
        rows.iter()
            .map(|row| (&*row.player.name, row.games))
            .eq([("name of g:winner", 3), ("Erased", 3)])
    );
    let rating = it.store.rating("go".into(), "g:winner".into()).await.unwrap();
    assert!((rating - winners[2].after.get()).abs() < 0.001);
}

async fn equal_ratings_are_in_the_order_of_their_ids(it: &Subject) {
    let (room, places) = (Uuid::new_v4(), Some(vec![(player("g:b"), 1), (player("g:a"), 1)]));
    let draw = Append { places, ..event(room, 1, "") };
    it.append([event(room, 0, ""), listed(draw, ("connect4", false), RoomStatus::Finished)]).await;
    let rows = it.store.leaderboard("connect4", 9).await.unwrap();
    assert!(rows.iter().map(|row| &row.player.id).eq(["g:a", "g:b"]));
}

async fn a_seek_is_met_once(it: &Subject) {
    let seek = |private| Seek {
        id: Uuid::new_v4(),
        terms: vec![1],
        rating: 1.0,
        founding: founding("go", private),
        bytes: 9,
    };
    let seeks = [false, true, false, false].map(seek).map(Arc::new);
    for seek in seeks.iter().chain(&seeks) {
        it.store.put_seek(seek.clone()).await.unwrap();
    }
    assert_eq!(it.list(query(Scope::Public)).await.seeks.len(), 3);
    assert_eq!(it.store.drop_seek(seeks[3].id).await, Some(None));
    let meet = |pair: [usize; 2]| Append {
        seeks: pair.map(|seek| seeks[seek].id).into(),
        ..event(Uuid::new_v4(), 0, "")
    };
    assert_eq!(
        it.append([[0, 3], [0, 1], [1, 0]].map(meet)).await.iter().filter(|&&met| met).count(),
        1
    );
    assert!(it.store.seeks(vec![1]).await.unwrap().iter().map(|seek| seek.id).eq([seeks[2].id]));
}

async fn sanctions_add_up(it: &Subject) {
    let (ban, mute) = (Some(Millis::MAX), Some(now() + 600_000));
    for (player, banned_until, muted_until) in
        [("a", ban, None), ("b", ban, None), ("a", None, mute), ("b", Some(0), None)]
    {
        it.store.sanction(player.into(), Sanction { banned_until, muted_until }).await.unwrap();
    }
    let latest = it
        .told
        .lock()
        .drain(..)
        .rev()
        .find_map(|told| if let Tidings::Sanctions(all) = told { Some(all) } else { None });
    assert_eq!(
        latest.unwrap(),
        [("a".into(), Sanction { banned_until: ban, muted_until: mute })].into()
    );
}

async fn suite(place: Place) {
    let it = Subject::open(place.clone()).await;
    a_log_never_forks(&it).await;
    only_unattended_rooms_fall_due(&it).await;
    lists_are_filtered_paged_and_followed(&it).await;
    each_result_is_rated_once(&it).await;
    equal_ratings_are_in_the_order_of_their_ids(&it).await;
    a_seek_is_met_once(&it).await;
    sanctions_add_up(&it).await;
    it.store.close().await.unwrap();
    let again = Subject::open(place).await;
    assert_eq!(
        (&again.store.key, again.store.results(0, 9).await.unwrap().len()),
        (&it.store.key, 4)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn sqlite_keeps_every_promise() {
    let folder = tempfile::tempdir().unwrap();
    suite(Place::Folder(folder.path().into())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn postgresql_keeps_every_promise() {
    let postgres = Postgres::start();
    suite(Place::Cluster(postgres.url.parse().unwrap(), None)).await;
}
