//! A signed-in connection's dealings with rooms and the lobby.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::task::Context;

use tokio_util::sync::{CancellationToken, DropGuard};
use uuid::Uuid;

use super::mailbox::{Caller, Holds, Mail, Mailbox, Outgoing, Topic};
use super::reply::Reply;
use super::task::{Ask, Deed, Task};
use super::{
    check_chatter, check_founding, check_space, consult, draw_secrets, lobby, moderation, parse_id,
    results, seeks,
};
use crate::Host;
use crate::engine::room::{Founding, Millis};
use crate::identity::User;
use crate::pool::Payer;
use crate::protocol::request::Create;
use crate::protocol::{Action, Error, Id, Request, View};
use crate::store::now;

/// What `leave` calls the lobby.
const LOBBY: &str = "lobby";

/// A message that has come for the client.
pub(crate) struct Heard {
    pub message: Outgoing,
    /// What the request that it answers counted towards the backlog.
    pub weight: usize,
}

/// A request, with what it counts towards the connection's backlog.
struct Asked {
    id: Option<Id>,
    request: Request,
    weight: usize,
    is_cancelled: bool,
}

/// A room has one request from each connection at a time. That keeps them in order, and no client can
/// fill a room's queue ahead of its players.
struct Line {
    /// For a request that can be cut short.
    cancel: Option<(Option<Id>, CancellationToken)>,
    waiting: VecDeque<Asked>,
}

/// Dropping it leaves every room.
pub(crate) struct Visitor {
    host: Arc<Host>,
    caller: Arc<Caller>,
    address: Option<IpAddr>,
    lines: HashMap<Uuid, Line>,
    /// The weight of the requests that have no reply yet.
    owed: usize,
    /// Whether one of those holds up the requests that name no room.
    pub is_held_up: bool,
    /// Whether it may have a seek or follow the lobby.
    knows_lobby: bool,
    /// Stops the results that it follows.
    results: Option<DropGuard>,
    /// The round trip to the client.
    pub lag: Millis,
}

impl Visitor {
    pub fn new(
        host: Arc<Host>,
        (user, view): (User, View),
        address: Option<IpAddr>,
        payer: Payer,
    ) -> Self {
        let caller = Arc::new(Caller { mailbox: Mailbox::new(payer).into(), user, view });
        enrol(&host, &caller);
        Self {
            host,
            caller,
            address,
            lines: HashMap::new(),
            owed: 0,
            is_held_up: false,
            knows_lobby: false,
            results: None,
            lag: 0,
        }
    }

    /// Whether a request is for a visitor, and not for an endpoint.
    pub fn takes(request: &Request) -> bool {
        use Request::{Create, Leaderboard, ListResults, ListRooms, Moderate, Seek, Unseek};
        matches!(request, Create(_) | ListRooms(_) | Seek(_) | Unseek(_) | Leaderboard(_))
            || matches!(request, Moderate(_) | ListResults(_))
            || request.room().is_some()
    }

    pub fn user(&self) -> &User {
        &self.caller.user
    }

    pub fn is_expelled(&self) -> bool {
        self.caller.mailbox.is_expelled()
    }

    pub fn is_owed_replies(&self) -> bool {
        self.owed > 0
    }

    pub fn queued_bytes(&self) -> usize {
        self.caller.mailbox.bytes()
    }

    /// After another `hello`. Another player, or one with another role, starts outside every room.
    pub fn sign_in(&mut self, user: User, view: View) {
        let mailbox = self.caller.mailbox.clone();
        if user.player.id != self.user().player.id || user.is_admin() != self.user().is_admin() {
            self.leave_all();
        } else if view != self.caller.view {
            mailbox.entered().into_iter().for_each(|room| mailbox.fall_behind(Topic::Room(room)));
        }
        self.caller = Arc::new(Caller { mailbox, user, view });
        enrol(&self.host, &self.caller);
        if self.knows_lobby {
            seeks::follow_view(&self.host, &self.caller);
        }
    }

    fn leave_all(&mut self) {
        self.results = None;
        if std::mem::take(&mut self.knows_lobby) {
            lobby::unfollow(&self.host, &self.caller);
            seeks::abandon(&self.host, &self.caller);
        }
        for room in
            self.caller.mailbox.entered().into_iter().filter_map(|id| self.host.rooms.get(id))
        {
            _ = room.submit(Task { at: now(), deed: Deed::Exit(self.caller.clone()) });
        }
    }

    /// Sets a request going. Its reply comes through [`Self::poll`], with the same `weight`.
    pub fn handle(&mut self, id: Option<Id>, request: Request, weight: usize) {
        self.owed += weight;
        self.caller.mailbox.stay_awake();
        let reply = |holds| Reply::new(self.caller.clone(), id, holds, weight);
        let is_lobby = matches!(&request, Request::Leave(leave) if leave.room == LOBBY);
        match request.room().filter(|_| !is_lobby).map(parse_id) {
            Some(Ok(room)) => {
                let asked = Asked { id, request, weight, is_cancelled: false };
                match self.lines.get_mut(&room) {
                    Some(line) => line.waiting.push_back(asked),
                    None => self.ask_room(room, asked, VecDeque::new()),
                }
            }
            Some(Err(error)) => reply(Holds::Nothing).with_error(&error).release(),
            None => {
                let reply = reply(if is_lobby { Holds::Nothing } else { Holds::Connection });
                self.is_held_up |= !is_lobby;
                self.in_lobby(request, reply);
            }
        }
    }

    fn ask_room(&mut self, room: Uuid, asked: Asked, waiting: VecDeque<Asked>) {
        let reply = Reply::new(self.caller.clone(), asked.id, Holds::Room(room), asked.weight);
        let line = self.lines.entry(room).insert_entry(Line { cancel: None, waiting }).into_mut();
        let ask = match asked.request {
            Request::Move(request) => Ask::Move { request, lag: self.lag },
            Request::Input(input) => Ask::Input(input.notation),
            Request::Join(join) => Ask::Join(join.into()),
            Request::Watch(watch) => Ask::Watch(watch.into()),
            Request::Leave(_) => Ask::Leave,
            Request::Act(act) => Ask::Act(act.into()),
            Request::Say(say) => Ask::Say(say.text),
            request => {
                let (_, cancel) = line.cancel.insert((asked.id, CancellationToken::new()));
                if asked.is_cancelled {
                    cancel.cancel();
                }
                return consult::answer(&self.host, room, request, reply, cancel.clone());
            }
        };
        match self.check_rates(&ask) {
            Ok(()) => super::send(&self.host, room, Deed::Request(ask, reply)),
            Err(error) => reply.with_error(&error).release(),
        }
    }

    fn check_rates(&self, ask: &Ask) -> Result<(), Error> {
        let (host, player) = (&self.host, &self.user().player);
        match ask {
            Ask::Say(_) => moderation::check_mute(host, player)
                .and_then(|()| check_space(host))
                .and_then(|()| check_chatter(host, player)),
            Ask::Act(act) => match act.action {
                Action::OfferDraw | Action::OfferTakeback => check_chatter(host, player),
                Action::OfferRematch => check_chatter(host, player)
                    .and_then(|()| check_founding(host, player, self.address)),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn in_lobby(&mut self, request: Request, reply: Reply) {
        let (host, caller) = (&self.host, &self.caller);
        match request {
            Request::Create(create) => match self.founding(create) {
                Ok(founding) => super::found(host, founding, Deed::Request(Ask::Enter, reply)),
                Err(error) => reply.with_error(&error).release(),
            },
            Request::ListRooms(list) => match lobby::query(host, &list, caller) {
                Ok(query) => {
                    self.knows_lobby |= list.follow;
                    lobby::list(host, query, reply);
                }
                Err(error) => reply.with_error(&error).release(),
            },
            Request::Seek(seek) => match self.check_founding() {
                Ok(()) => {
                    self.knows_lobby = true;
                    tokio::spawn(seeks::seek(host.clone(), seek, reply));
                }
                Err(error) => reply.with_error(&error).release(),
            },
            Request::Leaderboard(leaderboard) => lobby::leaderboard(host, &leaderboard, reply),
            Request::Unseek(_) => {
                let (host, caller) = (host.clone(), caller.clone());
                tokio::spawn(async move { reply.finish(seeks::withdraw(&host, &caller).await) });
            }
            Request::Moderate(request) => {
                _ = tokio::spawn(moderation::moderate(host.clone(), request, reply))
            }
            Request::ListResults(request) => {
                let stop = CancellationToken::new();
                self.results = Some(stop.clone().drop_guard());
                tokio::spawn(results::serve(host.clone(), request, reply, stop));
            }
            _ => {
                lobby::unfollow(host, caller);
                reply.finish(Ok(()));
            }
        }
    }

    fn check_founding(&self) -> Result<(), Error> {
        self.caller.mailbox.check_entered(None, &self.host.limits)?;
        check_founding(&self.host, &self.user().player, self.address)
    }

    fn founding(&self, Create { spec, options }: Create) -> Result<Founding, Error> {
        self.check_founding()?;
        let (games, limits) = self.host.offer(self.user().is_admin());
        Founding::new(games, limits, (spec, *options), self.user().player.clone(), draw_secrets())
    }

    /// Cuts short the long requests with these ids. False if there is no such request.
    pub fn cancel(&mut self, is_wanted: impl Fn(Option<Id>) -> bool) -> bool {
        let mut found = false;
        for line in self.lines.values_mut() {
            if let Some((_, cancel)) = line.cancel.as_ref().filter(|(id, _)| is_wanted(*id)) {
                cancel.cancel();
                found = true;
            }
            for asked in line.waiting.iter_mut().filter(|asked| is_wanted(asked.id)) {
                (asked.is_cancelled, found) = (true, true);
            }
        }
        found
    }

    /// The next message, if there is one. Otherwise the task is woken when there is.
    pub fn poll(&mut self, context: &Context) -> Option<Heard> {
        loop {
            match self.caller.mailbox.take(context)? {
                Mail::Push(_, json) => {
                    return Some(Heard { message: Outgoing::Shared(json), weight: 0 });
                }
                Mail::Parcel(json, receipt) => {
                    _ = receipt.send(());
                    return Some(Heard { message: Outgoing::Own(json), weight: 0 });
                }
                Mail::Behind(Topic::Lobby) => lobby::refresh(&self.host, self.caller.clone()),
                Mail::Behind(Topic::Room(room)) => {
                    let caller = self.caller.clone();
                    super::send(&self.host, room, Deed::Greet { caller, since: None, reply: None });
                }
                Mail::Reply { response, holds, weight } => {
                    self.host.metrics.count_reply(&response);
                    self.owed -= weight;
                    self.release(holds);
                    return Some(Heard { message: Outgoing::Own(response.json), weight });
                }
            }
        }
    }

    fn release(&mut self, holds: Holds) {
        match holds {
            Holds::Nothing => {}
            Holds::Connection => self.is_held_up = false,
            Holds::Room(room) => {
                let mut waiting =
                    self.lines.remove(&room).map(|line| line.waiting).unwrap_or_default();
                if let Some(next) = waiting.pop_front() {
                    self.ask_room(room, next, waiting);
                }
            }
        }
    }
}

/// Lets a ban find the connection, even one that has come since its `hello` was checked.
fn enrol(host: &Host, caller: &Arc<Caller>) {
    host.rooms.callers.lock().insert(caller.mailbox.key(), caller.clone());
    if moderation::check_ban(host, &caller.user.player).is_err() {
        caller.mailbox.expel();
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.host.rooms.callers.lock().remove(&self.caller.mailbox.key());
        self.cancel(|_| true);
        self.caller.mailbox.close();
        self.leave_all();
    }
}
