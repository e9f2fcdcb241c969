//! The rooms that are in memory, and the way to those that are not.
//!
//! A connection's [`Visitor`] turns requests into tasks for a [`LiveRoom`], whose table runs the
//! engine's reducer, stores each event, and only then posts to its readers' mailboxes.

mod consult;
mod delivery;
mod live;
mod lobby;
mod mailbox;
mod matching;
mod moderation;
mod pacing;
mod presence;
mod publishing;
mod replica;
mod reply;
mod requests;
mod results;
mod seeks;
mod table;
mod task;
pub(crate) mod tidings;
mod visitor;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::{Mutex, RwLock};
use uuid::Uuid;

pub(crate) use self::consult::replay;
use self::live::LiveRoom;
use self::lobby::Follower;
use self::mailbox::Caller;
pub(crate) use self::mailbox::Outgoing;
pub(crate) use self::moderation::check_ban;
use self::seeks::Seeker;
use self::task::{Deed, Task};
pub(crate) use self::visitor::{Heard, Visitor};
use crate::Host;
use crate::engine::room::{Founding, Secrets};
use crate::protocol::{Error, ErrorCode, Id, Limit, Limits, Player, quoted};
use crate::store::{Sanctions, now};

/// How often the store is asked for rooms that are due.
const SWEEP: Duration = Duration::from_millis(250);

pub(crate) struct Rooms {
    live: RwLock<HashMap<Uuid, Arc<LiveRoom>>>,
    followers: Mutex<Vec<Follower>>,
    /// By the id of their seek.
    seekers: Mutex<HashMap<Uuid, Seeker>>,
    /// The terms on which seeks are about to be matched.
    unmatched_terms: Mutex<HashSet<Vec<u8>>>,
    /// Every signed-in connection, by its mailbox's key.
    callers: Mutex<HashMap<usize, Arc<Caller>>>,
    sanctions: RwLock<Sanctions>,
    foundings: DefaultKeyedRateLimiter<IpAddr>,
    chatter: DefaultKeyedRateLimiter<String>,
}

impl Rooms {
    pub fn new(limits: &Limits) -> Self {
        // The limiter counts in nanoseconds, so it takes no more than one for each.
        let quota = |count: u64| {
            Quota::per_minute(NonZeroU32::MIN.saturating_add(count.clamp(1, 1 << 30) as u32 - 1))
        };
        Self {
            live: RwLock::default(),
            followers: Mutex::default(),
            seekers: Mutex::default(),
            unmatched_terms: Mutex::default(),
            callers: Mutex::default(),
            sanctions: RwLock::default(),
            foundings: RateLimiter::keyed(quota(limits.rooms_per_minute)),
            chatter: RateLimiter::keyed(quota(limits.chat_per_minute)),
        }
    }

    pub fn in_memory(&self) -> usize {
        self.live.read().len()
    }

    fn get(&self, id: Uuid) -> Option<Arc<LiveRoom>> {
        self.live.read().get(&id).cloned()
    }
}

/// Gives a room a task, loading the room if need be.
fn send(host: &Arc<Host>, id: Uuid, deed: Deed) {
    send_task(host, id, Task { at: now(), deed });
}

fn send_task(host: &Arc<Host>, id: Uuid, mut task: Task) {
    loop {
        let room = match host.rooms.get(id) {
            Some(room) => room,
            None => {
                if let Entry::Vacant(place) = host.rooms.live.write().entry(id) {
                    place.insert(LiveRoom::load(host, id, task));
                    return;
                }
                continue;
            }
        };
        // A room that has just left memory gives the task back.
        match room.submit(task) {
            Ok(()) => return,
            Err(returned) => task = *returned,
        }
    }
}

/// Makes a room, whose first task this is.
fn found(host: &Arc<Host>, founding: Founding, deed: Deed) {
    let (id, mut live) = (Uuid::new_v4(), host.rooms.live.write());
    live.insert(id, LiveRoom::found(host, id, founding.into(), Task { at: now(), deed }));
}

/// Loads the rooms in which a timer has run out, for as long as it is polled.
pub(crate) async fn sweep(host: Arc<Host>) {
    loop {
        if host.store.uptime().is_serving(now()) {
            let due = host.store.due().await;
            due.into_iter().flatten().for_each(|id| send(&host, id, Deed::Sweep));
        }
        host.rooms.foundings.retain_recent();
        host.rooms.chatter.retain_recent();
        tokio::time::sleep(SWEEP).await;
    }
}

/// Whether a player at this address may have another room made.
fn check_founding(host: &Host, player: &Player, address: Option<IpAddr>) -> Result<(), Error> {
    if !host.store.uptime().is_serving(now()) {
        return Err(retry());
    }
    check_space(host)?;
    host.check_memory("another room")?;
    check_open_rooms(host, player)?;
    let remote = address.filter(|address| !address.is_loopback());
    let too_many =
        |_| host.limits.exceeded(Limit::RoomsPerMinute, "this address makes rooms too fast");
    remote.map_or(Ok(()), |address| host.rooms.foundings.check_key(&address).map_err(too_many))
}

fn check_open_rooms(host: &Host, player: &Player) -> Result<(), Error> {
    if host.store.open_rooms(player) >= host.limits.player_rooms {
        return Err(host.limits.exceeded(Limit::PlayerRooms, "you have too many unfinished rooms"));
    }
    Ok(())
}

fn check_chatter(host: &Host, player: &Player) -> Result<(), Error> {
    let too_many =
        |_| host.limits.exceeded(Limit::ChatPerMinute, "you are saying too much; wait a little");
    host.rooms.chatter.check_key(&player.id).map_err(too_many)
}

fn check_space(host: &Host) -> Result<(), Error> {
    if host.store.is_full() {
        return Err(host
            .limits
            .exceeded(Limit::Store, "the server's store or its disk is nearly full"));
    }
    Ok(())
}

fn draw_secrets() -> Secrets {
    let bits = || getrandom::u64().expect("the system has randomness");
    Secrets {
        seed: Id::new(bits() >> 33).expect("31 bits fit"),
        salt: format!("{:016x}{:016x}", bits(), bits()),
        invites: [(); 2].map(|()| Uuid::new_v4().to_string()),
    }
}

fn parse_id(text: &str) -> Result<Uuid, Error> {
    Uuid::try_parse(text.trim()).map_err(|_| no_room(text))
}

fn no_room(id: &str) -> Error {
    Error::session("no_room", format!("there is no room {}", quoted(id))).at("room")
}

/// The error for a request that the store could not serve.
fn retry() -> Error {
    Error::new(
        ErrorCode::Session,
        "retry",
        "the server cannot store anything just now; it is safe to send that again",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn an_address_makes_only_so_many_rooms_a_minute_loopback_aside() {
        let limits = Limits { rooms_per_minute: 2, ..Limits::default() };
        let host = Host::start(
            &[],
            limits,
            std::num::NonZeroUsize::MIN,
            &Default::default(),
            crate::Access::open(&[]),
        )
        .await
        .unwrap();
        let player = Player { id: "g:1".into(), name: String::new(), bot: false };
        let reasons = |address: &str| {
            let refusal = |()| check_founding(&host, &player, address.parse().ok()).err();
            [(); 3].map(refusal).map(|error| error.map(|error| error.reason).unwrap_or_default())
        };
        assert_eq!(["192.0.2.1", "192.0.2.2"].map(reasons), [["", "", "rooms_per_minute"]; 2]);
        assert_eq!(reasons("127.0.0.1"), [""; 3]);
    }
}
