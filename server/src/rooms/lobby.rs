//! The list of rooms, its followers, and the leaderboards.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::mailbox::{Caller, Topic};
use super::reply::Reply;
use super::{parse_id, seeks};
use crate::Host;
use crate::engine::endpoint::Response;
use crate::engine::setup;
use crate::protocol::reply::{LobbyChange, Ranking, RoomList};
use crate::protocol::request::{Leaderboard, ListRooms};
use crate::protocol::{Error, RoomState, RoomStatus, encode_push, quoted};
use crate::store::{Listing, Query, Scope};

pub(super) struct Follower {
    caller: Arc<Caller>,
    query: Query,
    _lease: Arc<()>,
}

fn game_named(host: &Host, name: &str) -> Result<&'static str, Error> {
    setup::find(host.registry, name).map(|def| def.name).map_err(|error| error.at("game"))
}

pub(super) fn query(host: &Host, request: &ListRooms, caller: &Caller) -> Result<Query, Error> {
    let cursor = |after: &String| {
        let refuse = |_| {
            Error::malformed("bad_field", format!("{} is no reply's next", quoted(after)))
                .at("after")
        };
        after.parse().map_err(refuse)
    };
    Ok(Query {
        game: request.game.as_ref().map(|name| game_named(host, name)).transpose()?,
        status: request.status,
        scope: match &caller.user {
            user if request.mine => Scope::Member(user.player.id.clone()),
            user if user.is_admin() => Scope::All,
            _ => Scope::Public,
        },
        follows: request.follow,
        before: request.after.as_ref().map_or(Ok(i64::MAX), cursor)?,
        limit: request.limit.count(),
    })
}

/// The store hands out the list in its place among the commits, and the follower is added there and
/// then. So each change is either in the list or pushed after it.
pub(super) fn list(host: &Arc<Host>, query: Query, reply: Reply) {
    read(host, query, move |host, query, list| {
        let (Some((list, _lease)), caller) = (list, reply.caller.clone()) else { return };
        let mut followers = host.rooms.followers.lock();
        if query.follows && !caller.mailbox.is_closed() {
            followers.retain(|follower| !follower.caller.shares_connection(&caller));
            caller.mailbox.catch_up(Topic::Lobby);
            followers.push(Follower { caller, query: Query { before: i64::MAX, ..query }, _lease });
        }
        let response = Response::new(reply.id, &list);
        reply.with(response).release();
    });
}

/// Pushes the list anew to a follower that fell behind.
pub(super) fn refresh(host: &Arc<Host>, caller: Arc<Caller>) {
    let followers = host.rooms.followers.lock();
    let Some(follower) =
        followers.iter().find(|follower| follower.caller.shares_connection(&caller))
    else {
        return;
    };
    read(host, follower.query.clone(), move |_, _, list| match list {
        Some((list, _)) => {
            caller.mailbox.catch_up(Topic::Lobby);
            caller.mailbox.push(Topic::Lobby, encode_push(&list).into());
        }
        None => {
            tokio::spawn(async move {
                tokio::time::sleep(Duration::from_secs(1)).await;
                caller.mailbox.fall_behind(Topic::Lobby);
            });
        }
    });
}

fn read(
    host: &Arc<Host>,
    query: Query,
    then: impl FnOnce(&Host, Query, Option<(RoomList, Arc<()>)>) + Send + 'static,
) {
    let (shared, asked) = (host.clone(), query.clone());
    let show = move |listing: Option<Listing>| {
        let list = listing.map(|Listing { mut rooms, next, seeks, lease }| {
            for room in &mut rooms {
                let live = parse_id(&room.id).ok().and_then(|id| shared.rooms.get(id));
                room.spectators = live.map_or(0, |live| live.spectators.load(Relaxed));
            }
            let seeks = seeks.iter().map(|seek| seeks::show(&shared, seek)).collect();
            (RoomList { rooms, seeks, next: next.map(|next| next.to_string()) }, lease)
        });
        then(&shared, query, list);
    };
    host.store.list(asked, Box::new(show));
}

/// Has every follower get the list anew.
pub(super) fn start_afresh(host: &Host) {
    host.rooms
        .followers
        .lock()
        .iter()
        .for_each(|follower| follower.caller.mailbox.fall_behind(Topic::Lobby));
}

pub(super) fn unfollow(host: &Host, caller: &Caller) {
    host.rooms.followers.lock().retain(|follower| !follower.caller.shares_connection(caller));
}

/// Tells the followers of a change that has been stored.
pub(super) fn announce(host: &Host, room: &RoomState, previous: RoomStatus) {
    let mut json: Option<Arc<[u8]>> = None;
    for follower in
        host.rooms.followers.lock().iter().filter(|follower| follower.query.covers(room, previous))
    {
        let json =
            json.get_or_insert_with(|| encode_push(&LobbyChange { room: room.clone() }).into());
        follower.caller.mailbox.push(Topic::Lobby, json.clone());
    }
}

pub(super) fn leaderboard(host: &Host, request: &Leaderboard, reply: Reply) {
    let (game, limit) = match game_named(host, &request.game) {
        Ok(game) => (game, request.limit.get()),
        Err(error) => return reply.with_error(&error).release(),
    };
    let rows = host.store.leaderboard(game, limit);
    tokio::spawn(async move {
        let response = Response::new(reply.id, &Ranking { rows: rows.await? });
        reply.with(response).release();
        Some(())
    });
}
