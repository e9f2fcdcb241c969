//! The seeks of this server's connections. The store has them too, for matching and for lists.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::mailbox::Caller;
use super::reply::Reply;
use super::task::Deed;
use super::{draw_secrets, matching, retry};
use crate::engine::endpoint::{Account, Urgency};
use crate::engine::room::{Founding, Room};
use crate::engine::setup::{self, PERSON};
use crate::engine::worker::Worker;
use crate::protocol::{Error, Int, Json, Number, OpenSeek, RoomOptions, SessionSpec, request};
use crate::store::Seek;
use crate::{Host, pool};

/// The pause before a store that has failed is asked again.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Seeker {
    caller: Arc<Caller>,
    seek: Arc<Seek>,
    /// Until the seek is stored. It must go out ahead of the room.
    reply: Option<Reply>,
    _memory: Account,
}

pub(super) async fn seek(host: Arc<Host>, request: request::Seek, reply: Reply) {
    let caller = reply.caller.clone();
    let prepared = async {
        let seek = Arc::new(prepare(&host, request, &caller).await?);
        withdraw(&host, &caller).await.map(|()| seek)
    };
    let seek = match prepared.await {
        Ok(seek) => seek,
        Err(error) => return reply.finish(Err(error)),
    };
    let mut memory = Account::new(host.memory.clone());
    memory.set(4 * seek.bytes);
    let seeker =
        Seeker { caller: caller.clone(), seek: seek.clone(), reply: Some(reply), _memory: memory };
    host.rooms.seekers.lock().insert(seek.id, seeker);
    if host.store.put_seek(seek.clone()).await.is_none() || caller.mailbox.is_closed() {
        return discard(&host, seek.id);
    }
    let reply = host.rooms.seekers.lock().get_mut(&seek.id).and_then(|seeker| seeker.reply.take());
    if let Some(reply) = reply {
        reply.finish(Ok(()));
    }
    matching::schedule(&host, seek.terms.clone());
}

async fn prepare(host: &Arc<Host>, request: request::Seek, caller: &Caller) -> Result<Seek, Error> {
    let request::Seek { mut spec, mut options } = request;
    let (registry, limits) = host.offer(caller.user.is_admin());
    if spec.spec.agents.is_empty() && !spec.spec.you {
        let seats = setup::resolve(registry, &spec.spec, limits)?.1.seats.len();
        spec.spec.agents = vec![PERSON.into(); seats];
    }
    options.first_move_ms.get_or_insert(Int::of::<30_000>());
    let salt = spec.spec.salt.clone();
    let founding = Founding::new(
        registry,
        limits,
        (spec, *options),
        caller.user.player.clone(),
        draw_secrets(),
    )?;
    if founding.person_seats().next().is_none() {
        return Err(Error::spec("agents", "no_seat", "a seek needs a seat for you"));
    }
    if founding.options.reserved.iter().any(Option::is_some) {
        return Err(Error::unusable(
            "options.reserved",
            "a seek reserves no seats; create a room for that",
        ));
    }
    let (founding, payer) = (Box::new(founding), Some(caller.mailbox.payer.clone()));
    let trial = founding.clone();
    let try_out = move |worker: &mut Worker| {
        Room::found(registry, String::new(), trial.clone(), 0, worker).map(drop)
    };
    pool::attempt(host, payer, Urgency::Live, CancellationToken::new(), try_out).await?;

    let spec = SessionSpec { seed: Int::default(), salt, ..founding.spec.clone() };
    let options = RoomOptions { title: None, reserved: Vec::new(), ..founding.options.clone() };
    let terms = Sha256::digest(Json::of(&(&spec, options)).text()).to_vec();
    let rating =
        host.store.rating(spec.game, founding.creator.id.clone()).await.ok_or_else(retry)?;
    let bytes = Json::of(&founding).text().len();
    Ok(Seek { id: Uuid::new_v4(), terms, rating, founding: *founding, bytes })
}

fn seek_of(host: &Host, caller: &Caller) -> Option<Uuid> {
    let seekers = host.rooms.seekers.lock();
    seekers
        .values()
        .find(|seeker| seeker.caller.shares_connection(caller))
        .map(|seeker| seeker.seek.id)
}

/// Withdraws the connection's seek. If it was matched first, the room still comes.
pub(super) async fn withdraw(host: &Arc<Host>, caller: &Caller) -> Result<(), Error> {
    let Some(seek) = seek_of(host, caller) else { return Ok(()) };
    match host.store.drop_seek(seek).await.ok_or_else(retry)? {
        Some(room) => meet(host, seek, room),
        None => drop(host.rooms.seekers.lock().remove(&seek)),
    }
    Ok(())
}

/// The same for a connection that has closed, or has signed in as someone else.
pub(super) fn abandon(host: &Arc<Host>, caller: &Caller) {
    if let Some(seek) = seek_of(host, caller) {
        discard(host, seek);
    }
}

fn discard(host: &Arc<Host>, seek: Uuid) {
    host.rooms.seekers.lock().remove(&seek);
    let (host, mut dropped) = (host.clone(), host.store.drop_seek(seek));
    tokio::spawn(async move {
        while dropped.await.is_none() {
            tokio::time::sleep(PAUSE).await;
            dropped = host.store.drop_seek(seek);
        }
    });
}

/// Takes a seek's connection to the room that was made for it.
pub(super) fn meet(host: &Arc<Host>, seek: Uuid, room: Uuid) {
    let Some(Seeker { caller, reply, .. }) = host.rooms.seekers.lock().remove(&seek) else {
        return;
    };
    if let Some(reply) = reply {
        reply.finish(Ok(()));
    }
    super::send(host, room, Deed::Usher(caller));
    discard(host, seek);
}

/// Stores the seeks again, after the other nodes have taken this one for dead.
pub(super) fn put_back(host: &Arc<Host>) {
    for seek in host.rooms.seekers.lock().values().map(|seeker| seeker.seek.clone()) {
        let host = host.clone();
        tokio::spawn(async move {
            let is_open = || host.rooms.seekers.lock().contains_key(&seek.id);
            while is_open() && host.store.put_seek(seek.clone()).await.is_none() {
                tokio::time::sleep(PAUSE).await;
            }
            if is_open() {
                matching::schedule(&host, seek.terms.clone())
            } else {
                discard(&host, seek.id)
            }
        });
    }
}

/// Gives a connection's seek the view that it has now.
pub(super) fn follow_view(host: &Host, caller: &Arc<Caller>) {
    let mut seekers = host.rooms.seekers.lock();
    let own = seekers.values_mut().filter(|seeker| seeker.caller.shares_connection(caller));
    own.for_each(|seeker| seeker.caller = caller.clone());
}

pub(super) fn show(host: &Host, Seek { founding, rating, .. }: &Seek) -> OpenSeek {
    let Value::Object(mut spec) = json!(founding.public_spec(host.registry, true)) else {
        unreachable!("a spec is an object")
    };
    spec.remove("seed");
    // In a seek, null would be the default and not off.
    let first_move_ms = Some(founding.options.first_move_ms.unwrap_or_default());
    let options = RoomOptions { first_move_ms, ..founding.options.clone() };
    OpenSeek { player: founding.creator.clone(), rating: Number::new(*rating), spec, options }
}
