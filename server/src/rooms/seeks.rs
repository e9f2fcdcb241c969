//! Players who are looking for a game, and matching them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::mailbox::{Caller, Reply};
use super::task::Deed;
use super::{draw_secrets, retry};
use crate::engine::endpoint::{Account, Response, Urgency};
use crate::engine::rng::Rng;
use crate::engine::room::{Founding, Room};
use crate::engine::setup::{self, PERSON};
use crate::engine::worker::Worker;
use crate::protocol::reply::Done;
use crate::protocol::{Error, Int, Json, Number, OpenSeek, RoomOptions, SessionSpec, request};
use crate::store::Query;
use crate::{Host, pool};

/// Seeks gather for this long, since ratings can only be compared among several.
const GATHERING: Duration = Duration::from_millis(200);
/// The seeks in one list take no more than about this.
const MOST_LISTED_BYTES: usize = 1 << 20;

/// Oldest first.
#[derive(Default)]
pub(super) struct Seeks {
    open: Vec<Seek>,
    is_match_due: bool,
}

struct Seek {
    caller: Arc<Caller>,
    founding: Box<Founding>,
    /// Equal for seeks that can meet.
    terms: String,
    rating: f64,
    _memory: Account,
}

pub(super) async fn seek(host: Arc<Host>, request: request::Seek, reply: Reply) {
    let seek = match prepare(&host, request, reply.caller.clone()).await {
        Ok(seek) => seek,
        Err(error) => return reply.with_error(&error).release(),
    };
    let mut seeks = host.rooms.seeks.lock();
    seeks.open.retain(|open| !open.caller.shares_connection(&seek.caller));
    if !seek.caller.mailbox.is_closed() {
        seeks.open.push(seek);
    }
    let response = Response::new(reply.id, &Done {});
    reply.with(response).release();
    if !std::mem::replace(&mut seeks.is_match_due, true) {
        let host = host.clone();
        tokio::spawn(async move {
            tokio::time::sleep(GATHERING).await;
            match_all(&host);
        });
    }
}

async fn prepare(
    host: &Arc<Host>,
    request: request::Seek,
    caller: Arc<Caller>,
) -> Result<Seek, Error> {
    let (request::Seek { mut spec, mut options }, registry) = (request, host.registry);
    if spec.spec.agents.is_empty() && !spec.spec.you {
        let seats = setup::resolve(registry, &spec.spec, &host.limits)?.1.seats.len();
        spec.spec.agents = vec![PERSON.into(); seats];
    }
    options.first_move_ms.get_or_insert(Int::of::<30_000>());
    let salt = spec.spec.salt.clone();
    let founding = Founding::new(
        registry,
        &host.limits,
        (spec, *options),
        caller.player.clone(),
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
    let (terms, player) = (Json::of(&(&spec, options)).text().to_owned(), caller.player.clone());
    let rating = host
        .store
        .fetch(move |journal| journal.rating(&spec.game, &player))
        .await
        .ok_or_else(retry)?;
    let mut memory = Account::new(host.memory.clone());
    memory.set(4 * terms.len());
    Ok(Seek { caller, founding, terms, rating, _memory: memory })
}

pub(super) fn withdraw(host: &Host, caller: &Caller) {
    host.rooms.seeks.lock().open.retain(|seek| !seek.caller.shares_connection(caller));
}

/// Gives a connection's seek the view that it has now.
pub(super) fn follow_view(host: &Host, caller: &Arc<Caller>) {
    let mut seeks = host.rooms.seeks.lock();
    let own = seeks.open.iter_mut().filter(|seek| seek.caller.shares_connection(caller));
    own.for_each(|seek| seek.caller = caller.clone());
}

pub(super) fn list(host: &Host, query: &Query) -> Vec<OpenSeek> {
    let is_listed = |Seek { founding, .. }: &&Seek| {
        query.game.is_none_or(|game| game == founding.spec.game)
            && query
                .member
                .as_ref()
                .map_or(!founding.options.private, |id| *id == founding.creator.id)
    };
    let mut bytes = 0;
    let fits = |seek: &&Seek| {
        bytes += seek.terms.len();
        bytes <= MOST_LISTED_BYTES
    };
    let show = |Seek { founding, rating, .. }: &Seek| {
        let Value::Object(mut spec) = json!(founding.public_spec(host.registry, true)) else {
            unreachable!("a spec is an object")
        };
        spec.remove("seed");
        // In a seek, null would be the default and not off.
        let first_move_ms = Some(founding.options.first_move_ms.unwrap_or_default());
        let options = RoomOptions { first_move_ms, ..founding.options.clone() };
        OpenSeek { player: founding.creator.clone(), rating: Number::new(*rating), spec, options }
    };
    host.rooms
        .seeks
        .lock()
        .open
        .iter()
        .filter(is_listed)
        .take_while(fits)
        .take(query.limit)
        .map(show)
        .collect()
}

fn match_all(host: &Arc<Host>) {
    let mut seeks = host.rooms.seeks.lock();
    seeks.is_match_due = false;
    let mut by_terms: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    seeks
        .open
        .iter()
        .enumerate()
        .for_each(|(place, seek)| by_terms.entry(&seek.terms).or_default().push(place));
    let parties: Vec<_> =
        by_terms.into_values().flat_map(|places| parties(&seeks.open, places)).collect();
    let mut open: Vec<_> = seeks.open.drain(..).map(Some).collect();
    for party in parties {
        seat(host, party.into_iter().filter_map(|place| open[place].take()).collect());
    }
    seeks.open.extend(open.into_iter().flatten());
}

/// Serves the longest waiting first, each with the other players whose ratings are nearest.
fn parties(seeks: &[Seek], mut waiting: Vec<usize>) -> Vec<Vec<usize>> {
    let mut parties = Vec::new();
    while let Some(&first) = waiting.first() {
        let size = seeks[first].founding.person_seats().count();
        let (mut party, mut players) =
            (vec![first], HashSet::from([&seeks[first].caller.player.id]));
        let gap = |place: usize| (seeks[place].rating - seeks[first].rating).abs();
        while party.len() < size {
            let others =
                waiting.iter().filter(|&&place| !players.contains(&seeks[place].caller.player.id));
            // Too few players are left, for this seek and so for all the rest.
            let Some(&nearest) = others.min_by(|&&a, &&b| gap(a).total_cmp(&gap(b))) else {
                return parties;
            };
            players.insert(&seeks[nearest].caller.player.id);
            party.push(nearest);
        }
        waiting.retain(|place| !party.contains(place));
        parties.push(party);
    }
    parties
}

fn seat(host: &Arc<Host>, party: Vec<Seek>) {
    let mut founding = Founding::clone(&party[0].founding);
    let mut seats: Vec<_> = founding.person_seats().collect();
    Rng::keyed(draw_secrets().seed.get(), 0).shuffle(&mut seats);
    for (seat, seek) in seats.into_iter().zip(&party) {
        founding.players[seat] = Some(seek.caller.player.clone());
    }
    super::found(host, founding, party.into_iter().map(|seek| Deed::Usher(seek.caller)));
}
