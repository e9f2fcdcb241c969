//! What a table does with each task.

use std::collections::VecDeque;
use std::sync::Arc;

use uuid::Uuid;

use super::delivery::Delivery;
use super::live::LiveRoom;
use super::mailbox::Caller;
use super::reply::Reply;
use super::table::{Halt, Reader, Table};
use super::task::{Ask, CopyOrder, Deed, Task};
use super::{check_open_rooms, retry};
use crate::engine::endpoint::{Response, Slot};
use crate::engine::room::{Audience, Event, Judged, Millis};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::protocol::reply::Done;
use crate::protocol::{Error, Natural};
use crate::store::{News, Stored};

/// What a request comes to, if it is not refused.
enum Ruling {
    /// Its update is the reply.
    Event(Event),
    /// An update that was sent before.
    Repeat(Vec<u8>),
    Entry {
        seating: Option<Event>,
        since: Option<Natural>,
    },
    Exit(Option<Event>),
    Done,
}

impl Table {
    /// Puts the task back if it is interrupted, and may put another that follows from it first.
    pub(super) fn perform(
        &mut self,
        live: &Arc<LiveRoom>,
        Task { at, deed }: Task,
        tasks: &mut VecDeque<Task>,
        worker: &mut Worker,
    ) -> Result<(), Halt> {
        let is_shared = live.host.store.cluster().is_some();
        let mut next = |deed| tasks.push_front(Task { at, deed });
        match deed {
            Deed::Request(ask, mut reply) => {
                match self.judge(live, at, &ask, &reply.caller, worker) {
                    Err(Failure::Interrupted(stop)) => {
                        next(Deed::Request(ask, reply));
                        return Err(stop.into());
                    }
                    // The store checks an event, but a refusal or a snapshot might be out of date.
                    // A read does not help a table that had to pass it over.
                    Err(_) | Ok(Ruling::Entry { seating: None, .. })
                        if is_shared
                            && (!reply.is_fresh || self.is_behind())
                            && !matches!(ask, Ask::Enter) =>
                    {
                        reply.is_fresh = true;
                        self.after_reading(live, Task { at, deed: Deed::Request(ask, reply) });
                    }
                    judged => {
                        reply.asked = is_shared.then(|| (at, ask).into());
                        match judged {
                            Ok(ruling) => {
                                if let Some(deed) = self.carry_out(live, at, ruling, reply)? {
                                    next(deed);
                                }
                            }
                            Err(Failure::Refused(error)) => {
                                self.send(live, Delivery::Reply(reply.with_error(&error)))
                            }
                            Err(interrupted) => return Err(interrupted.into()),
                        }
                    }
                }
            }
            Deed::Usher(caller) => {
                self.enter(live, &caller);
                next(Deed::Greet { caller, since: None, reply: None });
            }
            Deed::Greet { caller, since, reply } => {
                match self.greet(live, &caller, since, worker) {
                    Ok(Some(json)) => self.send(
                        live,
                        match reply {
                            Some(reply) => Delivery::Greeting(reply.with_push(&json)),
                            None => Delivery::Snapshot(caller, json.into()),
                        },
                    ),
                    Ok(None) => {}
                    Err(failure) => {
                        next(Deed::Greet { caller, since, reply });
                        return Err(failure.into());
                    }
                }
            }
            Deed::Exit(caller) => self.exit(live, &caller),
            Deed::Copy(mut order) if is_shared && !order.is_fresh => {
                order.is_fresh = true;
                self.after_reading(live, Task { at, deed: Deed::Copy(order) });
            }
            Deed::Copy(order) => {
                if let Err(interrupted) = worker.spend(self.room.bytes() as u64 / 1024) {
                    next(Deed::Copy(order));
                    return Err(interrupted.into());
                }
                let copy = self.copy(&order).into();
                self.send(live, Delivery::Copy(order, copy));
            }
            Deed::Decided(stop, _) if stop.is_cancelled() => {}
            Deed::Decided(_, decided) => self.take_decision(live, at, *decided)?,
            Deed::Stored { lineage, .. } if !lineage.is(&self.lineage) => {}
            Deed::Stored { seq, stored: Stored::Yes, .. } => self.outbox.confirm(&live.host, seq),
            Deed::Stored { stored, .. } => return Err(Halt::Unstored(stored)),
            Deed::Heard(news) => {
                if let Some(rest) = self.hear(live, news)? {
                    next(Deed::Heard(rest));
                }
            }
            Deed::Read => self.note_read(),
            Deed::Roll { question, roll } => {
                self.presence.take_answer(question, roll.map(|roll| roll.seats));
                if let Some(roll) = roll {
                    next(Deed::Heard(News { first: roll.length, entries: VecDeque::new() }));
                }
            }
            Deed::Recount => self.recount(),
            Deed::Decree(_, word) if !live.host.store.uptime().is_serving(at) => {
                _ = word.send(Err(retry()))
            }
            Deed::Decree(event, word) => {
                if let Err(interrupted) = worker.spend(self.room.bytes() as u64 / 8) {
                    next(Deed::Decree(event, word));
                    return Err(interrupted.into());
                }
                if !(self.room.status().is_over() && matches!(*event, Event::Aborted { .. })) {
                    self.record(live, at, &event, None)?;
                }
                self.send(live, Delivery::Word(word));
            }
            Deed::Wake => self.prompt(live, at)?,
            // The store's time may be too early, as when a limit has been raised since.
            Deed::Sweep if !self.room.is_attended() => {
                live.reschedule(self.room.seq(), self.room.due(&live.host.limits))
            }
            Deed::Sweep => self.recount(),
        }
        Ok(())
    }

    fn send(&mut self, live: &LiveRoom, delivery: Delivery) {
        self.outbox.send(&live.host, self.room.seq(), delivery);
    }

    /// Decides on a request. Only an `input` changes anything here.
    fn judge(
        &mut self,
        live: &LiveRoom,
        at: Millis,
        ask: &Ask,
        caller: &Caller,
        worker: &mut Worker,
    ) -> Result<Ruling, Failure> {
        let (host, player) = (&live.host, &caller.user.player);
        caller.mailbox.check_unread(&host.limits)?;
        let ruling = match ask {
            Ask::Enter => Ruling::Entry { seating: None, since: None },
            Ask::Join(join) => {
                caller.mailbox.check_entered(Some(live.id), &host.limits)?;
                let seating = self.room.join(
                    player,
                    join.seat.map(Natural::count),
                    join.invite.as_deref(),
                )?;
                if seating.is_some() && !self.room.is_member(player) {
                    check_open_rooms(host, player)?;
                }
                Ruling::Entry { seating, since: join.since }
            }
            Ask::Watch(watch) => {
                caller.mailbox.check_entered(Some(live.id), &host.limits)?;
                if !caller.user.is_admin() {
                    self.room.admit(Some(player), watch.invite.as_deref())?;
                }
                Ruling::Entry { seating: None, since: watch.since }
            }
            Ask::Leave => Ruling::Exit(self.room.leave(player)),
            Ask::Move { request, lag } => {
                match self.room.play(
                    player,
                    (request.version.count(), &request.notation),
                    *lag,
                    worker,
                )? {
                    Judged::New(event) => Ruling::Event(event),
                    Judged::Repeat(seq) => {
                        let audience =
                            Audience { view: caller.view, seat: self.room.seat_of(player) };
                        Ruling::Repeat(self.room.update_of(
                            seq,
                            audience,
                            self.spectators(live),
                            worker,
                        )?)
                    }
                }
            }
            Ask::Input(text) => self.room.input(player, text).map(|()| Ruling::Done)?,
            Ask::Act(act) => {
                let action = (act.action, act.offer.map(Natural::count));
                Ruling::Event(self.room.act(player, action, || Uuid::new_v4().to_string())?)
            }
            Ask::Say(text) => {
                Ruling::Event(self.room.say(player, text, self.reader(caller).is_some())?)
            }
        };
        let has_event = matches!(
            ruling,
            Ruling::Event(_) | Ruling::Entry { seating: Some(_), .. } | Ruling::Exit(Some(_))
        );
        if has_event && !host.store.uptime().is_serving(at) {
            return Err(retry().into());
        }
        Ok(ruling)
    }

    /// Gives the deed that must follow, if any.
    fn carry_out(
        &mut self,
        live: &Arc<LiveRoom>,
        at: Millis,
        ruling: Ruling,
        reply: Reply,
    ) -> Result<Option<Deed>, Error> {
        let done = |reply: Reply| {
            let response = Response::new(reply.id, &Done {});
            Delivery::Reply(reply.with(response))
        };
        match ruling {
            Ruling::Event(event) => self.record(live, at, &event, Some(reply))?,
            Ruling::Repeat(json) => self.send(live, Delivery::Reply(reply.with_push(&json))),
            Ruling::Entry { seating, since } => {
                let (caller, since) = (reply.caller.clone(), since.map(Natural::count));
                let before = self.seats_here();
                self.enter(live, &caller);
                let (here, greet) =
                    (self.seats_here(), Deed::Greet { caller, since, reply: Some(reply) });
                if let Some(event) = &seating {
                    self.record(live, at, event, None)?;
                }
                // A player who is back may close their socket to another node as soon as they are
                // greeted, so the store must know of this one by then.
                let Some(cluster) = live.host.store.cluster().filter(|_| here != before) else {
                    return Ok(Some(greet));
                };
                let room = live.clone();
                cluster.attend(
                    live.id,
                    here,
                    Box::new(move |_| _ = room.submit(Task { at, deed: greet })),
                );
            }
            Ruling::Exit(vacating) => {
                self.exit(live, &reply.caller);
                if let Some(event) = &vacating {
                    self.record(live, at, event, None)?;
                }
                self.send(live, done(reply));
            }
            Ruling::Done => self.send(live, done(reply)),
        }
        Ok(None)
    }

    fn reader(&self, caller: &Caller) -> Option<usize> {
        self.readers.iter().position(|reader| reader.caller.shares_connection(caller))
    }

    /// The new reader hears nothing until it is greeted, so its snapshot takes in its own arrival.
    fn enter(&mut self, live: &LiveRoom, caller: &Arc<Caller>) {
        self.readers.retain(|reader| !reader.caller.shares_connection(caller));
        if caller.mailbox.enter(live.id) {
            let seat = self.room.seat_of(&caller.user.player);
            self.readers.push(Reader { caller: caller.clone(), seat, is_greeted: false });
        }
        self.needs_roll_call = true;
    }

    fn exit(&mut self, live: &LiveRoom, caller: &Caller) {
        self.readers.retain(|reader| !reader.caller.shares_connection(caller));
        caller.mailbox.exit(live.id);
        self.needs_roll_call = true;
        self.spectators(live);
    }

    /// A snapshot for the connection, if it is a reader as that player.
    fn greet(
        &mut self,
        live: &LiveRoom,
        caller: &Arc<Caller>,
        since: Option<usize>,
        worker: &mut Worker,
    ) -> Result<Option<Vec<u8>>, Failure> {
        let place = self
            .reader(caller)
            .filter(|&place| self.readers[place].caller.user.player.id == caller.user.player.id);
        let Some(place) = place else { return Ok(None) };
        let moment = (crate::store::now(), self.spectators(live));
        let json = self.room.snapshot((&caller.user.player, caller.view), since, moment, worker)?;
        (self.readers[place].caller, self.readers[place].is_greeted) = (caller.clone(), true);
        Ok(Some(json))
    }

    fn copy(&self, order: &CopyOrder) -> Result<Slot, Error> {
        let player = order.caller.as_ref().map(|caller| &caller.user.player);
        if order
            .caller
            .as_ref()
            .is_none_or(|caller| self.reader(caller).is_none() && !caller.user.is_admin())
        {
            self.room.admit(player, order.invite.as_deref())?;
        }
        self.room.copy_for(player.and_then(|player| self.room.seat_of(player)), order.purpose)
    }
}
