//! The finished games, for an operator's own database.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::mailbox::Caller;
use super::reply::Reply;
use super::retry;
use crate::engine::endpoint::{Response, Urgency};
use crate::engine::room::Room;
use crate::engine::worker::Worker;
use crate::protocol::reply::ResultList;
use crate::protocol::request::ListResults;
use crate::protocol::{Error, GameResult, encode_push};
use crate::store::Ended;
use crate::{Host, pool};

/// How often a follower that has them all looks for more.
const POLL: Duration = Duration::from_millis(250);
/// A message ends early once its games' logs take this much.
const MOST_PAGE_BYTES: usize = 4 << 20;

/// Answers the request, and with `follow` goes on until `stop`.
pub(super) async fn serve(
    host: Arc<Host>,
    request: ListResults,
    reply: Reply,
    stop: CancellationToken,
) {
    let (caller, limit) = (reply.caller.clone(), request.limit.get());
    let mut after = request.after.unwrap_or_default().get();
    match page(&host, &caller, &mut after, limit).await {
        Ok(list) => {
            let response = Response::new(reply.id, &list);
            reply.with(response).release();
        }
        Err(error) => return reply.with_error(&error).release(),
    }
    let follow = async {
        loop {
            match page(&host, &caller, &mut after, limit).await {
                Ok(list) if !list.results.is_empty() => {
                    caller.mailbox.hand_over(encode_push(&list)).await
                }
                _ => tokio::time::sleep(POLL).await,
            }
        }
    };
    if request.follow {
        stop.run_until_cancelled(follow).await;
    }
}

/// Moves `after` past the games that it gives.
async fn page(
    host: &Arc<Host>,
    caller: &Caller,
    after: &mut i64,
    limit: i64,
) -> Result<ResultList, Error> {
    let (mut results, mut bytes, mut cursor) = (Vec::new(), 0, *after);
    while results.is_empty() {
        let games = host.store.results(cursor, limit).await.ok_or_else(retry)?;
        if games.is_empty() {
            break;
        }
        for ended in games {
            let entries = host.store.entries(ended.room, 0).await.ok_or_else(retry)?;
            (cursor, bytes) = (ended.cursor, bytes + entries.iter().map(Vec::len).sum::<usize>());
            results.extend(read(host, caller, ended, entries).await);
            if bytes > MOST_PAGE_BYTES {
                break;
            }
        }
    }
    *after = cursor;
    Ok(ResultList { results })
}

/// A game that was deleted meanwhile, or whose log is damaged, must not hold up all the later ones.
async fn read(
    host: &Arc<Host>,
    caller: &Caller,
    ended: Ended,
    entries: Vec<Vec<u8>>,
) -> Option<GameResult> {
    let (Ended { cursor, room, at, ratings }, registry) = (ended, host.registry);
    let restore = move |worker: &mut Worker| {
        let room =
            Room::restore(registry, room.to_string(), entries.iter().map(Vec::as_slice), worker)?;
        Ok(room.result(cursor, at, ratings.clone()))
    };
    let payer = Some(caller.mailbox.payer.clone());
    let read =
        pool::attempt(host, payer, Urgency::Background, CancellationToken::new(), restore).await;
    read.inspect_err(|error| tracing::error!(%room, %error, "a result is left out")).ok()?
}
