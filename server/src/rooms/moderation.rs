//! Bans, mutes, erasures and closing rooms.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::oneshot;
use uuid::Uuid;

use super::reply::Reply;
use super::task::Deed;
use super::{parse_id, retry};
use crate::Host;
use crate::engine::room::{Event, Millis};
use crate::protocol::request::Moderate;
use crate::protocol::{Error, Measure, Player, one_line, quoted};
use crate::store::{Sanction, Sanctions, now};

/// The rooms that an erasure has in memory at once.
const ERASED_AT_ONCE: usize = 32;

pub(super) async fn moderate(host: Arc<Host>, request: Moderate, reply: Reply) {
    let outcome = carry_out(&host, &request).await;
    if outcome.is_ok() {
        let (Moderate { action, player, room, until }, by) =
            (request, &reply.caller.user.player.id);
        tracing::info!(?by, ?action, ?player, ?room, ?until, "moderated");
    }
    reply.finish(outcome);
}

async fn carry_out(host: &Arc<Host>, request: &Moderate) -> Result<(), Error> {
    let Moderate { action, player, room, until } = request;
    let is_for_room = *action == Measure::CloseRoom;
    let refuse =
        |field, problem| Error::malformed("bad_field", format!("{field}: {problem}")).at(field);
    let ((field, target), (other, unused)) = match is_for_room {
        true => (("room", room), ("player", player)),
        false => (("player", player), ("room", room)),
    };
    let target = one_line(
        target.as_ref().ok_or_else(|| refuse(field, "this field is required"))?,
        256,
        field,
    )?;
    if unused.is_some() {
        return Err(refuse(other, "this action takes none"));
    }
    if !is_for_room && !target.starts_with("g:") && !target.starts_with("u:") {
        let problem = format!("{} is no player's id, which begins with g: or u:", quoted(target));
        return Err(refuse("player", &problem));
    }
    let until = match until.map(|until| until.get()) {
        Some(_) if !matches!(action, Measure::Ban | Measure::Mute) => {
            return Err(refuse("until", "this action takes none"));
        }
        Some(until) if until <= now() => {
            return Err(refuse("until", "that is past; give milliseconds since 1970"));
        }
        until => Some(until.unwrap_or(Millis::MAX)),
    };
    let change = match action {
        Measure::Ban => Sanction { banned_until: until, muted_until: None },
        Measure::Mute => Sanction { banned_until: None, muted_until: until },
        Measure::Unban => Sanction { banned_until: Some(0), muted_until: Some(0) },
        Measure::Erase => return erase(host, target).await,
        Measure::CloseRoom => {
            let reason = "a moderator closed the room".into();
            return decree(host, parse_id(target)?, Event::Aborted { reason }).await;
        }
    };
    host.store.sanction(target.into(), change).await.ok_or_else(retry)
}

async fn erase(host: &Arc<Host>, player: &str) -> Result<(), Error> {
    let rooms = host.store.unname(player.into()).await.ok_or_else(retry)?;
    let erase_in =
        async |room| match decree(host, room, Event::Erased { player: player.into() }).await {
            // It has been deleted meanwhile.
            Err(error) if error.reason == "no_room" => Ok(()),
            erased => erased,
        };
    stream::iter(rooms).map(erase_in).buffer_unordered(ERASED_AT_ONCE).try_collect::<()>().await?;
    // A rated game may have ended meanwhile, and put the name back on its leaderboard.
    host.store.unname(player.into()).await.map(drop).ok_or_else(retry)
}

/// Has a room record an event, and waits until it is stored.
async fn decree(host: &Arc<Host>, room: Uuid, event: Event) -> Result<(), Error> {
    // The word is dropped if another node's event comes first.
    for _ in 0..10 {
        let (word, heard) = oneshot::channel();
        super::send(host, room, Deed::Decree(event.clone().into(), word));
        if let Ok(outcome) = heard.await {
            return outcome;
        }
    }
    Err(retry())
}

/// Takes the sanctions that now hold, and puts out those who are banned.
pub(super) fn enforce(host: &Host, sanctions: Sanctions) {
    *host.rooms.sanctions.write() = sanctions;
    for caller in host.rooms.callers.lock().values() {
        if check_ban(host, &caller.user.player).is_err() {
            caller.mailbox.expel();
        }
    }
}

pub(crate) fn check_ban(host: &Host, player: &Player) -> Result<(), Error> {
    check(host, player, "banned", |sanction| sanction.banned_until)
}

pub(super) fn check_mute(host: &Host, player: &Player) -> Result<(), Error> {
    check(host, player, "muted", |sanction| sanction.muted_until)
}

fn check(
    host: &Host,
    player: &Player,
    word: &'static str,
    end: fn(&Sanction) -> Option<Millis>,
) -> Result<(), Error> {
    let span = match host.rooms.sanctions.read().get(&player.id).and_then(end) {
        Some(Millis::MAX) => String::new(),
        Some(until) if until > now() => format!(" for {} more seconds", (until - now()) / 1000 + 1),
        _ => return Ok(()),
    };
    Err(Error::denied(word, format!("a moderator has {word} you{span}")))
}
