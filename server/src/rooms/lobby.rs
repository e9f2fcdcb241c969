//! The list of rooms, its followers, and the leaderboards.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::mailbox::{Caller, Reply, Topic};
use super::{parse_id, seeks};
use crate::Host;
use crate::engine::endpoint::Response;
use crate::engine::setup;
use crate::protocol::reply::{LobbyChange, Ranking, RoomList};
use crate::protocol::request::{Leaderboard, ListRooms};
use crate::protocol::{Error, RoomState, RoomStatus, encode_push, quoted};
use crate::store::{Listing, Query};

pub(super) struct Follower {
    caller: Arc<Caller>,
    query: Query,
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
        member: request.mine.then(|| caller.player.id.clone()),
        before: request.after.as_ref().map_or(Ok(i64::MAX), cursor)?,
        limit: request.limit.count(),
    })
}

/// The store hands out the list in its place among the commits, and the follower is added there and
/// then. So each change is either in the list or pushed after it.
pub(super) fn list(host: &Arc<Host>, query: Query, follow: bool, reply: Reply) {
    read(host, query, move |host, query, list| {
        let (Some(list), caller) = (list, reply.caller.clone()) else { return };
        let mut followers = host.rooms.followers.lock();
        if follow && !caller.mailbox.is_closed() {
            followers.retain(|follower| !follower.caller.shares_connection(&caller));
            caller.mailbox.catch_up(Topic::Lobby);
            followers.push(Follower { caller, query: Query { before: i64::MAX, ..query } });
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
        Some(list) => {
            caller.mailbox.catch_up(Topic::Lobby);
            caller.mailbox.push(Topic::Lobby, encode_push(&list).into());
        }
        None => caller.mailbox.fall_behind(Topic::Lobby),
    });
}

fn read(
    host: &Arc<Host>,
    query: Query,
    then: impl FnOnce(&Host, Query, Option<RoomList>) + Send + 'static,
) {
    let (shared, asked) = (host.clone(), query.clone());
    host.store.read(
        move |journal| journal.list(&asked),
        move |listing| {
            let list = listing.map(|Listing { mut rooms, next }| {
                for room in &mut rooms {
                    let live = parse_id(&room.id).ok().and_then(|id| shared.rooms.get(id));
                    room.spectators = live.map_or(0, |live| live.spectators.load(Relaxed));
                }
                RoomList {
                    rooms,
                    seeks: seeks::list(&shared, &query),
                    next: next.map(|next| next.to_string()),
                }
            });
            then(&shared, query, list);
        },
    );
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
    host.store.read(
        move |journal| journal.leaderboard(game, limit),
        move |rows| {
            let Some(response) = rows.map(|rows| Response::new(reply.id, &Ranking { rows })) else {
                return;
            };
            reply.with(response).release();
        },
    );
}
